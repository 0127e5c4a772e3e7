"""Saved expeditions, and the records of finished ones.

Each sitting writes to two files of its own, in turn. So the save before last is always whole, a file that
can't be read is never written over, and two copies of the game never write to the same file.
"""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import cattrs
from attrs import evolve, frozen

from content.files.faults import ContentError, refusal
from content.files.paths import home, stored
from content.files.writing import make_folder, sweep_drafts, write_text
from content.storage.snapshots import (
    UNREADABLE,
    book_json,
    compact,
    converter_for,
    read_book,
    sealed,
    unsealed,
)
from engine.expedition.records import Record, record
from engine.expedition.run import Run

_strict = cattrs.Converter(forbid_extra_keys=True)


@frozen
class Notes:
    """What the screen needs besides the run: the log's last lines with their tones, and the fight's tally."""

    said: Sequence[tuple[str, str]] = ()
    tally: Sequence[tuple[str, int]] = ()


@frozen
class Save:
    """A sound one has its `record` so far, and any other a `fault`."""

    path: Path
    written: int
    step: int = 0
    record: Record | None = None
    fault: str = ""
    parent: tuple[str, int] | None = None
    """The sitting and the step that its own sitting went on from."""

    @property
    def sitting(self) -> str:
        return self.path.stem.rpartition("-")[0] or self.path.stem

    def load(self) -> tuple[Run, Notes]:
        body = unsealed(self.path, "save")
        try:
            run = converter_for(read_book(body["book"])).structure(body["run"], Run)
            return run, cattrs.structure(body, Notes)
        except UNREADABLE:
            raise refusal(self.path, "is damaged: it does not hold a whole expedition") from None


def _look_at(path: Path) -> Save | None:
    try:
        written = path.stat().st_mtime_ns
    except OSError:
        return None
    try:
        body = unsealed(path, "save")
        parent = (str(body["parent"][0]), int(body["parent"][1])) if body.get("parent") else None
        return Save(
            path, written, int(body["step"]), _strict.structure(body["record"], Record), parent=parent
        )
    except ContentError as error:
        return Save(path, written, fault=str(error))
    except UNREADABLE:
        return Save(path, written, fault=f"{path}: is damaged")


def _files() -> list[Save]:
    return list(filter(None, map(_look_at, stored("saves"))))


def find_saves() -> list[Save]:
    """Newest first: the last good one of each sitting that nobody went on from, and any that is faulty."""
    found = sorted(_files(), key=lambda each: each.step)
    latest, passed = {each.sitting: each for each in found if each.record}, {each.parent for each in found}
    current = [each for each in latest.values() if (each.sitting, each.step) not in passed]
    return sorted([*current, *(each for each in found if each.fault)], key=lambda each: -each.written)


def discard(save: Save) -> None:
    """With all that led to it, but never one that is newer or can't be read."""
    _discard_up_to((save.sitting, save.step))


def give_up(save: Save) -> None:
    """Ends its run where it stands. Raises `ContentError` if the record can't be kept."""
    if save.record:
        _keep_record(save.sitting, evolve(save.record, ending="abandoned"))
    discard(save)


def _keep_record(sitting: str, finished: Record) -> None:
    make_folder(home() / "runs")
    text = sealed("run", {"record": compact(cattrs.unstructure(finished))})
    write_text(home() / "runs" / f"{sitting}.json", text)


def _discard_up_to(last: tuple[str, int] | None) -> None:
    found, doomed = [each for each in _files() if each.record], list[Save]()
    while last and (own := [each for each in found if each.sitting == last[0] and each not in doomed]):
        doomed += [each for each in own if each.step <= last[1]]
        last = own[0].parent if own[0] in doomed else None
    # Oldest first, so that a kill part way leaves the rest still linked.
    for each in reversed(doomed):
        with suppress(OSError):
            each.path.unlink()


class Saver:
    def __init__(self, resumed: Save | None = None) -> None:
        self._resumed, self._sitting = resumed, f"{time.strftime('%Y%m%d')}-{secrets.token_hex(4)}"
        self._first = self._step = resumed.step if resumed else 0
        sweep_drafts(home() / "saves")

    def _slot(self, step: int) -> Path:
        return home() / "saves" / f"{self._sitting}-{'ab'[step % 2]}.json"

    def keep(self, run: Run, notes: Notes = Notes()) -> None:
        """Raises `ContentError` if it can't be written, and then what was saved before still stands."""
        if run.ending:
            _keep_record(self._sitting, record(run))
            discard(Save(self._slot(0), 0, self._step))
        else:
            data: dict[str, Any] = {
                "record": cattrs.unstructure(record(run)),
                "step": self._step + 1,
                "parent": self._resumed and (self._resumed.sitting, self._resumed.step),
                **cattrs.unstructure(notes),
                "run": converter_for(run.book).unstructure(run),
            }
            parts = {name: compact(each) for name, each in data.items()}
            make_folder(home() / "saves")
            write_text(self._slot(self._step + 1), sealed("save", parts | {"book": book_json(run.book)}))
            self._step += 1
        # What was resumed stands as the save before last, until this sitting has two of its own.
        if self._resumed and (run.ending or self._step == self._first + 2):
            discard(self._resumed)
        elif self._resumed and self._step == self._first + 1:
            _discard_up_to(self._resumed.parent)


def past_runs() -> list[Record]:
    """Newest first. One that can't be read is passed over, and left as it is."""
    found = []
    for path in stored("runs"):
        with suppress(ContentError, OSError, *UNREADABLE):
            found.append(
                (path.stat().st_mtime_ns, _strict.structure(unsealed(path, "run")["record"], Record))
            )
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])]
