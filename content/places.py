"""Where files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

DATA = Path(__file__).parent / "data"


def home() -> Path:
    """The user's own folder: settings, and packs of content."""
    chosen = os.environ.get("LEYBOUND_HOME")
    return Path(chosen) if chosen else user_data_path("leybound", appauthor=False)


def toml_files(folder: Path) -> list[Path]:
    return sorted(each for each in folder.rglob("*.[tT][oO][mM][lL]") if not each.name.startswith("."))
