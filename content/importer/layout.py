"""Where each entry of a stat block begins. Line breaks may fall anywhere."""

import re
from collections import defaultdict

from attrs import frozen

from content.importer.figures import SCORES
from content.importer.prose import masked, one_line, unbroken

MAX_LETTERS = 50_000
SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"
_FIGURE = r":?\s?[+-]?\s?(?:\d|(?-i:[lIOS]+)(?:\d|(?![a-z'])))"
"""Or a slip for one, so that it is found and pointed at."""
_SECTIONS = r"defen[cs]es?|offen[cs]es?|tactics|statistics|ecology|special abilities"
_ANY_CASE = {
    "init": rf"init(?:iative)?(?={_FIGURE})",
    "ac": rf"(?:ac|^armou?r\sclass)(?={_FIGURE})",
    "hp": rf"(?:hp|^hit\spoints)(?={_FIGURE})",
    "saves": rf"(?:^sav(?:es|ing\sthrows):?\s)?(?=fort(?:itude)?(?:\ssave)?{_FIGURE})",
    "dr": rf"(?:dr|^damage\sreduction)(?={_FIGURE})",
    "sr": rf"(?:sr|^spell\sresistance)(?={_FIGURE})",
    "scores": rf"(?:^abilit(?:ies|y\sscores):?\s)?"
    rf"(?=str(?:ength)?(?:{_FIGURE}|:?\s?-)[^a-z]{{0,40}}\w{{0,2}}[,;]?\s?dex)",
    "bab": rf"base\sat(?:tac)?k(?:\sbonus)?|bab(?={_FIGURE})",
    "cmb": r"cmb",
    "cmd": r"cmd",
    "defences": r"defensive\sabilit(?:ies|y)",
    "specials": r"special\sattacks?",
    "section": rf"^(?:{_SECTIONS})(?=:?$)|(?:{_SECTIONS})(?=:? (?:ac|speed|spd|str):? \d)",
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
    "magic": r"(?:[A-Z][a-z-]{1,20} ){0,3}?(?:Spell-?\s?[Ll]ike\s[Aa]bilit(?:y|ies)|Psychic\sMagic"
    r"|(?:Spells|Extracts)\s(?i:known|prepared|memori[sz]ed)|Spells(?=\s\(CL))",
    "study": r"(?:D )?Domain\sspell|(?:M |^)Mythic\sspells?|Domains?|Bloodline|Mystery|Patron"
    r"|(?:Opposition|Prohibited)\sSchools?",
    "before": r"Before\sCombat",
    "tactics": r"During\sCombat|Morale",
    "base": r"Base\sStatistics",
    "feats": r"Feats?(?!\s\()",
    "gear": r"Combat\sGear",
    "qualities": r"SQ|Special\sQualities",
    "lore": r"Skills|^Traits|Languages?|(?:Other\s)?Gear|Possessions|Environment|Organi[sz]ation|Treasure",
}


def _labels(lead: str, flags: int) -> re.Pattern[str]:
    labels = [f"(?P<{name}>(?i:{pattern}))" for name, pattern in _ANY_CASE.items()]
    labels += [f"{lead}(?P<{name}>{pattern})" for name, pattern in _CAPITALISED.items()]
    # A label ends where its word does, but a figure may be stuck to it: Melee+1 sickle.
    ends = r"(?:(?<![A-Za-z])|(?![A-Za-z]))"
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(labels)}){ends}", re.MULTILINE | flags)


_LABELS = _labels("", 0)
_CASELESS_LABELS = _labels("(?:^|(?<=; ))", re.IGNORECASE)
_DEFENCES = ("hp", "saves", "defences", "dr", "sr", "immune", "resist", "weaknesses")
_LOWER_CASE = {
    "immune": (r"(?:^|(?<=[;,] ))immun(?:e|ities)\b", _DEFENCES),
    "resist": (r"(?:^|(?<=[;,] ))resist(?:ances?)?\b(?=:? (?:to )?\w+,? (?:\w+ ){0,3}\d)", _DEFENCES),
    "weaknesses": (r"(?:^|(?<=[;,] ))(?:weakness(?:es)?|vulnerab(?:le|ility))\b", _DEFENCES[:-1]),
    "speed": (r"^(?:speed|spd)(?=:? \d)", (*_DEFENCES, "section")),
    "melee": (r"^melee\b(?!\s(?:touch\s?)?\()", (*_DEFENCES, "section", "speed")),
    "ranged": (r"^ranged\b(?!\s(?:touch\s?)?\()", (*_DEFENCES, "section", "speed", "melee")),
    "magic": (
        r"^(?=(?:\w+ )?(?:spell-like abilities|spells (?:known|prepared)):? \()",
        ("melee", "ranged", "speed"),
    ),
}
"""Labels that count without their capital, each with the entries that it may then follow."""
_TACTICS = ("before", "tactics", "base")
_LATE = ("bab", "cmb", "cmd", "feats", "gear", "qualities", "lore")
_ABILITY = re.compile(r"(?:^|(?<=\. ))([^\W\d][\w' ,/-]{0,50}?)\s?\((?i:Ex|Su|Sp)\)", re.MULTILINE)


_SCORE_TABLE = re.compile(
    r"[\s,|]+".join(SCORES.values()) + r"[\s,|]+((?:\S{1,4}(?: ?\([+-]? ?\d{1,2}\))?(?:[\s,|]+|$)){6})",
    re.IGNORECASE,
)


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


def starts_with_label(line: str) -> bool:
    """Whether a line is one of a block's entries, and so no name."""
    found = _LABELS.match(line)
    is_entry = found and (found.lastgroup in (*_ANY_CASE, "lore") or re.search(r"[\d;+]", line))
    return bool(is_entry or re.match(r"(?i)xp\b|source\b.*\d|(?:feats|sq|combat gear) ", line))


def _scores_in_a_row(table: re.Match[str]) -> str:
    values = re.sub(r"\([^()]*\)|[,|]", " ", table[1]).split()
    return ", ".join(f"{name} {value}" for name, value in zip(SCORES, values, strict=False)) + "\n"


def _found_labels(top: str) -> list[tuple[str, re.Match[str], bool]]:
    """In order. Those marked true lack their capital."""
    found = [(str(each.lastgroup), each, False) for each in _LABELS.finditer(top)]
    if "Init" not in top:
        found += [(str(each.lastgroup), each, False) for each in _CASELESS_LABELS.finditer(top)]
    for label, (pattern, _) in _LOWER_CASE.items():
        found += [(label, each, True) for each in re.finditer(pattern, top, re.IGNORECASE | re.MULTILINE)]
    return sorted(found, key=lambda each: each[1].start())


def entries(body: str) -> Entries:
    body = re.sub(r"(?<=Combat Gear)(?=[a-z]{3})", " ", _SCORE_TABLE.sub(_scores_in_a_row, unbroken(body)))
    top = masked(body)
    marks: list[tuple[str, int, int]] = []
    part, end = "figures", len(body)
    for label, found, loose in _found_labels(top):
        word = found[0].lower()
        if marks and found.start() < max(marks[-1][1] + 1, marks[-1][2]):
            continue
        if loose and not (marks and marks[-1][0] in _LOWER_CASE[label][1]):
            continue
        if label == "scores" and part != "statistics" and _true_scores(top, found.start(), part):
            part = "statistics"
        elif part != "statistics" and (label in _TACTICS or word == "tactics"):
            part, label = "tactics", label if label in _TACTICS else "tactics"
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
