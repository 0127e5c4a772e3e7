"""The manual's examples work, and it keeps up with the program."""

import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path
from typing import get_args

import attrs
import pytest

import content
import engine
from content import load_scenario
from content.files.paths import DATA
from content.language import GRAMMAR
from content.loading.library import SECTIONS, Vocabulary
from content.loading.packs import load_library
from content.loading.scenarios import ScenarioFile, SourceEntry
from engine import Game
from engine.names import slug
from engine.schema.composer import Improvising, Lexicon, Sense, Taboo
from engine.schema.conditions import MaterialReaction
from engine.schema.effects import EFFECTS
from engine.schema.facts import FACTS
from engine.schema.features import BonusType, Modifier, Moment, Stat, Stats, Trigger
from engine.schema.journey import Band, Gain, Option
from engine.schema.profile import Attack, BossPhase, Profile, Start
from engine.simulation.rating import lacking
from tests.scene import Scene, ilva
from tests.tui.test_cli import leybound
from tui.script.playing import Script

PARTS = Stats, MaterialReaction, Improvising, Lexicon, Sense, Taboo, Vocabulary, Band, Option, Gain
ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def undocumented(kind, name):
    keys = {each.metadata.get("key", each.name) for each in attrs.fields(kind)} - {"id"}
    return keys - set(re.findall(r"`(\w+)", page(name)))


def test_the_rules_page_is_the_codex():
    assert page("rules") == runpy.run_path(str(ROOT / "scripts" / "manual.py"))["page"]()


def test_the_replacement_table_gives_more_anima(pack):
    pack(examples("rules", "toml")[0])
    assert Scene(ilva())["ilva"]["max"]["ap"] == 22


def test_the_scenario_loads(tmp_path):
    (tmp_path / "toll.toml").write_text(examples("scenarios", "toml")[0])
    assert len(load_scenario(tmp_path / "toll.toml").enemies) == 4


def test_the_plan_is_sound(tmp_path):
    (tmp_path / "ours.toml").write_text(examples("characters", "toml")[0])
    ours = load_scenario(tmp_path / "ours.toml")
    assert (ours.conduct.holds_back, len(ours.party[0].sheet.profile.plan), lacking(ours)) == (0.25, 4, [])


def test_the_pack_loads(pack):
    pack(examples("content", "toml")[0])
    assert load_library().book.enemies["pack-leader"].hp == 40


def test_the_script_plays():
    table = Script(Game(load_scenario("ford-of-cinders"), 1))
    list(table.play(examples("commands", "text")[0].splitlines()))
    assert (table.refused, table.state.day) == ([], 2)


def test_the_program_plays_a_fight_to_its_end():
    names = {}
    exec(examples("commands", "python")[0], names)
    assert names["state"].outcome == "victory"


def test_the_bot_plays_a_fight_to_its_end():
    names = {}
    exec(examples("commands", "python")[1], names)
    assert names["view"].state.outcome == "victory" and 0.5 < names["odds"].win.rate <= 1


def test_every_part_of_a_feature_is_listed():
    assert not undocumented(Modifier, "features") | undocumented(Trigger, "features")
    words = {*FACTS, *get_args(Stat), *get_args(Moment), *get_args(BonusType)}
    assert words <= set(re.findall(r"`([\w -]+)`", page("features")))


def test_the_creature_with_features_loads(pack):
    pack(examples("features", "toml")[0])
    assert [each.name for each in load_library().book.enemies["briar-troll"].features] == [
        "Avenger",
        "Rend",
        "Cornered",
    ]


def test_the_architecture_page_names_files_that_exist():
    paths = re.findall(r"`((?:tui|engine|content|tests|scripts)/[\w./]+)`", page("architecture"))
    assert len(paths) > 20 and [each for each in paths if not (ROOT / each).exists()] == []


def test_the_examples_of_features_are_those_that_the_game_plays():
    built_in = tomllib.loads((DATA / "core" / "features.toml").read_text(encoding="utf-8"))["features"]
    shown = tomllib.loads("\n".join(examples("features", "toml")[1:]))["features"]
    assert len(shown) == 6 and shown == {id: built_in[id] for id in shown}


@pytest.mark.parametrize(
    "kind", [each for each in (*SECTIONS.values(), *EFFECTS.values(), *PARTS) if each is not Profile]
)
def test_every_field_of_a_pack_is_listed(kind):
    assert not undocumented(kind, "content")


def test_every_command_is_listed():
    assert set(GRAMMAR) <= set(re.findall(r"`([\w-]+)", page("commands")))


@pytest.mark.parametrize("kind", [ScenarioFile, SourceEntry, Profile, Attack, Start, BossPhase])
def test_every_field_of_a_scenario_is_listed(kind):
    assert not undocumented(kind, "scenarios")


def test_what_is_offered_to_other_programs_is_in_the_manual():
    for package in content, engine:
        for name in package.__all__:
            assert getattr(package, name) and f"`{package.__name__}.{name}" in page("commands")


@pytest.mark.parametrize("name", ["rehearsing", "your-own"])
def test_the_shell_examples_run(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples(name, "sh")).splitlines():
        assert leybound(*shlex.split(line)[1:]).exit_code == 0, line


def test_every_link_leads_somewhere():
    for path in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if anchor else [""]
            assert anchor in map(slug, headings), (path.name, file, anchor)
