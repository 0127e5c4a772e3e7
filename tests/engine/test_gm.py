"""The GM changes the cast in mid-fight."""

from tests.scene import Scene, brann, fault, post


def test_a_newcomer_joins_the_order_and_the_turn_stays():
    fight = Scene(brann(), post()).play("turn brann; add 2 Cinder Wolf; add oru to party")
    assert (fight.state.active, len(fight.state.order), fight["oru"]["side"]) == ("brann", 5, "party")
    assert fight.play("guard").state.active == "post"


def test_removing_the_first_of_three_on_the_seconds_turn_leaves_the_third_next():
    fight = Scene(brann(initiative=50), [post(name="First", initiative=99), post(name="Third")])
    fight.play("guard; remove first; guard")
    assert (fight.state.active, fight.state.round) == ("third", 1)


def test_removing_the_last_foe_wins_and_fires_nothing():
    fight = Scene(brann(), "ember-beetle").play("remove ember-beetle")
    assert (fight.state.outcome, fight.lost("brann")) == ("victory", 0)


def test_adjusting_one_of_a_band_leaves_the_rest_and_keeps_its_wounds():
    fight = Scene(brann(), post(hp=40, count=2)).play("set post hp 20; adjust post hp 100; adjust post ac 30")
    assert (fight.post.hp, fight.post.sheet.hp, fight.post_2.sheet.hp) == (50, 100, 40)
    assert fight.post.stats.ac + fight.post.stats.natural == 30
    assert "from 1 to 9,999" in fight.refusal("adjust post hp -3")


def test_might_scales_health_and_damage_and_steps_the_dice():
    ogre = Scene(brann(), post(hp=40, attack=5, damage="2d6+3", might=2, start={"hp": 10})).post
    blow = ogre.sheet.single.blows[0]
    assert (ogre.hp, ogre.sheet.hp, blow.bonus, blow.dice.mean) == (20, 80, 8, 20)
    assert "might" in fault(brann(), post(might=0))


def test_redo_brings_back_what_undo_took():
    fight = Scene(brann(), post()).play("turn brann; use strike post")
    after = fight.state
    assert fight.play("undo; undo; redo; redo").state is after
    assert "nothing to redo" in fight.refusal("redo")


def test_an_adjusted_meter_stays_a_number():
    scene = Scene(brann(), post()).play("set brann sp 0; set brann hp 1; adjust brann rank back")
    assert [repr(scene["brann"][meter]) for meter in ("hp", "sp")] == ["1", "0"]
