"""M1 to M7."""

import pytest

from tests.scene import Scene, fault, hero, ilva, oru

NOVICE = {"level": 1, "int": 12, "spells": ["magic-missile", "mage-armor", "burning-hands", "daze"]}


def memory(creature):
    return Scene(creature | {"name": "A"})["a"]["max"]["memory"]


def test_m1_memory_comes_from_level_and_attribute():
    assert [memory(hero("A", "wizard", int=score)) for score in (11, 12)] == [5, 7]
    assert (memory(ilva()), memory(hero("A", "sorcerer", cha=18)), memory(hero("A", "ranger", level=3))) == (
        29,
        0,
        0,
    )


def test_m1_several_classes_spend_one_total():
    spells = ["magic-missile", "mage-armor", "burning-hands", "sleep", "grease"]
    assert memory({"classes": {"wizard": 1, "cleric": 1}, "spells": spells}) == 10


def test_m2_a_spell_takes_1_plus_its_level():
    assert "take 8 Memory" in fault(ilva(**NOVICE | {"spells": [*NOVICE["spells"], "ray-of-frost"]}))


def test_m2_casting_never_forgets_and_replacing_does():
    scene = Scene(ilva(**NOVICE, ap=100, book=["sleep"])).play(
        "cast mage-armor; cast mage-armor; forget daze"
    )
    assert "1 free" in scene.refusal("memorise sleep")
    scene.play("forget mage-armor; memorise sleep; memorise daze")
    assert "no spell" in scene.refusal("cast mage-armor")
    assert scene["ilva"]["spells"] == ["magic-missile", "burning-hands", "sleep", "daze"]


def test_m2_swapping_a_spell_out_and_in_does_not_clear_its_burn():
    scene = Scene(ilva(ap=100)).play(
        "cast mage-armor; forget mage-armor; memorise mage-armor; cast mage-armor"
    )
    assert scene["ilva"]["ap"] == 95


def test_m3_without_the_book_a_rest_leaves_only_second_nature():
    scene = Scene(ilva(ap=100, has_book=False, second_nature=["mage-armor"])).play(
        "cast daze; rest; cast mage-armor"
    )
    assert "not refreshed" in scene.refusal("cast daze")
    assert "not at hand" in scene.refusal("refresh")
    assert scene.play("set ilva book on; refresh; cast daze").events


def test_m3_divine_casters_need_no_book():
    assert Scene(oru(has_book=False)).play("rest; cast bless")["oru"]["boons"] == ["blessed"]


def test_m4_the_whole_list_up_to_the_cap():
    assert "capped at level 3" in fault(oru(level=6, spells=["death-ward"]))
    assert "nor granted" in Scene(oru(level=6)).refusal("memorise death-ward")
    assert "death-ward" in Scene(oru(level=7)).play("memorise death-ward")["oru"]["spells"]
    assert "not on the list" in fault(oru(spells=["fireball"]))


def test_m5_any_spell_in_the_book():
    scene = Scene(ilva(level=1, ap=100, spells=[], book=["fireball"])).play("memorise fireball")
    assert scene["ilva"]["spells"] == ["fireball"]
    assert "book" in scene.refusal("memorise daze")


@pytest.mark.parametrize(
    ("level", "spells", "complaint"),
    [
        (2, ["magic-missile", "mage-armor", "burning-hands"], "one too many"),
        (5, ["fireball"], "capped at level 2"),
    ],
)
def test_m6_spells_known_grow_with_level(level, spells, complaint):
    assert complaint in fault(hero("Teth", "sorcerer", level=level, spells=spells))
    scene = Scene(hero("Teth", "sorcerer", level=level + 1, spells=spells))
    assert "by nature" in scene.refusal(f"forget {spells[0]}")


def test_m7_a_clerics_cures_are_second_nature():
    scene = Scene(oru(ap=100)).play("cast cure-light-wounds; cast cure-light-wounds")
    assert scene["oru"]["ap"] == 96
    assert scene.play("cast bless; cast bless")["oru"]["ap"] == 91


def test_m7_ninety_days_of_a_hundred_at_one_credit_a_day():
    scene = Scene(ilva()).play("; ".join(["cast daze; cast daze; rest"] * 89 + ["rest"] * 10))
    assert scene["ilva"]["second_nature"] == []
    assert scene.play("cast daze")["ilva"]["second_nature"] == ["daze"]
    assert scene.play("undo; rest; cast daze")["ilva"]["second_nature"] == []


def test_m7_h_the_gm_sets_the_threshold_or_gives_the_word():
    scene = Scene(ilva(), rules={"second_nature": [2, 3]}).play("cast daze; rest; rest; cast daze")
    assert scene.play("grant ilva second-nature fireball")["ilva"]["second_nature"] == ["daze", "fireball"]


def test_a_bonus_spell_that_is_forgotten_can_be_memorised_again():
    scene = Scene(oru(spells=["fireball"], bonus_spells={"fireball": 3}))
    assert "fireball" in scene.play("forget fireball; memorise fireball").oru.sheet.abilities
