"""The player's settings, and which hints they have seen."""

import json
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from content.places import home
from content.reading.faults import ContentError
from content.reading.files import read_text

ThemeName = Literal["dark", "light", "high-contrast"]


class Settings(NamedTuple):
    format: int = 1
    reduced_motion: bool = False
    theme: ThemeName = "dark"
    hints_seen: tuple[str, ...] = ()
    scenarios_won: tuple[str, ...] = ()


def load_settings() -> Settings:
    """A missing or damaged file gives the defaults: nothing in it is worth refusing to start for.

    It is read without cattrs, which would be a tenth of the time to the title.
    """
    with suppress(ContentError, ValueError, TypeError, AttributeError, RecursionError):
        given = json.loads(read_text(home() / "settings.json"))
        theme = str(given.get("theme")).lower()
        return Settings(
            reduced_motion=given.get("reduced_motion") is True,
            theme=next((each for each in get_args(ThemeName) if each == theme), "dark"),
            hints_seen=tuple(map(str, given.get("hints_seen", ()))),
            scenarios_won=tuple(map(str, given.get("scenarios_won", ()))),
        )
    return Settings()


def save_settings(settings: Settings) -> None:
    """In a read-only folder they last as long as the game does."""
    from content.writing import make_folder, write_text

    with suppress(ContentError):
        make_folder(home())
        write_text(home() / "settings.json", json.dumps(settings._asdict(), indent=2))
