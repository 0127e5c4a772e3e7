"""Everything that a creature could do, each at its best target, with what it would gain."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from engine.ai.appraisals import Appraisals, Appraiser, Kind, repertoire, worth_of_aim
from engine.ai.brute import command_for
from engine.ai.focus import focus_of
from engine.ai.worth import (
    appraise_payload,
    as_things_stand,
    cost,
)
from engine.commands import Command, Compose
from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.model.situation import Situation
from engine.model.state import State
from engine.queries.forecast import works_chance
from engine.rules.costs.daily import uses_left
from engine.rules.costs.price import spent, try_quote
from engine.rules.creatures.modifiers import spreads
from engine.rules.creatures.targeting import (
    allowed,
    barred,
    drawn_by_lot,
    natural_foes,
    natural_targets,
)
from engine.rules.creatures.triggers import is_due
from engine.rules.fight.perform import is_cast_from_anima, must_announce
from engine.rules.positions.ranks import in_front
from engine.schema.composer import Recipe

SWIFT_FIRST = 1000.0
FREE_SPENDING = 0.2
LAST_USE = 4.0
"""What a hero would give, in points of health, to keep the last use of a daily power."""
GRUDGE = 1.3
"""Each enemy has a hero whom it would rather go for, so that they don't all pick one."""


class Option(NamedTuple):
    gain: float
    ability: Ability
    recipe: Recipe | None
    target: Creature

    @property
    def command(self) -> Command:
        return Compose(self.recipe, self.target.id) if self.recipe else command_for(self.ability, self.target)


Field = tuple[Kind, list[Creature], list[Appraisals], list[tuple[float, ...]]]
"""A kind of deed, all that it is meant for, each one's appraisals, and each deed's worth against them."""


def options(state: State, doer: Creature, bar: Callable[[], float]) -> Iterator[Option]:
    """Those that could gain more than the `bar`, which may rise, and swift ones that gain anything.

    They are aimed from the most promising down, so most never are. Whether they can be paid for is not asked.
    """
    follows_up, spreading = "casts" in doer.stats.triggers, "spreads" in doer.stats.situational
    appraiser, most_liked, prospects = Appraiser(state, doer), GRUDGE if doer.side else 1.0, []
    foes = natural_foes(state, doer)
    for kind in repertoire(state, doer):
        if not (targets := foes if kind.hostile else natural_targets(state, doer, kind.deeds[0][0])):
            continue
        rows, worths = appraiser.against(kind, targets)
        columns = [*zip(*worths, strict=True)]
        field = kind, targets, rows, columns
        for number, most in enumerate(map(max, columns)):
            ability = kind.deeds[number][0]
            if follows_up or ability.on_self or ability.hd_pool:
                most = inf
            elif most <= 0:
                continue
            elif ability.deed.swift:
                most = inf
            elif ability.cleaves:
                most *= 1 + ability.cleaves
            elif spreading or ability.deed.area != "one":
                most = sum(column) if min(column := columns[number]) >= 0 else most * len(column)
            prospects.append((most * most_liked, ability.full, field, number))
    prospects.sort(key=_PROMISE, reverse=True)
    focus = focus_of(state, doer) if doer.sheet.profile.plan else None
    for most, _, field, number in prospects:
        if most <= bar():
            return
        ability, recipe = field[0].deeds[number]
        if ability.needs_ground:
            continue
        gain, target = _best_target(state, doer, field, number, focus)
        if ability.on_self or follows_up:
            gain += own_gain(state, doer, ability)
        if target and gain > (0 if ability.deed.swift else bar()):
            yield Option(gain, ability, recipe, target)


_PROMISE = itemgetter(0, 1)


def _best_target(
    state: State, doer: Creature, field: Field, number: int, focus: Creature | None
) -> tuple[float, Creature | None]:
    """With what the deed gains there. A plan's `focus` comes first, if it gains anything."""
    kind, targets, rows, columns = field
    ability = kind.deeds[number][0]
    values: Sequence[float] = columns[number]
    area = "rank" if doer.stats.situational and spreads(state, doer, ability) else ability.deed.area
    near: Sequence[int] = range(len(targets))
    if kind.hostile and (ability.melee or ability.cleaves):
        near = [at for at in near if in_front(state, targets[at])] if in_front(state, doer) else ()
    if ability.hd_pool is not None:
        values = [worth_of_aim(state, doer, ability, each) for each in targets]
    elif ability.cleaves:
        swings = range(min(len(near), 1 + ability.cleaves))
        values = [
            value * sum(row[number].ceiling ** more for more in swings)
            for value, row in zip(values, rows, strict=True)
        ]
    elif area != "one":
        values = _by_area(values, targets, area)
    best, chosen, grudge = 0.0, None, drawn_by_lot(doer, targets) if doer.side else None
    limited = ability.deed.requires or doer.stats.stops
    for at in near if ability.melee else range(len(targets)):
        target = targets[at]
        value = values[at] * GRUDGE if target is grudge else values[at]
        wanted = target is focus and area == "one" and value > 0
        if (value > best or chosen is None or wanted) and not (
            (limited or target.stats.stops) and barred(state, doer, ability, target)
        ):
            if wanted:
                return values[at], target
            best, chosen = value, target
    return best, chosen


def _by_area(values: Sequence[float], targets: Sequence[Creature], area: str) -> list[float]:
    """For each target, the worth of all that a deed aimed at it would cover."""
    if area != "rank":
        return [sum(values)] * len(targets)
    ranks = {"front": 0.0, "back": 0.0}
    for target, value in zip(targets, values, strict=True):
        ranks[target.rank] += value
    return [ranks[each.rank] for each in targets]


def net_value(state: State, doer: Creature, option: Option, thrift: float) -> float:
    """Its gain less its price, or 0 if it won't or can't be paid for. Swift deeds that gain come first."""
    ability = option.ability
    price = try_quote(state, doer, ability)
    if price is None or (price.hp and doer.side and not spent(state, doer)):
        return 0.0
    if state.scenario.conduct.holds_back and doer.hero and _is_kept_for_later(state, doer, ability, price):
        return 0.0
    value = option.gain * works_chance(state, doer, ability)
    if ability.deed.uses and doer.hero and state.book.rules.anvil:
        value -= thrift * LAST_USE / (uses_left(doer, ability) or 1)
    if ability.deed.omen and must_announce(state, doer, ability):
        value *= 0.8
    value -= cost(state, doer, price, thrift) + (4 * thrift if ability.stock is not None else 0)
    return value + (SWIFT_FIRST if ability.deed.swift and value > 0 else 0)


def thrift_of(state: State, doer: Creature) -> float:
    """A party that has said how much it holds back spends the rest freely."""
    return FREE_SPENDING if doer.hero and state.scenario.conduct.holds_back is not None else 1.0


def _is_kept_for_later(state: State, doer: Creature, ability: Ability, price: Price) -> bool:
    share, deed = state.scenario.conduct.holds_back or 0.0, ability.deed
    dips = (price.ap and doer.ap - price.ap < share * doer.sheet.ap) or (
        deed.uses and ((uses_left(doer, ability) or 0) - 1) * deed.spends < int(share * deed.uses)
    )
    return bool(dips) and all(hero.status == "up" for hero in state.heroes)


def own_gain(state: State, doer: Creature, ability: Ability) -> float:
    """What it does for the doer, and what the attacks that follow a spell would do."""
    gain = 0.0
    if ability.on_self:
        seen = appraise_payload(state, doer, ability.on_self, doer)
        gain = as_things_stand(state, doer, seen, doer, doer.hp)
    for fitted in doer.stats.triggers.get("casts", ()) if is_cast_from_anima(ability) else ():
        if is_due(fitted, doer, None, Situation(state, doer)):
            gain += sum(aim[0] for feat in fitted.feats if (aim := best_aim(state, doer, feat)))
    return gain


def best_aim(
    state: State, doer: Creature, ability: Ability, among: Sequence[Creature] = ()
) -> tuple[float, Creature] | None:
    """For one deed, which need not be in its repertoire: the first target on which it does most good."""
    aims = [
        (worth_of_aim(state, doer, ability, target), target)
        for target in among or natural_targets(state, doer, ability)
        if allowed(state, doer, ability, target)
    ]
    return max(aims, key=lambda aim: aim[0], default=None)
