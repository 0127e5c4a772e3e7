"""An expedition in progress. As in a fight's state, every field holds an immutable value, or is copied."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from attrs import define, evolve, field, frozen

from engine.commands import Command
from engine.expedition.land_map import Chart, Stop
from engine.model.creature import Creature
from engine.model.state import State
from engine.rng import Rng, stream
from engine.schema.book import Rulebook
from engine.schema.fields import Rank
from engine.schema.journey import Land, Option, StopKind

MAX_HEROES = 4
FIGHTS = ("fight", "elite", "boss")

Ending = Literal["won", "fallen", "broken", "abandoned"]
Topic = Literal[
    "event",
    "trader",
    "points",
    "attribute",
    "talent",
    "spell",
    "mythic",
    "item",
    "recruit",
    "level",
    "relic",
    "bearer",
    "makings",
]


@frozen
class Travel(Command):
    stop: int


@frozen
class Sleep(Command):
    lantern: bool = False


@frozen
class Answer(Command):
    option: int


@frozen
class Question:
    """One with no options yet is dealt them when its turn comes, since earlier answers may change them."""

    topic: Topic
    hero: str | None = None
    subject: str = ""
    """The id of the event, or of the item."""
    options: tuple[Option, ...] = ()


@frozen
class Visit:
    land: int
    stop: int
    kind: StopKind
    name: str
    day: int
    result: str = ""


@frozen
class Death:
    name: str
    by: str
    cause: str
    death_effect: bool
    land: int


@define
class Run:
    seed: int
    difficulty: str
    callings: Mapping[str, str]
    """By hero."""
    state: State
    chart: Chart
    set_out: tuple[tuple[str, str], ...]
    """The name and the calling of each hero at the start."""
    level: int
    coin: int
    nights: int
    """Left before the next quake."""
    land: int = 0
    stop: int = 0
    ahead: int | None = None
    """The stop that is being fought for."""
    xp: int = 0
    lanterns: int = 0
    quakes: int = 0
    draws: int = 0
    questions: tuple[Question, ...] = ()
    left: Mapping[int, tuple[Creature, ...]] = field(factory=dict)
    """Foes that the party left standing, by stop."""
    seen: tuple[str, ...] = ()
    trail: tuple[Visit, ...] = ()
    deaths: tuple[Death, ...] = ()
    deeds: Mapping[str, int] = field(factory=dict)
    ending: Ending | None = None
    vows: int = 0
    start: str = ""
    formation: Mapping[str, Rank] = field(factory=dict)
    """Where each hero stood as the last fight began."""

    def copy(self) -> Run:
        return evolve(self, state=self.state.copy())

    @property
    def book(self) -> Rulebook:
        return self.state.book

    @property
    def size(self) -> int:
        return len(self.set_out)

    @property
    def country(self) -> Land:
        return self.book.lands[self.book.journey.lands[self.land]]

    @property
    def here(self) -> Stop:
        return self.chart.stops[self.stop]

    @property
    def living(self) -> list[Creature]:
        return [hero for hero in self.state.heroes if hero.status != "dead"]

    @property
    def rations(self) -> int:
        return sum(hero.rations for hero in self.state.heroes)

    @property
    def nights_left(self) -> int:
        """How many more nights the party can sleep before the run is lost."""
        quakes = self.book.difficulties[self.difficulty].quakes - self.quakes
        return self.nights - 1 + (quakes - 1) * self.book.journey.quake_nights

    @property
    def fights_today(self) -> int:
        return sum(each.day == self.state.day and each.kind in FIGHTS for each in self.trail)

    @property
    def question(self) -> Question | None:
        return self.questions[0] if self.questions and self.state.phase == "camp" else None

    def rng(self, purpose: str) -> Rng:
        """A separate stream of dice, so that no fight's rolls decide what is found."""
        self.draws += 1
        return Rng(stream(self.seed, f"{purpose} {self.draws}"))

    def count(self, deed: str, more: int = 1) -> None:
        self.deeds = {**self.deeds, deed: self.deeds.get(deed, 0) + more}

    def share_out(self, more: int = 0) -> None:
        """Divides the party's rations among the living heroes."""
        each, spare = divmod(max(0, self.rations + more), len(self.living) or 1)
        for hero in self.state.heroes:
            hero.rations = 0
        for number, hero in enumerate(self.living):
            hero.rations = each + (number < spare)
