"""The steppe's foes do what their texts promise."""

from engine import events as e
from tests.scene import Scene, brann, ilva

BOW = {"name": "bow", "bonus": 20, "damage": "20", "ranged": True}


def meet(*foes, weapon=BOW):
    party = [
        brann(hp=300, sp=50, initiative=90, attacks=[weapon]),
        ilva(hp=300, ap=60, initiative=50, rank="back"),
    ]
    return Scene(party, list(foes)).play("turn brann")


def missile(scene, target):
    before = scene.lost(target)
    scene.play(f"turn ilva; cast magic-missile {target}")
    return scene.lost(target) - before


def hit(scene, target):
    """What a blow of 20 takes from it."""
    before = scene.lost(target)
    return scene.play(f"turn brann; roll brann 18; use strike {target}").lost(target) - before


def wait(scene, foe):
    return scene.play(f"turn {foe}; guard")


def test_a_scratch_stops_the_lancer():
    scene = meet("glass-lancer")
    scene.play("turn glass-lancer; auto")
    assert (scene.last(e.Acted).name, scene.last(e.Acted).target) == ("Ride through", "ilva")
    missile(scene, "glass-lancer")
    assert not scene.glass_lancer.has("at-full-tilt")


def test_sunstroke_kills_only_in_the_front_rank():
    for answer, status in ("guard", "dead"), ("use sprint", "up"):
        scene = meet("noon-wife").play("turn noon-wife; use noon-wife-sunstroke brann")
        scene.play(f"turn brann; {answer}; turn noon-wife; roll brann 1; use noon-wife-sunstroke brann")
        assert scene.brann.status == status


def test_glaze_stops_one_blow():
    scene = meet("glazier").play("turn glazier; use glazier-glaze glazier")
    assert [hit(scene, "glazier"), hit(scene, "glazier")] == [0, 20]


def test_the_door_and_the_kite_halve_damage():
    assert hit(meet("door-bearer", "glazier"), "glazier") == 10
    assert hit(meet("glassweed", "kite-archer"), "kite-archer") == 10


def test_breaking_the_lantern_wins():
    scene = meet("mirage-soldier", "mirage-lantern").play("set mirage-lantern hp 1")
    missile(scene, "mirage-lantern")
    assert scene.state.outcome == "victory"


def test_the_rite_is_stopped_by_hits_on_either_side_of_a_turn():
    scene = meet("seam-picker", weapon=BOW | {"name": "club", "ranged": False})
    hit(scene, "seam-picker")
    hit(scene, "seam-picker")
    assert scene.state.fighting
    hit(wait(scene, "seam-picker"), "seam-picker")
    assert scene.state.outcome == "victory"


def test_the_warden_of_the_pulse_shuts_and_opens():
    scene = meet({"use": "pulse-warden", "name": "Warden"})
    assert hit(scene, "warden") == 20
    assert [hit(wait(scene, "warden"), "warden") for _ in range(3)] == [5, 30, 5]


def test_the_warden_of_scars_is_proof_against_what_hurt_her_last():
    scene = meet({"use": "scar-warden", "name": "Warden"})
    assert [hit(scene, "warden"), hit(scene, "warden")] == [20, 5]
    assert missile(scene, "warden") >= 6
    assert missile(scene, "warden") <= 3
    assert hit(scene, "warden") == 20
    scene.play("turn ilva; roll ilva 18; improvise hurl frost at warden")
    assert scene.warden.has("scarred-by-workings")


def test_the_rite_begins_to_hurt_in_the_third_round():
    scene = meet("seam-picker")
    while scene.state.round < 3:
        scene.play("guard")
    assert scene.lost("ilva") == 0
    assert 1 <= scene.play("turn seam-picker").lost("ilva") <= 18
