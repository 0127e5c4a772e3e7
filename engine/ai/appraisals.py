"""A creature's deeds, and what is remembered of their worth against each target.

What is kept is worked out from its key alone, so a game is the same whatever was played before it.
"""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import Any

from attrs import evolve, frozen

from engine.ai.threat import removal
from engine.ai.worth import Appraisal, appraise, as_things_stand, front_rank, is_relative, stake_in, worth
from engine.model.creature import UNHARMED, Creature
from engine.model.sheet import Ability, Sheet, Totals
from engine.model.state import State
from engine.queries.outcomes import BY_THE_DOER
from engine.rules.creatures.checks import surge_die
from engine.rules.creatures.targeting import covered
from engine.schema.composer import Recipe
from engine.schema.effects import Check, flattened
from engine.schema.facts import FACTS, Test
from engine.sheets.composing import compose, instincts_of
from engine.sheets.totals import WITHIN_A_DEED

MAX_KEPT, MAX_VALUES = 12_000, 100
STEADY_FACTS = frozenset(name for name, fact in FACTS.items() if fact.steady)
OF_CONDITIONS = frozenset(
    ("has", "under", "ailments", "fatigue", "able", "mobile", "denied dex", "off guard", "keyword")
)
"""The steady facts that a creature's conditions can change."""
FOR_ANY_DEED = ("dc", "extra-damage", "ignores-dr", "catches", "penetration", "int", "wis", "cha")
FOR_A_ROLL = ("attack", "damage", "miss", "reroll-miss", "threat", "confirm", "extra-attacks", "cmb")
"""The doer's stats that bear on what a deed does to another."""


@frozen(eq=False)
class Kind:
    """Deeds that are meant for the same creatures, and that all do or all don't roll to hit."""

    hostile: bool
    rolled: bool
    steady: bool
    """What they do doesn't depend on the target's HP."""
    personal: bool
    """Their effects ask about the doer's conditions."""
    deeds: tuple[tuple[Ability, Recipe | None], ...]


class Appraisals(list[Appraisal]):
    """One for each deed of a kind, against one target."""

    def __init__(self, state: State, target: Creature, found: Iterable[Appraisal]) -> None:
        super().__init__(found)
        self.relative = [
            number
            for number, each in enumerate(self)
            if any(is_relative(state, one, target) for _, one in each.live)
        ]
        self.values: dict[object, list[float]] = {}
        """Their worths, by the target's health and footing, which come round again and again."""


_kept: dict[object, Appraisals] = {}


@lru_cache(maxsize=64)
def _repertoires(sheet: Sheet) -> list[Kind]:
    """The cached list for a sheet, which `repertoire` fills when it first finds it empty."""
    return []


def repertoire(state: State, doer: Creature) -> list[Kind]:
    """Its feats, its spells, and the recipes that come by instinct."""
    kinds = _repertoires(doer.sheet)
    if not kinds:
        recipes = instincts_of(doer.sheet) if doer.sheet.improvises else []
        deeds: list[tuple[Ability, Recipe | None]] = [
            (each, None) for _, each in sorted(doer.sheet.abilities.items())
        ]
        deeds += [(compose(state.book, doer, recipe), recipe) for recipe in recipes]
        grouped = defaultdict(list)
        for ability, recipe in deeds:
            grouped[ability.deed.aim, ability.item == "potion", _nature(ability)].append((ability, recipe))
        kinds += [Kind(aim == "foe", *nature, (*group,)) for (aim, _, nature), group in grouped.items()]
    return kinds


def _nature(ability: Ability) -> tuple[bool, bool, bool]:
    """Whether it is `rolled`, `steady` and `personal`."""
    effects = [*flattened(ability.deed.effects)]
    tests = [test for each in effects for test in each.tests]
    rolled = bool(ability.blows) or any(isinstance(each, Check) and each.manoeuvre for each in effects)
    steady = all(each.max_hp is None for each in effects) and all(test.fact in STEADY_FACTS for test in tests)
    return rolled, steady, _ask(tests, False)


@lru_cache(maxsize=1024)
def _by_itself(ability: Ability) -> Kind:
    return Kind(ability.deed.aim == "foe", *_nature(ability), ((ability, None),))


def worth_of_aim(state: State, doer: Creature, ability: Ability, target: Creature) -> float:
    """What one deed, which need not be in its repertoire, is worth over all that it would cover."""
    caught = covered(state, doer, ability, target)
    if state.ground:
        return sum(worth(state, doer, ability, each) for each in caught)
    return sum(values[0] for values in Appraiser(state, doer).against(_by_itself(ability), caught)[1])


Sight = tuple[object, bool, float, object]
"""What is asked of one target for every kind of deed.

All of it that an appraisal rests on, or None where that is more than `STEADY_FACTS`; whether the doer's
conditions themselves bear on it; its stake; and all else that a worth rests on, unless it `is_relative`.
"""


class Appraiser:
    """Looks up one doer's appraisals. It holds only while nothing in the state changes."""

    def __init__(self, state: State, doer: Creature) -> None:
        self.state, self.doer = state, doer
        self._sights: dict[str, Sight] = {}
        self._steady = doer.stats.facts <= STEADY_FACTS
        self._sides = [
            (front_rank(state, side), any("ally-falls" in each.stats.triggers for each in creatures))
            for side, creatures in enumerate(state.sides)
        ]

    def against(self, kind: Kind, targets: list[Creature]) -> tuple[list[Appraisals], list[list[float]]]:
        """For each target, the appraisal of each deed, and its worth as things stand.

        Totals are made once for each sheet and set of conditions, so they can be the key of a cache.
        """
        state, doer, sights, rows, worths = self.state, self.doer, self._sights, [], []
        mine = doer.stats
        arms = None if mine is doer.sheet.stats else _arms_for(doer, kind)
        for target in targets:
            key, asks, stake, health = sights.get(target.id) or self._sight(target)
            used = None if asks else arms
            if not (key and kind.steady):
                row = _appraised(state, doer, kind, target)
            elif kept := _kept.get(key := (kind, used or mine, key)):
                row = kept
            else:
                row = _keep(key, _appraised(state, _bare(doer, used) if used else doer, kind, target))
            if (values := row.values.get(health)) is None:
                if len(row.values) >= MAX_VALUES:
                    row.values.clear()
                values = [as_things_stand(state, doer, each, target, stake) for each in row]
                row.values[health] = values
            elif row.relative:
                values = values.copy()
                for number in row.relative:
                    values[number] = as_things_stand(state, doer, row[number], target, stake)
            rows.append(row)
            worths.append(values)
        return rows, worths

    def _sight(self, target: Creature) -> Sight:
        doer, theirs, key = self.doer, target.stats, None
        if self._steady and theirs.facts <= STEADY_FACTS:
            key = (
                doer.marks,
                doer.fired,
                theirs,
                target is doer,
                target.guarding,
                target.status,
                target.side == doer.side,
                not target.omen,
                target.marks,
                target.fired,
                target.mythic_power and surge_die(target),
                "under" in doer.stats.facts and tuple(each.source == doer.id for each in target.conditions),
                "under" in theirs.facts and tuple(each.source == target.id for each in doer.conditions),
            )
        front, avenged = self._sides[target.side]
        stake = stake_in(self.state, target) if avenged else removal(target)
        health = target.hp, stake, target.temp_hp, target.negative_hp, target.dying, target.failures
        footing = None if self.state.ground else (target.rank, front)
        sight = key, target is doer or _asks_of_the_doer(theirs), stake, (health, footing)
        self._sights[target.id] = sight
        return sight


def _keep(key: object, row: Appraisals) -> Appraisals:
    if len(_kept) >= MAX_KEPT:
        for oldest in [*islice(_kept, MAX_KEPT // 4)]:
            _kept.pop(oldest, None)
    _kept[key] = row
    return row


def _bare(doer: Creature, arms: Totals) -> Creature:
    doer = doer.copy()
    doer.stats, doer.conditions, doer.alterations, doer.auras, doer.harm = arms, (), (), (), UNHARMED
    return doer


def _arms_for(doer: Creature, kind: Kind) -> Totals | None:
    """The doer's totals with only what bears on these deeds, or None where its conditions themselves do.

    Most conditions change nothing of that, so few appraisals are made twice. What a deed sends back at its
    doer is then weighed against its usual defences.
    """
    if kind.personal or doer.harm.levels:
        return None
    for each in doer.conditions:
        if each.fragile:
            return None
    return _arms(doer.sheet.stats, doer.stats, kind.rolled)


@lru_cache(maxsize=8192)
def _arms(usual: Totals, now: Totals, rolled: bool) -> Totals | None:
    stats = FOR_ANY_DEED + FOR_A_ROLL * rolled
    asked = [each.tests for stat in stats for each in now.situational.get(stat, ())]
    for fitted in (each for moment in BY_THE_DOER for each in now.triggers.get(moment, ())):
        asked += [fitted.trigger.tests, *(each.tests for each in flattened(fitted.trigger.effects))]
    if any(_ask(tests, False) for tests in asked):
        return None
    fields = ("attack", "damage", "strength", "dexterity", "miss", "qualities") * rolled
    tables = {"rare": stats, "always": stats, "situational": stats, "triggers": BY_THE_DOER}
    changed = [(name, getattr(now, name)) for name in fields if getattr(now, name) != getattr(usual, name)]
    if rolled and "full-attacks" in now.stops:
        changed.append(("stops", usual.stops | {"full-attacks"}))
    entries = [
        (table, key, getattr(now, table).get(key))
        for table, keys in tables.items()
        for key in keys
        if getattr(now, table).get(key) != getattr(usual, table).get(key)
        and (table != "always" or key in now.situational)
    ]
    return _changed(usual, tuple(changed), tuple(entries)) if changed or entries else usual


@lru_cache(maxsize=2048)
def _changed(
    usual: Totals, fields: tuple[tuple[str, Any], ...], entries: tuple[tuple[str, str, Any], ...]
) -> Totals:
    """Made once for equal changes, so that they share a key."""
    changes = dict(fields)
    for table, key, value in entries:
        held = changes.setdefault(table, dict(getattr(usual, table)))
        held.pop(key) if value is None else held.update({key: value})
    tests = [each.tests for some in changes.get("situational", {}).values() for each in some]
    tests += [each.trigger.tests for some in changes.get("triggers", {}).values() for each in some]
    return evolve(usual, facts=usual.facts | {test.fact for some in tests for test in some}, **changes)


@lru_cache(maxsize=8192)
def _asks_of_the_doer(theirs: Totals) -> bool:
    asked = [each.tests for some in theirs.situational.values() for each in some]
    asked += [each.trigger.tests for moment in WITHIN_A_DEED for each in theirs.triggers.get(moment, ())]
    return "sanctuary" in theirs.situational or any(_ask(tests, True) for tests in asked)


def _ask(tests: Iterable[Test], other: bool) -> bool:
    """Whether any is about the conditions of its bearer, or of the `other`."""
    return any(each.other == other and each.fact in OF_CONDITIONS for each in tests)


def _appraised(state: State, doer: Creature, kind: Kind, target: Creature) -> Appraisals:
    """As in ranks, so that it holds wherever the two stand."""
    if state.ground:
        state = copy(state)
        state.ground = None
    return Appraisals(state, target, [appraise(state, doer, ability, target) for ability, _ in kind.deeds])
