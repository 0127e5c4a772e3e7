"""The acts of the demo. They use the built-in content alone, so no pack can spoil them."""

from attrs import frozen

from content.files.paths import DATA, toml_files
from content.files.reading import read_toml
from content.loading.packs import built_in_library
from content.loading.scenarios import read_scenario
from engine.model.state import Scenario


@frozen
class Act:
    """`moves` are what each hero tries, turn by turn, and `camp` what follows the fight."""

    scenario: Scenario
    shows: tuple[str, ...]
    moves: dict[str, list[str]]
    camp: tuple[str, ...]
    most_steps: int


def acts() -> list[Act]:
    found = []
    for path in toml_files(DATA / "demo"):
        document = read_toml(path)
        act = document.pop("act")
        scenario = read_scenario(document, path, library=built_in_library())
        found.append(
            Act(scenario, tuple(act["shows"]), act["moves"], tuple(act.get("camp", ())), act["most_steps"])
        )
    return found
