"""Colours. Anima is pale blue and violet."""

from functools import lru_cache

NIGHT = "#12101c"
PANEL = "#1b1829"
RAISED = "#2b2742"
LINE = "#4a4468"
DIM = "#9690b0"
INK = "#e6e1f2"
WHITE = "#ffffff"
GOLD = "#f2c56b"
GREEN = "#8fd694"
RED = "#ff8577"
ROSE = "#ff6fa5"
EMBER = "#f0a878"
SKY = "#9fd8ff"
VIOLET = "#bfa2ff"

METERS = {"hp": "#a83a48", "sp": "#8c6a1c", "mp": "#1f7d68", "open": "#3577a8", "reserve": "#6848b0"}
TONES = {
    "plain": INK,
    "quiet": DIM,
    "party": INK,
    "foe": EMBER,
    "good": GREEN,
    "bad": RED,
    "grave": f"bold {ROSE}",
    "anima": SKY,
    "hint": GOLD,
}


@lru_cache(maxsize=4096)
def blend(one: str, other: str, share: float) -> str:
    """`share` of the way from one colour to the other."""
    share = max(0.0, min(1.0, share))
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
