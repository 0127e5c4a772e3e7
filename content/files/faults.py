"""What is wrong with a file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.errors import RuleError

MAX_SHOWN = 30


class Fault(NamedTuple):
    file: str
    field: str
    cause: str

    def __str__(self) -> str:
        """Without the control characters that a terminal would obey."""
        text = ": ".join(filter(None, (self.file, self.field[:300], self.cause)))
        return "".join(letter if letter.isprintable() else " " for letter in text)


class ContentError(Exception):
    """Every fault that one pass found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(dict.fromkeys(faults))
        lines = [str(fault) for fault in self.faults[:MAX_SHOWN]]
        if len(self.faults) > MAX_SHOWN:
            lines.append(f"… and {len(self.faults) - MAX_SHOWN} more, which `leybound check` lists")
        super().__init__("\n".join(lines))


def refusal(file: Path | str, cause: str) -> ContentError:
    """Of a whole file."""
    return ContentError([Fault(str(file), "", cause)])


class Faults:
    """Gathers faults from many entries, so that one bad entry doesn't hide the next."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    @contextmanager
    def at(self, file: str, field: str) -> Iterator[None]:
        try:
            yield
        except ContentError as error:
            self.found += error.faults
        except RuleError as error:
            self.found.append(Fault(file, ".".join(filter(None, (field, error.field))), error.cause))

    def stop_if_any(self) -> None:
        if self.found:
            raise ContentError(self.found)
