"""Everything that can be asked of the game. Creatures, feats and spells are named by id."""

from typing import Annotated, Literal

from attrs import frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.schema.composer import Recipe
from engine.schema.fields import Amount, AtMost, Attribute, Between, Bonus, Feet, Meter, Place, Tenths

Rounds = Annotated[int, Between(1, 100_000)]
Label = Annotated[str, AtMost(80)]


@frozen(eq=False, repr=False)
class Command(ByFields):
    pass


# By whoever's turn it is. No target means oneself.


@frozen(eq=False, repr=False)
class Use(Command):
    feat: str
    target: str | None = None
    at: Place | None = None
    """On the line: the point that an area is aimed at, in place of a target."""


@frozen(eq=False, repr=False)
class Cast(Command):
    spell: str
    target: str | None = None
    at: Place | None = None


@frozen(eq=False, repr=False)
class Improvise(Command):
    words: str
    target: str | None = None


@frozen(eq=False, repr=False)
class Compose(Command):
    recipe: Recipe
    target: str | None = None
    at: Place | None = None


@frozen(eq=False, repr=False)
class Favourite(Command):
    name: str
    recipe: Recipe


@frozen(eq=False, repr=False)
class Reverse(Command):
    alteration: str
    target: str | None = None


@frozen(eq=False, repr=False)
class Attempt(Command):
    attribute: Attribute
    dc: int
    cost: int | None = None


@frozen(eq=False, repr=False)
class MageStrike(Command):
    target: str
    ap: int
    energy: str


@frozen(eq=False, repr=False)
class Counter(Command):
    pass


@frozen(eq=False, repr=False)
class Pass(Command):
    pass


@frozen(eq=False, repr=False)
class Guard(Command):
    pass


@frozen(eq=False, repr=False)
class End(Command):
    """The turn ends here."""


@frozen(eq=False, repr=False)
class Delay(Command):
    """It waits until the GM gives it the turn."""

    readied: Label = ""
    """What it has readied, if it does more than wait."""


@frozen(eq=False, repr=False)
class Parley(Command):
    target: str


@frozen(eq=False, repr=False)
class Eat(Command):
    pass


@frozen(eq=False, repr=False)
class Retreat(Command):
    pass


@frozen(eq=False, repr=False)
class Flee(Command):
    pass


@frozen(eq=False, repr=False)
class Yield(Command):
    pass


@frozen(eq=False, repr=False)
class Charge(Command):
    """With no amount, as much as fits; with no crystal, the one that can take most."""

    ap: Tenths | None = None
    crystal: str | None = None


@frozen(eq=False, repr=False)
class Draw(Command):
    ap: Tenths | None = None
    crystal: str | None = None


# On the line. `feet` is signed, and no `height` means the one that it has.


@frozen(eq=False, repr=False)
class Move(Command):
    """A move action or a 5-foot step. With `to`, it goes until that creature is in reach."""

    feet: Place = 0
    height: Feet | None = None
    to: str | None = None


@frozen(eq=False, repr=False)
class Withdraw(Command):
    feet: Place
    height: Feet | None = None


@frozen(eq=False, repr=False)
class Run(Command):
    feet: Place
    height: Feet | None = None


@frozen(eq=False, repr=False)
class ChargeAt(Command):
    """With no `feat`, it ends in the attack that the creature usually charges with."""

    target: str
    feat: str | None = None


@frozen(eq=False, repr=False)
class InTurn(Command):
    """Several commands of one turn, such as a move and an attack.

    It is refused if the first is. It stops early where a later one can't be done, or the turn has passed.
    """

    steps: tuple[Command, ...]
    planned: tuple[int, int] | None = None
    """The line of its doer's plan that it carries out, and the order within that line."""


# At camp


@frozen(eq=False, repr=False)
class Rest(Command):
    pass


@frozen(eq=False, repr=False)
class Meditate(Command):
    pass


@frozen(eq=False, repr=False)
class Refresh(Command):
    pass


@frozen(eq=False, repr=False)
class Memorise(Command):
    spell: str


@frozen(eq=False, repr=False)
class Forget(Command):
    spell: str


@frozen(eq=False, repr=False)
class Vigil(Command):
    spell: str


@frozen(eq=False, repr=False)
class Carry(Command):
    pass


@frozen(eq=False, repr=False)
class Wait(Command):
    pass


@frozen(eq=False, repr=False)
class Fight(Command):
    together: bool = False
    """Foes of one kind share one roll for initiative."""


@frozen(eq=False, repr=False)
class Onward(Command):
    """To the next leg of the scenario's day."""


# By the GM


@frozen(eq=False, repr=False)
class Turn(Command):
    name: str


@frozen(eq=False, repr=False)
class Roll(Command):
    name: str
    faces: tuple[int, ...]


@frozen(eq=False, repr=False)
class SetMeter(Command):
    name: str
    meter: Meter
    value: float


@frozen(eq=False, repr=False)
class SetCondition(Command):
    name: str
    condition: str
    on: bool
    rounds: Rounds | None = None


@frozen(eq=False, repr=False)
class SetTemporaryHp(Command):
    name: str
    amount: Amount


@frozen(eq=False, repr=False)
class Damage(Command):
    """With a `type`, it meets resistance and DR."""

    name: str
    amount: Amount
    type: str | None = None
    saved: bool | None = None
    """Where a Reflex save halves it: whether that was made."""
    dc: Amount | None = None
    """In place of `saved`, to have the save rolled."""


@frozen(eq=False, repr=False)
class Heal(Command):
    name: str
    amount: Amount


@frozen(eq=False, repr=False)
class Initiative(Command):
    name: str
    count: Bonus


@frozen(eq=False, repr=False)
class Expend(Command):
    """Pays for a spell of some level, which the game need not have."""

    name: str
    level: Annotated[int, Between(0, 9)]
    spell: str | None = None


@frozen(eq=False, repr=False)
class SetKit(Command):
    name: str
    kit: Literal["book", "pouch"]
    on: bool


@frozen(eq=False, repr=False)
class Grant(Command):
    name: str
    gift: Literal["attuned", "second-nature"]
    spell: str


@frozen(eq=False, repr=False)
class Add(Command):
    """`entry` is an enemy's or a ready hero's id, or with `hp`, any name."""

    entry: str
    count: int = 1
    to_party: bool = False
    hp: Annotated[int, Between(1, 9999)] | None = None
    ac: Bonus | None = None
    unseen: bool = False


@frozen(eq=False, repr=False)
class Remove(Command):
    name: str


@frozen(eq=False, repr=False)
class Adjust(Command):
    """`field` is one of a `Profile`'s."""

    name: str
    field: str
    value: int | float | str | Dice


@frozen(eq=False, repr=False)
class Put(Command):
    """Stands a creature at a point on the line."""

    name: str
    at: Place
    height: Feet = 0


@frozen(eq=False, repr=False)
class Act(Command):
    """A deed out of turn and out of reach if need be. With no `targets` it is only paid for."""

    name: str
    deed: str
    targets: tuple[str, ...] = ()
    bonus: Bonus = 0
    """To its attack rolls."""
    flanking: bool = False


@frozen(eq=False, repr=False)
class Pay(Command):
    name: str
    amount: Amount
    meter: Literal["sp", "mp", "ap", "mythic"]


@frozen(eq=False, repr=False)
class Sap(Command):
    """Ability damage, drain or negative levels. A negative `amount` heals."""

    name: str
    amount: Annotated[int, Between(-99, 99)]
    what: Attribute | Literal["levels"]
    drain: bool = False


@frozen(eq=False, repr=False)
class Note(Command):
    """A reminder that has no rule of its own."""

    name: str
    text: Label
    rounds: Rounds | None = None


@frozen(eq=False, repr=False)
class Hide(Command):
    """Leaves a creature out of what a real table's players see."""

    name: str
    on: bool = True


@frozen(eq=False, repr=False)
class Rename(Command):
    name: str
    to: Label


@frozen(eq=False, repr=False)
class Ley(Command):
    """How far off the nearest leyline is. With no `miles` there is none."""

    miles: Annotated[float, Between(0, 10_000)] | None = None
    dead: bool = False


@frozen(eq=False, repr=False)
class Goto(Command):
    x: float
    y: float


@frozen(eq=False, repr=False)
class Camp(Command):
    pass


@frozen(eq=False, repr=False)
class Auto(Command):
    pass
