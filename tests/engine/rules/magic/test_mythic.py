"""Y1 to Y4."""

import pytest

from engine import events as e
from tests.scene import Scene, brann, fault, hero, ilva, oru, post

HEXER = hero("Hexer", "wizard", level=5, int=16, ap=100, spells=["fireball"])
CAST = "turn hexer; cast fireball ilva"


def mythic(**fields):
    powers = ["mage-strike", "flexible-counterspell"]
    return ilva(
        **{"ap": 100, "hp": 200, "attack": 0, "damage": "3", "mythic_tier": 1, "mythic": powers, **fields}
    )


def test_y1_uses_by_tier_come_back_with_a_rest():
    assert [Scene(brann(mythic_tier=tier)).brann.mythic_power for tier in (0, 1, 10)] == [0, 5, 23]
    scene = Scene(mythic(), post()).play(
        "; ".join(["turn ilva; mage-strike post 1 fire"] * 5) + "; turn ilva"
    )
    assert scene["ilva"]["ap"] == 95
    assert "no mythic power" in scene.refusal("mage-strike post 1 fire")
    assert scene.play("camp; rest").ilva.mythic_power == 5


def test_y1_a_power_cannot_be_overcast_but_tires():
    scene = Scene(mythic(will=0, start={"ap": 2}), post()).play("turn ilva")
    assert "holds 2" in scene.refusal("mage-strike post 3 fire")
    assert scene.play("roll ilva 1 11; mage-strike post 2 fire")["ilva"]["conditions"] == ["fatigued"]


@pytest.mark.parametrize(("face", "hits"), [(10, True), (9, False)])
def test_y2_anima_buys_accuracy_and_energy(face, hits):
    scene = Scene(mythic(sp=5), post(ac=16, dr=10, resist={"cold": 99}))
    scene.play(f"turn ilva; roll ilva {face}; mage-strike post 3 cold")
    assert [(str(each.dice), each.amount) for each in scene.seen(e.Harmed)] == [("3", 3), ("6d6", 0)] * hits
    assert (scene.ilva.sp, scene["ilva"]["ap"], scene.ilva.mythic_power, scene.state.active) == (
        4,
        97,
        4,
        "ilva",
    )


def test_y2_limits():
    scene = Scene(mythic(), [post(), post(name="Archer", rank="back")]).play("turn ilva")
    assert "0 to 3" in scene.refusal("mage-strike post 4 fire")
    assert "energy" in scene.refusal("mage-strike post 1 sonic")
    assert "reach" in scene.refusal("mage-strike archer 1 fire")
    assert "swift" in scene.play("mage-strike post 0 fire").refusal("mage-strike post 1 fire")


def test_y3_the_spell_waits_for_an_answer():
    scene = Scene(mythic(), HEXER).play(CAST)
    assert (scene.state.phase, scene.state.active, scene.lost("ilva")) == ("reaction", "ilva", 0)
    assert "counter or pass" in scene.refusal("guard")
    scene.play("pass")
    assert (scene.state.phase, scene.lost("ilva") > 0, scene.ilva.mythic_power) == ("turn", True, 5)


@pytest.mark.parametrize(("face", "ap", "hurt"), [(10, 96, False), (9, 100, True)])
def test_y3_the_spell_must_be_identified_and_the_foe_pays_either_way(face, ap, hurt):
    scene = Scene(mythic(), HEXER).play(f"{CAST}; roll ilva {face}; counter")
    assert (scene["ilva"]["ap"], scene.lost("ilva") > 0, scene.ilva.mythic_power) == (ap, hurt, 4)
    assert scene["hexer"]["ap"] == 96


@pytest.mark.parametrize(("ap", "phase"), [(4, "reaction"), (3.9, "turn")])
def test_y3_it_is_offered_only_when_it_can_be_paid_for(ap, phase):
    assert Scene(mythic(start={"ap": ap}), HEXER).play(CAST).state.phase == phase


def test_y3_f1_countering_uses_up_the_next_swift():
    scene = Scene(mythic(), HEXER).play(f"{CAST}; roll ilva 19; counter")
    assert "swift" in scene.refusal("mage-strike hexer 1 fire")
    assert scene.play("guard; guard; mage-strike hexer 1 fire").seen(e.Attacked)


def test_y3_auto_counters_for_an_enemy():
    scene = Scene(ilva(), HEXER | {"mythic_tier": 1, "mythic": ["flexible-counterspell"]})
    assert scene.play("turn ilva; cast fireball hexer; roll hexer 19; auto").seen(e.Countered)


@pytest.mark.parametrize(("times", "gain"), [(1, 8), (2, 24), (3, 44), (4, 68), (5, 96)])
def test_y4_potency(times, gain):
    assert Scene(ilva(mythic_tier=5, mythic=["arcane-potency"] * times))["ilva"]["max"]["ap"] == 16 + gain


def test_y4_potency_needs_a_class_of_its_kind_and_lifts_no_cap():
    assert Scene(oru(mythic_tier=1, mythic=["divine-potency"]))["oru"]["max"]["ap"] == 24
    assert "casts divine" in fault(ilva(mythic_tier=1, mythic=["divine-potency"]))
    assert "capped" in fault(oru(mythic_tier=9, mythic=["divine-potency"], spells=["death-ward"]))


@pytest.mark.parametrize(("potency", "gain"), [({}, 8 + 16), ({"wizard": 1, "sorcerer": 1}, 8 + 8)])
def test_y4_each_class_counts_its_own_potency(potency, gain):
    both = {"name": "Both", "classes": {"wizard": 3, "sorcerer": 2}, "mythic_tier": 2}
    potent = both | {"mythic": ["arcane-potency"] * 2, "potency": potency}
    assert Scene(potent)["both"]["ap"] - Scene(both)["both"]["ap"] == gain
    assert "more picks" in fault(both | {"potency": {"wizard": 1}})


def test_y2_haste_adds_no_second_mage_strike():
    scene = Scene(mythic(), post()).play("set ilva haste on; turn ilva; mage-strike post 1 fire")
    assert len(scene.seen(e.Attacked)) == 1
