"""The book's difficulty, what matters most, the run sheet, and changes that can be written on a block."""

import json

import pytest

from content import load_scenario
from engine.simulation.rating import Rating
from tests.tui.test_cli import leybound

FIGHT = """rules = {{ ruleset = "anvil" }}
runs = "never"

[[party]]
name = "Ann"
class = "fighter"
level = 3
hp = 24
ac = 15
count = 2
attacks = {{ name = "sword", bonus = 6, damage = "1d8+3" }}
plan = ["if round 40: guard", "use strike"]

[[enemies]]
name = "Brute"  # ours
cr = 1
hd = 4
ac = 14
attacks = {{ name = "club", bonus = 5, damage = "1d8+3" }}
{}
"""


@pytest.fixture
def fight(tmp_path):
    def written(more):
        (tmp_path / "fight.toml").write_text(FIGHT.format(more))
        return str(tmp_path / "fight.toml")

    return written


def report(path, *flags):
    return json.loads(leybound("simulate", path, "--jobs", "1", "--format", "json", *flags).stdout)


@pytest.mark.parametrize(
    ("cr", "apl", "word"),
    [(0.5, 1, "easy"), (0.33, 1, "trivial"), (5, 5, "average"), (8, 5, "epic"), (9, 5, "beyond epic")],
)
def test_the_difficulty_is_the_printed_tables(cr, apl, word):
    assert Rating(cr, 0, apl).difficulty == word


def test_the_report_says_where_the_book_is_wrong_and_how_the_plan_was_used(fight):
    data = report(fight("hp = 300"), "--runs", "20")
    assert "Its CR calls it easy, but for this party it plays harder than that." in data["verdict"]
    assert [each["used"] for each in data["plans"]] == [0, 1]
    assert "Its CR" not in str(report(fight("hp = 5"), "--runs", "20")["verdict"])


def test_what_matters_most_finds_the_damage_reduction(fight):
    data = report(fight("hp = 30\ndr = 6"), "--runs", "200", "--matters")
    assert (data["matters"][0]["change"], data["matters"][0]["clear"]) == (
        "The party gets past Brute's DR",
        True,
    )
    assert data["win"] == report(fight("hp = 30\ndr = 6"), "--runs", "200")["win"]


def test_the_sheet_counts_what_features_add_to_strength_and_dexterity(fight):
    belt = 'hp = 9\nfeatures.modifiers = [{ stat = "str", amount = 4 }, { stat = "dex", amount = 2 }]'
    plain, belted = (report(fight(each), "--runs", "2", "--sheet")["foes"][0] for each in ("hp = 9", belt))
    gains = {key: int(each) - int(plain["figures"][key]) for key, each in belted["figures"].items()}
    assert [gains[each] for each in ("Init", "AC", "Touch", "Ref", "CMB", "CMD")] == [1, 1, 1, 1, 2, 3]
    assert "club +7 (1d8+5)" in belted["notes"][0]


def test_a_report_owns_up_to_what_was_guessed(fight):
    path = fight('hp = 9\nguessed = ["Dread howl"]')
    assert report(path, "--runs", "2")["guessed"] == [{"creature": "Brute", "name": "Dread howl"}]
    assert "check it: Brute's dread howl." in leybound("simulate", path, "--runs", "2", "--jobs", "1").stdout


def test_the_sheet_has_each_foes_changed_figures_its_opening_and_its_danger(fight):
    (foe,) = report(fight('hp = 30\ntemplates = ["giant"]'), "--runs", "20", "--sheet")["foes"]
    attacks, changed, opening, danger = foe["notes"]
    assert (foe["name"], foe["figures"]["HP"], attacks) == ("Giant Brute", "38", "Attacks: club +7 (1d8+5).")
    assert "HP 30 → 38, attack +5 → +7" in changed and opening == "Opens with club (100%)."
    assert danger.startswith("Watch for its club")


def test_suggestions_are_writable_and_the_first_gives_the_odds_that_it_says(fight, tmp_path):
    out = str(tmp_path / "tuned.toml")
    said = leybound(
        "tune", fight("hp = 20\ncount = 4"), "--suggest", "--win", "60%", "--jobs", "1", "--out", out
    )
    assert "\n1. Brute: " in said.stdout and "CR " in said.stdout and "\n4. " not in said.stdout
    assert {each.sheet.profile.hp for each in load_scenario(out).enemies} == {20}
    assert abs(report(out, "--runs", "400", "--seed", "7")["win"]["rate"] - 0.6) < 0.12


def test_a_suggestion_can_aim_at_a_death(fight, tmp_path):
    out = str(tmp_path / "tuned.toml")
    leybound("tune", fight("hp = 14"), "--suggest", "--death", "25%", "--jobs", "1", "--out", out)
    assert abs(report(out, "--runs", "400", "--seed", "7")["any_lost"] - 0.25) < 0.12


def test_a_dragon_is_never_made_young(fight):
    said = leybound("tune", fight('hp = 170\nkind = "dragon"'), "--suggest", "--win", "90%", "--jobs", "1")
    assert said.exit_code == 1 and "young" not in said.stdout
