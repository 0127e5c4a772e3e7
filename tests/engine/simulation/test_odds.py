"""Simulated odds against duels that are solved exactly, by arithmetic that shares nothing with the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from attrs import evolve

from content import load_scenario
from engine import begin
from engine.ai import appraisals
from engine.ai.worth import as_things_stand, stake_in
from engine.machine import apply
from engine.queries.figures import armour_class
from engine.simulation.tally import tally, wilson
from engine.simulation.trial import TACTICS, Trial, camped_nearer, choose
from tests.scene import LEYLINE, Scene, brann, ilva, post, scenario


def duellist(name, hp, ac, bonus, sides, plus, initiative=0, critical=20, multiplier=2):
    attack = {"bonus": bonus, "damage": f"1d{sides}+{plus}", "critical": critical, "multiplier": multiplier}
    return {"name": name, "hp": hp, "sp": 999, "ac": ac, "initiative": initiative, "attacks": [attack]}


def harm(one, other):
    attack = one["attacks"][0]
    sides, plus = map(int, attack["damage"][2:].split("+"))
    hits = [face for face in range(2, 21) if face == 20 or face + attack["bonus"] >= other["ac"]]
    hit = Fraction(len(hits), 20)
    critical = Fraction(sum(face >= attack["critical"] for face in hits), 20) * hit
    spread = Counter()
    for chance, times in (hit - critical, 1), (critical, attack["multiplier"]):
        for faces in product(range(1, sides + 1), repeat=times):
            spread[sum(faces) + plus * times] += chance / sides**times
    return spread


def solved(hero, foe):
    ours, theirs = harm(hero, foe), harm(foe, hero)
    we_miss, they_miss = 1 - sum(ours.values()), 1 - sum(theirs.values())

    @cache
    def wins(hp, foe_hp):
        """With the hero to act, and with the foe to act."""
        if hp <= 0 or foe_hp <= 0:
            return int(hp > 0), int(hp > 0)
        strike = sum(chance * wins(hp, foe_hp - amount)[1] for amount, chance in ours.items())
        suffer = sum(chance * wins(hp - amount, foe_hp)[0] for amount, chance in theirs.items())
        first = (strike + we_miss * suffer) / (1 - we_miss * they_miss)
        return first, suffer + they_miss * first

    lead = hero["initiative"] - foe["initiative"]
    first = Fraction(sum((a + lead, lead) >= (b, 0) for a, b in product(range(20), repeat=2)), 400)
    return float(first * wins(hero["hp"], foe["hp"])[0] + (1 - first) * wins(hero["hp"], foe["hp"])[1])


DUELS = {
    "plain": (duellist("A", 14, 14, 4, 6, 2), duellist("B", 12, 13, 3, 8, 1)),
    "decided by initiative": (duellist("A", 4, 5, 20, 2, 3, initiative=5), duellist("B", 4, 5, 20, 2, 3)),
    "decided by criticals": (
        duellist("A", 8, 5, 20, 2, 1, critical=11, multiplier=4),
        duellist("B", 8, 5, 20, 2, 3, initiative=-3),
    ),
}


@pytest.mark.parametrize("name", DUELS)
def test_a_duel_comes_out_as_it_is_solved(name):
    exact, runs = solved(*DUELS[name]), 6000
    rate = tally(Trial(scenario(*DUELS[name]), "brute"), range(runs)).win.rate
    assert rate == pytest.approx(exact, abs=3.3 * (exact * (1 - exact) / runs) ** 0.5)


def test_the_interval_is_wilsons():
    odds = wilson(81, 263)
    assert (odds.low, odds.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (wilson(0, 20).low, wilson(20, 20).high) == (0, 1)


def test_tallies_add_up_alike_however_the_runs_are_shared_out():
    trial = Trial(load_scenario("a-long-day"))
    parts = tally(trial, range(4, 9))
    parts.absorb(tally(trial, range(4)))
    assert parts == tally(trial, range(9))


def test_what_the_tactics_remember_changes_no_result():
    trial = Trial(load_scenario("the-hush"))
    tally(trial, range(10, 20))
    warm = [tally(trial, range(run, run + 1)) for run in range(6)]
    for run, expected in enumerate(warm):
        appraisals._kept.clear()
        assert tally(trial, range(run, run + 1)) == expected


@pytest.mark.parametrize("name", ["mother-of-reeds", "the-long-field", "by-heart"])
def test_a_remembered_appraisal_is_what_a_fresh_one_would_be(name):
    state = begin(load_scenario(name), 1).state
    while state.fighting:
        doer = state.creatures[state.active]
        for kind, target in product(appraisals.repertoire(state, doer), state.creatures.values()):
            fresh = appraisals._appraised(state, doer, kind, target)
            [kept], [worths] = appraisals.Appraiser(state, doer).against(kind, [target])
            stake = stake_in(state, target)
            assert worths == [as_things_stand(state, doer, each, target, stake) for each in kept]
            assert [each._replace(aside=0) for each in kept] == [each._replace(aside=0) for each in fresh]
        apply(state, choose(state, "careful"), [])


def test_a_fallen_hero_has_no_dex_to_ac_whatever_the_attacker_has():
    scene = Scene([brann(dex=18, ac=14), ilva()], post()).play("set brann hp 0")
    assert armour_class(scene.state, scene.brann) == 10


def test_expert_cannot_see_the_dice():
    state = begin(load_scenario("the-hush"), 2).state
    state.active = state.heroes[0].id
    state.place = state.order.index(state.active)
    choices = set()
    for rng in range(4):
        state.rng, state.heroes[0].faces = rng, (1 + 6 * rng,)
        choices.add(choose(state, "expert"))
        assert state.rng == rng
    assert len(choices) == 1


def test_each_of_the_tactics_does_better_than_the_one_before():
    fights = [load_scenario(name) for name in ("the-grey-hand", "the-hush", "by-heart", "the-broken-vein")]
    found = [[tally(Trial(fight, each), range(25)) for fight in fights] for each in TACTICS[:3]]
    lost = [sum(each.lost for each in row) for row in found]
    wins = [sum(each.win.rate for each in row) for row in found]
    assert (lost, wins) == (sorted(lost, reverse=True), sorted(wins))


def test_the_tally_names_the_killer_and_counts_what_was_paid():
    hero = brann(hp=10, start={"sp": 0}, initiative=99)
    ogre = post(name="Ogre", attacks=[{"name": "club", "bonus": 99, "damage": "50"}])
    total = tally(Trial(scenario(hero, ogre), "brute"), range(1))
    assert total.causes["Ogre", "club"]["fells"] == total.heroes["brann"]["down"] == total.mourned == 1
    assert total.heroes["brann"]["hp_paid"] == total.causes["", "overexertion"]["harm"] > 0


RAT = {"name": "Rat", "hp": 1, "ac": -20, "damage": "0"}
DAY = [{"at": [6, 0], "rest": True}, {"name": "Dusk", "enemies": [RAT]}]


def test_a_day_goes_from_fight_to_rest_to_fight():
    day = Scene(ilva(), RAT, sources=[LEYLINE], then=DAY)
    day.play("set ilva ap 0; set rat hp 0; camp; onward")
    assert (day["ilva"]["ap"], day.state.day) == (4, 2)
    assert day.play("onward").rat.hp == 1
    assert "nothing more" in day.play("camp").refusal("onward")


def test_camping_nearer_refills_more():
    day = scenario(ilva(start={"ap": 0}), sources=[LEYLINE], then=DAY)
    far, near = (tally(Trial(each), range(1)).legs[2]["ap"] for each in (day, camped_nearer(day)))
    assert (far, near) == (40, 160)
    assert camped_nearer(camped_nearer(day)) is None
    assert camped_nearer(evolve(day, site=evolve(day.site, sources=()))) is None
