"""The built-in content and the packs laid over it, read into one rulebook."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from content.places import DATA, home, toml_files
from content.reading.faults import ContentError, Fault, Faults
from content.reading.files import read_toml
from content.reading.structure import plain_keys, structure
from content.sprites import sprites
from engine.creatures.arrival import arrive
from engine.creatures.build import build_sheet
from engine.errors import RuleError
from engine.names import did_you_mean, slug
from engine.rulebook.book import Rulebook
from engine.rulebook.classes import Class, Table
from engine.rulebook.composer import Improvising, Lexicon, Material, Scale, Twist, Working
from engine.rulebook.conditions import Alteration, Condition
from engine.rulebook.deeds import Feat, Spell
from engine.rulebook.gear import Item, Trait
from engine.rulebook.profile import Profile
from engine.rulebook.rules import Rules

SECTIONS: dict[str, type[Any]] = {
    "tables": Table,
    "classes": Class,
    "conditions": Condition,
    "alterations": Alteration,
    "feats": Feat,
    "spells": Spell,
    "traits": Trait,
    "items": Item,
    "heroes": Profile,
    "enemies": Profile,
    "workings": Working,
    "materials": Material,
    "scales": Scale,
    "twists": Twist,
}
"""Tables of entries. A later entry with the same id replaces an earlier one."""
SINGLES: dict[str, type[Any]] = {"rules": Rules, "improvising": Improvising, "lexicon": Lexicon}
"""Single tables. A later file changes only the keys that it gives, and adds to the lexicon's lists."""


@frozen
class Vocabulary:
    damage_types: tuple[str, ...]
    creature_kinds: tuple[str, ...]
    weapon_qualities: tuple[str, ...]
    tags: tuple[str, ...]


@frozen
class Raw:
    file: str
    fields: dict[str, Any]


class Library:
    """`book` is what the engine plays with; the rest lets a scenario refer to it."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.raw: dict[str, dict[str, Raw]] = {section: {} for section in SECTIONS}
        self.singles: dict[str, Raw] = {}
        faults = Faults()
        for path in files:
            with faults.at(str(path), ""):
                self._gather(str(path), read_toml(path))
        faults.stop_if_any()
        words = self.singles["vocabulary"]
        vocabulary = structure(words.fields, Vocabulary, self.known, words.file, "vocabulary")
        self.words = {
            "damage types": vocabulary.damage_types,
            "creature kinds": vocabulary.creature_kinds,
            "weapon qualities": vocabulary.weapon_qualities,
            "tags": vocabulary.tags,
            "immunities": (*vocabulary.damage_types, *vocabulary.tags, *self.raw["conditions"]),
        }
        self.book = self._read_book()

    def known(self, table: str) -> Collection[str]:
        if table == "sprites":
            return sprites()
        return self.raw[table] if table in self.raw else self.words[table]

    def _gather(self, file: str, document: dict[str, Any]) -> None:
        for section, body in _keys(document, "").items():
            if section in SECTIONS:
                for id, fields in _keys(body, section, slug).items():
                    named = {} if section == "tables" else {"name": id.replace("-", " ").capitalize()}
                    self.raw[section][id] = Raw(file, named | _keys(fields, f"{section}.{id}"))
            elif section in SINGLES or section == "vocabulary":
                fields = dict(self.singles[section].fields) if section in self.singles else {}
                for key, value in _keys(body, section).items():
                    adds = section in ("lexicon", "vocabulary") and isinstance(value, list)
                    fields[key] = [*fields.get(key, ()), *value] if adds else value
                self.singles[section] = Raw(file, fields)
            else:
                raise RuleError(
                    section, f"is no section of content.{did_you_mean(section, SECTIONS | SINGLES)}"
                )

    def extended(
        self, fields: dict[str, Any], sections: Sequence[str], seen: Sequence[Raw] = ()
    ) -> dict[str, Any]:
        """A creature's fields over those of the entry that it `use`s. Feats add up; the rest replace."""
        if "use" not in fields:
            return fields
        own = dict(fields)
        id = slug(str(own.pop("use")))
        entries = {id: raw for section in reversed(sections) for id, raw in self.raw[section].items()}
        if id not in entries:
            raise RuleError("use", f'"{id}" is not among the {sections[0]}.{did_you_mean(id, entries)}')
        if any(entries[id] is each for each in seen) or len(seen) > MOST_USES:
            raise RuleError("use", f'"{id}" leads round in a circle, or more than {MOST_USES} entries deep')
        base = dict(self.extended(entries[id].fields, sections, [*seen, entries[id]]))
        if id in sprites():
            base.setdefault("sprite", id)
        if isinstance(own.get("feats"), list):
            own["feats"] = [*_listed(base.get("feats", [])), *own["feats"]]
        for key, displaced in DISPLACES.items():
            for other in displaced if key in own else ():
                base.pop(other, None)
        return base | own

    def _read_book(self) -> Rulebook:
        faults = Faults()
        parts: dict[str, Any] = {section: {} for section in SECTIONS}
        for section, kind in SINGLES.items():
            raw = self.singles[section]
            with faults.at(raw.file, section):
                parts[section] = structure(raw.fields, kind, self.known, raw.file, section)
        for section, id, raw in self._entries(SECTIONS):
            where, kind = f"{section}.{id}", SECTIONS[section]
            with faults.at(raw.file, where):
                fields = self.extended(raw.fields, [section]) if kind is Profile else {"id": id, **raw.fields}
                entry = structure(fields, kind, self.known, raw.file, where)
                parts[section][id] = evolve(entry, sprite=entry.sprite or id) if kind is Profile else entry
        faults.stop_if_any()

        book = Rulebook(**parts)
        for section, id, raw in self._entries(["feats", "spells"]):
            with faults.at(raw.file, f"{section}.{id}"):
                parts[section][id].hold_to(book.rules)
                if section == "spells" and id in book.feats:
                    raise RuleError("", "a feat has this id too")
        for section, id, raw in self._entries(["heroes", "enemies"]):
            with faults.at(raw.file, f"{section}.{id}"):
                arrive(build_sheet(parts[section][id], book), 0, (), book)
        faults.stop_if_any()
        return book

    def _entries(self, sections: Collection[str]) -> Iterator[tuple[str, str, Raw]]:
        return ((section, id, raw) for section in sections for id, raw in self.raw[section].items())


MOST_USES = 20
DISPLACES: Mapping[str, tuple[str, ...]] = {
    "class": ("classes",),
    "classes": ("class", "level"),
    "damage": ("attacks",),
    "level": ("stamina_points", "magic_points"),
    "stamina_points": ("magic_points",),
    "magic_points": ("stamina_points",),
}
"""A field that adjusts an entry, and the entry's own fields that would overrule or contradict it."""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _keys(raw: Any, where: str, *spelling: Any) -> dict[str, Any]:
    try:
        return plain_keys(raw, *spelling)
    except ValueError as error:
        raise RuleError(where, str(error)) from None


def load_library(packs: Sequence[Path] = ()) -> Library:
    """The built-in content, then the user's `packs` folder, then the packs named here."""
    files = toml_files(DATA / "core") + toml_files(home() / "packs")
    for pack in packs:
        if not pack.exists():
            raise ContentError([Fault(str(pack), "", "there is no such pack")])
        files += toml_files(pack) if pack.is_dir() else [pack]
    return _load(tuple((each, each.stat().st_mtime_ns if each.exists() else 0) for each in files))


@lru_cache(maxsize=8)
def _load(stamped: tuple[tuple[Path, int], ...]) -> Library:
    return Library([path for path, _ in stamped])
