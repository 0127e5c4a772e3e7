"""A labelled line of text, which is what most screens are told in."""

from typing import Literal, NamedTuple

Tone = Literal["plain", "quiet", "party", "foe", "good", "bad", "grave", "anima", "hint"]


class Row(NamedTuple):
    label: str
    text: str
    tone: Tone = "plain"
    secret: bool = False
    """It tells of the target's numbers."""
