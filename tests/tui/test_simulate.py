"""`simulate` and `tune`, from the command line."""

import csv
import io
import json
import multiprocessing
from contextlib import nullcontext
from html.parser import HTMLParser

import pytest

from content import load_scenario
from engine.simulation.tally import tally
from engine.simulation.trial import Trial
from tests.tui.test_cli import leybound
from tui.cli import rehearsing
from tui.workers.worker_pool import Stopped, WorkerPool

NAME = '=HYPERLINK("x") <script>|[b]*'
ODD = f"""name = '{NAME}'
party = [{{ name = '{NAME}', hp = 12 }}]
enemies = {{ name = "+Orc", hp = 12, ignored = "gaze <i>", attacks = {{ name = "@axe", damage = "1d6" }} }}
"""


@pytest.fixture
def write(tmp_path):
    def written(text):
        (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        return str(tmp_path / "fight.toml")

    return written


def report(path, form, *more):
    return leybound("simulate", path, "--runs", "30", "--jobs", "1", "--format", form, *more).stdout


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    one = report("troll-weather", "json")
    assert (
        one
        == report("troll-weather", "json", "--jobs", "2")
        != report("troll-weather", "json", "--seed", "2")
    )
    data = json.loads(one)
    assert sum(data["outcomes"].values()) == sum(data["rounds"]["histogram"].values()) == data["runs"] == 30
    assert data["win"]["low"] < data["outcomes"]["victory"] / 30 == data["win"]["rate"] < data["win"]["high"]
    assert data["causes"][0]["enemy"] == "Mire Troll"


def test_compare_tries_all_four(write):
    data = json.loads(report(write(ODD), "json", "--compare", "--runs", "5"))
    assert list(data["compare"]) == ["random", "brute", "careful", "expert"]
    assert data["compare"]["careful"]["win"] == data["win"]


def test_a_day_shows_the_wear_and_the_nearer_camp():
    data = json.loads(report("a-long-day", "json", "--runs", "5"))
    far, near = (each["day"] for each in (data, data["camping_nearer"]))
    assert far[0]["meters"]["ap"] > far[2]["meters"]["ap"]
    assert near[-1]["meters"]["ap"] == 1 > far[-1]["meters"]["ap"]


def test_names_stay_text_in_a_spreadsheet(write):
    cells = [cell for row in csv.reader(io.StringIO(report(write(ODD), "csv"))) for cell in row]
    assert {f"'{NAME}", "'+Orc: @axe", "'@axe"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_names_stay_text_in_a_page_that_needs_nothing_else(write):
    tags, words = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.extend([tag, *dict(attributes)])

        def handle_data(self, data):
            words.append(data)

    Reader().feed(page := report(write(ODD), "html"))
    assert NAME in words and "svg" in tags and "url(" not in page
    assert not {"script", "i", "link", "src", "href"} & set(tags)


def test_names_stay_text_in_markdown_and_the_terminal(write):
    assert r"&lt;script&gt;\|\[b\]\*" in report(write(ODD), "markdown")
    assert NAME in report(write(ODD), "text")


@pytest.mark.parametrize("form", ["text", "json", "csv", "markdown", "html"])
def test_every_format_warns_of_what_is_not_modelled(write, form):
    assert "gaze" in report(write(ODD), form)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("simulate the-hush --runs 0", "--runs"),
        ("simulate the-hush --tactics sly", "careful"),
        ("simulate the-hush --runs 9999999 --out {file}/under.html", "cannot be written"),
        ("simulate the-hush --runs 9999999 --out {file}", "--force"),
        ("simulate {file}", "no enemies"),
        ("tune {file} --win 0.5 --out {file}.new", "no enemies"),
        ("tune the-hush --win 7 --out {file}.new", "70% or 0.7"),
        ("tune the-hush --win nan --out {file}.new", "70% or 0.7"),
    ],
)
def test_a_bad_call_is_refused_before_any_work(write, words, said):
    path = write('party = "brann"')
    result = leybound(*(word.format(file=path) for word in words.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


BAND = """# Friday
party = [{{ name = "Guard", count = 2, hp = 14, sp = 99, attack = 3, damage = "1d6+1" }}]
[[enemies]]
name = "Goblin"  # nasty
count = {}
hp = {}
"""


@pytest.mark.parametrize(("count", "hp"), [(8, 40), (1, 1)])
def test_tuning_lands_from_a_hopeless_or_a_trivial_start(write, tmp_path, count, hp):
    source, out = write(BAND.format(count, hp)), tmp_path / "tuned.toml"
    result = leybound("tune", source, "--win", "70%", "--out", str(out), "--jobs", "1")
    assert "Goblin: " in result.stdout and "fresh runs" in result.stdout
    assert "# Friday" in out.read_text() and "# nasty" in out.read_text()
    assert tally(Trial(load_scenario(out), seed=99), range(1200)).win.rate == pytest.approx(0.7, abs=0.05)
    assert leybound("tune", source, "--win", "0.7", "--out", source, "--force").exit_code == 2
    assert (tmp_path / "fight.toml").read_text() == BAND.format(count, hp)


def test_tuning_says_when_nothing_can_reach_the_target(write, tmp_path):
    source = write(
        'party = { name = "Ghost", damage = "0" }\nenemies = { name = "Wall", sp = 999, mindless = true }'
    )
    result = leybound("tune", source, "--win", "0.7", "--out", str(tmp_path / "out.toml"), "--jobs", "1")
    assert (result.exit_code, (tmp_path / "out.toml").exists()) == (1, False)
    assert "No count or strength" in result.stderr and "wins 0%" in result.stderr


def test_the_bar_tells_the_odds_while_the_rest_of_the_report_is_worked_out(write, monkeypatch):
    told = []
    monkeypatch.setattr(rehearsing, "_progress", lambda: nullcontext(lambda doing, share: told.append(doing)))
    report = leybound("simulate", write(ODD), "--runs", "200", "--jobs", "1", "--format", "json", "--matters")
    assert told[0] == "careful play"
    assert told[-1].startswith(f"Wins {json.loads(report.stdout)['win']['rate']:.0%} ±")
    assert told[-1].endswith("What matters most")


@pytest.mark.parametrize(("rules", "named"), [("", "Leybound"), ('rules = { ruleset = "anvil" }', "Anvil")])
def test_a_report_names_its_ruleset(rules, named, write):
    assert f"by the {named} rules" in " ".join(report(write(ODD + rules), "text").split())


def test_work_that_is_called_off_leaves_no_process():
    def stop(so_far):
        raise Stopped

    others = set(multiprocessing.active_children())
    with pytest.raises(Stopped), WorkerPool(2) as pool:
        pool.tally(Trial(load_scenario("the-hush")), range(10**6), stop)
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.parametrize("subject", ["a-long-day", "expedition"])
def test_table_row_and_measure_name_one_figure(subject):
    sheet = leybound(
        "simulate", subject, "--runs", "2", "--jobs", "1", "--format", "csv", "--out", "-"
    ).stdout
    keys = [tuple(row[:3]) for row in csv.reader(io.StringIO(sheet))]
    assert len(set(keys)) == len(keys) > 20


@pytest.mark.parametrize("command", ["simulate", "tune --win 0.5"])
@pytest.mark.parametrize("name", ["party.toml", "pack/imp.toml", "gear.toml", "home/packs/mine.toml"])
def test_no_file_that_a_scenario_reads_is_replaced(write, tmp_path, pack, command, name):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "imp.toml").write_text("[enemies.imp]\nhp = 3")
    (tmp_path / "gear.toml").write_text("[heroes.jo]\nhp = 9")
    (tmp_path / "party.toml").write_text('packs = "gear.toml"\nparty = ["jo"]')
    pack("[enemies.elf]\nhp = 3")
    fight, before = (
        write('packs = "pack"\nparty = "party.toml"\nenemies = "imp"'),
        (tmp_path / name).read_text(),
    )
    result = leybound(*command.split(), fight, "--out", str(tmp_path / name), "--force")
    assert (result.exit_code, "never" in result.stderr, (tmp_path / name).read_text()) == (2, True, before)


def test_a_difficulty_is_refused_for_a_scenario():
    result = leybound("simulate", "the-hush", "--difficulty", "hard")
    assert (result.exit_code, "simulate expedition" in result.stderr) == (2, True)
