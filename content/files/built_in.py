"""The game's own TOML. Parsing it is most of a start, so each file's result is kept as JSON."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from content.files.faults import ContentError
from content.files.paths import DATA
from content.files.reading import read_toml
from content.files.writing import make_folder, write_text


@cache
def read_built_in(path: Path) -> dict[str, Any]:
    """Callers share the result, and change none of it.

    A kept result is named for the digest of the file's bytes, so it is never that of another version.
    """
    folder, name = user_cache_path("leybound", appauthor=False), ".".join(path.relative_to(DATA).parts)
    kept = folder / f"{name}.{hashlib.sha256(path.read_bytes()).hexdigest()[:24]}.json"
    with suppress(OSError, ValueError):
        document: dict[str, Any] = json.loads(kept.read_bytes())
        return document
    document = read_toml(path)
    with suppress(OSError, ContentError):
        for old in folder.glob(f"{name}.*.json"):
            old.unlink()
        make_folder(folder)
        write_text(kept, json.dumps(document, separators=(",", ":")))
    return document
