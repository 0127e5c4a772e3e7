"""A character's class features, choices and feats, by the tables in `data/character-abilities`."""

import re
from functools import cache
from typing import Any

from attrs import define, field

from content.files.paths import DATA, toml_files
from content.files.reading import read_toml
from content.importer.abilities import FEAT_FEATURES, FEATS
from content.importer.characters.favoured import add_favoured
from content.importer.entry import LISTED, EntryBuilder, Fields
from content.importer.magic import is_spell_like, tiers
from content.importer.movement import GROUND_FEATS
from content.importer.prose import figure, find, parts, title_of
from content.importer.specials import dc_in, dice_in
from content.loading.weights import among, is_counted, weight_of

CHOICES = {
    r"rage powers?": "rage power",
    r"(?:advanced |rogue )+talents?": "rogue talent",
    r"bardic performances?": "performance",
    r"merc(?:y|ies)": "mercy",
    r"(?:major )?hex(?:es)?": "hex",
    r"revelations?": "revelation",
    r"magus arcana": "arcana",
    r"(?:arcanist )?exploits?": "exploit",
}
"""A name that has a list in brackets, and the kind of what it lists."""
BONDS = ("nature bond", "hunter's bond", "divine bond", "animal companion", "eidolon")
RANGER_LAG = 3
"""How many levels a ranger's companion is behind a druid's."""
MINION = "Its companion is the one in the portfolio, and joins the party as an ally."
AS_FOR_MONSTERS = ("sneak attack", "bravery", *FEATS, *FEAT_FEATURES, *GROUND_FEATS)


@define
class Tables:
    counted: list[str] = field(factory=list)
    minor: list[str] = field(factory=list)
    major: list[str] = field(factory=list)
    played: dict[str, Any] = field(factory=dict)
    rest: dict[str, str] = field(factory=dict)


@cache
def tables() -> Tables:
    found = Tables()
    for each in map(read_toml, toml_files(DATA / "character-abilities")):
        found.counted += each.get("counted", [])
        found.minor += each.get("minor", [])
        found.major += each.get("major", [])
        found.played |= each.get("played", {})
        found.rest |= each.get("rest", {})
    return found


def add_options(builder: EntryBuilder) -> None:
    """What the tables don't know is left to be read as a monster's ability is."""
    for item in (item for label in (*LISTED, "feats") for item in builder.items(label)):
        name, aside = title_of(item), find(r"\((.*)\)", item) or ""
        if name == "rage" and name in builder.handled:
            continue
        if kind := next((kind for each, kind in CHOICES.items() if re.fullmatch(each, name)), None):
            _add_choices(builder, kind, item, aside)
        elif name in BONDS:
            _add_bond(builder, item, aside.lower())
        elif not add_favoured(builder, item) and not play(builder, item):
            continue
        builder.handled.add(name)
    for line in (each for each in builder.block.entries.all("magic") if is_spell_like(each)):
        for tier in tiers(line):
            uses = "" if tier.at_will else f" {tier.times}/day"
            builder.handled.update(title_of(each) for each in tier.items if play(builder, each, said=uses))
    for name in (each for each in builder.block.entries.abilities if each not in builder.handled):
        if any(play(builder, name, kind) for kind in CHOICES.values()):
            builder.handled.add(name)
    _add_studies(builder)
    _add_weapon_qualities(builder)


def play(
    builder: EntryBuilder, item: str, kind: str = "", said: str = "", *, alone: bool = True, **given: Any
) -> bool:
    """Says whether the tables know it, with its kind or else `alone`. `said` may hold its uses."""
    name, known = title_of(item), tables()
    keys = [f"{each}: {name}" for each in (kind, *(each.id for each in builder.levels))] + [name]
    for key in () if name in AS_FOR_MONSTERS and not kind else keys if alone else keys[:1]:
        if key in known.played:
            ways = known.played[key] if isinstance(known.played[key], list) else [known.played[key]]
            for way in ways:
                _use(builder, ({"use": way} if isinstance(way, str) else way) | given, item + said)
            if key in known.rest:
                builder.lacks(f"{name}: {known.rest[key]}", "minor")
        elif among(key, known.minor):
            builder.lacks(f"{kind}: {item}" if kind else item, "minor")
        elif not among(key, known.counted):
            continue
        return True
    return False


def choose(builder: EntryBuilder, item: str, kind: str, said: str = "") -> None:
    """Plays it, or lists it as missing."""
    name = title_of(item)
    if not play(builder, item, kind, said) and not is_counted(name):
        builder.lacks(f"{kind}: {item}", "minor" if weight_of(name, ("setting", "slight")) else "major")


def _use(builder: EntryBuilder, way: Fields, said: str) -> None:
    if any(each.get("use") == way["use"] for each in builder.features):
        return
    printed = {
        "uses": figure(r"(\d{1,2})(?: (?:rounds?|minutes?))?/day|\((\d{1,2})(?: points|\))", said),
        "type": find(r"\b(acid|cold|electricity|fire)\b", said),
        "dc": dc_in(said),
        "dice": dice_in(said) if "channel" in said.lower() else None,
    }
    takes = builder.library.extended({"use": way["use"]}, ["features"]).get("takes", {})
    own = {key: each for key, each in printed.items() if each and key in takes and key not in way}
    # Without classes of the game's on its sheet, a feature would go by its whole level.
    classes = builder.book.features[way["use"]].classes
    level = sum(each.level for each in builder.levels if each.id in classes)
    own |= {"level": level} if level and "classes" not in builder.fields else {}
    builder.features.append(own | {key: each for key, each in way.items() if key != "attack" or key in takes})


def _add_choices(builder: EntryBuilder, kind: str, item: str, aside: str) -> None:
    shared = f" {find(r'([0-9]+ rounds/day)', item) or ''}"
    for each in (each for each in parts(aside) if not find(r"\baction$|/day$", title_of(each))):
        choose(builder, each, kind, shared)
        builder.handled.add(title_of(each))


def _add_bond(builder: EntryBuilder, item: str, aside: str) -> None:
    if "domain" in aside:
        _study(builder, aside.partition(" domain")[0], "domain")
    elif find(r"\b(?:companions|allies|weapon)\b", aside):
        if not play(builder, item):
            builder.lacks(item)
    elif builder.has_minion:
        builder.changes.append(MINION)
    else:
        animals = [key.partition(": ")[2] for key in tables().played if key.startswith("companion: ")]
        words = f"{title_of(item)} {aside}".replace("animal companion", "").replace("mount", "horse")
        named = max((each for each in animals if find(rf"\b{each}\b", words)), key=len, default=None)
        ranger = sum(each.level for each in builder.levels if each.id == "ranger")
        lagging: Fields = {"level": max(1, ranger - RANGER_LAG)} if "hunter" in item.lower() else {}
        if title_of(item) == "eidolon" and play(builder, item):
            builder.changes.append("Its eidolon's figures are not in the block, so it gets a usual one.")
        elif not play(builder, named or "animal", "companion", alone=False, **lagging):
            builder.lacks(item, "major")
        elif not named:
            builder.changes.append("Its companion's figures are not in the block, so it gets a usual one.")


def _add_studies(builder: EntryBuilder) -> None:
    """Domains, bloodlines, mysteries, schools and archetypes."""
    for line in builder.block.entries.all("study"):
        if found := re.fullmatch(r"(domain|bloodline|mystery)s?:? (?!spell)(.*)", line.lower()):
            for name in parts(found[2].replace(" domain", "")):
                _study(builder, name, found[1])
    for each in builder.levels:
        for name in each.archetypes:
            _study(builder, name, "archetype")
        if each.school:
            _study(builder, each.school, "school")


def _study(builder: EntryBuilder, name: str, kind: str) -> None:
    """One that the game lacks is minor, since a block lists its powers too, and each is weighed alone."""
    if not play(builder, name, kind, alone=False):
        builder.lacks(f"{kind}: {name}", "minor", needs="class")


def _add_weapon_qualities(builder: EntryBuilder) -> None:
    known = tables()
    for key in (each for each in (*known.played, *known.minor, *known.major) if each.startswith("weapon: ")):
        quality = key.partition(": ")[2]
        names = [each.name for each in builder.block.attacks if find(rf"^\+\d.*\b{quality} ", each.name)]
        attacks = " or ".join(dict.fromkeys(names)).replace(",", "")
        if names and not play(builder, quality, "weapon", alone=False, attack=attacks):
            builder.lacks(key, "major")


def add_class_features(builder: EntryBuilder) -> None:
    """After all that its block lists: what each class gives everyone, unless an archetype may trade it."""
    if not any(map(builder.block.entries.all, (*LISTED, "study"))) and "classes" in builder.fields:
        return  # a bare block takes its classes' usual choices, as a bare entry does
    book = builder.book
    had = {
        (book.features[each["use"]].name if "use" in each else each["name"]).casefold()
        for each in builder.features
    }
    for each in (each for each in builder.levels if builder.plays(each.id) and not each.archetypes):
        for id, first in book.progressions[each.id].features.items() if each.id in book.progressions else ():
            feature = book.features[id]
            chosen = feature.slot or feature.counted or feature.companion
            if first <= each.level and not chosen and feature.name.casefold() not in had:
                _use(builder, {"use": id}, "")
    builder.fields["class_features"] = False if "classes" in builder.fields else None
