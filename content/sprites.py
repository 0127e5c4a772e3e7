"""Pixel art. Every figure faces right."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import frozen

from content.places import DATA, toml_files
from content.reading.files import read_toml

Pixels = tuple[tuple[str | None, ...], ...]
"""Rows of colours, with None where the backdrop shows."""

STAND_INS = {
    "undead": "skeleton",
    "animal": "razorback",
    "beast": "cinder-wolf",
    "vermin": "giant-spider",
    "construct": "glass-golem",
    "ooze": "grey-ooze",
    "plant": "strangler-vine",
    "fey": "thorn-sprite",
    "dragon": "frost-drake",
    "elemental": "storm-elemental",
    "outsider": "harpy",
    "aberration": "vein-crawler",
    "humanoid": "toll-bandit",
}
"""For a creature that has no sprite of its own, by its kind."""


@frozen
class Sprite:
    small: Pixels
    large: Pixels


@cache
def sprites() -> Mapping[str, Sprite]:
    def pixels(entry: dict[str, Any], size: str) -> Pixels:
        return tuple(tuple(map(entry["palette"].get, row)) for row in entry[size].split())

    return {
        id: Sprite(pixels(entry, "small"), pixels(entry, "large"))
        for path in toml_files(DATA / "sprites")
        for id, entry in read_toml(path).items()
    }
