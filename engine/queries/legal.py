"""The commands that whoever holds the turn could give."""

from collections.abc import Iterator

from engine import commands as c
from engine.model.creature import Creature
from engine.model.state import State
from engine.queries.quoting import refusal_of
from engine.rules.creatures.targeting import natural_targets
from engine.rules.magic.mythic import highest_spell_level
from engine.rules.movement.allowance import long_move, run_speed
from engine.rules.positions.line import speed_of
from engine.schema.fields import STEP, TENTHS
from engine.sheets.composing import compose, instincts_of


def legal_commands(state: State) -> list[c.Command]:
    """Each feat and spell at each creature that it is meant for, and the other moves of a turn or a camp.

    Of improvised magic it lists favourites and instincts. It leaves out the GM's commands, and those that
    take free words or numbers.
    """
    return [command for command in _candidates(state) if not refusal_of(state, command)]


def _candidates(state: State) -> Iterator[c.Command]:
    if state.phase == "over":
        yield c.Camp()
        return
    if doer := state.creatures.get(state.active or ""):
        yield from _deeds(state, doer)
        yield from _moves(state, doer) if state.ground else ()
        yield from (c.Parley(foe.id) for foe in state.listed(1 - doer.side))
        yield from (c.Draw(None, crystal.id) for crystal in dict.fromkeys(doer.sheet.crystals))
        yield from (c.Charge(TENTHS, crystal.id) for crystal in dict.fromkeys(doer.sheet.crystals))
        for each in state.creatures.values():
            yield from (c.Reverse(held.alteration.id, each.id) for held in each.alterations)
    yield from (c.Guard(), c.Eat(), c.Retreat(), c.Flee(), c.Yield(), c.Counter(), c.Pass(), c.End())
    if state.phase == "camp":
        yield from (c.Meditate(), c.Refresh(), c.Rest(), c.Wait(), c.Carry(), c.Onward(), c.Fight())
        yield from (c.Turn(hero.id) for hero in state.heroes if hero.able and hero is not doer)


def _moves(state: State, doer: Creature) -> Iterator[c.Command]:
    """To each creature, and in each way as far as it can go, besides a step."""
    for each in state.creatures.values():
        yield c.Move(to=each.id)
        yield from [c.ChargeAt(each.id)] if each.side != doer.side else []
    for way in -1, 1:
        yield from (c.Move(way * feet) for feet in dict.fromkeys((STEP, speed_of(doer))))
        yield from (c.Withdraw(way * long_move(doer)), c.Run(way * run_speed(doer)))
    yield from (c.Move(0, height) for height in (0, doer.height + 2 * STEP))


def _deeds(state: State, doer: Creature) -> Iterator[c.Command]:
    book, sheet = state.book, doer.sheet
    for ability in sheet.abilities.values():
        kind = c.Cast if ability.casting else c.Use
        yield from (kind(ability.id, each.id) for each in natural_targets(state, doer, ability))
    if sheet.improvises:
        for id, (_, recipe) in doer.learning.favourites.items():
            yield from (
                c.Use(id, each.id) for each in natural_targets(state, doer, compose(book, doer, recipe))
            )
        for recipe in instincts_of(doer.sheet):
            targets = natural_targets(state, doer, compose(book, doer, recipe))
            yield from (c.Compose(recipe, each.id) for each in targets)
    for foe in natural_targets(state, doer, sheet.single) if "mage-strike" in sheet.profile.mythic else ():
        for ap in range(highest_spell_level(doer) + 1):
            energies = book.rules.mage_strike_energies[: None if ap else 1]
            yield from (c.MageStrike(foe.id, ap, energy) for energy in energies)
