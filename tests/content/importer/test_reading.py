import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.files.faults import Fault
from content.importer.attacks import read_attacks
from tests.content.importer.blocks import MONSTERS, block, profile, read, read_all


def figures(text):
    return [each.data() for each in read_all(text)]


@pytest.mark.parametrize(
    ("heading", "name", "cr", "tier"),
    [
        ("Ditch Lurker CR 3/MR 1", "Ditch Lurker", "3", 1),
        ("Ditch Lurker\nCR 1/2\nXP 200", "Ditch Lurker", "1/2", 0),
        ("DITCH LURKER\tCR ½", "Ditch Lurker", "1/2", 0),
        ("Ditch LurkerCR 12\nSource A Book pg. 4\nXP 19,200", "Ditch Lurker", "12", 0),
        ("Tonight's monsters\n\n**Ditch Lurker (CR 3)**", "Ditch Lurker", "3", 0),
        ("Lurker, Ditch CR 3 XP 800", "Lurker, Ditch", "3", 0),
        ("Ditch Lur\u00adker CR 3", "Ditch Lurker", "3", 0),
        ("Puﬀball CR 3", "Puffball", "3", 0),
    ],
)
def test_a_heading_gives_the_name_the_cr_and_the_mythic_tier(heading, name, cr, tier):
    data = read(heading=heading).data()
    assert (data["name"], data["cr"], data["mythic_tier"]) == (name, cr, tier)


@pytest.mark.parametrize("width", [28, 40, 52, 70])
def test_lines_may_break_anywhere(width):
    assert figures("\n".join(textwrap.fill(line, width) for line in MONSTERS.splitlines())) == figures(
        MONSTERS
    )


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "  \n\t"),
        lambda text: (
            text.replace("DEFENSE", "Defense").replace("OFFENSE\n", "").replace("STATISTICS", "statistics")
        ),
        lambda text: text.replace("Speed", "Spd").replace("–", "-").replace("—", "-").replace("hp ", "HP "),
    ],
)
def test_layout_makes_no_difference(saved):
    assert figures(saved(MONSTERS)) == figures(MONSTERS)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_block_all_in_one_case_has_the_same_figures(case):
    def gist(text):
        return [
            (each["hp"], each["will"], each["con"], len(each["attacks"]), each["spells"])
            for each in figures(text)
        ]

    assert gist(case(MONSTERS)) == gist(MONSTERS)


@pytest.mark.parametrize(("line", "bonus"), [("+1/–19", 1), ("+7M", 7), ("–2", -2), ("+0 (+4 in a hive)", 0)])
def test_initiative_is_the_first_figure(line, bonus):
    assert profile(init=f"Init {line}; Senses scent").initiative == bonus


def test_base_statistics_are_passed_over():
    base = "TACTICS\nBase Statistics Calm, it has AC 17, touch 14; hp 13; Fort +2; Str 12, Dex 14, Con 11."
    found = profile(offence=base)
    assert (found.ac, found.hp, found.fort, found.strength) == (15, 19, 4, 16)


def test_a_dash_is_a_missing_score():
    found = read(nature="NE Medium undead", scores="Str 14, Dex 9, Con —, Int -, Wis 10, Cha 10")
    assert (found.data()["con"], found.data()["int"], found.data()["undead"]) == (None, None, True)
    assert found.sheet.profile.mindless


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("bite +1 (1d4–2)", [("bite", 1, 1, "1d4-2", 20, 2, 1)]),
        ("pick +3 (1d4+1/×4 plus 1d6 acid)", [("pick", 1, 3, "1d4+1", 20, 4, 1)]),
        (
            "bite +3 (1d4), 2 claws\n+3 (1d3/19–20)",
            [("bite", 1, 3, "1d4", 20, 2, 1), ("claws", 2, 3, "1d3", 19, 2, 1)],
        ),
        (
            "+1 axe +9/+9/–1 (1d8/19-20/x3)",
            [("+1 axe", 2, 9, "1d8", 19, 3, 1), ("+1 axe", 1, -1, "1d8", 19, 3, 1)],
        ),
        (
            "iron or silver knife +2 (1d4) or2 slams +1 (1d6)",
            [("iron or silver knife", 1, 2, "1d4", 20, 2, 1), ("slams", 2, 1, "1d6", 20, 2, 2)],
        ),
        ("maul +5 (1d8+-2)", [("maul", 1, 5, "1d8-2", 20, 2, 1)]),
        ("maul +5 (1d12 -3)", [("maul", 1, 5, "1d12-3", 20, 2, 1)]),
        ("bite +3 (1d4, claw +3 (1d3)", [("bite", 1, 3, "1d4", 20, 2, 1), ("claw", 1, 3, "1d3", 20, 2, 1)]),
        ("maul +5 (2D6", [("maul", 1, 5, "2d6", 20, 2, 1)]),
        ("sword +10 2d6+6/19-20", [("sword", 1, 10, "2d6+6", 19, 2, 1)]),
        ("tongue +4 touch (grab)", [("tongue", 1, 4, "0", 20, 2, 1)]),
    ],
)
def test_attack_lines(line, attacks):
    found, unread = read_attacks(line)
    told = [(e.name, e.count, e.bonus, str(e.damage), e.critical, e.multiplier, e.routine) for e in found]
    assert (told, unread) == (attacks, [])


def test_bad_dice_are_pointed_at():
    (fault,) = read_all(block(melee="Melee bite +6 (3d8q2)"))
    assert '"q2"' in fault.cause


def test_defences_are_modelled():
    found = profile(
        hp="hp 19 (3d8+6); regeneration 2 (acid, fire)",
        defences="DR 5/ cold iron or magic; Immune mind-affecting effects, sleep\n"
        "Resist cold 10, sonic 5; SR 13\n"
        "Weaknesses vulnerable to fire and acid",
    )
    assert (found.hp, found.regeneration, found.regeneration_stops) == (19, 2, {"acid", "fire"})
    assert (found.dr, found.dr_bypass, found.sr) == (5, {"cold-iron", "magic"}, 13)
    assert (found.immune, found.resist) == ({"mind", "sleep"}, {"cold": 10, "sonic": 5})
    assert (found.vulnerable, found.gaps) == ({"fire", "acid"}, [])


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ({"melee": "Melee bite +6 (1d6 plus rot)"}, [("rot", "major")]),
        ({"melee": "Melee bite +6 (1d6 plus poison)"}, [("poison", "major")]),
        ({"offence": "Special Attacks breath weapon (cone of dreams)"}, [("breath weapon", "major")]),
        (
            {"defences": "DR 10/epic; Immune disease; Resist adaptive 5"},
            [("resistance to adaptive 5", "minor")],
        ),
        ({"rest": "Feats ToughnessM, Cleave, Run"}, [("Run", "minor")]),
        (
            {"offence": "Spell-Like Abilities (CL 3rd)\nAt will—detect magic\n1/day—wish"},
            [("wish", "major"), ("detect magic", "minor")],
        ),
        (
            {
                "melee": "Melee bite +6 (1d6 plus grab)",
                "offence": "Special Attacks swallow whole (1d6 acid, AC 12, 3 hp)",
            },
            [],
        ),
        ({"melee": "Melee touch +6 (1d4 Wisdom drain)"}, []),
        ({"init": "Init +2\nAura stench (DC 13)"}, []),
        ({"nature": "CE Medium undead (incorporeal)"}, []),
    ],
)
def test_what_is_not_played_is_owned_up_to_weightiest_first(lines, said):
    assert [(each.name.partition(" (")[0], each.weight) for each in profile(**lines).gaps] == said


def test_spells_come_with_their_dcs_and_the_anima_to_cast_them():
    found = profile(
        offence="Spell-Like Abilities (CL 9th; concentration +11)\nAt will—daze (DC 12)\n"
        "2/day—fireballM (DC 17), summon monster III\n"
        "Sorcerer Spells Known (CL 4th)1st (3/day)—magic missile, sleep (DC 13)"
    )
    assert found.spell_like == {"daze": 0, "fireball": 2, "summon-monster-3": 2}
    assert (found.spell_like_level, found.spell_dcs["fireball"]) == (9, 17)
    assert (found.spells, found.ap, found.caster_level) == (("magic-missile", "sleep"), 3 * 2, 4)


def test_points_follow_the_cr_and_the_sprite_the_type():
    found = profile(heading="Kiln Drake CR 6", nature="NE Large dragon (fire)")
    assert (found.sp, found.mp, found.kind, found.sprite) == (28, 16, "dragon", "frost-drake")


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (block(heading="Half CR 2", hp=""), "Half: found no hp"),
        ("Cut Short CR 2\nXP 600\n", "Cut Short: found no hp, AC"),
        (block(heading=""), "begins with its name and CR"),
        (block(hp="hp 99999"), "hp: should be from 1 to 9,999"),
    ],
)
def test_one_bad_block_does_not_lose_the_others(bad, said):
    first, fault, last = read_all(f"{block()}\n{bad}\n{block()}")
    assert (first.id, last.id, fault.field) == ("ditch-lurker", "ditch-lurker-2", "line 16")
    assert said in fault.cause


@given(st.data())
def test_a_mangled_block_gives_an_enemy_or_a_clear_error(data):
    text = MONSTERS
    scraps = st.sampled_from(
        [*'()[];,/+-d0\n\x00"', "", "999", "9999d9999", " or ", " plus ", "CR 1/0\n", "DC 0"]
    )
    for _ in range(data.draw(st.integers(1, 8))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at] + data.draw(scraps | st.text(max_size=3)) + text[at + data.draw(st.integers(0, 12)) :]
        )
    found = read_all(text)
    assert found
    assert all(each.cause if isinstance(each, Fault) else each.sheet.hp for each in found)


@pytest.mark.parametrize(
    ("alignment", "energy"), [("chaotic evil", "negative"), ("NEUTRAL GOOD", "positive")]
)
def test_an_alignment_that_is_spelt_out_decides_what_is_channelled(alignment, energy):
    found = profile(
        nature=f"{alignment} Medium outsider", offence="Special Attacks channel energy 3/day (2d6, DC 13)"
    )
    assert f"channel-{energy}-energy" in [each.id for each in found.features]
