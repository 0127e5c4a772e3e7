"""Equality, hashing and printing for large families of attrs classes."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from attrs import fields


class ByFields:
    """Its subclasses take `eq=False, repr=False`. Having attrs compile these for each slows the start."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash(_values(self))

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in _names_of(self.__class__))
        return f"{type(self).__name__}({', '.join(shown)})"


def _names_of(kind: type) -> list[str]:
    return [each.name for each in fields(kind)]


def _values(thing: Any) -> object:
    return _getter(thing.__class__)(thing)


@cache
def _getter(kind: type) -> Callable[[object], object]:
    return attrgetter("__class__", *_names_of(kind))
