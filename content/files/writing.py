"""Writing a file whole or not at all, and never over one that should be kept."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from content.files.faults import ContentError, Fault
from engine.names import slug

DRAFT_SECONDS = 10
DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
"""Names that Windows keeps for itself."""


class Occupied(ContentError):
    """There is a file there already, which may be replaced if its owner says so."""


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ContentError([Fault(str(path), "", f"cannot be written: {cause}")]) from None


def file_id(name: str) -> str:
    """Whatever the name holds, a file called so stays in its folder, on any system."""
    id = slug(name)[:50].strip("-") or "untitled"
    return f"{id}-1" if id in DEVICES else id


def make_folder(folder: Path) -> None:
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def check_writable(path: Path, *, force: bool = False, keep: Sequence[Path] = ()) -> None:
    """For before long work. Not even `force` replaces the files to `keep`."""
    with _writing(path):
        if path.is_dir():
            raise ValueError("it is a folder")
        if path.is_file():
            if any(each.exists() and path.samefile(each) for each in keep):
                raise ValueError("it is an input, which is never overwritten")
            if path.stat().st_size and not force:
                raise Occupied(
                    [Fault(str(path), "", "is there already; choose another name, or add --force")]
                )
        if path.exists():
            path.open("ab").close()
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def move_aside(path: Path, ending: str) -> None:
    with _writing(path):
        if path.exists():
            path.rename(path.with_name(path.name + ending))


def sweep_drafts(folder: Path) -> None:
    """A program that is killed as it writes leaves a draft."""
    with suppress(OSError):
        for draft in folder.glob(".*.new"):
            if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with _writing(path):
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())
            return
        path = path.resolve()
        draft = path.with_name(f".{os.getpid()}-{path.name[-100:]}.new")
        try:
            with draft.open("wb") as stream:
                if path.exists():
                    shutil.copymode(path, draft)
                stream.write(text.encode())
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
