"""A GM's way from characters to a plan, in the builder and at the table."""

import pytest
from textual import events

from content.editing.characters import party_wanted
from content.editing.drafts import Draft
from content.editing.kits import filled_out, kits
from content.files.dropped import dropped_files
from content.loading.packs import built_in_library
from tests.content.importer.blocks import block
from tests.content.importer.test_characters import RAGING, WIZARD, portfolio
from tests.scene import scenario
from tests.tui.player import at_the_keys, played
from tests.tui.test_cli import leybound

DUEL = """rules = { ruleset = "anvil" }
party = [{ name = "Ilva", class = "wizard", level = 5, int = 16, initiative=90, spells = ["haste", "daze"] }]
enemies = [{ name = "Post", hp = 90 }]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return Draft.open(tmp_path / "duel.toml")


def plan_of(player, number=0):
    return [each.text for each in player.app.editor.scenario.party[number].sheet.profile.plan]


@pytest.mark.parametrize("ruleset", ["anvil", "leybound"])
@pytest.mark.parametrize("level", [1, 7, 20])
def test_every_class_has_a_kit_that_makes_a_sound_character(level, ruleset):
    library, rules = built_in_library(), {"ruleset": ruleset}
    book = scenario("brann", rules=rules).book
    assert kits().keys() == book.classes.keys()
    party = scenario([filled_out(each, level, library, book) for each in book.classes], rules=rules).party
    assert all(each.sheet.profile.items and not each.sheet.notes for each in party)
    assert all(each.sheet.profile.spells for each in party if each.sheet.casters)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Four of level 7", [("fighter", 7), ("rogue", 7), ("cleric", 7), ("wizard", 7)]),
        ("wizard 5, fighters 3", [("wizard", 5), ("fighter", 3)]),
        ("Bard, monk 6", [("bard", 6), ("monk", 6)]),
        ("2 fighters 3, cleric 4", [("fighter", 3), ("fighter", 3), ("cleric", 4)]),
    ],
)
def test_a_party_is_asked_for_in_a_few_words(text, wanted):
    assert party_wanted(text) == wanted


@pytest.mark.parametrize("text", ["bard", "21", "figter 3", "99 monks 1"])
def test_a_party_that_cannot_be_made_says_why(text):
    with pytest.raises(ValueError, match=r"Type a level|Up to 12|fighter"):
        party_wanted(text)


@played
async def test_four_of_level_seven_take_three_keys_and_a_bare_hero_one():
    async with at_the_keys(opening=lambda app: app.build()) as player:
        await player.press("k", "7", "enter")
        made = player.app.editor.scenario
        assert ([each.sheet.level for each in made.party], made.book.rules.anvil) == ([7] * 4, True)
        await player.pick("+ New hero")
        await player.press(*"Jo", "enter", *"monk 3", "enter", "escape")
        await player.pick("Jo")
        await player.press("escape", "k")
        jo = player.app.editor.scenario.party[-1].sheet
        assert (jo.profile.name, jo.classes, jo.scores["wis"] > 10) == ("Jo", {"monk": 3}, True)


@played
async def test_a_portfolio_that_is_dropped_on_the_builder_joins_the_party(tmp_path):
    path = portfolio(tmp_path / "our party.por", ("Ketta", RAGING), ("Odo", WIZARD))
    async with at_the_keys(opening=lambda app: app.build()) as player:
        player.app.post_message(events.Paste(f"'{path}' "))
        await player.until(lambda: "Odo, wizard 3" in player.text)
        await player.press("ctrl+s")
        player.app.post_message(events.Paste(block()))
        await player.until(lambda: "Ditch Lurker, CR 3" in player.text)
        await player.press("ctrl+s")
        await player.until(lambda: "CR 3, challenging" in player.text)
        assert [each.id for each in player.app.editor.scenario.party] == ["ketta", "odo"]


@played
async def test_blocks_that_are_pasted_one_after_another_keep_their_names():
    async with at_the_keys(opening=lambda app: app.build()) as player:
        await player.press("enter")
        for lines in RAGING, WIZARD:
            player.app.post_message(events.Paste(block(**lines).strip()))
            await player.settle()
        await player.press("ctrl+s")
        assert [each.id for each in player.app.editor.scenario.party] == ["ketta", "odo"]


def test_a_dropped_path_is_read_however_the_terminal_writes_it(tmp_path):
    (path := tmp_path / "our party.por").touch()
    for text in str(path), f'"{path}"', str(path).replace(" ", "\\ "), path.as_uri() + "\r\n":
        assert dropped_files(text) == [path]
    assert [*map(dropped_files, ("Ogre's CR 3", "file://[notes]/a.txt", "~a\0b"))] == [[], [], []]


@played
async def test_a_plan_is_made_from_pick_lists_and_put_in_order(duel):
    async with at_the_keys(opening=lambda app: app.build(duel)) as player:
        await player.press("P", "enter", "enter", *"haste", "enter", "enter")
        await player.pick("+ Preferred")
        await player.press(*"spellc", "enter", "left")
        assert plan_of(player) == ["focus casters", "if round 1: cast haste"]
        await player.pick("+ Type")
        await player.press(*"kast daze", "enter")
        assert 'Did you mean "cast"' in player.text
        await player.press("escape", *["up"] * 4)
        await player.until(lambda: "followed in 100%" in player.text)


@played
async def test_only_what_the_gm_played_by_hand_becomes_the_opening(duel):
    async with at_the_keys(opening=lambda app: app.rehearse(duel)) as player:
        await player.press("colon", *"cast daze post", "enter", "a", "a", "P")
        assert plan_of(player) == ["if round 1: cast daze post"]
        assert player.app.editor.unsaved and not player.app.editor.scenario.enemies[0].sheet.profile.plan


def test_import_saves_a_party_by_name(tmp_path):
    (tmp_path / "ours.txt").write_text(block(**RAGING) + "\n" + block(**WIZARD), encoding="utf-8")
    assert (
        "7 AP in place of its slots"
        in leybound("import", str(tmp_path / "ours.txt"), "--party", "Ours").stdout
    )
    assert "Ketta" in leybound("simulate", "ford-of-cinders", "--party", "ours", "--runs", "2").stdout
