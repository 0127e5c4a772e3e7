"""Odds, names and counts, as they are put into words."""

import pytest
from attrs import evolve

from content.loading.packs import load_library
from engine import commands as c
from engine import events as e
from engine.expedition.machine import house_rules, set_out
from engine.expedition.records import record
from engine.rules.costs.price import quote
from engine.simulation.tally import wilson
from tests.engine.expedition.trail import new_run
from tests.scene import Scene, brann, ilva, post, sael, scenario
from tests.tui.player import at_the_keys, played
from tui.art.figures import short_name
from tui.text.codex import rule_lines
from tui.text.log import narrate
from tui.text.preview import preview_text
from tui.text.road import stop_rows
from tui.text.run_recap import record_rows
from tui.text.tracker import price_rows
from tui.text.words import margin


def odds(scene, command):
    doer = scene.state.creatures[scene.state.active]
    row = next(row for row in preview_text(scene.state, doer, command, "").rows if row.label == "Odds")
    return row.text, row.tone


@pytest.mark.parametrize(("second", "said"), [(4, "75% to hit each"), (-1, "75/50% to hit,")])
def test_attacks_with_different_bonuses_show_each_chance(second, said):
    attacks = [{"bonus": bonus, "damage": "1d6"} for bonus in (4, second)]
    scene = Scene(brann(attacks=attacks), post()).play("turn brann")
    assert odds(scene, c.Use("strike", "post"))[0].startswith(said)


@pytest.mark.parametrize(
    ("spell", "immune"), [("fireball", "fire"), ("daze", "dazed"), ("daze", "mind"), ("ray-of-frost", "cold")]
)
def test_a_spell_that_cannot_work_shows_no_chance(spell, immune):
    scene = Scene(ilva(), post(immune=[immune, "chilled"])).play("turn ilva")
    assert odds(scene, c.Cast(spell, "post")) == ("immune", "bad")


@pytest.mark.parametrize("width", [5, 6, 8, 10])
@pytest.mark.parametrize(
    "names",
    [
        ["Hill Giant", "Hill Giant 2", "Fire Giant", "Frost Giant", "Frost Giant 2"],
        ["Mutant Cinder Wolf", "Cinder Wolf", "Cinder Wolf 2"],
        ["Mutant Ogre", "Ogre"],
    ],
)
def test_short_names_differ(names, width):
    short = {short_name(name, width, names) for name in names}
    assert (len(short), max(map(len, short)) <= width) == (len(names), True)


def test_one_of_a_thing_is_singular():
    deeds = record_rows(evolve(record(new_run()), deeds={"overcasts": 1, "slain": 1, "fled": 2}))[-1]
    assert deeds.text.endswith("1 foe slain, 1 overcast, 2 flights")


@played
async def test_the_composer_takes_a_burst_whole_and_its_caret_moves():
    async with at_the_keys(scenario(sael(initiative=50), post())) as player:
        await player.press("3", "enter")
        await player.burst(*"hurl ston", *["left"] * 4, *"fierce ", "end", "e", "enter")
        assert "Hurl stone (fierce)" in player.text


@pytest.mark.parametrize(
    ("id", "said"),
    [
        ("red-rag", "the attacker loses 2 SP."),
        ("clean-tablecloth", "undone for the fight"),
        ("headsmans-block", "Every hit threatens a critical"),
        ("galley-drum", "the deed is paid for in SP"),
        ("quietus", "the target dies, whatever its HP"),
        ("word-of-warning", "Can use Duck ("),
        ("own-weather", "only if it has no heavy sky or clearing sky."),
        ("short-temper", "it is no longer simmering; is now seething for 3 rounds."),
        ("unbroken-form", "it gains flow for 10 rounds."),
        ("catching", "if the fallen has been a target of Ill wish:"),
        ("keeping-accounts", "no longer guilty; only if the target is guilty."),
        ("big-finish", "it has not used Finale."),
        ("misers-whetstone", "if it counts as whetted."),
        ("in-arrears", "if the deed is Collection or General collection:"),
        ("wax-poppet", "if the effect is one of mind, fear or poison."),
        ("final-notice", "the other has refused a parley."),
        ("ogres-girdle", "if the attack is melee and is made with a weapon:"),
        ("spiteful-candle", "(if that foe is in front)"),
    ],
)
def test_a_rule_reads_as_a_sentence(id, said):
    book = load_library().book
    assert said in " ".join(rule_lines(book, book.relics.get(id) or book.traits[id]))


def test_the_log_can_say_that_a_boon_is_gained_and_used_up():
    scene = Scene(ilva(), "ash-dowager").play("turn ilva; cast magic-missile ash-dowager; turn ash-dowager")
    told = " ".join(each.text for each in narrate(scene.events, scene.state))
    assert "gains scorn for tricks." in told and "scorn for tricks is used up." in told


def test_a_trigger_that_only_sets_a_mark_goes_unsaid():
    book = load_library().book
    assert rule_lines(book, book.traits["bind-the-blade"]) == []


def test_the_log_names_the_rider_that_a_foe_is_immune_to():
    scene = Scene(ilva(spells=["snowball"]), post(immune=["fortitude"], ac=1)).play(
        "turn ilva; roll ilva 15; cast snowball post"
    )
    assert "is immune to being staggered." in " ".join(
        each.text for each in narrate(scene.events, scene.state)
    )


def test_the_log_keeps_roman_numerals():
    event = e.Unaffected("ilva", "Summon nature's ally I", "chance")
    assert "summon nature's ally I comes" in narrate([event], Scene(ilva(), post()).state)[0].text


def test_an_overcast_is_not_said_to_rest_the_exhausted():
    scene = Scene(ilva(start={"ap": 0})).play("set ilva exhausted on")
    price = quote(scene.state, scene.ilva, scene.ilva.sheet.abilities["fireball"])
    assert "exhausted, with no save" in price_rows(scene.ilva, price)[-1].text


def test_only_a_boss_with_a_land_beyond_it_promises_spoils():
    run = set_out(house_rules(load_library().book), 1, "normal")
    boss = next(number for number, stop in enumerate(run.chart.stops) if stop.kind == "boss")
    assert "Spoils" in [row.label for row in stop_rows(run, boss)]
    run.land = len(run.book.journey.lands) - 1
    assert "Spoils" not in [row.label for row in stop_rows(run, boss)]


def test_the_margin_of_certain_odds_goes_one_way():
    assert [margin(wilson(wins, 50)) for wins in (0, 25, 50)] == ["+8", "±14", "−8"]
