import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.loading.packs import load_library
from engine import commands as c
from engine import events as e
from engine.expedition.answers import terms_of
from engine.expedition.foes import foes_at
from engine.expedition.growth import rewrite
from engine.expedition.land_map import draw_chart
from engine.expedition.machine import advance
from engine.expedition.run import FIGHTS, Answer, Sleep, Travel
from engine.expedition.tactics import RoadTactics
from engine.model.creature import Fate
from engine.rng import Rng
from tests.engine.expedition.trail import (
    beat_them,
    do,
    in_a_fight,
    meet,
    move_to,
    new_run,
    play_until,
    refusal,
    settle,
)

BOOK = load_library().book


@given(st.integers(0, 2**64 - 1), st.sampled_from(list(BOOK.lands.values())))
def test_every_stop_of_every_map_is_on_a_way_from_the_start_to_the_boss(rng, land):
    chart = draw_chart(BOOK, land, Rng(rng))
    stops, reached = chart.stops, {0}
    for number, stop in enumerate(stops):
        assert number in reached
        assert bool(stop.onward) != (stop.kind == "boss")
        assert all(stops[each].column == stop.column + 1 for each in stop.onward)
        reached.update(stop.onward)
    assert stops[-1].kind == "boss"
    assert len(stops[0].onward) > 1
    assert min(chart.shares) == 0 < max(chart.shares)


def test_the_same_seed_gives_the_same_run_and_advance_leaves_its_argument_alone():
    guide, pure, in_place = RoadTactics(), new_run(3), new_run(3)
    for _ in range(120):
        before, command = pure.copy(), guide(pure)
        stride = advance(pure, command)
        assert pure == before
        assert stride.events == tuple(do(in_place, command))
        pure = stride.run


def test_a_night_costs_food_and_brings_the_quake_nearer():
    run = new_run()
    food, line, foes = run.rations, run.chart.sources[0], foes_at(run, len(run.chart.stops) - 1)
    do(run, Sleep())
    assert (run.rations, run.nights, run.chart.sources[0]) == (food - 4, 1, line)
    do(run, Sleep())
    assert run.chart.sources[0] != line
    assert foes_at(run, len(run.chart.stops) - 1)[0].hp == foes[0].hp


def test_the_hungry_wake_fatigued_and_the_last_quake_ends_the_run():
    run = new_run()
    run.share_out(-run.rations + 3)
    do(run, Sleep())
    assert [hero.fatigue for hero in run.living] == [0, 0, 0, 1]
    do(run, *[Sleep()] * run.nights_left)
    assert run.ending is None
    do(run, Sleep())
    assert run.ending == "broken"


def test_a_lantern_gives_one_full_refill_anywhere():
    run = new_run()
    ilva = run.state.creatures["ilva"]
    ilva.ap, run.lanterns = 0, 1
    do(run, Sleep(lantern=True))
    assert ilva.ap == ilva.sheet.ap
    assert "no lantern" in refusal(run, Sleep(lantern=True))


def test_a_strong_vein_breeds_a_mutant():
    run = new_run(2)
    for number, stop in enumerate(run.chart.stops[:-1]):
        if stop.kind in FIGHTS:
            assert foes_at(run, number)[0].name.startswith("Mutant") == (run.chart.shares[number] >= 0.75)
    assert any(
        share >= 0.75 and stop.kind in FIGHTS
        for stop, share in zip(run.chart.stops, run.chart.shares, strict=True)
    )


def test_a_free_retreat_costs_only_the_ground_and_those_left_behind_rest_too():
    run = in_a_fight()
    stores, stop, (hurt, beaten, *_) = (run.coin, run.rations), run.ahead, run.state.sides[1]
    hurt.hp, beaten.status = 1, "dead"
    for hero in run.living:
        hero.mp = 0
    do(run, c.Retreat(), c.Camp())
    assert ((run.coin, run.rations), run.stop, run.ending) == (stores, 0, None)
    assert [foe.hp for foe in foes_at(run, stop) if foe.id == hurt.id] == [1]
    standing = len(foes_at(run, stop))
    do(run, Sleep())
    assert [foe.hp == foe.sheet.hp for foe in foes_at(run, stop)] == [True] * standing
    assert standing < len(foes_at(new_run(), stop))


def test_foes_lie_in_wait_for_a_party_that_comes_straight_back():
    run = in_a_fight()
    stop = run.ahead
    do(run, c.Flee(), c.Camp())
    assert [each.ambush for each in do(run, Travel(stop)) if isinstance(each, e.FightBegan)] == ["enemies"]


def test_fleeing_drops_food_and_coin():
    run = in_a_fight()
    coin, food = run.coin, run.rations
    do(run, c.Flee(), c.Camp())
    assert (run.coin, run.rations, run.stop, run.ending) == (coin // 2, food // 2, 0, None)


def test_sparing_earns_as_much_as_killing():
    killed, spared = beat_them(in_a_fight(), "dead"), beat_them(in_a_fight(), "gone")
    assert (killed.xp, killed.coin) == (spared.xp, spared.coin)
    assert killed.xp > 0


def test_everything_carries_over():
    run = in_a_fight()
    ilva = run.state.creatures["ilva"]
    settle(beat_them(run))
    do(run, c.Turn("ilva"), c.Use("harden"), c.Cast("mage-armor"))
    ilva.hp, before = 9, (ilva.mp, ilva.ap, ilva.casting_record, ilva.alterations)
    move_to(run, len(run.chart.stops) - 1)
    assert (ilva.hp, (ilva.mp, ilva.ap, ilva.casting_record, ilva.alterations)) == (9, before)


@pytest.mark.parametrize(
    "command", [c.Rest(), c.SetMeter("ilva", "hp", 1), c.Goto(0, 0), c.Fight(), c.Camp(), c.Auto()]
)
def test_there_is_no_gm_on_the_road(command):
    assert refusal(new_run(), command)


@pytest.mark.parametrize(
    "command", [c.Camp(), c.Turn("ilva"), c.Roll("ilva", (20,)), Sleep(), Travel(1), Answer(0)]
)
def test_a_fight_must_be_fought(command):
    assert refusal(in_a_fight(), command)


def test_a_level_brings_points_and_choices_and_a_boss_a_mythic_tier():
    run = new_run()
    run.xp, before = run.book.journey.level_xp - 1, [hero.sheet for hero in run.living]
    move_to(run, len(run.chart.stops) - 1)
    beat_them(run)
    assert {each.topic for each in run.questions} >= {"level", "relic", "mythic"}
    assert [each.hero for each in run.questions if each.topic == "level"] == [each.id for each in run.living]
    for hero, was in zip(settle(run).living, before, strict=True):
        assert hero.sheet.sp + hero.sheet.mp == was.sp + was.mp + 3
        assert sum(hero.sheet.scores.values()) == sum(was.scores.values()) + 2
        assert (hero.sheet.level, hero.mythic_power, run.land) == (4, 5, 1)


@pytest.mark.parametrize("effect", [False, True])
def test_revival_and_recruits_fill_a_gap_but_nothing_undoes_a_death_effect(effect):
    run = new_run()
    ilva = run.state.creatures["ilva"]
    ilva.hp, ilva.status, ilva.fate = 0, "dead", Fate(None, "wounds", effect)
    meet(run, "the-backwards-spring")
    if effect:
        assert "nobody" in refusal(run, Answer(0))
        do(meet(run, "the-survivor"), Answer(0), Answer(0))
    else:
        do(run, Answer(0))
    assert (len(run.living), ilva in run.living) == (4, not effect)


def test_there_are_twenty_events_that_use_checks_parley_and_magic():
    options = [option for event in BOOK.events.values() for option in event.options]
    assert len(BOOK.events) >= 20
    assert all(
        map(any, zip(*((each.check, each.parley is not None, each.magic) for each in options), strict=True))
    )


@pytest.mark.parametrize("event", BOOK.events)
def test_every_option_is_paid_for_as_quoted_whatever_comes_of_it(event):
    start = new_run(party=["warrior", "cleric", "wizard"])
    start.coin = 100
    rewrite(start.book, start.state.creatures["ilva"], materials=None, twists=None)
    for number, option in enumerate(BOOK.events[event].options):
        for face in (1, 20) if not option.gain.revive else ():
            run = meet(start.copy(), event)
            terms = terms_of(run, option)
            terms.doer.faces = (face,)
            events = do(run, Answer(number))
            assert [each.price for each in events if isinstance(each, e.Acted)] in ([], [terms.price])
            gain = option.gain if face == 20 or not terms.test else option.loss
            assert run.coin == 100 - option.price + gain.coin
            assert run.state.fighting == gain.fight


@pytest.mark.parametrize("first", range(0, 20, 4))
def test_any_party_plays_a_land_and_its_spells_become_second_nature(first):
    run = new_run(first, list(BOOK.classes)[first : first + 4], "easy")
    play_until(run, lambda run: run.land == 1 and not run.questions)
    assert run.ending or all(hero.sheet.level == run.level > 3 for hero in run.living)
    assert run.book.rules.second_nature[0] <= new_run().nights_left


@pytest.mark.parametrize("tactics", ["random", "brute", "careful"])
def test_every_run_ends(tactics):
    assert play_until(new_run(4), lambda run: False, tactics).ending


@pytest.mark.parametrize("seed", range(4))
def test_a_land_never_brings_back_a_band_that_was_beaten(seed):
    run = play_until(new_run(seed, difficulty="easy"), lambda run: run.land == 1)
    beaten = [each.name for each in run.trail if each.kind == "fight" and each.result == "victory"]
    assert len(beaten) == len(set(beaten)) > 2
