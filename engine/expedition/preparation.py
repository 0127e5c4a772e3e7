"""What an expert does on the road that careful play doesn't think of: it prepares."""

from collections.abc import Iterator

from engine import commands as c
from engine.ai.brute import command_for
from engine.ai.camping import tend
from engine.expedition.option_values import features_worth
from engine.expedition.run import Run
from engine.model.creature import Creature
from engine.rules.costs.price import try_quote
from engine.rules.creatures.conditions import room_for
from engine.schema.composer import Recipe
from engine.schema.effects import Alter, Heal, Inflict
from engine.sheets.composing import compose, smallest_scale

WORTH_ALTERING = 10
HURT = 0.8
SPARE = 0.8
"""A caster keeps this share of MP back from one who is whole, and none from one who is down."""


def preparation(run: Run, *, sleeping: bool) -> tuple[Creature, c.Command] | None:
    """Who should do what. Points that a night is about to give back are free, as is a fighter's magic."""
    found = [*_alterations(run, sleeping), *([] if sleeping else [*_wards(run), *_healing(run)])]
    return max(found, key=lambda each: each[0])[1:] if found else None


def _idle(hero: Creature) -> bool:
    return hero.sheet.sp > hero.sheet.mp


def _recipes(run: Run, hero: Creature, kind: type) -> Iterator[Recipe]:
    book = run.book
    materials = [book.materials[id] for id in hero.sheet.profile.materials or book.materials]
    for working in book.workings.values():
        for material in materials if working.aim == "ally" else ():
            if any(isinstance(each, kind) for each in (*working.effects, *material.adds.get(working.id, ()))):
                yield Recipe(working.id, material.id, smallest_scale(book))


def _alterations(run: Run, sleeping: bool) -> Iterator[tuple[float, Creature, c.Command]]:
    book, able = run.book, [hero for hero in run.living if hero.able and hero.sheet.improvises]
    workers = [hero for hero in able if sleeping or _idle(hero) or 4 * hero.mp > 3 * hero.sheet.mp]
    wanting = [
        hero
        for hero in run.living
        if sum(each.alteration.helpful for each in hero.alterations) < book.rules.helpful_alterations
    ]
    if not (workers and wanting):
        return
    doer = max(workers, key=lambda hero: (hero.mp > 3 and _idle(hero), hero.mp))
    for recipe in _recipes(run, doer, Alter):
        feat = compose(book, doer, recipe)
        changes = [book.alterations[each.alteration] for each in feat.deed.effects if isinstance(each, Alter)]
        for hero in wanting if feat.cost <= doer.mp else ():
            change = changes[0]
            # Two bonuses to one number don't stack (I3).
            doubled = any(
                each.alteration.stats.natural > 0 < change.stats.natural for each in hero.alterations
            )
            fresh = not (hero.holds(change.id) or doubled) and room_for(run.state, hero, change)
            if fresh and (worth := features_worth(hero, change)) >= WORTH_ALTERING:
                yield worth, doer, c.Compose(recipe, hero.id)


def _wards(run: Run) -> Iterator[tuple[float, Creature, c.Command]]:
    """Spells that last all day, cast from the open pool on whoever stands in front."""
    for caster in run.living:
        for spell in caster.sheet.abilities.values() if caster.able else ():
            boons = [
                run.book.conditions[each.condition]
                for each in spell.deed.effects
                if isinstance(each, Inflict)
            ]
            if spell.casting and boons and boons[0].boon and not boons[0].rounds:
                price = try_quote(run.state, caster, spell)
                for hero in (
                    run.living if price and not (price.reserve or price.overcast or price.burn) else ()
                ):
                    if hero.rank == "front" and hero.stats.armour < boons[0].stats.armour:
                        yield 5.0, caster, command_for(spell, hero)


def _healing(run: Run) -> Iterator[tuple[float, Creature, c.Command]]:
    """A fighter's magic would otherwise go unspent, and anyone's is worth spending on the badly hurt."""
    worst = min(run.living, key=lambda hero: hero.hp / hero.sheet.hp)
    share = worst.hp / worst.sheet.hp
    for healer in run.living if share < HURT else ():
        if healer.able and healer.sheet.improvises:
            spare = 1.0 if _idle(healer) else healer.mp / max(1, healer.sheet.mp) - SPARE * share
            for recipe in (
                _recipes(run, healer, Heal) if spare > 0 and (_idle(healer) or not tend(run.state)) else ()
            ):
                if compose(run.book, healer, recipe).cost <= healer.mp:
                    yield spare, healer, c.Compose(recipe, worst.id)
                    break
