"""The player's settings, and which hints they have seen."""

import json
from contextlib import suppress
from typing import Literal

from attrs import asdict, frozen
from cattrs import BaseValidationError, structure

from content.places import home

ThemeName = Literal["dark", "light", "high-contrast"]


@frozen
class Settings:
    format: int = 1
    reduced_motion: bool = False
    theme: ThemeName = "dark"
    hints_seen: tuple[str, ...] = ()
    scenarios_won: tuple[str, ...] = ()


def load_settings() -> Settings:
    """A missing or damaged file gives the defaults: nothing in it is worth refusing to start for."""
    try:
        return structure(json.loads((home() / "settings.json").read_text(encoding="utf-8-sig")), Settings)
    except (OSError, ValueError, TypeError, BaseValidationError):
        return Settings()


def save_settings(settings: Settings) -> None:
    """In a read-only folder they last as long as the game does."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        draft = home() / "settings.json.new"
        draft.write_text(json.dumps(asdict(settings), indent=2), encoding="utf-8")
        draft.replace(home() / "settings.json")
