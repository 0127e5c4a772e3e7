"""For every deed in the content, under every condition and feature, the dice bear the preview out."""

import random
from collections import Counter
from itertools import cycle
from math import sqrt

import pytest
from attrs import evolve

from content.loading.packs import built_in_library
from engine.events import Harmed, Sapped, Triggered
from engine.model.creature import FOES, PARTY, ActiveAlteration, ActiveCondition
from engine.queries.forecast import forecast
from engine.queries.outcomes import Outcomes
from engine.rng import stream
from engine.rules.deeds.resolve import affect
from engine.schema.profile import Profile
from engine.sheets.abilities import fit_feat
from engine.sheets.build import build_sheet
from engine.sheets.composing import compose, every_recipe
from engine.sheets.refresh import refresh_stats
from engine.sheets.spawning import hp_shift, spawn
from tests.scene import Scene, brann, post

BOOK = built_in_library().book
TRIALS, PARTS = 150, 4
DEVIATIONS = 4.5
"""Of some 900 seeded comparisons, an honest preview strays this far in about one run of 150."""


def creature(profile, side, rng, conditions):
    """With two features, a trait, an item, two conditions and an alteration beyond its own."""
    profile = evolve(
        profile,
        name=f"side {side}",
        features=tuple(rng.sample(list(BOOK.features.values()), 2)),
        traits=(*profile.traits, rng.choice(list(BOOK.traits))),
        items=(*profile.items, rng.choice([id for id, each in BOOK.items.items() if not each.damage])),
        hp=9999 if side == PARTY else rng.choice((9, 25, 400)),
        start=type(profile.start)(),
    )
    one = spawn(build_sheet(profile, BOOK), side, (), BOOK)
    held = dict.fromkeys([next(conditions), next(conditions)])
    one.conditions = tuple(ActiveCondition(each, None, 14, one.id) for each in held)
    one.alterations = (ActiveAlteration(rng.choice(list(BOOK.alterations.values())), 1),)
    refresh_stats(one)
    one.hp_shift = hp_shift(one)
    if "standing" in one.stats.stops:  # as it would be in play
        one.status = "down"
    return one


def cases():
    """A doer's profile, and a way to get one of its deeds."""
    for profile in *BOOK.enemies.values(), *BOOK.heroes.values():
        for ability in build_sheet(profile, BOOK).abilities.values():
            if not ability.casting:
                yield profile, lambda doer, own=ability: doer.sheet.abilities.get(own.id, own)
    for id in BOOK.spells:
        yield Profile(name="", level=9, spells=(id,)), lambda doer, id=id: doer.sheet.abilities[id]
    for feat in BOOK.feats.values():
        yield (
            BOOK.heroes["brann"],
            lambda doer, feat=feat: fit_feat(feat, doer.sheet.training, BOOK.rules, doer.sheet.single.blows),
        )
    for recipe in every_recipe(BOOK):
        if recipe.scale == BOOK.improvising.instincts[0].scale and not recipe.twist:
            yield BOOK.heroes["ilva"], lambda doer, recipe=recipe: compose(BOOK, doer, recipe)


def near(count, mean, variance):
    return count / TRIALS == pytest.approx(mean, abs=DEVIATIONS * sqrt(variance / TRIALS) + 2 / TRIALS)


@pytest.mark.parametrize("part", range(PARTS))
def test_what_is_rolled_is_what_was_previewed(part):
    rng, base, tried = random.Random(part), Scene(brann(), post()).state, 0
    targets = cycle(rng.sample(list(BOOK.enemies.values()), len(BOOK.enemies)))
    conditions = cycle(rng.sample(list(BOOK.conditions.values()), len(BOOK.conditions)))
    for profile, deed in list(cases())[part::PARTS]:
        doer, target = (
            creature(profile, PARTY, rng, conditions),
            creature(next(targets), FOES, rng, conditions),
        )
        ability, paid = deed(doer), rng.choice((0, 3))
        if ability.deed.aim != "foe":
            continue
        start = evolve(base, creatures={doer.id: doer, target.id: target}, order=(doer.id, target.id))
        start.active = doer.id
        seen = forecast(start, doer, ability, target, paid)
        spread = Outcomes(start, doer, target, "spread").of_deed(ability, paid).spread
        losses, events = Counter(), Counter()
        for trial in range(TRIALS):
            state, log = start.copy(), []
            state.rng = stream(trial, f"{ability.id} {tried}")
            struck = state.creatures[target.id]
            affect(state, state.creatures[doer.id], evolve(ability, on_self=None), [struck], log, paid)
            harm = sum(each.amount for each in log if isinstance(each, Harmed) and each.who == target.id)
            # A preview counts wounds and death effects, and not the fall of one whose scores go down.
            dispelled = struck.max_hp < target.max_hp and not seen.slays
            sapped = dispelled or any(isinstance(each, Sapped) for each in log)
            losses[min(harm, target.hp) if struck.hp or sapped else target.hp] += 1
            events.update(each.deed for each in log if isinstance(each, Triggered))
            # One that only uses feats waits until the deed is over.
            waiting = [each.feats_of for each in state.unsettled if each.feats_of]
            events.update(each.feature for each in waiting if not each.trigger.effects)

        had = [
            [each.id for each in one.sheet.features] + [each.condition.id for each in one.conditions]
            for one in (doer, target)
        ]
        case = f"{ability.id} on {target.sheet.profile.sprite}, with {had}, case {tried}"
        mean = sum(amount * chance for amount, chance in spread.items())
        variance = sum((amount - mean) ** 2 * chance for amount, chance in spread.items())
        assert sum(spread.values()) == pytest.approx(1), case
        assert all(spread.get(amount, 0) > 0 for amount in losses), case
        assert near(sum(amount * count for amount, count in losses.items()), mean, variance), case
        fells = spread.get(target.hp, 0)
        assert near(losses[target.hp], fells, max(0, fells * (1 - fells))), case
        assert (
            min(target.hp, Outcomes(start, doer, target, "mean").of_deed(ability, paid).damage) >= mean - 1e-6
            or seen.slays
        ), case
        if not fells:
            for _, fitted, times in seen.triggers:
                assert fitted.trigger.quiet or near(events[fitted.feature], times, times), case
        tried += 1
    assert tried > 90
