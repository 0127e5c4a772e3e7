"""What a screen may ask of the application. `tui/app.py` knows which screen each request leads to."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from textual.screen import Screen

from tui.shell.ordered_input import OrderedInput

if TYPE_CHECKING:
    from pathlib import Path

    from content.editing.drafts import Draft
    from content.editing.editor import Editor
    from content.storage.saves import Save
    from engine import Step
    from engine.commands import Command
    from tui.play.session import Session
    from tui.play.tracker import Tracker
    from tui.workers.worker_pool import WorkerPool


class Routes(OrderedInput):
    party: Path | None
    """The party that the command line put in place of each scenario's."""
    typed: list[str]
    """What has been typed at the GM's prompt."""

    @cached_property
    @abstractmethod
    def pool(self) -> WorkerPool: ...

    @abstractmethod
    def show_title(self) -> None: ...

    @abstractmethod
    def choose_fight(self) -> None: ...

    @abstractmethod
    def choose_hot_seat(self) -> None: ...

    @abstractmethod
    def choose_replay(self) -> None: ...

    @abstractmethod
    def choose_rehearsal(self) -> None: ...

    @abstractmethod
    def open_tracker(self) -> None: ...

    @abstractmethod
    def choose_tracked(self, earlier: Tracker | None = None) -> None: ...

    @abstractmethod
    def track(self, tracker: Tracker, first: Sequence[Command] = ()) -> None: ...

    @abstractmethod
    def rehearse_from(self, tracker: Tracker) -> None: ...

    @abstractmethod
    def leave_tracker(self) -> None: ...

    @abstractmethod
    def leave_scenarios(self) -> None: ...

    @abstractmethod
    def host(self) -> None: ...

    @abstractmethod
    def choose_hosted(self) -> None: ...

    @abstractmethod
    def show_hosted(self) -> None: ...

    @abstractmethod
    def show_invitation(self) -> None: ...

    @abstractmethod
    def leave_game(self) -> None: ...

    @abstractmethod
    def leave_builder(self) -> None: ...

    @abstractmethod
    def show_demo(self) -> None: ...

    @abstractmethod
    def show_replay(self, steps: list[Step]) -> None: ...

    @abstractmethod
    def show_outcome(self, session: Session) -> None: ...

    @abstractmethod
    def take_over(self, session: Session, watch: Callable[[], Screen[None]]) -> None: ...

    @abstractmethod
    def keep_replay(self, session: Session) -> None: ...

    @abstractmethod
    def editor_of(self, draft: Draft) -> Editor: ...

    @abstractmethod
    def build(self, draft: Draft | None = None) -> None: ...

    @abstractmethod
    def rehearse(self, draft: Draft) -> None: ...

    @abstractmethod
    def resume(self, session: Session) -> None: ...

    @abstractmethod
    def set_up_expedition(self, *, vows: int = 0, start: str = "") -> None: ...

    @abstractmethod
    def set_out(
        self,
        difficulty: str,
        party: Sequence[tuple[str, str]],
        seed: int | None,
        *,
        vows: int = 0,
        start: str = "",
    ) -> None: ...

    @abstractmethod
    def go_on(self, save: Save | None = None) -> None: ...

    @abstractmethod
    def action_help(self) -> None: ...

    @abstractmethod
    def action_codex(self) -> None: ...
