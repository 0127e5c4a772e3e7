"""Using mythic powers (Y1 to Y3)."""

from functools import lru_cache

from attrs import evolve

from engine.commands import Counter, MageStrike, Pass
from engine.errors import Refusal
from engine.events import Acted, Countered, Log
from engine.model.creature import Creature
from engine.model.sheet import Ability, Payload, Price, Sheet
from engine.model.state import State
from engine.rules.costs.anima import backlash, quote_anima, spend_anima
from engine.rules.costs.counterspell import pending_spell, pending_target, quote_counter
from engine.rules.costs.price import check_swift, quote
from engine.rules.creatures.checks import passes
from engine.rules.creatures.targeting import check_aim
from engine.rules.deeds.resolve import resolve
from engine.rules.fight.perform import ask, finish_action
from engine.rules.movement.allowance import takes_whole_turn
from engine.schema.effects import Damage
from engine.schema.fields import TENTHS


def highest_spell_level(creature: Creature) -> int:
    return _highest_level(creature.sheet)


@lru_cache(maxsize=64)
def _highest_level(sheet: Sheet) -> int:
    spells = [each.casting.level for each in sheet.abilities.values() if each.casting]
    return max([0, *spells, *(caster.usual_level for caster in sheet.casters)])


def quote_mage_strike(state: State, doer: Creature, ap: int, energy: str) -> tuple[Ability, Price]:
    rules, single = state.book.rules, doer.sheet.single
    if "mage-strike" not in doer.sheet.profile.mythic:
        raise Refusal(f"{doer.name} does not have Mage Strike.")
    if not doer.mythic_power:
        raise Refusal(f"{doer.name} has no mythic power left until a long rest.")
    check_swift(state, doer)
    if not single.melee:
        raise Refusal(f"Mage Strike is a melee attack, and {doer.name} has none.")
    if energy not in rules.mage_strike_energies:
        raise Refusal(f"Mage Strike's energy is one of {', '.join(rules.mage_strike_energies)}.")
    if not 0 <= ap <= (highest := highest_spell_level(doer)):
        raise Refusal(f"{doer.name} can put 0 to {highest} AP into Mage Strike, by highest spell level.")
    points, anima = quote(state, doer, single), quote_anima(state, doer, ap * TENTHS)
    return _mage_strike(doer.sheet, ap, energy), evolve(anima, sp=points.sp, hp=points.hp)


@lru_cache(maxsize=256)
def _mage_strike(sheet: Sheet, ap: int, energy: str) -> Ability:
    """Made once, so that tactics remember what it does."""
    rules, single = sheet.book.rules, sheet.single
    blow, surge = single.blows[0], Damage(dice=rules.mage_strike_dice.times(ap), type=energy)
    return evolve(
        single,
        id="mage-strike",
        name="Mage Strike",
        deed=evolve(single.deed, swift=True),
        blows=(evolve(blow, bonus=blow.bonus + rules.mage_strike_bonus * ap, ignores_dr=True),),
        payload=Payload(effects=(surge,), dc=rules.shake_dc) if ap else None,
    )


def mage_strike(state: State, doer: Creature, command: MageStrike, log: Log) -> None:
    target = state.find(command.target)
    ability, price = quote_mage_strike(state, doer, command.ap, command.energy)
    check_aim(state, doer, ability, target)
    log.append(Acted(doer.id, ability.id, ability.name, target.id, ability.fuel, price))
    doer.mythic_power -= 1
    doer.sp -= price.sp
    spend_anima(doer, price)
    resolve(state, doer, ability, target, log, price.hp)
    finish_action(state, doer, price, log, swift=True)


def counter(state: State, creature: Creature, command: Counter, log: Log) -> None:
    """The use of mythic power goes first, the AP only if the spell is identified."""
    assert state.pending
    price, bonus, dc = quote_counter(state, creature)
    creature.mythic_power -= 1
    creature.reacted = True
    if not passes(state, creature, "level", bonus, dc, "identify", log):
        let_pass(state, creature, Pass(), log)
        return
    spend_anima(creature, price)
    log.append(Countered(creature.id, state.pending.caster, state.pending.spell, price))
    backlash(state, creature, price, log)
    _resume(state, log, countered=True)


def let_pass(state: State, creature: Creature, command: Pass, log: Log) -> None:
    assert state.pending
    if others := state.pending.to_ask[1:]:
        ask(state, evolve(state.pending, to_ask=others), log)
    else:
        _resume(state, log, countered=False)


def _resume(state: State, log: Log, *, countered: bool) -> None:
    pending, spell, target = state.pending, pending_spell(state), pending_target(state)
    assert pending
    state.phase, state.pending, state.active = "turn", None, pending.caster
    caster = state.creatures[pending.caster]
    if not countered:
        resolve(state, caster, spell, target, log, pending.price.hp, pending.price)
    finish_action(state, caster, pending.price, log, spell.deed.swift, whole=takes_whole_turn(caster, spell))
