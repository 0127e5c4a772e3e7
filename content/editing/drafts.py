"""A scenario file that is being changed. Its comments and its layout are kept."""

from __future__ import annotations

import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from content.files.paths import home
from content.files.reading import parse_toml, read_text
from content.files.structure import plain_key
from content.files.toml_layout import Layout, comments
from content.files.writing import write_text
from content.loading.packs import load_library
from content.loading.scenarios import pack_places, party_named, read_scenario
from engine.model.state import Scenario

CONDUCT = ("runs", "holds_back")
"""Keys at the top of a file that belong to its party."""


def spelt(table: Mapping[str, Any], key: str) -> str:
    """A key as this table has it, which may be in capitals."""
    return next((each for each in table if plain_key(each) == key), key)


def put(table: Any, key: str, value: Any) -> None:
    """Sets a key, or removes it if the value is None."""
    if value is None:
        table.pop(spelt(table, key), None)
        return
    if isinstance(value, dict) and isinstance(section := table.get(spelt(table, key)), Table):
        for inner, each in value.items():
            put(section, inner, each)
        for gone in [each for each in section if plain_key(each) not in map(plain_key, value)]:
            del section[gone]
        return
    # A new key goes above any blank lines and comments that lead on to the next table.
    body, trailing = table.value.body if isinstance(table, Table) else [], []
    while body and body[-1][0] is None:
        trailing.append(body.pop())
    table[spelt(table, key)] = _inline(value)
    body.extend(reversed(trailing))


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and len(array.as_string()) > 90)
    return value


class Entries:
    """A list of creatures or sources, however the file writes it."""

    def __init__(self, draft: Draft, owner: Any, key: str) -> None:
        self._draft, self._owner, self._key = draft, owner, spelt(owner, key)

    @property
    def _items(self) -> Any:
        found = self._owner.get(self._key)
        if found is None:
            self._owner[self._key] = tomlkit.aot()
        elif not isinstance(found, AoT | Array):
            self._owner[self._key] = AoT([found]) if isinstance(found, Table) else _inline([found])
        return self._owner[self._key]

    def __len__(self) -> int:
        found = self._owner.get(self._key, [])
        return len(found) if isinstance(found, list) else 1

    def __iter__(self) -> Iterator[Any]:
        return (self[number] for number in range(len(self)))

    def __getitem__(self, number: int) -> Any:
        items = self._items
        if isinstance(items[number], str):
            items[number] = _inline({"use": str(items[number])})
        return items[number]

    def add(self, fields: Mapping[str, Any]) -> None:
        items = self._items
        table = tomlkit.table() if isinstance(items, AoT) else tomlkit.inline_table()
        for key, value in fields.items():
            put(table, key, value)
        items.append(table)

    def remove(self, number: int) -> None:
        """Removes an entry, and moves its comments to the end of the file."""
        before = comments(self._draft.text)
        del self._items[number]
        if not self._items:
            del self._owner[self._key]
        after = comments(self._draft.text)
        for comment in before:
            if comment in after:
                after.remove(comment)
            else:
                self._draft.orphans.append(comment)


class Draft:
    def __init__(self, text: str, path: Path) -> None:
        self.path = path
        self._layout = Layout(text if text.endswith("\n") or not text else text + "\n")
        self.top: Any = tomlkit.parse(self._layout.numbered)
        self.orphans: list[str] = []
        self.borrowed_party: Path | None = None
        """The party that stands in for the file's own, so that this is no longer a draft of that file."""
        self._line_end, self._mark = "\n", ""

    @classmethod
    def open(cls, path: Path, party: Path | None = None) -> Draft:
        text = read_text(path)
        parse_toml(text, str(path))
        draft = cls(text, path)
        data = path.read_bytes() if path.is_file() else b""
        draft._line_end = "\r\n" if b"\r\n" in data else "\n"
        draft._mark = "\ufeff" if data.startswith(BOM_UTF8) else ""
        if party:
            draft.take_party(party)
            draft.borrowed_party = party
        return draft

    @classmethod
    def blank(cls) -> Draft:
        return cls('name = "New encounter"\n', home() / "scenarios" / "new-encounter.toml")

    @property
    def named_party(self) -> Path | None:
        return party_named(self.top.unwrap(), self.path)

    def take_party(self, file: Path) -> None:
        """Replaces the heroes with those of a party file, and adds the packs that they need."""
        other = Draft.open(file)
        other.scenario()
        if other.named_party:
            other.take_party(other.named_party)
        if not self.named_party:
            for number in reversed(range(len(self.entries("party")))):
                self.entries("party").remove(number)
        put(self.top, "party", None)
        for hero in other.entries("party"):
            self.entries("party").add(hero.unwrap())
        for key in (each for each in CONDUCT if spelt(self.top, each) not in self.top):
            put(self.top, key, other.top.unwrap().get(spelt(other.top, key)))
        if theirs := other._packs_from(self.path):
            put(self.top, "packs", _merged(theirs, self._packs_from(self.path)))

    def party_alone(self, name: str) -> Draft:
        """Only the heroes, with their comments and the packs that they need."""
        alone = Draft.open(self.named_party) if self.named_party else self.copy()
        if self.named_party and self.packs:
            put(alone.top, "packs", _merged(alone._packs_from(alone.path), self._packs_from(alone.path)))
        for key in [key for key in alone.top if plain_key(key) not in ("party", "packs", "format", *CONDUCT)]:
            del alone.top[key]
        for key in (each for each in CONDUCT if spelt(self.top, each) in self.top):
            put(alone.top, key, self.top.unwrap()[spelt(self.top, key)])
        put(alone.top, "name", name)
        return alone

    def copy(self) -> Draft:
        twin = Draft(self.text, self.path)
        twin.borrowed_party, twin._line_end, twin._mark = self.borrowed_party, self._line_end, self._mark
        return twin

    @property
    def text(self) -> str:
        return self._layout.restored(tomlkit.dumps(self.top)) + "".join(f"{each}\n" for each in self.orphans)

    def scenario(self, *, unfinished: bool = False) -> Scenario:
        """Loads the scenario from the text that would be saved."""
        return read_scenario(parse_toml(self.text, str(self.path)), self.path, unfinished=unfinished)

    def entries(self, key: str) -> Entries:
        return Entries(self, self.top, key)

    def fights(self) -> list[Entries]:
        """Each list of enemies, in the order of the day."""
        return [Entries(self, each, "enemies") for each in (self.top, *self.entries("then"))]

    def save(self, path: Path) -> None:
        moved = self.moved_to(path)
        write_text(path, self._mark + moved.text.replace("\n", self._line_end))
        vars(self).update(vars(moved))

    def moved_to(self, path: Path) -> Draft:
        """A copy for another path, with its relative paths to packs and parties corrected."""
        moved = self.copy()
        if path.resolve().parent != self.path.resolve().parent:
            if packs := self._packs_from(path):
                put(moved.top, "packs", packs)
            if (party := self.named_party) and party == self.path.parent / self.top[spelt(self.top, "party")]:
                put(moved.top, "party", _from(path, party))
        moved.path, moved.borrowed_party = path, None
        return moved

    @property
    def dependencies(self) -> list[Path]:
        """The files that saving it must leave alone: parties, packs, and one whose heroes it lacks."""
        parties = [each for each in (self.named_party, self.borrowed_party) if each]
        packs = [place for party in parties for place in Draft.open(party).packs] + self.packs
        return [*parties, *load_library(packs).files, *([self.path] if self.borrowed_party else [])]

    @property
    def inputs(self) -> list[Path]:
        """Every file that it is read from."""
        return [self.path, *self.dependencies]

    @property
    def packs(self) -> list[Path]:
        named = self.top.get(spelt(self.top, "packs"), [])
        return pack_places([str(each) for each in ([named] if isinstance(named, str) else named)], self.path)

    def _packs_from(self, file: Path) -> list[str]:
        return [_from(file, place) for place in self.packs]


def _merged(first: list[str], second: list[str]) -> list[str]:
    return list(dict.fromkeys(first + second))


def _from(file: Path, target: Path) -> str:
    target, folder = target.resolve(), file.resolve().parent
    return (Path(os.path.relpath(target, folder)) if target.anchor == folder.anchor else target).as_posix()
