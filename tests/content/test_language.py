import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.language import GRAMMAR, parse
from engine import Refusal
from engine import commands as c
from tests.scene import Scene, ilva, post


def scene():
    return Scene(ilva(items=["quartz"]), [post(name="Cinder Wolf", count=2), post(name="Orc [boss]")]).play(
        "turn ilva"
    )


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  # nothing", None),
        ("cast fireball cinder-wolf-2  # again", c.Cast("fireball", "cinder-wolf-2")),
        ("Cast Magic Missile at Cinder Wolf 2", c.Cast("magic-missile", "cinder-wolf-2")),
        ("use\tstrike Orc [boss]", c.Use("strike", "orc-boss")),
        ("use harden", c.Use("harden")),
        ("improvise set him on fire", c.Improvise("set him on fire")),
        ("improvise set him on fire on orc-boss", c.Improvise("set him on fire", "orc-boss")),
        ("attempt Strength DC 15 2", c.Attempt("str", 15, 2)),
        ("mage strike cinder wolf 2 3 Fire", c.MageStrike("cinder-wolf-2", 3, "fire")),
        ("roll Cinder Wolf 2, 20", c.Roll("cinder-wolf", (2, 20))),
        ("set Cinder Wolf 2 HP 4", c.SetMeter("cinder-wolf-2", "hp", 4)),
        ("set ilva paralyzed ON", c.SetCondition("ilva", "paralysed", True)),
        ("goto –1.5 2", c.Goto(-1.5, 2)),
        ("charge 1.5 quartz", c.Charge(15, "quartz")),
    ],
)
def test_lines_are_read_as_people_type_them(line, command):
    assert parse(line, scene().state) == command


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("cats fireball", 'Did you mean "cast"'),
        ("cast firebal", 'Did you mean "fireball"'),
        ("cast fireball cinder-wulf", 'Did you mean "cinder-wolf"'),
        ("use fireball", "is a spell"),
        ("guard now", "Write it as: guard"),
        ("goto nan 0", "Write it as: goto X Y"),
        ("set ilva", "Write it as"),
        ("x" * 3000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_says_why(line, said):
    assert said in scene().refusal(line)


WORDS = st.sampled_from(
    [
        "ilva",
        "orc-boss",
        "wolf",
        "fireball",
        "strike",
        "hp",
        "ap",
        "on",
        "off",
        "0",
        "3",
        "-1",
        "1e9",
        "²",
        "=",
        "hurl",
        "fire",
        "str",
        "attuned",
        "[",
    ]
)


@given(st.sampled_from(list(GRAMMAR)), st.lists(WORDS | st.text(max_size=3), max_size=5))
def test_any_line_is_obeyed_or_refused(verb, words):
    for table in scene().table, scene().play("camp").table:
        before = table.state
        if isinstance(result := table.obey(" ".join([verb, *words])), Refusal):
            assert result.reason
            assert table.state is before
