"""Tactics for the road: which way to go, when to sleep, what to take. They see only what a player does."""

from typing import Literal

from attrs import frozen

from engine import commands as c
from engine.ai.camping import stowing, tend
from engine.errors import Refusal
from engine.expedition.answers import terms_of
from engine.expedition.growth import fits, spell_worth
from engine.expedition.option_values import option_worth
from engine.expedition.preparation import preparation
from engine.expedition.route import MAX_LOAD, RouteFacts, plan_for
from engine.expedition.run import FIGHTS, Answer, Run, Sleep, Travel
from engine.model.creature import FOES, Creature
from engine.rng import stream
from engine.rules.camp.rest import refill
from engine.rules.camp.study import choices, memory_used
from engine.rules.creatures.targeting import standing
from engine.rules.fight.leaving import parley_terms
from engine.schema.fields import TENTHS
from engine.simulation.trial import Tactics, choose

Quirk = Literal["ley-blind", "guard-first", "parley-first"]
NIGHTS_KEPT = 1.6
"""For each land that is still to come. It counts on half of what the bosses give back."""
MAX_TRIES = 4
"""Driven off so often in a day, it sleeps, even if that loses the run."""
TOLL = 0.14
"""The vigour that it expects a fight to take."""


@frozen
class RoadTactics:
    tactics: Tactics = "careful"
    quirk: Quirk | None = None

    def __call__(self, run: Run) -> c.Command:
        state = run.state
        if state.phase != "camp":
            return (self.quirk and _habit(run, self.quirk)) or choose(state, self.tactics)
        if self.tactics == "random":
            return _whim(run)
        if run.questions:
            return Answer(best_answer(run))
        way = advice(run, minds_anima=self.quirk != "ley-blind")
        if self.tactics == "expert" and (prepared := preparation(run, sleeping=isinstance(way, Sleep))):
            return _as(run, *prepared)
        if isinstance(way, Sleep):
            return _stow(run) or way
        return _study(run) or _meditate(run) or tend(state) or way


def _habit(run: Run, quirk: Quirk) -> c.Command | None:
    state = run.state
    if state.phase != "turn" or state.round > 1 or not (doer := state.creatures[state.active or ""]).hero:
        return None
    for foe in standing(state, FOES) if quirk == "parley-first" else ():
        try:
            parley_terms(state, doer, foe)
        except Refusal:
            continue
        return c.Parley(foe.id)
    return c.Guard() if quirk == "guard-first" else None


def _open(run: Run) -> list[int]:
    found = []
    for number, option in enumerate(run.questions[0].options):
        try:
            terms_of(run, option)
        except Refusal:
            continue
        found.append(number)
    return found


def best_answer(run: Run) -> int:
    options = run.questions[0].options
    return max(_open(run), key=lambda number: option_worth(run, options[number]))


def _whim(run: Run) -> c.Command:
    pick = stream(
        run.seed, f"whim {run.draws} {len(run.trail)} {run.state.day} {len(run.questions)} {run.coin}"
    )
    if run.questions:
        return Answer((found := _open(run))[pick % len(found)])
    if pick % 4 == 0 or not any(hero.status == "up" for hero in run.living):
        return Sleep()
    return Travel(run.here.onward[pick // 4 % len(run.here.onward)])


def _anima_spent(run: Run) -> float:
    """The share of the party's anima that is spent."""
    most = sum(hero.sheet.ap for hero in run.living)
    return 1 - sum(hero.ap for hero in run.living) / most if most else 0.0


def advice(run: Run, *, minds_anima: bool = True) -> Travel | Sleep:
    state, living, later = run.state, run.living, len(run.book.journey.lands) - run.land - 1
    plan = plan_for(
        RouteFacts(
            chart=run.chart,
            casters=sum(hero.sheet.ap >= TENTHS * hero.sheet.level for hero in living) * minds_anima,
            arcane=sum(c.calling.magic == "arcane" for hero in living for c in hero.sheet.casters)
            * minds_anima,
            strong_vein=run.book.rules.strong_vein if minds_anima else 2.0,
            rich=run.coin >= 2 * run.book.journey.gear_price,
            short=len(living) < run.size,
            last=not later,
        )
    )
    left = strength_left(run)
    load = min(MAX_LOAD, round((run.fights_today + 2 * (1 - left) / TOLL) / 3))
    nights = min(3, run.nights_left - round((NIGHTS_KEPT - run.book.journey.boss_nights / 2) * later))
    meditated = all(hero.casting_record.meditated or hero.fatigue for hero in living if hero.sheet.ap)
    worth, way = max((plan.arriving(each, load, meditated, nights), each) for each in run.here.onward)
    fallen = [hero for hero in living if not hero.hp]
    spent = left < 0.3 or (bool(fallen) and not tend(state))
    today = [each.result for each in run.trail if each.day == state.day]
    balked = len(today) - today.count("victory") - today.count("") >= MAX_TRIES
    if (
        balked
        or (spent and len(fallen) == len(living))
        or (spent and run.nights_left > 0 and run.chart.stops[way].kind in FIGHTS)
        or (nights > 0 and run.fights_today and plan.sleeping(run.stop, load, nights) > worth)
    ):
        return Sleep(lantern=bool(run.lanterns) and _anima_spent(run) * (1 - state.site.share) > 0.4)
    return Travel(way)


def strength_left(run: Run) -> float:
    """How much of a day's strength is left, from 0 to 1."""

    def left(hero: Creature) -> float:
        sheet = hero.sheet
        points = hero.sp / sheet.sp if sheet.sp > sheet.mp else hero.mp / max(1, sheet.mp)
        return (0.75 * hero.hp / sheet.hp + 0.25 * points) if hero.hp else 0.0

    return sum(map(left, run.living)) / len(run.living)


def _as(run: Run, hero: Creature, command: c.Command) -> c.Command:
    return command if run.state.active == hero.id else c.Turn(hero.id)


def _stow(run: Run) -> c.Command | None:
    for hero in run.living:
        if hero.able and (charge := stowing(run.state, hero)):
            return _as(run, hero, charge)
    return None


def _meditate(run: Run) -> c.Command | None:
    """Never with tonight's supper."""
    price = run.book.journey.meditation_rations
    for hero in run.living if not price or run.rations - price >= len(run.living) else ():
        fresh = hero.able and not hero.fatigue and not hero.casting_record.meditated
        if fresh and hero.sheet.ap and refill(run.state, hero) >= 0.3 * hero.sheet.ap:
            return _as(run, hero, c.Meditate())
    return None


def _study(run: Run) -> c.Command | None:
    """Fills free Memory with the best that it can cast."""
    for hero in run.living:
        sheet = hero.sheet
        if hero.able and sheet.casters and sheet.memory - memory_used(hero) > sheet.casters[0].usual_level:
            spells = [
                each
                for each in choices(run.state, hero)
                if each.id not in sheet.abilities
                and 0 < each.level <= sheet.casters[0].usual_level
                and fits(run.book, hero, each)
                and spell_worth(each) > 2 * sheet.casters[0].usual_level
            ]
            if spells:
                return _as(run, hero, c.Memorise(max(spells, key=spell_worth).id))
    return None
