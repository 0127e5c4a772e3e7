import pytest
from textual import events

from content import load_scenario
from content.editing.drafts import Draft
from content.editing.editor import Editor, Slot
from tests.content.importer.blocks import MONSTERS, block
from tests.tui.player import at_the_keys, played
from tui.screens.title import Title
from tui.text.form_fields import fields_of

MINE = """# Tomorrow
[[party]]
use = "ilva"  # Sam's wizard

[[enemies]]
use = "ogre"  # the big one

[rules]
retreat = "either"  # as we play it
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path / "mine.toml"


def type_in(editor, slot, label, text):
    return editor.set(slot, next(each for each in fields_of(editor, slot) if each.label == label).read(text))


@played
async def test_a_hero_is_typed_in_monsters_are_pasted_and_the_odds_appear(home):
    async with at_the_keys() as player:
        await player.pick("Build")
        await player.pick("+ New hero")
        await player.press(*"Mira", "enter", *"wizard 5", "enter", *["down"] * 3, *"16", "enter")
        await player.press("down", "down", "down", "enter", *"fireball", "enter")
        assert "Memory in use 4/29" in player.text
        await player.press("escape", "escape")
        await player.pick("+ Paste")
        player.app.post_message(events.Paste(MONSTERS))
        await player.until(lambda: "Kiln Drake, CR 6" in player.text)
        await player.press("ctrl+s", "right")
        await player.until(lambda: "loses a hero" in player.text)
        await player.press("w", "enter")
        await player.pick("  Save the party")
        await player.press(*"Solo", "enter")
    saved = load_scenario("new-encounter")
    assert [each.id for each in saved.enemies] == ["ditch-lurker", "kiln-drake", "kiln-drake-2"]
    assert load_scenario("ford-of-cinders", "solo").party[0].sheet.profile.spells == ("fireball",)


@played
async def test_changes_outlast_a_rehearsal_and_are_not_dropped_unasked(mine):
    async with at_the_keys(opening=lambda app: app.build(Draft.open(mine))) as player:
        await player.pick("+ Enemy")
        await player.press(*"skeleton", "enter", "ctrl+r")
        assert "skeleton" in player.state.creatures
        await player.press("e", "escape")
        assert "not saved" in player.text
        await player.press("down", "enter")
        assert (type(player.screen), mine.read_text()) == (Title, MINE)


@played
async def test_the_game_starts_without_a_bad_pack_and_lists_a_bad_scenario(pack, home):
    pack("[enemies.bad]\nhpp = 5")
    (home / "scenarios").mkdir()
    (home / "scenarios" / "oops.toml").write_text('party = ["bran"]')
    async with at_the_keys() as player:
        await player.until(lambda: player.app._notifications)
        assert 'Did you mean "hp"' in next(iter(player.app._notifications)).message
        await player.pick("Play")
        await player.pick("oops")
        assert 'Did you mean "brann"' in player.screen.details.rows[0].text


def test_saving_keeps_every_comment(mine):
    editor = Editor(Draft.open(mine))
    type_in(editor, Slot("party"), "HP", "40")
    type_in(editor, Slot("top"), "Exertion", "no")
    type_in(editor, editor.add(Slot("sources"), {"kind": "well", "at": [1, 1]}), "East", "–2.5")
    editor.remove(Slot("enemies"))
    editor.save(mine)
    assert all(
        each in mine.read_text() for each in ("# Tomorrow", "# Sam's", "# the big one", "# as we play it")
    )
    saved = load_scenario(mine)
    assert (saved.party[0].hp, saved.book.rules.exertion, saved.site.sources[0].path) == (
        40,
        False,
        ((-2.5, 1),),
    )


def test_a_sheet_s_attacks_are_typed_straight_in(mine):
    editor = Editor(Draft.open(mine))
    type_in(editor, Slot("party"), "Melee", "sword +9/+4 (1d8+4/19-20 plus 1d6 fire)")
    type_in(editor, Slot("party"), "Ranged", "bow +7 1d8")
    abilities = editor.scenario.party[0].sheet.abilities
    assert [(each.bonus, each.critical, len(each.riders)) for each in abilities["strike"].blows] == [
        (9, 19, 1),
        (4, 19, 1),
    ]
    assert abilities["shoot"].blows[0].bonus == 7


def test_a_new_class_drops_the_spells_that_no_longer_fit_and_undo_brings_them_back(mine):
    editor = Editor(Draft.open(mine))
    assert "Magic missile" in type_in(editor, Slot("party"), "Class", "cleric 2 / rogue 1")
    assert editor.scenario.party[0].sheet.classes == {"cleric": 2, "rogue": 1}
    assert (editor.undo(), editor.unsaved) == (True, False)


@pytest.fixture
def saved_party(home):
    (home / "parties").mkdir(parents=True)
    (home / "parties" / "ours.toml").write_text('[[party]]\nuse = "oru"  # Jo\n')
    return home / "parties" / "ours.toml"


@played
async def test_a_named_party_saved_under_its_own_name_keeps_its_heroes(mine, saved_party):
    mine.write_text('party = "ours"\nenemies = "ogre"')
    async with at_the_keys(opening=lambda app: app.build(Draft.open(mine))) as player:
        await player.pick("  Save the party")
        await player.press(*"ours", "enter", "down", "enter")
    assert ([each.id for each in load_scenario(mine).party], "# Jo" in saved_party.read_text()) == (
        ["oru"],
        True,
    )


@played
async def test_a_scenario_with_a_borrowed_party_is_saved_beside_itself_and_never_over_it(mine, saved_party):
    async with at_the_keys(opening=lambda app: app.build(Draft.open(mine, saved_party))) as player:
        await player.press("w", "ctrl+u", *str(mine), "enter")
        assert "never overwritten" in player.text
        await player.press("escape", "w", "enter")
    assert (mine.read_text(), load_scenario(mine.with_stem("mine-ours")).party[0].id) == (MINE, "oru")


@played
async def test_the_paste_box_shows_every_figure_before_anything_is_saved(home):
    async with at_the_keys(opening=lambda app: app.build(), size=(140, 40)) as player:
        await player.pick("+ Paste")
        player.app.post_message(events.Paste(block(hp="**hp** 4d8+12 (30)", defences="Resist [[cold]] 10")))
        await player.until(lambda: "hp 30" in player.text)
        assert all(each in player.text for each in ("Will -1", "resists cold 10", "Bite +6, 1d6+3", "Cha 13"))
    assert not (home / "packs").exists()


@played
async def test_quitting_asks_about_unsaved_changes_from_under_a_question_too(mine):
    async with at_the_keys(opening=lambda app: app.build(Draft.open(mine))) as player:
        await player.pick("+ Enemy")
        await player.press(*"skeleton", "enter", "escape", "ctrl+q")
        assert player.screen.question == "Quit?"
