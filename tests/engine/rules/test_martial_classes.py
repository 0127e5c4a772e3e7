"""The fighting classes' features, their options, and characters' feats (P9)."""

import pytest

from content.files.paths import DATA
from content.files.reading import read_toml
from engine import events as e
from tests.scene import Scene, hero, post

MACE = [{"name": "mace", "count": 2, "bonus": 10, "damage": "10"}]
BOW = [{"name": "longbow", "count": 2, "bonus": 10, "damage": "10", "ranged": True}]


def table(party, enemies=None, **top):
    return Scene(party, enemies or post(initiative=90), rules={"ruleset": "anvil"}, **top)


def ann(calling, level, **fields):
    return hero("Ann", calling, **{"level": level, "attacks": MACE, **fields})


def struck(scene, before=""):
    """The damage of Ann's full attack, when both blows roll 10."""
    return scene.play(f"turn ann; {before} roll ann 10 10; use strike post").lost("post")


def stuns(scene):
    return [each.condition for each in scene.seen(e.Gained)].count("stunned")


def bonuses(scene):
    return [each.bonus for each in scene.seen(e.Attacked)]


def test_weapon_training_is_not_added_to_listed_attacks():
    derived = table(hero("Ann", "fighter", level=9)).play("turn ann; use strike post")
    assert bonuses(derived) == [11, 6]
    assert struck(table(ann("fighter", 9))) == 20


def test_small_feats_add_to_derived_totals():
    feats = [
        "weapon-focus",
        "dodge",
        "toughness",
        "improved-initiative",
        "iron-will-feat",
        "two-weapon-fighting",
    ]
    scene = table(hero("Ann", "fighter", features=feats)).play("turn ann; use two-weapons post")
    stats = scene.ann.stats
    assert (scene.ann.hp, stats.ac, stats.initiative, stats.will, bonuses(scene)) == (13, 11, 4, 2, [0, 0])


def test_deadly_rapid_shot_takes_both_penalties():
    scene = table(ann("fighter", 8, attacks=BOW, feats=["deadly-rapid-shot"]))
    scene.play("turn ann; roll ann 10 10 10; use deadly-rapid-shot post")
    assert (bonuses(scene), scene.lost("post")) == ([5, 5, 5], 48)


def test_a_barbarians_dr_counts_once_and_grows_in_a_rage():
    amiri = ann("barbarian", 10, dr=2, features=["increased-damage-reduction"])
    scene = table(amiri, post(attacks=MACE)).play("turn post; roll post 10 10; use strike ann")
    assert scene.lost("ann") == 16
    scene.play("turn ann; use rage; turn post; roll post 10 10; use strike ann")
    assert [each.amount for each in scene.seen(e.Harmed)] == [7, 7]


def test_a_rage_power_needs_the_rage():
    scene = table(ann("barbarian", 6, features=["animal-fury"])).play("turn ann")
    assert "cannot be used" in scene.refusal("use furious-bite post")
    assert bonuses(scene.play("use rage; use furious-bite post")) == [3] and scene.state.active == "ann"


def test_a_monks_derived_defences():
    monk = table(hero("Sajan", "monk", level=13, wis=16)).sajan
    assert (monk.stats.ac, monk.stats.sr, monk.stats.rare["speed"]) == (16, 23, 40)
    assert monk.stats.qualities == {"magic", "silver", "cold-iron", "axiomatic"}


def test_stunning_fist_rides_on_one_blow():
    scene = table(ann("monk", 4, wis=16))
    assert struck(scene, "use stunning-fist post; roll post 1;") == 20 and stuns(scene) == 1
    scene = table(ann("monk", 4)).play("turn ann; use stunning-fist post; roll ann 1 10; roll post 1")
    assert stuns(scene.play("use strike post")) == 0


def test_ki_buys_a_blow_and_is_shared_with_healing():
    scene = table(hero("Ann", "monk", level=7)).play("damage ann 20; turn ann; use ki-attack post")
    assert bonuses(scene.play("use flurry post")) == [5, 5, 5, 0]
    assert scene.play("turn ann; use wholeness-of-body").lost("ann") == 13
    assert "used up" in scene.play("turn ann").refusal("use ki-dodge post")


@pytest.mark.parametrize(("subtypes", "damage"), [([], 32), (["evil"], 38)])
def test_a_smite_doubles_only_on_an_outsider_of_the_evil_subtype(subtypes, damage):
    scene = table(ann("paladin", 6), post(kind="outsider", alignment="LE", subtypes=subtypes))
    assert struck(scene, "use smite post;") == damage


def test_a_paladin_heals_itself_swiftly_and_channels_for_two_uses():
    scene = table(ann("paladin", 4, cha=12, hp=60)).play("damage ann 40; turn ann; use heal-self")
    assert 28 <= scene.lost("ann") <= 38 and scene.state.active == "ann"
    assert "used up" in scene.play("use channel ann; turn ann").refusal("use lay-on-hands ann")


def test_a_listed_mercy_stands_in_for_the_usual_ones():
    bo = hero("Bo", "fighter", start={"conditions": ["shaken", "sickened"]})
    for features, left in ([], "shaken"), (["mercy-shaken"], "sickened"):
        scene = table([ann("paladin", 3, features=features, initiative=99), bo]).play("use lay-on-hands bo")
        assert [each for each in ("shaken", "sickened") if scene.bo.has(each)] == [left]


def test_an_aura_of_justice_lends_the_paladins_figures():
    party = [hero("Seelah", "paladin", level=11, cha=16), ann("fighter", 1)]
    scene = table(party, post(alignment="CE", dr=5)).play(
        "turn seelah; use smite post; use aura-of-justice ann"
    )
    assert (struck(scene), bonuses(scene)) == (42, [13, 13])


def test_a_divine_bond_grows_with_the_level():
    assert struck(table(ann("paladin", 8)), "use divine-bond; turn ann;") == 24


def test_a_named_favoured_enemy_stands_in_for_the_usual_ones():
    orcs = {"use": "favoured-enemy", "foe": "humanoid", "only": "other keyword is orc", "bonus": 2}
    assert struck(table(ann("ranger", 5), post(undead=True))) == 28
    assert struck(table(ann("ranger", 5, features=[orcs]), post(undead=True))) == 20
    assert struck(table(ann("ranger", 5, features=[orcs]), post(subtypes=["orc"]))) == 24


def test_a_hunters_bond_gives_allies_half_the_bonus():
    party = [hero("Harsk", "ranger", level=5, wis=16), ann("fighter", 1)]
    assert struck(table(party, post(undead=True)).play("turn harsk; use hunters-bond post")) == 24
    assert "cannot be used" in table(party).play("turn harsk").refusal("use hunters-bond post")


def test_a_sneak_attack_bleeds_by_its_dice():
    scene = table(ann("rogue", 5, features=["bleeding-attack"]), post(initiative=-90))
    scene.play("roll ann 10 1; use strike post")
    assert [each.amount for each in scene.seen(e.Harmed) if each.type == "bleed"] == [3]


def test_a_judgement_has_two_parts_from_level_8_and_ends_with_the_fight():
    assert struck(table(ann("inquisitor", 7)), "use judgement;") == 20
    scene = table(ann("inquisitor", 8))
    assert (struck(scene, "use judgement;"), bonuses(scene)) == (26, [12, 12])
    assert not scene.play("camp").ann.has("judging")


@pytest.mark.parametrize(("level", "dice"), [(11, "2d6"), (12, "4d6")])
def test_an_inquisitors_bane(level, dice):
    scene = table(ann("inquisitor", level))
    struck(scene, "use bane-weapon post;")
    assert [str(each.dice) for each in scene.seen(e.Harmed)] == ["12", dice] * 2


def test_an_omduras_invocation_reaches_its_side():
    scene = table([hero("Niobe", "omdura", level=5), ann("fighter", 1)]).play(
        "turn niobe; use invocation ann"
    )
    assert (struck(scene), bonuses(scene)) == (20, [12, 12])


def test_arcana_draw_on_the_arcane_pool():
    scene = table(ann("magus", 5, features=["pool-strike"]))
    assert struck(scene, "use arcane-weapon;") == 24
    assert "used up" in scene.play("turn ann; use pool-strike post; turn ann").refusal("use pool-strike post")


def test_one_arrow_a_round_is_deflected():
    scene = table(ann("monk", 9, features=["deflect-arrows"], initiative=99), post(attacks=BOW))
    volley = "turn post; roll post 10 10; use strike ann"
    assert scene.play(f"{volley}; turn ann; {volley}").lost("ann") == 20


def test_orc_ferocity_lasts_one_turn():
    scene = table(ann("fighter", 1, hp=10, con=14, features=["orc-ferocity"])).play("damage ann 12")
    assert struck(scene) == 10 and scene.ann.status == "down"


def test_a_weapons_quality_keeps_to_that_weapon():
    for weapon, damage in ("mace", ["10", "2d6"] * 2), ("longbow", ["10"] * 2):
        scene = table(
            ann("fighter", 1, features=[{"use": "holy-weapon", "attack": weapon}]), post(alignment="NE")
        )
        struck(scene)
        assert [str(each.dice) for each in scene.seen(e.Harmed)] == damage


def test_every_feature_in_the_importers_table_fits_a_character():
    names = read_toml(DATA / "character-abilities" / "martial.toml")
    ways = [way for each in names["played"].values() for way in (each if isinstance(each, list) else [each])]
    for first in range(0, len(ways), 40):
        assert table(ann("fighter", 20, features=ways[first : first + 40])).ann.status == "up"
    assert set(names["played"]).isdisjoint(names["counted"] + names["minor"])
    assert set(names["counted"]).isdisjoint(names["minor"]) and names["rest"].keys() <= names["played"].keys()
