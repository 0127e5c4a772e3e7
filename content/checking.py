"""Every fault in some files and folders, whatever kind of file each is."""

from collections.abc import Callable, Sequence
from pathlib import Path

from content.files.faults import Fault, Faults
from content.files.paths import toml_files
from content.files.reading import read_toml
from content.files.structure import plain_key
from content.importer.importing import import_file
from content.loading.library import SECTIONS, is_scenario
from content.loading.named_files import find_scenario
from content.loading.packs import load_library
from content.loading.scenarios import load_scenario
from engine.simulation.rating import lacking


def check(paths: Sequence[Path], warn: Callable[[str], None] = lambda doubt: None) -> list[Fault]:
    """A folder is a pack, and may hold scenarios. Pack files that are named together are laid in order."""
    faults, packs, scenarios = Faults(), [], []
    for path in paths:
        with faults.at(str(path), ""):
            if path.is_dir():
                if not (files := toml_files(path)):
                    faults.found.append(Fault(str(path), "", "holds no .toml files"))
                packs.append(path)
                for file in files:
                    with faults.at(str(file), ""):
                        if is_scenario(read_toml(file)):
                            scenarios.append(file)
            elif path.suffix.lower() in (".txt", ".md", ".html", ".htm", ".por"):
                found = import_file(path, load_library(), set())
                faults.found += [each for each in found if isinstance(each, Fault)]
            else:
                path = find_scenario(path)
                (packs if _is_pack(path) else scenarios).append(path)
    with faults.at("", ""):
        load_library(packs)
    for path in scenarios:
        with faults.at(str(path), ""):
            for doubt in lacking(load_scenario(path)):
                warn(f"Warning: {Fault(str(path), '', doubt)}")
    return list(dict.fromkeys(faults.found))


def _is_pack(path: Path) -> bool:
    """Where the keys that would tell are misspelt, a file of tables alone is taken for a pack."""
    document = read_toml(path)
    tables = all(isinstance(each, dict) for each in document.values())
    sections = any(plain_key(key) in SECTIONS for key in document)
    return bool(document) and not is_scenario(document) and (tables or sections)
