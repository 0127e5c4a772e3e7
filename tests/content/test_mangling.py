"""Each reader is given spoilt copies of good input. `--mangles 20000` makes a long run of it.

It must give a clear fault, or a creature that can be described and can fight.
"""

import copy
import io
import re
import tomllib
import zipfile
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from content import ContentError
from content.files.faults import Fault
from content.files.paths import DATA
from content.importer.importing import import_file
from content.loading.packs import load_library
from engine import begin
from engine.machine import apply
from engine.simulation.trial import choose
from tests.content.importer.blocks import MONSTERS, block, read_all
from tests.content.importer.test_characters import RAGING, WIZARD, portfolio
from tests.engine.random_play import check
from tests.scene import brann, ilva, post, scenario
from tui.text.log import narrate
from tui.text.sheets import sheet_rows

SCRAPS = [
    *'()[];:,/+-%<>=$\n\0"²',
    "",
    "0",
    "-1",
    "999",
    "1e9",
    "9999d9999",
    "0d0",
    "and",
    "not",
    "DC",
    "ft.",
]
VALUES = [0, -1, 1, 7, 10**6, 0.5, float("inf"), float("nan"), True, "", [], {}, "$x", "0d0", "1d6"]
PLANS = [
    "before: cast mage-armor all",
    "if round 1: cast fireball strongest",
    "once if self below 30% and foe adjacent: flee",
    "if ally below 50%: guard; cast magic-missile weakest",
    "if round 2: move to nearest; use strike attacker",
    "focus casters",
]


@pytest.fixture
def tries(request):
    """The dice of each try."""
    return map(Random, range(request.config.getoption("mangles")))


def spoilt_text(text, dice, most=4):
    words = re.findall(r"\w+|\W", text)
    for _ in range(dice.randint(1, most)):
        at = dice.randrange(len(words) + 1)
        words[at : at + dice.choice((0, 1, 1, 1, 5))] = [dice.choice(dice.choice((SCRAPS, words or SCRAPS)))]
    return "".join(words)


def places(value):
    """Every table or list within, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@cache
def built_in_features():
    files = [tomllib.loads(each.read_text(encoding="utf-8")) for each in sorted(DATA.rglob("*.toml"))]
    tables = [holder[key] for holder, key in places(files) if isinstance(holder[key], dict)]
    parts = [
        {key: each[key] for key in ("modifiers", "triggers", "actions") if key in each} for each in tables
    ]
    return [each for each in parts if each and "$" not in str(each)]


def spoilt_feature(dice):
    feature, other = copy.deepcopy(dice.sample(built_in_features(), 2))
    holder, key = dice.choice([*places(feature)])
    alike = [within[at] for within, at in places(other) if at == key]
    if (roll := dice.random()) < 0.15:
        del holder[key]
    elif roll < 0.35 and isinstance(holder[key], str):
        holder[key] = spoilt_text(holder[key], dice, 1)
    elif roll < 0.5 and isinstance(holder, dict):
        holder |= dice.choice([within for within, _ in places(other) if isinstance(within, dict)])
    else:
        holder[key] = dice.choice(alike if alike and roll < 0.85 else VALUES)
    return {"name": "Oddity", **feature}


def fights(party, enemies, dice):
    """Whether it could be read."""
    ground = {"distance": 30} if dice.random() < 0.3 else {}
    try:
        fight = scenario(party, enemies, **ground)
    except ContentError as error:
        assert all(each.cause for each in error.faults)
        return False
    state = begin(fight, 1).state
    for creature in state.creatures.values():
        assert sheet_rows(state.book, creature)
    for _ in range(8):
        if state.fighting:
            apply(state, choose(state, "careful"), log := [])
            check(state)
            narrate(log, state)
    return True


def test_features(tries):
    read = [
        fights(brann(level=5, features=[each]), post(hp=20, damage="1d8", features=[each]), dice)
        for dice in tries
        for each in [spoilt_feature(dice)]
    ]
    assert any(read) and not all(read)


def test_plans(tries):
    def plan(dice):
        return [dice.choice(PLANS), spoilt_text(dice.choice(PLANS), dice, 1)]

    read = [fights([ilva(plan=plan(dice)), brann()], post(count=2, damage="1d8"), dice) for dice in tries]
    assert any(read) and not all(read)


def test_prose_abilities_and_characters(tries, request):
    given = request.config.getoption("blocks")
    monsters = given or re.split(r"\n\n(?=.* CR \d)", MONSTERS)
    read = 0
    for dice in tries:
        text = dice.choice([dice.choice(monsters), dice.choice(monsters), block(**RAGING), block(**WIZARD)])
        half = len(text) // 2 * dice.randrange(2)
        for each in read_all(text[:half] + spoilt_text(text[half:], dice)):
            if isinstance(each, Fault):
                assert each.cause
            else:
                read += fights(brann(level=5), tomllib.loads(each.toml)["enemies"][each.id], dice)
    assert read


def test_portfolios(tries, tmp_path):
    path, members = tmp_path / "ours.por", [("Ketta", RAGING), ("Odo", WIZARD, "", [("Fang", {})])]
    whole = portfolio(path, *members).read_bytes()
    index, read = zipfile.ZipFile(io.BytesIO(whole)).read("index.xml").decode(), []
    for dice in tries:
        if dice.random() < 0.5:
            portfolio(path, *members, index=spoilt_text(index, dice, 2))
        else:
            at = dice.randrange(len(whole))
            path.write_bytes(whole[:at] + dice.randbytes(1) + whole[at + dice.choice((1, 1, 1, 0, 99)) :])
        read.append(False)
        with suppress(ContentError):
            read[-1] = any(
                not isinstance(each, Fault) for each in [*import_file(path, load_library(), set())]
            )
    assert any(read) and not all(read)
