"""The builder's lines for the ground and its patches."""

from collections.abc import Iterator
from typing import Any

from content.editing.characters import USUAL_DISTANCE
from engine.dice import Dice
from engine.names import slug
from engine.schema.fields import STEP
from engine.schema.ground import Ground, Patch
from tui.text.fields import Changes, Field, choice_field, name_field, one_number, switch_field

PRESETS: dict[str, Changes] = {
    "ranks": {"distance": None, "width": None, "ceiling": None, "patches": None},
    "corridor": {"distance": 30, "width": 5, "ceiling": 10},
    "room": {"distance": 20, "width": 20, "ceiling": 15},
    "clearing": {"distance": USUAL_DISTANCE, "width": None, "ceiling": None},
    "open field": {"distance": 120, "width": 100, "ceiling": None},
}
PATCHES: dict[str, dict[str, Any]] = {
    "Difficult ground": {"difficult": True},
    "Cover": {"cover": True},
    "Darkness": {"dark": True},
    "Fog": {"fog": True},
    "Fire": {"damage": "1d6", "type": "fire"},
    "Doorway": {"width": 5},
}
SWITCHES = {
    "difficult": "Each foot counts double, and nobody steps, runs or charges over it.",
    "cover": "+4 AC and +2 Reflex for whoever stands in it, against anyone not beside them.",
    "dark": "Half of the attacks on whoever stands in it go astray, unless made with darkvision.",
    "fog": "Attacks into, out of or through it go astray: a fifth at 5 ft, and half beyond.",
    "wind": "It turns arrows.",
    "wall": "Nothing passes it.",
}


def preset_of(ground: Ground | None) -> str:
    if ground is None:
        return "ranks"
    numbers = ground.distance, ground.width, ground.ceiling
    for name, each in PRESETS.items():
        if numbers == (each["distance"], each["width"] or Ground(distance=STEP).width, each["ceiling"]):
            return name
    return "your own"


def feet_in(text: str) -> float:
    return one_number(text.lower().removesuffix(".").removesuffix("ft").removesuffix("feet"))


def feet_field(key: str, label: str, feet: int | None, help: str, *, none: bool = False) -> Field:
    """With `none`, that word, or 0, takes the figure away."""

    def read(text: str) -> Changes:
        if none and slug(text) in ("none", "no", "open", "0"):
            return {key: None}
        return {key: feet_in(text)}

    return Field(key, label, "none" if feet is None else str(feet), help, read, STEP)


def ground_fields(ground: Ground | None) -> Iterator[Field]:
    def preset(text: str) -> Changes:
        if (
            found := next((each for name, each in PRESETS.items() if slug(name) == slug(text)), None)
        ) is None:
            raise ValueError(f"Type one of: {', '.join(PRESETS)}.")
        return found

    about = "← → goes through them. In ranks everybody is in melee at once."
    yield Field("distance", "Ground", preset_of(ground), about, preset, choices=(*PRESETS,))
    yield feet_field(
        "distance", "Distance", ground.distance if ground else None, "Feet between the two fronts."
    )
    if ground:
        yield feet_field(
            "width", "Width", ground.width, "In feet. A medium creature takes 5, and a large one 10."
        )
        yield feet_field("ceiling", "Ceiling", ground.ceiling, "How high a flyer can go, or none.", none=True)


def patch_fields(patch: Patch, damage_types: tuple[str, ...]) -> Iterator[Field]:
    def harm(text: str) -> Changes:
        return {"damage": None if slug(text) in ("none", "0") else str(Dice.parse(text))}

    about = "The party's front starts at 0, and the foes' at the distance."
    yield name_field(patch.name or "Patch")
    yield feet_field("from", "From", patch.start, about)
    yield feet_field("to", "To", patch.end, about)
    yield from (
        switch_field(key, key.capitalize(), getattr(patch, key), help) for key, help in SWITCHES.items()
    )
    yield feet_field("width", "Width", patch.width, "For a doorway or a bridge, or none.", none=True)
    about = "Dice, such as 1d6, for whoever enters it or begins a turn in it."
    yield Field("damage", "Damage", str(patch.damage or "none"), about, harm)
    if patch.damage:
        yield choice_field("type", "Of type", patch.type, "What resists it.", damage_types)
