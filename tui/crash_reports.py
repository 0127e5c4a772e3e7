"""What is kept when the program meets an error of its own. `scripts/reproduce.py` plays it again."""

import json
import platform
import secrets
import sys
import tempfile
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from content import ContentError
from content.editing.drafts import Draft
from content.files.paths import any_saves, home, stored, toml_files
from content.files.reading import read_text
from content.files.structure import plain_text
from content.files.writing import make_folder, write_text
from content.storage.snapshots import book_data, converter_for
from tui.play.expedition import ExpeditionSession
from tui.play.hot_seat import HotSeat
from tui.play.rehearsal import Rehearsal
from tui.play.session import Session
from tui.play.tracker import Tracker
from tui.shell.input_log import InputLog

MAX_FILES = 300


def _whole(subject: object) -> Any:
    """With its content, where a save would hold that."""
    match subject:
        case Draft():
            return {"text": subject.text, "path": str(subject.path)}
        case Rehearsal():
            return {"draft": _whole(subject.draft), "seed": subject.game.seed}
        case ExpeditionSession(run=run):
            return {"book": book_data(run.book), "run": converter_for(run.book).unstructure(run)}
        case Tracker(state=state):
            return {"book": book_data(state.book), "tracked": converter_for(state.book).unstructure(state)}
        case Session(state=state):
            return {
                "book": book_data(state.book),
                "state": converter_for(state.book).unstructure(state),
                "seats": subject.game.players if isinstance(subject, HotSeat) else None,
            }
    return None


def _files(paths: Iterable[Path], within: Path | None = None) -> dict[str, str]:
    found = {}
    for path in islice(paths, MAX_FILES):
        with suppress(ContentError, OSError):
            if path.is_file():
                found[path.relative_to(within).as_posix() if within else str(path)] = read_text(path)
    return found


def _circumstances(trail: InputLog) -> dict[str, Any]:
    own = [home() / "settings.json", *stored("saves")]
    own += [path for folder in ("packs", "parties", "scenarios") for path in toml_files(home() / folder)]
    return vars(trail) | {
        "inputs": list(trail.inputs),
        "subject": _whole(trail.subject),
        "files": _files(map(Path, sys.argv[2:])),
        "home": _files(own, home()),
    }


def _keep(name: str, text: str) -> Path | None:
    for folder in home() / "crashes", Path(tempfile.gettempdir()):
        with suppress(ContentError):
            make_folder(folder)
            write_text(folder / name, text)
            return folder / name
    return None


def report_crash(error: BaseException, trail: InputLog | None = None, unsaved: str = "") -> str:
    """Writes the files, and gives what to tell the user. `unsaved` is the builder's scenario."""
    told = "".join(traceback.format_exception(error))
    data: dict[str, Any] = {
        "error": told.splitlines(),
        "versions": {each: version(each) for each in ("leybound", "textual")},
        "system": f"Python {platform.python_version()} on {platform.platform()}",
        "arguments": sys.argv[1:],
    }
    # Whatever went wrong may go wrong again here, and the rest of the report is still worth having.
    with suppress(Exception):
        data |= _circumstances(trail or InputLog())
    name = f"leybound-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    path = _keep(f"{name}.json", json.dumps(data))
    lines = [
        f"Sorry: Leybound met an error of its own. {type(error).__name__}: {plain_text(str(error))[:200]}"
    ]
    if any_saves():
        lines.append("Your saves are as they were. `leybound expedition --resume` goes on.")
    if trail and isinstance(trail.subject, Tracker):
        lines.append("The campaign is saved up to the last entry. `leybound track --resume` goes on.")
    if unsaved and (draft := _keep(f"{name}.toml", unsaved)):
        lines.append(f"The builder's changes are in {draft}")
    lines.append(f"This file lets a developer reproduce it: {path}" if path else told)
    return "\n".join(lines)
