"""G1 to G6: places, a turn's two actions, attacks of opportunity, flanks and flight."""

import pytest

from engine import commands as c
from engine import events as e
from engine import preview, step
from tests.engine.rules.ground.field import BOW, MACES, field, mage, one, place
from tests.scene import Scene, brann, fault, post


def test_g1_the_ranks_take_their_places_and_spill_backwards():
    party = [one("Hero"), one("Spare", rank="back")]
    scene = field(
        party, [one("Orc", count=3), one("Chief", hp=200), one("Bat", start={"at": -40})], 60, width=10
    )
    assert [scene[id]["at"] for id in ("hero", "spare", "chief", "bat")] == [0, -20, 60, -40]
    assert sorted(scene[id]["at"] for id in ("orc", "orc-2", "orc-3")) == [60, 65, 65]


def test_with_no_distance_it_is_ranks():
    scene = Scene(brann(), post()).play("turn brann")
    assert "in ranks" in scene.refusal("move 5") and "at" not in scene["brann"]


@pytest.mark.parametrize(
    ("top", "said"),
    [
        ({"distance": 32}, "write 30 or 35"),
        ({"width": 10}, "needs a distance"),
        ({"distance": 30, "patches": [{"from": 20, "to": 10}]}, "should be 20 or more"),
        ({"distance": 30, "patches": [{"from": 0, "to": 5, "type": "fier"}]}, "fire"),
    ],
)
def test_a_faulty_ground_is_named(top, said):
    assert said in fault(brann(), post(), **top)


def test_feet_may_have_their_unit():
    assert place(field(distance="60 ft."), "post") == (60, 0)
    assert place(field().play("move +10 ft"), "hero") == (10, 0)


def test_foes_cannot_start_on_one_point_nor_a_walker_in_the_air():
    assert "never share" in fault(brann(start={"at": 10}), post(start={"at": 10}), distance=30)
    assert "fly speed" in fault(brann(), post(start={"height": 10}), distance=30)


def test_g2_foes_can_be_passed_only_where_they_leave_room():
    assert "bars the way" in field(distance=5, width=5).refusal("move 10")
    assert place(field(distance=5, width=10).play("move 10"), "hero") == (10, 0)
    assert "stands there" in field(distance=10).refusal("move 10")


def test_g2_a_doorway_holds_fewer_and_allies_can_be_passed():
    party = [one("Hero"), one("Guard", start={"at": 10})]
    scene = field(party, patches=[{"from": 10, "to": 10, "width": 5}])
    assert "5 ft wide" in scene.refusal("move 10") and "ally" in scene.refusal("charge post")
    assert place(scene.play("move 15"), "hero") == (15, 0)


def test_g2_one_who_rises_under_a_foe_finds_room():
    scene = field([one("Hero"), one("Other", rank="back")], distance=5)
    scene.play("set hero hp -1; turn post; move -5; heal hero 20")
    assert (place(scene, "post"), place(scene, "hero")) == ((0, 0), (-5, 0))


@pytest.mark.parametrize(
    ("script", "over"),
    [
        ("move -10", False),
        ("move -10; move -10", True),
        ("use jab post", False),
        ("use jab post; move -5", False),
        ("use jab post; move -10", True),
        ("use strike post", True),
        ("guard", False),
        ("withdraw -60", True),
        ("run -120", True),
        ("end", True),
    ],
)
def test_g3_when_the_turn_passes(script, over):
    assert (field(distance=5).play(script).state.active != "hero") == over


@pytest.mark.parametrize(
    ("before", "line", "said"),
    [
        ("", "move -35", "has 30"),
        ("", "move 7", "steps of 5"),
        ("move -5", "move -10", "5-foot step"),
        ("guard", "guard", "taken its action"),
        ("move -10", "withdraw -10", "whole turn"),
        ("move -10", "charge post", "whole turn"),
        ("move 25", "charge post", "whole turn"),
        ("", "run -125", "has 120"),
        ("set hero fatigued on", "charge post", "cannot charge"),
        ("set hero grappled on", "move -5", "grappled"),
        ("", "fly 10", "cannot fly"),
    ],
)
def test_g3_what_a_turn_does_not_allow(before, line, said):
    scene = field()
    assert said in (scene.play(before) if before else scene).refusal(line)


def test_g3_a_step_keeps_the_full_attack_and_a_move_does_not():
    assert field(distance=10).play("move to post; roll hero 10 10; use strike post").lost("post") == 20
    assert field(distance=15).play("move to post; roll hero 10 10; use strike post").lost("post") == 10


def test_g3_the_staggered_have_one_action_and_half_a_charge():
    assert field().play("set hero staggered on; move 10").state.active == "post"
    assert "has 30" in field(distance=40).play("set hero staggered on").refusal("charge post")


def test_g3_a_charge_is_plus_two_and_minus_two_ac_until_its_next_turn():
    scene = field(distance=65).play("charge post")
    assert (scene.last(e.Attacked).bonus, place(scene, "hero")) == (12, (60, 0))
    assert scene.play("use strike hero").last(e.Attacked).ac == 8
    assert scene.play("end; use strike hero").last(e.Attacked).ac == 10


def test_g3_a_runner_has_no_dex_and_with_sp_pays_a_sprint():
    scene = field(one("Hero", dex=16), distance=125, ruleset="leybound").play("run 120")
    assert (scene.hero.sp, scene.play("use strike hero").last(e.Attacked).ac) == (8, 10)
    assert field(ruleset="leybound").play("charge post").hero.sp == 10 - 2 - 1
    assert field(ruleset="leybound").play("move 20").hero.sp == 10


def opportunities(scene):
    return sum(each.name == "Attack of opportunity" for each in scene.seen(e.Acted))


@pytest.mark.parametrize(
    ("script", "count"),
    [
        ("move -10", 1),
        ("move -5", 0),
        ("withdraw -30", 0),
        ("withdraw 30", 1),
        ("run -40", 1),
        ("use shoot post", 1),
        ("use strike post", 0),
        ("set post flat-footed on; move -10", 0),
        ("set post grappled on; move -10", 0),
        ("set hero invisible on; move -10", 0),
        ("move 10; move -20", 1),
        ("turn post; set hero prone on; turn hero", 1),
    ],
)
def test_g4_what_provokes(script, count):
    scene = Scene(one("Hero", attacks=MACES + BOW), one("Post"), distance=5, rules={"ruleset": "anvil"})
    assert opportunities(scene.play(f"turn post; turn hero; {script}")) == count


def test_g4_the_flat_footed_strike_only_with_combat_reflexes_which_also_gives_more():
    def both_leave(**fields):
        party = [one("Hero", initiative=90), one("Other", initiative=60)]
        scene = Scene(party, one("Post", dex=12, **fields), distance=5, rules={"ruleset": "anvil"})
        return opportunities(scene.play("move -10; end; move -10"))

    assert (both_leave(), both_leave(features=["combat-reflexes"])) == (0, 2)
    party = [one("Hero"), one("Other")]
    assert opportunities(field(party, distance=5).play("move -10; turn other; move -10")) == 1


def test_g4_a_trip_on_the_way_stops_the_mover_and_its_attack():
    wolf = one(
        "Wolf", reach=10, cmb=30, attacks=[{"name": "bite", "bonus": 30, "damage": "1"}], features=["trip"]
    )
    scene = field(enemies=wolf).play("roll wolf 10 10; charge wolf")
    assert (place(scene, "hero"), scene.lost("wolf"), scene.last(e.Walked).at) == ((20, 0), 0, 20)


def test_g4_mobility_helps_only_on_the_move():
    scene = field(one("Hero", features=["mobility"]), distance=5)
    assert scene.play("move -10").last(e.Attacked).ac == 14
    assert scene.play("move 10; use strike hero").last(e.Attacked).ac == 10


def test_g4_casting_defensively():
    # 9 + 5 against 15 + 2 × 3
    kept, lost = (
        field(mage("fireball"), distance=5).play(f"roll ilva {face}; cast fireball at 30") for face in (7, 6)
    )
    assert (kept.ilva.ap, lost.ilva.ap) == (950, 950)
    assert [scene.last(e.Rolled).success for scene in (kept, lost)] == [True, False]
    assert preview(field(mage("fireball"), distance=5).state, c.Cast("fireball", "post")).works == 0.7
    assert not field(mage("magic-missile"), distance=10).play("cast magic-missile post").seen(e.Rolled)


def test_g4_only_the_attacks_that_reach_are_made():
    attacks = [
        {"name": "bite", "bonus": 30, "damage": "7", "reach": 15},
        {"name": "claw", "count": 2, "bonus": 30, "damage": "1"},
    ]
    for distance, lost in (15, 7), (10, 9):
        scene = field(one("Hero", reach=10, attacks=attacks), distance=distance)
        assert scene.play("roll hero 10 10 10; use strike post").lost("post") == lost


def test_g4_whoever_is_seized_from_afar_is_dragged_in():
    bite = [{"name": "bite", "bonus": 30, "damage": "1"}]
    scene = field(one("Hero", reach=15, cmb=30, attacks=bite, features=["grab"]), distance=15)
    assert place(scene.play("roll hero 10 10; use strike post"), "post") == (5, 0)


@pytest.mark.parametrize(("at", "guard", "lost"), [(10, [], 32), (-5, [], 0), (10, ["all-around-vision"], 0)])
def test_g5_a_flank_is_plus_two_and_a_sneak_attack(at, guard, lost):
    party = [one("Hero", features=[{"use": "sneak-attack", "dice": "6"}]), one("Other", start={"at": at})]
    scene = field(party, one("Post", ac=22, features=guard), 5)
    assert scene.play("roll hero 10 10; use strike post").lost("post") == lost


def test_g6_climbing_counts_double_and_stops_at_the_ceiling():
    assert place(field(one("Hero", fly=60)).play("fly 30"), "hero") == (0, 30)
    assert "climb counted double" in field(one("Hero", fly=60)).refusal("fly 35")
    assert "ceiling" in field(one("Hero", fly=60), ceiling=10).refusal("fly 15")
    assert place(field(one("Hero", fly=60), distance=10, width=5).play("move 30 10"), "hero") == (30, 10)


@pytest.mark.parametrize(
    ("condition", "falls"),
    [("paralysed", True), ("entangled", True), ("nauseated", False), ("shaken", False)],
)
def test_g6_a_flyer_that_cannot_fly_on_falls(condition, falls):
    scene = field(enemies=one("Bat", fly=40, start={"height": 40})).play(f"set bat {condition} on")
    assert (scene.bat.height == 0, 4 <= scene.lost("bat") <= 24, scene.bat.has("prone")) == (falls,) * 3


def test_pounce_brings_the_rake_and_powerful_charge_its_own_dice():
    rake = {"use": "rake", "bonus": 10, "dice": "1"}
    scene = field(one("Hero", features=["pounce", rake])).play("roll hero 10 10 10 10; charge post")
    assert (scene.lost("post"), [each.bonus for each in scene.seen(e.Attacked)]) == (22, [12] * 4)
    bull = one("Hero", features=[{"use": "powerful-charge", "dice": "33", "bonus": 10}])
    assert field(bull).play("roll hero 10; charge post").lost("post") == 33
    assert "by charging" in field(bull, distance=5).refusal("use powerful-charge post")


def test_a_trample_goes_over_all_in_its_path():
    beast = one("Hero", size="huge", features=[{"use": "trample", "dice": "10", "dc": 99}])
    foes = [one("Near", start={"at": 10}), one("Post"), one("Far", start={"at": 45})]
    scene = field(beast, foes).play("roll near 2; roll post 2; use trample post")
    assert ([scene.lost(id) for id in ("near", "post", "far")], place(scene, "hero")) == (
        [10, 10, 0],
        (35, 0),
    )


def test_a_spring_attack_and_a_flyby_go_on_after_the_blow():
    scene = field(one("Hero", speed=50, features=["spring-attack"]), one("Post", reach=10), 25)
    scene.play("move to post; use strike post")
    assert "has 30" in scene.refusal("move -35")
    assert (opportunities(scene.play("move -30")), place(scene, "hero"), scene.state.active) == (
        0,
        (-10, 0),
        "post",
    )
    bird = one("Hero", fly=60, start={"height": 10}, features=["flyby-attack"])
    assert place(field(bird).play("move to post; use strike post; move 15 15"), "hero") == (40, 15)
    assert (
        field(one("Hero", fly=60, start={"height": 10})).play("move to post; use strike post").state.active
        == "post"
    )


@pytest.mark.parametrize(("feature", "at"), [("push", 20), ("pull", 10)])
def test_a_push_and_a_pull(feature, at):
    hero = one("Hero", reach=15, cmb=30, features=[{"use": feature, "attack": "mace"}])
    assert place(field(hero, distance=15).play("roll hero 10 10; use jab post"), "post") == (at, 0)


def test_an_aura_has_a_radius():
    for distance, sick in (30, True), (35, False):
        scene = field(enemies=one("Post", features=[{"use": "stench", "dc": 99}]), distance=distance)
        assert scene.play("roll hero 2; turn hero").hero.has("sickened") == sick
    party = [one("Hero", features=["aura-of-courage"]), one("Other")]
    assert field(party).other.auras and not field(party).play("move -15").other.auras


def test_the_frightened_run():
    assert place(field(distance=5).play("set post frightened on 2; turn post"), "post") == (65, 0)


def test_several_steps_stop_where_one_cannot_be_done():
    state = field(distance=60).state
    after = step(state, c.InTurn((c.Move(30), c.Use("strike", "post"), c.End()))).state
    assert (after.creatures["hero"].at, after.active) == (30, "hero")
    assert "no step" in step(state, c.InTurn((c.Turn("post"),))).reason


def test_g4_an_ooze_that_is_split_as_it_moves_does_not_land_on_its_other_half():
    blade = [{"name": "sword", "bonus": 90, "damage": "2", "qualities": ["slashing"]}]
    ooze = post(hp=100, initiative=90, size="large", features=["split"])
    scene = Scene(
        brann(attacks=blade), ooze, distance=5, width=10, patches=[{"from": 10, "to": 10, "difficult": True}]
    )
    scene.play("turn post; roll brann 10; move 5")
    assert (scene.post.at, scene.post_2.at) == (15, 10)


def test_less_than_a_whole_step_of_speed_or_reach_counts_for_nothing():
    odd = [{"name": "Odd", "modifiers": [{"stat": "speed", "amount": 7}, {"stat": "reach", "amount": -2}]}]
    scene = field(one("Hero", features=odd), distance=40).play("move to post")
    assert place(scene, "hero") == (35, 0)
