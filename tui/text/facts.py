"""A feature's tests in words."""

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
    "tag": "the effect is of the “{value}” kind",
    "keyword": "{who} is {value}",
    "marked": "{who} is marked as {value}",
    "hp percent": "{whose} HP is {value}%",
    "sp percent": "{whose} SP is {value}%",
    "mp percent": "{whose} MP is {value}%",
    "ap percent": "{whose} AP is {value}%",
    "vein": "the land's refill is {value}%",
}
"""Where the schema's own saying reads like code."""
KEYWORDS = {"negative-affinity": "healed by negative energy"}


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


def _word(fact: str, word: str, book: Rulebook | None) -> str:
    if FACTS[fact].table == "conditions":
        return condition_name(word, book)
    if fact == "fuel":
        return word.upper()
    return KEYWORDS.get(word) or word.replace("-", " ")


def _test_words(test: Test, other: str, book: Rulebook | None) -> str:
    fact, who = FACTS[test.fact], other if test.other else "it"
    if book and test.fact == "marked" and all(givers := [_giver(each, book) for each in test.words]):
        return f"{who} {'lacks' if test.negated else 'has'} {' or '.join(givers)}"
    says = fact.says if test.versus else SAYINGS.get(test.fact, fact.says)
    if fact.kind == "word":
        words = [_word(test.fact, each, book) for each in test.words]
        if "“" in says:
            value = "” or “".join(words)
        else:
            value = " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    elif test.versus:
        value = COMPARISONS[test.comparison] + fact_name(test.versus)
        value += f" {test.number:+}" if test.number else ""
    else:
        value = f"{COMPARISONS[test.comparison]}{test.number}"
    says = says.replace(" is ", " is not ", 1) if test.negated else says
    return says.format(who=who, whose=f"{who}'s" if test.other else "its", value=value)


def tests_words(tests: Sequence[Test], other: str = "the other", book: Rulebook | None = None) -> str:
    """Without a book, conditions and marks go by their ids, spelt as words."""
    return f", if {listed([_test_words(test, other, book) for test in tests])}" if tests else ""
