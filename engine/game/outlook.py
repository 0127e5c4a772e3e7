"""A real table's odds as it goes, and the smallest change that would ease a likely wipe."""

from collections.abc import Callable, Iterator

from attrs import evolve, frozen

from engine import commands as c
from engine.machine import apply
from engine.model.creature import FOES, PARTY, Creature
from engine.model.state import State
from engine.rules.creatures.targeting import standing
from engine.rules.fight.aftermath import settle
from engine.rules.fight.turns import end_turn
from engine.schema.challenge import xp_for
from engine.simulation.tally import Runner, Tally, Watch
from engine.simulation.trial import Trial

GLANCE, STUDY, TRY = 40, 200, 60
"""Runs: for a first figure, for the last, and for each change that is tried."""
LIKELY = 0.25
"""The chance of a wipe from which the GM is warned."""


@frozen
class Easing:
    """`size` is the share of the foes' strength that it takes away."""

    names: tuple[str, ...]
    commands: tuple[c.Command, ...]
    size: float
    cut: float = 0.0
    """The share of their HP that those who are weakened lose."""


@frozen
class Outlook:
    runs: int
    win: float
    wipe: float
    lost: float
    """The mean number of heroes who are yet to be lost."""
    easing: Easing | None = None
    wipe_if_eased: float = 0.0


def as_rehearsed(state: State, *, acted: bool = False) -> State:
    """The position for tactics to play on, with no running away. `acted` ends this turn first."""
    scenario = evolve(state.scenario, then=(), conduct=evolve(state.scenario.conduct, runs="never"))
    played = evolve(state.copy(), scenario=scenario, tracked=False, leg=0, delaying=())
    settle(played, [])
    holder = played.creatures.get(played.active or "")
    if played.fighting and holder and (acted or not holder.able):
        end_turn(played, holder, [])
    return played


def outlooks(pool: Runner, state: State, watch: Watch) -> Iterator[Outlook]:
    """Each is better founded than the last. `state` is `as_rehearsed`, and its fight is not over."""

    def tally(position: State, runs: range) -> Tally:
        return pool.tally(Trial(position), runs, lambda _: watch("", None))

    def wipe_after(easing: Easing) -> float:
        eased = state.copy()
        for command in easing.commands:
            apply(eased, command, [])
        return tally(eased, range(TRY)).outcomes["defeat"] / TRY if eased.fighting else 0.0

    dead = sum(each.status == "dead" for each in state.heroes)
    total = tally(state, range(GLANCE))
    yield (first := _outlook(total, dead))
    found = (
        _smallest(easings(state), wipe_after, min(LIKELY, first.wipe) / 2) if first.wipe >= LIKELY else None
    )
    if found:
        yield evolve(first, easing=found[0], wipe_if_eased=found[1])
    total.absorb(tally(state, range(GLANCE, STUDY)))
    last = _outlook(total, dead)
    if last.wipe >= LIKELY and (found := found or _smallest(easings(state), wipe_after, LIKELY / 2)):
        last = evolve(last, easing=found[0], wipe_if_eased=found[1])
    yield last


def _outlook(total: Tally, dead: int) -> Outlook:
    return Outlook(
        total.runs, total.win.rate, total.outcomes["defeat"] / total.runs, max(0.0, total.lost - dead)
    )


def _smallest(
    candidates: list[Easing], wipe_after: Callable[[Easing], float], enough: float
) -> tuple[Easing, float] | None:
    """By bisection, since a larger change seldom helps less. Where none is enough, the largest."""
    low, high, found = 0, len(candidates) - 1, None
    while low <= high:
        middle = (low + high) // 2
        if (wipe := wipe_after(candidates[middle])) <= enough:
            found, high = (candidates[middle], wipe), middle - 1
        else:
            low = middle + 1
            found = found or (None if low < len(candidates) else (candidates[middle], wipe))
    return found


def easings(state: State) -> list[Easing]:
    """Changes that players would not notice as mercy, smallest first. One foe always stays."""
    late = [each for each in state.waiting if each.side == FOES]
    foes = sorted([*standing(state, FOES), *late], key=_strength)
    whole, found = sum(map(_strength, foes)), []
    if not whole or not standing(state, PARTY):
        return []
    here = [each for each in foes if each.id in state.creatures]
    for group in dict.fromkeys([tuple(each.id for each in here[-1:]), tuple(each.id for each in here)]):
        weakened = [state.creatures[id] for id in group]
        for cut in (0.25, 0.5, 0.75) if group else ():
            commands = tuple(
                c.SetMeter(each.id, "hp", max(1, round(each.hp * (1 - cut)))) for each in weakened
            )
            size = cut / 2 * sum(map(_strength, weakened)) / whole
            found.append(Easing(tuple(each.name for each in weakened), commands, size, cut))
    for leaving in [foes[:count] for count in range(1, len(foes))] + ([foes[-1:]] if foes[1:] else []):
        size = sum(map(_strength, leaving)) / whole
        names, removals = tuple(each.name for each in leaving), tuple(c.Remove(each.id) for each in leaving)
        found.append(Easing(names, removals, size))
    return sorted(found, key=lambda each: each.size)


def _strength(foe: Creature) -> float:
    """Half of it is its blows, which are as hard however hurt it is."""
    return xp_for(foe.sheet.cr or foe.sheet.level) * (1 + foe.hp / foe.max_hp) / 2
