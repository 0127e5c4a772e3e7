"""A content entry that is being put together from a stat block."""

from collections.abc import Iterable
from typing import Any, Literal

from attrs import define, field

from content.importer.block import Block
from content.importer.class_levels import ClassLevels
from content.importer.prose import parts, title_of
from content.loading.library import Library
from content.loading.weights import is_counted, weight_of
from engine.schema.book import Rulebook

Fields = dict[str, Any]
Weight = Literal["major", "minor"]
LISTED = ("specials", "aura", "defences", "qualities")
"""The lines of a block that list its specials."""
MAX_SAID, MAX_NAME = 4000, 200


@define
class EntryBuilder:
    """Whatever is read either goes into `fields` or `features`, or is owned up to in `missing`."""

    id: str
    block: Block
    printed: Block
    """With the rage or the spells that `block` is without."""
    library: Library
    levels: tuple[ClassLevels, ...]
    has_minion: bool = False
    """Its companion comes with a block of its own."""
    fields: Fields = field(factory=dict)
    features: list[Fields] = field(factory=list)
    missing: dict[str, Fields] = field(factory=dict)
    handled: set[str] = field(factory=set)
    """Specials that need no further mention, by name."""

    changes: list[str] = field(factory=list)
    """Sentences on where the entry departs from the block."""

    @property
    def book(self) -> Rulebook:
        return self.library.book

    def plays(self, id: str) -> bool:
        """Whether the game has this class of Pathfinder's."""
        progression = self.book.progressions.get(id)
        return id in self.book.classes and not (progression and progression.daily_feats)

    def items(self, label: str) -> list[str]:
        return [item for line in self.block.entries.all(label) for item in parts(line.rstrip("."))]

    def listing(self, name: str) -> str:
        """A special as its line lists it, with its brackets."""
        return " ".join(item for label in LISTED for item in self.items(label) if title_of(item) == name)

    def special(self, name: str) -> str:
        """All that the block says of one special: in its line, then in its own paragraph."""
        return f"{self.listing(name)} {self.block.entries.abilities.get(name, '')}".strip()[:MAX_SAID]

    def use(self, id: str, **parameters: Any) -> None:
        """Gives it a feature. A parameter of None keeps the feature's own default."""
        self.features.append(
            {"use": id} | {key: each for key, each in parameters.items() if each is not None}
        )

    def lacks(self, name: str, weight: Weight | None = None, **more: Any) -> None:
        """With no `weight`, it has the one that its name is listed with, and is major if it is in no list."""
        key = title_of(name)
        if weight or not is_counted(key):
            weighed = {"weight": weight} if weight else weight_of(key) or {"weight": "major"}
            text = self.block.entries.abilities.get(key, "")[:MAX_SAID] or None
            self.missing.setdefault(name[:MAX_NAME], weighed | {"text": text} | more)

    def lacks_each(self, heading: str, items: Iterable[str], weight: Weight, **more: Any) -> None:
        for item in items:
            self.lacks(f"{heading} {item}", weight, **more)
