"""What a fight leaves to choose from: relics, or the makings of magic."""

from collections.abc import Iterator
from typing import Literal

from engine.expedition.run import Run
from engine.model.creature import Creature
from engine.rng import Rng
from engine.schema.gear import Relic
from engine.schema.journey import Gain, Option


def may_bear(hero: Creature, relic: Relic) -> bool:
    sheet = hero.sheet
    return {
        "anyone": True,
        "caster": bool(sheet.casters),
        "front": sheet.profile.rank == "front",
        "back": sheet.profile.rank == "back",
        "fighter": sheet.sp > sheet.mp,
        "improviser": sheet.mp >= sheet.sp,
    }[relic.suits]


def spoils_of(run: Run, kind: str) -> tuple[Literal["relic", "makings"], ...]:
    """What the next victory offers. Ordinary fights give a relic and the makings of magic by turns."""
    if not run.book.relics:
        return ()
    ordinary = sum(each.kind == "fight" and each.result == "victory" for each in run.trail)
    return ("makings",) if kind not in ("elite", "boss") and ordinary % 2 else ("relic",)


def relic_draft(run: Run, rng: Rng) -> Iterator[Option]:
    """One that has a price may be all that is offered, so the party can always take coin."""
    held = {id for hero in run.state.heroes for id in hero.sheet.profile.relics}
    found = (run.book.relics[id] for id in rng.shuffled(sorted(run.book.relics.keys() - held)))
    fitting = (each for each in found if any(may_bear(hero, each) for hero in run.living))
    for _, relic in zip(range(run.book.journey.draft), fitting, strict=False):
        run.count(f"offered {relic.id}")
        yield Option(name=relic.name, gain=Gain(relic=relic.id))
    yield Option(name="Sell them", gain=Gain(coin=run.book.journey.fight_coin))


def makings(run: Run, rng: Rng) -> Iterator[Option]:
    """A material for one hero, a twist for one, and a potion."""
    book = run.book
    heroes = [each for each in run.living if each.sheet.profile.materials is not None]
    # Those who live by their magic are twice as likely.
    heroes += [each for each in heroes if each.sheet.mp >= each.sheet.sp]
    materials = [
        (h, id) for h in heroes for id in book.materials if id not in (h.sheet.profile.materials or ())
    ]
    twists = [(h, id) for h in heroes for id in book.twists if id not in (h.sheet.profile.twists or ())]
    if materials:
        hero, id = rng.pick(materials)
        yield Option(name=f"{book.materials[id].name}, for {hero.name}", hero=hero.id, gain=Gain(material=id))
    if twists:
        hero, id = rng.pick(twists)
        yield Option(name=f"{book.twists[id].name}, for {hero.name}", hero=hero.id, gain=Gain(twist=id))
    potion = rng.pick(book.journey.potions)
    yield Option(name=f"{book.items[potion].name}, and food", gain=Gain(item=potion, rations=2))
