"""What a block says of speed, reach and areas comes through."""

import pytest

from engine import simulate
from engine.simulation.findings import Findings
from engine.simulation.trial import Trial
from tests.content.importer.blocks import imported, profile, read
from tests.scene import brann, scenario
from tui.reports.figures import figures


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ({"speed": "Speed 40 ft., fly 80 ft. (average)"}, (40, 80, 5)),
        ({"speed": "Speed fly 60 ft. (perfect)"}, (0, 60, 5)),
        ({"speed": "Speed swim 60 ft."}, (60, 0, 5)),
        ({"speed": "Speed 20 ft. (30 ft. without armor), swim 90 ft."}, (20, 0, 5)),
        ({"offence": "Space 15 ft.; Reach 10 ft."}, (30, 0, 10)),
        ({"offence": "Space 2-1/2 ft.; Reach 0 ft."}, (30, 0, 0)),
    ],
)
def test_speeds_and_reach(lines, expected):
    found = profile(**lines)
    assert (found.speed, found.fly, found.reach) == expected


def test_one_attack_may_reach_further_and_a_rock_has_its_range():
    attacks = profile(
        melee="Melee bite +6 (1d6+3), 2 claws +6 (1d4+3)\nRanged rock +5 (1d8+4)",
        offence="Space 10 ft.; Reach 5 ft. (10 ft. with bite)\nSpecial Attacks rock throwing (140 ft.)",
    ).attacks
    assert [(each.reach, each.range) for each in attacks] == [(10, None), (None, None), (None, 140)]


@pytest.mark.parametrize(("shape", "size"), [("cone", 40), ("line", 80)])
def test_a_breath_has_its_shape(shape, size):
    sheet = read(offence=f"Special Attacks breath weapon ({size}-ft. {shape}, DC 15, 4d6 fire)").sheet
    extent = sheet.abilities["breath-weapon"].extent
    assert (extent.shape, extent.size) == (shape, size)


def test_an_aura_has_its_radius():
    sheet = read(
        init="Init +2; Senses Perception +7\nAura frightful presence (180 ft., DC 21)\nDEFENSE"
    ).sheet
    assert [each.trigger.radius for each in sheet.stats.triggers["foe-turn-start"]] == [180]


def test_what_needs_a_distance_is_missing_only_in_ranks():
    lines = {"offence": "Special Attacks pounce, powerful charge (bite, 4d6+6), pull (bite, 10 feet)"}
    assert read(**lines).data()["ignored"] == []

    def trust(**ground):
        trial = Trial(scenario(brann(), imported(**lines), **ground))
        return figures(Findings(trial, simulate(trial.start, 2), {}, None))["trust"]

    assert (trust(), trust(distance=30)) == ("none", "full")


@pytest.mark.parametrize(("written", "feet"), [("2½", 2.5), ("2 1/2", 2.5), ("2-1/2", 2.5), ("1/2", 0.5)])
def test_a_space_with_a_half_in_it(written, feet):
    assert profile(offence=f"Space {written} ft.; Reach 0 ft.").space == feet
