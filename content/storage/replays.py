"""A fight on file: what happened and how things stood at each step, with just the content that it used."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from content.files.faults import refusal
from content.loading.packs import load_library
from content.storage.snapshots import (
    UNREADABLE,
    book_data,
    changed,
    changes,
    compact,
    converter_for,
    read_book,
    sealed,
    structure_tagged,
    unsealed,
)
from engine import State, Step, events
from engine.schema.book import Rulebook

MAX_STEPS = 20_000
SORTED_OUT = (
    "tables",
    "classes",
    "alterations",
    "features",
    "feats",
    "spells",
    "traits",
    "items",
    "enemies",
    "templates",
    "relics",
    "progressions",
    "companions",
)
"""Sections of which only the entries in use are kept."""
WHOLE = ("rules", "conditions", "improvising", "workings", "materials", "scales", "twists")
EVENTS = {name: kind for name, kind in vars(events).items() if events.Event in getattr(kind, "__bases__", ())}


def replay_text(reel: Sequence[Step]) -> str:
    book = reel[0].state.book
    converter, steps, before = converter_for(book), [], dict[str, Any]()
    for step in reel:
        state = converter.unstructure(step.state)
        told = [{"event": type(each).__name__, **converter.unstructure(each)} for each in step.events]
        steps.append({"events": told, "changes": changes(before, state)})
        before = state
    return sealed("replay", {"steps": compact(steps), "book": compact(_in_use(book, steps))})


def load_replay(path: Path) -> list[Step]:
    """Today's content lies underneath the file's, for whoever takes over. Raises `ContentError`."""
    body = unsealed(path, "replay")
    try:
        if not 0 < len(body["steps"]) <= MAX_STEPS:
            raise refusal(path, f"should hold from 1 to {MAX_STEPS:,} steps")
        today = book_data(load_library().book)
        saved = {
            name: each if name in ("rules", "improvising") else today[name] | each
            for name, each in body["book"].items()
        }
        converter, reel, state = converter_for(read_book(today | saved)), [], dict[str, Any]()
        for step in body["steps"]:
            state = changed(state, step["changes"])
            told = tuple(structure_tagged(converter, each, "event", EVENTS) for each in step["events"])
            reel.append(Step(converter.structure(state, State), told))
    except UNREADABLE:
        raise refusal(path, "is damaged: it does not hold a whole fight") from None
    return reel


def _words(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.items() if isinstance(data, dict) else data:
            yield from _words(each)


def _in_use(book: Rulebook, steps: Any) -> dict[str, Any]:
    """Every entry whose id is named by the fight, or by an entry that is."""
    whole = book_data(book)
    kept: dict[str, Any] = {name: whole[name] for name in WHOLE} | {name: {} for name in SORTED_OUT}
    named = set(_words([steps, kept]))
    while found := [
        (name, id) for name in SORTED_OUT for id in whole[name] if id in named and id not in kept[name]
    ]:
        for name, id in found:
            kept[name][id] = entry = whole[name][id]
            named.update(_words({key: each for key, each in entry.items() if key != "lists"}))
    return kept
