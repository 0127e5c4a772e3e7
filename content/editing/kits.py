"""A class and a level, filled out into an equipped character. The fields are written out, to be changed."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from content.files.paths import DATA
from content.files.reading import read_toml
from content.files.structure import structure
from content.loading.library import Library
from engine.schema.book import Rulebook
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.memory import spells_that_fit
from engine.sheets.spellcasting import able_to_cast, level_for

USUAL_PARTY = ("fighter", "rogue", "cleric", "wizard")
LEVELS_PER_POINT = 4
ENHANCED_AT = ((5, 10, 15), (9, 14, 18))
"""The levels at which a belt or a headband adds 2 more to its first score, and to its second."""
FILLED = ("str", "dex", "con", "int", "wis", "cha", "rank", "items", "feats", "features", "carried", "spells")


@cache
def kits() -> Mapping[str, Any]:
    return read_toml(DATA / "kits.toml")


def filled_out(calling: str, level: int, library: Library, book: Rulebook) -> dict[str, Any]:
    """`book` has the scenario's rules. Raises `ValueError` for a class with no kit."""
    if calling not in kits():
        raise ValueError(f"There is no kit for the {calling}.")
    kit = kits()[calling]
    scores = dict(kit["scores"])
    scores[kit["raises"][0]] += level // LEVELS_PER_POINT
    for score, levels in zip(kit["raises"], ENHANCED_AT, strict=False):
        scores[score] += 2 * sum(each <= level for each in levels)
    fields = {"name": kit["name"], "class": calling, "level": level, **scores}
    bare = build_sheet(structure(fields, Profile, library.known, ""), book)
    spells = [book.spells[id] for id in kit.get("spells", ())]
    wanted = {
        each.id: level_for(each, bare.casters)
        for each in spells
        if any(each.level_for(one.calling.id) <= one.usual_level for one in able_to_cast(each, bare.casters))
    }
    buffs = {line.rpartition(" ")[2]: line for line in kit.get("plan", ())}
    known = spells_that_fit(bare, wanted, first=buffs, as_printed=False)[0]

    def now(levels: list[int]) -> bool:
        return levels[0] <= level <= levels[1]

    fields |= {
        "rank": kit["rank"],
        "items": [id for id, levels in kit.get("items", {}).items() if now(levels)],
        **{key: [id for id, at in kit.get(key, {}).items() if at <= level] for key in ("feats", "features")},
        "carried": [
            {key: value for key, value in each.items() if key != "levels"}
            for each in kit.get("carried", ())
            if now(each["levels"])
        ],
        "spells": known,
        "plan": [line for id, line in buffs.items() if id in known],
    }
    return {key: value for key, value in fields.items() if value != []}
