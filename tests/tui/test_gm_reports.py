"""What a GM is told besides the odds."""

import csv
import json

import pytest
from rich.cells import cell_len

from content import load_scenario
from tests.tui.test_cli import leybound
from tests.tui.tour import AWKWARD, Stage

TALKER = """
party = [{ name = "Lio", class = "socialite", level = 5, cha = 60 }]
enemies = [{ name = "Ogre", cr = 3, hp = 500, attacks = [{ name = "club", damage = "1" }] }]
"""


@pytest.fixture
def talker(tmp_path):
    (tmp_path / "talker.toml").write_text(TALKER, encoding="utf-8")
    return str(tmp_path / "talker.toml")


def test_a_report_says_when_the_fight_is_won_by_talking(talker):
    data = json.loads(leybound("simulate", talker, "--runs", "9", "--jobs", "1", "--format", "json").stdout)
    assert data["deeds"][0] == {"hero": "Lio", "deed": "parley", "harm": 0, "beaten": 1}
    assert "100% yield to parley" in " ".join(data["verdict"])


def test_a_cr_without_figures_is_warned_of_but_is_no_fault(talker):
    checked = leybound("check", talker)
    assert checked.exit_code == 0 and "Ogre has a cr but no ac" in checked.stderr
    assert "Ogre has a cr but no ac" in leybound("simulate", talker, "--runs", "2", "--jobs", "1").stdout


@pytest.mark.parametrize("form", ["text", "json", "csv", "markdown", "html"])
def test_an_awkward_name_spoils_no_report(form):
    stage = Stage(AWKWARD)
    report = leybound("simulate", str(stage.path), "--runs", "5", "--jobs", "1", "--format", form).stdout
    assert report.replace("\n", "").isprintable()
    match form:
        case "text":
            assert max(map(cell_len, report.splitlines())) <= 80 and "=[b]竜[/]" in report
        case "json":
            assert json.loads(report)["scenario"] == stage.plain
        case "csv":
            cells = [cell for row in csv.reader(report.splitlines()) for cell in row]
            assert f"'{stage.plain}" in cells and not any(cell.startswith("=") for cell in cells)
        case _:
            assert "<i>" not in report and "&lt;i&gt;" in report


def test_an_awkward_name_comes_through_a_tuned_file(tmp_path):
    stage, out = Stage(AWKWARD), tmp_path / "tuned.toml"
    told = leybound("tune", str(stage.path), "--win", "90%", "--jobs", "1", "--out", str(out)).stdout
    assert told.replace("\n", "").isprintable() and load_scenario(out).party[0].name == stage.plain
