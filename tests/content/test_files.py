"""Scenarios and packs as people really write them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content import ContentError, load_scenario
from content.loading.packs import load_library
from content.storage.settings import Settings, load_settings, save_changes
from engine.schema.profile import Profile
from tests.scene import Scene, brann, fault, ilva, post, scenario

CLEAN = """name = "Ford"
[[party]]
name = "Ilva"
class = "wizard"
int = 12
spells = ["magic-missile"]
[[enemies]]
use = "cinder-wolf"
damage = "2d6-1"
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "my ford.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def profiles(path):
    loaded = load_scenario(path)
    return loaded.name, [each.sheet.profile for each in loaded.party + loaded.enemies]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "# The ford\n\n" + CLEAN.replace("\n", "  \n\n"),
        "format = 1\n" + CLEAN,
        CLEAN.replace('"wizard"', '"Wizard"')
        .replace("magic-missile", "Magic Missile")
        .replace("cinder-wolf", " Cinder Wolf"),
        CLEAN.replace("name =", "Name =").replace("int =", "INT =").replace("[[party]]", "[[Party]]"),
        CLEAN.replace("2d6-1", "2D6 – 1").replace('"Ilva"', '" Ilva "').replace("12", '"12"'),
        CLEAN.replace('["magic-missile"]', '"magic-missile"').replace("[[party]]", "[party]"),
    ],
)
def test_a_file_as_it_is_really_saved_reads_as_the_clean_one(saved, typed):
    clean = profiles(saved(CLEAN))
    assert profiles(saved(typed)) == clean


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("int =", "itn =", ["party[1]", '"itn"', 'Did you mean "int"']),
        ("int = 12", "int = 0", ["party[1].int", "from 1 to 99"]),
        ("int = 12", "int = true", ["party[1].int", "whole number"]),
        ("int = 12", "hp = 10000", ["party[1].hp", "9,999"]),
        ("int = 12", "start = { hp = 16 }", ["party[1].start.hp", "maximum of 15"]),
        ('"wizard"', '"wizzard"', ["party[1].class", 'Did you mean "wizard"']),
        ("magic-missile", "magic-misile", ["party[1].spells[1]", 'Did you mean "magic-missile"']),
        ("cinder-wolf", "cinder-wulf", ["enemies[1].use", 'Did you mean "cinder-wolf"']),
        ("2d6-1", "3d8q2", ["enemies[1].damage", "q2"]),
        ('damage = "2d6-1"', "count = 200", ["enemies[1].count", "200 creatures"]),
        ('name = "Ilva"', "", ["party[1].name", "missing"]),
        ('name = "Ford"', "at = [nan, 0]", ["at[1]", "nan"]),
        ('name = "Ford"', "at = [1]", ["at", "list of 2"]),
        ('name = "Ford"', "format = 2", ["format", "newer"]),
        ('name = "Ford"', "The Ford", ["line 1", "needs #"]),
        ('name = "Ford"', "rules = { retreat = 'any' }", ["rules.retreat", "all, either"]),
        ('name = "Ford"', "sources = [{ kind = 'well' }]", ["sources[1].at"]),
        ('name = "Ford"', "at = " + "[" * 5000, ["nested"]),
        ('name = "Ford"', "#" * 1_000_001, ["limit"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_the_file_the_field_and_the_cause(saved, old, new, said):
    with pytest.raises(ContentError) as caught:
        load_scenario(saved(CLEAN.replace(old, new)))
    for words in ["my ford.toml", *said]:
        assert words in str(caught.value)


def test_a_file_that_is_not_utf8_says_so(saved):
    with pytest.raises(ContentError, match="not UTF-8"):
        load_scenario(saved(CLEAN, "utf-16"))


def test_every_creature_is_checked_in_one_pass():
    assert len(fault([brann(hp=0), ilva(int="x")], post(rank="middle")).splitlines()) == 3


def test_ids_come_from_names():
    scene = Scene(
        [{"name": "Zoë [/]"}, {"name": "龍"}, {"name": "?"}],
        [post(name="Wolf 2"), post(name="Wolf", count=2)],
    )
    assert list(scene.state.creatures) == ["zoë", "龍", "creature", "wolf-2", "wolf", "wolf-3"]


def test_a_name_cannot_carry_escape_codes():
    assert Scene({"name": "Bad\x1b[31m\nName"}).state.heroes[0].name == "Bad [31m Name"


def test_use_is_adjusted_by_the_other_fields():
    wolf = Scene(brann(), {"use": "cinder-wolf", "hp": 3, "damage": "7", "feats": ["claymore"]}).cinder_wolf
    assert (wolf.hp, str(wolf.sheet.single.blows[0].dice)) == (3, "7")
    assert {"claymore", "sprint"} <= wolf.sheet.abilities.keys()


def test_a_pack_adds_an_enemy_and_a_spell_with_no_python(pack):
    pack("""
        [spells.sleet]
        level = 1
        lists = ["wizard"]
        effects = [{ kind = "damage", dice = "7", type = "cold" }]
        [enemies.old-wolf]
        use = "cinder-wolf"
        hp = 50
        vulnerable = []
    """)
    scene = Scene(ilva(spells=["sleet"]), "old-wolf").play("turn ilva; cast sleet old-wolf")
    assert scene.old_wolf.hp == 43


def test_a_scenario_names_its_own_pack(saved, tmp_path):
    (tmp_path / "extra.toml").write_text("[enemies.cinder-wolf]\nhp = 77", encoding="utf-8")
    assert load_scenario(saved('packs = ["extra.toml"]\n' + CLEAN)).enemies[0].hp == 77


def test_a_pack_replaces_a_table_or_one_rule(pack):
    pack(
        f"[rules]\nbase_hp = 20\n[tables.full]\nap = {[9] * 20}\nmemory = {[99] * 20}\n"
        "spell_levels = [1, 2, 3, 4, 5, 6]"
    )
    assert Scene(ilva(level=1, int=10))["ilva"]["max"] | {"sp": 0, "mp": 0} == {
        "hp": 20,
        "sp": 0,
        "mp": 0,
        "ap": 9,
        "memory": 99,
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            '[feats.odd]\nkind = "micro"\ncost = 1\neffects = [{ kind = "explode" }]',
            r"feats\.odd\.effects\[1\].*explode",
        ),
        ('[spells.odd]\nlevel = 0\nlists = []\neffects = [{ kind = "heal" }]', r"spells\.odd\.level.*V8"),
        ('[alterations.odd]\ntext = ""\nhelpful = true\nstats = {}', r"alterations\.odd.*drawback"),
        ('[enemies.a]\nuse = "b"\n[enemies.b]\nuse = "a"', r"enemies\.a\.use.*circle"),
        ("[enemys.a]", 'enemys.*Did you mean "enemies"'),
        ("feats = 3", "feats: should be a table"),
    ],
)
def test_content_that_breaks_a_rule_is_refused_on_loading(pack, text, said):
    pack(text)
    assert re.search(rf"mine\.toml: {said}", str(load_library().skipped[0]))


WORDS = st.sampled_from(
    ["wizard", "fireball", "fire", "back", "1d6", "prone", "hp", "damage", "quartz", "toss", ""]
)
VALUES = st.recursive(
    WORDS | st.integers(-2, 25) | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)
FIELDS = ["use", *(each.metadata.get("key", each.name) for each in Profile.__attrs_attrs__)]


@given(
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2),
    st.sampled_from(["at", "rules", "sources", "packs", "name"]),
    VALUES,
)
def test_any_value_in_any_field_gives_a_scenario_or_a_fault(fields, key, value):
    for party, top in (brann() | fields, {}), (brann(), {key: value}):
        try:
            assert scenario(party, post(), **top).party
        except ContentError as error:
            assert error.faults


def test_settings_are_kept_and_a_damaged_file_gives_the_defaults(home):
    save_changes(reduced_motion=True, hints_seen=("V5",))
    assert load_settings() == Settings(reduced_motion=True, hints_seen=("V5",))
    for damage in "{", "[1]", '{"hints_seen": 3}':
        (home / "settings.json").write_text(damage, encoding="utf-8")
        assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("foe", "advice"),
    [
        ({"init": 2}, '"initiative"'),
        ({"class": "cavalier"}, '"fighter"'),
        ({"dr": "5/magic"}, "dr_bypass"),
        ({"attacks": [{"damage": "1d8", "critical": "19-20"}]}, "write 19"),
        ({"attacks": [{"damage": "1d8", "bonus": "+9/+4"}]}, "two attacks"),
    ],
)
def test_a_slip_in_pathfinders_words_is_told_the_games(foe, advice):
    assert advice in fault(brann(), post(**foe))


def test_enemy_is_nearer_to_enemies_than_to_scenery_and_a_cr_may_be_a_fraction():
    assert '"enemies"' in fault(brann(), enemy=[post()])
    assert scenario(brann(), post(cr="1/2")).enemies[0].sheet.profile.cr == 0.5


def test_two_copies_of_the_game_keep_each_other_s_settings():
    save_changes(theme="light", hints_seen=("V5",))
    save_changes(reduced_motion=True, hints_seen=("F1",))
    assert load_settings() == Settings(reduced_motion=True, theme="light", hints_seen=("V5", "F1"))
