"""A real table's party carries on, and nothing of it is lost."""

import gzip
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from content import ContentError, load_scenario
from content.files.paths import home
from content.storage.campaigns import find_campaigns
from engine import begin
from tests.scene import brann, ilva, post
from tests.table import ANVIL, Table, written
from tests.tui.test_cli import leybound
from tui.play.tracker import Tracker
from tui.script.report import creature_data

SAMPLES = Path(__file__).parent / "samples"
WIZARD = ilva(items=["quartz", "healing-potion"], start={"crystals": 3})


def worn():
    table = Table([brann(hp=40), WIZARD], post(cr=2, hp=20, ac=10), rules=ANVIL).fight(20, 10)
    table.enter("15a; 3a str; 1b levels; $b fireball; $b healing-potion; $b fireball", 2)
    return table.enter("$b fireball; 30c; :camp")


def resumed():
    return Tracker.resumed(find_campaigns()[0])


def test_it_resumes_at_the_very_turn_and_can_still_undo():
    table = Table([brann(), ilva()], post()).fight(30, 25).enter("!c shaken 3; !a prone; :ready a trip; 7c")
    again = resumed()
    assert (again.now.data, again.log) == (table.tracker.now.data, table.tracker.log)
    assert [each.text for each in again.undo()] == ["Post takes 7 damage."]
    assert resumed().state.creatures["post"].hp == 900


def test_the_party_goes_into_the_next_scenario_as_it_is_and_a_level_adds_its_gain():
    before = worn()
    after = Table([brann(hp=48), WIZARD], "ogre", earlier=before, rules=ANVIL).fight(1, 1)
    assert (after.brann.hp, after.brann.harm) == (33, before.brann.harm)
    was, now = (creature_data(each.ilva, False) for each in (before, after))
    assert (now["ap"], now["negative_levels"], after.ilva.casting_record.overcasts) == (0, 1, 1)
    assert (now["crystals"], now["hp"], after.ilva.used) == (was["crystals"], was["hp"], ("healing-potion",))
    assert "exhausted" not in now["conditions"] and "fatigued" in now["conditions"]


def test_a_rest_refills_by_the_leyline_and_counts_a_day_towards_second_nature():
    table = worn().enter(":ley 3; :rest", 30).enter("$b fireball", 30)
    assert (table.ilva.ap, table.state.day, table.ilva.learning.practice["fireball"]) == (40, 2, (1, 2))


def test_a_rehearsal_starts_from_the_party_as_it_is():
    table = worn()
    state = begin(load_scenario(written(brann(), name="next", rules=ANVIL), "brann-ilva-now"), 1).state
    for id in "brann", "ilva":
        then, now = state.creatures[id], table.state.creatures[id]
        assert creature_data(then, False) == creature_data(now, False)
        assert (then.casting_record, then.used) == (now.casting_record, now.used)


def test_a_file_of_the_users_own_is_not_written_over():
    mine = home() / "parties" / "brann-ilva-now.toml"
    mine.parent.mkdir(parents=True)
    mine.write_text('party = ["kesh"]')
    worn()
    assert mine.read_text() == 'party = ["kesh"]'


def test_two_copies_never_write_over_each_other():
    table, other = Table(brann(), post()).fight(30), resumed()
    table.enter("5b")
    table.tracker = other
    assert "Another copy" in table.enter("9b").tracker.trouble
    assert sorted(Tracker.resumed(each).state.creatures["post"].hp for each in find_campaigns()) == [891, 895]


def test_beginning_afresh_sets_the_old_campaign_aside_even_a_damaged_one():
    Table(brann(), post())
    (path,) = find_campaigns()
    path.write_text(path.read_text()[:500])
    with pytest.raises(ContentError, match="damaged"):
        resumed()
    Table(brann(), post())
    assert [len(each.read_text()) for each in path.parent.glob("*.old")] == [500]


def test_the_log_is_markdown_in_which_names_stay_text():
    Table(brann(), post(name="*Orc* <b>", cr=1, hp=5, ac=10)).fight(30).enter("9b; :camp")
    log = leybound("track", "--log").stdout
    assert "### Round 1" in log and "- \\*Orc\\* &lt;b&gt; takes 9 damage." in log and "worth 400 XP" in log


def test_a_new_evening_puts_the_last_log_away():
    table = worn()
    table.tracker.began = datetime.now() - timedelta(days=7)
    table.enter("+1a")
    assert resumed().log == []
    assert "Fireball" in next((home() / "campaigns").glob("*.md")).read_text(encoding="utf-8")


def test_a_campaign_of_format_2_plays_on(tmp_path):
    path = tmp_path / "tuesday.json"
    path.write_bytes(gzip.decompress((SAMPLES / "campaign-2.json.gz").read_bytes()))
    table = Table(brann())
    table.tracker = Tracker.resumed(path)
    assert (table.state.round, table.state.active, table.ilva.ap, table.brann.notes[0].rounds) == (
        2,
        "brann",
        120,
        2,
    )
    assert table.enter("n; 5c").ogre.hp == table.ogre.max_hp - 22


def test_resuming_nothing_says_so():
    result = leybound("track", "--resume")
    assert result.exit_code == 1 and "Nothing has been tracked" in result.stderr
