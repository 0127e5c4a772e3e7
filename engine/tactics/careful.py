"""Weighs every deed against its price: heals, focuses fire, rations points, and leaves a lost fight."""

from collections.abc import Iterator

from engine import commands as c
from engine.creatures.checks import check_bonus, check_chance
from engine.creatures.creature import FOES, PARTY, Creature
from engine.creatures.sheet import Ability
from engine.deeds.aim import allowed, covered, natural_targets, standing
from engine.deeds.forecast import works_chance
from engine.deeds.perform import must_foretell
from engine.deeds.price import offer, spent
from engine.errors import Refusal
from engine.fight.leaving import parley_terms, retreat_is_free
from engine.magic.composing import compose
from engine.magic.counterspell import pending_spell, quote_counter
from engine.magic.improvising import quote_reversal
from engine.magic.mythic import highest_spell_level, quote_mage_strike
from engine.rulebook.fields import TENTHS
from engine.state import State
from engine.tactics.brute import brute, command_for, keep_promise, lose_heart
from engine.tactics.worth import HORIZON, cost, payload_worth, removal, threat, worth

Choice = tuple[float, c.Command]
SWIFT_FIRST = 1000.0


def careful(state: State, doer: Creature) -> c.Command:
    if doer.omen and (promised := keep_promise(state, doer)):
        return promised
    if way_out := (_leave(state) if doer.hero else lose_heart(state, doer)):
        return way_out
    choices = [*_deeds(state, doer), *_mage_strikes(state, doer), *_sundries(state, doer)]
    value, best = max(choices, key=lambda choice: choice[0], default=(0.0, c.Guard()))
    if value > 0:
        return best
    # An enemy that fights on does so to the death, however little it gains (V9).
    return c.Guard() if doer.hero else brute(state, doer)


def _leave(state: State) -> c.Command | None:
    """How long each side would need to finish the other says whether the fight is lost."""

    def might(side: int) -> float:
        up = standing(state, side)
        return sum(each.hp for each in up) * sum(threat(each.sheet) for each in up)

    ours, theirs = might(PARTY), might(FOES)
    if ours < theirs and retreat_is_free(state):
        return c.Retreat()
    bloodied = any(hero.status != "up" for hero in state.heroes)
    return c.Flee() if bloodied and ours * 6 < theirs else None


def best_aim(state: State, doer: Creature, ability: Ability) -> tuple[float, Creature] | None:
    """The target on which a deed does most good, and how much."""
    best, seen = None, set()
    area = ability.deed.area
    targets = natural_targets(state, doer, ability)
    for number, target in enumerate(targets):
        group = target.id if area == "one" else target.rank if area == "rank" else area
        if group in seen or not allowed(state, doer, ability, target):
            continue
        seen.add(group)
        value = sum(worth(state, doer, ability, each) for each in covered(state, ability, target))
        if doer.side and number == state.order.index(doer.id) % len(targets):
            # Each enemy has a hero whom it would rather go for, so that they don't all pick one.
            value *= 1.3
        if best is None or value > best[0]:
            best = value, target
    return best


def _weigh(state: State, doer: Creature, ability: Ability) -> tuple[float, Creature] | None:
    price = offer(state, doer, ability)
    if price is None or (aim := best_aim(state, doer, ability)) is None:
        return None
    if price.hp and doer.side and not spent(state, doer):
        return None
    value = aim[0]
    if ability.on_self:
        harm, good = payload_worth(state, doer, ability.on_self, doer)
        value += good - harm
    value *= works_chance(state, doer, ability) * (0.8 if must_foretell(state, doer, ability) else 1)
    value -= cost(doer, price) + (4 if ability.stock is not None else 0)
    return value + (SWIFT_FIRST if ability.deed.swift and value > 0 else 0), aim[1]


def _deeds(state: State, doer: Creature) -> Iterator[Choice]:
    for ability in doer.sheet.abilities.values():
        if weighed := _weigh(state, doer, ability):
            yield weighed[0], command_for(ability, weighed[1])
    if doer.sheet.improvises:
        for recipe in state.book.improvising.instincts:
            if weighed := _weigh(state, doer, compose(state.book, doer, recipe)):
                yield weighed[0], c.Compose(recipe, weighed[1].id)


def _mage_strikes(state: State, doer: Creature) -> Iterator[Choice]:
    if not doer.mythic_power:
        return
    ap = min(highest_spell_level(doer), max(0, doer.ap - doer.sheet.reserve) // TENTHS)
    for energy in state.book.rules.mage_strike_energies:
        try:
            ability, price = quote_mage_strike(state, doer, ap, energy)
        except Refusal:
            return
        if (aim := best_aim(state, doer, ability)) and (value := aim[0] - cost(doer, price) - 3) > 0:
            yield SWIFT_FIRST + value, c.MageStrike(aim[1].id, ap, energy)


def _sundries(state: State, doer: Creature) -> Iterator[Choice]:
    if doer.rations and not doer.sp:
        yield 0.5, c.Eat()
    if (stored := max(doer.crystals, default=0)) and doer.ap * 4 <= doer.sheet.ap:
        yield min(stored, doer.sheet.ap - doer.ap) / TENTHS * 2.0, c.Draw()
    for friend in standing(state, doer.side):
        for held in friend.alterations:
            if not held.alteration.helpful and held.cost <= doer.mp and doer.sheet.improvises:
                price = quote_reversal(state, doer, held.alteration.id, friend)
                gain = HORIZON * held.alteration.worth * threat(friend.sheet)
                yield gain - cost(doer, price), c.Reverse(held.alteration.id, friend.id)
    if doer.hero:
        for foe in standing(state, FOES):
            try:
                dc = sum(amount for _, amount in parley_terms(state, doer, foe))
            except Refusal:
                continue
            yield 0.8 * check_chance(check_bonus(doer, "cha"), dc) * removal(foe), c.Parley(foe.id)


def answer(state: State, creature: Creature) -> c.Command:
    """Counters a spell that would gain its caster more than countering costs."""
    pending, spell = state.pending, pending_spell(state)
    assert pending
    caster, target = state.creatures[pending.caster], state.creatures[pending.target]
    at_stake = sum(worth(state, caster, spell, each) for each in covered(state, spell, target))
    price, bonus, dc = quote_counter(state, creature)
    return c.Counter() if check_chance(bonus, dc) * (at_stake - cost(creature, price)) > 4 else c.Pass()
