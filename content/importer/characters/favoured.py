"""Bonuses against a kind of foe: `favored enemy (undead +4, humans +2)`, and a dwarf's hatred."""

import re

from content.importer.entry import EntryBuilder
from content.importer.prose import find, parts

SINGULAR = {"elves": "elf", "dwarves": "dwarf", "magical beasts": "beast", "monstrous humanoids": "monstrous"}
ALIGNED = ("good", "evil", "lawful", "chaotic")


def add_favoured(builder: EntryBuilder, item: str) -> bool:
    """Says whether the item was one of these."""
    text, listed = item.lower(), find(r"^favou?red enem\w+ \((.*)\)$", item.lower())
    if listed:
        foes = [(found[1], found[2]) for each in parts(listed) if (found := re.match(r"(.*) \+(\d+)", each))]
    elif found := re.match(r"\+(\d) (?:bonus )?on attack rolls (?:against|vs\.) (.*)", text):
        foes = [(each, found[1]) for each in parts(found[2], r"\band\b|\bor\b")]
    else:
        return False
    for foe, bonus in foes:
        if not (meant := _meant(builder, foe)):
            builder.lacks(f"its bonus against {foe}", "minor")
        elif listed:
            builder.use("favoured-enemy", foe=meant[0], bonus=int(bonus), only=meant[1])
        else:
            modifier = {"stat": "attack", "amount": int(bonus), "type": "racial"}
            tests = [f"other kind is {meant[0]}", *filter(None, meant[1:])]
            builder.features.append({"name": "Hatred", "modifiers": [modifier | {"if": tests}]})
    return bool(foes)


def _meant(builder: EntryBuilder, foe: str) -> tuple[str, str | None] | None:
    """Its kind, and any test that narrows that."""
    kinds, keywords = builder.library.known("creature kinds"), builder.library.known("keywords")
    kind, only = "humanoid", None
    for word in re.findall(r"[a-z]+", SINGULAR.get(foe, foe)):
        word = word if word in kinds or word in keywords else word.removesuffix("s")
        if word in ALIGNED:
            only = f"other alignment is {word}"
        elif word in kinds:
            kind = "outsider or elemental" if word == "outsider" else word
        elif word in keywords:
            only = f"other keyword is {word}"
        else:
            return None
    return kind, only
