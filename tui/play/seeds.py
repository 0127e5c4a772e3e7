"""Seeds for games that were given none."""

from datetime import date
from random import Random

FIRST_SEED = Random().getrandbits(32)
SEEDS = Random(FIRST_SEED)
"""A crash report holds the seed of this too, so that it can be played again."""


def fresh_seed() -> int:
    return SEEDS.randrange(1_000_000)


def daily_seed() -> int:
    """Today's date as a number, which no fresh seed can be."""
    return int(date.today().strftime("%Y%m%d"))
