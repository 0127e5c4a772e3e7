"""The GM's commands for a real table, where the map is on the table and nothing waits for a legal move."""

from attrs import evolve

from engine.commands import Act, Hide, Ley, Note, Pay, Rename, Sap
from engine.dice import Dice
from engine.errors import Refusal
from engine.events import Acted, Log, Ruled, Travelled
from engine.model.creature import ActiveNote, Creature, Fate
from engine.model.sheet import Ability, Price
from engine.model.sources import Point, Source
from engine.model.state import State
from engine.names import did_you_mean, slug
from engine.rules.costs.anima import quote_anima, spend_anima
from engine.rules.costs.price import charge, pay_health_and_risks, quote_anyway, quote_points
from engine.rules.creatures.lasting_harm import drain_levels, heal_ability, keep_levels, sap, settle_body
from engine.rules.deeds.calculation import as_cast, blows_of
from engine.rules.deeds.resolve import affect
from engine.rules.gm import GM_CAUSE, carry_on, present
from engine.schema.effects import AbilityDamage
from engine.schema.fields import TENTHS
from engine.schema.rules import Rules
from engine.sheets.spellcasting import borrowed_spell

MAX_NOTES = 20


def deeds_of(creature: Creature) -> dict[str, Ability]:
    """By id: all that is on its sheet, and each weapon of a full attack as one blow."""
    deeds, rules = dict(creature.sheet.abilities), creature.sheet.book.rules
    for each in creature.sheet.abilities.values():
        for blow in each.blows if each.deed.id in (rules.melee_feat, rules.ranged_feat) else ():
            if len(each.blows) > 1 and (id := slug(blow.name)) not in deeds:
                deeds[id] = evolve(creature.sheet.single, name=blow.name.capitalize(), blows=(blow,))
    return deeds


def act(state: State, command: Act, log: Log) -> None:
    """Pays for a deed and rolls it against exactly these targets. The turn goes on."""
    doer = present(state, command.name)
    deeds, targets = deeds_of(doer), [present(state, each) for each in command.targets]
    if command.deed not in deeds and (spell := state.book.spells.get(command.deed)):
        deeds[spell.id] = borrowed_spell(doer.sheet, spell, state.book.rules, anyway=True)
    if command.deed not in deeds:
        raise Refusal(f'{doer.name} has nothing called "{command.deed}".{did_you_mean(command.deed, deeds)}')
    ability = deeds[command.deed]
    price = quote_anyway(state, doer, ability, log)
    aimed_at = targets[0] if len(targets) == 1 else doer
    log.append(Acted(doer.id, ability.id, ability.name, aimed_at.id, ability.fuel, price))
    charge(state, doer, ability, price, log)
    state.flanking = command.flanking
    for share, whom in _shares(doer, as_cast(doer, ability) if ability.casting else ability, targets):
        blows = tuple(evolve(each, bonus=each.bonus + command.bonus) for each in share.blows)
        affect(state, doer, evolve(share, blows=blows), whom, log, price.hp, price)
    state.flanking = False
    pay_health_and_risks(state, doer, price, log)
    carry_on(state, log)


def _shares(
    doer: Creature, ability: Ability, targets: list[Creature]
) -> list[tuple[Ability, list[Creature]]]:
    """Several blows are dealt out among several targets in turn. Anything else lands on each."""
    blows = blows_of(doer, ability)
    if len(targets) < 2 or len(blows) < 2:
        return [(ability, targets)] if targets else []
    return [
        (evolve(ability, blows=blows[number :: len(targets)], full=False), [target])
        for number, target in enumerate(targets[: len(blows)])
    ]


def pay(state: State, command: Pay, log: Log) -> None:
    """Points for something that the game need not have. What is short comes out of HP (V6)."""
    creature, meter, amount = present(state, command.name), command.meter, command.amount
    if meter == "mythic":
        if amount > creature.mythic_power:
            raise Refusal(f"{creature.name} has {creature.mythic_power} mythic power left.")
        creature.mythic_power -= amount
        log.append(Ruled(creature.id, "mythic power", str(creature.mythic_power)))
        return
    if meter == "ap":
        price = quote_anima(state, creature, amount * TENTHS)
    elif meter not in state.book.rules.point_meters:
        raise Refusal(f"There are no {meter.upper()} at this table.")
    else:
        price = quote_points(creature, meter, amount)
    _spend(state, creature, price, log)


def _spend(state: State, creature: Creature, price: Price, log: Log) -> None:
    log.append(Acted(creature.id, "pay", "points", creature.id, "none", price))
    creature.sp -= price.sp
    creature.mp -= price.mp
    spend_anima(creature, price)
    pay_health_and_risks(state, creature, price, log)
    carry_on(state, log)


def sap_or_restore(state: State, command: Sap, log: Log) -> None:
    creature, what, amount = present(state, command.name), command.what, command.amount
    fate = Fate(None, GM_CAUSE)
    if what == "levels" and amount > 0:
        drain_levels(state, creature, amount, state.book.rules.shake_dc, fate, log)
    elif what == "levels":
        keep_levels(creature, creature.harm.levels[-amount:], GM_CAUSE, log)
    elif amount > 0:
        effect = AbilityDamage(ability=what, dice=Dice(flat=amount), drain=command.drain)
        sap(state, creature, effect, amount, fate, log)
    else:
        heal_ability(creature, what, -amount, command.drain, GM_CAUSE, log)
    settle_body(state, creature, fate, log)
    carry_on(state, log)


def note(state: State, command: Note, log: Log) -> None:
    """The same words again renew a note, or with no rounds, strike it out."""
    creature, text = state.find(command.name), command.text
    others = tuple(each for each in creature.notes if slug(each.text) != slug(text))
    if others != creature.notes and not command.rounds:
        creature.notes = others
        log.append(Ruled(creature.id, text, "over"))
        return
    if len(others) >= MAX_NOTES:
        raise Refusal(f"A creature holds {MAX_NOTES} notes at most.")
    clock = state.creatures[state.active or creature.id]
    clock.timing |= bool(command.rounds)
    creature.notes = (*others, ActiveNote(text, command.rounds, clock.id))
    log.append(Ruled(creature.id, "note", text))


def hide(state: State, command: Hide, log: Log) -> None:
    creature = state.find(command.name)
    creature.unseen = command.on
    log.append(Ruled(creature.id, "presence", "hidden from the players" if command.on else "known"))


def rename(state: State, command: Rename, log: Log) -> None:
    """Its id stays as it was."""
    creature = state.find(command.name)
    was, creature.name = creature.name, command.to
    log.append(Ruled(creature.id, "old name", was))


def ordinary_leyline(rules: Rules, at: Point, miles: float) -> Source:
    usual, x = rules.sources["leyline"], at[0] - miles
    path = (x, at[1] - usual.range), (x, at[1] + usual.range)
    return Source(kind="leyline", name="Leyline", path=path, potency=usual.potency, range=usual.range)


def set_ley(state: State, command: Ley, log: Log) -> None:
    """One ordinary leyline so far off takes the place of the land's own sources. Lanterns stay."""
    site = state.site
    sources = [each for each in site.sources if each.kind == "lantern"]
    if command.miles is not None:
        sources.append(ordinary_leyline(state.book.rules, site.at, command.miles))
    state.site = evolve(site, sources=tuple(sources), dead_zone=command.dead)
    log.append(Travelled(*site.at, state.site.share))
