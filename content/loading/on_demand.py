"""A table whose entries are built as they are first asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


class OnDemand(Mapping[str, T]):
    """It joins with `|` as a dict does, and pickles as one, so that it can go to a worker."""

    def __init__(self, ids: Collection[str], build: Callable[[str], T]) -> None:
        self._ids, self._build, self._built = ids, build, dict[str, T]()

    def __getitem__(self, id: str) -> T:
        if id not in self._built:
            self._built.setdefault(id, self._build(id))
        return self._built[id]

    def __contains__(self, id: object) -> bool:
        return id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def __or__(self, other: Mapping[str, T]) -> dict[str, T]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, T]) -> dict[str, T]:
        return {**other, **self}
