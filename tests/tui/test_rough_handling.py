"""Killed, interrupted, cut off, or broken from within. `--kills 200` makes a long run of the first."""

import os
import random
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from content import load_scenario
from content.editing.drafts import Draft
from content.loading.named_files import find_scenario
from content.storage.campaigns import find_campaigns, load_campaign
from content.storage.saves import Saver, find_saves, past_runs
from engine import commands as c
from engine.rules import dispatch
from tests.engine.expedition.trail import in_a_fight, new_run
from tests.scene import brann, post
from tests.table import Table
from tests.tui.player import at_the_keys, played
from tui import launch
from tui.play.expedition import ExpeditionSession

ROOT = Path(__file__).parents[2]
LEYBOUND = [sys.executable, "-c", "from tui.launch import main; main()"]
reproduce = runpy.run_path(str(ROOT / "scripts" / "reproduce.py"))["reproduce"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or a pseudo-terminal")

SAVING_FOR_EVER = """
import os
from content.storage.saves import Saver, find_saves, past_runs

save = find_saves()[0]
run, saver, fsync = save.load()[0], Saver(save), os.fsync
os.fsync = lambda file: (print("writing", flush=True), fsync(file))
while True:
    run.coin += 1
    saver.keep(run)
    print(run.coin, flush=True)
"""


def test_a_kill_in_the_middle_of_a_save_loses_nothing(request, home, monkeypatch):
    rng = random.Random(1)
    Saver().keep(run := in_a_fight())
    coin = run.coin
    for _ in range(request.config.getoption("kills")):
        with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER], stdout=subprocess.PIPE) as session:
            said = [session.stdout.readline() for _ in range(rng.choice((1, 3, 5, 7)))]
            time.sleep(rng.choice((0, 0, rng.random() / 200)))
            session.kill()
            said += session.stdout.readlines()
        assert said[0].strip() == b"writing"
        shown = max([coin, *(int(line) for line in said if line.strip().isdigit())])
        (save,) = find_saves()
        coin = save.load()[0].coin
        assert coin in (shown, shown + 1)
    monkeypatch.setattr("content.files.writing.DRAFT_SECONDS", -1)
    saver = Saver(save)
    saver.keep(run)
    saver.keep(run)
    assert len([*(home / "saves").iterdir()]) == 2


TRACKING_FOR_EVER = """
import os
from content.storage.campaigns import find_campaigns
from engine.commands import Damage
from engine.game.proposals import propose
from tui.play.tracker import Tracker

tracker, fsync = Tracker.resumed(find_campaigns()[0]), os.fsync
os.fsync = lambda file: (print("writing", flush=True), fsync(file))
while True:
    tracker.commit(propose(tracker.state, [Damage("post", 1)]))
    print(tracker.state.creatures["post"].hp, flush=True)
"""


def test_a_kill_as_the_tracker_saves_loses_only_the_last_entry(request):
    rng, hp = random.Random(1), Table(brann(), post(hp=9000)).fight(1).post.hp
    for _ in range(request.config.getoption("kills")):
        with subprocess.Popen([sys.executable, "-c", TRACKING_FOR_EVER], stdout=subprocess.PIPE) as session:
            said = [session.stdout.readline() for _ in range(rng.choice((1, 3, 5, 7)))]
            time.sleep(rng.choice((0, 0, rng.random() / 200)))
            session.kill()
            said += session.stdout.readlines()
        assert said[0].strip() == b"writing"
        shown = min([hp, *(int(line) for line in said if line.strip().isdigit())])
        (path,) = find_campaigns()
        hp = load_campaign(path).moments[-1].state.creatures["post"].hp
        assert hp in (shown, shown - 1)


def test_a_save_cut_short_anywhere_gives_way_to_the_one_before():
    run, saver = new_run(), Saver()
    saver.keep(run)
    saver.keep(run)
    path = find_saves()[0].path
    whole = path.read_bytes()
    for length in range(0, len(whole) - 1, len(whole) // 25):
        path.write_bytes(whole[:length])
        assert [(bool(each.fault), each.step) for each in find_saves()] == [(True, 0), (False, 1)]


@played
async def test_with_nowhere_to_save_the_game_goes_on_and_says_so(home):
    home.write_text("a file where the folder should be, which stops even a superuser")
    async with at_the_keys(opening=lambda app: app.resume(ExpeditionSession(new_run()))) as player:
        await player.press("enter", "f3", "enter")
        assert player.state.fighting and "NOT SAVED" in player.text


@posix
@pytest.mark.parametrize("workers", [1, 2], ids=["as they start", "at work"])
def test_ctrl_c_ends_a_simulation_quietly_and_leaves_no_file(workers, tmp_path):
    program = (
        "from tui.launch import main; from tui.workers import worker_pool\n"
        "wait = worker_pool.wait; turns = []\n"
        "def waiting(*args, **how):\n"
        f"    turns.append(1); len(turns) == {workers} and print(flush=True); return wait(*args, **how)\n"
        "worker_pool.wait = waiting; main()"
    )
    call = ["simulate", "the-hush", "--runs", "9000000", "--jobs", "2", "--out", tmp_path / "odds.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, *call], start_new_session=True, **pipes) as session:
        session.stdout.readline()
        time.sleep(0.1)
        os.killpg(session.pid, signal.SIGINT)
        # The workers hold the pipes too, so this returns only when they have all gone.
        assert (session.communicate(timeout=60), session.returncode) == ((b"", b""), 130)
    assert not (tmp_path / "odds.csv").exists()


@pytest.mark.parametrize(
    "call",
    [
        "--help",
        "list spells",
        "run ford-of-cinders - --json",
        "simulate the-hush --runs 2 --jobs 1",
        "play --plain",
    ],
)
def test_a_closed_pipe_is_no_error(call, home):
    ours, theirs = os.pipe()
    os.close(ours)
    env = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        [*LEYBOUND, *call.split()], input=b"", stdout=theirs, stderr=subprocess.PIPE, env=env
    )
    os.close(theirs)
    assert (done.stderr, home.exists()) == (b"", False)


@pytest.fixture
def guarding_is_broken(monkeypatch):
    def broken(state, doer, command, log):
        if state.round > 1:
            raise ZeroDivisionError(f"{doer.id} at {doer.hp} HP, with the dice at {state.rng}")
        guard(state, doer, command, log)

    phases, guard = dispatch.CREATURE_COMMANDS[c.Guard]
    monkeypatch.setitem(dispatch.CREATURE_COMMANDS, c.Guard, (phases, broken))


@played
async def meet_the_error(opening, *keys):
    async with at_the_keys(opening=opening, seed=None) as player:
        await player.press(*keys)
        for _ in range(30):
            if not player.app.farewell:
                await player.press("g")


@pytest.mark.parametrize(
    ("opening", "keys"),
    [
        (lambda app: app.show_title(), ["enter", "enter", "a"]),
        (lambda app: app.resume(ExpeditionSession(in_a_fight())), ["a"]),
        (lambda app: app.rehearse(Draft.open(find_scenario("the-hush"))), ["a", "u", "A"]),
    ],
    ids=["a fight", "the expedition", "the table"],
)
def test_an_error_leaves_a_file_that_brings_it_about_again(opening, keys, guarding_is_broken, home):
    with pytest.raises(ZeroDivisionError) as first:
        meet_the_error(opening, *keys)
    assert all(save.record for save in find_saves())
    (report,) = (home / "crashes").iterdir()
    with pytest.raises(ZeroDivisionError) as again:
        reproduce(report)
    assert str(again.value) == str(first.value)


def test_so_does_one_in_a_script(guarding_is_broken, tmp_path, home, monkeypatch, capsys):
    (script := tmp_path / "script.txt").write_text("guard\n" * 20)
    monkeypatch.setattr(sys, "argv", ["leybound", "run", "the-hush", str(script), "--seed", "5"])
    with pytest.raises(SystemExit, match="70"):
        launch.main()
    (report,), said = (home / "crashes").iterdir(), capsys.readouterr().err
    script.unlink()
    with pytest.raises(ZeroDivisionError) as again:
        reproduce(report)
    assert str(again.value) in said and str(report) in said and "Traceback" not in said


@played
async def test_an_error_in_the_builder_keeps_what_was_not_saved(home):
    with pytest.raises(ZeroDivisionError):
        async with at_the_keys(opening=lambda app: app.build()) as player:
            await player.pick("+ Ready hero")
            await player.press(*"ilva", "enter")
            player.app.call_later(lambda: 1 / 0)
            await player.until(lambda: player.app.farewell)
    (draft,) = (home / "crashes").glob("*.toml")
    assert load_scenario(draft).party[0].name == "Ilva" and str(draft) in player.app.farewell


@posix
def test_after_an_error_the_terminal_is_as_it_was():
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before, shown = termios.tcgetattr(theirs), b""
    program = (
        "from tui.app import Leybound; from tui.launch import main\n"
        "Leybound._load_the_rest = lambda app: 1 / 0; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=theirs, stdout=theirs, stderr=theirs
    ) as session:
        while b".json" not in shown:
            shown += os.read(ours, 65536)
    entered, _, after = shown.rpartition(b"\x1b[?1049l")
    assert b"\x1b[?1049h" in entered and b"\x1b[?25h" in after and b"ZeroDivisionError" in after
    assert (session.returncode, termios.tcgetattr(theirs)) == (70, before)
    os.close(ours)
    os.close(theirs)


@played
async def test_a_data_folder_that_cannot_be_read_holds_nothing(monkeypatch):
    def forbidden(path, pattern):
        raise PermissionError

    monkeypatch.setattr(Path, "glob", forbidden)
    async with at_the_keys() as player:
        await player.pick("Expedition")
        assert "Set out" in player.text and past_runs() == []
