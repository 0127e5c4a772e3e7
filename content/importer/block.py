"""A stat block's figures, as it gives them."""

import re
from typing import get_args

from attrs import frozen

from content.importer.attacks import EXAMPLE, Listed, read_attacks
from content.importer.figures import SAVES, SCORES, after, hit_points, number, score, unreadable
from content.importer.headings import Pasted
from content.importer.layout import MAX_LETTERS, SIZES, Entries, entries
from content.importer.prose import figure, find, parts
from engine.schema.fields import Size

TYPES = (
    "aberration|animal|construct|dragon|fey|monstrous humanoid|humanoid|magical beast|ooze|outsider|plant"
    "|undead|vermin|elemental|giant"
)


@frozen(kw_only=True)
class Block:
    name: str
    cr: str | None
    mythic_rank: int
    type: str
    subtypes: tuple[str, ...]
    size: Size
    alignment: str | None
    figures: dict[str, int]
    """Health, AC, initiative and the saves, by their names in content."""
    scores: dict[str, int | None]
    attacks: tuple[Listed, ...]
    unread: tuple[str, ...]
    entries: Entries


def read_block(pasted: Pasted) -> Block:
    """Raises `ValueError` with what is missing or can't be read, since no figure is guessed."""
    if not pasted.name:
        raise ValueError('a stat block begins with its name and CR, such as "Ditch Lurker CR 3"')
    if rating := re.search(r"\bCR \S+$", pasted.name):
        raise unreadable("its CR", rating[0])
    if len(pasted.body) > MAX_LETTERS:
        raise ValueError(f"a stat block holds {MAX_LETTERS:,} letters at most")
    return block_of(pasted, entries(pasted.body))


def block_of(pasted: Pasted, found: Entries) -> Block:
    figures, scores = _figures(found)
    nature = re.search(
        rf"\b(?:{SIZES})(?: \w+){{0,2}}? ({TYPES})\b(?: \(([^()]*)\))?", found.head, re.IGNORECASE
    )
    subtypes = tuple(parts((nature[2] or "").lower())) if nature else ()
    attacks, unread = _attacks(found, engulfs=not {"swarm", "troop"}.isdisjoint(subtypes))
    one_case = pasted.name.isupper() or pasted.name.islower()
    return Block(
        name=pasted.name.title().replace("'S", "'s") if one_case else pasted.name,
        cr=pasted.cr,
        mythic_rank=pasted.mythic_rank,
        type=nature[1].lower() if nature else "",
        subtypes=subtypes,
        size=next(
            (each for each in get_args(Size) if nature and nature[0].lower().startswith(each)), "medium"
        ),
        alignment=find(
            rf"\b((?-i:[LNC][GNE]|N)|(?:lawful|chaotic|neutral) (?:good|evil|neutral)) (?:{SIZES})\b",
            found.head,
        ),
        figures=figures,
        scores=scores,
        attacks=tuple(attacks),
        unread=tuple(unread),
        entries=found,
    )


def _figures(found: Entries) -> tuple[dict[str, int], dict[str, int | None]]:
    hp, ac, initiative = found.first("hp"), found.first("ac"), found.first("init")
    saves = {save: after(word, found.first("saves")) or "" for save, word in SAVES.items()}
    scores = {name: after(word, found.first("scores")) or "" for name, word in SCORES.items()}
    given = {"hp": hp, "AC": ac, "Init": initiative}
    given |= {name.capitalize(): text for name, text in (saves | scores).items()}
    if missing := [label for label, text in given.items() if not text]:
        raise ValueError(f"found no {', '.join(missing)}; paste the whole block, down to its ability scores")
    figures = {"hp": hit_points(hp)[0], "ac": number("AC", ac), "initiative": number("Init", initiative)}
    figures |= {save: number(save.capitalize(), text) for save, text in saves.items()}
    return figures, {name: score(name, text) for name, text in scores.items()}


def _full_attacks(line: str) -> str:
    """Of a line that gives each weapon's `Single Attack` and its `Full Attack`, only the full ones."""
    lead, *ways = re.split(r"(?i)\b(single|full) attack(?:s|\(s\))?:? ?", line)
    kind = "full" if "full" in map(str.lower, ways[::2]) else "single"
    kept = [text.strip(" ,;") for way, text in zip(ways[::2], ways[1::2], strict=True) if way.lower() == kind]
    return " or ".join(each.removesuffix(" or") for each in kept) if ways and not lead.strip() else line


def _attacks(found: Entries, *, engulfs: bool) -> tuple[list[Listed], list[str]]:
    """With the words that are no attack. Only a swarm or a troop hits without a roll."""
    attacks: list[Listed] = []
    unread: list[str] = []
    base_attack = figure(r"\d{1,2}", found.first("bab")) or 0
    for label in "melee", "ranged":
        line = " or ".join(map(_full_attacks, found.all(label)))
        listed, words = read_attacks(line, ranged=label == "ranged", base_attack=base_attack)
        attacks += listed
        unread += [f"{label} {each}" for each in words]
    for each in attacks:
        if (
            each.bonus is None
            and each.damage.high
            and not (engulfs or re.search("(?i)swarm|troop", each.name))
        ):
            raise ValueError(f'found no attack bonus in "{each.name}"; {EXAMPLE}')
    return attacks, unread
