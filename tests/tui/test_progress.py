"""What one run leaves for the next: the score, vows, kits, the daily seed and the codex."""

import gzip
import json
from pathlib import Path

import pytest

from content import load_scenario
from content.loading.packs import load_library
from content.storage.saves import Saver, find_saves, past_runs
from engine.expedition.discoveries import discoveries
from engine.expedition.foes import band_at
from engine.expedition.growth import rewrite
from engine.expedition.machine import house_rules, set_out
from engine.expedition.progress import Progress
from tests.engine.expedition.trail import in_a_fight
from tests.test_manual import examples
from tests.tui.player import at_the_keys, played
from tests.tui.test_cli import leybound
from tui import window
from tui.play.expedition import ExpeditionSession
from tui.play.progress import discovered
from tui.play.seeds import daily_seed
from tui.text.codex import pages
from tui.text.progress import standing_rows
from tui.text.run_recap import record_rows

RELIC = """
[relics.test-bell]
text = "It rings."
suits = "front"
price = "It is loud."
modifiers = [{ stat = "attack", amount = 1 }]
"""


def a_run(seed=5, vows=0, start="pedlar", ending=None, difficulty="normal", **deeds):
    run = set_out(house_rules(load_library().book, vows), seed, difficulty, vows=vows, start=start)
    rewrite(run.book, run.living[0], traits=(*run.living[0].sheet.profile.traits, "in-the-way"))
    run.deeds, run.ending = deeds, ending
    return run


def setting_up(**how):
    return at_the_keys(opening=lambda app: app.set_up_expedition(), **how)


@played
async def test_a_new_player_is_told_what_opens_a_vow_and_a_kit_and_cannot_take_them():
    async with setting_up() as player:
        await player.burst("down")
        for words in "Signature Challenger", "stone and wind", "The Wall":
            assert words in player.text
        await player.burst(*["down"] * 5, "enter", "down", "enter")
        assert "To open it, win a run." in player.text
        await player.burst("escape", "down", "enter", "down", "enter")
        assert "beat 1 more boss." in player.text
        await player.burst("escape", *["up"] * 7, "enter")
        assert (player.app.session.run.vows, player.app.session.run.start) == (0, "pedlar")


@played
async def test_a_win_opens_a_vow_and_the_daily_seed_shows_todays_best():
    Saver().keep(a_run(daily_seed(), ending="won", difficulty="easy", overcasts=3))
    Saver().keep(a_run(daily_seed(), ending="fallen", victory=4))
    async with setting_up(seed=None) as player:
        assert "Daily seed best 40" in player.text and "Past runs best 300" in player.text
        await player.burst(*["down"] * 5, "enter", "down", "enter", "down", "enter")
        await player.burst("down", "enter", "down", "down", "enter")
        await player.burst("down", "down", "enter", "enter")
        run = player.app.session.run
        assert (run.seed, run.difficulty, run.vows, run.start) == (daily_seed(), "normal", 1, "lantern")
        assert (run.book.rules.parley, run.lanterns) == (False, 1)


@played
async def test_the_ending_tells_what_was_opened_and_the_same_seed_keeps_the_terms():
    Saver().keep(a_run(ending="won"))
    run = a_run(vows=1, ending="won", bosses=1)
    async with at_the_keys(opening=lambda app: app.resume(ExpeditionSession(run)), size=(140, 40)) as player:
        for words in "420, a new best (it was 300)", "vow 2, Poverty; the kit “An heirloom”", "The Wall 1":
            assert words in player.text
        await player.burst("down", "enter")
        again = player.app.session.run
        assert (again.seed, again.vows, again.start, again.ending) == (5, 1, "pedlar", None)


@played
async def test_a_past_run_gives_its_vows_and_kit_to_the_next():
    Saver().keep(a_run(vows=1, start="lantern", ending="won", overcasts=3))
    async with setting_up() as player:
        await player.burst("up", "up", "enter")
        assert "1: Silence" in player.text and "score 360" in player.text
        await player.burst("enter")
        assert (player.screen.seed, player.screen.vows, player.screen.start) == (5, 1, "lantern")


def test_a_save_and_a_record_keep_vows_kit_and_builds():
    Saver().keep(a_run(vows=2))
    Saver().keep(a_run(vows=2, ending="fallen"))
    run, _ = find_saves()[0].load()
    assert (run.vows, run.start, run.book.rules.parley, run.book.journey.draft) == (2, "pedlar", False, 2)
    for record in find_saves()[0].record, past_runs()[0]:
        assert (record.vows, record.start, record.builds[0]) == (2, "pedlar", ("Brann", ("The Wall 1",)))


def test_a_record_of_release_1_has_a_recap(home):
    sample = Path(__file__).parents[1] / "content" / "samples" / "run-1.json.gz"
    (home / "runs").mkdir(parents=True)
    (home / "runs" / "old.json").write_bytes(gzip.decompress(sample.read_bytes()))
    (record,) = past_runs()
    rows = standing_rows(load_library().book, record, Progress([])) + record_rows(record)
    assert {"Score", "Seed", "Route"} <= {row.label for row in rows} and record.builds == ()


def test_the_codex_fills_with_foes_met_and_relics_offered(pack):
    pack(RELIC)
    book, run = load_library().book, in_a_fight()
    foe = band_at(run, run.ahead).foes[0]
    wanted = {("enemy", book.enemies[foe].name), ("relic", "Test bell")}

    def readable(found):
        return wanted & {(page.section, page.title) for page in pages(book, found)}

    assert (readable(None), readable(discovered(book))) == (wanted, set())
    run.count("offered test-bell")
    Saver().keep(run)
    assert readable(discovered(book)) == wanted
    run.deeds = {}
    assert discoveries(book, {}, run).foes[foe]


@pytest.mark.parametrize(("scenario", "guest"), [(None, False), (None, True), ("ford-of-cinders", False)])
@played
async def test_only_the_expeditions_player_has_anything_left_to_meet(scenario, guest):
    async with at_the_keys(scenario and load_scenario(scenario), guest=guest) as player:
        await player.burst(*["c"] if scenario else ["up", "up", "enter", "down", "enter"])
        assert "Codex" in player.text
        assert ("Met 0 of" in player.text) == (not scenario and not guest)


def test_relics_are_listed(pack):
    pack(RELIC)
    bell = json.loads(leybound("list", "relics", "--json").stdout)[-1]
    assert set(bell) == {"id", "name", "text", "suits", "price", "rules"} and "+1" in bell["rules"][0]
    assert "It rings. Price: It is loud." in leybound("list", "relics").stdout


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("--vows 1", 1, "win a run"),
        ("--vows 99", 2, "goes up to"),
        ("--daily --seed 1", 2, "not both"),
        ("--daily --resume", 2, "--resume alone"),
    ],
)
def test_flags_that_cannot_be_met_say_why(words, status, said):
    result = leybound("expedition", *words.split())
    assert (result.exit_code, said in result.stderr) == (status, True)


def test_the_daily_flag_gives_the_date_as_the_seed(monkeypatch):
    opened = {}
    monkeypatch.setattr(window, "open_screens", opened.update)
    leybound("expedition", "--daily")
    assert opened["seed"] == daily_seed() > 20_000_000


def test_the_manuals_vow_and_kit_load(pack):
    pack(examples("progress", "toml")[0])
    book = load_library().book
    assert house_rules(book, len(book.vows)).journey.march == 5
    assert Progress([]).lacking(book.starts["war-chest"]) == {"elites": 10}
