"""Pathfinder's words for the game's damage types and weapon qualities."""

import re

ENERGIES = {
    **{each: each for each in ("acid", "cold", "electricity", "fire", "sonic", "force")},
    **{"electrical": "electricity", "lightning": "electricity", "shock": "electricity", "frost": "cold"},
    **{"negative energy": "shadow", "positive energy": "light"},
}
PHYSICAL = ("", "bludgeoning", "piercing", "slashing", "lethal", "nonlethal")
QUALITIES = {
    **{each: each for each in ("bludgeoning", "piercing", "slashing", "magic", "silver", "adamantine")},
    **{"cold iron": "cold-iron", "good": "holy", "holy": "holy", "mithral": "silver"},
    **{
        "evil": "unholy",
        "lawful": "axiomatic",
        "law": "axiomatic",
        "chaotic": "anarchic",
        "chaos": "anarchic",
        "epic": "epic",
    },
}


def harm_of(words: str) -> str | None:
    """The damage type in "points of fire damage": `physical` for a weapon's, None for one the game lacks."""
    plain = re.sub(r"\b(?:points?|of|damage|dmg)\b", "", words.lower()).strip()
    if all(each in PHYSICAL for each in re.split(r" and | or |, |/", plain)):
        return "physical"
    return ENERGIES.get(plain)
