"""Asking where a file should go, and asking again before one is replaced."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from textual.app import App

from content import ContentError
from content.writing import Occupied, check_writable, file_id
from tui.narration.deeds import Row
from tui.screens.asking import Ask, AskText


def file_name(name: str, ending: str) -> str:
    return file_id(name) + ending


def ask_to_save(
    app: App[Any], title: str, suggested: Path, write: Callable[[Path], None], keep: Sequence[Path] = ()
) -> None:
    def attempt(typed: str | None, force: bool = False) -> None:
        if not typed:
            return
        try:
            path = Path(typed).expanduser() if typed.startswith(("~/", "~\\")) else Path(typed)
            check_writable(path, force=force, keep=keep)
            write(path)
        except Occupied:
            question = Ask("Replace it?", [Row("", f"{typed} is there already.")], ["Keep it", "Replace it"])
            app.push_screen(question, lambda answer: attempt(typed, True) if answer == 1 else ask(typed))
        except ContentError as error:
            ask(typed, str(error))
        else:
            app.notify(f"Wrote {path.resolve()}", markup=False)

    def ask(typed: str, fault: str = "") -> None:
        app.push_screen(AskText(title, typed, note=fault, longest=1000), attempt)

    ask(str(suggested))
