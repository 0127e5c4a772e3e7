"""The house rules that an expedition sets, each in a scene of its own."""

from engine.events import Acted, Noted
from engine.rules.fight.house_rules import attacks_left
from tests.scene import Scene, brann, hero, post, sael
from tui.text.intent import incoming, intent_of

CLUB = {"name": "Club", "bonus": 5, "damage": "6"}
BOUND = {"binding_intents": True}
FRONT = {"rank": "front"}


def ogre(**fields):
    return {"name": "Ogre", "hp": 200, "sp": 50, "attacks": [CLUB], **fields}


def two_against(foe, **rules):
    party = [
        brann(feats=["intercept", "sprint"], initiative=90),
        hero("Kesh", "rogue", feats=["sprint"], initiative=60, **FRONT),
    ]
    return Scene(party, foe, rules=rules)


def target_of(scene):
    return scene.ogre.intent[0].target


def test_a_foe_strikes_whom_it_said_though_another_has_become_the_better_mark():
    scene = two_against(ogre(), **BOUND)
    meant = target_of(scene)
    other = "kesh" if meant == "brann" else "brann"
    scene.play(f"set {other} hp 1; end; end; roll ogre 19; auto")
    assert (scene.lost(meant), scene.state.creatures[other].hp) == (6, 1)


def test_a_blow_at_one_who_has_stepped_out_of_reach_is_foiled():
    scene = two_against(ogre(), **BOUND)
    scene.play("use sprint; end" if target_of(scene) == "brann" else "end; use sprint").play("auto")
    assert not scene.seen(Acted)
    assert scene.last(Noted).what == "foiled"


def test_an_intercept_draws_the_blow():
    scene = two_against(ogre(plan=["attack kesh"]), **BOUND)
    assert incoming([intent_of(scene.state, scene.ogre)], "kesh") == "6"
    scene.play("use intercept kesh")
    assert incoming([intent_of(scene.state, scene.ogre)], "brann") == "6"
    scene.play("end; roll ogre 19; auto")
    assert (scene.lost("brann"), scene.lost("kesh")) == (6, 0)


def test_changing_places_takes_a_friend_out_of_reach():
    party = [brann(rank="back", feats=["change-places"], initiative=90), hero("Kesh", "rogue", **FRONT)]
    scene = Scene(party, ogre(initiative=60), rules=BOUND).play("use change-places kesh")
    assert (scene.brann.rank, scene.kesh.rank) == ("front", "back")
    assert intent_of(scene.state, scene.ogre).deed == "foiled"


def test_a_foe_shows_its_swift_deed_and_its_action():
    scene = two_against(ogre(feats=["last-effort"], plan=["use last-effort", "attack kesh"]), **BOUND)
    assert [step.ability for step in scene.ogre.intent] == ["last-effort", "strike"]
    assert "; then Club on Kesh" in intent_of(scene.state, scene.ogre).sentence


def test_without_the_rule_a_foe_declares_nothing():
    assert two_against(ogre()).ogre.intent is None


def test_a_foe_gives_up_with_its_last_points_only_under_the_rule():
    for rule, status in (True, "gone"), (False, "up"):
        scene = two_against(ogre(sp=2, temperament="fights-on"), spent_foes_give_up=rule)
        assert attacks_left(scene.ogre) == 2
        scene.play("end; end; auto; end; end; auto")
        assert scene.ogre.status == status


def test_talk_waits_until_a_foe_is_hurt():
    scene = two_against(ogre(temperament="yields"), parley_when_fresh=False)
    assert "until spent or below half HP" in scene.refusal("parley ogre")
    assert scene.play("set ogre hp 9; roll brann 20; parley ogre").ogre.status == "gone"


def test_a_last_effort_adds_all_the_stamina_that_was_left_to_one_blow():
    def blow(before):
        scene = Scene(brann(feats=["last-effort"], initiative=90), post())
        return scene.play(f"set brann sp 12; {before} roll brann 15; use strike post")

    assert blow("use last-effort;").lost("post") == blow("").lost("post") + 12
    assert blow("use last-effort;").brann.sp == 0


def iced(**rules):
    foes = [post(**FRONT), post(name="Pole", feats=["sprint"], sp=9, rank="back")]
    return Scene(sael(initiative=90), foes, rules=rules).play(
        "roll sael 20; improvise hurl frost rank on post"
    )


def test_ice_stays_on_a_rank_for_whoever_stands_there():
    scene = iced(worked_ground=True)
    assert (scene.post.has("on-ice"), scene.pole.has("on-ice")) == (True, False)
    while scene.state.active != "pole":
        scene.play("end")
    assert scene.play("use sprint").pole.has("on-ice")


def test_fire_melts_the_ice():
    scene = iced(worked_ground=True).play("end; end; roll sael 20 20; improvise hurl fire on post")
    assert not scene.state.floors
    assert not scene.post.has("on-ice")


def test_without_the_rule_nothing_stays():
    assert not iced().state.floors
