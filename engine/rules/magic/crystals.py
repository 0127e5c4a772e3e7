"""Charging and drawing crystals, one for one (L5)."""

from engine.commands import Charge, Draw
from engine.errors import Refusal
from engine.events import Log, Stored
from engine.model.creature import Creature
from engine.model.sheet import Price
from engine.model.state import State
from engine.rules.costs.anima import quote_anima, spend_anima
from engine.rules.fight.perform import finish_action
from engine.schema.fields import TENTHS, Tenths


def _choose(doer: Creature, command: Charge | Draw, limits: list[Tenths], verb: str) -> tuple[int, Tenths]:
    """Which crystal, and how much. `limits` is the most that each could move."""
    crystals = doer.sheet.crystals
    named = [number for number, each in enumerate(crystals) if command.crystal in (None, each.id)]
    if not named:
        raise Refusal(f"{doer.name} carries no {command.crystal or 'crystal'}.")
    number = max(named, key=limits.__getitem__)
    amount = limits[number] if command.ap is None else command.ap
    if not 0 < amount <= limits[number]:
        most = f"{limits[number] / TENTHS:g} AP at most" if limits[number] else "nothing"
        raise Refusal(f"{doer.name} can {verb} {most} as things stand.")
    return number, amount


def room_in_crystals(creature: Creature) -> list[Tenths]:
    crystals = zip(creature.sheet.crystals, creature.crystals, strict=True)
    return [each.capacity * TENTHS - held for each, held in crystals]


def quote_charge(state: State, doer: Creature, command: Charge) -> tuple[int, Price]:
    number, amount = _choose(doer, command, [min(doer.ap, each) for each in room_in_crystals(doer)], "store")
    return number, quote_anima(state, doer, amount)


def quote_draw(doer: Creature, command: Draw) -> tuple[int, Tenths]:
    return _choose(doer, command, [min(held, doer.sheet.ap - doer.ap) for held in doer.crystals], "draw")


def _store(doer: Creature, number: int, amount: Tenths, log: Log) -> None:
    doer.crystals = tuple(held + amount * (each == number) for each, held in enumerate(doer.crystals))
    log.append(Stored(doer.id, doer.sheet.crystals[number].name, amount))


def charge_crystal(state: State, doer: Creature, command: Charge, log: Log) -> None:
    number, price = quote_charge(state, doer, command)
    spend_anima(doer, price)
    _store(doer, number, price.ap, log)
    finish_action(state, doer, price, log)


def draw_crystal(state: State, doer: Creature, command: Draw, log: Log) -> None:
    number, amount = quote_draw(doer, command)
    doer.ap += amount
    _store(doer, number, -amount, log)
    finish_action(state, doer, None, log)
