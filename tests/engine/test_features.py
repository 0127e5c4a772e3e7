"""The manual's six examples, and the rules that all features share."""

import pytest

from content.loading.packs import built_in_library
from engine import commands as c
from engine import events as e
from engine import preview
from engine.ai import decide
from engine.ai.threat import threat
from engine.ai.worth import worth
from engine.rules.creatures.facts import LOOKUPS
from engine.schema.facts import FACTS
from tests.scene import Scene, brann, fault, ilva, post, sael
from tui.text.codex import pages
from tui.text.preview import preview_text

CLAWS = [
    {"name": "bite", "bonus": 0, "damage": "1"},
    {"name": "claws", "count": 2, "bonus": 0, "damage": "1"},
]
FIRST, LAST = {"initiative": 50}, {"initiative": -50}


def damage(dice, type="physical"):
    return [{"kind": "damage", "dice": dice, "type": type}]


def own(**parts):
    return [{"name": "Own", **parts}]


def words(scene, command):
    shown = preview_text(scene.state, scene.state.creatures[scene.state.active], command, "")
    return " | ".join(f"{row.label}: {row.text}" for row in shown.rows)


def troll(**fields):
    return post(name="Troll", attacks=CLAWS, features=[{"use": "rend", "dice": 10}], **FIRST, **fields)


@pytest.mark.parametrize(("faces", "lost"), [("2 15 15", 12), ("15 15 2", 2), ("15 15 15", 13)])
def test_rend_needs_both_claws(faces, lost):
    scene = Scene(brann(hp=99, ac=11), troll()).play(f"roll troll {faces}; use strike brann")
    assert scene.lost("brann") == lost


def test_rend_is_previewed_and_valued():
    scene = Scene(brann(hp=99, ac=11, immune=["critical"]), [troll(), post(attacks=CLAWS, **LAST)])
    seen = preview(scene.state, c.Use("strike", "brann")).targets["brann"]
    assert (seen.low, seen.high, seen.mean) == (13, 13, pytest.approx(1.5 + 0.25 * 10))
    assert "Also: Rend (25%): the target gets 10 physical" in words(scene, c.Use("strike", "brann"))
    with_it, without = (
        worth(scene.state, each, each.sheet.abilities["strike"], scene.brann)
        for each in (scene.troll, scene.post)
    )
    assert with_it / without == pytest.approx(4 / 1.5)


def test_frightful_presence_is_rolled_once_by_each_foe_with_fewer_hit_dice():
    party = [brann(level=5, **FIRST), ilva(**LAST), sael(**LAST), brann(name="Bold", immune=["fear"], **LAST)]
    scene = Scene(party, post(hd=9, initiative=99, features=[{"use": "frightful-presence", "dc": 12}]))
    scene.play("roll brann 1; roll ilva 20; roll sael 1; guard; turn ilva; turn sael; turn bold")
    assert [scene[id]["conditions"] for id in ("brann", "ilva", "sael", "bold")] == [
        ["shaken"], [], ["panicked"], [],
    ]  # fmt: skip
    assert not scene.play("turn ilva").seen(e.Triggered)


@pytest.mark.parametrize("feature", ["frightful-presence", "rend"])
def test_careful_play_goes_for_the_foe_whose_feature_makes_it_worse(feature):
    scene = Scene(
        brann(**FIRST), [post(name="Plain", hp=9), post(name="Worse", hp=9, features=[feature]), post(hp=9)]
    )
    assert threat(scene.worse.sheet) > threat(scene.plain.sheet)
    assert decide(scene.state).target == "worse"


@pytest.mark.parametrize(
    ("attack", "lost"),
    [({}, 0), ({"qualities": ["magic"]}, 5), ({"qualities": ["magic"], "energy": "force"}, 10)],
)
def test_the_incorporeal_take_nothing_from_steel_and_half_from_magic_but_force(attack, lost):
    scene = Scene(brann(attacks=[{"damage": "10", **attack}], **FIRST), post(features=["incorporeal"]))
    seen = preview(scene.state, c.Use("strike", "post")).targets["post"]
    assert (seen.high, seen.immune) == (lost, not lost)
    assert scene.play("roll brann 20 20; use strike post").lost("post") == lost


def test_careful_play_leaves_the_incorporeal_to_magic():
    scene = Scene(
        brann(attack=20, mp=0, **FIRST),
        [post(name="Ghost", hp=2, features=["incorporeal"], mindless=True), post(hp=20, mindless=True)],
    )
    assert decide(scene.state).target == "post"


def test_a_shield_of_thorns_hurts_whoever_hits_it_in_melee(tmp_path):
    (pack := tmp_path / "pack.toml").write_text(
        '[items.briar-shield]\nkind = "armour"\ntext = "Ow."\nfeatures = [{ use = "thorns", dice = 4 }]'
    )
    foes = [post(name="Briar", hp=30, items=["briar-shield"], mindless=True), post(hp=30, mindless=True)]
    scene = Scene(brann(hp=50, items=["shortbow"], mp=0, **FIRST), foes, packs=[str(pack)])
    assert "Beware: Thorns (" in words(scene, c.Use("strike", "briar"))
    strike = scene.brann.sheet.abilities["strike"]
    assert worth(scene.state, scene.brann, strike, scene.briar) < worth(
        scene.state, scene.brann, strike, scene.post
    )
    assert (
        scene.play("roll brann 1; use strike briar; turn brann; roll brann 19; use shoot briar").lost("brann")
        == 0
    )
    assert scene.play("turn brann; roll brann 19; use strike briar").lost("brann") == 4


def test_thorns_that_fell_the_attacker_end_its_full_attack():
    scene = Scene(
        [brann(hp=3, attacks=CLAWS, **FIRST), ilva()], post(features=[{"use": "thorns", "dice": 4}])
    )
    assert len(scene.play("roll brann 19 19 19; use strike post").seen(e.Attacked)) == 1


def test_an_avenger_attacks_the_killer_at_once_and_pays_for_it():
    foes = [
        post(name="Mate", hp=1, **LAST),
        post(name="Other", hp=1, **LAST),
        post(features=["avenger"], damage="7", sp=5, **LAST),
    ]
    scene = Scene([brann(hp=50, **FIRST), ilva(initiative=25)], foes)
    assert "Beware: if it falls, Post: uses Strike" in words(scene, c.Use("strike", "mate"))
    scene.play("roll brann 19; roll post 19; use strike mate")
    assert (scene.lost("brann"), scene.post.sp, scene.state.active) == (7, 4, "ilva")
    assert not scene.play("cast magic-missile other").seen(e.Triggered), "once a round"


def test_careful_play_fells_the_avenger_before_its_ally():
    foes = [post(name="Mate", hp=3, mindless=True), post(hp=4, features=["avenger"], mindless=True)]
    assert decide(Scene(brann(damage="9", mp=0, **FIRST), foes).state).target == "post"


@pytest.mark.parametrize(("sp", "lost"), [(9, 3), (1, 5), (0, 6)])
def test_the_blood_price_adds_the_hp_paid_once(sp, lost):
    scene = Scene(brann(attacks=CLAWS, features=["blood-price"], start={"sp": sp}, **FIRST), post(hp=50))
    assert preview(scene.state, c.Use("strike", "post")).targets["post"].high == lost
    assert scene.play("roll brann 19 19 19; use strike post").lost("post") == lost


def test_tactics_value_the_blood_price():
    plain = Scene(brann(damage="1", start={"sp": 0}), post(hp=9))
    blooded = Scene(brann(damage="1", start={"sp": 0}, features=["blood-price"]), post(hp=9))
    less, more = (
        worth(each.state, each.brann, each.brann.sheet.single, each.post) for each in (plain, blooded)
    )
    assert more > 1.5 * less


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        ("Rend", "When it hits, if the attack is claw and the count of this attack's hits is at least 2"),
        ("Rend", "(once a round): the target gets 1d6 physical."),
        ("Frightful presence", "gets shaken for 5d6 rounds"),
        ("Incorporeal", "Takes half damage, if the deed is magical, the damage is not force, the effect"),
        ("Thorns", "When it is hit, if the attack is melee: the attacker gets 1d6 thorn."),
        ("Avenger", "When an ally falls (once a round): uses Strike."),
        ("Blood price", "+(the HP paid for the deed) damage, once a deed."),
    ],
)  # fmt: skip
def test_the_codex_words_a_feature_from_its_parts(title, rule):
    page = next(
        each for each in pages(built_in_library().book) if (each.section, each.title) == ("feature", title)
    )
    assert rule in " ".join(row.text for row in page.rows())


@pytest.mark.parametrize("when", ["damaged", "exposed", "hurt"])
def test_a_trigger_never_sets_itself_off(when):
    scene = Scene(
        brann(damage="1", **FIRST), post(features=own(triggers=[{"when": when, "effects": damage(1)}]))
    )
    assert scene.play("roll brann 19; use strike post").lost("post") == 2


@pytest.mark.parametrize(
    "trigger",
    [
        {"when": "damaged", "target": "other", "effects": damage(1)},
        {"when": "hurt", "target": "other", "effects": damage(1)},
        {"when": "struck", "feats": ["strike"], "free": True},
    ],
)
def test_two_that_set_each_other_off_end(trigger):
    alike = {"hp": 99, "damage": "1", "features": own(triggers=[trigger])}
    scene = Scene(brann(**alike, **FIRST), post(**alike)).play(
        "roll brann 19 19 19; roll post 19 19; use strike post"
    )
    assert (scene.lost("brann"), scene.lost("post")) == (1, 2)


@pytest.mark.parametrize("when", ["damaged", "hurt"])
def test_a_crowd_that_all_set_each_other_off_ends_soon(when):
    alike = {
        "hp": 9999,
        "count": 30,
        "features": own(triggers=[{"when": when, "target": "foes", "effects": damage(1)}]),
    }
    scene = Scene(brann(**alike), post(**alike)).play("turn brann; roll brann 19; use strike post")
    assert 100 < len(scene.seen(e.Triggered)) <= 1001
    assert preview(
        scene.state,
        c.Use("strike", scene.state.listed(1 - scene.state.creatures[scene.state.active].side)[0].id),
    ).targets


@pytest.mark.parametrize(
    ("bonuses", "total"),
    [
        ([(2, "morale"), (1, "morale")], 2),
        ([(2, "morale"), (1, "luck")], 3),
        (
            [
                (2, "dodge"),
                (1, "dodge"),
                (1, "untyped"),
                (1, "untyped"),
                (1, "circumstance"),
                (1, "circumstance"),
            ],
            7,
        ),
        ([(2, "morale"), (-1, "morale"), (-2, "morale")], -1),
    ],
)
@pytest.mark.parametrize("tests", [[], ["melee"]])
def test_bonuses_stack_as_pathfinders_do(bonuses, total, tests):
    (amount, type), *rest = bonuses
    modifiers = [{"stat": "attack", "amount": amount, "type": type, "if": tests}]
    modifiers += [{"stat": "attack", "amount": amount, "type": type} for amount, type in rest]
    scene = Scene(brann(attack=0, features=own(modifiers=modifiers), **FIRST), post())
    assert scene.play("use strike post").last(e.Attacked).bonus == total


def test_armour_and_shields_do_not_count_against_touch_and_a_set_total_includes_them():
    modifiers = [{"stat": "AC", "amount": 2, "type": type} for type in ("armor", "shield", "deflection")]
    scene = Scene(brann(features=own(modifiers=modifiers)), post(ac=13, features=own(modifiers=modifiers)))
    assert [
        (each.stats.ac, each.stats.ac + each.stats.armour + each.stats.natural)
        for each in (scene.brann, scene.post)
    ] == [(12, 16), (12, 13)]


def test_an_aura_covers_others_while_its_bearer_stands_and_two_alike_count_once():
    aura = own(
        modifiers=[
            {"stat": "attack", "amount": 2, "covers": "allies"},
            {"stat": "attack", "amount": -1, "covers": "foes"},
        ]
    )
    scene = Scene([brann(name="A", features=aura), brann(name="B", features=aura), ilva()], post())
    assert [each.stats.attack for each in scene.state.creatures.values()] == [2, 2, 2, -1]
    assert [each.stats.attack for each in scene.play("set a hp 0").state.creatures.values()] == [2, 0, 2, -1]
    assert [each.stats.attack for each in scene.play("set b hp 0").state.creatures.values()] == [0, 0, 0, 0]
    assert scene.play("set b hp 1").ilva.stats.attack == 2


def test_a_condition_grants_a_feat_and_has_triggers_for_as_long_as_it_lasts(tmp_path):
    (pack := tmp_path / "pack.toml").write_text(
        '[conditions.kindled]\ntext = "Hot."\nboon = true\ngrants = ["firestorm"]\n'
        'triggers = [{ when = "dies", target = "foes", '
        'effects = [{ kind = "damage", dice = 5, type = "fire" }] }]'
    )
    scene = Scene(brann(hp=20, **FIRST), [post(), post(name="Other")], packs=[str(pack)])
    assert "no feat" in scene.refusal("use firestorm post")
    scene.play("set brann kindled on; use firestorm post; turn brann; set brann kindled off")
    assert "no feat" in scene.refusal("use firestorm post")
    assert scene.play("set post kindled on; set post hp 0").lost("brann") == 5


def test_tactics_count_immunity_to_added_damage():
    foes = [post(name="Proof", hp=20, immune=["fire"], mindless=True), post(hp=21, mindless=True)]
    scene = Scene(
        brann(mp=0, features=own(triggers=[{"when": "hit", "effects": damage(6, "fire")}]), **FIRST), foes
    )
    assert decide(scene.state).target == "post"


def test_a_condition_that_one_blow_gives_counts_for_the_next():
    soaking = {"damage": "0", "bonus": 50, "effects": [{"kind": "condition", "condition": "soaked"}]}
    shocking = {"damage": "10", "bonus": 50, "energy": "electricity"}
    scene = Scene(brann(attacks=[soaking, shocking], **FIRST), post(hp=15, immune=["critical"]))
    assert preview(scene.state, c.Use("strike", "post")).targets["post"].fells == pytest.approx(0.95**2)


def test_water_boils_away_once_and_later_flames_are_whole():
    flames = [{"damage": "4d6", "count": 2, "energy": "fire"}]
    scene = Scene(brann(attacks=flames, **FIRST), post(start={"conditions": ["soaked"]}))
    seen = preview(scene.state, c.Use("strike", "post")).targets["post"]
    assert (seen.low, seen.high) == (2 + 4, 12 + 24)


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"modifiers": [{"stat": "atack", "amount": 1}]}, 'Did you mean "attack"?'),
        ({"modifiers": [{"stat": "attack", "amount": "hp payed"}]}, 'Did you mean "hp paid"?'),
        ({"modifiers": [{"stat": "attack", "amount": 1, "if": "meele"}]}, 'Did you mean "melee"?'),
        ({"modifiers": [{"stat": "attack", "amount": 1, "if": "other hp precent < 50"}]}, '"hp percent"?'),
        ({"modifiers": [{"stat": "attack", "amount": 1, "if": "other has proen"}]}, 'Did you mean "prone"?'),
        ({"modifiers": [{"stat": "attack", "amount": 1, "if": "melee and critical"}]}, "its own quotes"),
        ({"modifiers": [{"stat": "attack", "amount": 1, "if": "round"}]}, '"round >= 2"'),
        ({"modifiers": [{"stat": "attack", "amount": 1, "type": "moral"}]}, 'Did you mean "morale"?'),
        ({"modifiers": [{"stat": "resist", "amount": 1, "of": "fier"}]}, 'Did you mean "fire"?'),
        ({"modifiers": [{"stat": "immune", "of": "fire", "if": "melee"}]}, "can't depend on a test"),
        ({"triggers": [{"when": "hitt", "effects": damage(1)}]}, 'Did you mean "hit"?'),
        ({"triggers": [{"when": "hit"}]}, "needs effects or feats"),
        ({"use": "rnd"}, 'Did you mean "rend"?'),
        ({"use": "rend", "dise": "1d4"}, 'Did you mean "dice"?'),
        ({"takes": {"size": 1}, "modifiers": [{"stat": "ac", "amount": "$sise"}]}, 'Did you mean "size"?'),
    ],
)  # fmt: skip
def test_a_bad_name_is_met_with_advice_when_the_file_is_read(parts, said):
    assert said in fault(brann(features=own(**parts)))


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("Other HP percent<=50", True),
        ("not other is standing", False),
        ("other kind is not undead or construct", True),
        ("other has prone, dazed", False),
        ("other rank is front", True),
        ("level = 1", True),
        ("round > 1", False),
        ("weapon", True),
        ("spell", False),
        ("quality is silver", False),
    ],
)
def test_tests_are_read_as_people_write_them(test, holds):
    features = own(modifiers=[{"stat": "attack", "amount": 5, "if": test}])
    scene = Scene(brann(attack=0, features=features, **FIRST), post(hp=100, start={"hp": 50}))
    assert scene.play("use strike post").last(e.Attacked).bonus == (5 if holds else 0)


def test_every_fact_can_be_looked_up_and_negated():
    assert LOOKUPS.keys() == FACTS.keys()
    assert all(" is " in fact.says for fact in FACTS.values())


def test_one_id_may_stand_for_a_list_of_one():
    assert Scene(brann(), post(on_death="beetle-burst")).post.sheet.profile.on_death == ("beetle-burst",)


@pytest.mark.parametrize("way", ["yield", "damage wreckers-lamp 500"])
def test_a_fight_that_hangs_on_one_foe_ends_however_that_foe_goes(way):
    scene = Scene(brann(), ["wreckers-lamp", post()]).play(f"turn wreckers-lamp; {way}")
    assert scene.state.outcome == "victory"
