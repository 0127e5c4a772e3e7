"""A real table's campaign: its party, the fight under way, its last steps and the evening's log."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import cattrs
from attrs import asdict, frozen

from content.files.faults import refusal
from content.files.paths import home, stored
from content.files.writing import make_folder, move_aside, sweep_drafts, write_text
from content.storage.snapshots import (
    UNREADABLE,
    book_json,
    changed,
    changes,
    compact,
    converter_for,
    read_book,
    sealed,
    unsealed,
)
from engine import State
from engine.names import numbered

MAX_SAVED_STEPS = 30
"""How far undo reaches after a resume."""


@frozen
class Told:
    """A line of the log."""

    text: str
    tone: str = "plain"
    sums: tuple[str, ...] = ()


@frozen(eq=False)
class Moment:
    """A position, with how long the log was then, and where in it this turn and this entry began."""

    state: State
    told: int
    turn_from: int = 0
    entry_from: int = 0
    acted: bool = False
    """Whoever holds the turn has done something with it."""

    @cached_property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = converter_for(self.state.book).unstructure(self.state)
        return data


@frozen
class Roster:
    """The party as its file has it: each hero's entry by id, and the keys above them."""

    entries: Mapping[str, Any]
    top: Mapping[str, Any]
    source: str


@frozen
class Campaign:
    name: str
    roster: Roster
    began: datetime
    """When this evening's log did."""
    log: Sequence[Told]
    moments: Sequence[Moment]


def campaign_path(id: str) -> Path:
    return home() / "campaigns" / f"{id}.json"


def find_campaigns() -> list[Path]:
    """Newest first."""
    found = []
    for path in stored("campaigns"):
        with suppress(OSError):
            found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def load_campaign(path: Path) -> Campaign:
    """Raises `ContentError`."""
    body = unsealed(path, "campaign")
    try:
        converter, moments, state = converter_for(read_book(body["book"])), [], dict[str, Any]()
        for step in body["steps"]:
            state = changed(state, step["changes"])
            told, turn_from, entry_from = map(int, step["log"])
            moments.append(
                Moment(converter.structure(state, State), told, turn_from, entry_from, step["acted"])
            )
        log = cattrs.structure(body["log"], list[Told])
        if not moments[-1].state.tracked:
            raise ValueError
        began = datetime.fromisoformat(body["began"])
        return Campaign(str(body["name"]), Roster(**body["roster"]), began, log, moments)
    except UNREADABLE:
        raise refusal(path, "is damaged: it does not hold a whole campaign") from None


def _text(campaign: Campaign) -> str:
    steps, before = [], dict[str, Any]()
    for each in campaign.moments[-MAX_SAVED_STEPS - 1 :]:
        places = each.told, each.turn_from, each.entry_from
        steps.append({"changes": changes(before, each.data), "log": places, "acted": each.acted})
        before = each.data
    data = {
        "name": campaign.name,
        "roster": asdict(campaign.roster, recurse=False),
        "began": campaign.began.isoformat(timespec="seconds"),
        "log": [{"text": each.text, "tone": each.tone, "sums": each.sums} for each in campaign.log],
        "steps": steps,
    }
    parts = {name: compact(each) for name, each in data.items()}
    return sealed("campaign", parts | {"book": book_json(campaign.moments[-1].state.book)})


class CampaignFile:
    """It is replaced whole, so a kill leaves the last command saved or the one before."""

    def __init__(self, path: Path) -> None:
        self.path, self._seen = path, _stamp(path)
        sweep_drafts(path.parent)

    def keep(self, campaign: Campaign) -> None:
        """Where another copy of the game has written meanwhile, this one moves to a file of its own."""
        if _stamp(self.path) not in (self._seen, None):
            self.path = campaign_path(
                numbered(self.path.stem, [each.stem for each in stored("campaigns")])[0]
            )
        make_folder(self.path.parent)
        write_text(self.path, _text(campaign))
        self._seen = _stamp(self.path)

    def set_aside(self) -> None:
        """For a fresh start. The old campaign stays, under another name."""
        move_aside(self.path, f".{datetime.now():%Y%m%d-%H%M%S}.old")
        self._seen = None


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino
