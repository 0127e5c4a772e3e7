"""The tuner's search, against fights whose true odds are known."""

from collections import Counter
from math import exp, floor, log, log2
from random import Random
from statistics import mean

from engine.simulation.tally import Tally
from engine.simulation.tuning import TOLERANCE, Group, Tuner


class Model:
    """Odds that fall smoothly with HP, and in leaps as might adds to the d20."""

    def __init__(self, seed):
        self.dice, self.runs = Random(seed), 0
        pick = self.dice.choice
        self.groups = [
            Group(pick([1, 1, 2, 3]), 1.0, pick([20, 60, 150]), 1, 20) for _ in range(pick([1, 2, 4]))
        ]
        self.target, self.edge = pick([0.5, 0.7, 0.9]), self.dice.gauss(1, 2)

    def odds(self, plan):
        foes = [(each, group) for versions, group in zip(plan, self.groups, strict=True) for each in versions]
        strength = mean(
            3 * log(each.hp * each.might**2 / group.hp) + floor(12 * log2(each.might)) / 4
            for each, group in foes
        )
        numbers = 9 * log(len(foes) / sum(group.count for group in self.groups))
        return 1 / (1 + exp(min(30, strength + numbers - self.edge)))

    def play(self, plan, runs):
        odds, self.runs = self.odds(plan), self.runs + len(runs)
        wins = sum(self.dice.random() < odds for _ in runs)
        return Tally(runs=len(runs), turns=30 * len(runs), outcomes=Counter(victory=wins))


def test_tuning_is_truly_within_five_points_nearly_always_and_stops_when_that_is_clear():
    models, misses = [Model(seed) for seed in range(200)], []
    for model in models:
        found = Tuner(model.groups, model.target, model.play).tune()
        assert found.reached
        misses.append(abs(model.odds(found.plan) - model.target))
    assert mean(each > TOLERANCE for each in misses) <= 0.02
    assert mean(model.runs for model in models) < 1600


def test_a_target_that_nothing_reaches_is_given_up_with_the_nearest_odds():
    def lose(plan, runs):
        return Tally(runs=len(runs), turns=30 * len(runs), outcomes=Counter(defeat=len(runs)))

    found = Tuner([Group(2, 1.0, 20, 1, 20)], 0.7, lose).tune()
    assert (found.reached, found.after.win.rate) == (False, 0)
