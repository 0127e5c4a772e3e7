"""A creature as a phone shows it."""

from typing import NamedTuple

from engine import State
from engine.model.creature import Creature
from tui.art.figures import Gauge, gauges, sprite_id
from tui.art.statuses import statuses
from tui.text.words import place_words


class Card(NamedTuple):
    id: str
    name: str
    sprite: str
    foe: bool
    status: str
    meters: list[Gauge]
    marks: str
    player: str = ""
    intent: str = ""
    deadly: bool = False
    active: bool = False


def sprite_for(creature: Creature) -> str:
    return sprite_id(creature.sheet.profile, creature.side) or "stranger"


def card_of(state: State, creature: Creature, *, hidden: bool = False) -> Card:
    """`state` is as the seat may know it."""
    marks = [text for text, _ in statuses(state, creature, hidden)]
    if creature.status == "up" and state.fighting and not state.tracked:
        marks.insert(0, place_words(creature.at, creature.height) if state.ground else creature.rank)
    meters = gauges(creature, hidden) if creature.status in ("up", "down") else []
    active = state.fighting and state.active == creature.id
    side = bool(creature.side)
    return Card(
        creature.id,
        creature.name,
        sprite_for(creature),
        side,
        creature.status,
        meters,
        ", ".join(marks),
        active=active,
    )
