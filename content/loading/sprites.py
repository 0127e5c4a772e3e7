"""Pixel art. Every figure faces right."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from content.files.built_in import read_built_in
from content.files.paths import DATA, toml_files

Pixels = tuple[tuple[str | None, ...], ...]
"""Rows of colours, with None where the backdrop shows."""

SMALL, LARGE = 8, 16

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


class Sprite(NamedTuple):
    small: Pixels
    large: Pixels


@cache
def sprites() -> Mapping[str, Sprite]:
    def pixels(entry: dict[str, Any], size: str) -> Pixels:
        return tuple(tuple(map(entry["palette"].get, row)) for row in entry[size].split())

    return {
        id: Sprite(pixels(entry, "small"), pixels(entry, "large"))
        for path in toml_files(DATA / "sprites")
        for id, entry in read_built_in(path).items()
    }


def sprite_named(name: str | None, size: int) -> Pixels:
    sprite = sprites().get(name or "") or sprites()["stranger"]
    return sprite.large if size == LARGE else sprite.small
