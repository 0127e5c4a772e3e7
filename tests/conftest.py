import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings or the packs of whoever runs it."""
    monkeypatch.setenv("LEYBOUND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def pack(home):
    def write(text, name="mine.toml"):
        (home / "packs").mkdir(parents=True, exist_ok=True)
        (home / "packs" / name).write_text(text, encoding="utf-8")

    return write
