"""Melee and Ranged lines: `bite +7 (1d6+3 plus grab), 2 claws +7 (1d4+1/19-20) or spear +5/+0 (1d8/x3)`."""

import re
from collections.abc import Iterator
from itertools import groupby

from attrs import frozen

from content.statblocks.prose import DICE, masked, one_line, parts, tidy
from content.statblocks.words import harm_of
from engine.dice import Dice

MOST_LETTERS = 2000
COUNTS = {word: n for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight"), 2)}
_BONUSES = r"[+-] ?\d{1,3}(?:[ ,]?/? ?[+-] ?\d{1,3}){0,15}(?![\dd])"
_HOW = r"(?: (?:melee|ranged|incorporeal|touch|attacks?|each|ray|primary|secondary))*"
_ATTACK = re.compile(
    rf"(?<!\d)(?P<bonuses>{_BONUSES})[A-Z]?(?P<how>{_HOW})"
    rf"(?: ?(?P<aside>\(_*\))|(?P<loose>,? {DICE}[^,;]*?)?(?= ?(?:$|[,;]|\bor\b|\band\b)))"
    r"|(?<=[a-z]) ?(?P<sure>\(_*\))(?= ?(?:$|[,;]|or\b|and\b))",
    re.IGNORECASE,
)
_JOINT = re.compile(r"[ ,;.]*(?:(?P<or>or)(?![a-z])|(?:and|plus)\b)?[ ,;]*", re.IGNORECASE)
_THREAT = re.compile(r"(?:[/,; ] ?(?:crit\w* )?(1\d) ?- ?20|/ ?20)(?: ?x ?(\d))?(?!\d|d\d)", re.IGNORECASE)
_MULTIPLIER = re.compile(r"/ ?x? ?([2-6])(?![\w-])|(?<![a-z])x ?([2-6])\b", re.IGNORECASE)
_NOT_HEALTH = re.compile(
    r"\b(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|ability|levels?|rounds?|years?)\b"
)


@frozen(kw_only=True)
class Listed:
    """One attack as the block lists it. A swarm's has no `bonus`. `of` is the words after its dice."""

    name: str
    count: int
    bonus: int | None
    damage: Dice
    of: str
    critical: int
    multiplier: int
    plus: tuple[str, ...]
    ranged: bool
    touch: bool
    routine: int


def read_attacks(line: str, *, ranged: bool = False) -> tuple[list[Listed], list[str]]:
    """The attacks, and any words that are none. Raises `ValueError` for dice that can't be read."""
    line = one_line(tidy(line))
    if len(line) > MOST_LETTERS:
        raise ValueError(f"a line of attacks holds {MOST_LETTERS:,} letters at most")
    if line.count("(") > line.count(")"):
        line = re.sub(r"\([^()]*?(?=(?:,| or| and) [^(),]+[+-]\d+ \(|$)", r"\g<0>)", line)
    top, unread, at, routine = masked(line), [], 0, 1
    found: list[Listed] = []
    for attack in _ATTACK.finditer(top):
        joint = _JOINT.match(top, at)
        assert joint
        routine += bool(joint["or"] and found)
        # "tongue, bite +4" has a word that is no attack; "+1 keen, flaming sword +4" has not.
        words = line[joint.end() : attack.start()]
        *strays, name = [one_line(words)] if words.startswith("+") else parts(words) or [""]
        unread += strays
        start, end = attack.span("aside" if attack["bonuses"] else "sure")
        aside = line[start + 1 : end - 1] if start >= 0 else (attack["loose"] or "").strip(", ")
        found += _listed(name, attack, aside, ranged, routine)
        at = attack.end()
    rest = re.sub(r"^(?:or|and)\b", "", one_line(line[at:]).strip(".")).strip()
    return found, [*unread, *[rest] * (rest.lower() not in ("", "-", "none"))]


def _listed(name: str, attack: re.Match[str], aside: str, ranged: bool, routine: int) -> Iterator[Listed]:
    first, _, rest = name.partition(" ")
    count = int(first) if first.isdecimal() and len(first) < 3 else COUNTS.get(first.lower(), 0)
    name = rest if count and rest else name
    threat, times = _THREAT.search(aside), _MULTIPLIER.search(aside)
    multiplier = (times[1] or times[2]) if times else threat and threat[2]
    try:
        damage, of, plus = _harm(_MULTIPLIER.sub("", _THREAT.sub("", aside)).strip())
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    bonuses: list[int | None] = [
        int(each.replace(" ", "")) for each in re.findall(r"[+-] ?\d+", attack["bonuses"] or "")
    ]
    for bonus, same in groupby(bonuses or [None]):
        yield Listed(
            name=re.sub(r"(?<=[a-z])[A-Z]{1,3}$", "", name) or "attack",
            count=max(1, count) * len([*same]),
            bonus=bonus,
            damage=damage,
            of=of,
            critical=int(threat[1] or 20) if threat else 20,
            multiplier=int(multiplier or 2),
            plus=tuple(plus),
            ranged=ranged,
            touch=bool(re.search(r"\b(?:touch|incorporeal)\b", f"{name} {attack['how'] or ''}".lower())),
            routine=routine,
        )


def _harm(aside: str) -> tuple[Dice, str, list[str]]:
    """The dice, what they are dice of, and whatever comes on top."""
    aside = re.sub(r"(?<=\d) ?\+ ?(?=\d{1,3}d\d{1,3} [a-z])", " plus ", aside)
    rolled = re.match(rf"(?:{DICE}|\d{{1,4}}(?: ?[+-] ?\d{{1,4}})?)(?!\d)", aside, re.IGNORECASE)
    after = re.sub(r"^[A-Z]\b", "", aside[rolled.end() :]) if rolled else f", {aside}"
    # Letters stuck to dice are a slip of the hand, unless they begin the next word.
    stuck = re.match(r"[a-z]{1,2}\d\w*|[a-z](?![a-z])", after, re.IGNORECASE)
    damage = Dice.parse(rolled[0] + (stuck[0] if stuck else "")) if rolled else Dice()
    of, *plus = parts(f"_ {after}", r"[,;]|\bplus\b|\band\b")
    of = of.strip("_ ").lower()
    return (damage, of, plus) if harm_of(of) or _NOT_HEALTH.search(of) else (damage, "", [of, *plus])
