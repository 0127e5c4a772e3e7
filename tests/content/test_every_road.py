"""Every foe of the expedition asks something of the party, and its page in the codex shows it."""

import pytest

from content.loading.packs import load_library
from engine.expedition.discoveries import foes_of
from engine.schema.effects import flattened
from engine.sheets.build import build_sheet
from tests.scene import Scene, brann, ilva, post
from tui.text.codex import creature_rows

BOOK = load_library().book
FOES = sorted({id for land in BOOK.lands.values() for id in foes_of(land)})
SWORD = {"name": "sword", "bonus": 20, "damage": "10"}


def questions(profile):
    """Words for each thing that there is an answer to. Numbers, riders and the traits of a kind are none."""
    found = [f"{each.name}." for each in profile.features if each.modifiers or each.triggers]
    found += ["(if " for attack in profile.attacks for each in attack.effects if each.against]
    own = {*profile.feats, *(action.id for each in profile.features for action in each.actions)}
    found += ["Phase."] * bool(profile.phases) + ["On death."] * bool(profile.on_death)
    found += ["regenerates"] * bool(profile.regeneration) + ["DR "] * bool(profile.dr_bypass)
    found += ["vulnerable to"] * bool(profile.vulnerable)
    for ability in build_sheet(profile, BOOK).abilities.values():
        deed = ability.deed
        depends = deed.requires or any(each.tests or each.against for each in flattened(deed.effects))
        if deed.id in own and (deed.omen or depends or deed.aim == "ally"):
            found.append(ability.name)
    return found


def test_there_are_eighty_or_more():
    assert len(FOES) >= 80


@pytest.mark.parametrize("id", FOES)
def test_each_foe_asks_something_and_the_codex_says_so(id):
    profile = BOOK.enemies[id]
    page = " ".join(row.text for row in creature_rows(BOOK, profile, 1))
    assert questions(profile)
    assert [each for each in questions(profile) if each not in page] == []


@pytest.mark.parametrize("id", ["ogre", "hedge-mage", "deserter"])
def test_big_numbers_and_plain_spells_ask_nothing(id):
    assert questions(BOOK.enemies[id]) == []


def meet(*foes):
    party = [brann(hp=300, sp=50, initiative=90, attacks=[SWORD]), ilva(hp=300, rank="back", initiative=80)]
    return Scene(party, list(foes))


def hit(scene, target):
    """What a blow of 10 takes from it."""
    before = scene.lost(target)
    return scene.play(f"turn brann; roll brann 15; use strike {target}").lost(target) - before


def test_a_toll_taker_loses_heart_with_each_friend():
    scene = meet("toll-taker", post(hp=1))
    hit(scene, "post")
    assert scene.toll_taker.sp == scene.toll_taker.sheet.sp - 6


@pytest.mark.parametrize(("rank", "wounded", "gives_up"), [("back", 1, 1), ("back", 0, 0), ("front", 1, 0)])
def test_a_straggler_gives_up_when_hurt_and_alone(rank, wounded, gives_up):
    scene = meet("straggler", post(rank=rank))
    if wounded:
        hit(scene, "straggler")
    assert bool(scene.play("turn straggler").straggler.has("undone")) == gives_up


def test_a_slinger_who_is_gusted_forward_burns_its_front_rank():
    scene = meet(post(), post(name="Far", rank="back"), "coal-slinger")
    scene.play("use gust coal-slinger; turn coal-slinger")
    assert (scene.lost("post") >= 2, scene.lost("far"), scene.lost("brann")) == (True, 0, 0)


def test_a_rat_bites_when_a_friend_falls():
    scene = meet("fever-rat", post(hp=1)).play("roll fever-rat 19")
    hit(scene, "post")
    assert scene.lost("brann")


def test_a_dusk_knife_is_hard_to_hit_until_something_ails_him():
    def blows_that_land(ailing):
        scene = meet({"use": "dusk-knife", "hp": 900, "start": {"conditions": ["poisoned"] * ailing}})
        return sum(bool(hit(scene, "dusk-knife")) for _ in range(12))

    assert blows_that_land(False) < blows_that_land(True) == 12


def test_an_ogre_that_misses_takes_double_until_its_turn():
    scene = meet("gate-ogre").play("end; end; roll gate-ogre 1; use strike brann")
    assert hit(scene, "gate-ogre") == 20
    assert not scene.play("end").gate_ogre.has("overbalanced")


def test_a_scholar_scorches_his_friends_only_once_he_is_hurt():
    for hp in 40, 39:
        scene = meet(post(), "hedge-scholar").play(f"set hedge-scholar hp {hp}; turn hedge-scholar")
        assert bool(scene.play("roll hedge-scholar 20; cast magic-missile brann").lost("post")) == (hp < 40)


def test_a_hound_below_half_falls_out_with_itself():
    scene = meet("squabbling-hound").play("set squabbling-hound hp 45")
    hit(scene, "squabbling-hound")
    assert not scene.squabbling_hound.has("confused")
    hit(scene, "squabbling-hound")
    assert scene.squabbling_hound.has("confused")


def test_the_knight_spares_the_wounded():
    def blow(hp):
        scene = meet("kingless-knight").play(f"set brann hp {hp}; turn kingless-knight")
        return hp - scene.play("roll kingless-knight 15; use strike brann").brann.hp

    assert blow(100) < blow(200) / 2


def test_a_minotaur_in_the_back_rank_spends_a_swing():
    scene = meet("minotaur", post()).play("use gust minotaur; turn minotaur")
    assert scene.minotaur.sp == scene.minotaur.sheet.sp - 5
