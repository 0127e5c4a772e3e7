"""How a creature and a party mean to fight. `content/files/plan_lines.py` reads the lines."""

from typing import Annotated, Literal

from attrs import frozen

from engine.schema.facts import Test
from engine.schema.fields import AtMost, Share

Verb = Literal[
    "use", "cast", "charge", "move", "withdraw", "run", "fly", "improvise", "parley", "guard", "eat", "end",
    "flee", "retreat", "yield",
]  # fmt: skip
Subject = Literal["self", "ally", "foe"]
Flight = Literal["when-losing", "never", "one-down", "half-down", "one-dead", "half-hp"]
PICKS = ("nearest", "weakest", "strongest", "casters", "attacker")
"""The ways to prefer a foe, besides its name."""


@frozen
class Clause:
    """It holds if `least` of those creatures pass the test, or with 0, none. An `ally` may be the planner."""

    subject: Subject
    test: Test
    least: int = 1
    name: str = ""
    """In place of the subject: anyone of that name, on either side."""


@frozen
class Order:
    """One command. Its `words` are split into a deed and a target by what its doer has."""

    verb: Verb
    words: tuple[str, ...] = ()


@frozen(kw_only=True)
class PlanLine:
    """Orders for when its clauses hold or for `before` the fight, or else a `focus`."""

    text: str
    clauses: tuple[Clause, ...] = ()
    orders: tuple[Order, ...] = ()
    focus: str = ""
    before: bool = False
    once: bool = False


Plan = Annotated[tuple[PlanLine, ...], AtMost(30)]


@frozen(kw_only=True)
class Conduct:
    """The party's own habits."""

    runs: Flight = "when-losing"
    holds_back: Share | None = None
    """The share of its anima and of each daily power that it keeps for later, while every hero stands."""
