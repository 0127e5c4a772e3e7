"""A stat block's figures, as it gives them."""

import re

from attrs import frozen

from content.statblocks.attacks import Listed, read_attacks
from content.statblocks.layout import MOST_LETTERS, SIZES, Entries, Pasted, entries
from content.statblocks.prose import NUMBER, figure, find, masked, parts

SCORES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = {"fort": "fort(?:itude)?", "ref": "ref(?:lex)?", "will": "will"}
NAMES = {"hp": "hp", "ac": "AC", "initiative": "Init"}
TYPES = (
    "aberration|animal|construct|dragon|fey|monstrous humanoid|humanoid|magical beast|ooze|outsider|plant"
    "|undead|vermin|elemental|giant"
)


@frozen(kw_only=True)
class Block:
    name: str
    cr: str
    mythic_rank: int
    type: str
    subtypes: tuple[str, ...]
    figures: dict[str, int]
    """Health, AC, initiative and the saves, by their names in content."""
    scores: dict[str, int | None]
    attacks: tuple[Listed, ...]
    unread: tuple[str, ...]
    entries: Entries


def read_block(pasted: Pasted) -> Block:
    """Raises `ValueError` with what is missing, since no figure is guessed."""
    if pasted.cr is None or not pasted.name:
        raise ValueError('a stat block begins with its name and CR, such as "Ditch Lurker CR 3"')
    if len(pasted.body) > MOST_LETTERS:
        raise ValueError(f"a stat block holds {MOST_LETTERS:,} letters at most")
    found = entries(pasted.body)
    figures = {
        "hp": figure(r"^(\d{1,2},\d{3}|\d{1,9})", found.first("hp")),
        "ac": figure(r"^(\d{1,4})", found.first("ac")),
        "initiative": figure(f"^({NUMBER})", found.first("init")),
    }
    for save, word in SAVES.items():
        figures[save] = figure(rf"\b{word}:? ?({NUMBER})", masked(found.first("saves")))
    scores = {
        score: find(rf"\b{score}:? ?(\d{{1,3}}|-|Ø)", masked(found.first("scores"))) for score in SCORES
    }
    if missing := [
        NAMES.get(key, key.capitalize()) for key, got in (figures | scores).items() if got is None
    ]:
        raise ValueError(f"found no {', '.join(missing)}; paste the whole block, down to its ability scores")
    attacks: list[Listed] = []
    unread: list[str] = []
    for label in "melee", "ranged":
        listed, words = read_attacks(" or ".join(found.all(label)), ranged=label == "ranged")
        attacks += listed
        unread += [f"{label} {each}" for each in words]
    nature = re.search(
        rf"\b(?:{SIZES})(?: \w+){{0,2}}? ({TYPES})\b(?: \(([^()]*)\))?", found.head, re.IGNORECASE
    )
    return Block(
        name=pasted.name.title().replace("'S", "'s") if pasted.name.isupper() else pasted.name,
        cr=pasted.cr,
        mythic_rank=pasted.mythic_rank,
        type=nature[1].lower() if nature else "",
        subtypes=tuple(parts((nature[2] or "").lower())) if nature else (),
        figures={key: got for key, got in figures.items() if got is not None},
        scores={key: int(got) if got and got.isdecimal() else None for key, got in scores.items()},
        attacks=tuple(attacks),
        unread=tuple(unread),
        entries=found,
    )
