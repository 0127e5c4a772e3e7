"""What happened, as data: who, why, and the arithmetic. Creatures are named by id.

Events are not frozen only because frozen ones take half as long again to make.
"""

from typing import Literal

from attrs import define

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.model.sheet import Fuel, Price
from engine.schema.fields import Area, Attribute, Rank, Tenths

Purpose = Literal[
    "save", "shake", "dying", "reserve", "overcast", "quake",
    "feat", "attempt", "parley", "hindered", "identify", "resistance", "manoeuvre", "escape",
    "concentration", "dispel", "sanctuary", "levels", "defensive",
]  # fmt: skip
Gait = Literal["step", "move", "withdraw", "run", "charge", "trample", "teleport", "forced", "fall", "shift"]


@define(eq=False, repr=False)
class Event(ByFields):
    pass


Log = list[Event]


@define(eq=False, repr=False)
class FightBegan(Event):
    initiative: tuple[tuple[str, int, int], ...]
    """Each creature in order, with its die and its bonus."""
    ambush: Literal["party", "enemies"] | None


@define(eq=False, repr=False)
class RoundBegan(Event):
    round: int


@define(eq=False, repr=False)
class TurnBegan(Event):
    who: str


@define(eq=False, repr=False)
class TurnLost(Event):
    who: str
    condition: str


@define(eq=False, repr=False)
class Acted(Event):
    who: str
    deed: str
    name: str
    target: str
    fuel: Fuel
    price: Price
    area: Area = "one"
    at: int | None = None
    """The point that it is aimed at, in place of the target."""


@define(eq=False, repr=False)
class Understood(Event):
    who: str
    words: str
    reading: str
    left_out: tuple[str, ...]


@define(eq=False, repr=False)
class Foretold(Event):
    who: str
    name: str
    target: str
    text: str
    area: Area


@define(eq=False, repr=False)
class OmenBroken(Event):
    who: str


@define(eq=False, repr=False)
class Triggered(Event):
    who: str
    deed: str
    name: str
    text: str


@define(eq=False, repr=False)
class PhaseBegan(Event):
    who: str
    text: str


@define(eq=False, repr=False)
class Attacked(Event):
    who: str
    target: str
    weapon: str
    face: int
    bonus: int
    ac: int
    result: Literal["miss", "astray", "image", "hit", "critical"]
    confirm: int | None


@define(eq=False, repr=False)
class Rolled(Event):
    """A save or a check. `test` is the save, the attribute, or `level` for a caster's check."""

    who: str
    purpose: Purpose
    test: str
    face: int
    bonus: int
    dc: int
    success: bool
    cause: str = ""
    """The poison or disease that a save is against."""


@define(eq=False, repr=False)
class Harmed(Event):
    """`rolled` is what the dice gave, and `amount` what was left after saves and defences."""

    who: str
    by: str | None
    cause: str
    type: str
    dice: Dice
    rolled: int
    amount: int
    hp: int
    notes: tuple[str, ...] = ()


@define(eq=False, repr=False)
class Unaffected(Event):
    who: str
    cause: str
    why: Literal["immune", "beyond", "full", "chance"]


@define(eq=False, repr=False)
class Reacted(Event):
    who: str
    condition: str
    text: str


@define(eq=False, repr=False)
class Strained(Event):
    """Health paid for points that a meter lacked (V6)."""

    who: str
    hp: int


@define(eq=False, repr=False)
class Overcast(Event):
    who: str
    time: int


@define(eq=False, repr=False)
class Restored(Event):
    who: str
    cause: str
    hp: int = 0
    sp: int = 0
    mp: int = 0
    ap: Tenths = 0


@define(eq=False, repr=False)
class Drained(Event):
    who: str
    by: str
    sp: int = 0
    mp: int = 0
    ap: Tenths = 0


@define(eq=False, repr=False)
class Gained(Event):
    who: str
    condition: str
    rounds: int | None


@define(eq=False, repr=False)
class Lost(Event):
    who: str
    condition: str
    used_up: bool = False
    """An attack, an effect or the last of its charges ended it, and not time."""


@define(eq=False, repr=False)
class Sapped(Event):
    """Ability damage, drain or negative levels. A negative `amount` heals, and `total` is what is left."""

    who: str
    by: str | None
    cause: str
    what: Attribute | Literal["levels"]
    amount: int
    total: int
    drain: bool = False


@define(eq=False, repr=False)
class Afflicted(Event):
    who: str
    name: str
    stage: Literal["caught", "worse", "cured", "over"]


@define(eq=False, repr=False)
class Bolstered(Event):
    """It now has so many temporary HP."""

    who: str
    temp_hp: int


@define(eq=False, repr=False)
class Divided(Event):
    """It has split in two, and each half has so many HP."""

    who: str
    hp: int


@define(eq=False, repr=False)
class Surged(Event):
    who: str
    added: int


@define(eq=False, repr=False)
class Compelled(Event):
    """How a confused or dominated creature spends its turn."""

    who: str
    does: Literal["babbles", "hurts-itself", "attacks", "is-clear"]
    target: str | None = None


@define(eq=False, repr=False)
class Changed(Event):
    """An alteration made, or with `held` false, reversed."""

    who: str
    alteration: str
    held: bool


@define(eq=False, repr=False)
class Moved(Event):
    who: str
    rank: Rank


@define(eq=False, repr=False)
class Walked(Event):
    """Any change of place on the line. `start` is where it was, and how high."""

    who: str
    gait: Gait
    start: tuple[int, int]
    at: int
    height: int


@define(eq=False, repr=False)
class Laid(Event):
    who: str
    name: str
    start: int
    end: int


@define(eq=False, repr=False)
class Cleared(Event):
    """A patch has run out."""

    name: str


@define(eq=False, repr=False)
class Guarded(Event):
    who: str


@define(eq=False, repr=False)
class Arrived(Event):
    who: str
    name: str
    by: str


@define(eq=False, repr=False)
class Fell(Event):
    who: str
    by: str | None
    cause: str


@define(eq=False, repr=False)
class Slipped(Event):
    """One more failure while dying (D1)."""

    who: str
    failures: int
    hp: int | None = None
    """At a Pathfinder table, the HP that it has sunk to instead (P2)."""


@define(eq=False, repr=False)
class Stabilised(Event):
    who: str


@define(eq=False, repr=False)
class Rose(Event):
    who: str
    hp: int


@define(eq=False, repr=False)
class Died(Event):
    who: str
    by: str | None
    cause: str
    death_effect: bool


@define(eq=False, repr=False)
class Left(Event):
    who: str
    how: Literal["fled", "yielded"]


@define(eq=False, repr=False)
class Asked(Event):
    """A chance to counter a spell (Y3)."""

    who: str
    caster: str
    spell: str


@define(eq=False, repr=False)
class Countered(Event):
    who: str
    caster: str
    spell: str
    price: Price


@define(eq=False, repr=False)
class Stirred(Event):
    """What a strong or disrupted vein does to the land (L6)."""

    sign: Literal["glow", "growth", "mutation", "quake"]


@define(eq=False, repr=False)
class FightEnded(Event):
    outcome: str
    round: int


@define(eq=False, repr=False)
class Camped(Event):
    pass


@define(eq=False, repr=False)
class Travelled(Event):
    x: float
    y: float
    share: float


@define(eq=False, repr=False)
class Rested(Event):
    """A long rest, or with `who`, one caster's meditation."""

    who: str | None
    share: float


@define(eq=False, repr=False)
class Waited(Event):
    hours: int


@define(eq=False, repr=False)
class Studied(Event):
    who: str
    what: Literal["memorised", "forgot", "refreshed", "attuned", "second-nature", "favourite"]
    name: str = ""


@define(eq=False, repr=False)
class Stored(Event):
    """Anima into a crystal, or out of it where `ap` is negative."""

    who: str
    crystal: str
    ap: Tenths
    leaked: bool = False


@define(eq=False, repr=False)
class Carried(Event):
    lantern: str
    carried: bool


@define(eq=False, repr=False)
class Ruled(Event):
    """The GM set something by hand."""

    who: str
    what: str
    value: str


@define(eq=False, repr=False)
class Followed(Event):
    """What comes next is by a line of its plan, counted from 0."""

    who: str
    line: int


@define(eq=False, repr=False)
class Hinted(Event):
    """In a hidden view, it stands for an event whose numbers would tell of a foe's meters."""

    who: str
    what: Literal["strained", "recovered", "drained", "stored", "ruled"]


@define(eq=False, repr=False)
class Noted(Event):
    """Something of an expedition's, or a ruling. `name` is a meter, a store, an id, or words to be shown."""

    what: Literal[
        "told", "stores", "took", "lost", "level", "joined", "hungry", "quake", "land", "learnt", "foiled",
        "covered", "cleared", "intercepted", "worn-out", "allowed",
    ]  # fmt: skip
    who: str = ""
    name: str = ""
    amount: int = 0
