"""Class features at a Pathfinder table (P9)."""

import pytest

from engine import events as e
from engine.schema.formula import Formula
from tests.scene import Scene, fault, hero, post

ANVIL = {"rules": {"ruleset": "anvil"}}
MACE = [{"name": "mace", "count": 2, "bonus": 10, "damage": "10"}]


def table(party, enemies=None, **top):
    return Scene(party, enemies or post(initiative=90), **ANVIL, **top)


def test_rage_is_free_and_takes_a_round_of_its_day_each_turn():
    scene = table(hero("Amiri", "barbarian", level=1, con=10, hp=20)).play("turn amiri; use rage")
    assert (scene.amiri.hp, scene.state.active, scene.state.swift_spent) == (22, "amiri", False)
    assert scene.play("turn amiri; turn amiri; turn amiri").amiri.has("raging")
    assert scene.play("turn amiri").amiri.has("raged-out") and scene.amiri.hp == 20
    assert "used up" in scene.refusal("use rage")


def test_a_rage_ends_with_the_fight():
    scene = table(hero("Amiri", "barbarian", hp=20)).play("turn amiri; use rage; camp")
    assert not scene.amiri.has("raging") and scene.amiri.hp == 20


def test_the_joined_game_has_no_class_features():
    assert "rage" not in Scene(hero("Amiri", "barbarian"), post()).amiri.sheet.abilities


def test_a_smite_helps_only_its_own_paladin_and_passes_dr():
    party = [hero(name, "paladin", level=6, cha=14, attacks=MACE) for name in ("Ann", "Bo")]
    scene = table(party, post(alignment="CE", dr=5, initiative=90))
    assert scene.play("turn ann; use smite post; roll ann 10 10; use strike post").lost("post") == 32
    assert scene.play("turn bo; roll bo 10 10; use strike post").lost("post") == 32 + 10


def test_the_first_smiting_blow_on_the_undead_counts_the_level_twice():
    scene = table(hero("Ann", "paladin", level=6, attacks=MACE), post(alignment="NE", undead=True))
    assert scene.play("turn ann; use smite post; roll ann 10 10; use strike post").lost("post") == 22 + 16


def test_the_printed_smite_takes_the_place_of_the_joined_games():
    smite = table("aldith").aldith.sheet.abilities["smite"]
    assert smite.deed.swift and not smite.blows


def test_a_feature_goes_by_the_level_in_its_own_class():
    scene = table(
        {"name": "Kit", "classes": {"rogue": 3, "fighter": 6}, "attacks": MACE}, post(initiative=-90)
    )
    scene.play("turn kit; roll kit 10 10; use strike post")
    assert [str(each.dice) for each in scene.seen(e.Harmed)] == ["10", "2d6"] * 2


def test_a_listed_feature_stands_in_for_the_class_s_own():
    rogue = hero("Kit", "rogue", level=9, attacks=MACE, features=[{"use": "sneak-attack", "dice": "1"}])
    assert table(rogue, post(initiative=-90)).play("roll kit 10 10; use strike post").lost("post") == 22


@pytest.mark.parametrize(
    ("level", "bonuses", "dice"),
    [(1, [-1, -1], "1d6"), (8, [6, 6, 1, 1], "1d10"), (16, [14, 14, 9, 9, 4, 4, -1], "2d8")],
)
def test_a_flurry_is_as_the_monks_table_prints_it(level, bonuses, dice):
    blows = table(hero("Sajan", "monk", level=level)).sajan.sheet.abilities["flurry"].blows
    assert ([each.bonus for each in blows], str(blows[0].dice)) == (bonuses, dice)


def test_a_magus_delivers_a_spell_by_the_sword_and_then_attacks():
    scene = table(hero("Vesk", "magus", level=3, int=14, items=["longsword"], spells=["shocking-grasp"]))
    scene.play("turn vesk; roll vesk 15 15; cast shocking-grasp post")
    assert [each.bonus for each in scene.seen(e.Attacked)] == [2 + 3, 0]  # the spell has +3 against metal
    assert [each.type for each in scene.seen(e.Harmed)] == ["weapon", "electricity", "weapon"]


def test_a_magus_who_has_moved_only_casts():
    vesk = hero("Vesk", "magus", level=3, int=14, spells=["shocking-grasp"])
    scene = table(vesk, post(initiative=-90), distance=20)
    assert len(scene.play("move to post; roll vesk 15; cast shocking-grasp post").seen(e.Attacked)) == 1


def test_a_companion_fights_as_a_creature_of_its_own_and_stays_dead():
    scene = table(hero("Lini", "druid", level=7))
    wolf = scene.linis_wolf
    assert (wolf.sheet.hd, wolf.sheet.profile.size, wolf.hero) == (6, "large", False)
    assert "linis-wolf" in scene.state.order
    assert scene.play("camp").linis_wolf.status == "up"
    assert scene.play("fight; damage linis-wolf 99; camp; fight").linis_wolf.status == "dead"


def test_waystones_classes_keep_their_feats_by_the_day():
    scene = table(hero("Sael", "shaman", level=3, feats=["mend"])).play(
        "turn sael; use mend; turn sael; use mend"
    )
    assert "used up" in scene.play("turn sael").refusal("use mend")
    assert table(hero("Nym", "psion")).nym.hp == 8


def test_a_wand_costs_a_charge_and_no_anima():
    wand = {"kind": "wand", "spell": "magic-missile", "count": 1, "caster_level": 5}
    scene = table(hero("Ez", "wizard", carried=[wand])).play("turn ez; use wand-of-magic-missile post")
    assert 6 <= scene.lost("post") <= 15 and scene.ez.ap == scene.ez.sheet.ap
    assert "none left" in scene.play("turn ez").refusal("use wand-of-magic-missile post")


def test_a_bonus_spell_needs_no_list_and_no_place_among_those_known():
    spells = ["magic-missile", "sleep", "bless"]
    assert "bless" in fault(hero("Seo", "sorcerer", cha=16, spells=spells))
    seo = Scene(hero("Seo", "sorcerer", cha=16, spells=spells, bonus_spells={"bless": 1})).seo
    assert seo.sheet.abilities["bless"].casting.attribute == "cha"


def test_formulas_round_down_and_name_their_faults():
    assert Formula.parse("10 + Level / 2 + max(0, CHA)").value({"level": 7, "cha": -1}) == 13
    for text, cause in ("3 + chr", '"cha"'), ("level ** 9", "cannot read"), ("3 +", "cannot read"):
        with pytest.raises(ValueError, match=cause):
            Formula.parse(text)


def test_tactics_give_a_potion_only_to_one_who_cannot_drink_its_own():
    bearer = hero("Val", "fighter", damage="0", carried=[{"kind": "potion", "spell": "cure-serious-wounds"}])
    scene = table([bearer, hero("Bo", "fighter", hp=30)], post(damage="2d6"), runs="never")
    assert scene.play("set bo hp 1; turn val; auto").bo.hp == 1
    assert scene.play("damage bo 2; turn val; auto").bo.status == "up"


def test_a_whirlwind_threatens_nobody_and_lasts_a_round_for_two_hit_dice():
    wind = post(size="large", hd=2, features=["whirlwind"], attacks=[{"name": "slam", "damage": "1"}])
    scene = table(hero("Val", "fighter"), wind, distance=5).play("turn post; use whirlwind val")
    assert not scene.play("turn val; move -20").seen(e.Attacked)
    assert "used up" in scene.play("turn post").refusal("use whirlwind val")
