"""A character that is imported again keeps what its GM has added to its file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from content.editing.drafts import put
from content.files.faults import ContentError
from content.files.reading import read_toml
from content.importer.entry import Fields


def earlier_self(path: Path, id: str, classes: Mapping[str, int], has_cr: bool) -> Fields | None:
    """The entry in that file, if it is this character as it was. One with a CR must have gained a level."""
    try:
        entry: Fields = read_toml(path)["enemies"][id]
        same = entry["classes"].keys() <= classes.keys() if "classes" in entry else "cr" not in entry
        return entry if same and entry["level"] + has_cr <= sum(classes.values()) else None
    except (ContentError, KeyError, TypeError, AttributeError):
        return None


def updated(toml: str, id: str, earlier: Fields) -> str:
    """The new file, with the old one's plan, the abilities that were taught, and those called minor."""

    def listed(key: str, kind: type) -> list[Any]:
        found = earlier.get(key, [])
        return [each for each in (found if isinstance(found, list) else [found]) if isinstance(each, kind)]

    document: Any = tomlkit.parse(toml)
    entry = document["enemies"][id]
    put(entry, "plan", list(dict.fromkeys([*listed("plan", str), *entry.unwrap().get("plan", [])])) or None)
    minor = {each.get("name") for each in listed("missing", dict) if each.get("weight") == "minor"}
    taught = {str(each.get("name")).lower(): each for each in listed("features", dict)}
    for number, gap in reversed([*enumerate(entry.get("missing", []))]):
        if feature := taught.get(gap["name"].partition(" (")[0].lower()):
            entry.setdefault("features", tomlkit.aot()).append(table := tomlkit.table())
            for key, value in feature.items():
                put(table, key, value)
            del entry["missing"][number]
        elif gap["name"] in minor and gap["weight"] != "minor":
            gap["weight"] = "minor"
    return tomlkit.dumps(document)
