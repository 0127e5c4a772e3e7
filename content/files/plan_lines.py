"""Reading a plan's lines: `[once] [if CLAUSE [and …]:] COMMAND [; …]`, `before: …` and `focus WHOM`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import get_args

from attrs import evolve

from content.files.feature_tests import read_test
from engine.names import did_you_mean, slug
from engine.schema.facts import FACTS, Test
from engine.schema.plans import Clause, Order, PlanLine, Subject, Verb

OneOf = Callable[[str, str], str]
"""Gives a word's id in a table, or raises `ValueError`."""

MAX_LETTERS, MAX_PARTS = 300, 6
EXAMPLE = 'Write a line such as "if ally below 30%: cast cure-light-wounds" or "focus casters".'
VERBS: dict[str, Verb] = {each: each for each in get_args(Verb)}
BARE = ("guard", "eat", "end", "flee", "retreat", "yield")
NEEDS = {"use": "power-attack", "cast": "haste", "fly": "20", "improvise": "hurl frost"}
"""The rest take feet along the line."""
SUBJECTS: dict[str, Subject] = {
    **dict.fromkeys(("self", "i", "me"), "self"),
    **dict.fromkeys(("ally", "allies", "friend", "friends"), "ally"),
    **dict.fromkeys(("foe", "foes", "enemy", "enemies"), "foe"),
}
PICKS = {
    **dict.fromkeys(("whoever-hit-it", "whoever-hit-me", "attackers"), "attacker"),
    **dict.fromkeys(("caster", "spellcasters", "spellcaster"), "casters"),
    "closest": "nearest",
}
PHRASES = (
    (r"(?:hp )?(?:below|under|<) (\d+) ?%(?: hp)?", r"hp percent < \1"),
    (r"(?:hp )?(?:above|over|>) (\d+) ?%(?: hp)?", r"hp percent > \1"),
    (r"(?:hp )?(?:below|under) (\d+)(?: hp)?", r"hp < \1"),
    (r"(?:hp )?(?:below|under) half(?: hp)?|bloodied", "hp percent < 50"),
    (r"ap (?:below|under|<) (\d+) ?%", r"ap percent < \1"),
    (r"ap (?:above|over|>) (\d+) ?%", r"ap percent > \1"),
    (r"hurt|wounded", "hp percent < 100"),
    (r"down|dying", "not standing"),
    (r"within (\d+) ?(?:ft\.?|feet|')?", r"distance <= \1"),
    (r"beyond (\d+) ?(?:ft\.?|feet|')?", r"distance > \1"),
    (r"adjacent|near", "distance <= 5"),
    (r"flying", "airborne"),
    (r"lacks (.*)", r"not has \1"),
    (r"first round", "round = 1"),
    (r"round (\d+) ?(?:\+|or later|on)", r"round >= \1"),
    (r"", "standing"),
)
"""What a GM would say, and the feature's test that it means."""


def read_plan_line(text: str, one_of: OneOf) -> PlanLine:
    """Raises `ValueError`."""
    if len(text) > MAX_LETTERS:
        raise ValueError(f"a line of a plan is {MAX_LETTERS} letters long at most")
    line = text.lower().rstrip(".")
    if focus := re.fullmatch(r"(?:focus|target):?(?: on)?(?: the)? (.*\w.*)", line):
        return PlanLine(text=text, focus=PICKS.get(slug(focus[1]), slug(focus[1])))
    if before := re.fullmatch(r"before(?: combat| the fight)?[:,]? (.*)", line):
        orders = _orders(before[1])
        if any(each.verb not in ("use", "cast") for each in orders):
            raise ValueError('only "cast" and "use" can come before the fight')
        return PlanLine(text=text, orders=orders, before=True)
    once = re.match(r"once\b[:,]? ?", line)
    line = line[once.end() :] if once else line
    clauses: list[str] = []
    line = re.sub(r"^(?:in |on )?(?=round \d+\+? ?[:,])", "if ", line)
    if re.match(r"(?:if|when)\b", line):
        if not (split := re.fullmatch(r"(?:if|when) (.*?)(?: ?[:,] ?(?:then )?| then )(.*)", line)):
            raise ValueError(f'a colon must part the "if" from what to do. {EXAMPLE}')
        clauses, line = split[1].split(" and "), split[2]
    if len(clauses) > MAX_PARTS:
        raise ValueError(f"a line tests {MAX_PARTS} things at most")
    return PlanLine(
        text=text,
        clauses=tuple(_clause(each.strip(), one_of) for each in clauses),
        orders=_orders(line),
        once=bool(once),
    )


def _orders(text: str) -> tuple[Order, ...]:
    orders = []
    for part in re.split(r" ?[;,] ?(?:then )?| then ", text.strip("; ")):
        verb, *words = part.split() or [""]
        if verb in ("attack", "strike"):
            verb, words = "use", ["strike", *words]
        elif verb == "drink":
            named = re.sub(r"^(?:an? )?(?:potion(?: of |$))?", "", " ".join(words))
            verb, words = (
                "use",
                f"potion of {named}".split() if named[:4] not in ("", "heal") else ["healing-potion"],
            )
        words = [each for each in words if each != "the" or verb == "improvise"]
        if verb not in VERBS:
            raise ValueError(
                f'a plan has no command "{verb[:40]}".{did_you_mean(verb, VERBS) or " " + EXAMPLE}'
            )
        if verb in BARE and words:
            raise ValueError(f'"{verb}" takes nothing after it')
        if not words and verb not in (*BARE, "charge", "parley"):
            raise ValueError(f'"{verb}" needs more after it, as in "{verb} {NEEDS.get(verb, "-30")}".')
        if verb in ("withdraw", "run", "fly") or (verb == "move" and words[0] != "to"):
            words = [each.replace("−", "-") for each in words if each.rstrip(".") not in ("ft", "feet")]
            if not 0 < len(words) <= 2 or not all(re.fullmatch(r"[+-]?[0-9]{1,4}", each) for each in words):
                raise ValueError(f'"{verb}" takes a number of feet')
        orders.append(Order(VERBS[verb], tuple(words)))
    if len(orders) > MAX_PARTS:
        raise ValueError(f"a line gives {MAX_PARTS} commands at most")
    return tuple(orders)


def _clause(text: str, one_of: OneOf) -> Clause:
    found = re.fullmatch(
        rf"(?:(?:an?|any|(no)|(\d\d?)(?:\+| or more)?) )?({'|'.join(SUBJECTS)})\b(?: (?:is|are|am)\b)? ?(.*)",
        text,
    )
    if re.search(rf" or (?:an? |no )?(?:{'|'.join(SUBJECTS)}|round)\b", text):
        raise ValueError('a line has no "or": write one line for each case')
    if not found:
        return _own_or_named(text, one_of)
    test, subject = _test(found[4], one_of), SUBJECTS[found[3]]
    test = evolve(test, other=subject != "self" and FACTS[test.fact].about_a_creature)
    return Clause(subject, test, 0 if found[1] else max(1, int(found[2] or 1)))


def _own_or_named(text: str, one_of: OneOf) -> Clause:
    """Such as `round 2`, or `the troll is down`."""
    try:
        return Clause("self", _test(text, one_of))
    except ValueError:
        words = text.removeprefix("the ").split()
        for size in range(1, min(5, len(words))):
            with suppress(ValueError):
                test = _test(" ".join(words[size:]).removeprefix("is "), one_of)
                if FACTS[test.fact].about_a_creature:
                    return Clause("foe", evolve(test, other=True), name=slug(" ".join(words[:size])))
        raise


def _test(text: str, one_of: OneOf) -> Test:
    negated = text.startswith("not ")
    text = text.removeprefix("not ")
    text = next(
        (found.expand(means) for phrase, means in PHRASES if (found := re.fullmatch(phrase, text))), text
    )
    # A condition, a kind or an alignment will do by itself, as in "foe undead".
    for fact in "has", "kind", "alignment":
        with suppress(ValueError):
            return evolve(read_test(f"{fact} {text}", one_of), negated=negated != text.startswith("not "))
    try:
        test = read_test(text, one_of)
    except ValueError as error:
        cause = str(error).partition(" Choose from")[0]
        raise ValueError(f"{cause} {EXAMPLE}") from None
    return evolve(test, negated=test.negated != negated)
