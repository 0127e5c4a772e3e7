import errno
import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content import ContentError
from content.storage.saves import Saver, discard, find_saves, give_up, past_runs
from content.storage.settings import Settings, load_settings
from content.storage.snapshots import book_json, compact, converter_for, read_book
from engine.expedition.run import Run, Sleep
from engine.expedition.tactics import RoadTactics
from tests.engine.expedition.trail import do, in_a_fight, new_run, play_until

SAMPLES = Path(__file__).parent / "samples"


def reloaded(run, book):
    text = compact(converter_for(run.book).unstructure(run))
    return converter_for(book).structure(json.loads(text), Run)


def step(run, saver):
    do(run, RoadTactics()(run))
    saver.keep(run)


@settings(max_examples=3)
@given(st.integers(0, 10**6), st.lists(st.sampled_from(["paladin", "summoner", "witch"]), max_size=1))
def test_saving_and_loading_at_every_step_changes_nothing(seed, first):
    guide, straight = RoadTactics(), new_run(seed, [*first, "warrior", "cleric", "sorcerer"], "easy")
    book, saved = read_book(json.loads(book_json(straight.book))), straight.copy()
    while not straight.ending and (straight.land, straight.here.column) < (1, 2):
        saved = reloaded(saved, book)
        command = guide(straight)
        assert guide(saved) == command
        assert do(saved, command) == do(straight, command)
    assert converter_for(book).unstructure(saved) == converter_for(straight.book).unstructure(straight)


def test_a_save_opens_as_it_was_after_the_content_changes(pack):
    run = in_a_fight()
    Saver().keep(run)
    pack(
        '[rules]\nbase_hp = 1\n[feats.strike]\nuse = "strike"\ncost = 2\n'
        '[classes.warrior]\nuse = "warrior"\nhp = 0'
    )
    again, _ = find_saves()[0].load()
    assert new_run().living[0].sheet.hp == 1
    assert [do(again, RoadTactics()(again)) for _ in range(30)] == [
        do(run, RoadTactics()(run)) for _ in range(30)
    ]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: data.replace(b'"coin":20', b'"coin":99'), "checksum"),
        (lambda data: data.replace(b'"format":', b'"format":9'), "newer Leybound"),
        (lambda data: b"[1]", "no Leybound save"),
    ],
)
def test_a_spoilt_save_is_explained_and_kept_and_the_last_good_one_goes_on(spoil, said):
    run, saver = new_run(), Saver()
    for _ in range(3):
        step(run, saver)
    path = find_saves()[0].path
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    bad, good = find_saves()
    assert (said in bad.fault, good.step) == (True, 2)
    run, saver = good.load()[0], Saver(good)
    for _ in range(4):
        step(run, saver)
    assert (path.read_bytes(), [each.step for each in find_saves() if each.record]) == (spoilt, [6])


def test_two_copies_of_the_game_keep_a_save_each():
    step(new_run(), Saver())
    (save,) = find_saves()
    copies = [(save.load()[0], Saver(save)) for _ in range(2)]
    for copy in [*copies, *copies, copies[0]]:
        step(*copy)
    assert sorted(each.step for each in find_saves()) == [3, 4]


def test_a_full_disk_loses_nothing_that_was_saved(monkeypatch, home):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    run, saver = new_run(), Saver()
    step(run, saver)
    step(run, saver)
    before = {each: each.read_bytes() for each in (home / "saves").iterdir()}
    monkeypatch.setattr(os, "fsync", full)
    for _ in range(3):
        with pytest.raises(ContentError, match="No space left"):
            step(run, saver)
    assert {each: each.read_bytes() for each in (home / "saves").iterdir()} == before


def test_a_finished_run_leaves_a_record_and_no_save():
    run, saver = new_run(7), Saver()
    while not run.ending:
        do(run, Sleep())
        saver.keep(run)
    assert (find_saves(), [(each.seed, each.ending) for each in past_runs()]) == ([], [(7, "broken")])


def test_a_save_and_a_record_of_format_1_open(home):
    for folder, name in ("saves", "save-1"), ("runs", "run-1"):
        (home / folder).mkdir(parents=True)
        (home / folder / "old-a.json").write_bytes(
            gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes())
        )
    run, _ = find_saves()[0].load()
    assert (run.land, run.state.phase, run.state.round, past_runs()[0].seed) == (1, "turn", 2, 1)
    assert play_until(run, lambda run: not run.state.fighting).state.outcome
    assert not run.book.relics
    assert not run.book.rules.binding_intents
    assert play_until(run, lambda run: False).ending


def test_sittings_of_one_move_leave_one_run_to_go_on_with(home):
    step(new_run(), Saver())
    for _ in range(5):
        (save,) = find_saves()
        step(save.load()[0], Saver(save))
    assert ([each.step for each in find_saves()], len([*(home / "saves").iterdir()])) == ([6], 2)
    discard(find_saves()[0])
    assert find_saves() == []


def test_settings_of_format_1_open_and_spoilt_ones_give_way_to_the_defaults(home):
    home.mkdir()
    kept = {
        "format": 1,
        "reduced_motion": True,
        "theme": "light",
        "hints_seen": ["F1"],
        "scenarios_won": ["Hush"],
    }
    (home / "settings.json").write_text(json.dumps(kept), encoding="utf-8-sig")
    assert load_settings() == Settings(1, True, "light", ("F1",), ("Hush",))
    for spoilt in "", "[]", '{"hints_seen": 3}', '{"theme": "plaid"}':
        (home / "settings.json").write_text(spoilt, encoding="utf-8")
        assert load_settings() == Settings()


def test_a_save_of_format_1_keeps_the_dice_that_it_was_played_with(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "old-a.json").write_bytes(gzip.decompress((SAMPLES / "save-1.json.gz").read_bytes()))
    (touch,) = find_saves()[0].load()[0].book.spells["vampiric-touch"].effects
    assert str(touch.dice_at(7)) == "4d6"


def test_a_field_that_no_class_has_is_never_dropped_in_silence():
    run = in_a_fight()
    data = converter_for(run.book).unstructure(run)
    next(iter(data["state"]["creatures"].values()))["renamed"] = 1
    with pytest.raises(ExceptionGroup):
        converter_for(run.book).structure(data, Run)


def test_a_run_that_is_given_up_keeps_what_it_met():
    Saver().keep(in_a_fight())
    met = find_saves()[0].record.deeds
    give_up(find_saves()[0])
    assert find_saves() == []
    assert met and [(each.ending, each.deeds) for each in past_runs()] == [("abandoned", met)]
