"""A feature's tests in words."""

import re
from collections.abc import Sequence

from engine.schema.book import Rulebook
from engine.schema.effects import Mark
from engine.schema.facts import FACTS, Comparison, Test
from tui.text.words import listed

COMPARISONS: dict[Comparison, str] = {
    "<": "below ",
    "<=": "at most ",
    "=": "",
    ">=": "at least ",
    ">": "above ",
}
SAYINGS = {
    "fuel": "the deed is paid for in {value}",
    "tag": "the effect is one of {value}",
    "keyword": "{who} is {value}",
    "hp percent": "{whose} HP is {value}%",
    "sp percent": "{whose} SP is {value}%",
    "mp percent": "{whose} MP is {value}%",
    "ap percent": "{whose} AP is {value}%",
    "vein": "the land's refill is {value}%",
}
"""Where the schema's own saying reads like code."""
KEYWORDS = {"negative-affinity": "healed by negative energy"}
IDIOMS: dict[tuple[str, Comparison, int], str] = {
    ("hp paid", "<", 1): "no HP is paid for the deed",
    ("burn", ">=", 1): "the spell is burnt",
    ("reserve", ">=", 1): "the spell is paid for from the reserve",
    ("spell level", ">=", 1): "the spell is above a cantrip",
    ("appeals", ">=", 1): "{who} has refused a parley",
    ("ailments", "=", 0): "{who} has no harmful condition",
    ("hp percent", "<", 100): "{who} is wounded",
}
"""Comparisons that only ask whether there is any."""
_STATE = re.compile(r"(in|on|at|under|behind) .*|\S+(ed|ing)|invisible|wary|heroic|fortunate")
_SUBJECT = re.compile(r"(.+?) (?:is|has|lacks|counts|does) ")


def fact_name(fact: str) -> str:
    """A number fact of the bearer's, as in "its level"."""
    return FACTS[fact].says.partition(" is ")[0].format(who="it", whose="its")


def condition_name(id: str, book: Rulebook | None) -> str:
    """A tag, which may stand where a condition does, has only its id."""
    return book.conditions[id].name.lower() if book and id in book.conditions else id.replace("-", " ")


def _giver(mark: str, book: Rulebook) -> str:
    """The name of the trait whose bearers begin every fight with this mark, if there is one."""
    for trait in book.traits.values():
        for trigger in trait.triggers:
            always = trigger.when == "fight-start" and trigger.lands_on == "self" and not trigger.tests
            if always and any(isinstance(each, Mark) and each.mark == mark for each in trigger.effects):
                return trait.name
    return ""


def is_a_state(id: str, book: Rulebook | None) -> bool:
    """Whether a creature is this condition, as with prone, or has it, as with most boons and any tag."""
    if book is None:
        return True
    condition = book.conditions.get(id)
    return bool(condition and (not condition.boon or _STATE.fullmatch(condition.name.lower())))


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def mark_setter(mark: str, book: Rulebook) -> tuple[str, Mark] | None:
    """The name of the one feat that leaves this mark, and how. The mark only remembers its use."""
    found = [
        (feat.name, each)
        for feat in book.feats.values()
        for each in feat.effects
        if isinstance(each, Mark) and each.mark == mark and not each.clear
    ]
    return found[0] if len(found) == 1 else None


def _tagged_deeds(tag: str, book: Rulebook) -> list[str]:
    """The names of the deeds that a tag stands for, if only the callings' traits use it."""
    feats = {id: each.name for id, each in book.feats.items() if tag in each.tags}
    steps = (id for each in book.callings.values() for path in each.paths for id in path.steps)
    signatures = (each.signature for each in book.callings.values() if each.signature)
    traits = [book.traits[id] for id in (*signatures, *steps)]
    if not feats.keys() <= {id for each in traits for id in each.grants}:
        return []
    if any(tag in each.tags for table in (book.spells, book.conditions) for each in table.values()):
        return []
    triggers = [each.name or trait.name for trait in traits for each in trait.triggers if tag in each.tags]
    return [*feats.values(), *triggers] if feats else []


def _word(fact: str, word: str, book: Rulebook | None) -> str:
    if FACTS[fact].table == "conditions":
        return condition_name(word, book)
    if fact == "fuel":
        return word.upper()
    if (fact, word) == ("damage", "weapon"):
        return "from a weapon"
    return KEYWORDS.get(word) or word.replace("-", " ")


def _mark_words(test: Test, who: str, book: Rulebook | None) -> str:
    if book and all(givers := [_giver(each, book) for each in test.words]):
        return f"{who} {'lacks' if test.negated else 'has'} {either(givers)}"
    if book and len(test.words) == 1 and (setter := mark_setter(test.words[0], book)):
        name, mark = setter
        done = "used" if mark.on == "self" else "been a target of"
        return f"{who} has {'not ' * test.negated}{done} {name}"
    marks = either([each.replace("-", " ") for each in test.words])
    return f"{who} {'does not count' if test.negated else 'counts'} as {marks}"


def _condition_words(test: Test, who: str, book: Rulebook | None) -> str:
    states = either([condition_name(id, book) for id in test.words if is_a_state(id, book)])
    things = either([condition_name(id, book) for id in test.words if not is_a_state(id, book)])
    be, have, joint = ("is not", "has no", " and ") if test.negated else ("is", "has", " or ")
    return f"{who} {joint.join(filter(None, [states and f'{be} {states}', things and f'{have} {things}']))}"


def _test_words(test: Test, other: str, book: Rulebook | None) -> str:
    fact, who = FACTS[test.fact], other if test.other else "it"
    if test.fact == "marked":
        return _mark_words(test, who, book)
    if test.fact == "has":
        return _condition_words(test, who, book)
    if book and test.fact == "tag" and all(deeds := [_tagged_deeds(each, book) for each in test.words]):
        return f"the deed is {'not ' * test.negated}{either([name for each in deeds for name in each])}"
    if (idiom := IDIOMS.get((test.fact, test.comparison, test.number))) and not (test.negated or test.versus):
        return idiom.format(who=who)
    says = fact.says if test.versus else SAYINGS.get(test.fact, fact.says)
    if fact.kind == "word":
        words = [_word(test.fact, each, book) for each in test.words]
        value = either([f"“{each}”" for each in words])[1:-1] if "“" in says else either(words)
    elif test.versus:
        value = COMPARISONS[test.comparison] + fact_name(test.versus)
        value += f" {test.number:+}" if test.number else ""
    else:
        value = f"{COMPARISONS[test.comparison]}{test.number}"
    says = says.replace(" is ", " is not ", 1) if test.negated else says
    return says.format(who=who, whose=f"{who}'s" if test.other else "its", value=value)


def tests_words(tests: Sequence[Test], other: str = "the other", book: Rulebook | None = None) -> str:
    """Without a book, conditions and marks go by their ids, spelt as words."""
    clauses = [_test_words(test, other, book) for test in tests]
    subjects = {found[1] if (found := _SUBJECT.match(each)) else "" for each in clauses}
    if len(subjects) == 1 and (subject := subjects.pop()):
        clauses[1:] = [each.removeprefix(f"{subject} ") for each in clauses[1:]]
    return f", if {listed(clauses)}" if tests else ""
