"""The part of a creature that changes. Every field holds an immutable value, so copying is shallow."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from typing import Literal

from attrs import define, field, fields, frozen

from engine.model.sheet import Sheet, Totals
from engine.schema.composer import Recipe
from engine.schema.conditions import FATIGUE, Alteration, Condition
from engine.schema.effects import Affliction, Effect
from engine.schema.features import Limit, Modifier
from engine.schema.fields import ATTRIBUTES, Attribute, Meter, Rank, Save, Tenths

Status = Literal["up", "down", "dead", "gone"]
PARTY, FOES = 0, 1
LOT_MASK = (1 << 30) - 1


@frozen
class ActiveCondition:
    """A condition on a creature. `rounds` counts its bearer's turns, unless its duration is `printed`."""

    condition: Condition
    rounds: int | None
    dc: int
    source: str
    printed: bool = False
    """It ends only by its own `rounds` and `shake`, and nothing follows it (P5)."""
    clock: str = ""
    """The creature at the start of whose turns a printed duration runs down."""
    shake: Save | None = None
    level: int = 0
    """The caster level that gave it."""
    charges: int = 0
    fragile: bool = False
    """Its bearer's first attack ends it."""
    each_turn: tuple[Effect, ...] = ()
    grip: Literal["holder", "held", "latched"] | None = None
    """Its part in a hold. One that is `latched` needs no renewing."""
    upkeep: str = ""
    """The deed whose uses sustain it."""

    @property
    def shaken_by(self) -> Save | None:
        return self.shake if self.printed else self.condition.shake

    def timed(self, rounds: int, clock: str) -> ActiveCondition:
        """As `evolve` would give it, which is too slow for every turn."""
        return ActiveCondition(
            self.condition, rounds, self.dc, self.source, self.printed, clock, *_after_the_clock(self)
        )


_after_the_clock = attrgetter(*(each.name for each in fields(ActiveCondition)[6:]))


@frozen
class ActiveNote:
    """The GM's reminder. Its `rounds` run down as a printed duration does."""

    text: str
    rounds: int | None
    clock: str


@frozen
class ActiveAffliction:
    affliction: Affliction
    dc: int
    source: str
    left: int | None
    """How many more saves it calls for."""
    saves: int = 0
    """Made in a row."""


@frozen(cache_hash=True)
class LastingHarm:
    """What weakens a creature beyond its HP (P6). Scores are in the order of `ATTRIBUTES`."""

    damage: tuple[int, ...] = (0,) * 6
    drain: tuple[int, ...] = (0,) * 6
    levels: tuple[int, ...] = ()
    """For each negative level, the DC to shed it."""

    def lost(self, attribute: Attribute) -> int:
        return self.damage[place := ATTRIBUTES.index(attribute)] + self.drain[place]


UNHARMED = LastingHarm()


@frozen
class ActiveAlteration:
    alteration: Alteration
    cost: int


@frozen
class Fate:
    """What last felled a creature or sent it away."""

    by: str | None
    cause: str
    death_effect: bool = False


@frozen
class Omen:
    """An attack announced a turn ahead."""

    ability: str
    target: str


@frozen
class Intended:
    """One step of a binding intent, with the rank that its target stood in."""

    ability: str
    target: str
    rank: Rank
    planned: tuple[int, int] | None = None
    """Where in its plan the step came from."""


@frozen(kw_only=True)
class Actions:
    """What a creature has spent of its turn on the line (G3)."""

    move: bool = False
    standard: bool = False
    stepped: bool = False
    left: int = 0
    """Feet of its move that it may still take after its action, as in a flyby."""
    provoked: tuple[str, ...] = ()
    """The foes who have had their one chance at its moving."""
    doing: Literal["", "move", "charge"] = ""


FRESH = Actions()


@frozen
class CastingRecord:
    """What casting has left on a creature since its last long rest."""

    casts: Mapping[str, int] = field(factory=dict)
    overcasts: int = 0
    meditated: bool = False
    refreshed: bool = True


@frozen
class Learning:
    """What a caster keeps from day to day."""

    second_nature: frozenset[str] = frozenset()
    practice: Mapping[str, tuple[int, ...]] = field(factory=dict)
    """The days on which each spell was cast (M7)."""
    attuned: frozenset[str] = frozenset()
    vigil: str | None = None
    favourites: Mapping[str, tuple[str, Recipe]] = field(factory=dict)
    rests: int = 0
    has_book: bool = True
    has_pouch: bool = True


@define
class Creature:
    id: str
    name: str
    sheet: Sheet = field(repr=False, eq=attrgetter("profile"))
    side: int
    rank: Rank
    stats: Totals = field(repr=False, eq=False)
    hp: int
    sp: int
    mp: int
    ap: Tenths
    pools: tuple[Tenths, ...] = ()
    crystals: tuple[Tenths, ...] = ()
    mythic_power: int = 0
    rations: int = 0
    status: Status = "up"
    generation: int = 0
    """0 for heroes and foes, 1 for the party's allies and for what anyone summons, and so on."""
    conditions: tuple[ActiveCondition, ...] = ()
    alterations: tuple[ActiveAlteration, ...] = ()
    casting_record: CastingRecord = CastingRecord()
    learning: Learning = Learning()
    guarding: bool = False
    reacted: bool = False
    omen: Omen | None = None
    dying: bool = False
    failures: int = 0
    fate: Fate | None = None
    fired: tuple[tuple[Limit, str], ...] = ()
    """The limit and the key of each trigger that has used its limit up."""
    marks: frozenset[str] = frozenset()
    auras: tuple[Modifier, ...] = ()
    """The modifiers of others that cover it."""
    healed: bool = False
    """Magic has restored its SP and MP since the last long rest (V8)."""
    parleys: int = 0
    used: tuple[str, ...] = ()
    recharging: tuple[tuple[str, int], ...] = ()
    """Abilities, each with the round in which it is ready again."""
    faces: tuple[int, ...] = ()
    lot: int = 0
    """A random number, drawn as it enters a fight. It breaks ties, so that a file's order never does."""
    negative_hp: int = 0
    """How far below 0 it is, at a Pathfinder table. `hp` itself stops at 0."""
    temp_hp: int = 0
    hp_shift: int = 0
    """What CON and negative levels have added to its HP and their maximum."""
    harm: LastingHarm = UNHARMED
    afflictions: tuple[ActiveAffliction, ...] = ()
    grip: Literal["fresh", "stale"] | None = None
    """While it holds someone: whether it has taken or renewed the hold this turn."""
    timing: bool = False
    """Some condition's clock may run on its turns."""
    provoked_by: str | None = None
    """Who has attacked it since its last turn, while it is confused."""
    hurt_by: str | None = None
    """The foe who last hurt it, if it has a plan."""
    intent: tuple[Intended, ...] | None = None
    """What it is bound to do on its next turn, once it has said so."""

    # On the line (G)
    at: int = 0
    height: int = 0
    actions: Actions = FRESH
    opportunities: int = 0
    """The attacks of opportunity that it has made since its last turn began."""
    displaced: bool = False
    """There may be no room where it is, so it must find some as soon as it stands."""
    fleeing: int = 0
    """The round in which it began to flee, or 0."""
    clear: bool = False
    """It is fleeing, and nobody can catch it."""

    # At a real table
    notes: tuple[ActiveNote, ...] = ()
    readied: str = ""
    """What it waits for, while it delays."""
    unseen: bool = False
    """The players don't know of it."""

    def copy(self) -> Creature:
        return Creature(*_every_field(self))

    @property
    def hero(self) -> bool:
        return self.side == PARTY and not self.generation

    @property
    def summoned(self) -> bool:
        return bool(self.generation) and not self.sheet.profile.ally

    @property
    def hit_points(self) -> int:
        """Its HP as a player would say them, below 0 too."""
        return self.hp - self.negative_hp

    @property
    def max_hp(self) -> int:
        return max(1, self.sheet.hp + self.hp_shift)

    def score(self, attribute: Attribute) -> int:
        """Before ability damage and passing bonuses, but after drain."""
        return self.sheet.scores[attribute] - self.harm.drain[ATTRIBUTES.index(attribute)]

    @property
    def hurt(self) -> bool:
        return self.hp * 2 < self.max_hp

    @property
    def able(self) -> bool:
        return self.status == "up" and "actions" not in self.stats.stops

    @property
    def fatigue(self) -> int:
        """0 when fresh, then a rung of `FATIGUE` counted from 1."""
        for each in self.conditions:
            if each.condition.id in FATIGUE:
                return FATIGUE.index(each.condition.id) + 1
        return 0

    @property
    def held_conditions(self) -> list[Condition]:
        """Each once, though several foes may hold it."""
        return [*dict.fromkeys(each.condition for each in self.conditions)]

    def has(self, condition: str) -> bool:
        return condition in [each.condition.id for each in self.conditions] if self.conditions else False

    def holds(self, alteration: str) -> bool:
        return any(each.alteration.id == alteration for each in self.alterations)

    def meter(self, meter: Meter) -> tuple[int, int]:
        """What it has, and its maximum. Anima is in tenths."""
        return getattr(self, meter), self.max_hp if meter == "hp" else getattr(self.sheet, meter)


_every_field = attrgetter(*(each.name for each in fields(Creature)))
