"""One price: what `quote` says is what is charged, previewed and weighed by tactics (V4 to V6, V8)."""

from engine.errors import Refusal
from engine.events import Log, Noted, Strained
from engine.model.creature import Creature
from engine.model.sheet import Ability, Fuel, Price
from engine.model.state import State
from engine.rules.costs.anima import backlash, count_overcast, practise, quote_spell, spend_anima
from engine.rules.costs.daily import count_use, uses_left
from engine.rules.creatures.conditions import recharge, stopped_by
from engine.rules.creatures.health import wound
from engine.rules.reckoning import spell_price
from engine.schema.features import Moment


def quote(state: State, doer: Creature, ability: Ability) -> Price:
    """Raises `Refusal` if it can't be done, whoever the target."""
    if not ability.simple:
        _check_ready(state, doer, ability)
        if ability.fuel == "ap":
            return quote_spell(state, doer, ability)
    cost = ability.cost
    if not doer.stats.plain:
        if ability.full and "full-attacks" in doer.stats.stops:
            return quote_points(doer, ability.fuel, min(cost, doer.sheet.single.cost))
        if cost and (shift := doer.stats.rare.get(f"{ability.fuel}-cost")):
            cost = max(1, cost + shift)
    if cost <= (doer.sp if ability.fuel == "sp" else doer.mp):
        return ability.price if cost == ability.cost else quote_points(doer, ability.fuel, cost)
    if ability.heals:
        held = f"{doer.sp} SP" if ability.fuel == "sp" else f"{doer.mp} MP"
        raise Refusal(f"Healing cannot be paid for in HP: it costs {cost}, and {doer.name} has {held}.")
    return quote_points(doer, ability.fuel, cost, borrows="either-meter" in doer.stats.can)


def quote_points(doer: Creature, fuel: Fuel, cost: int, *, borrows: bool = False) -> Price:
    """With `borrows`, the other meter pays before health does."""
    paid = min(cost, doer.sp if fuel == "sp" else doer.mp)
    lent = min(cost - paid, doer.mp if fuel == "sp" else doer.sp) if borrows else 0
    short = cost - paid - lent
    if short > doer.hp:
        raise Refusal(f"{doer.name} is {short} {fuel.upper()} short, and has only {doer.hp} HP to pay with.")
    return Price(sp=paid, mp=lent, hp=short) if fuel == "sp" else Price(mp=paid, sp=lent, hp=short)


def quote_anyway(state: State, doer: Creature, ability: Ability, log: Log) -> Price:
    """The GM's word is final: what the rules would refuse is told, and paid for as far as it can be."""
    try:
        return quote(state, doer, ability)
    except Refusal as refusal:
        log.append(Noted("allowed", doer.id, refusal.reason))
        return spell_price(state, doer, ability) if ability.fuel == "ap" else Price()


def try_quote(state: State, doer: Creature, ability: Ability) -> Price | None:
    try:
        return quote(state, doer, ability)
    except Refusal:
        return None


def _check_ready(state: State, doer: Creature, ability: Ability) -> None:
    deed = ability.deed
    if deed.action == "move" and state.ground:
        if doer.actions.move or (doer.actions.standard and "full-attacks" in doer.stats.stops):
            raise Refusal(f"{doer.name} has no move action left this turn.")
    elif deed.swift and deed.action != "free":
        check_swift(state, doer)
    if ability.sprints and not doer.stats.stops.isdisjoint(("sprinting", "moving")):
        holding = stopped_by(doer, "sprinting", "moving")
        raise Refusal(f"{doer.name} is {holding.name.lower() if holding else 'too heavy'} and cannot sprint.")
    if uses_left(doer, ability) == 0:
        gone = f"{doer.name} has none left."
        raise Refusal(f"{ability.name} is used up until a long rest." if ability.stock is None else gone)
    for id, ready in doer.recharging:
        if id == (deed.waits_with or ability.id) and state.round < ready:
            raise Refusal(f"{ability.name} is not ready again until round {ready}.")


def check_swift(state: State, doer: Creature) -> None:
    if state.swift_spent and state.phase != "camp" and state.active == doer.id and not state.tracked:
        raise Refusal(f"{doer.name} has no swift action left this turn.")


def charge(state: State, doer: Creature, ability: Ability, price: Price, log: Log) -> None:
    """Takes the points. Health and the caster's own risks wait for `pay_health_and_risks`."""
    doer.sp -= price.sp
    doer.mp -= price.mp
    if ability.simple:
        return
    deed = ability.deed
    spend_anima(doer, price)
    if ability.casting or deed.uses:
        count_use(doer, ability)
        count_overcast(doer, price)
    if ability.fuel == "ap":
        practise(state, doer, ability, log)
    if ability.stock is not None:
        doer.used += (ability.id,)
    recharge(state, doer, ability)


def pay_health_and_risks(state: State, doer: Creature, price: Price, log: Log) -> None:
    """The deed resolves first; then the body pays."""
    if price.hp and doer.hp:
        log.append(Strained(doer.id, min(price.hp, doer.hp)))
        wound(state, doer, price.hp, None, "overexertion", log)
        _note(state, doer, "strains")
    if price.will_dc or price.overcast:
        was = doer.fatigue
        backlash(state, doer, price, log)
        if price.overcast:
            _note(state, doer, "overcasts")
        if doer.fatigue > was:
            _note(state, doer, "tires")


def _note(state: State, doer: Creature, moment: Moment) -> None:
    if moment in doer.stats.triggers and state.fighting:
        state.queue(moment, doer)


def spent(state: State, creature: Creature) -> bool:
    """It can pay for none of its attacks (V9)."""
    for attack in creature.sheet.attacks:
        price = try_quote(state, creature, attack)
        if price is not None and not price.hp and not price.overcast:
            return False
    return True
