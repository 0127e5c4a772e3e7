"""The signatures of the classes that live by SP or MP, and each step of their paths."""

import pytest

from content.loading.packs import load_library
from engine import events as e
from engine.expedition.recruits import recruit_sheet
from tests.scene import Scene, hero, post

MARTIAL = [
    "warrior",
    "rogue",
    "shaman",
    "psion",
    "socialite",
    "thaumatar",
    "paladin",
    "ranger",
    "inquisitor",
    "fighter",
    "barbarian",
    "monk",
]
CLUB = [{"name": "club", "bonus": 5, "damage": "10"}]


def foe(**fields):
    return post(**{"sp": 20, "mp": 20, "ac": 10, "attacks": CLUB, "initiative": -90, **fields})


def stage(calling, *traits, foes=None, **fields):
    """Ann has the traits and the turn. Then come Bo, and the foes. Every club does 10."""
    plain = {"level": 3, "hp": 50, "sp": 20, "mp": 20, "ac": 10, "attacks": CLUB, "rank": "front"}
    ann = hero("Ann", calling, **{**plain, "traits": list(traits), "initiative": 90, **fields})
    return Scene([ann, hero("Bo", "fighter", **plain)], foes or foe())


def hits(whom, face=15):
    return f"turn post; roll post {face}; use strike {whom}"


def test_a_called_out_foe_aims_badly_at_friends_and_pays_for_wounding_one():
    scene = stage("warrior", "challenger").play(f"use call-out post; roll ann 15; {hits('bo')}")
    assert [each.bonus for each in scene.seen(e.Attacked)] == [1, 5]
    assert (scene.lost("bo"), scene.lost("post"), scene.ann.sp, scene.state.active) == (10, 10, 18, "ann")


def test_a_called_out_foe_that_takes_the_challenge_owes_nothing():
    scene = stage("warrior", "challenger").play(f"use call-out post; {hits('ann')}")
    assert (scene.last(e.Attacked).bonus, scene.lost("post")) == (5, 0)


def test_the_wall_calls_out_a_rank_halves_its_blows_and_tires_it():
    scene = stage("warrior", "challenger", "in-the-way", "all-comers", "long-stare")
    scene.play(f"use call-them-all post; {hits('bo')}")
    assert (scene.lost("bo"), scene.post.sp, scene.post.mp) == (5, 17, 18)


def pair():
    return [foe(), foe(name="Gate", initiative=-200)]


@pytest.mark.parametrize("id", MARTIAL)
def test_each_calling_has_a_signature_two_paths_and_two_materials(id):
    book = load_library().book
    calling = book.callings[id]
    traits = [calling.signature, *(step for path in calling.paths for step in path.steps)]
    assert [len(path.steps) for path in calling.paths] == [3, 3] and len(set(traits)) == 7
    assert len(calling.materials) == 2 and calling.might == 1
    assert all(len(book.traits[each].text) < 90 for each in traits)
    assert calling.signature in recruit_sheet(book, id, 3).profile.traits


def test_the_duel_fetches_a_foe_from_the_back_and_repays_its_hit():
    scene = stage(
        "warrior", "challenger", "come-here", "tit-for-tat", foes=[foe(rank="back"), foe(name="Gate")]
    )
    scene.play(f"use call-forward post; {hits('ann')}; roll ann 15; turn ann")
    assert (scene.post.rank, scene.lost("post")) == ("front", 10)


def test_a_low_stab_follows_a_trip_that_works_and_no_other_hit():
    scene = stage("rogue", "no-fair-play", feats=["trip"])
    assert len(scene.play("roll ann 15; use strike post").seen(e.Attacked)) == 1
    scene.play("turn ann; roll ann 15 15; roll post 1; use trip post")
    assert [each.name for each in scene.seen(e.Acted)] == ["Trip", "Low stab"]


def test_the_cutpurse_steals_with_the_low_stab():
    scene = stage("rogue", "no-fair-play", "sticky-fingers", "turned-pockets", feats=["trip"])
    scene.play("roll ann 15 15; roll post 1; use trip post")
    assert (scene.post.sp, scene.post.mp, scene.ann.sp) == (18, 16, 19)


def test_the_cutthroat_finishes_a_foe_and_opens_the_rest():
    traits = "no-fair-play", "keep-it-open", "exit-stage", "quietus"
    scene = stage("rogue", *traits, feats=["trip"], foes=[foe(hp=32), foe(name="Gate")])
    scene.play("roll ann 15 15; roll post 1; use trip post")
    assert scene.post.status == "dead" and scene.gate.has("exposed") and scene.ann.has("hidden")


def test_the_weather_comes_in_its_order():
    scene = stage("shaman", "own-weather")
    assert "cannot be used" in scene.refusal("use call-thunder post")
    assert scene.play("use call-rain post").post.has("soaked")
    assert scene.play("turn ann; use call-thunder post").lost("post") > 0
    assert scene.play("turn ann; use call-sun ann").bo.temp_hp == 3
    assert scene.play("turn ann; use call-rain post").ann.mp == 15


def test_hail_freezes_a_foe_that_the_fight_began_by_soaking():
    assert (
        stage("shaman", "own-weather", "wet-start", "hailstones")
        .play("use call-hail post")
        .post.has("frozen")
    )


def test_soft_rain_washes_a_friend_clean():
    biter = foe(attacks=[{**CLUB[0], "effects": [{"kind": "condition", "condition": "bleeding"}]}])
    scene = stage("shaman", "own-weather", "soft-rain", foes=biter).play(hits("bo"))
    assert scene.bo.has("bleeding")
    assert not scene.play("use call-rain post; guard").bo.has("bleeding")


def test_a_psion_sips_from_a_mind_until_it_tears_loose():
    scene = stage("psion", "foot-in-the-door", "bad-tenant", feats=["mind-spike"])
    scene.play("use mind-spike post; turn post")
    assert (scene.ann.mp, scene.post.sp) == (19, 17)
    before = scene.lost("post")
    scene.play("turn ann; use tear-loose post")
    assert 3 <= scene.lost("post") - before <= 8 and not scene.post.has("lodged-in")


def test_talk_tires_a_foe_even_if_it_saves():
    scene = stage("socialite", "withering-wit").play("roll post 20; use talk-down post")
    assert 15 <= scene.post.sp <= 18 and 15 <= scene.post.mp <= 18 and scene.post.has("second-thoughts")


def test_the_last_word_dismisses_only_a_foe_that_is_nearly_done():
    scene = stage("socialite", "withering-wit", "the-last-word", foes=foe(hp=28))
    scene.play("roll post 20; use talk-down post; turn ann")
    assert "cannot be used" in scene.refusal("use show-the-door post")
    scene.play("roll ann 15; use strike post; turn bo; roll bo 15; use strike post")
    assert scene.play("turn ann; roll post 1; use show-the-door post").state.outcome == "victory"


def test_a_primed_foe_bursts_once_over_its_own_side():
    scene = stage("thaumatar", "unstable-compounds", foes=pair())
    scene.play("use prime-foe post; roll ann 15; use strike post")
    assert [each.who for each in scene.seen(e.Harmed) if each.type == "acid"] == ["gate", "post", "post"]
    assert not scene.post.has("fizzing") and scene.lost("ann") == 0


def test_varnish_halves_one_hit():
    scene = stage("thaumatar", "morning-dose").play(f"{hits('bo')}; {hits('bo')}")
    assert scene.lost("bo") == 15 and 1 <= scene.lost("post") <= 4


def test_a_paladin_pays_a_little_to_spare_a_friend_one_hit():
    scene = stage("paladin", "on-my-head")
    assert "cannot be used" in scene.refusal("use vouch ann")
    scene.play(f"use vouch bo; {hits('bo')}")
    assert (scene.lost("ann"), scene.lost("bo")) == (3, 0)
    assert scene.play(hits("bo")).lost("bo") == 10


def test_the_reckoning_lights_every_foe_and_blinds_the_one_that_hits_a_friend():
    scene = stage("paladin", "on-my-head", "debt-of-light", "hands-off", "daybreak-due", foes=pair())
    scene.play(f"use vouch bo; roll ann 15; use strike post; {hits('bo')}")
    assert scene.lost("post") >= 12 and scene.lost("gate") > 0 and not scene.ann.has("oath-lit")
    assert "blinded" in [each.condition for each in scene.seen(e.Gained)]


def test_a_held_arrow_flies_as_its_foe_begins_its_turn():
    scene = stage("ranger", "held-arrow", "through-the-boot", "driven-back", foes=pair())
    assert scene.play("use draw-a-bead post").lost("post") == 0
    scene.play("roll post 1; turn post")
    assert (scene.lost("post"), scene.post.rank) == (10, "back")
    assert scene.post.has("flinching") and scene.post.has("entangled")


def test_only_a_foe_that_has_wounded_someone_can_be_sentenced():
    scene = stage("inquisitor", "keeping-accounts", items=["longbow"]).play(hits("bo", 1))
    assert "cannot be used" in scene.refusal("use pass-sentence post")
    scene.play(f"{hits('bo')}; roll ann 15; use pass-sentence post")
    assert scene.last(e.Harmed).type == "light" and not scene.post.has("found-guilty")


def test_a_fighter_answers_from_low_guard_and_not_from_high():
    scene = stage("fighter", "two-guards", "bind-the-blade").play(f"roll ann 15; {hits('ann')}")
    assert (scene.lost("post"), scene.post.sp) == (10, 16)
    scene.play(f"use take-high-guard; roll ann 15 15; use strike post; {hits('ann')}")
    assert scene.lost("post") == 22


def test_a_wound_lets_a_barbarian_pay_blood_for_one_turn():
    scene = stage("barbarian", "red-mist", "barely-felt-it")
    assert "cannot be used" in scene.refusal("use blood-swing post")
    scene.play(f"{hits('ann')}; {hits('ann')}; roll ann 15; use blood-swing post")
    assert scene.lost("ann") == 10 + 5 + 3 and not scene.ann.has("seeing-red")


def test_the_bear_gets_up_once():
    scene = stage("barbarian", "red-mist", "not-finished", hp=10).play(hits("ann"))
    assert (scene.ann.status, scene.ann.hp) == ("up", 10)
    assert scene.play(hits("ann")).ann.status == "down"


def test_the_bear_shrugs_off_a_stunning_wound():
    ogre = foe(attacks=[{**CLUB[0], "effects": [{"kind": "condition", "condition": "stunned"}]}])
    scene = stage("barbarian", "red-mist", "too-cross-to-stop", foes=ogre).play(hits("ann"))
    assert scene.state.active == "ann" and not scene.ann.has("stunned")


def test_a_monk_is_in_flow_from_a_hit_to_a_miss():
    scene = stage("monk", "unbroken-form", "nerve-points").play("roll ann 15; use strike post")
    scene.play("turn ann; roll ann 15; use open-palm post")
    assert (scene.last(e.Attacked).bonus, scene.post.sp, scene.state.active) == (7, 17, "ann")
    assert not scene.play("roll ann 1; use strike post").ann.has("in-flow")
