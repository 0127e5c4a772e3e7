"""Relics: each bends a rule, and the preview says what the dice then do."""

import pytest

from content.loading.packs import load_library
from engine import commands as c
from engine.ai.careful import careful
from engine.events import Acted, Harmed, Triggered
from engine.queries.preview import preview_for
from tests.scene import LEYLINE, Scene, brann, ilva, oru, post
from tui.text.features import feature_lines

BOOK = load_library().book
FIRST = {"initiative": 50}
POSTS = [post(name="A", ac=1), post(name="B", ac=1), post(name="C", ac=1, rank="back")]


def wizard(*relics, foes=POSTS, **top):
    return Scene(ilva(relics=list(relics), **FIRST), foes, **top)


def warrior(*relics, foes=POSTS, **top):
    return Scene(brann(relics=list(relics), level=5, feats=["claymore"], **FIRST), foes, **top)


def missile(scene):
    return preview_for(scene.state, scene.ilva, c.Cast("magic-missile", "a"))


def again(scene, who):
    while scene.state.active != who:
        scene.play("end")
    return scene


def test_there_are_many_and_each_is_told_in_a_line():
    relics = BOOK.relics.values()
    assert len(relics) >= 64
    assert [each.id for each in relics if len(each.text) >= 90] == []
    assert 0.2 <= sum(bool(each.price) for each in relics) / len(relics) <= 0.3


@pytest.mark.parametrize("id", BOOK.relics)
def test_each_is_worded_and_borne_through_a_short_fight(id):
    relic = BOOK.relics[id]
    bearer = ilva if relic.suits in ("caster", "back", "improviser") else brann
    thug = {"name": "Thug", "hp": 14, "attacks": [{"name": "club", "bonus": 4, "damage": "1d6"}]}
    scene = Scene(bearer(relics=[id]), [thug])
    hero = scene.state.heroes[0]
    assert any(feature_lines(each, BOOK) for each in hero.sheet.features if each.id == id) or relic.features
    for _ in range(3):
        if scene.state.fighting:
            scene.play("auto")


def test_hp_paid_is_added_to_the_blow():
    scene = warrior("red-ledger")
    fresh = preview_for(scene.state, scene.brann, c.Use("claymore", "a")).targets["a"]
    scene.brann.sp, scene.brann.faces = 1, (10,)
    seen = preview_for(scene.state, scene.brann, c.Use("claymore", "a")).targets["a"]
    assert (seen.low, seen.high) == (fresh.low + 9, fresh.high + 9)
    dice = scene.play("use claymore a").last(Harmed).dice
    assert (dice.low, dice.high, scene.lost("brann")) == (seen.low, seen.high, 3)


def test_an_overcast_hits_the_whole_rank():
    scene = wizard("broken-sluice")
    scene.ilva.ap = 20  # just enough, and nothing is left once it is paid
    assert [each.who for each in scene.play("cast magic-missile a").seen(Harmed)] == ["a"]
    assert set(missile(again(scene, "ilva")).targets) == {"a", "b"}
    scene.play("cast magic-missile a")
    assert {each.who for each in scene.seen(Harmed)} == {"a", "b"}


def test_a_burnt_spell_grows_stronger():
    scene, lows = wizard("scorched-psalter"), []
    for _ in range(3):
        lows.append(missile(again(scene, "ilva")).targets["a"].low)
        assert scene.play("cast magic-missile a").last(Harmed).dice.low == lows[-1]
    assert lows == [6, 8, 10]


def test_a_dead_zone_feeds_you_once_a_day():
    scene = wizard("hungry-stone", dead_zone=True)
    assert [each.name for each in scene.seen(Triggered)] == ["Hungry stone"]
    assert scene.play("cast magic-missile a").lost("a")
    assert "dead zone" in wizard(dead_zone=True).refusal("cast magic-missile a")


def test_a_death_effect_rebounds():
    doom = {"name": "Doom", "kind": "micro", "cost": 1, "effects": [{"kind": "slay"}]}
    hag = post(name="Hag", initiative=99, features=[{"name": "Doom", "actions": [doom]}])
    scene = warrior("shrouded-mirror", foes=[hag])
    seen = preview_for(scene.state, scene.hag, c.Use("doom", "brann")).targets["brann"]
    assert not seen.slays and [chance for _, chance in seen.backlash] == [1]
    scene.play("use doom brann")
    assert (scene.brann.status, scene.hag.status, scene.hag.fate.death_effect) == ("up", "dead", True)


def test_a_free_retreat_leaves_a_trap():
    scene = warrior("farewell-caltrops")
    scene.brann.sp = scene.brann.mp = 0
    scene.play("retreat; camp; rest; fight")
    assert all(4 <= scene.lost(id) <= 14 for id in "abc")
    assert not scene.brann.has("trap-laid")


def test_blood_pays_for_anima_and_the_ledger_counts_it():
    scene = wizard("vein-quill", "red-ledger")
    scene.ilva.ap = 0
    seen = missile(scene)
    assert (seen.price.hp, seen.price.overcast, seen.targets["a"].low) == (4, 0, 18)
    assert scene.play("cast magic-missile a").last(Harmed).dice.low == 18
    assert (scene.lost("ilva"), scene.ilva.fatigue) == (4, 0)
    scene.ilva.hp = 3
    assert missile(scene).price.overcast == 1


def test_the_reserve_bleeds_but_never_for_healing():
    scene = Scene(oru(relics=["briar-rosary"], **FIRST), POSTS)
    scene.oru.ap = 30
    bless, cure = (
        preview_for(scene.state, scene.oru, c.Cast(id, "oru")).price for id in ("bless", "cure-light-wounds")
    )
    assert (bless.hp, bless.will_dc, cure.hp, cure.will_dc) == (2, 0, 0, 12)


def test_burn_and_death_can_be_put_off_or_brought_on():
    scene = wizard("salamander-bookmark")
    burns = [again(scene, "ilva").play("cast magic-missile a").last(Acted).price.burn for _ in range(3)]
    assert burns == [0, 0, 10]
    scene = wizard("usurers-seal")
    scene.ilva.ap = 0
    assert (missile(scene).price.cost, missile(scene).price.death_dc) == (10, 16)


def test_the_other_meter_pays_before_health():
    scene = warrior("two-mouthed-purse")
    scene.brann.sp, scene.brann.mp = 1, 2
    scene.play("use claymore a")
    assert (scene.brann.sp, scene.brann.mp, scene.lost("brann")) == (0, 0, 1)


def test_a_blow_sweeps_only_if_the_sp_was_lacking_before_it():
    scene = warrior("borrowed-scythe")
    scene.brann.sp, scene.brann.faces = 1, (10, 10, 10)
    assert len(scene.play("use strike a").seen(Harmed)) == 1
    assert len(again(scene, "brann").play("use strike a").seen(Harmed)) == 2


def test_a_guard_sits_down_once_and_a_miss_tires_the_foe():
    scene = warrior("folding-stool", "red-rag")
    scene.brann.sp = 0
    again(scene.play("guard"), "brann").play("guard")
    again(scene, "a").a.faces = (1,)
    had = scene.a.sp
    scene.play("use strike brann")
    assert (scene.brann.sp, had - scene.a.sp) == (3, 3)


def test_careful_tactics_use_the_actions_that_relics_grant():
    archer = {
        "name": "Archer",
        "hp": 60,
        "rank": "back",
        "attacks": [{"name": "bow", "bonus": 8, "damage": "2d8", "ranged": True}],
    }
    scene = warrior("stage-hook", foes=[post(), archer])
    assert careful(scene.state, scene.brann) == c.Use("haul-out", "archer")
    scene = warrior("clean-tablecloth", foes=[post(), archer])
    scene.archer.sp, scene.archer.parleys, scene.post.parleys = 4, 2, 2
    assert careful(scene.state, scene.brann) == c.Use("offer-terms", "archer")


def test_careful_tactics_lend_the_mirror_to_the_doomed():
    doom = {"name": "Doom", "kind": "micro", "cost": 1, "omen": "She points.", "effects": [{"kind": "slay"}]}
    hag = post(name="Hag", initiative=99, features=[{"name": "Doom", "actions": [doom]}])
    scene = Scene([brann(relics=["shrouded-mirror"], **FIRST), ilva()], hag).play("use doom ilva")
    assert careful(scene.state, scene.brann) == c.Use("lend-the-mirror", "ilva")


def test_a_guard_shelters_friends_strikes_back_and_winds_up():
    relics = ["barn-door", "porcupine-buckler", "clock-spring"]
    scene = Scene([brann(relics=relics, level=5, **FIRST), ilva()], post(ac=1)).play("guard")
    assert scene.ilva.has("behind-the-door")
    again(scene, "post").post.faces, scene.brann.faces = (1,), (10,)
    answer = scene.play("use strike brann").last(Harmed)
    assert (answer.who, answer.dice.flat) == ("post", scene.brann.sheet.single.blows[0].dice.flat + 10)
    assert not scene.brann.has("wound-tight")


def test_a_vein_cheapens_the_first_spell_and_charges_a_blade():
    assert missile(wizard("hazel-fork", sources=[LEYLINE])).price.cost == 10
    assert missile(wizard("hazel-fork")).price.cost == 20
    scene = warrior("earthing-spike", sources=[LEYLINE])
    scene.brann.faces = (10,)
    assert scene.play("use strike a").last(Harmed).type == "electricity"


def test_a_cantrip_tunes_only_the_next_turn():
    scene = wizard("tuning-pin").play("cast ray-of-frost a")
    assert missile(again(scene, "ilva")).targets["a"].low == 11
    assert missile(again(scene.play("guard"), "ilva")).targets["a"].low == 6


def test_a_hurl_is_split_over_the_rank_for_a_point_more():
    scene = wizard("splintered-prism").play("improvise hurl lightning on a")
    assert (scene.last(Acted).price.mp, {each.who for each in scene.seen(Harmed)}) == (2, {"a", "b"})


THUG = {"attacks": [{"name": "club", "bonus": 4, "damage": "5"}], "sp": 20}


def test_the_first_foe_to_miss_turns_on_its_friend_for_one_turn():
    foes = [post(name="A", initiative=20, **THUG), post(name="B", ac=1, initiative=0, **THUG)]
    scene = warrior("seed-of-doubt", foes=foes, rules={"binding_intents": True})
    scene.play("end; roll a 1; auto; roll b 1; auto")
    assert (bool(scene.a.has("suspicious")), bool(scene.b.has("suspicious"))) == (True, False)
    scene.play("end; roll a 15; auto")
    assert (scene.lost("b"), scene.lost("brann")) == (5, 0)
    assert again(scene, "brann").play("end; roll a 19; auto").lost("brann") == 5


def test_a_boss_has_no_doubts():
    scene = warrior("seed-of-doubt", foes=post(boss=True, **THUG)).play("end; roll post 1; use strike brann")
    assert not scene.post.has("suspicious")


@pytest.mark.parametrize(("sp", "lost", "left"), [(5, 5, 3), (1, 10, 1)])
def test_a_hare_with_the_breath_to_jink_is_hit_once_a_round(sp, lost, left):
    foes = [post(name="A", initiative=20, **THUG), post(name="B", initiative=0, **THUG)]
    scene = warrior("hares-foot", foes=foes).play(f"set brann sp {sp}")
    for id in "a", "b":
        again(scene, id).play(f"roll {id} 19; use strike brann")
    assert (scene.lost("brann"), scene.brann.sp) == (lost, left)
    assert not again(scene, "brann").play("end").brann.has("jinking")
