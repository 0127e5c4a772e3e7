"""The features that a creature's classes give it, each at the level that it works at (P9)."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from engine.dice import Dice
from engine.schema.book import Rulebook
from engine.schema.features import Feature
from engine.schema.profile import Profile
from engine.schema.progression import Progression


def progressions(classes: Mapping[str, int], book: Rulebook) -> Iterator[tuple[Progression, int]]:
    """Each with the levels in its class. Only a Pathfinder table has any."""
    for id, levels in classes.items() if book.rules.anvil else ():
        if id in book.progressions:
            yield book.progressions[id], levels


def class_features(profile: Profile, classes: Mapping[str, int], level: int, book: Rulebook) -> list[Feature]:
    """Those that the profile lists, after those of its classes that none of them stands in for."""
    listed = [
        each if each.level else evolve(each, level=sum(classes.get(id, 0) for id in each.classes))
        for each in profile.features
    ]
    names = {each.name.casefold() for each in listed} | {each.slot for each in listed if each.slot}
    given: dict[str, Feature] = {}
    for progression, levels in progressions(classes, book) if profile.class_features else ():
        for id in (id for id, first in progression.features.items() if first <= levels):
            feature = book.features[id]
            if names.isdisjoint((feature.name.casefold(), feature.slot)) and not (
                feature.counted and profile.attacks
            ):
                given[id] = evolve(feature, level=levels + (given[id].level if id in given else 0))
    return [each for each in (*given.values(), *listed) if each.from_level <= (each.level or level)]


def hit_die(id: str, book: Rulebook) -> int:
    return (id in book.progressions and book.progressions[id].hit_die) or book.classes[id].hit_die


def unarmed_damage(classes: Mapping[str, int], book: Rulebook) -> Dice | None:
    found = [
        dice
        for progression, levels in progressions(classes, book)
        for first, dice in progression.unarmed.items()
        if first <= levels
    ]
    return max(found, key=lambda dice: dice.mean, default=None)
