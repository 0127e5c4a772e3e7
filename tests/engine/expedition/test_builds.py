"""Honest numbers, and what a party gathers on the road."""

from collections import Counter

import pytest

from engine import commands as c
from engine.expedition.foes import foes_at
from engine.expedition.run import Answer, Travel
from engine.expedition.simulation import ExpeditionTally
from tests.engine.expedition.trail import beat_them, do, in_a_fight, move_to, new_run, refusal, settle

BOOK = new_run().book
BANDS = [band for land in BOOK.lands.values() for band in (*land.bands, *land.elites, *land.bosses)]


def test_nothing_built_in_has_a_multiplier():
    assert {(each.might, each.hardiness, each.guard) for each in BANDS} == {(1, 1, 0)}
    assert {each.might for each in (*BOOK.enemies.values(), *BOOK.callings.values())} == {1}
    assert (BOOK.difficulties["normal"].might, BOOK.journey.rise, BOOK.journey.strain) == (1, 0, 0)


def test_a_boss_is_what_the_codex_says():
    run = new_run()
    boss = foes_at(run, len(run.chart.stops) - 1)[0]
    assert boss.hp == BOOK.enemies[boss.id].hp


def test_every_class_has_its_own_signature_and_two_paths():
    assert len({each.signature for each in BOOK.callings.values()} - {None}) == len(BOOK.classes)
    assert {(len(each.paths), len(each.materials)) for each in BOOK.callings.values()} == {(2, 2)}


def test_the_first_fight_gives_one_relic_of_three_and_the_second_the_makings_of_magic():
    run = beat_them(in_a_fight())
    offered = [each.gain.relic for each in run.question.options]
    assert (len(set(offered[:3]) & BOOK.relics.keys()), offered[3:]) == (3, [None])
    do(run, Answer(1))
    bearer = run.question.options[0].hero
    do(run, Answer(0))
    assert run.state.creatures[bearer].sheet.profile.relics == (offered[1],)

    move_to(settle(run), next(n for n, stop in enumerate(run.chart.stops) if stop.kind == "fight" and n > 3))
    found = beat_them(run).question.options[0]
    do(run, Answer(0))
    assert found.gain.material in run.state.creatures[found.hero].sheet.profile.materials


def test_a_levels_points_follow_the_advice_until_the_player_opens_them():
    run = in_a_fight()
    run.xp, before = BOOK.journey.level_xp - 1, run.living[0].sheet
    beat_them(run)
    while run.question.topic != "level":
        do(run, Answer(0))
    assert run.living[0].sheet.sp == before.sp + BOOK.callings["warrior"].stamina
    do(run, Answer(len(run.question.options) - 1))
    while run.question.topic != "points":
        do(run, Answer(0))
    do(run, Answer(3))
    assert (run.living[0].sheet.sp, run.living[0].sheet.mp) == (before.sp, before.mp + 3)


def test_a_hero_who_was_dragged_forward_steps_back_after_the_fight():
    run = in_a_fight()
    run.state.creatures["ilva"].rank = "front"
    assert beat_them(run).state.creatures["ilva"].rank == "back"


def test_a_boss_gives_a_night_back():
    run = new_run()
    move_to(run, len(run.chart.stops) - 1)
    assert beat_them(run).nights_left == new_run().nights_left + 1


def test_meditation_takes_a_ration():
    run = new_run()
    run.state.creatures["ilva"].ap, food = 0, run.rations
    hungry = run.copy()
    do(run, c.Turn("ilva"), c.Meditate())
    assert run.rations == food - 1
    hungry.share_out(-food)
    do(hungry, c.Turn("ilva"))
    assert "takes 1 food" in refusal(hungry, c.Meditate())


def test_a_small_party_meets_fewer_foes_and_no_weaker_ones():
    whole, pair = (new_run(party=party) for party in ((), ("warrior", "cleric")))
    for run in whole, pair:
        do(run, Travel(run.here.onward[0]))
    many, few = ([each.sheet.hp for each in run.state.sides[1]] for run in (whole, pair))
    assert len(few) == (len(many) + 1) // 2
    assert set(few) <= set(many)


def test_a_relics_effect_compares_the_runs_that_were_offered_it():
    runs, wins = Counter({"offered": 20, "took": 10}), Counter({"offered": 11, "took": 8})
    tally = ExpeditionTally(runs=100, endings=Counter(won=50), runs_with=runs, wins_with=wins)
    assert tally.effect("took", among="offered") == pytest.approx(0.8 - 0.3)
    assert tally.effect("never") is None
