import os
import shutil
from pathlib import Path

import pytest

from content import ContentError, load_scenario
from content.checking import check
from content.files import built_in
from content.loading.library import Library
from content.loading.packs import built_in_library, load_library
from engine import events as e
from tests.scene import Scene, fault, hero, post

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "pack"


def test_the_example_pack_adds_extends_and_overrides(home):
    shutil.copytree(EXAMPLE, home / "packs" / "saltmarsh")
    nerin = hero("Nerin", "tidecaller", level=7, wis=18, spells=["Brine Wave"], items=["boat-hook"])
    scene = Scene(nerin, ["wrecker", "bog-leech"]).play("turn nerin; cast brine-wave wrecker")
    assert (scene.wrecker.sheet.hp, scene.wrecker.has("soaked")) == (34, True)
    assert (scene.bog_leech.name, scene.bog_leech.stats.resist["water"]) == ("Bog Leech", 10)
    assert "water" in scene.play("turn nerin; improvise hurl spindrift").last(e.Understood).reading


def test_a_scenario_names_a_pack_relative_to_itself(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "my pack")
    (tmp_path / "my pack" / "raid.toml").write_text('packs = "."\nparty = "brann"\nenemies = ["wrecker"]')
    assert load_scenario(tmp_path / "my pack" / "raid.toml").enemies[0].name == "Wrecker"


def test_a_bad_file_is_left_out_with_what_leans_on_it_and_the_rest_load(pack):
    pack("[enemies.sound]\nhp = 5", "a.toml")
    pack("[enemies.bad]\nhpp = 5", "b.toml")
    pack('[enemies.leaner]\nuse = "bad"', "c.toml")
    pack("not toml", "d.toml")
    library = load_library()
    assert {"sound", "bad", "leaner"} & library.book.enemies.keys() == {"sound"}
    assert sorted({Path(each.file).name for each in library.skipped}) == ["b.toml", "c.toml", "d.toml"]


def test_a_file_that_spoils_built_in_content_is_the_one_blamed(pack):
    pack("[enemies.sound]\nhp = 5", "a.toml")
    pack("[rules]\nminor_cost = [2, 2]", "b.toml")
    pack("[enemies.other]\nhp = 5", "c.toml")
    library = load_library()
    assert {Path(each.file).name for each in library.skipped} == {"b.toml"}
    assert {"sound", "other"} <= library.book.enemies.keys()


def test_a_pack_that_a_scenario_names_must_be_sound(tmp_path):
    (tmp_path / "bad.toml").write_text("[enemies.bad]\nhpp = 5")
    assert 'Did you mean "hp"' in fault(post(), packs=[str(tmp_path / "bad.toml")])


def test_an_id_may_come_again_in_a_later_pack_but_not_in_the_same(home):
    for name, hp in ("one/a.toml", 5), ("two/a.toml", 6), ("two/b.toml", 7):
        (home / "packs" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "packs" / name).write_text(f"[enemies.Imp]\nhp = {hp}")
    library = load_library()
    assert library.book.enemies["imp"].hp == 6
    assert ["duplicate" in each.cause for each in library.skipped] == [True]


def test_check_finds_every_fault_of_a_scenario_in_one_pass(tmp_path):
    (tmp_path / "s.toml").write_text(
        'nmae = "x"\nat = [nan, 0]\n[[party]]\nname = "A"\nclass = "wizzard"\nhp = -4\n'
        '[[enemies]]\nuse = "cinder-wof"\nacc = 3\n[[enemies]]\nname = "B"\ndamage = "3d8q2"'
    )
    said = "\n".join(map(str, check([tmp_path / "s.toml"])))
    for word in '"name"', "at[1]", '"wizard"', "party[1].hp", '"cinder-wolf"', '"ac"', '"q2"':
        assert word in said


def test_check_finds_every_fault_of_a_pack_in_one_pass(tmp_path):
    (tmp_path / "a.toml").write_text('[spels.x]\n[enemies.a]\nuse = "b"\n[enemies.b]\nuse = "a"')
    (tmp_path / "b.toml").write_text(
        '[feats.f]\nkind = "minor"\ncost = 4\nattack = "weapon"\n[rules]\nmeel = 1'
    )
    (tmp_path / "c.toml").write_text("\n\n[enemies.c\n")
    (tmp_path / "d.toml").write_text("format = 2")
    (tmp_path / "e.toml").write_bytes('name = "é"'.encode("utf-16-le"))
    said = "\n".join(map(str, check([tmp_path])))
    for word in '"spells"', "cycle", "feats.f.cost", '"meal"', "line 3", "newer", "UTF-8":
        assert word in said


@pytest.mark.parametrize(
    "text", ["a" + ".a" * 100_000 + " = 1", "a = " + "[" * 40 + "]" * 40, "a = " + "[" * 100_000]
)
def test_nesting_has_a_limit(tmp_path, text):
    (tmp_path / "deep.toml").write_text(text)
    with pytest.raises(ContentError, match="the limit is 32 levels"):
        load_scenario(tmp_path / "deep.toml")


@pytest.fixture
def tuesday(home):
    (home / "parties").mkdir(parents=True)
    shutil.copytree(EXAMPLE, home / "salt")
    (home / "parties" / "Tuesday.toml").write_text(
        'packs = ["../salt"]\nparty = { name = "Nerin", class = "tidecaller" }'
    )


def test_a_saved_party_brings_its_packs_to_any_scenario(tuesday):
    assert [each.name for each in load_scenario("ford-of-cinders", "tuesday").party] == ["Nerin"]


def test_a_scenario_may_name_a_saved_party(tuesday, tmp_path):
    (tmp_path / "s.toml").write_text('party = "Tuesday"')
    assert load_scenario(tmp_path / "s.toml").party[0].name == "Nerin"
    (tmp_path / "s.toml").write_text('party = "tusday"')
    assert 'Did you mean "tuesday"' in str(check([tmp_path / "s.toml"])[0])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            '[feats.strike]\nkind = "minor"\ncost = 1\naim = "self"\neffects = [{ kind = "heal" }]',
            "feats.strike: ",
        ),
        ('[feats.jab]\nuse = "mend"', "feats.jab: jab is everyone's single_feat"),
        ('[rules]\nranged_feat = "sprint"', "rules: sprint is everyone's ranged_feat"),
        ('[rules]\nquake = "strike"', "which has no weapon"),
        ('[rules]\nclass_feats = ["ley-quake"]', "among the class_feats"),
        ("[rules.sources]\nwell = { potency = 0, range = 8 }", "rules.sources.well.potency"),
        ('[workings.hurl]\nuse = "hurl"\ncost = 9', "workings.hurl: the instinct"),
        ('[journey]\nroad = [["fight"]]', "road: holds 2 to 10"),
        ('[journey]\nroad = [["fight"], ["boss"]]', "road: cannot hold the boss"),
        ('[callings.plumber]\nhero = "brann"', "callings.plumber: a calling has the id of its class"),
        ('[callings.bard]\nuse = "bard"\nfeats = ["ley-quake"]', "callings.bard: no bard can set out"),
    ],
)
def test_an_entry_that_the_engine_relies_on_is_refused_by_name(tmp_path, text, said):
    (tmp_path / "bad.toml").write_text(text)
    faults = check([tmp_path / "bad.toml"])
    assert ({Path(each.file).name for each in faults}, said in str(faults[0])) == ({"bad.toml"}, True)


def test_house_rules_are_held_to_the_same():
    assert "rules: mend is everyone's melee_feat" in fault("brann", rules={"melee_feat": "mend"})


def test_deaths_that_summon_stop_at_the_limit_of_creatures(pack):
    pack(
        '[feats.spawn]\nkind = "trigger"\naim = "self"\n'
        'effects = [{ kind = "summon", creature = "spore", count = 6 }]\n'
        '[enemies.spore]\nhp = 1\non_death = ["spawn"]'
    )
    scene = Scene("brann", {"use": "spore", "count": 190})
    while scene.state.fighting:
        scene.play(f"set {next(each.id for each in scene.state.sides[1] if each.hp)} hp 0")
    assert len(scene.state.creatures) == 200


def test_what_is_read_on_demand_is_sound_and_the_same_as_when_read_at_once(pack):
    alone = load_library().book
    pack("[enemies.imp]\nhp = 3")
    checked = load_library().book
    assert "imp" in checked.enemies and dict(alone.spells) == checked.spells
    assert [*map(repr, alone.features.values())] == [*map(repr, checked.features.values())]


def test_all_that_is_read_on_demand_is_sound():
    checked = Library(built_in_library().packs, thorough=True)
    assert len(checked.book.enemies) > 100
    assert checked.raw == built_in_library().raw


def test_a_built_in_enemy_that_uses_a_packs_is_read_with_it(pack):
    pack('[enemies.ogre]\nhp = 7\ndamage = "1"')
    assert load_library().book.enemies["gate-ogre"].hp == 7


def test_what_is_kept_of_a_built_in_file_is_never_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(built_in, "DATA", tmp_path)
    monkeypatch.setattr(built_in, "user_cache_path", lambda *names, **how: tmp_path / "cache")
    read, path = built_in.read_built_in.__wrapped__, tmp_path / "rules.toml"
    for number in 1, 2:
        path.write_text(f"hp = {number}")
        os.utime(path, (0, 0))
        assert read(path) == read(path) == {"hp": number}
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_text("{")
    assert read(path) == {"hp": 2}


def test_a_pack_that_is_named_twice_is_laid_once(tmp_path):
    (pack := tmp_path / "p.toml").write_text(
        '[enemies.ogre]\nuse = "ogre"\nfeatures.modifiers = { stat = "cmd", amount = 2 }'
    )
    assert load_library([pack, pack]).book.enemies["ogre"] == load_library([pack]).book.enemies["ogre"]
