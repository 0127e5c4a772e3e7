"""Plans, the party's conduct, waves, allies and templates."""

import pytest

from engine import events as e
from engine.simulation.rating import lacking
from engine.simulation.tally import tally
from engine.simulation.trial import Trial
from tests.scene import Scene, fault, hero, ilva, oru, post, scenario

ANVIL = {"rules": {"ruleset": "anvil"}}
BOW = [{"name": "longbow", "bonus": 30, "damage": "5", "ranged": True}]
CLAW = [{"name": "claw", "bonus": 30, "damage": "9"}]


def archer(*plan, **fields):
    return hero("Ann", "fighter", level=3, attacks=BOW, plan=list(plan), **fields)


def deeds(scene):
    return [(each.deed, each.target) for each in scene.seen(e.Acted)]


def test_the_first_line_that_holds_is_followed_and_the_tactics_fill_in_the_rest():
    wizard = ilva(plan=["if round 2: cast daze", "once: cast mage-armor"], initiative=90)
    scene = Scene(wizard, post(damage="0"), **ANVIL)
    assert deeds(scene.play("auto"))[0] == ("mage-armor", "ilva")
    assert [each.line for each in scene.seen(e.Followed)] == [1]
    assert deeds(scene.play("auto; auto"))[-1] == ("daze", "post")
    assert not scene.play("auto; auto").seen(e.Followed)


def test_a_clause_chooses_the_target():
    scene = Scene([oru(plan=["If ally below 30%: cast Cure Light Wounds."]), archer(hp=40)], post(), **ANVIL)
    assert not scene.play("set ann hp 12; turn oru; auto").seen(e.Followed)
    assert ("cure-light-wounds", "ann") in deeds(scene.play("set ann hp 11; turn oru; auto"))


def test_any_potion_that_heals_is_a_healing_potion():
    potion = {"kind": "potion", "spell": "cure-moderate-wounds"}
    scene = Scene(archer("if self hurt: use healing-potion", carried=[potion]), post(), **ANVIL)
    assert deeds(scene.play("damage ann 9; turn ann; auto")) == [("potion-of-cure-moderate-wounds", "ann")]


@pytest.mark.parametrize("ground", [{}, {"distance": 40}])
@pytest.mark.parametrize(
    ("whom", "target"), [("weakest", "runt"), ("casters", "hag"), ("whoever hit it", "post"), ("Hag", "hag")]
)
def test_a_focus_picks_the_target(whom, target, ground):
    foes = [post(attacks=BOW), post(name="Runt", hp=20), post(name="Hag", spells=["sleep"], ap=5)]
    scene = Scene(archer(f"focus {whom}"), foes, **ANVIL, **ground)
    assert deeds(scene.play("turn post; roll post 9; use strike ann; turn ann; auto"))[-1][1] == target


@pytest.mark.parametrize(
    ("line", "deed"),
    [
        ("Round 1: attack the post", ("strike", "post")),
        ("if the post is hurt: drink a potion of cure light wounds", ("potion-of-cure-light-wounds", "ann")),
        ("if Ann below 90%: drink healing potion", ("potion-of-cure-light-wounds", "ann")),
    ],
)
def test_a_line_may_be_written_as_it_would_be_said(line, deed):
    scene = Scene(archer(line, carried=[{"kind": "potion", "spell": "cure-light-wounds"}]), post(), **ANVIL)
    assert deeds(scene.play("damage ann 9; damage post 1; turn ann; auto")) == [deed] and scene.seen(
        e.Followed
    )


@pytest.mark.parametrize("ground", [{}, {"distance": 20}])
@pytest.mark.parametrize("who", ["troll", "foe"])
def test_a_fallen_troll_can_be_burnt(who, ground):
    wizard = ilva(spells=["scorching-ray"], plan=[f"if {who} down: cast scorching-ray"])
    foes = [post(name="Troll", hp=9, regeneration=5, regeneration_stops=["fire"]), post()]
    scene = Scene(wizard, foes, **ANVIL, **ground).play("damage troll 12; turn ilva; auto")
    assert deeds(scene) == [("scorching-ray", "troll")]


def test_a_foe_follows_a_plan_too():
    scene = Scene(archer(), post(attacks=CLAW, plan=["if round 1: guard"], initiative=90), **ANVIL)
    assert not scene.play("auto").seen(e.Attacked)
    assert scene.play("auto; auto").lost("ann")


def test_a_buff_beforehand_is_paid_for_and_an_ambush_leaves_only_what_lasts_for_hours():
    wizard = ilva(spells=["mage-armor", "shield"], plan=["before: cast mage-armor; cast shield"])
    ready, surprised = (Scene(wizard, post(), **ANVIL, **top).ilva for top in ({}, {"ambush": "enemies"}))
    assert (len(ready.conditions), ready.sheet.ap - ready.ap) == (2 + ready.has("flat-footed"), 40)
    assert surprised.sheet.ap - surprised.ap == 20


def outcomes(party, foes, tactics="careful", **top):
    return tally(Trial(scenario(party, foes, **ANVIL, **top), tactics, 1), range(20))


def test_a_party_that_never_runs_stands_to_the_end():
    party, foe = [archer(), archer(name="Bo")], post(attacks=CLAW, hp=400, speed=10)
    assert outcomes(party, foe).outcomes["fled"] > 10
    assert outcomes(party, foe, runs="never").outcomes == {"defeat": 20}


def test_a_party_runs_at_the_point_that_it_agreed_on():
    scene = Scene([archer(), archer(name="Bo")], post(hp=6), runs="one down", **ANVIL)
    assert scene.play("set bo hp 0; damage bo 1; turn ann; auto").state.outcome == "fled"


def test_a_party_holds_back_its_share_of_anima():
    def left(**top):
        scene = Scene(ilva(hp=500), post(attacks=CLAW), runs="never", **ANVIL, **top)
        return scene.play("; ".join(["auto"] * 16)).ilva.ap / scene.ilva.sheet.ap

    assert left(holds_back="0%") < 0.75 <= left(holds_back="75%")


def test_the_tally_counts_each_line():
    total = outcomes(archer("if round 1: guard", "if round 90: end"), post(hp=10, damage="0"))
    assert total.plans == {("Ann", 0): {"times": 20, "runs": 20}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("if ally below 30% cast haste", "a colon must part"),
        ("kast haste", 'Did you mean "cast"'),
        ("before: flee", "only"),
        ("if foe sleepy: end", "sleepy"),
        ("move far", "number of feet"),
        ("withdraw", '"withdraw -30"'),
        ("if self hurt or ally down: flee", 'no "or"'),
    ],
)
def test_a_bad_line_names_its_fault(line, cause):
    assert cause in fault(archer(line))


def test_a_line_that_can_never_be_followed_is_pointed_out():
    assert lacking(scenario(ilva(plan=["cast firebal", "cast daze troll", "focus post"]), post())) == [
        'Ilva has no "firebal", and so passes over "cast firebal". Did you mean "fireball"?',
        'Nobody here is called "troll", so Ilva passes over "cast daze troll".',
    ]


@pytest.mark.parametrize("ground", [{}, {"distance": 40}])
@pytest.mark.parametrize("tactics", ["careful", "brute", "expert", "random"])
def test_a_wave_is_fought_even_if_the_field_is_empty_before_it_comes(tactics, ground):
    foes = [post(name="Scout", hp=1, damage="0"), post(name="Late", hp=1, damage="0", arrives=4)]
    total = outcomes(archer(), foes, tactics, runs="never", **ground)
    assert min(rounds for outcome, rounds in total.firsts if outcome == "victory") >= 4


def test_a_wave_is_not_there_until_its_round():
    scene = Scene(archer(), [post(damage="0"), post(name="Late", arrives=2)], **ANVIL)
    assert "late" not in scene.state.creatures
    assert "late" in scene.play("auto; auto").state.order


def test_an_ally_fights_for_the_party_and_its_death_is_no_heros():
    guard = {"name": "Guard", "hp": 1, "attacks": BOW}
    scene = Scene(archer(), post(), allies=[guard], **ANVIL)
    assert scene.play("turn guard; roll guard 9; auto").lost("post") == 5
    total = outcomes(archer(hp=900), post(hp=40, attacks=CLAW), allies=[guard])
    assert total.outcomes == {"victory": 20} and not total.mourned


def test_the_advanced_template_goes_on_top_of_the_printed_totals():
    ogre = post(hp=30, hd=4, ac=17, will=3, attacks=CLAW, cr=3)
    sheet = Scene(archer(), {**ogre, "templates": ["advanced"]}, **ANVIL).post.sheet
    stats = sheet.stats
    assert (sheet.hp, stats.ac + stats.natural, stats.will, stats.attack, sheet.cr) == (38, 21, 5, 2, 4)


@pytest.mark.parametrize("point", ["+-5", "--5"])
def test_a_mistyped_point_is_passed_over(point):
    wizard = ilva(plan=[f"cast fireball at {point}"], initiative=90)
    assert not Scene(wizard, post(), distance=60, **ANVIL).play("auto").seen(e.Followed)
