"""The line that gives a character's classes: `Half-orc druid (aquatic druid) 7/rogue 2`."""

import re
from collections.abc import Collection

from attrs import frozen

from content.importer.prose import parts
from engine.names import slug

SPECIALISTS = {
    "abjurer": "abjuration", "conjurer": "conjuration", "diviner": "divination", "enchanter": "enchantment",
    "evoker": "evocation", "illusionist": "illusion", "necromancer": "necromancy",
    "transmuter": "transmutation", "universalist": "universal",
}  # fmt: skip
NPC_CLASSES = ("adept", "aristocrat", "commoner", "expert", "warrior")
OTHER_CLASSES = (
    *NPC_CLASSES, "alchemist", "antipaladin", "cavalier",
    "gunslinger", "ninja", "samurai", "bloodrager", "brawler", "hunter", "investigator", "shaman", "skald",
    "slayer", "swashbuckler", "warpriest", "kineticist", "medium", "mesmerist", "occultist", "psychic",
    "spiritualist", "shifter", "vigilante",
)  # fmt: skip
"""Pathfinder's, which the game lacks. Waystone's warrior and shaman only share a name with them."""
MYTHIC_PATHS = ("archmage", "champion", "guardian", "hierophant", "marshal", "trickster")
MAX_LETTERS = 1500

_REST = r"(?: of [^\d/()]{1,40}?)?(?: ?\((?P<archetypes>[^()]{1,100})\))?(?: of [^\d/()]{1,40}?)?"
_LEVEL = r" (?:level )?(?P<level>\d{1,2})(?![\w,])(?: \([^()]{0,200}\))?"
_LATER = re.compile(rf" ?[/,] ?(?P<name>[a-z][a-z' -]{{2,30}}?){_REST}{_LEVEL}")


@frozen
class ClassLevels:
    id: str
    level: int
    archetypes: tuple[str, ...] = ()
    school: str = ""


def class_levels(head: str, known: Collection[str]) -> tuple[ClassLevels, ...]:
    """From all that stands above a block's type. The first is a base class, and any name may follow it."""
    head = " ".join(head[-MAX_LETTERS:].lower().split())
    names = "|".join(re.escape(each) for each in (*known, *SPECIALISTS, *OTHER_CLASSES))
    firsts = list(re.finditer(rf"(?<![a-z])(?P<name>{names}){_REST}{_LEVEL}", head))
    runs: list[list[re.Match[str]]] = []
    for first in firsts:
        if not runs or first.start() >= runs[-1][-1].end():
            runs.append(run := [first])
            while later := _LATER.match(head, run[-1].end()):
                run.append(later)
    # A name such as "Guard Fighter 2" may stand above the true line.
    found = [_levels(each) for each in (runs[-1] if runs else ())]
    return tuple(each for each in found if each.level and each.id not in MYTHIC_PATHS)


def _levels(found: re.Match[str]) -> ClassLevels:
    name = found["name"].removeprefix("unchained ")
    asides = parts(found["archetypes"] or "")
    school = next((each for each in (name, *asides) if each in SPECIALISTS), "")
    archetypes = tuple(each for each in asides if each != school)
    id = "wizard" if name == school else slug(name)
    return ClassLevels(id, int(found["level"]), archetypes, SPECIALISTS.get(school, ""))
