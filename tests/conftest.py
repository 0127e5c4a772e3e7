import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


def stat_blocks(path):
    return [json.loads(line)["text"] for line in Path(path).read_bytes().splitlines() if line]


def pytest_addoption(parser):
    parser.addoption("--steps", type=int, default=12_000, help="random commands, over all the walks")
    parser.addoption("--mashes", type=int, default=8, help="random inputs, from each screen")
    parser.addoption("--mangles", type=int, default=40, help="spoilt inputs, for each reader")
    parser.addoption("--blocks", type=stat_blocks, help='JSON lines that each have a stat block as "text"')
    parser.addoption("--kills", type=int, default=4, help="times that the game is killed as it saves")


def pytest_xdist_auto_num_workers():
    # A test of the screens spends most of its time waiting for them to settle.
    return (os.cpu_count() or 1) + 3


def pytest_configure(config):
    # Many tests start the program, which would compile itself and read its content afresh each time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if hasattr(config, "cache"):
        os.environ["XDG_CACHE_HOME"] = str(config.cache.mkdir("content"))


def pytest_runtest_setup():
    # Otherwise the collector walks all the content and all that earlier tests left cached, again and again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(250_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings or the packs of whoever runs it."""
    monkeypatch.setenv("LEYBOUND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Whatever keys a test presses, a host that it opens listens on loopback, and on a port that is free."""
    monkeypatch.setattr("tui.screens.game_night.hosting.EVERYWHERE", "127.0.0.2")
    monkeypatch.setattr("tui.late.DEFAULT_PORT", 0)


@pytest.fixture
def pack(home):
    def write(text, name="mine.toml"):
        (home / "packs").mkdir(parents=True, exist_ok=True)
        (home / "packs" / name).write_text(text, encoding="utf-8")

    return write
