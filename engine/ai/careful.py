"""Weighs every deed against its price: heals, focuses fire, rations points, and leaves a lost fight."""

from bisect import insort
from collections.abc import Iterator

from engine import commands as c
from engine.ai.appraisals import worth_of_aim
from engine.ai.brute import announced_attack, brute, fleeing_on, give_up_if_spent
from engine.ai.focus import focus_of
from engine.ai.footwork import GUARD, wait_aloft, with_nothing_in_range
from engine.ai.ground_magic import ground_choices
from engine.ai.line_options import Choice, Weighing
from engine.ai.morale import flight_from_defeat
from engine.ai.options import SWIFT_FIRST, best_aim, net_value, options, thrift_of
from engine.ai.threat import HORIZON, removal, threat
from engine.ai.worth import cost
from engine.errors import Refusal
from engine.model.creature import FOES, Creature
from engine.model.state import State
from engine.rules.costs.counterspell import pending_spell, pending_target, quote_counter
from engine.rules.creatures.checks import check_bonus, check_chance
from engine.rules.creatures.targeting import allowed, standing
from engine.rules.fight.leaving import least_parley_dc, parley_chance
from engine.rules.magic.improvising import quote_reversal
from engine.rules.magic.mythic import highest_spell_level, quote_mage_strike
from engine.rules.movement.allowance import has_standard
from engine.rules.positions.questions import within
from engine.schema.fields import TENTHS

PARLEY = 0.8


def careful(state: State, doer: Creature, *, may_leave: bool = True) -> c.Command:
    if doer.omen and (promised := announced_attack(state, doer)):
        return promised
    if state.ground and (fleeing := fleeing_on(state, doer)):
        return fleeing
    if (
        way_out := (may_leave and flight_from_defeat(state, doer))
        if doer.hero
        else give_up_if_spent(state, doer)
    ):
        return way_out
    if state.ground:
        return _on_the_line(state, doer)
    if best := choices(state, doer, 1, thrift_of(state, doer)):
        return best[0][1]
    # An enemy that fights on does so to the death, however little it gains (V9).
    return c.Guard() if doer.hero else brute(state, doer)


def _on_the_line(state: State, doer: Creature) -> c.Command:
    thrift, focus = thrift_of(state, doer), focus_of(state, doer)
    if focus and (best := choices(state, doer, 1, thrift, Weighing(state, doer, 1, thrift, focus))):
        return best[0][1]
    weighing = Weighing(state, doer, 1, thrift)
    best = choices(state, doer, 1, thrift, weighing)
    if best and best[0][0] >= weighing.urge:
        return best[0][1]
    if weighing.waits_aloft and has_standard(doer) and not weighing.ready:
        return best[0][1] if best else wait_aloft(state, doer)
    waiting = with_nothing_in_range(state, doer, weighing.want)
    if best and waiting == GUARD:
        return best[0][1]
    # An enemy that has nowhere better to be fights on, however little it gains (V9).
    return brute(state, doer) if not doer.hero and waiting == GUARD and weighing.post is None else waiting


def choices(
    state: State, doer: Creature, most: int, thrift: float = 1.0, weighing: Weighing | None = None
) -> list[Choice]:
    """The few that gain most over their price, best first."""
    found: list[Choice] = []
    bar = 0.0

    def consider(choice: Choice) -> None:
        nonlocal bar
        if choice[0] > bar:
            insort(found, choice, key=lambda each: -each[0])
            del found[most:]
            bar = found[-1][0] if len(found) == most else 0.0

    if state.ground:
        if not has_standard(doer):
            return []
        for choice in (
            *(weighing or Weighing(state, doer, most, thrift)).choices,
            *ground_choices(state, doer, thrift),
        ):
            consider(choice)
    # A price only ever takes away, so most deeds need no quote.
    for option in () if state.ground else options(state, doer, lambda: bar):
        if (value := net_value(state, doer, option, thrift)) > bar and (
            not option.ability.payload or allowed(state, doer, option.ability, option.target)
        ):
            consider((value, option.command))
    for choice in _other_choices(state, doer):
        consider(choice)
    if doer.hero and state.book.rules.parley:
        charm = check_bonus(doer, "cha")
        for foe in standing(state, FOES):
            if foe.parleys >= 2 or foe.sheet.profile.mindless or (stake := removal(foe)) * PARLEY <= bar:
                continue
            if PARLEY * check_chance(charm, least_parley_dc(state, foe)) * stake > bar:
                consider((PARLEY * _parley_chance(state, doer, foe) * stake, c.Parley(foe.id)))
    return found


def _parley_chance(state: State, doer: Creature, foe: Creature) -> float:
    try:
        return parley_chance(state, doer, foe)
    except Refusal:
        return 0.0


def _mage_strikes(state: State, doer: Creature) -> Iterator[Choice]:
    ap = min(highest_spell_level(doer), max(0, doer.ap - doer.sheet.reserve) // TENTHS)
    for energy in state.book.rules.mage_strike_energies:
        try:
            ability, price = quote_mage_strike(state, doer, ap, energy)
        except Refusal:
            return
        if (aim := best_aim(state, doer, ability)) and (value := aim[0] - cost(state, doer, price) - 3) > 0:
            yield SWIFT_FIRST + value, c.MageStrike(aim[1].id, ap, energy)


def _other_choices(state: State, doer: Creature) -> Iterator[Choice]:
    if doer.mythic_power:
        yield from _mage_strikes(state, doer)
    if doer.rations and not doer.sp and doer.sheet.sp:
        yield 0.5, c.Eat()
    if doer.crystals and (stored := max(doer.crystals)) and doer.ap * 4 <= doer.sheet.ap:
        yield min(stored, doer.sheet.ap - doer.ap) / TENTHS * 2.0, c.Draw()
    for friend in standing(state, doer.side):
        for held in friend.alterations:
            near = within(state, doer, friend, state.book.rules.usual_range)
            if not held.alteration.helpful and held.cost <= doer.mp and doer.sheet.improvises and near:
                price = quote_reversal(state, doer, held.alteration.id, friend)
                gain = HORIZON * held.alteration.worth * threat(friend.sheet)
                yield gain - cost(state, doer, price), c.Reverse(held.alteration.id, friend.id)


def answer(state: State, creature: Creature) -> c.Command:
    """Counters a spell that would gain its caster more than countering costs."""
    pending, spell = state.pending, pending_spell(state)
    assert pending
    caster, target = state.creatures[pending.caster], pending_target(state)
    at_stake = worth_of_aim(state, caster, spell, target)
    price, bonus, dc = quote_counter(state, creature)
    return (
        c.Counter() if check_chance(bonus, dc) * (at_stake - cost(state, creature, price)) > 4 else c.Pass()
    )
