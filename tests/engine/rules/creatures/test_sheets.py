"""C1 to C4, and V1 to V3."""

import pytest

from content.loading.packs import load_library
from engine import events as e
from tests.scene import Scene, brann, fault, hero, ilva, post


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (9, -1), (10, 0), (11, 0), (12, 1), (19, 4)])
def test_c1_modifiers_round_down(score, modifier):
    assert Scene(brann(wis=score)).play("attempt wis 10").last(e.Rolled).bonus == modifier


def test_c1_a_check_must_reach_the_dc_and_has_no_naturals():
    scene = Scene(brann(cha=14))
    for face, dc, success in (13, 15, True), (12, 15, False), (20, 23, False), (1, 3, True):
        assert scene.play(f"roll brann {face}; attempt cha {dc}").last(e.Rolled).success is success


def test_c1_an_attack_misses_on_1_and_hits_on_20():
    assert Scene(brann(attack=99), post()).play("turn brann; roll brann 1; use strike post").lost("post") == 0
    scene = Scene(brann(damage="3"), post(ac=99)).play("turn brann; roll brann 20 2; use strike post")
    assert scene.lost("post") == 3


@pytest.mark.parametrize(
    ("face", "ref", "saved"), [(1, 99, False), (20, -99, True), (16, 0, True), (15, 0, False)]
)
def test_c1_a_save_fails_on_1_and_succeeds_on_20(face, ref, saved):
    scene = Scene(ilva(), post(ref=ref)).play(f"turn ilva; roll post {face}; cast fireball post")
    assert (scene.last(e.Rolled).dc, scene.last(e.Rolled).success) == (16, saved)


def test_c2_derived_numbers():
    scene = Scene(brann(level=7, str=16, dex=14, con=12, wis=8, items=["chain-shirt", "shortbow"]), post())
    stats = scene.brann.stats
    assert (stats.fort, stats.ref, stats.will, stats.initiative) == (6, 4, 1, 2)
    assert scene.play("turn post; use strike brann").last(e.Attacked).ac == 16
    assert scene.play("turn brann; use strike post").last(e.Attacked).bonus == 10
    assert scene.play("turn brann; use shoot post").last(e.Attacked).bonus == 9


@pytest.mark.parametrize(
    ("level", "dice"), [(2, "1d6+2"), (3, "2d6+2"), (5, "2d6+2"), (6, "3d6+2"), (20, "7d6+2")]
)
def test_c2_weapon_dice_grow_with_base_attack(level, dice):
    scene = Scene(brann(level=level, str=14), post()).play("turn brann; roll brann 19; use strike post")
    assert str(scene.last(e.Harmed).dice) == dice


def test_c3_a_file_sets_the_totals():
    sheet = brann(
        level=9, str=20, dex=20, hp=7, ac=3, attack=-2, fort=1, ref=2, will=3, initiative=4, damage="5"
    )
    scene = Scene(sheet, post(ac=1)).play("turn brann; roll brann 10; use strike post")
    stats = scene.brann.stats
    assert (scene.last(e.Attacked).bonus, scene.lost("post")) == (-2, 5)
    assert (scene.brann.hp, stats.fort, stats.ref, stats.will, stats.initiative) == (7, 1, 2, 3, 4)
    assert scene.play("turn post; use strike brann").last(e.Attacked).ac == 3


def test_c4_every_class_exists_at_every_level():
    classes = load_library().book.classes
    assert len(classes) == 23
    for id, calling in classes.items():
        sheets = [each.sheet for each in Scene([hero("A", id, level=n) for n in range(1, 21)]).state.heroes]
        assert [each.hp for each in sheets] == [15 + calling.hp * n for n in range(20)]
        assert [each.ap for each in sheets] == sorted(each.ap for each in sheets)
        assert (sheets[-1].ap > 0) == (calling.magic is not None)
        assert {"strike", "sprint", "gust", "harden"} <= sheets[0].abilities.keys()


def test_c4_levels_end_at_20():
    assert "end at 20" in fault(brann(level=21))
    assert "end at 20" in fault({"name": "A", "classes": {"wizard": 11, "cleric": 10}})


def test_c4_several_classes_add_up():
    scene = Scene({"name": "A", "classes": {"warrior": 3, "wizard": 2}})
    assert scene["a"]["max"] == {"hp": 15 + 6 + 6 + 4 + 4, "sp": 21, "mp": 18, "ap": 2, "memory": 8}
    assert (scene.a.stats.fort, scene.a.stats.will, scene.a.sheet.training.base_attack) == (3, 4, 4)


def test_v1_a_creature_with_no_class_has_the_bare_meters_and_only_strike():
    scene = Scene({"name": "Guard"})
    assert (scene.guard.hp, scene.guard.sp, scene.guard.mp) == (15, 10, 10)
    assert list(scene.guard.sheet.abilities) == ["strike"]
    assert "no class" in scene.refusal("improvise hurl fire")


@pytest.mark.parametrize(
    ("fields", "sp", "mp"),
    [
        ({"stamina_points": 5, "magic_points": 0}, 17, 10),
        ({"magic_points": 1}, 16, 11),
        ({"level": 2}, 16, 14),
        ({}, 15, 12),
        ({"level": 3, "stamina_points": 11}, 23, 10),
    ],
)
def test_v2_points_are_shared(fields, sp, mp):
    scene = Scene(brann(**fields))
    assert (scene.brann.sp, scene.brann.mp) == (sp, mp)


def test_v2_one_point_too_many_is_refused():
    assert "12 points" in fault(brann(level=3, stamina_points=6, magic_points=6))


def test_v3_health_grows_by_the_class_step():
    assert [Scene(each).state.heroes[0].hp for each in (brann(con=20), brann(level=2), ilva())] == [
        15,
        21,
        31,
    ]


def test_h_hp_per_level():
    assert [Scene(ilva(), rules={"hp_per_level": n}).ilva.hp for n in (0, 10)] == [15, 55]
