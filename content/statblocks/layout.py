"""Where each stat block begins, and where each of its entries does. Line breaks may fall anywhere."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from attrs import frozen

from content.statblocks.prose import masked, one_line, tidy, unbroken

MOST_LETTERS = 50_000
SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"
_CR = re.compile(
    r"(?<![A-Z])(?i:CR):?\s?(?P<cr>\d{1,2}(?: ?/\s?\d(?!\d))?|-)(?:\s?[/,(]?\s?(?i:MR)\s?(?P<mr>\d{1,2}))?\)?"
    r"(?= ?$| ?\(?(?i:XP|[\d,]{2,9} XP))",
    re.MULTILINE,
)
_NATURE = re.compile(rf"^(?:[LNC][GNE]|N) (?:{SIZES}) ", re.MULTILINE | re.IGNORECASE)
_OPENING = re.compile(rf"\b(?:XP:? ?\d|Init:? ?[+-]? ?\d)|{_NATURE.pattern}", re.MULTILINE | re.IGNORECASE)

_SECTIONS = r"defen[cs]es?|offen[cs]es?|tactics|statistics|ecology|special abilities"
_ANY_CASE = {
    "init": r"init(?:iative)?(?=:?\s?[+-]?\s?\d)",
    "ac": r"ac(?=:?\s?\d)",
    "hp": r"hp(?=:?\s?\d)",
    "saves": r"(?=fort(?:itude)?:?\s?[+-]?\s?\d)",
    "dr": r"dr(?=:?\s?\d)",
    "sr": r"sr(?=:?\s?\d)",
    "scores": r"(?=str:?\s?[\d-][^a-z]{0,40}dex)",
    "bab": r"base\sat(?:tac)?k",
    "cmb": r"cmb",
    "cmd": r"cmd",
    "defences": r"defensive\sabilit(?:ies|y)",
    "specials": r"special\sattacks?",
    "section": rf"^(?:{_SECTIONS})$|(?:{_SECTIONS})(?= (?:ac|speed|spd|str) \d)",
}
_CAPITALISED = {
    "senses": r"Senses",
    "perception": r"Perception(?=\s?[+-])",
    "aura": r"Auras?",
    "immune": r"Immun(?:e|ities)",
    "resist": r"Resist(?:ances?)?",
    "weaknesses": r"Weakness(?:es)?|Vulnerab(?:le|ility|ilities)",
    "speed": r"Speed|Spd",
    "melee": r"Melee(?!\s(?:touch\s?)?\()",
    "ranged": r"Ranged(?!\s(?:touch\s?)?\()",
    "space": r"Space(?=:?\s?\d)",
    "reach": r"Reach(?=:?\s?\d)",
    "magic": r"(?=(?:[A-Z][a-z-]{1,20} ){0,3}?"
    r"(?:Spell-?\s?[Ll]ike\sAbilit|(?:Spells|Extracts)\s(?:Known|Prepared)|Psychic\sMagic|Spells\s\(CL))"
    r"(?:[A-Z][A-Za-z-]{1,20}\s?){1,6}",
    "study": r"(?:D )?Domain\sspell|M Mythic\sspells?|Domains?|Bloodline|Mystery|Patron"
    r"|(?:Opposition|Prohibited)\sSchools?",
    "tactics": r"(?:Before|During)\sCombat|Morale|Base\sStatistics",
    "feats": r"Feats?(?!\s\()",
    "gear": r"Combat\sGear",
    "qualities": r"SQ|Special\sQualities",
    "lore": r"Skills|Languages?|(?:Other\s)?Gear|Environment|Organi[sz]ation|Treasure",
}


def _labels(lead: str, flags: int) -> re.Pattern[str]:
    labels = [f"(?P<{name}>(?i:{pattern}))" for name, pattern in _ANY_CASE.items()]
    labels += [f"{lead}(?P<{name}>{pattern})" for name, pattern in _CAPITALISED.items()]
    # A label ends where its word does, but a figure may be stuck to it: Melee+1 sickle.
    ends = r"(?:(?<![A-Za-z])|(?![A-Za-z]))"
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(labels)}){ends}", re.MULTILINE | flags)


_LABELS = _labels("", 0)
_CASELESS_LABELS = _labels("(?:^|(?<=; ))", re.IGNORECASE)
_LATE = ("bab", "cmb", "cmd", "feats", "gear", "qualities", "lore")
_ABILITY = re.compile(r"(?:^|(?<=\. ))([^\W\d][\w' ,/-]{0,50}?)\s?\((?i:Ex|Su|Sp)\)", re.MULTILINE)


@frozen
class Pasted:
    """One block as it stands in its file. `cr` is None where the heading is missing."""

    line: int
    name: str
    cr: str | None
    mythic_rank: int
    body: str


@frozen
class Entries:
    """What follows each label, in order. `abilities` are the paragraphs at the end, by name."""

    head: str
    by_label: dict[str, list[str]]
    abilities: dict[str, str]

    def first(self, label: str) -> str:
        return self.by_label.get(label, [""])[0]

    def all(self, label: str) -> list[str]:
        return [each for each in self.by_label.get(label, []) if each]


def blocks(pasted: str) -> list[Pasted]:
    text = tidy(pasted)
    breaks = [each.start() for each in re.finditer("\n", text)]
    starts = sorted(_starts(text, breaks), key=lambda each: each[0])
    return [
        Pasted(bisect(breaks, start) + 1, name, cr, rank, text[body:end].strip())
        for (start, body, name, cr, rank), end in zip(
            starts, [*(each[0] for each in starts[1:]), len(text)], strict=False
        )
    ]


def _starts(text: str, breaks: list[int]) -> Iterator[tuple[int, int, str, str | None, int]]:
    def line_start(at: int) -> int:
        before = bisect(breaks, at - 1)
        return breaks[before - 1] + 1 if before else 0

    headings = list(_CR.finditer(text))
    headed = []
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=False):
        reach = max(0, heading.start() - 600)
        before = text[reach : heading.start()].rstrip(" \n(,:-")
        start = line_start(reach + len(before))
        name = one_line(text[max(start, reach) : reach + len(before)].replace("\xad", "")).lstrip("# ")
        opens = _OPENING.search(text, heading.end(), min(end, heading.end() + 300))
        titled = name[:1].isupper() and re.fullmatch(r"(?:[^\W\d]++[' -]*+){1,5}", name)
        if opens or (titled and text[max(0, start - 2) : start] in ("", "\n", "\n\n")):
            above = text[line_start(start - 1) : start].strip() if start else ""
            if _wraps(above, name, text[heading.end() : heading.end() + 600]):
                start, name = line_start(start - 1), f"{above} {name}"
            headed.append(heading.end())
            cr = "".join(heading["cr"].split())
            yield start, heading.end(), name, cr, int(heading["mr"] or 0)
    # A creature's type that has no heading of its own above it is a block too, and must not pass unnoticed.
    natures = [each.start() for each in _NATURE.finditer(text)]
    for last, at in pairwise([-1, *natures]):
        if bisect(headed, last) == bisect(headed, at):
            yield at, at, "", None, 0


def _wraps(above: str, name: str, below: str) -> bool:
    """Whether the line above is the start of a name that was too long for a narrow column."""
    width = max(map(len, below.split("\n")))
    titled = above[:1].isupper() and all(word[0].isupper() or len(word) < 4 for word in above.split())
    full = len(above) <= width < len(f"{above} {name.partition(' ')[0]}")
    return titled and full and bool(re.fullmatch(r"[A-Za-z' -]+", above))


def entries(body: str) -> Entries:
    body = unbroken(body)
    top = masked(body)
    labels = _LABELS if "Init" in body else _CASELESS_LABELS
    marks: list[tuple[str, int, int]] = []
    part, end = "figures", len(body)
    for found in labels.finditer(top):
        label, word = str(found.lastgroup), found[0].lower()
        if marks and found.start() == marks[-1][1]:
            continue
        if label == "scores" and part != "statistics" and _true_scores(top, found.start(), part):
            part = "statistics"
        elif part == "figures" and (label == "tactics" or word == "tactics"):
            part, label = "tactics", "tactics"
        elif part == "tactics" and word.startswith("offen"):
            part = "figures"
        elif part == "statistics" and (word == "special abilities" or _ABILITY.match(body, found.start())):
            end = found.start()
            break
        elif not _belongs(label, word, part, bool(marks)):
            continue
        marks.append((label, found.start(), found.end()))
    if part == "statistics" and (ability := _ABILITY.search(body, marks[-1][2], end)):
        end = ability.start()
    by_label = defaultdict(list)
    stops = [*(each[1] for each in marks[1:]), end]
    for (label, start, value), stop in zip(marks, stops, strict=False):
        keeps_label = label in ("magic", "weaknesses", "study")
        by_label[label].append(one_line(body[start if keeps_label else value : stop]))
    pieces = _ABILITY.split(body[end:])
    abilities = {name.lower(): one_line(text) for name, text in zip(pieces[1::2], pieces[2::2], strict=True)}
    return Entries(one_line(body[: marks[0][1] if marks else None]), dict(by_label), abilities)


def _belongs(label: str, word: str, part: str, begun: bool) -> bool:
    """A word is a label only in its own part of the block: Improved Initiative is a feat."""
    if part == "statistics":
        return label in _LATE or word == "ecology"
    return part == "figures" and label not in _LATE and (begun or label in ("init", "ac"))


def _true_scores(top: str, at: int, part: str) -> bool:
    """Under Base Statistics there may be other scores, but the base attack never follows them."""
    follows = re.match(
        r"(?:[A-Za-z]{3}:?\s?[^,;]{1,20}[,;]\s?){5}[^,;]{1,30}base\sat", top[at : at + 200], re.I
    )
    return part == "figures" or bool(follows) or top[:at].rstrip().lower().endswith("\nstatistics")
