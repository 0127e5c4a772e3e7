"""Stat blocks with markup, and as people type them."""

import re

import pytest

from content.importer.attacks import read_attacks
from tests.content.importer.blocks import block, ignored, profile, read, read_all

PLAIN = block(defences="DR 5/silver; Immune poison; Resist cold 10")
LABELS = r"\b(Init|AC|hp|Fort|Ref|Will|DR|Immune|Resist|Melee|Str|Dex)\b"
SECTIONS = r"(?m)^(DEFENSE|OFFENSE|STATISTICS)$"


def entry(text):
    (found,) = read_all(text)
    return found.toml.partition("# The block")[0]


def labelled(template):
    return re.sub(LABELS, template, PLAIN)


@pytest.mark.parametrize(
    "text",
    [
        re.sub(SECTIONS, r"--------------------\n\1\n--------------------", PLAIN),
        re.sub(SECTIONS, r"== \1 ==", PLAIN),
        re.sub(SECTIONS, r"\n### \1", "## " + labelled(r"**\1**")),
        PLAIN.replace("+", r"\+"),
        PLAIN.replace("poison", "_[[rules/Poison|poison]]_").replace("cold", "[[cold]]"),
        PLAIN.replace("bite", "[bite](https://example.org/bite)"),
        "".join(f"> {line}\n" for line in PLAIN.splitlines()),
        "".join(f"- {line}\n" for line in PLAIN.splitlines()),
        f"```\n{PLAIN}```",
        f"---\ntags: [monster]\ncr: 3\nhp: 99\n---\n{PLAIN}",
        "---\ntitle1: Ditch Lurker\nCR: 3\nbad: yaml: here\n---\n"
        + PLAIN.replace(" CR 3", "\nIt lurks. A lot."),
        labelled(r"[b]\1[/b]").replace("(1d6+3)", "[i](1d6+3)[/i]"),
        "<style>b { top: 0 }</style>" + labelled(r"<b>\1</b>").replace("\n", "<br>").replace("–", "&ndash;"),
        PLAIN.replace("Melee", "<b>Me</b><b>lee</b>").replace("bite", "bite<sup>M</sup>"),
        labelled(lambda label: label[0].lower()).replace("; resist", ", resist"),
        labelled(lambda label: label[0] if label[0] == "Init" else label[0].lower()),
        labelled(r"\1:"),
        "Mud drips from the jaws of this squat digger. " + PLAIN,
        PLAIN.replace("CR 3\nXP", "CR 3; XP"),
        PLAIN.replace("CR 3", "CR 3 (advanced)"),
        PLAIN.replace("hp 19 (3d8+6)", "hp 3d8+6 (19)"),
        PLAIN.replace("hp 19 (3d8+6)", "hp 3d8+6"),
        PLAIN.replace("Fort +4", "Fort +2+2"),
        PLAIN.replace("Str 16", "Str 14/16"),
        re.sub("Str .*", "STR\tDEX\tCON\tINT\tWIS\tCHA\n16\t14\t15\t7\t12\t13", PLAIN),
        re.sub("Str .*", "\n|Str|Dex|Con|Int|Wis|Cha|\n|-|-|-|-|-|-|\n|16 (+3)|14|15|7 (-2)|12|13|\n", PLAIN),
    ],
    ids=range(26),
)
def test_every_shape_gives_the_same_enemy(text):
    assert entry(text) == entry(PLAIN)


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        *(
            (line, [("claws", 2, 7, "1d6+4")])
            for line in (
                "claws x2 +7 (1d6+4)",
                "claws (2) +7 (1d6+4)",
                "2x claws +7 (d6+4)",
                "claws +7 (1d6+4) ×2",
                "+7 2 claws (1d6+4)",
                "two claws +7 to hit, 1d6+4",
            )
        ),
        ("+12 bite (1d8+6), +7 tail (1d4)", [("bite", 1, 12, "1d8+6"), ("tail", 1, 7, "1d4")]),
        ("Crossbow, light +3 (1d8/19-20)", [("light crossbow", 1, 3, "1d8")]),
    ],
)
def test_attacks_as_they_are_typed(line, attacks):
    found, unread = read_attacks(line)
    assert ([(each.name, each.count, each.bonus, str(each.damage)) for each in found], unread) == (
        attacks,
        [],
    )


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ({"melee": "Melee slam +6 (ld8+4)"}, '"ld8" as dice'),
        ({"melee": "Melee slam +6 (1d8+4 plus 1dlO fire)"}, '"1dlO" as dice'),
        ({"melee": "Melee slam +6 (1d8+l)"}, '"+l" as dice'),
        ({"melee": "Melee slam +1O (1d8+4)"}, 'no attack bonus in "slam +1O"'),
        ({"melee": "Melee slam (1d8+4)"}, 'no attack bonus in "slam"'),
        ({"melee": "Melee +1 sword (1d8+4)"}, "its enhancement"),
        ({"hp": "hp 3O (4d8+12)"}, '"3O" as hp'),
        ({"ac": "AC l5, touch 12"}, '"l5" as AC'),
        ({"ac": "AC 15, touch l2"}, '"l2" as touch AC'),
        ({"saves": "Fort +4, Ref +?, Will +1"}, '"+?" as Ref'),
        ({"defences": "DR l0/magic"}, '"l0" as DR'),
        ({"defences": "Resist fire 1O"}, '"1O" as Resist fire'),
        ({"scores": "Str 16, Dex 14, Con 1S, Int 7, Wis 12, Cha 13"}, '"1S" as Con'),
        ({"heading": "Ditch Lurker CR S"}, '"CR S" as its CR'),
    ],
)
def test_a_figure_that_cannot_be_read_is_pointed_at(lines, said):
    (fault,) = read_all(block(**lines))
    assert said in fault.cause


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ({"melee": "Melee 1d3 tentacles +7 (1d6)"}, "1d3 tentacles (always 2 here)"),
        ({"melee": "Melee bite +7"}, "bite, which has no damage"),
        ({"melee": "Melee bite +7 (1d6) (by night)"}, "(by night)"),
        ({"ac": "AC 15, touch 12 (+2 Dex; +4 dodge vs. giants)"}, "AC: +4 dodge vs. giants"),
    ],
)
def test_words_that_are_not_played_are_reported(lines, said):
    assert said in ignored(**lines)


def test_a_character_has_no_cr():
    found = read(heading="Issa Vane\nFemale elf wizard 5", hp="hp 32 (5d6+15)")
    assert (found.title, found.data()["cr"], found.sheet.level, found.sheet.sp) == (
        "Issa Vane, wizard 5",
        None,
        5,
        22,
    )


def test_several_notes_in_one_paste_keep_their_own_names_and_lines():
    note = "---\nname: {}\ncr: {}\n---\n\n" + block(heading="")
    first, second = read_all(note.format("Imp", 2) + note.format("Orc", "1/3").replace("hp 19", "hp x"))
    assert (first.title, second.field, second.cause[:16]) == ("Imp, CR 2", "line 23", "Orc: found no hp")


@pytest.mark.parametrize(
    "spells",
    [
        "Spells prepared (CL 4th)\n1st—magic missile, grease (DC 14)",
        "Sorcerer Spells Known (CL 4, 5 melee touch):\n1 (7/day) Magic Missile, Grease (DC 14)",
    ],
)
def test_spell_lists(spells):
    found = profile(offence=spells)
    assert (found.spells, found.caster_level, found.spell_dcs) == (
        ("magic-missile", "grease"),
        4,
        {"grease": 14},
    )
