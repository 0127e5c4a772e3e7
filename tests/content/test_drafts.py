"""Changing a GM's file leaves the rest of it alone."""

from pathlib import Path

import pytest

from content import ContentError, load_scenario
from content.completion import SLOTS, completions
from content.editing.drafts import Draft, put
from content.files.writing import Occupied, check_writable, write_text
from content.language import GRAMMAR
from tests.scene import Scene, ilva, post

FILE = """# Friday
party = ["brann"]

[[Enemies]]  # the pack
Use = "cinder-wolf"
COUNT = 3  # "one # each"

# the boss
[[Enemies]]
use = "ogre"  # from the bridge
"""


def test_a_change_keeps_comments_spelling_and_places():
    draft = Draft(FILE, Path("friday.toml"))
    put(draft.entries("enemies")[0], "count", 2)
    put(draft.entries("enemies")[0], "might", 0.5)
    assert draft.text == FILE.replace('3  # "one # each"\n', '2  # "one # each"\nmight = 0.5\n')


def test_the_comments_of_an_entry_outlive_it():
    draft = Draft(FILE, Path("friday.toml"))
    draft.entries("enemies").remove(0)
    assert [each.id for each in draft.scenario().enemies] == ["ogre"]
    assert all(words in draft.text for words in ("# the pack", '# "one # each"', "# the boss", "# from the"))


@pytest.mark.parametrize(
    "enemies",
    ['enemies = "ogre"', 'enemies = ["ogre"]', 'enemies = { use = "ogre" }', '[enemies]\nuse = "ogre"'],
)
def test_every_way_of_listing_enemies_can_be_changed(enemies):
    draft = Draft(f'party = "brann"\n{enemies}', Path("x.toml"))
    put(draft.entries("enemies")[0], "count", 2)
    draft.entries("enemies").add({"use": "hexer", "start": {"hp": 3}})
    assert [each.hp for each in draft.scenario().enemies] == [60, 60, 3]


MIXED = """# Friday

# Sam
[[party]]
use = "ilva"
# hp = 5

# the pack
[[enemies]]  # three
use = "cinder-wolf"
text = \"\"\"
[not.a.table]
# nor a comment\"\"\"

# Jo
[[party]]
use = "brann"

# as we play it
[rules]
retreat = "either"
"""


def test_tables_stay_in_their_order_under_their_comments():
    draft = Draft(MIXED, Path("friday.toml"))
    assert draft.text == MIXED
    draft.entries("party").add({"use": "oru"})
    draft.entries("sources").add({"kind": "well", "at": [1, 1]})
    put(draft.top, "dead_zone", True)
    expected = MIXED.replace("# as we", '[[party]]\nuse = "oru"\n\n# as we')
    expected = expected.replace("# Friday\n", "# Friday\ndead_zone = true\n")
    assert draft.text == expected + '\n[[sources]]\nkind = "well"\nat = [1, 1]\n'
    draft.entries("enemies").remove(0)
    assert '# Jo\n[[party]]\nuse = "brann"' in draft.text


def test_a_file_keeps_its_line_ends_its_mark_and_its_mode(tmp_path):
    path, data = tmp_path / "friday.toml", MIXED.replace("\n", "\r\n").encode("utf-8-sig")
    path.write_bytes(data)
    path.chmod(0o600)
    mode = path.stat().st_mode
    Draft.open(path).copy().save(path)
    assert (path.read_bytes(), path.stat().st_mode) == (data, mode)


def test_a_scenario_saved_elsewhere_still_finds_its_packs(tmp_path):
    (tmp_path / "mine.toml").write_text("[enemies.imp]\nhp = 3")
    (tmp_path / "far").mkdir()
    Draft('packs = "mine.toml"\nparty = "brann"\nenemies = "imp"', tmp_path / "a.toml").save(
        tmp_path / "far/b.toml"
    )
    assert load_scenario(tmp_path / "far/b.toml").enemies[0].hp == 3


def test_a_file_is_replaced_only_when_forced_and_the_input_never(tmp_path):
    write_text(path := tmp_path / "kept.toml", "mine")
    with pytest.raises(Occupied):
        check_writable(path)
    check_writable(path, force=True)
    with pytest.raises(ContentError, match="never overwritten"):
        check_writable(tmp_path / "." / "kept.toml", force=True, keep=[path])
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("ca", "cast"),
        ("cast miss", "magic-missile"),
        ("cast fireball ", "post"),
        ("cast mage-armor ", "ilva"),
        ("SET post pro", "prone"),
        ("set post prone of", "off"),
        ("add cinder-w", "cinder-wolf"),
        ("adjust post rank b", "back"),
        ("improvise hurl fire on ", "post"),
    ],
)
def test_a_line_is_completed(line, first):
    assert completions(line, Scene(ilva(), post()).play("turn ilva").state)[0] == first


def test_every_command_that_takes_names_completes_them():
    assert {verb for verb, (usage, _) in GRAMMAR.items() if usage} - set(SLOTS) == {
        "goto",
        "fly",
        "ready",
        "run",
        "withdraw",
    }
