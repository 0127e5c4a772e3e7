"""The signatures of the classes that live by anima, and the steps of their paths."""

import pytest

from content.loading.packs import load_library
from engine import events as e
from tests.scene import LEYLINE, Scene, hero, post

CLUB = [{"name": "club", "bonus": 5, "damage": "10"}]
CASTERS = "cleric wizard sorcerer arcanist magus witch druid bard omdura oracle summoner".split()  # noqa: SIM905


def foe(name="Post", **fields):
    return post(**{"name": name, "sp": 20, "mp": 20, "ac": 10, "attacks": CLUB, "initiative": -90, **fields})


def stage(calling, *steps, foes=None, top=None, **fields):
    """Ann has the signature and the turn. Then come Bo, Post in front and Pole behind. Every club does 10."""
    plain = {"level": 3, "hp": 50, "sp": 20, "mp": 20, "ac": 10, "rank": "front"}
    traits = [load_library().book.callings[calling].signature, *steps]
    mind = {"int": 16, "wis": 16, "cha": 16, "items": ["mace", "shortbow"], "initiative": 90}
    ann = hero("Ann", calling, **{**plain, **mind, "traits": traits, **fields})
    party = [ann, hero("Bo", "fighter", **plain, attacks=CLUB)]
    foes = foes or [foe(), foe("Pole", rank="back", initiative=-120)]
    return Scene(party, foes, rules={"parley": False}, **top or {})


def swings(face, whom="bo"):
    return f"turn post; roll post {face}; use strike {whom}"


def harms(scene):
    return [(each.who, each.type, str(each.dice)) for each in scene.seen(e.Harmed)]


def test_each_caster_has_its_own_signature_materials_and_six_steps_told_in_a_line():
    book = load_library().book
    callings = [book.callings[id] for id in CASTERS]
    steps = [id for each in callings for path in each.paths for id in path.steps]
    traits = {*steps, *(each.signature for each in callings)}
    assert len(traits) == 7 * 11
    assert len({frozenset(each.materials) for each in callings}) == 11
    assert [id for id in traits if len(book.traits[id].text) >= 90] == []


def test_collection_heals_only_the_badly_hurt_and_never_for_hp():
    scene = stage("cleric").play("set bo hp 10; set ann hp 40; roll ann 15; use collection post")
    assert (12 <= scene.bo.hp <= 14, scene.ann.hp, scene.ann.mp) == (True, 40, 19)
    scene.play("set bo hp 10; set ann mp 0; turn ann; roll ann 15; use collection post")
    assert (scene.bo.hp, scene.ann.hp) == (10, 39)


def test_the_shepherd_shields_cleans_and_raises():
    scene = stage("cleric", "alms-in-advance", "clean-linen", "not-this-one")
    scene.play("set bo poisoned on; roll ann 15; use collection post")
    assert (scene.bo.temp_hp, scene.bo.has("poisoned")) == (2, False)
    scene.play(f"set bo hp 1; {swings(15)}")
    assert (scene.bo.status, scene.ann.mp) == ("up", 16)


def test_the_bailiff_answers_a_blow_and_is_paid_for_the_next():
    scene = stage("cleric", "in-arrears", "other-cheek").play(f"roll ann 15; {swings(15, 'ann')}")
    assert ("post", "light", "1d6") in harms(scene.play(swings(15)))


def test_reading_aloud_sets_off_only_glyphs_and_uses_them_up():
    scene = stage("wizard").play("use inscribe post; turn ann; use read-aloud post")
    assert harms(scene) == [("post", "force", "2d4"), ("post", "force", "2d8")]
    assert (scene.post.has("glyphed"), scene.ann.mp) == (False, 17)


def test_a_spell_sets_a_glyph_off_and_a_burnt_one_is_underlined():
    scene = stage("wizard", spells=["magic-missile"]).play("cast magic-missile pole")
    scene.play("turn ann; set post glyphed on; roll ann 20; cast magic-missile post")
    first, glyph = scene.seen(e.Harmed)[:2]
    assert (first.dice.flat, str(glyph.dice)) == (4, "2d8")


def test_small_print_floors_and_dazes_and_large_print_spatters():
    scene = stage("wizard", "stumbling-clause", "full-stop", "running-ink")
    scene.play("set post glyphed on; roll post 1; use read-aloud post")
    assert (scene.post.has("prone"), scene.post.has("dazed")) == (True, True)
    assert harms(scene) == [("post", "force", "2d8"), ("pole", "force", "1d4")]


def test_the_sorcerer_stokes_twice_and_boils_over():
    scene = stage("sorcerer", "falling-cinders").play("use stoke post")
    assert "cannot be used" in scene.play("turn ann").refusal("use boil-over post")
    assert scene.play("use stoke post")["ann"]["boons"] == ["seething"]
    scene.play("turn ann; use boil-over post")
    assert (harms(scene), scene["ann"]["boons"]) == ([("post", "fire", "2d10+2")], [])
    assert scene.post.has("burning")


def test_a_sorcerers_overcast_covers_a_rank_and_burn_makes_her_seethe():
    scene = stage("sorcerer", spells=["magic-missile"], foes=[foe(), foe("Pole")])
    scene.play("cast magic-missile post; turn ann; set ann ap 0; cast magic-missile post")
    assert (scene.lost("pole") > 0, scene.ann.has("seething")) == (True, True)


def test_an_experiment_soaks_freezes_shatters_and_shocks():
    scene = stage("arcanist").play("; ".join(["turn ann; use experiment post"] * 5))
    assert [each.type for each in scene.seen(e.Harmed)] == ["water", "cold", "sonic", "water", "electricity"]


def test_tactics_run_a_field_trial_on_a_soaked_side():
    scene = stage("arcanist", "larger-sample")
    scene.play("set post soaked on; set pole soaked on; set post wary on; set pole wary on; auto")
    assert scene.last(e.Acted).deed == "field-trial"


def test_weapons_shatter_the_frozen_for_a_replicator():
    scene = stage("arcanist", "brittle-results").play(
        "set post frozen on; guard; roll bo 15; use strike post"
    )
    assert scene.lost("post") == 20


def test_arc_cut_jumps_to_the_back_rank_and_a_strike_follows_a_spell():
    scene = stage("magus", spells=["acid-splash"]).play("roll ann 15; use arc-cut post")
    assert ("pole", "electricity", "1d4") in harms(scene)
    scene.play("turn ann; cast acid-splash post")
    assert [each.deed for each in scene.seen(e.Acted)] == ["acid-splash", "strike"]


def test_a_magus_is_paid_for_the_reserve():
    scene = stage("magus", spells=["magic-missile"]).play("set ann ap 2; cast magic-missile pole")
    assert harms(scene)[0] == ("pole", "force", "2d4+6")


def test_an_ill_wish_gnaws_twice_unless_the_witch_cackles():
    def gnawed(second_turn):
        scene = stage("witch", foes=foe())
        scene.play(f"use ill-wish post; guard; guard; {second_turn}" + "; guard" * 9)
        return harms(scene).count(("post", "force", "1d4+1"))

    assert (gnawed("guard"), gnawed("use long-cackle post; guard")) == (2, 3)


def test_an_ill_wish_is_catching_and_so_is_a_witchs_weariness():
    scene = stage("witch", "catching").play("use ill-wish post; set post hp 1; roll bo 15; use strike post")
    assert scene.pole.has("ill-wished")
    scene = stage("witch", spells=["mage-armor"]).play("set ann ap 0; cast mage-armor ann")
    assert (scene.post.has("ill-wished"), scene.pole.has("ill-wished")) == (True, True)


def test_brambles_prick_an_attacker_and_tactics_tug_them():
    scene = stage("druid", foes=foe(immune=["fire"])).play(f"use overgrow post; {swings(2)}")
    assert harms(scene) == [("post", "thorn", "2d4"), ("post", "thorn", "1d3")]
    assert scene.play("auto").last(e.Acted).deed == "bramble-tug"


def test_the_thicket_seeds_and_strangles_and_the_orchard_feeds_and_breeds():
    scene = stage("druid", "gone-to-seed", "strangler-fig", "windfalls", "wolves-in-the-hedge")
    scene.play("use overgrow post; turn ann; set post hp 1; set pole entangled on; set bo hp 10")
    scene.play("use bramble-tug post")
    assert harms(scene)[1:] == [("pole", "thorn", "2d6"), ("pole", "thorn", "1d6")]
    assert (scene.bo.hp > 10, scene.pole.has("overgrown"), scene.spirit_wolf.hp) == (True, True, 8)


def test_a_vein_feeds_a_druids_weeds_and_an_arcanists_experiments():
    top = {"sources": [LEYLINE]}
    scene = stage("druid", top=top)
    assert (scene.post.has("overgrown"), scene.pole.has("overgrown")) == (True, False)
    scene = stage("arcanist", top=top, spells=["magic-missile"]).play("cast magic-missile post")
    assert scene.post.has("soaked")


@pytest.mark.parametrize(("tune", "dealt", "taken"), [("jig", 12, 10), ("lament", 10, 8)])
def test_a_tune_changes_the_round(tune, dealt, taken):
    scene = stage("bard").play(f"roll ann 1; use {tune} pole; roll bo 15; use strike post; {swings(15)}")
    assert (scene.lost("post"), scene.lost("bo")) == (dealt, taken)


def test_the_elegy_tires_lulls_and_grieves():
    scene = stage("bard", "not-a-dry-eye", "heavy-lids", "funeral-march")
    scene.play("set post hp 1; set pole hp 100; roll ann 1; use lament pole; roll pole 1 1")
    scene.play("roll bo 15; use strike post")
    assert harms(scene)[1:] == [("pole", "psychic", "1d6")]
    assert (scene.pole.sp, scene.last(e.TurnLost).who) == (19, "pole")


@pytest.mark.parametrize(
    ("calling", "who", "condition"),
    [("bard", "ann", "playing-a-jig"), ("oracle", "pole", "foretold-to-miss"), ("omdura", "bo", "following")],
)
def test_a_cantrip_does_not_do_what_anima_does(calling, who, condition):
    cantrip = "flare" if calling == "bard" else "guidance"
    scene = stage(calling, spells=[cantrip, "cure-light-wounds"]).play(f"cast {cantrip} bo")
    assert not getattr(scene, who).has(condition)
    assert getattr(scene.play("turn ann; cast cure-light-wounds bo"), who).has(condition)


def test_a_friend_in_front_follows_the_omdura_in_at_its_own_cost():
    scene = stage("omdura").play("roll ann 15; roll bo 15; use follow-me post")
    assert (scene.last(e.Harmed).by, scene.bo.sp, scene.state.active) == ("bo", 19, "bo")


def test_the_colours_raise_the_fallen():
    scene = stage("omdura", "still-flying").play(f"set bo hp 1; {swings(15)}")
    assert (scene.bo.status, scene.bo.has("following"), scene.ann.mp) == ("up", True, 17)


def test_an_overcast_heals_a_clerics_side_and_emboldens_an_omduras():
    overcast = "set bo hp 30; set ann ap 0; cast bless ann"
    assert 32 <= stage("cleric", spells=["bless"]).play(overcast).bo.hp <= 42
    assert stage("omdura", spells=["bless"]).play(overcast).bo.has("emboldened")


def test_a_foretold_miss_hurts_and_fatigue_sharpens_the_telling():
    scene = stage("oracle").play(f"set ann fatigued on; use foretell post; {swings(8)}")
    assert harms(scene) == [("post", "light", "2d4+2"), ("post", "light", "1d6")]
    assert (scene.last(e.Attacked).bonus, scene.lost("bo")) == (1, 0)


def test_a_tagalong_joins_the_fight_for_mp_and_goes_where_it_is_sicced():
    scene = stage("summoner")
    assert (scene.tagalong.hp, scene.ann.mp) == (7, 18)
    scene.play("turn ann; use sic post; turn tagalong; roll tagalong 3; use strike post")
    assert (scene.last(e.Attacked).ac, scene.last(e.Harmed).by) == (6, "tagalong")


def test_the_door_is_ajar_once_a_fight():
    scene = stage("summoner", spells=["mage-armor"]).play("set ann ap 0")
    scene.play("; ".join(["turn ann; cast mage-armor ann"] * 2))
    assert sum(each.summoned for each in scene.state.sides[0]) == 2


@pytest.mark.parametrize(
    ("calling", "step", "script", "who", "condition"),
    [
        ("omdura", "close-ranks", "use follow-me post", "bo", "shoulder-to-shoulder"),
        ("omdura", "and-the-rest", "guard; use sprint; turn ann; use follow-me post", "bo", "covering-fire"),
        (
            "summoner",
            "more-teeth",
            "use sic post; turn tagalong; roll tagalong 15; use strike post",
            "post",
            "prone",
        ),
    ],
)
def test_a_quiet_step_leaves_its_mark(calling, step, script, who, condition):
    scene = stage(calling, step).play(f"turn ann; roll ann 15; {script}")
    assert (who, condition) in [(each.who, each.condition) for each in scene.seen(e.Gained)]


def test_a_jig_wakes_a_friend_and_a_burnt_spell_is_reprised():
    scene = stage("bard", "rousing-chorus", spells=["cure-light-wounds"])
    assert not scene.play("set bo asleep on; use jig post").bo.has("asleep")
    scene.play("; ".join(["turn ann; set ann ap 5; cast cure-light-wounds bo"] * 2))
    assert [each.rounds for each in scene.ann.conditions if each.condition.boon] == [2, 2]


def test_samples_are_taken_from_both_meters():
    scene = stage("arcanist", "taking-samples").play("use experiment post")
    assert (17 <= scene.post.sp <= 19, 17 <= scene.post.mp <= 19) == (True, True)
