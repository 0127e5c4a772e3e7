"""What sets a class apart on an expedition."""

from collections.abc import Callable

from engine.schema.book import Rulebook
from engine.schema.gear import Trait
from engine.schema.journey import Calling
from tui.text.rows import Row
from tui.text.words import listed


def calling_rows(
    book: Rulebook, calling: Calling, rules: Callable[[Trait], list[Row]] = lambda trait: []
) -> list[Row]:
    """`rules` gives what to say under the signature and under each step."""
    rows = []
    if calling.signature:
        signature = book.traits[calling.signature]
        rows += [Row("Signature", f"{signature.name}: {signature.text}", "party"), *rules(signature)]
    materials = [book.materials[id].name.lower() for id in calling.materials]
    if materials:
        rows.append(Row("Materials", listed(materials), "anima"))
    for path in calling.paths:
        rows.append(Row("Path", path.name, "hint"))
        for number, step in enumerate((book.traits[id] for id in path.steps), 1):
            rows += [Row("", f"{number}. {step.name}: {step.text}"), *rules(step)]
    return rows
