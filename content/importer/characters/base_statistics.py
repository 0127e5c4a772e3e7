"""A block that is printed raging or under spells, as it is without them."""

import re

from attrs import evolve

from content.importer.figures import SAVES, SCORES
from content.importer.layout import Entries
from content.importer.prose import masked, one_line

LINES = {
    "Init": "init", "AC": "ac", "hp": "hp", "DR": "dr", "SR": "sr", "Immune": "immune", "Resist": "resist",
    "Speed": "speed", "Melee": "melee", "Ranged": "ranged", "Space": "space", "Reach": "reach",
    "Base Atk": "bab", "CMB": "cmb", "CMD": "cmd",
}  # fmt: skip
"""The entry that each word replaces."""
_FIGURES = [each.capitalize() for each in (*SAVES, *SCORES)]
_OTHERS = ("Senses", "Skills", "Spells", "Defensive Abilities", "Special Attacks", "Aura", "SQ", "Feats")
_LABEL = re.compile(rf"(?<![\w-])({'|'.join((*LINES, *_FIGURES, *_OTHERS))})(?![a-z])|;")


def base_entries(printed: Entries) -> Entries | None:
    """None if its Base Statistics give no figure."""
    # The next section's heading may have run on into it.
    text, lines = (
        re.sub(r"(?i)[. ]*(?:statistics)?$", "", printed.first("base")[:3000]),
        dict(printed.by_label),
    )
    marks = list(_LABEL.finditer(masked(text)))
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=False):
        word, value = mark[0], one_line(text[mark.end() : end])
        if word in LINES:
            lines[LINES[word]] = _line(LINES[word], value, printed.first(LINES[word]))
        elif word in _FIGURES and (figure := re.match(r"[+-]? ?\d+", value)):
            label, pattern = ("saves", SAVES) if word.lower() in SAVES else ("scores", SCORES)
            old = rf"(?i)\b{pattern[word.lower()]}:? ?[+-]? ?\d+"
            lines[label] = [re.sub(old, f"{word} {figure[0]}", lines[label][0], count=1)]
    if "no bonus vs. spells" in text:
        lines["saves"] = [re.sub(r"[;,] \+\d+ (?:\w+ )?vs\. spells.*", "", lines["saves"][0])]
    return None if lines == printed.by_label else evolve(printed, by_label=lines)


def _line(label: str, value: str, printed: str) -> list[str]:
    if value.lower() in ("none", "no", "-") and label not in ("init", "ac", "hp"):
        return []
    if label == "hp":  # its Hit Dice and any healing stay
        return [re.sub(r"^\d+", lambda _: value.partition(" ")[0], printed)]
    return [value]
