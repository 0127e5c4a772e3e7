"""A position in the game. The log and the undo history live outside it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from attrs import define, field, fields, frozen

from engine.errors import Refusal
from engine.model.creature import LOT_MASK, Creature
from engine.model.sheet import FittedTrigger, Price
from engine.model.sources import Point, Site
from engine.names import did_you_mean
from engine.rng import stream
from engine.schema.book import Rulebook
from engine.schema.features import Moment
from engine.schema.fields import Rank
from engine.schema.ground import Ground
from engine.schema.plans import Conduct

MAX_CREATURES = 200
Mode = Literal["turn", "reaction", "camp", "over"]
Outcome = Literal["victory", "defeat", "retreat", "fled", "stalemate"]


@frozen(kw_only=True, eq=False, repr=False)
class Leg:
    """One part of an adventuring day: the party goes to `at`, and there it sleeps, fights or only arrives."""

    name: str
    at: Point
    rest: bool = False
    enemies: tuple[Creature, ...] = ()
    ambush: int | None = None
    ground: Ground | None = None


@frozen(kw_only=True, eq=False, repr=False)
class Scenario:
    """A party, what it faces and where. The creatures are patterns, copied and never changed."""

    name: str
    text: str = ""
    idea: str = ""
    scenery: str = ""
    book: Rulebook = field(repr=False)
    site: Site
    party: tuple[Creature, ...]
    enemies: tuple[Creature, ...]
    ambush: int | None = None
    then: tuple[Leg, ...] = ()
    ground: Ground | None = None
    """With none, it is fought in ranks."""
    conduct: Conduct = Conduct()

    @property
    def heroes(self) -> tuple[Creature, ...]:
        """The party without its allies."""
        return tuple(each for each in self.party if each.hero)

    @property
    def legs(self) -> tuple[Leg, ...]:
        """The whole day, from the opening."""
        first = Leg(
            name=self.name, at=self.site.at, enemies=self.enemies, ambush=self.ambush, ground=self.ground
        )
        return first, *self.then


@frozen
class Pending:
    """A spell that is paid for and waits on those who might counter it (Y3)."""

    caster: str
    spell: str
    target: str
    price: Price
    to_ask: tuple[str, ...]
    at: int | None = None
    """The point that it is aimed at, in place of the target."""


@frozen
class Floor:
    """Worked ground under one rank, with those who have its condition now."""

    side: int
    rank: Rank
    condition: str
    bearers: tuple[str, ...] = ()


@define
class Budget:
    left: int


class Chain(NamedTuple):
    """The triggers that led to what is happening now. All that one trigger sets off shares a budget."""

    links: tuple[tuple[str, str], ...]
    """Each one's bearer and key."""
    budget: Budget


class Queued(NamedTuple):
    """A moment whose triggers wait until the deed is over, or with `feats_of`, one trigger's feats."""

    moment: Moment | None
    who: str
    other: str | None = None
    chain: Chain | None = None
    triggers: tuple[FittedTrigger, ...] = ()
    """As it had them at that moment, since death takes its conditions away."""
    feats_of: FittedTrigger | None = None


@define
class State:
    # Left out of the repr, or printing a traceback with its locals would walk all the content.
    scenario: Scenario = field(repr=False)
    book: Rulebook = field(repr=False)
    site: Site
    rng: int = field(alias="luck")
    creatures: dict[str, Creature]
    phase: Mode = "camp"
    outcome: Outcome | None = None
    active: str | None = None
    order: tuple[str, ...] = ()
    place: int = -1
    """Where in `order` the turn is."""
    round: int = 0
    ambush: int | None = None
    swift_spent: bool = False
    pending: Pending | None = None
    unsettled: tuple[Queued, ...] = ()
    """Empty between commands."""
    day: int = 1
    turns: int = 0
    leg: int = 0
    """Which of the scenario's legs the party is on."""
    counts: tuple[tuple[str, int], ...] = ()
    """The initiative count of each who rolled or was given one."""
    delaying: tuple[str, ...] = ()
    ground: Ground | None = None
    """The line, with its patches as they now lie. There is none in ranks, nor at camp."""

    waiting: tuple[Creature, ...] = ()
    """The patterns of those who arrive in a later round."""
    floors: tuple[Floor, ...] = ()
    begun: tuple[str, ...] = ()
    """Those whose turn had begun when one who delayed stepped in."""
    tracked: bool = False
    """It is a real table's. The players roll, every turn is stopped at, and only the GM ends the fight."""
    table_rolls: tuple[int, ...] = field(default=(), init=False, eq=False, repr=False)
    """Within one step at a real table: the faces of the party's next d20s."""
    flanking: bool = field(default=False, init=False, eq=False, repr=False)
    """Within one step: the GM says that the doer flanks."""
    sides: tuple[list[Creature], list[Creature]] = field(init=False, eq=False, repr=False)
    """Each in the order of its lots, which is the order that the rules go by."""
    foes_by_lot: dict[str, list[Creature]] = field(init=False, eq=False, repr=False)
    """For each who has asked since `sides` changed: its foes, in the order in which it would draw them."""
    may_have_auras: bool = field(default=True, init=False, eq=False, repr=False)
    """False once none was found and nobody has gained anything since. It spares a search each turn."""
    auras_spread: object = field(default=None, init=False, eq=False, repr=False)
    """In ranks: the bearers and their auras when those were last spread."""
    chain: Chain | None = field(default=None, init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.sort_into_sides()

    def sort_into_sides(self) -> None:
        """Sorts `creatures` into `sides`; called whenever someone joins or is removed."""
        self.sides, self.foes_by_lot, self.may_have_auras, self.auras_spread = ([], []), {}, True, None
        for creature in sorted(self.creatures.values(), key=_by_lot):
            self.sides[creature.side].append(creature)

    def queue(self, moment: Moment | None, who: Creature, other: str | None = None) -> None:
        """With no `moment`, it only has the outcome looked at once the deed is over."""
        triggers = who.stats.triggers.get(moment, ()) if moment else ()
        self.unsettled += (Queued(moment, who.id, other, self.chain, triggers),)

    def draw_lots(self, creatures: Iterable[Creature]) -> None:
        for creature in creatures:
            creature.lot = (self.rng * _name_number(creature.id) >> 64) & LOT_MASK | 1
        self.sort_into_sides()

    def listed(self, side: int) -> list[Creature]:
        """One side in the order in which it was listed, for showing it."""
        return [creature for creature in self.creatures.values() if creature.side == side]

    def admit(self, creature: Creature) -> None:
        """A newcomer acts just before this turn comes round again, so everyone sees it coming."""
        self.creatures[creature.id] = creature
        self.draw_lots([creature])
        if self.fighting:
            place = max(0, self.place)
            self.order = (*self.order[:place], creature.id, *self.order[place:])
            self.place += 1

    def copy(self) -> State:
        creatures = {id: creature.copy() for id, creature in self.creatures.items()}
        return State(self.scenario, self.book, self.site, self.rng, creatures, *_later_fields(self))

    @property
    def luck(self) -> int:
        """Release 1's name for `rng`."""
        return self.rng

    @luck.setter
    def luck(self, rng: int) -> None:
        self.rng = rng

    @property
    def fighting(self) -> bool:
        return self.phase in ("turn", "reaction")

    @property
    def heroes(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if creature.hero]

    @property
    def next_leg(self) -> Leg | None:
        return self.scenario.then[self.leg] if self.leg < len(self.scenario.then) else None

    def find(self, id: str) -> Creature:
        try:
            return self.creatures[id]
        except KeyError:
            raise Refusal(f'Nobody here is called "{id}".{did_you_mean(id, self.creatures)}') from None


@lru_cache(maxsize=1024)
def _name_number(id: str) -> int:
    return stream(0, id)


_by_lot = attrgetter("lot", "id")
_later_fields = attrgetter(*[each.name for each in fields(State) if each.init][5:])
