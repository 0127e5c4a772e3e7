"""Bringing a save, a replay or a past run forward from any earlier format.

Each step takes plain JSON data in one format and gives it in the next. A step imports nothing from the
engine, so that it goes on meaning the same when the engine's classes change.
"""

from collections.abc import Callable, Iterator
from typing import Any

Body = dict[str, Any]


def _tables(data: Any) -> Iterator[dict[str, Any]]:
    """Every JSON object, at any depth."""
    waiting = [data]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict):
            yield each
            waiting += each.values()
        elif isinstance(each, list):
            waiting += each


def _rename(table: dict[str, Any], old: str, new: str, convert: Callable[[Any], Any] | None = None) -> None:
    """Renames a field, also where a replay's step lists it under "-" as gone."""
    if old in table:
        value = table.pop(old)
        table[new] = convert(value) if convert else value
    if old in table.get("-", ()):
        table["-"] = [new if each == old else each for each in table["-"]]


def _states(body: Body) -> Iterator[dict[str, Any]]:
    """A save's state, or what each step of a replay changes in its state."""
    if "run" in body:
        yield body["run"]["state"]
    yield from (step["changes"] for step in body.get("steps", ()))


def _creatures(body: Body) -> list[dict[str, Any]]:
    """Each whole creature, and what each step of a replay changes in one."""
    whole = [each for each in _tables(body) if "sheet" in each and "side" in each]
    changed = [each for state in _states(body) for each in state.get("creatures", {}).values()]
    return [each for each in whole + changed if isinstance(each, dict)]


def _to_format_2(body: Body) -> None:
    for state in _states(body):
        _rename(state, "luck", "rng")
    for creature in _creatures(body):
        _rename(creature, "aura", "casting_record")
        _rename(creature, "seared", "marks", lambda seared: ["seared"] if seared else [])
        _rename(creature, "death_fired", "fired", lambda fired: [["once", "on-death/0"]] if fired else [])
    if "book" in body:
        body["book"] |= {"features": {}}
        body["book"]["rules"]["innate_levels"] = {"arcane": "wizard", "divine": "cleric"}
    for table in _tables(body):
        # Format 1 rounded these dice up, which is to count them from level 1.
        if table.get("per_levels") and "dice" in table:
            table["from_level"] = 1


STEPS: dict[int, Callable[[Body], None]] = {1: _to_format_2}
"""By the format that each step reads."""

FORMAT = max(STEPS) + 1


def migrate(body: Body, version: int) -> None:
    """Changes the body of a file of format `version` into today's format."""
    for earlier in range(version, FORMAT):
        STEPS[earlier](body)
