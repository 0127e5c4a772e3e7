"""L1 to L6."""

import pytest

from engine import events as e
from engine.ai.camping import stowing
from tests.scene import LEYLINE, Scene, brann, fault, ilva, oru, post

DRAINED = {"ap": 100, "start": {"ap": 0}}


def refilled(at, *sources, **fields):
    return Scene(ilva(**DRAINED, **fields), at=at, sources=list(sources)).play("rest")["ilva"]["ap"]


def test_l1_bigger_wells_reach_further():
    small, big = ({"kind": "well", "at": [0, 0], "potency": potency} for potency in (0.5, 2))
    assert (refilled([5, 0], small), refilled([5, 0], big) > 0) == (0, True)


def test_l1_a_lantern_is_strong_reaches_nowhere_and_can_be_carried():
    lantern = {"kind": "lantern", "at": [0, 0]}
    assert (refilled([0, 0], lantern), refilled([0.2, 0], lantern)) == (100, 0)
    scene = Scene(ilva(**DRAINED), sources=[lantern]).play("carry; goto 50 50; rest")
    assert scene["ilva"]["ap"] == 100
    assert scene.play("carry; goto 0 0; set ilva ap 0; rest")["ilva"]["ap"] == 0
    assert "only a lantern" in fault(ilva(), sources=[{"kind": "well", "at": [0, 0], "carried": True}])


@pytest.mark.parametrize(
    ("at", "ap"), [([0, 9], 100), ([-2, 0], 75), ([7.2, 0], 10), ([8, 0], 0), ([99, 0], 0), ([3, 54], 37.5)]
)
def test_l2_refill_falls_with_distance_to_the_nearest_point(at, ap):
    assert refilled(at, LEYLINE) == ap


def test_l2_only_the_best_source_counts_and_never_for_more_than_all():
    relay = {"kind": "relay", "at": [4, 0], "potency": 0.6, "range": 4}
    assert (refilled([4, 0], LEYLINE, relay), refilled([4, 0], LEYLINE | {"potency": 9})) == (60, 100)


def test_l2_the_gain_is_added_in_tenths():
    scene = Scene(ilva(start={"ap": 1}), at=[1, 0], sources=[LEYLINE | {"range": 3}]).play("rest")
    assert scene["ilva"]["ap"] == 11.6
    assert scene.play("rest")["ilva"]["ap"] == 16


def test_l3_meditation_gives_only_anima_once_between_rests():
    scene = Scene(ilva(ap=100, start={"ap": 0, "sp": 0}), at=[6, 0], sources=[LEYLINE]).play("meditate")
    assert (scene["ilva"]["ap"], scene.ilva.sp) == (25, 0)
    assert "already" in scene.refusal("meditate")
    assert scene.play("rest; meditate")["ilva"]["ap"] == 75


@pytest.mark.parametrize("condition", ["fatigued", "exhausted"])
def test_l3_the_weary_can_sleep_but_not_meditate(condition):
    scene = Scene(ilva(**DRAINED), sources=[LEYLINE]).play(f"set ilva {condition} on")
    assert "too tired" in scene.refusal("meditate")
    assert scene.play("rest")["ilva"]["ap"] == 100


def test_l4_a_dead_zone_stops_arcane_spells_outside_every_range():
    scene = Scene(ilva(), dead_zone=True, at=[8, 0], sources=[LEYLINE])
    assert "dead zone" in scene.refusal("cast daze")
    assert scene.play("goto 7.9 0; cast mage-armor")["ilva"]["ap"] == 14


def test_l4_divine_cantrips_really_cost_there():
    scene = Scene(oru(start={"ap": 3.1}), dead_zone=True).play(
        "roll oru 20; cast bless; cast guidance; cast guidance"
    )
    assert (scene["oru"]["ap"], scene["oru"]["conditions"]) == (0.9, [])
    assert scene.play("cast guidance")["oru"]["conditions"] == ["fatigued"]


def test_l5_a_crystal_takes_and_gives_one_for_one_up_to_its_capacity():
    scene = Scene(ilva(items=["quartz"]))
    assert "6 AP at most" in scene.refusal("charge 7")
    assert (scene.play("charge")["ilva"]["ap"], scene["ilva"]["crystals"]) == (10, [6])
    assert (scene.play("draw 2.5")["ilva"]["ap"], scene["ilva"]["crystals"]) == (12.5, [3.5])
    assert "nothing" in scene.play("set ilva ap 16").refusal("draw")


def test_l5_each_kind_leaks_at_its_own_rate():
    scene = Scene(ilva(items=["quartz", "amethyst"], start={"crystals": 10})).play("rest")
    assert scene["ilva"]["crystals"] == [3, 3.8]


def test_l5_charging_from_the_reserve_tires():
    scene = Scene(ilva(items=["quartz"], start={"ap": 8})).play("roll ilva 1; charge 1")
    assert scene["ilva"]["conditions"] == ["fatigued"]


@pytest.mark.parametrize(("miles", "strong"), [(2, True), (2.1, False)])
def test_l6_a_strong_vein_glows_feeds_and_mutates(miles, strong):
    foes = [post(kind="animal"), post(name="Bandit")]
    scene = Scene(brann(initiative=99), foes, at=[miles, 0], sources=[LEYLINE], ambush="enemies")
    assert (scene.state.active == "brann", bool(scene.post.alterations)) == (strong, strong)
    assert not scene.bandit.alterations
    assert scene.play("camp; rest; rest").brann.rations == strong


def test_l6_a_disrupted_flow_shakes_every_third_round():
    scene = Scene(brann(), post(), at=[7, 0], sources=[LEYLINE | {"disrupted": True}])
    assert not scene.play("roll brann 1; roll post 20; guard; guard; guard").seen(e.Stirred)
    assert (scene.play("guard")["brann"]["conditions"], scene["post"]["conditions"]) == (["prone"], [])


def test_l6_a_newcomer_refills_poorly_and_then_better():
    scene = Scene(ilva(**DRAINED, newcomer=True), at=[4, 0], sources=[LEYLINE])
    assert [scene.play("set ilva ap 0; rest")["ilva"]["ap"] for _ in range(4)] == [25, 25, 25, 62.5]


def test_after_a_retreat_the_party_rests_and_faces_the_same_fight():
    scene = Scene(brann(start={"sp": 0, "mp": 0}), post(), at=[3, 0])
    scene.play("set post hp 5; turn brann; retreat; camp; goto 0 0; rest; fight")
    assert (scene.state.phase, scene.state.outcome, scene.state.site.at) == ("turn", None, (3, 0))
    assert (scene.post.hp, scene.brann.sp) == (900, scene.brann.sheet.sp)


def test_hours_pass_for_allies_as_for_heroes():
    scene = Scene([brann(), {"name": "Mule", "ally": True}]).play("set brann temp 5; set mule temp 5; wait")
    assert (scene.brann.temp_hp, scene.mule.temp_hp) == (0, 0)


def test_l6_a_newcomer_stows_only_what_the_night_gives_back():
    scene = Scene(ilva(items=["quartz"], newcomer=True), at=[6, 0], sources=[LEYLINE])
    if charge := stowing(scene.state, scene.ilva):
        scene.play(f"charge {charge.ap / 10:g}")
    assert scene.play("rest")["ilva"]["ap"] == 16
