"""Packing work for another process, in layers: a rulebook, a scenario, and then a position in it.

Each layer points at the objects of those below it, and a worker keeps the layers that it has read. So a
new position brings the very sheets that the last one had, and what tactics remember of them still holds.
"""

import io
import pickle
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from attrs import fields

from engine.model.sheet import Sheet
from engine.schema.book import Rulebook
from engine.schema.composer import Lexicon

Parcel = tuple[bytes, ...]
SHARED = ("spells", "features", "feats", "enemies", "heroes")
"""The large tables of a rulebook whose entries are told apart by value, so that a copy will do."""


def pack(work: object, over: Sequence[object] = ()) -> Parcel:
    """`over` are things that never change, of which each holds the one before, and the work holds all."""
    return _add_layer(_layers(*map(_Same, over)), work).parcel


def unpack(parcel: Parcel) -> Any:
    return _read(parcel)[0]


class _Packed(NamedTuple):
    parcel: Parcel = ()
    memos: tuple[dict[int, tuple[int, object]], ...] = ()
    """For each layer, by an object's id: its number there, and itself, which keeps that id taken."""


class _Same:
    """A key that is equal only for the very same object."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.thing is self.thing


@lru_cache(maxsize=6)
def _layers(*things: _Same) -> _Packed:
    return _add_layer(_layers(*things[:-1]), things[-1].thing) if things else _Packed()


def _add_layer(below: _Packed, thing: object) -> _Packed:
    class Packer(pickle.Pickler):
        def persistent_id(self, each: object) -> str | None:
            for depth, memo in enumerate(below.memos):
                if id(each) in memo:
                    return f"{depth} {memo[id(each)][0]}"
            return None

    packer: Any = (Packer if below.memos else pickle.Pickler)(data := io.BytesIO())
    # Tactics read no phrases, and the lexicon is half of all the content.
    packer.dispatch_table = {
        Sheet: _without_caches,
        Rulebook: _without_caches,
        Lexicon: lambda _: (Lexicon, ()),
    }
    packer.dump(thing)
    return _Packed((*below.parcel, data.getvalue()), (*below.memos, packer.memo.copy()))


@lru_cache(maxsize=6)
def _read(parcel: Parcel) -> tuple[Any, tuple[dict[int, object], ...]]:
    """The top layer, and each layer's objects by their numbers."""
    memos = _read(parcel[:-1])[1] if parcel[1:] else ()

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: str) -> object:
            depth, number = map(int, place.split())
            return memos[depth][number]

    reader: Any = Reader(io.BytesIO(parcel[-1]))
    return reader.load(), (*memos, reader.memo.copy())


def _without_caches(thing: Any) -> tuple[Any, ...]:
    """Pickles a sheet without its caches, which a screen may be filling at this very moment."""
    kind: Any = type(thing)
    given = {each.name: getattr(thing, each.name) for each in fields(kind) if each.init}
    for name in SHARED if kind is Rulebook else ():
        given[name] = _Table(given[name])
    return partial(kind, **given), ()


class _Table(_Same):
    """Content that is pickled once, and that a worker reads once, however many rulebooks have it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack_table, (_pack_table(self),)


@lru_cache(maxsize=2 * len(SHARED))
def _pack_table(table: _Table) -> bytes:
    return pickle.dumps(table.thing)


@lru_cache(maxsize=2 * len(SHARED))
def _unpack_table(data: bytes) -> object:
    return pickle.loads(data)
