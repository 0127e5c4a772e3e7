"""Games as JSON. A file carries the content that it was played with, and so outlives any change to that."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from cattrs import Converter, override
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from cattrs.preconf.json import make_converter

from content.files.faults import refusal
from content.storage.migrations import FORMAT, migrate
from engine.model.creature import Creature
from engine.model.sheet import Sheet
from engine.model.state import Queued
from engine.schema.book import Rulebook
from engine.schema.conditions import Alteration, Condition
from engine.schema.effects import EFFECTS, Effect
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.refresh import refresh_stats

MAX_BYTES = 50_000_000
UNREADABLE = (ExceptionGroup, LookupError, TypeError, ValueError, AttributeError)
"""What structuring raises for data of the wrong shape."""

GONE = "-"
"""In a step's changes, the key that lists what is there no longer."""

T = TypeVar("T")
_KINDS = {kind: name for name, kind in EFFECTS.items()}
_SECTIONS = get_type_hints(Rulebook)


def _plain_converter() -> Converter:
    """A key that no class has is an error, so that a renamed field is never lost in silence."""
    converter = make_converter(omit_if_default=True, forbid_extra_keys=True)
    converter.register_unstructure_hook_func(
        lambda kind: kind == Effect, lambda each: {"kind": _KINDS[type(each)], **converter.unstructure(each)}
    )
    converter.register_structure_hook_func(
        lambda kind: kind == Effect, lambda data, _: structure_tagged(converter, data, "kind", EFFECTS)
    )
    return converter


def structure_tagged(converter: Converter, data: Any, tag: str, kinds: Mapping[str, type[T]]) -> T:
    """Builds the class that the data's `tag` key names."""
    return converter.structure({key: each for key, each in data.items() if key != tag}, kinds[data[tag]])


_plain = _plain_converter()


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def book_data(book: Rulebook) -> dict[str, Any]:
    return {name: _plain.unstructure(getattr(book, name), kind) for name, kind in _SECTIONS.items()}


@lru_cache(maxsize=2)
def book_json(book: Rulebook) -> str:
    return compact(book_data(book))


def read_book(data: dict[str, Any]) -> Rulebook:
    return Rulebook(**{name: _plain.structure(each, _SECTIONS[name]) for name, each in data.items()})


def _no_queue(_: Any) -> Queued:
    raise ValueError("nothing waits in the queue between commands")


@lru_cache(maxsize=2)
def converter_for(book: Rulebook) -> Converter:
    """A sheet goes as its profile, and what is in the book by its id."""
    converter = _plain_converter()

    @lru_cache(maxsize=256)
    def sheet_of(profile: str) -> Sheet:
        return build_sheet(_plain.structure(json.loads(profile), Profile), book)

    def by_hand(kind: type[T], write: Callable[[T], Any], read: Callable[[Any], T]) -> None:
        converter.register_unstructure_hook_func(lambda each: each is kind, write)
        converter.register_structure_hook_func(lambda each: each is kind, lambda data, _: read(data))

    by_hand(Rulebook, lambda _: None, lambda _: book)
    by_hand(Queued, lambda _: None, _no_queue)
    by_hand(Condition, lambda each: each.id, book.conditions.__getitem__)
    by_hand(Alteration, lambda each: each.id, book.alterations.__getitem__)
    by_hand(
        Sheet,
        lru_cache(256)(lambda each: _plain.unstructure(each.profile)),
        lambda data: sheet_of(compact(data)),
    )
    worked_out = override(unstruct_hook=lambda _: None, struct_hook=lambda *_: None)
    read = make_dict_structure_fn(Creature, converter, stats=worked_out)

    def read_creature(data: Any) -> Creature:
        refresh_stats(creature := read(data, Creature))
        return creature

    write = make_dict_unstructure_fn(Creature, converter, _cattrs_omit_if_default=True, stats=worked_out)
    by_hand(Creature, write, read_creature)
    return converter


def changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """What differs, for `changed` to apply."""
    found: dict[str, Any] = {GONE: gone} if (gone := [key for key in before if key not in after]) else {}
    for key, value in after.items():
        if key not in before or before[key] != value:
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            found[key] = changes(before[key], value) if nested else value
    return found


def changed(before: dict[str, Any], differences: dict[str, Any]) -> dict[str, Any]:
    after = {key: value for key, value in before.items() if key not in differences.get(GONE, ())}
    for key, value in differences.items():
        if key != GONE:
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            after[key] = changed(before[key], value) if nested else value
    return after


def sealed(kind: str, parts: dict[str, str]) -> str:
    """`parts` are `compact` JSON already. The sum tells a damaged file from a sound one."""
    body = "{" + ",".join(f'"{name}":{part}' for name, part in parts.items()) + "}"
    return f'{{"format":{FORMAT},"kind":"{kind}","sum":"{_sum(body)}","body":{body}}}\n'


def _sum(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def unsealed(path: Path, kind: str) -> dict[str, Any]:
    """The file's body, in today's format. Raises `ContentError`, saying what is wrong."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise refusal(path, f"is larger than the limit of {MAX_BYTES:,} bytes")
        file = json.loads(path.read_bytes())
    except OSError as error:
        raise refusal(path, f"cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise refusal(path, "is damaged: it is cut short, or is not JSON") from None
    version = file.get("format") if isinstance(file, dict) else None
    if type(version) is int and version > FORMAT:
        raise refusal(path, f"is of format {version}, from a newer Leybound; this one reads format {FORMAT}")
    known = type(version) is int and version >= 1
    if not known or file.get("kind") != kind or not isinstance(body := file.get("body"), dict):
        raise refusal(path, f"is damaged, or is no Leybound {kind}")
    if _sum(compact(body)) != file.get("sum"):
        raise refusal(path, "is damaged: what it holds does not match its checksum")
    try:
        migrate(body, file["format"])
    except UNREADABLE:
        raise refusal(path, f"is damaged: it is no {kind} of format {version}") from None
    return body
