"""The encounter that the builder is editing. An invalid change is refused, and any other can be undone."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from attrs import evolve

from content.editing.drafts import Draft, Entries, put, spelt
from content.files.faults import ContentError
from content.files.paths import DATA
from content.files.reading import read_text
from content.files.structure import plain_keys
from content.loading.packs import load_library
from engine.errors import RuleError
from engine.model.creature import Creature
from engine.sheets.build import build_sheet
from engine.simulation.tally import Tally

MAX_UNDONE = 200
CREATURES = ("party", "allies", "enemies")
BY_HEART = ("second_nature", "attuned")


class Slot(NamedTuple):
    """One entry of the file. `fight` counts the day's legs from 0."""

    part: Literal["top", "conduct", "party", "allies", "enemies", "sources", "ground", "patches"]
    number: int = 0
    fight: int = 0


def entries_of(draft: Draft, slot: Slot) -> Entries:
    return draft.fights()[slot.fight] if slot.part == "enemies" else draft.entries(slot.part)


def table_of(draft: Draft, slot: Slot) -> Any:
    if slot.part == "party" and draft.named_party:
        draft.take_party(draft.named_party)
    return draft.top if slot.part in ("top", "ground", "conduct") else entries_of(draft, slot)[slot.number]


class Editor:
    def __init__(self, draft: Draft) -> None:
        self._take(draft)
        self._earlier: list[Draft] = []
        self._saved = draft.text
        self._on_disk = self._disk_text()

    def _take(self, draft: Draft) -> None:
        self.scenario = draft.scenario(unfinished=True)
        self.draft, self.tally = draft, Tally()
        # Looking at an entry may rewrite it in a fuller form, which must not count as a change.
        self._view = draft.copy()

    def _disk_text(self) -> str | None:
        try:
            return read_text(self.draft.path)
        except ContentError:
            return None

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._saved

    @property
    def came_from_a_file(self) -> bool:
        """Whether it was opened from one of the user's files, with that file's own party."""
        draft = self.draft
        return self._on_disk is not None and not draft.path.is_relative_to(DATA) and not draft.borrowed_party

    @property
    def has_own_file(self) -> bool:
        """Whether it came from a file that nothing else has changed since."""
        return self.came_from_a_file and self._disk_text() == self._on_disk

    @property
    def has_odds(self) -> bool:
        return bool(self.scenario.heroes) and any(leg.enemies for leg in self.scenario.legs)

    def save(self, path: Path) -> None:
        moves = path != self.draft.path
        self.draft.save(path)
        if moves:
            self._earlier = [each.moved_to(path) for each in self._earlier]
        self._saved, self._on_disk = self.draft.text, self._disk_text()

    def change(self, edit: Callable[[Draft], object]) -> None:
        """Makes an edit that can be undone. An invalid one raises `ContentError` and changes nothing."""
        before, draft = self.draft, self.draft.copy()
        edit(draft)
        self._take(draft)
        self._earlier = [*self._earlier[-MAX_UNDONE:], before]

    def reload(self) -> None:
        """After a pack that it uses has changed."""
        self._take(self.draft)

    def undo(self) -> bool:
        if not self._earlier:
            return False
        self._take(self._earlier[-1])
        self._earlier.pop()
        return True

    def bands(self) -> Iterator[tuple[Slot, Creature]]:
        """Each entry of heroes or enemies, with its first creature."""

        def firsts(creatures: tuple[Creature, ...]) -> Iterator[tuple[int, Creature]]:
            return enumerate(next(band) for _, band in groupby(creatures, lambda each: each.sheet))

        friends = [each for _, each in firsts(self.scenario.party)]
        heroes = len(friends) - len(self._view.entries("allies"))
        yield from ((Slot("party", number), each) for number, each in enumerate(friends[:heroes]))
        yield from ((Slot("allies", number), each) for number, each in enumerate(friends[heroes:]))
        fights = [fight for fight, entries in enumerate(self._view.fights()) if len(entries)]
        for fight, leg in zip(fights, [leg for leg in self.scenario.legs if leg.enemies], strict=True):
            yield from ((Slot("enemies", number, fight), foe) for number, foe in firsts(leg.enemies))

    def creature(self, slot: Slot) -> Creature:
        return dict(self.bands())[slot]

    def given(self, slot: Slot, key: str) -> Any:
        """What the file itself says, or None."""
        table = table_of(self._view, slot)
        return table.unwrap().get(spelt(table, key))

    def raw_attacks(self, slot: Slot) -> list[dict[str, Any]]:
        """A creature's attacks as the file gives them, or as the entry that it uses does."""
        library = load_library(self._view.packs)
        fields = plain_keys(table_of(self._view, slot).unwrap())
        lines = library.extended(fields, ["heroes", "enemies"][:: -1 if slot.part == "enemies" else 1]).get(
            "attacks", []
        )
        return [plain_keys(each) for each in (lines if isinstance(lines, list) else [lines])]

    def add(self, where: Slot, fields: Mapping[str, Any]) -> Slot:
        def edit(draft: Draft) -> None:
            if where.part == "party" and draft.named_party:
                draft.take_party(draft.named_party)
            entries_of(draft, where).add(fields)

        self.change(edit)
        return where._replace(number=len(entries_of(self._view, where)) - 1)

    def remove(self, slot: Slot) -> None:
        def edit(draft: Draft) -> None:
            table_of(draft, slot)
            entries_of(draft, slot).remove(slot.number)

        self.change(edit)

    def set(self, slot: Slot, changes: Mapping[str, Any]) -> list[str]:
        """Gives the names of any spells that a new class, level or score leaves no room for."""

        def edit(fields: Mapping[str, Any], draft: Draft) -> None:
            for key, value in fields.items():
                put(table_of(draft, slot), key, value)

        try:
            self.change(partial(edit, changes))
        except ContentError as error:
            if "spells" in changes or not all(each.field.endswith(".spells") for each in error.faults):
                raise
        else:
            return []
        had, book = self.creature(slot).sheet.profile.spells, self.scenario.book
        trial = self.draft.copy()
        edit({**changes, **self.with_spells(slot, [])}, trial)
        profile, kept = Editor(trial).creature(slot).sheet.profile, list[str]()
        for spell in had:
            try:
                build_sheet(evolve(profile, spells=(*kept, spell)), book)
            except RuleError:
                continue
            kept.append(spell)
        self.change(partial(edit, {**changes, **self.with_spells(slot, kept)}))
        return [book.spells[id].name for id in had if id not in kept]

    def with_spells(self, slot: Slot, spells: list[str]) -> dict[str, Any]:
        """The changes that leave a creature with just these spells."""
        profile = self.creature(slot).sheet.profile
        lists = {key: getattr(profile, key) for key in BY_HEART if getattr(profile, key)}
        return {"spells": spells} | {key: [id for id in ids if id in spells] for key, ids in lists.items()}
