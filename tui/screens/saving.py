"""Asking where a file should go, and asking again before one is replaced."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from content import ContentError
from content.files.paths import home
from content.files.writing import Occupied, check_writable, file_id, make_folder
from tui.screens.asking import Ask, AskText
from tui.text.rows import Row


def file_name(name: str, ending: str) -> str:
    return file_id(name) + ending


def save_as(
    app: App[Any],
    path: Path,
    write: Callable[[Path], None],
    keep: Callable[[], Sequence[Path]] = tuple,
    *,
    force: bool = False,
    otherwise: Callable[[str], None] | None = None,
) -> None:
    """`keep` lists the files that are never replaced.

    `otherwise` is told what went wrong, or nothing if the user chose to keep the old file.
    """

    def answered(answer: int | None) -> None:
        if answer == 1:
            save_as(app, path, write, keep, force=True, otherwise=otherwise)
        elif otherwise:
            otherwise("")

    try:
        if path.parent.parent == home():
            make_folder(path.parent)
        check_writable(path, force=force, keep=keep())
        write(path)
    except Occupied:
        question = Ask("Replace it?", [Row("", f"{path} is there already.")], ["Keep it", "Replace it"])
        app.push_screen(question, answered)
    except ContentError as error:
        (otherwise or partial(app.notify, severity="error", markup=False))(str(error))
    else:
        app.notify(f"Wrote {path.resolve()}", markup=False, timeout=3)


def ask_to_save(
    app: App[Any],
    title: str,
    suggested: Path,
    write: Callable[[Path], None],
    keep: Callable[[], Sequence[Path]] = tuple,
) -> None:
    def attempt(typed: str | None) -> None:
        if typed:
            path = Path(typed).expanduser() if typed.startswith(("~/", "~\\")) else Path(typed)
            if path.name == typed and not path.suffix:  # a bare name goes where such files are looked for
                path = suggested.with_name(file_name(typed, suggested.suffix))
            save_as(app, path, write, keep, otherwise=partial(ask, typed))

    def ask(typed: str, fault: str = "") -> None:
        app.push_screen(AskText(title, typed, note=fault, longest=1000), attempt)

    ask(str(suggested))
