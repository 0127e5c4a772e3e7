"""What a seat sees. What it may not know is absent from its view."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve, frozen

from engine import events as e
from engine.dice import Dice
from engine.model.creature import CastingRecord, Creature
from engine.model.sheet import Price, Sheet
from engine.model.state import State
from engine.rules.costs.price import spent
from engine.schema.book import Rulebook
from engine.schema.effects import Summon
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.refresh import refresh_stats

UNHURT, HURT, BLOODIED = 4, 3, 1
"""The only HP that a standing foe has in a hidden view."""


@frozen
class View:
    version: int
    """To be given back to `Game.submit`."""
    state: State
    events: tuple[e.Event, ...]
    """What led to this state."""
    to_act: bool
    """Whether this seat holds the turn."""
    hidden: bool
    """Whether the foes' numbers are left out."""


def without_dice(state: State) -> State:
    """A copy that tells nothing of the rolls to come."""
    seen = state.copy()
    seen.rng = 0
    for creature in seen.creatures.values():
        creature.faces = ()
    return seen


def hidden_state(state: State) -> State:
    """Each foe keeps what anyone could see: its name, look, rank and conditions, and roughly how it fares."""
    seen = without_dice(state)
    seen.book, seen.scenario = _without_bestiary(state.book), evolve(state.scenario, enemies=(), then=())
    seen.scenario = evolve(seen.scenario, book=seen.book)
    seen.creatures = {
        id: _stand_in(state, each) if each.side else each for id, each in seen.creatures.items()
    }
    seen.waiting, seen.counts = tuple(each for each in seen.waiting if not each.side), ()
    if seen.pending and state.creatures[seen.pending.caster].side:
        seen.pending = evolve(seen.pending, price=Price())
    seen.sort_into_sides()
    return seen


def players_state(state: State) -> State:
    """A real table as its players know it: without the foes' numbers, the unseen, or the GM's notes."""
    seen = hidden_state(state)
    seen.creatures = {
        id: each for id, each in seen.creatures.items() if not state.creatures[id].unseen or each.hero
    }
    for each in seen.creatures.values():
        each.notes = ()
    seen.order = tuple(id for id in seen.order if id in seen.creatures)
    seen.delaying = tuple(id for id in seen.delaying if id in seen.creatures)
    seen.active = seen.active if seen.active in seen.creatures else None
    seen.sort_into_sides()
    return seen


@lru_cache(maxsize=2)
def _without_bestiary(book: Rulebook) -> Rulebook:
    deeds = [*book.spells.values(), *book.feats.values()]
    summoned = {each.creature for deed in deeds for each in deed.effects if isinstance(each, Summon)}
    return evolve(book, enemies={id: each for id, each in book.enemies.items() if id in summoned})


@lru_cache(maxsize=64)
def _blank(sheet: Sheet) -> Sheet:
    real = sheet.profile
    profile = Profile(
        name=real.name,
        sprite=real.sprite,
        kind=sheet.kind,
        boss=real.boss,
        size=real.size,
        speed=real.speed,
        fly=real.fly,
        reach=sheet.reach,
        hp=UNHURT,
        mythic_tier=min(1, real.mythic_tier),
    )
    return build_sheet(profile, _without_bestiary(sheet.book))


def _stand_in(state: State, foe: Creature) -> Creature:
    sheet = _blank(foe.sheet)
    health = UNHURT if foe.hp == foe.max_hp else BLOODIED if foe.hurt else HURT
    seen = Creature(
        id=foe.id,
        name=foe.name,
        sheet=sheet,
        side=foe.side,
        rank=foe.rank,
        stats=sheet.stats,
        hp=health if foe.hp else BLOODIED if foe.status == "up" else 0,
        sp=0 if spent(state, foe) else sheet.sp,
        mp=0,
        ap=0,
        status=foe.status,
        generation=foe.generation,
        conditions=tuple(
            evolve(each, dc=0, level=0, charges=min(1, each.charges)) for each in foe.conditions
        ),
        alterations=foe.alterations,
        casting_record=CastingRecord(overcasts=foe.casting_record.overcasts),
        guarding=foe.guarding,
        fate=foe.fate,
        parleys=foe.parleys,
        at=foe.at,
        height=foe.height,
        actions=foe.actions,
        opportunities=foe.opportunities,
        fleeing=foe.fleeing,
    )
    refresh_stats(seen)
    seen.omen = foe.omen
    return seen


def hidden_events(events: Iterable[e.Event], state: State) -> tuple[e.Event, ...]:
    """One for each. A number that would tell of a foe's sheet or meters is 0, or its event is a `Hinted`."""
    foes = {id for id, each in state.creatures.items() if each.side}
    return tuple(_hidden(event, foes) for event in events)


def _hidden(event: e.Event, foes: set[str]) -> e.Event:
    theirs = getattr(event, "who", None) in foes
    match event:
        case e.FightBegan():
            rolls = tuple((id, face, 0 if id in foes else bonus) for id, face, bonus in event.initiative)
            return evolve(event, initiative=rolls)
        case e.Attacked():
            return evolve(
                event, bonus=0 if theirs else event.bonus, ac=0 if event.target in foes else event.ac
            )
        case e.Rolled():
            return evolve(event, bonus=0 if theirs else event.bonus, dc=0)
        case e.Harmed() if theirs or event.by in foes:
            notes = ("immune",) if "immune" in event.notes else ()
            return evolve(event, dice=Dice(), rolled=event.amount, hp=0 if theirs else event.hp, notes=notes)
        case e.Acted() | e.Countered() if theirs:
            return evolve(event, price=Price())
        case e.Restored() if theirs and (event.hp or event.sp or event.mp or event.ap):
            return e.Hinted(event.who, "recovered")
        case e.Bolstered() if theirs:
            return e.Hinted(event.who, "recovered")
        case e.Slipped() | e.Divided() if theirs:
            return e.Hinted(event.who, "drained")
        case e.Strained() if theirs:
            return e.Hinted(event.who, "strained")
        case e.Drained() if theirs:
            return e.Hinted(event.who, "drained")
        case e.Stored() if theirs:
            return e.Hinted(event.who, "stored")
        case e.Ruled() if theirs:
            return e.Hinted(event.who, "ruled")
        case _:
            return event
