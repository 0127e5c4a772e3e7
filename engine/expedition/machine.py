"""The expedition's own step. Fights and camp are the engine's; this adds the road between them.

road ──travel──▶ fight ──camp──▶ questions ──answer──▶ road (and sleep)
"""

from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve, frozen

from engine import commands as c
from engine.ai import declare_intents
from engine.errors import Refusal
from engine.events import Event, Log, Noted, Stirred
from engine.expedition import records as chronicle
from engine.expedition.answers import apply_gain, attempt, earn, terms_of
from engine.expedition.foes import band_at, foes_at, rested, set_ambush
from engine.expedition.growth import enlist, rewrite
from engine.expedition.land_map import Chart, draw_chart, quaked
from engine.expedition.questions import deal, road_event
from engine.expedition.run import FIGHTS, MAX_HEROES, Answer, Question, Run, Sleep, Travel, Visit
from engine.expedition.spoils import spoils_of
from engine.machine import apply
from engine.model.creature import FOES, Creature
from engine.model.sources import Site, Source
from engine.model.state import Leg, Scenario, State
from engine.rng import Rng, stream
from engine.rules.camp.day import check_standing, engage
from engine.rules.camp.rest import pass_hours, pick_active_hero, rest
from engine.rules.creatures.conditions import set_fatigue
from engine.rules.dispatch import CREATURE_COMMANDS
from engine.schema.book import Rulebook
from engine.schema.journey import Gain, HouseRules, RoadRules

ALSO_ALLOWED = (c.Auto, c.Camp, c.Wait, c.Turn)
"""Of the table's commands. The rest are the GM's, and there is no GM here."""


@frozen
class RunStep:
    run: Run
    events: tuple[Event, ...]


def house_rules(book: Rulebook, vows: int = 0) -> Rulebook:
    """With the first so many vows."""

    def given(changes: HouseRules | RoadRules) -> dict[str, Any]:
        return {key: each for key, each in asdict(changes).items() if each is not None}

    journey = book.journey
    rules = evolve(book.rules, retreat=journey.retreat, second_nature=journey.second_nature)
    rules = evolve(rules, **given(journey.rules))
    for vow in [*book.vows.values()][:vows]:
        rules, journey = evolve(rules, **given(vow.rules)), evolve(journey, **given(vow.journey))
    return evolve(book, rules=rules, journey=journey)


def shortened(book: Rulebook) -> Rulebook:
    """For a game night: the first land alone, by its short road."""
    journey = book.journey
    road, xp = journey.short_road or journey.road, journey.short_level_xp or journey.level_xp
    farewell = book.lands[journey.lands[0]].farewell
    return evolve(
        book, journey=evolve(journey, lands=journey.lands[:1], road=road, level_xp=xp, victory=farewell)
    )


def set_out(
    book: Rulebook,
    seed: int,
    difficulty: str,
    party: Sequence[tuple[str, str]] = (),
    *,
    vows: int = 0,
    start: str = "",
) -> Run:
    """`book` has its `house_rules` and `vows`. `party` gives each hero's calling, and a name or nothing."""
    journey = book.journey
    party = (party or [(each, "") for each in journey.party])[:MAX_HEROES]
    scenario = Scenario(name="", book=book, site=Site(), party=(), enemies=())
    state = State(scenario, book, Site(), stream(seed, "road"), {})
    run = Run(
        seed,
        difficulty,
        {},
        state,
        Chart((), ()),
        (),
        journey.first_level,
        journey.coin,
        journey.quake_nights,
    )
    run.set_out = tuple((enlist(run, calling, name).name, calling) for calling, name in party)
    run.share_out(book.difficulties[difficulty].rations * len(party))
    _enter_land(run)
    run.vows, run.start = vows, start
    if start:
        apply_gain(run, book.starts[start].gain, run.living[0], [])
        deal(run)
    pick_active_hero(state)
    return run


def advance(run: Run, command: c.Command) -> RunStep | Refusal:
    """What a command leads to, or why it can't be done. `run` itself never changes."""
    after, log = run.copy(), list[Event]()
    try:
        carry_out(after, command, log)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return RunStep(after, tuple(log))


def carry_out(run: Run, command: c.Command, log: Log) -> None:
    """`advance` in place. `log` must be empty."""
    state, kind = run.state, type(command)
    if run.ending:
        raise Refusal("The expedition is over.")
    if state.phase == "camp" and bool(run.questions) != (kind is Answer):
        raise Refusal("There is a choice to be made first." if run.questions else "Nothing has been asked.")
    if isinstance(command, Travel | Sleep | Answer):
        if state.phase != "camp":
            raise Refusal("That cannot be done until the fight is over.")
        {Travel: _travel, Sleep: _sleep, Answer: _answer}[kind](run, command, log)  # type: ignore[operator]
    elif kind in CREATURE_COMMANDS or (kind in ALSO_ALLOWED and (kind is c.Auto) == state.fighting):
        food = run.book.journey.meditation_rations * (kind is c.Meditate)
        if food > run.rations:
            raise Refusal(f"The halt for that takes {food} food, and the party has {run.rations}.")
        apply(state, command, log)
        if food:
            apply_gain(run, Gain(rations=-food), run.living[0], log)
    else:
        raise Refusal("That cannot be done now.")
    chronicle.note(run, log)
    if kind is c.Camp:
        _after_the_fight(run, log)
    if not state.fighting:
        _take_stock(run, log)


def _take_stock(run: Run, log: Log) -> None:
    state = run.state
    if not run.living or (state.phase == "over" and state.outcome == "defeat"):
        run.ending = "fallen"
    elif state.phase == "over" and state.outcome == "victory" and run.ahead == len(run.chart.stops) - 1:
        run.ending = "won" if run.land == len(run.book.journey.lands) - 1 else None
    if run.ending:
        chronicle.close(run)
    elif state.phase == "camp":
        run.share_out()
        pick_active_hero(state)
        deal(run)


def _enter_land(run: Run) -> None:
    run.chart = draw_chart(run.book, run.country, Rng(stream(run.seed, f"map {run.land}")))
    run.stop, run.left = 0, {}
    _stand_at(run, 0)


def _stand_at(run: Run, stop: int) -> None:
    state, land = run.state, run.country
    state.site = run.chart.site(stop)
    state.scenario = evolve(state.scenario, name=land.name, scenery=land.scenery, site=state.site)


def march(run: Run, hero: Creature) -> int:
    """The SP that a stage of the road takes, of what the hero has. It is never paid in HP."""
    return (run.book.journey.march - min(0, hero.sheet.training.modifiers["str"])) * run.book.rules.exertion


def _travel(run: Run, command: Travel, log: Log) -> None:
    state, journey = run.state, run.book.journey
    if command.stop not in run.here.onward:
        raise Refusal("No road leads there from here.")
    check_standing(state)
    pass_hours(state, state.book.rules.waking_hours, [])
    for hero in run.living:
        hero.sp = max(0, hero.sp - march(run, hero))
    stop = run.chart.stops[command.stop]
    _stand_at(run, command.stop)
    if stop.kind in FIGHTS or command.stop in run.left:
        _fight(run, command.stop, log)
        return
    run.stop, event = command.stop, road_event(run) if stop.kind == "event" else None
    run.trail += (
        Visit(run.land, run.stop, stop.kind, event.name if event else stop.kind.title(), state.day),
    )
    if event:
        run.seen += (event.id,)
        run.questions += (Question("event", subject=event.id, options=event.options),)
        earn(run, journey.event_xp, log)
    elif stop.kind == "trader":
        run.questions += (Question("trader"),)


def _fight(run: Run, stop: int, log: Log) -> None:
    state, name = run.state, band_at(run, stop).name
    run.ahead = stop
    if run.book.journey.keeps_formation:
        run.formation = {hero.id: hero.rank for hero in state.heroes}
    run.count("fights")
    state.rng, state.active = stream(run.seed, f"fight {run.deeds['fights']}"), None
    state.scenario = evolve(state.scenario, name=name)
    ambush = FOES if set_ambush(run, stop) else None
    engage(state, Leg(name=name, at=state.site.at, enemies=foes_at(run, stop), ambush=ambush), log)
    if state.book.rules.binding_intents:
        declare_intents(state)
    if rule := band_at(run, stop).rule:
        log.append(Noted("told", name=rule))
    for id in band_at(run, stop).foes:
        run.count(f"met {id}")


def _after_the_fight(run: Run, log: Log) -> None:
    state, journey, number = run.state, run.book.journey, run.ahead
    assert number is not None
    finds = spoils_of(run, run.chart.stops[number].kind)
    chronicle.visit(run)
    kind, run.ahead = run.chart.stops[number].kind, None
    standing = tuple(foe for foe in state.listed(FOES) if foe.status == "up")
    state.creatures, state.order = {hero.id: hero for hero in state.heroes}, ()
    state.sort_into_sides()
    for hero in state.heroes:
        hero.rank = run.formation.get(hero.id, hero.rank)
    run.left = {stop: foes for stop, foes in run.left.items() if stop != number}
    if state.outcome != "victory":
        if standing and number != run.stop:
            run.left = {
                **run.left,
                number: tuple(evolve(foe, omen=None, recharging=(), generation=0) for foe in standing),
            }
        if state.outcome == "fled":
            lost = Gain(
                coin=-int(run.coin * journey.flight_loss), rations=-int(run.rations * journey.flight_loss)
            )
            apply_gain(run, lost, run.living[0], log)
        _stand_at(run, run.stop)
        return
    run.stop, times = number, {"elite": 2, "boss": 3}.get(kind, 1)
    xp = {"elite": journey.elite_xp, "boss": journey.boss_xp}.get(kind, journey.fight_xp)
    rng = run.rng("spoils")
    potion = rng.pick(journey.potions) if not rng.below(4) and not run.book.relics else None
    spoils = Gain(coin=times * journey.fight_coin, xp=xp, item=potion, find="gear" if times > 1 else None)
    run.questions += tuple(Question(each) for each in finds)
    apply_gain(run, spoils, run.living[0], log)
    if kind == "boss":
        _cross_over(run, log)
    else:
        _stand_at(run, number)


def _cross_over(run: Run, log: Log) -> None:
    log.append(Noted("told", name=run.country.farewell))
    for hero in run.living:
        rewrite(run.book, hero, mythic_tier=min(10, hero.sheet.profile.mythic_tier + 1))
        run.questions += (Question("mythic", hero.id),)
    apply_gain(run, Gain(nights=run.book.journey.boss_nights), run.living[0], log)
    run.land += 1
    _enter_land(run)
    log.append(Noted("land", name=run.country.id))


def _sleep(run: Run, command: Sleep, log: Log) -> None:
    state, book = run.state, run.book
    if command.lantern:
        if not run.lanterns:
            raise Refusal("The party has no lantern.")
        run.lanterns -= 1
        state.site = lantern_lit(run)
    chronicle.night(run)
    hungry = [hero for hero in run.living if not hero.rations]
    run.share_out(-len(run.living))
    rest(state, c.Rest(), log)
    for hero in hungry:
        log.append(Noted("hungry", hero.id))
        set_fatigue(state, hero, 1, log)
    run.nights -= 1
    if not run.nights:
        run.nights, run.quakes = book.journey.quake_nights, run.quakes + 1
        run.chart = quaked(book, run.chart, run.rng("quake"))
        log += [Stirred("quake"), Noted("quake", amount=run.quakes)]
        if run.quakes >= book.difficulties[run.difficulty].quakes:
            run.ending = "broken"
    run.left = {stop: rested(run, stop) for stop in run.left}
    _stand_at(run, run.stop)


def lantern_lit(run: Run) -> Site:
    site, usual = run.state.site, run.book.rules.sources["lantern"]
    lantern = Source(
        kind="lantern",
        name="Lantern",
        path=(site.at,),
        potency=usual.potency,
        range=usual.range,
        carried=True,
    )
    return evolve(site, sources=(*site.sources, lantern))


def _answer(run: Run, command: Answer, log: Log) -> None:
    question = run.questions[0]
    if not 0 <= command.option < len(question.options):
        raise Refusal("That is not one of the choices.")
    option = question.options[command.option]
    terms = terms_of(run, option)
    unsold = question.options[: command.option] + question.options[command.option + 1 :]
    still_open = (question.topic == "trader" and option.gain != Gain()) or option.gain.find == "points"
    run.questions = ((evolve(question, options=unsold),) if still_open else ()) + run.questions[1:]
    gain = attempt(run, option, terms, log)
    apply_gain(run, gain, terms.doer, log, chosen=option.hero)
    if gain.fight and any(hero.status == "up" for hero in run.living):
        _fight(run, run.stop, log)
