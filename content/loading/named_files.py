"""The scenarios and parties that can be asked for by name."""

from collections.abc import Mapping
from pathlib import Path

from content.files.faults import ContentError, Fault
from content.files.paths import DATA, home, toml_files
from content.loading.packs import load_library
from engine.names import did_you_mean, slug


def built_in_scenarios() -> Mapping[str, Path]:
    """By id, in the order of the numbers that their files begin with."""
    return {path.stem.partition("-")[2]: path for path in toml_files(DATA / "scenarios")}


def game_night_scenarios() -> Mapping[str, Path]:
    """Ten-minute fights for two, three and four."""
    return {path.stem.partition("-")[2]: path for path in toml_files(DATA / "game-night")}


def all_scenarios() -> Mapping[str, Path]:
    """The built-in ones, then the user's own and those in their packs. No two share an id."""
    found = {**built_in_scenarios(), **game_night_scenarios()}
    for path in *toml_files(home() / "scenarios"), *load_library().scenarios:
        id = slug(path.stem)
        while id in found:
            id = f"my-{id}"
        found[id] = path
    return found


def saved_parties() -> Mapping[str, Path]:
    return {slug(path.stem): path for path in toml_files(home() / "parties")}


def _on_disk(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False


def find_scenario(name: str | Path) -> Path:
    if _on_disk(Path(name)):
        return Path(name)
    known = all_scenarios()
    if (id := slug(str(name))) in known:
        return known[id]
    advice = did_you_mean(slug(Path(name).stem), known) or " `leybound list scenarios` shows those there are."
    raise ContentError([Fault(str(name), "", f"is neither a file nor a built-in scenario.{advice}")])


def find_party(name: str | Path, beside: Path = Path()) -> Path:
    """A file, a saved party, or the party of any scenario."""
    if _on_disk(beside / name):
        return beside / name
    known = {**all_scenarios(), **saved_parties()}
    if (id := slug(str(name))) in known:
        return known[id]
    advice = did_you_mean(id, saved_parties()) or " `leybound list parties` shows those there are."
    raise ContentError([Fault(str(name), "", f"is neither a file nor a saved party.{advice}")])


def find_scenario_or_party(name: str) -> Path:
    try:
        return find_scenario(name)
    except ContentError:
        if (id := slug(name)) in saved_parties():
            return saved_parties()[id]
        raise
