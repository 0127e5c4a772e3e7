"""Always the hardest attack that it can pay for, at a foe in reach that the dice chose for it."""

from functools import lru_cache

from engine.ai.focus import focus_of
from engine.ai.footwork import can_flee
from engine.ai.line_brute import advance, attack_command, by_nearness, way_for
from engine.commands import Cast, Command, End, Flee, Guard, Use, Yield
from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rules.costs.price import spent, try_quote
from engine.rules.creatures.targeting import allowed, drawn_by_lot, front_foe, natural_targets
from engine.rules.movement.allowance import has_standard
from engine.rules.positions.ranks import in_front


def command_for(ability: Ability, target: Creature) -> Command:
    return _command(ability, target.id)


@lru_cache(maxsize=1024)
def _command(ability: Ability, target: str) -> Command:
    """Cached, since a frozen command takes longer to make than to find."""
    return Cast(ability.id, target) if ability.casting else Use(ability.id, target)


def brute(state: State, doer: Creature) -> Command:
    if doer.omen and (promised := announced_attack(state, doer)):
        return promised
    if state.ground:
        return _on_the_line(state, doer)
    strained = None
    for attack in doer.sheet.attacks:
        if attack.simple and attack.cost <= (doer.sp if attack.fuel == "sp" else doer.mp):
            if target := _target(state, doer, attack):
                return _command(attack, target.id)
            continue
        if not (price := try_quote(state, doer, attack)) or not (target := _target(state, doer, attack)):
            continue
        if not price.hp and not price.overcast:
            return _command(attack, target.id)
        if strained is None or (strained[2] and not price.overcast):
            strained = attack, target, price.overcast
    if way_out := give_up_if_spent(state, doer):
        return way_out
    if strained and spent(state, doer):
        return command_for(strained[0], strained[1])
    return close_in(state, doer) or Guard()


def _on_the_line(state: State, doer: Creature) -> Command:
    if way_out := fleeing_on(state, doer) or give_up_if_spent(state, doer):
        return way_out
    foes, hardest, strains = by_nearness(state, doer), None, None
    for attack in doer.sheet.attacks if has_standard(doer) else ():
        if (price := try_quote(state, doer, attack)) is None:
            continue
        if price.hp or price.overcast:
            strains = spent(state, doer) if strains is None else strains
            if not strains or (price.overcast and attack is not doer.sheet.attacks[-1]):
                continue
        hardest = hardest or attack
        if found := way_for(state, doer, attack, foes):
            return attack_command(state, doer, *found, command_for(attack, found[1]))
    return advance(state, doer, hardest)


def fleeing_on(state: State, doer: Creature) -> Command | None:
    """One who is in flight keeps to it, and an enemy with no way out yields."""
    if not doer.fleeing or not (doer.side or doer.hero):
        return None
    return Flee() if can_flee(state, doer) else Yield() if doer.side else None


def _target(state: State, doer: Creature, attack: Ability) -> Creature | None:
    """In the front rank, while anyone stands there."""
    if attack.melee and doer.rank != "front" and not in_front(state, doer):
        return None
    if doer.sheet.profile.plan and (focus := focus_of(state, doer)) and allowed(state, doer, attack, focus):
        return focus
    target = front_foe(state, doer)
    if target and not (attack.deed.requires or doer.stats.stops or target.stats.stops):
        return target
    foes = [
        foe
        for foe in natural_targets(state, doer, attack)
        if foe.status == "up" and allowed(state, doer, attack, foe)
    ]
    near = [foe for foe in foes if foe.rank == "front"] or foes
    return drawn_by_lot(doer, near) if near else None


def announced_attack(state: State, doer: Creature) -> Command | None:
    """An announced attack goes where it was announced, if it still can."""
    assert doer.omen
    ability = doer.sheet.abilities[doer.omen.ability]
    target: Creature | None = state.creatures[doer.omen.target]
    if state.ground and target and ability.deed.aim == "foe":
        foes = [target] if target.status == "up" else []
        found = way_for(state, doer, ability, foes) or way_for(state, doer, ability, by_nearness(state, doer))
        if found and found[0].gait != "charge" and try_quote(state, doer, ability):
            return found[0].command(command_for(ability, found[1]), found[1], End())
        return None
    if not (target and target.status == "up" and allowed(state, doer, ability, target)):
        target = _target(state, doer, ability) if ability.deed.aim == "foe" else None
    return command_for(ability, target) if target and try_quote(state, doer, ability) else None


def give_up_if_spent(state: State, doer: Creature) -> Command | None:
    """V9: a spent enemy follows its temperament."""
    temperament = doer.sheet.profile.temperament
    if temperament == "fights-on" or not doer.side or not spent(state, doer):
        return None
    return Flee() if temperament == "flees" and (not state.ground or can_flee(state, doer)) else Yield()


def close_in(state: State, doer: Creature) -> Command | None:
    """A sprint to the front, for one that can do nothing from behind."""
    if in_front(state, doer):
        return None
    for _, ability in sorted(doer.sheet.abilities.items()):
        if ability.sprints and (price := try_quote(state, doer, ability)) and price.hp < doer.hp:
            return command_for(ability, doer)
    return None
