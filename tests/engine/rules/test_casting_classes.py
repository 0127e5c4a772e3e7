"""The casting classes, their companions and a character's combat gear at a Pathfinder table (P9)."""

import tomllib

import pytest

from content.files.paths import DATA
from engine import begin
from engine import events as e
from engine.ai import decide
from engine.machine import apply
from tests.scene import Scene, hero, post, scenario

ANVIL = {"rules": {"ruleset": "anvil"}}
MACE = [{"name": "mace", "bonus": 10, "damage": "10"}]
PAL = {"name": "Pal", "hp": 90, "attacks": MACE, "initiative": -50}


def table(party, enemies=None, **top):
    return Scene(party, enemies or post(initiative=90), **ANVIL, **top)


def dice(scene):
    return [str(each.dice) for each in scene.seen(e.Harmed)]


def test_every_name_of_the_importers_table_gives_a_feature_that_fits_a_sheet():
    names = tomllib.loads((DATA / "character-abilities" / "casters.toml").read_text("utf-8"))
    listed = [*names["counted"], *names["minor"], *names["played"]]
    assert len(listed) == len(set(listed)) and names["rest"].keys() <= names["played"].keys()
    features = list({str(each): each for each in names["played"].values()}.values())
    for first in range(0, len(features), 40):
        scenario(hero("Doer", "cleric", level=12, features=features[first : first + 40]), post(), **ANVIL)


@pytest.mark.parametrize(
    ("level", "bonus", "swift", "action"), [(1, 1, False, None), (7, 2, True, "move"), (13, 3, True, None)]
)
def test_inspire_courage_grows_and_quickens(level, bonus, swift, action):
    scene = table([hero("Lem", "bard", level=level, cha=16), PAL])
    deed = scene.lem.sheet.abilities["inspire-courage"].deed
    assert (deed.swift, deed.action, deed.uses) == (swift, action, 5 + 2 * level)
    scene.play("turn lem; use inspire-courage; turn pal; roll pal 10; use strike post")
    assert (scene.last(e.Attacked).bonus, scene.lost("post")) == (10 + bonus, 10 + bonus)


def test_a_performance_ends_with_its_rounds():
    scene = table([hero("Lem", "bard"), PAL]).play("turn lem; use inspire-courage" + "; turn lem" * 3)
    assert scene.pal.stats.attack == 1
    assert scene.play("turn lem").pal.stats.attack == 0


def test_a_performance_ends_when_the_bard_cannot_act():
    foe = post(initiative=90, features=[{"use": "dazing-touch"}], level=9)
    scene = table([hero("Lem", "bard"), PAL], foe).play("turn lem; use inspire-courage")
    assert scene.play("turn post; roll post 15; use dazing-touch lem; turn lem").pal.stats.attack == 0


def test_a_dirge_takes_the_place_of_courage_and_shakes_the_foe():
    scene = table(hero("Lem", "bard", level=8)).play("turn lem; use inspire-courage")
    scene.play("turn lem; use dirge-of-doom; turn post")
    assert scene.post.has("shaken") and not scene.lem.has("inspiring-courage")


def test_healing_and_harming_share_the_channels_uses():
    scene = table([hero("Kyra", "cleric", level=5, cha=8), PAL], post(undead=True, initiative=90))
    assert 50 - 18 <= scene.play("damage pal 50; turn kyra; use channel-energy").lost("pal") <= 50 - 3
    assert dice(scene.play("turn kyra; roll post 1; use channel-to-harm post")) == ["3d6"]
    assert "used up" in scene.play("turn kyra").refusal("use channel-energy")


def test_a_negative_channel_stands_in_for_the_positive_and_mends_the_undead():
    cleric = hero("Mor", "cleric", level=3, features=["negative-channel"])
    scene = table([cleric, PAL | {"undead": True}])
    assert "channel-to-harm" not in scene.mor.sheet.abilities
    assert dice(scene.play("turn mor; roll post 1; use channel-energy post")) == ["2d6"]
    assert 38 <= scene.play("damage pal 50; turn mor; use channel-to-mend").lost("pal") <= 48


def test_the_undead_are_turned_though_they_know_no_fear():
    scene = table(hero("Kyra", "cleric", features=["turn-undead"]), post(undead=True, initiative=90))
    assert not scene.play("turn kyra; roll post 1 1; use turn-undead post").post.able


def test_a_domain_takes_the_place_of_the_druids_wolf():
    scene = table(hero("Lini", "druid", level=9, wis=18, features=["acid-dart"]))
    assert "linis-wolf" not in scene.state.creatures and "poison" in scene.lini.stats.immune
    assert scene.lini.sheet.abilities["acid-dart"].deed.uses == 7
    assert dice(scene.play("turn lini; roll lini 15; use acid-dart post")) == ["1d6+4"]


def test_a_tiger_shape_has_its_own_attacks_and_strength():
    scene = table(hero("Lini", "druid", level=6, str=14, features=["nature-bond"]))
    scene.play("turn lini; use tiger-shape; turn lini; roll lini 15 15 15; use tigers-attacks post")
    assert [each.bonus for each in scene.seen(e.Attacked)] == [4 + 4 - 1] * 3
    assert dice(scene) == ["2d6+4", "2d4+4", "2d4+4"]
    assert "tigers-attacks" not in scene.play("turn lini; use own-shape").lini.sheet.abilities


@pytest.mark.parametrize(
    ("animal", "level", "hd", "ac", "blows"),
    [
        ("big-cat", 1, 2, 14, ["+2 1d6+1", "+2 1d4+1", "+2 1d4+1"]),
        ("big-cat", 7, 6, 19, ["+10 1d8+7", "+10 1d6+7", "+10 1d6+7"]),
        ("horse", 1, 2, 14, ["+3 1d4+3", "-2 1d6+1", "-2 1d6+1"]),
        ("boar", 9, 8, 23, ["+12 1d8+9", "+7 1d8+9"]),
    ],
)
def test_a_companion_grows_as_the_table_prints_it(animal, level, hd, ac, blows):
    scene = table(hero("Lini", "druid", level=level, features=[f"{animal}-companion"]))
    sheet = scene.state.creatures[f"linis-{animal}"].sheet
    assert (sheet.hd, sheet.profile.ac) == (hd, ac)
    assert [f"{each.bonus:+} {each.dice}" for each in sheet.abilities["strike"].blows] == blows


def test_a_summoner_summons_only_once_its_eidolon_has_fallen():
    scene = table([hero("Bal", "summoner", level=8), PAL]).play("turn bal")
    assert (scene.bals_eidolon.sheet.hd, scene.bals_eidolon.hp) == (6, 39)
    assert scene.refusal("use summon-monster")
    scene.play("damage bals-eidolon 99; turn bal; use summon-monster")
    assert scene.dire_spirit_wolf.summoned and not scene.pal.has("bereft")


def test_each_witch_can_try_slumber_on_a_foe_once():
    scene = table([hero(name, "witch", level=3, int=18) for name in ("Fey", "Ula")])
    assert not scene.play("turn fey; roll post 14; use slumber post").post.able
    assert scene.play("damage post 1; turn fey").refusal("use slumber post")
    assert scene.play("turn ula; roll post 15; use slumber post").post.able


@pytest.mark.parametrize(("hexes", "penalty"), [(["evil-eye-hex"], 0), (["evil-eye-hex", "cackle"], -4)])
def test_a_cackle_keeps_up_an_evil_eye_that_was_saved_against(hexes, penalty):
    scene = table(hero("Fey", "witch", level=8, features=hexes), post(initiative=-90))
    assert "slumber" not in scene.fey.sheet.abilities
    assert scene.play("roll post 20; use evil-eye post").post.stats.attack == -4
    assert scene.play("guard; guard; guard; guard").post.stats.attack == penalty


def test_twenty_points_break_an_ice_tomb():
    scene = table([hero("Fey", "witch", level=10), PAL]).play("turn fey; roll post 1; use ice-tomb post")
    cold, blow = scene.lost("post"), "turn pal; roll pal 10; use strike post"
    assert not scene.play(blow).post.able
    assert scene.play(blow).post.able and scene.lost("post") == cold


def test_intense_spells_add_once_and_end_the_universalists_power():
    scene = table(hero("Ez", "wizard", level=8, int=16, spells=["ray-of-frost"], features=["intense-spells"]))
    assert "hand-of-the-apprentice" not in scene.ez.sheet.abilities
    assert 5 <= scene.play("turn ez; roll ez 15; cast ray-of-frost post").lost("post") <= 7


def test_the_hand_of_the_apprentice_throws_the_melee_weapon_by_int():
    scene = table(hero("Ez", "wizard", int=18, attacks=MACE), distance=30)
    scene.play("turn ez; roll ez 10; use hand-of-the-apprentice post")
    assert (scene.last(e.Attacked).bonus, scene.lost("post")) == (14, 10)


def test_a_bloodlines_blast_waits_for_level_9():
    young, grown = (table(hero("Seo", "sorcerer", level=n, features=["hellfire"])) for n in (8, 9))
    assert "hellfire" not in young.seo.sheet.abilities
    assert dice(grown.play("turn seo; roll post 1; use hellfire post")) == ["9d6"]


def test_alchemists_fire_burns_for_one_more_round():
    scene = table(PAL | {"initiative": 50, "features": [{"use": "flask-of-fire", "uses": 2}]}, post())
    assert dice(scene.play("roll pal 15; use flask-of-fire post; guard; guard; guard")) == ["1d6", "1d6"]


@pytest.mark.parametrize(
    ("calling", "deed"),
    [("bard", "Inspire courage"), ("witch", "Slumber"), ("druid", "Tiger shape"), ("arcanist", "Flame arc")],
)
def test_tactics_use_a_classs_own_power(calling, deed):
    party = [hero("Doer", calling, level=7, str=14, int=18, cha=18), PAL]
    state, log = begin(scenario(party, post(hp=80, count=2, attacks=MACE), **ANVIL), 1).state, []
    while state.fighting and state.round <= 2:
        apply(state, decide(state), log)
    assert deed in [each.name for each in log if isinstance(each, e.Acted)]


def test_the_suns_blessing_adds_the_level_to_a_channel():
    cleric = hero("Kyra", "cleric", level=2, features=["suns-blessing"])
    scene = table(cleric, post(undead=True, initiative=90))
    assert dice(scene.play("turn kyra; roll post 1; use channel-to-harm post")) == ["1d6+2"]


def test_fortune_helps_until_the_first_hit():
    pal = PAL | {"attacks": [MACE[0] | {"count": 2}]}
    scene = table([hero("Fey", "witch", features=["fortune-hex"]), pal])
    scene.play("turn fey; use fortune pal; turn pal; roll pal 10 10; use strike post")
    assert [each.bonus for each in scene.seen(e.Attacked)] == [14, 10]
