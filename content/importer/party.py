"""Imported characters as a party. Its entries only `use` them, so their plans outlive a new level."""

from collections.abc import Iterable
from pathlib import Path

from content.editing.drafts import Draft, put, spelt
from content.files.paths import home
from content.files.writing import file_id, make_folder
from content.importer.importing import Imported
from engine.names import slug


def join_party(draft: Draft, members: Iterable[Imported]) -> None:
    """Adds those who are not in it yet."""
    if draft.named_party:
        draft.take_party(draft.named_party)
    party = draft.entries("party")
    there = {slug(str(each.get(spelt(each, "use")))) for each in draft.copy().entries("party")}
    for each in (each for each in members if each.id not in there):
        party.add({"use": each.id, "ally": each.role == "ally" or None})


def save_party(name: str, members: Iterable[Imported], pack: Path | None = None) -> Path:
    """Makes or updates a saved party. `pack` is where they are, if not among the user's packs."""
    path = home() / "parties" / f"{file_id(name)}.toml"
    if path.is_file():
        draft = Draft.open(path)
    else:
        draft = Draft("", path)
        put(draft.top, "name", name)
    join_party(draft, members)
    if pack and pack.resolve() not in [each.resolve() for each in draft.packs]:
        put(draft.top, "packs", [each.resolve().as_posix() for each in (*draft.packs, pack)])
    make_folder(path.parent)
    draft.save(path)
    return path
