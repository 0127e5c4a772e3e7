"""Rolling. The generator is one integer in the state (SplitMix64), so undo and reload never reroll."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, TypeVar

from attrs import define

if TYPE_CHECKING:
    from engine.creatures.creature import Creature
    from engine.dice import Dice
    from engine.state import State


T = TypeVar("T")


def stream(seed: int, purpose: str) -> int:
    """A generator of its own for each use of a seed, the same on every machine."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}".encode(), digest_size=8).digest())


def roll(state: State | Bag, sides: int) -> int:
    state.luck = z = (state.luck + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 27) * 0x94D049BB133111EB & 0xFFFFFFFFFFFFFFFF
    return (z ^ z >> 31) % sides + 1


def d20(state: State, roller: Creature) -> int:
    """The face that the GM entered for this creature, or else a fresh one."""
    if roller.faces:
        face, roller.faces = roller.faces[0], roller.faces[1:]
        return face
    return roll(state, 20)


def throw(state: State, dice: Dice) -> int:
    total = dice.flat
    for count, sides in dice.terms:
        if count == 1:
            total += roll(state, sides)
        else:
            rolled = sum([roll(state, sides) for _ in range(abs(count))])
            total += rolled if count > 0 else -rolled
    return total


@define
class Bag:
    """Dice for anything but a fight."""

    luck: int

    def below(self, limit: int) -> int:
        return roll(self, limit) - 1

    def pick(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.below(1 << 32))
