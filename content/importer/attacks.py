"""Melee and Ranged lines: `bite +7 (1d6+3 plus grab), 2 claws +7 (1d4+1/19-20) or spear +5/+0 (1d8/x3)`."""

import re
from itertools import groupby

from attrs import evolve, frozen

from content.importer.prose import DICE, masked, one_line, parts, tidy
from content.importer.words import harm_of
from engine.dice import Dice

MAX_LETTERS = 2000
COUNTS = {word: n for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight"), 2)}
EXAMPLE = "write it as: bite +7 (1d6+3)"
_BONUSES = r"[+-] ?\d{1,3}(?:[ ,]?/? ?[+-] ?\d{1,3}|/\d{1,2}(?= ?\()){0,15}(?![\dd])"
_HOW = r"(?: (?:melee|ranged|incorporeal|touch|attacks?|each|ray|primary|secondary|to hit))*"
_ATTACK = re.compile(
    rf"(?<!\d)(?P<bonuses>{_BONUSES})(?-i:[BM])?(?P<how>{_HOW})(?P<times> x ?\d\d?)?"
    r"(?:[ ,:]? ?(?P<aside>\(_*\))(?P<again> ?x ?\d\d?\b)?"
    rf"|(?P<loose>[,:]? {DICE}[^,;]*?)?(?= ?(?:\.?$|[,;]|\bor\b|\band\b)))"
    r"|(?<=[a-z\d)]) ?(?P<sure>\(_*\))(?= ?(?:$|[,;.]|or\b|and\b))",
    re.IGNORECASE,
)
_JOINT = re.compile(r"[ ,;.]*(?:(?P<or>or)(?![a-z])|(?:and|plus)\b)?[ ,;]*", re.IGNORECASE)
_THREAT = re.compile(r"(?:[/,; ] ?(?:crit\w* )?(1\d) ?- ?20|/ ?20)(?: ?x ?(\d))?(?!\d|d\d)", re.IGNORECASE)
_MULTIPLIER = re.compile(r"/ ?x? ?([2-6])(?![\w-])|(?<![a-z])x ?([2-6])\b", re.IGNORECASE)
_NOT_HEALTH = re.compile(
    r"\b(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|ability|levels?|rounds?|years?)\b"
)
_WEAPON_KINDS = re.compile(
    r"(?:(?:light|heavy|hand|short|long|great|bastard|composite|repeating|spiked|throwing|double|punching"
    r"|two-bladed|dwarven|elven|gnome|halfling|orc|dire|hooked|masterwork|mwk|steel|wooden)\b ?)+(?:\(.*\))?",
    re.IGNORECASE,
)
"""What follows the comma in a name such as `Crossbow, light`."""
_SLIP = re.compile(r"\b(?:\d*[lIO]\d*[dD]\d+|\d+[dD]\d*[lIOS][\dlIOS]*)\b")
"""Dice with a letter for a digit, as a scanner reads them."""
_ENHANCEMENTS = range(1, 6)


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
    touch: bool
    ranged: bool = False
    routine: int = 1


def read_attacks(line: str, *, ranged: bool = False, base_attack: int = 0) -> tuple[list[Listed], list[str]]:
    """The attacks, and any words that are none. Raises `ValueError` for a figure that can't be read."""
    line = one_line(tidy(line))
    if len(line) > MAX_LETTERS:
        raise ValueError(f"a line of attacks holds {MAX_LETTERS:,} letters at most")
    line = re.sub(r"\b(\d{1,2}) d ?(?=\d)", r"\1d", line)
    line = re.sub(r"(?<=\) or)(?!c\b|b\b|n)(?=[a-z])", " ", line)  # as copied from "or <i>throwing axe"
    if line.count("(") > line.count(")"):
        line = re.sub(r"\([^()]*?(?=(?:,| or| and) [^(),]+[+-]\d+ \(|$)", r"\g<0>)", line)
    top, unread, at, routine = masked(line), list[str](), 0, 1
    found: list[Listed] = []
    for attack in _ATTACK.finditer(top):
        joint = _JOINT.match(top, at)
        assert joint
        routine += bool(joint["or"] and found)
        *strays, name = _names(line[joint.end() : attack.start()])
        start, end = attack.span("aside" if attack["bonuses"] else "sure")
        aside = line[start + 1 : end - 1] if start >= 0 else (attack["loose"] or "").strip(",: ")
        at = attack.end()
        if not attack["bonuses"] and (not name or re.search(r"\b(?:cone|line|burst|radius)\b", aside)):
            unread += [*strays, f"{name} ({aside})".strip()]
            continue
        try:
            listed, remarks = _listed(name, attack, aside, base_attack)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        found += [evolve(each, ranged=ranged, routine=routine) for each in listed]
        unread += strays + remarks
    rest = re.sub(r"^(?:or|and)\b", "", one_line(line[at:]).strip(".")).strip()
    unread += [] if rest.lower() in ("", "-", "none") else [rest]
    for words in unread:
        if re.search(rf"[+-]\d.*{DICE}", masked(words)) or _SLIP.search(words):
            raise ValueError(f'cannot read "{words[:60]}" as an attack; {EXAMPLE}')
    return found, unread


def _names(words: str) -> list[str]:
    """The last is the attack's: "tongue, bite" has a stray word, and "+1 keen, holy sword" has not."""
    if words.startswith("+") and not re.search(r"\d\)?,", words):
        return [one_line(words)]
    names = parts(words) or [""]
    while names[1:] and _WEAPON_KINDS.fullmatch(names[-1]):
        names[-2:] = [f"{names[-1]} {names[-2]}".lower()]
    return names


def _counted(name: str) -> tuple[str, int, list[str]]:
    """The name, how many there are, and any remark: `2 claws`, `two claws`, `claws x2`, `1d3 tentacles`."""
    first, _, rest = name.partition(" ")
    if rest and (number := re.fullmatch(r"(\d{1,2})x?", first)):
        return rest.removeprefix("x "), int(number[1]), []
    if rest and first.lower() in COUNTS:
        return rest, COUNTS[first.lower()], []
    if rest and re.fullmatch(DICE, first):
        count = int(Dice.parse(first).mean)
        return rest, count, [f"{name} (always {count} here)"]
    if times := re.search(r"(?i)(?<=[a-z])(?: ?x ?(\d{1,2})| \((?:x ?)?(\d{1,2})x?\))$", name):
        return name[: times.start()], int(times[1] or times[2]), []
    if rest and re.fullmatch(r"[lI]|\d+[lIO]\w?", first):
        raise ValueError(f'cannot read "{first}" as a number of attacks')
    return name, 1, []


def _bonus_first(name: str, base_attack: int) -> tuple[str, str]:
    """The name and the bonuses of `+12 bite`, where no bonus follows the name."""
    if not (found := re.match(rf"({_BONUSES}){_HOW} (?=\w)(?!.*[+-] ?\w+$)", name)):
        return name, ""
    if found[1][1:].isdecimal() and int(found[1]) in _ENHANCEMENTS and int(found[1]) < base_attack:
        raise ValueError(f"{found[1]} looks like its enhancement; give the attack bonus after the name")
    return name[found.end() :], found[1]


def _listed(name: str, attack: re.Match[str], aside: str, base_attack: int) -> tuple[list[Listed], list[str]]:
    name, count, remarks = _counted(name)
    touch = bool(re.search(r"\b(?:touch|incorporeal)\b", f"{name} {attack['how'] or ''}".lower()))
    written = attack["bonuses"]
    if not written:
        name, written = _bonus_first(name, base_attack)
        name, count, remarks = _counted(name) if count == 1 else (name, count, remarks)
    if times := attack["times"] or attack["again"]:
        count *= int(times.strip(" xX"))
    if slip := _SLIP.search(aside):
        raise ValueError(f'cannot read "{slip[0]}" as dice')
    threat, multiplied = _THREAT.search(aside), _MULTIPLIER.search(aside)
    multiplier = (multiplied[1] or multiplied[2]) if multiplied else threat and threat[2]
    damage, of, plus = _harm(_MULTIPLIER.sub("", _THREAT.sub("", aside)).strip())
    if not aside and not touch:
        remarks.append(f"{name}, which has no damage")
    bonuses: list[int | None] = [int(each.replace(" ", "")) for each in re.findall(r"[+-]? ?\d+", written)]
    listed = [
        Listed(
            name=re.sub(r"(?<=[a-z])[A-Z]{1,3}$", "", name) or "attack",
            count=max(1, count) * len([*same]),
            bonus=bonus,
            damage=damage,
            of=of,
            critical=int(threat[1] or 20) if threat else 20,
            multiplier=int(multiplier or 2),
            plus=tuple(plus),
            touch=touch,
        )
        for bonus, same in groupby(bonuses or [None])
    ]
    return listed, remarks


def _harm(aside: str) -> tuple[Dice, str, list[str]]:
    """The dice, what they are dice of, and whatever comes on top."""
    aside = re.sub(r"(?<=\d) ?\+ ?(?=\d{1,3}d\d{1,3} [a-z])", " plus ", aside)
    rolled = re.match(rf"(?:{DICE}|\d{{1,4}}(?: ?[+-] ?\d{{1,4}})?)(?!\d)", aside, re.IGNORECASE)
    after = re.sub(r"^[BM]\b", "", aside[rolled.end() :]) if rolled else f", {aside}"
    # Letters stuck to dice are a slip of the hand, unless they begin the next word.
    stuck = re.match(r"[a-z]{1,2}\d\w*|[a-z](?![a-z])| ?[+-] ?(?-i:[lIOS])\d*(?![a-z])", after, re.IGNORECASE)
    damage = Dice.parse(rolled[0] + (stuck[0] if stuck else "")) if rolled else Dice()
    of, *plus = parts(f"_ {after}", r"[,;]|\bplus\b|\band\b")
    of = of.strip("_ ").lower()
    return (damage, of, plus) if harm_of(of) or _NOT_HEALTH.search(of) else (damage, "", [of, *plus])
