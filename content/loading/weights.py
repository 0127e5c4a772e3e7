"""How much a thing that the game does not play would matter, by its name (P10)."""

from functools import cache
from typing import Any

from content.files.paths import DATA
from content.files.reading import read_toml

NEEDS = ("distance", "class", "setting")


@cache
def _words() -> dict[str, Any]:
    return read_toml(DATA / "stat-block-words.toml")


def among(name: str, listed: list[str]) -> bool:
    """A listed name that ends in `*` is a prefix."""
    return any(name == each or (each.endswith("*") and name.startswith(each[:-1])) for each in listed)


def is_counted(name: str) -> bool:
    """Whether the figures that a block prints have it in them already."""
    return among(name, _words()["counted"])


def weight_of(name: str, groups: tuple[str, ...] = (*NEEDS, "moving", "slight")) -> dict[str, str] | None:
    """Its `weight`, with what it `needs` if anything, or None for a name that is in none of these lists."""
    for group in groups:
        for weight, listed in _words()[group].items():
            if among(name, listed):
                return {"weight": weight} | ({"needs": group} if group in NEEDS else {})
    return None
