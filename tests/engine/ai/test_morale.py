"""When a careful party runs."""

from engine import commands as c
from engine.ai import decide
from tests.scene import Scene, brann, sael


def runs(foes):
    """With Sael down, and the turn Brann's."""
    scene = Scene([brann(hp=30), sael(hp=30)], foes).play("set sael hp 0; turn brann")
    return decide(scene.state) == c.Flee()


def raiders(**fields):
    return {"name": "Raider", "count": 3, "hp": 60, "sp": 60, "damage": "2d6", **fields}


def test_it_runs_from_a_crowd_that_it_has_not_dented():
    assert runs(raiders())


def test_it_stands_against_the_same_crowd_if_it_has_taken_as_much_as_it_has_lost():
    assert not runs(raiders(hp=120, start={"hp": 60}))


def test_it_waits_out_foes_who_will_leave_once_they_are_spent():
    assert not runs(raiders(temperament="flees", start={"sp": 1}))
    assert runs(raiders(temperament="flees"))
    assert runs(raiders(temperament="fights-on", start={"sp": 1}))


def test_a_foe_who_has_emptied_one_meter_may_fight_on_with_the_other():
    assert runs(raiders(temperament="flees", mp=20, feats=["firestorm"], start={"mp": 0}))


def test_it_stands_while_nobody_is_down():
    scene = Scene([brann(hp=30), sael(hp=30)], raiders()).play("set sael hp 1; set brann hp 1; turn brann")
    assert decide(scene.state) != c.Flee()
