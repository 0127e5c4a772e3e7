"""Blocks with class levels, and Hero Lab's portfolios. All are of the project's own making."""

import zipfile

import pytest

from content import load_scenario
from content.editing.drafts import Draft, put
from content.editing.editor import Editor, Slot
from content.editing.teaching import settle_gap
from content.files.faults import Fault
from content.importer.class_levels import class_levels
from content.importer.importing import import_file, own_folder
from content.importer.party import save_party
from content.loading.packs import load_library
from engine.events import Attacked
from tests.content.importer.blocks import block, imported, read
from tests.scene import Scene, post

ANVIL = {"rules": {"ruleset": "anvil"}}
RAGING = {
    "heading": "Ketta CR 2\nXP 600\nHuman barbarian 3",
    "nature": "CN Medium humanoid (human)",
    "ac": "AC 15, touch 9, flat-footed 14 (+6 armor, +1 Dex, –2 rage)",
    "hp": "hp 40 (3d12+15)",
    "saves": "Fort +7, Ref +2, Will +3",
    "melee": "Melee greataxe +9 (1d12+7/×3)",
    "offence": "Special Attacks rage (11 rounds/day)\nTACTICS\nBase Statistics When not raging, "
    "her statistics are AC 17, touch 11, flat-footed 16; hp 34; Fort +5, Will+1; "
    "Melee greataxe +7 (1d12+4/×3); Str 17, Con 14.",
    "scores": "STATISTICS\nStr 21, Dex 12, Con 18, Int 8, Wis 10, Cha 10",
}
WIZARD = {
    "heading": "Odo\nMale elf wizard 3",
    "nature": "N Medium humanoid (elf)",
    "ac": "AC 14, touch 12, flat-footed 12 (+2 armor, +2 Dex)",
    "hp": "hp 17 (3d6+3) (currently 9)",
    "offence": "Wizard Spells Prepared (CL 3rd; concentration +6)\n"
    "  2nd—scorching ray, web (DC 16)\n  1st—mage armor, magic missile (2)\n  0 (at will)—daze (DC 13)",
    "scores": "STATISTICS\nStr 8, Dex 14, Con 12, Int 16, Wis 10, Cha 10",
    "rest": "Traits reactionary\nCombat Gear potions of cure light wounds (2), wand of grease (CL 2nd, "
    "12 charges); Other Gear bracers of armor +2",
}


def table(**lines):
    return Scene(imported(**lines), post(initiative=-90), **ANVIL)


def ac_of(creature):
    return creature.stats.ac + creature.stats.armour + creature.stats.natural


@pytest.mark.parametrize(
    ("line", "classes"),
    [
        ("XP 600 Half-Orc Rogue 5", {"rogue": 5}),
        ("Human evoker 13", {"wizard": 13}),
        ("Male dwarf cleric of the Deep Forge 3/fighter (two-handed fighter) 2", {"cleric": 3, "fighter": 2}),
        ("Female elf ranger 6/arcane archer 2/Champion 1", {"ranger": 6, "arcane-archer": 2}),
        ("Female half-orc (hill clan) druid (storm druid) 7 (Some Guide 98)", {"druid": 7}),
        ("Human unchained monk 4", {"monk": 4}),
        ("XP 800 Source Bestiary pg. 12", {}),
    ],
)
def test_the_line_of_classes(line, classes):
    assert {each.id: each.level for each in class_levels(line, load_library().book.classes)} == classes


def test_a_raging_block_is_read_calm_and_rages_back_to_its_printed_figures():
    data, scene = read(**RAGING).data(), table(**RAGING)
    assert (data["classes"], data["hp"], data["base"]["hp"]) == ({"barbarian": 3}, 40, 34)
    assert (scene.ketta.hp, ac_of(scene.ketta), scene.ketta.sheet.abilities["rage"].deed.uses) == (34, 17, 11)
    scene.play("use rage; roll ketta 10; use strike post")
    assert (scene.ketta.hp, ac_of(scene.ketta)) == (40, 15)
    assert scene.last(Attacked).bonus == 9


def test_one_printed_raging_with_no_base_statistics_cannot_rage_again():
    assert "rage" not in read(**RAGING | {"offence": "Special Attacks rage (11 rounds/day)"}).sheet.abilities


def test_prepared_spells_become_memory_and_anima():
    found = read(**WIZARD)
    assert (found.sheet.ap, found.sheet.memory, found.sheet.abilities["web"].payload.dc) == (70, 16, 16)
    assert found.changes == ("It has 7 AP in place of its slots, and its spells take 11 of its 16 Memory.",)
    assert not found.sheet.profile.gaps


def test_what_memory_has_no_room_for_goes_into_the_book_and_is_said():
    spells = "Wizard Spells Prepared (CL 1st)\n1st—grease, sleep, shield, mage armor"
    lines = {"heading": "Odo\nElf wizard 1", "hp": "hp 7 (1d6+1)", "offence": spells}
    found = read(**WIZARD | lines | {"scores": WIZARD["scores"].replace("Int 16", "Int 12")})
    assert (found.sheet.profile.book, found.changes[-1]) == (
        ("mage-armor",),
        "Memory has no room for: mage armor.",
    )


def test_a_domain_spell_needs_no_list_and_its_mark_is_no_part_of_its_name():
    spells = "Cleric Spells Prepared (CL 3rd)\n1st—bless, burning hand sD\nD Domain spell; Domains Fire, Tea"
    found = read(**WIZARD | {"heading": "Odo\nElf cleric 3", "offence": spells})
    assert found.sheet.profile.bonus_spells == {"burning-hands": 1}
    assert "domain: tea" in found.data()["ignored"]


def test_a_buff_beforehand_is_paid_for_and_does_not_add_to_armour_that_is_worn():
    scene = table(**WIZARD | {"offence": WIZARD["offence"] + "\nTACTICS\nBefore Combat He casts mage armor."})
    assert (ac_of(scene.odo), scene.odo.ap) == (16, 50)


def test_a_belt_and_a_spell_of_the_same_score_give_only_the_better():
    gear = "Combat Gear potion of bull's strength; Other Gear belt of giant strength +2"
    scene = table(**WIZARD | {"rest": gear}).play("use potion-of-bulls-strength")
    assert scene.odo.stats.strength == 2


def test_potions_and_wands_are_counted():
    abilities = read(**WIZARD).sheet.abilities
    assert (abilities["potion-of-cure-light-wounds"].stock, abilities["wand-of-grease"].stock) == (2, 12)


def test_a_favoured_enemy_is_the_one_that_the_block_names():
    lines = {"heading": "Rue\nHuman ranger 3", "melee": "Melee axe +30 (10)"}
    ranger = imported(
        **WIZARD | lines | {"offence": "Special Attacks favored enemy (evil outsiders +2, elves +4)"}
    )
    foes = [post(name="Imp", kind="outsider", alignment="LE"), post(name="Elf", subtypes=["elf"]), post()]
    scene = Scene(ranger, foes, **ANVIL)
    for foe in "imp", "elf", "post":
        scene.play(f"turn rue; roll rue 5; use strike {foe}")
    assert [scene.lost(each) for each in ("imp", "elf", "post")] == [12, 14, 10]


@pytest.mark.parametrize(("bond", "brings"), [("Weather domain", 0), ("animal companion [wolf]", 1)])
def test_a_druid_brings_a_companion_only_if_that_is_its_bond(bond, brings):
    lines = {"heading": "Odo\nElf druid 3", "offence": "", "rest": f"SQ nature bond ({bond})"}
    assert len(table(**WIZARD | lines).odo.sheet.companions) == brings


def test_sneak_attack_is_counted_once():
    lines = {"heading": "Odo\nElf rogue 3", "offence": "Special Attacks sneak attack +2d6"}
    names = [each.name for each in table(**WIZARD | lines).odo.sheet.features]
    assert names.count("Sneak attack") == 1


def test_pathbuilders_single_attack_is_no_second_weapon():
    melee = "Melee\nSingle Attack longsword +9 (1d8+4)\nFull Attack longsword +9/+4 (1d8+4)"
    found = read(**RAGING | {"offence": "", "melee": melee, "hp": "hp 40 ((3d12)+15)"})
    assert [each.bonus for each in found.block.attacks] == [9, 4] and found.sheet.classes == {"barbarian": 3}


def test_a_class_that_the_game_lacks_keeps_its_totals_and_is_listed():
    data = read(**WIZARD | {"heading": "Odo\nElf alchemist 3"}).data()
    assert (data["classes"], data["hp"]) == ({"alchemist": 3}, 17) and "class: alchemist" in data["ignored"]


def portfolio(path, *characters, index=None):
    """Each character is a name, its lines, its attributes and its minions."""

    def entry(name, lines, attributes="", minions=()):
        archive.writestr(f"statblocks_text/{name}.txt", block(**lines).replace("\n", "\r\n"))
        text = f'<statblock format="text" folder="statblocks_text" filename="{name}.txt"/>'
        within = "".join(entry(*each) for each in minions)
        return (
            f'<character name="{name}" {attributes}><statblocks>{text}</statblocks>'
            f"<minions>{within}</minions></character>"
        )

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        listed = "".join(entry(*each) for each in characters)
        archive.writestr("index.xml", index or f"<document><characters>{listed}</characters></document>")
    return path


def taken_in(path):
    found = list(import_file(path, load_library(), set()))
    for each in found:
        each.save(own_folder())
    return save_party("Tuesday", [each for each in found if each.role != "foe"])


def test_a_portfolio_gives_a_party_with_its_own_companion_and_without_its_foes(tmp_path):
    druid = WIZARD | {
        "heading": "Odo\nElf druid 3",
        "offence": "",
        "rest": "SQ nature bond (animal companion)",
    }
    members = ("Ketta", RAGING), ("Odo", druid, "", [("Fang", {})]), ("Lurker", {}, 'isally="no"')
    party = load_scenario(taken_in(portfolio(tmp_path / "ours.POR", *members))).party
    assert [(each.id, each.hero) for each in party] == [("ketta", True), ("odo", True), ("fang", False)]
    assert not party[1].sheet.companions


def test_importing_after_a_level_updates_the_party_and_keeps_its_plans(tmp_path):
    path = taken_in(portfolio(tmp_path / "ours.por", ("Odo", WIZARD)))
    draft = Draft.open(path)
    put(draft.entries("party")[0], "plan", ["if round 1: cast web"])
    draft.save(path)
    grown = WIZARD | {"heading": "Odo\nElf wizard 4", "hp": "hp 22 (4d6+4)"}
    (odo,) = load_scenario(taken_in(portfolio(tmp_path / "ours.por", ("Odo", grown)))).party
    assert (odo.sheet.level, odo.hp, odo.sheet.profile.plan[0].text) == (4, 22, "if round 1: cast web")


def test_importing_again_keeps_what_was_taught_and_what_was_called_minor(tmp_path):
    lines = WIZARD | {"offence": "Special Attacks evil grin, kind smile"}
    editor = Editor(Draft.open(taken_in(portfolio(tmp_path / "ours.por", ("Odo", lines)))))
    grin, smile = sorted(editor.scenario.party[0].sheet.profile.gaps, key=lambda each: each.name)
    settle_gap(editor, Slot("party"), smile, None)
    settle_gap(editor, Slot("party"), grin, {"name": "Evil grin", "modifiers": [{"stat": "sr", "amount": 9}]})
    grown = lines | {"heading": "Odo\nElf wizard 4", "hp": "hp 22 (4d6+4)"}
    (odo,) = load_scenario(taken_in(portfolio(tmp_path / "ours.por", ("Odo", grown)))).party
    assert (odo.hp, odo.stats.sr, [each.weight for each in odo.sheet.profile.gaps]) == (22, 9, ["minor"])


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ("<document>", "broken index.xml"),
        ("<document/>", "holds 0 characters"),
        ('<document><game name="Shadowrun"/></document>', "is for Shadowrun"),
        ('<document><character name="Odo"/></document>', "no stat block in text"),
        ("<!DOCTYPE a><a/>", "DOCTYPE"),
        ("<a>" + " " * 2_000_000 + "</a>", "limit of 1,000,000 bytes"),
    ],
    ids=range(6),
)
def test_a_bad_portfolio_names_its_fault(tmp_path, index, cause):
    (found,) = import_file(portfolio(tmp_path / "bad.por", index=index), load_library(), set())
    assert isinstance(found, Fault) and cause in str(found)


def test_a_file_that_is_no_zip_is_refused(tmp_path):
    (tmp_path / "old.por").write_text("<xml/>")
    assert "is no Hero Lab portfolio" in str(*import_file(tmp_path / "old.por", load_library(), set()))
