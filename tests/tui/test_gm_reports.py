"""What a GM is told besides the odds."""

import json

import pytest

from tests.tui.test_cli import leybound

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
