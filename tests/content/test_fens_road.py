"""The rules that the foes of the fens' road are to be played around."""

from engine import events as e
from tests.scene import Scene, brann, ilva, post


def meet(*foes):
    return Scene([brann(hp=300, initiative=90), ilva(hp=300, rank="back", initiative=80)], list(foes))


def guard_until(scene, done):
    for _ in range(40):
        if done():
            return
        scene.play("auto" if scene.state.creatures[scene.state.active].side else "guard")
    raise AssertionError("it never happened")


def test_breaking_the_lamp_wins_the_fight():
    scene = meet("peat-sleeper", "wreckers-lamp").play("set wreckers-lamp hp 1; turn ilva")
    scene.play("cast magic-missile wreckers-lamp")
    assert (scene.state.outcome, scene.lost("peat-sleeper")) == ("victory", 0)


def test_the_rite_stops_when_the_priest_is_below_half():
    scene = meet("peat-sleeper", "wicker-priest")
    scene.play(f"set wicker-priest hp {scene.wicker_priest.hp // 2}; turn ilva")
    assert scene.play("cast magic-missile wicker-priest").state.outcome == "victory"


def test_the_tide_goes_out_after_four_rounds():
    scene = meet("lost-tide", "spark-eel")
    guard_until(scene, lambda: not scene.state.fighting)
    assert (scene.state.outcome, scene.state.round) == ("victory", 4)


def test_the_washer_kills_only_the_soaked():
    for dried in False, True:
        scene = Scene([brann(hp=300, fort=-20, ac=1), ilva(hp=300, rank="back")], "ford-washer")
        guard_until(scene, lambda scene=scene: scene.ford_washer.omen)
        doomed = scene.ford_washer.omen.target
        if dried:
            scene.play(f"turn ilva; cast fireball {doomed}")
        scene.play(f"turn ford-washer; roll {doomed} 1; auto")
        assert scene.last(e.Acted).deed == "washer-wring"
        assert scene.state.creatures[doomed].status == ("up" if dried else "dead")


def test_a_broken_gate_floors_its_keeper():
    scene = meet("lock-keeper", "sluice-gate").play("set sluice-gate hp 1; turn ilva")
    assert scene.play("cast magic-missile sluice-gate").lock_keeper.has("floundering")


def test_the_pike_is_under_every_other_turn():
    scene, under = meet("grandmother-pike"), []
    for round in 2, 3, 4, 5:
        guard_until(scene, lambda round=round: scene.state.round == round)
        under.append(bool(scene.grandmother_pike.has("under-the-weed")))
    assert under == [True, False, True, False]


def test_a_bladder_that_is_lit_burns_its_friends_and_spares_the_party():
    scene = meet("marsh-bladder", post(rank="back")).play("set marsh-bladder hp 1; turn ilva")
    scene.play("cast fireball marsh-bladder")
    assert 2 <= scene.lost("post") <= 12
    assert scene.lost("brann") == 0


def test_a_bladder_that_is_burst_poisons_the_party():
    scene = meet("marsh-bladder", post(rank="back")).play("set marsh-bladder hp 1; turn ilva")
    scene.play("roll brann 1; cast magic-missile marsh-bladder")
    assert scene.brann.has("sickened")
    assert scene.lost("post") == 0


def test_a_poacher_who_is_shoved_falls_off_his_stilts():
    scene = meet(post(), "stilt-poacher").play("use gust stilt-poacher; turn stilt-poacher")
    assert 4 <= scene.lost("stilt-poacher") <= 24
