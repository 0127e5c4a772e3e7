"""From a text of stat blocks to packs, one for each block. A bad block never loses the others."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import tomlkit
from attrs import evolve, field, frozen

from content.editing.drafts import put
from content.files.faults import ContentError, Fault
from content.files.paths import home
from content.files.reading import FORMAT, parse_toml, read_text
from content.files.writing import check_writable, file_id, make_folder, write_text
from content.importer.block import Block, block_of, read_block
from content.importer.characters.base_statistics import base_entries
from content.importer.characters.options import MINION
from content.importer.class_levels import class_levels
from content.importer.creature import fill
from content.importer.entry import EntryBuilder, Fields
from content.importer.headings import Pasted, blocks
from content.importer.portfolio import is_portfolio, read_portfolio
from content.importer.updating import earlier_self, updated
from content.loading.library import Library
from engine.model.sheet import Sheet
from engine.names import numbered

MAX_BLOCKS, MAX_MISSING = 1000, 300
Role = Literal["hero", "ally", "foe"]


def title(name: str, cr: str | None, between: str = " ") -> str:
    return name if cr is None else f"{name}{between}CR {cr}"


def own_folder() -> Path:
    return home() / "packs" / "imported"


@frozen
class Imported:
    id: str
    block: Block
    sheet: Sheet
    toml: str
    line: int
    classes: Mapping[str, int] = field(factory=dict)
    base: Block | None = None
    """For a block that is printed raging or under spells: what it is without them, which is the sheet."""
    changes: tuple[str, ...] = ()
    role: Role = "foe"

    def data(self) -> dict[str, Any]:
        """What `import --json` prints."""
        block = self.block
        attacks = [
            {
                "name": each.name,
                "count": each.count,
                "bonus": each.bonus,
                "damage": str(each.damage),
                "damage_type": each.of or None,
                "critical": each.critical,
                "multiplier": each.multiplier,
                "plus": list(each.plus),
                "ranged": each.ranged,
                "touch": each.touch,
                "routine": each.routine,
            }
            for each in block.attacks
        ]
        profile = self.sheet.profile
        gaps = [each for each in profile.gaps if each.needs != "distance"]
        return {
            "id": self.id,
            "name": block.name,
            "cr": block.cr,
            "mythic_tier": block.mythic_rank,
            **block.figures,
            **block.scores,
            "speed": profile.speed,
            "fly": profile.fly,
            "reach": profile.reach,
            "undead": block.type == "undead",
            "attacks": attacks,
            "spells": list(self.sheet.profile.spells),
            "spell_like": dict(self.sheet.profile.spell_like),
            "ignored": [each.name for each in gaps],
            "missing": [{"name": each.name, "weight": each.weight, "needs": each.needs} for each in gaps],
            "needs_distance": [each.name for each in profile.gaps if each.needs == "distance"],
            "guessed": list(self.sheet.profile.guessed),
            **({"classes": dict(self.classes), "changes": list(self.changes)} if self.classes else {}),
            **({"base": self.base.figures | self.base.scores} if self.base else {}),
        }

    @property
    def title(self) -> str:
        classes = "/".join(f"{id} {level}" for id, level in self.classes.items())
        name = f"{self.block.name}, {classes}" if classes and self.block.cr is None else self.block.name
        return title(name, self.block.cr, ", ")

    def path(self, folder: Path) -> Path:
        return folder / f"{self.id}.toml"

    def save(self, folder: Path, *, force: bool = False) -> None:
        """Raises `Occupied` for another file of that name, unless `force` is given.

        The same character at a higher level takes the old one's place, which is kept as `.old`.
        """
        path = self.path(folder)
        make_folder(folder)
        if not (path.is_file() and path.read_bytes() == self.toml.encode()):
            if (earlier := earlier_self(path, self.id, self.classes, self.block.cr is not None)) is None:
                check_writable(path, force=force)
                write_text(path, self.toml)
            elif (text := updated(self.toml, self.id, earlier)) != (old := read_text(path)):
                write_text(path.with_suffix(".old"), old)
                write_text(path, text)


def as_one_pack(imported: Sequence[Imported]) -> str:
    head = f"format = {FORMAT}\n"
    return head + "".join(each.toml.removeprefix(head) for each in imported)


def import_file(path: Path, library: Library, taken: set[str]) -> Iterator[Imported | Fault]:
    """Stat blocks in text, or a portfolio."""
    try:
        members = read_portfolio(path) if is_portfolio(path) else None
        text = "" if members else read_text(path)
    except ContentError as error:
        yield from error.faults
        return
    if members is None:
        yield from import_blocks(text, str(path), library, taken)
        return
    bonded: set[str] = set()
    for each in members:
        if isinstance(each, Fault):
            yield each
            continue
        # Its notes may hold anything, even another block, and the index has its name for certain.
        first = [evolve(pasted, name=each.name or pasted.name) for pasted in _blocks_of(each.text)[:1]]
        if not first:
            yield Fault(str(path), each.name, "has a stat block that cannot be found in its text")
        for found in _import_all(first, str(path), library, taken, each.has_minion):
            if isinstance(found, Imported):
                bonded.update([each.name] if MINION in found.changes else [])
                role: Role = "ally" if each.master in bonded else "foe" if each.master else "hero"
                found = evolve(found, role=role if each.friendly else "foe")
            yield found


def _blocks_of(text: str) -> list[Pasted]:
    try:
        return blocks(text)
    except ValueError:
        return []


def import_blocks(text: str, file: str, library: Library, taken: set[str]) -> Iterator[Imported | Fault]:
    """`taken` holds the ids of this batch so far, so that two blocks of one name are both kept."""
    try:
        found = blocks(text)
    except ValueError as error:
        yield Fault(file, "", str(error))
        return
    if not found:
        yield Fault(
            file, "", 'holds no stat block; one begins with a name and CR, such as "Ditch Lurker CR 3"'
        )
    elif len(found) > MAX_BLOCKS:
        yield Fault(file, "", f"holds {len(found):,} stat blocks, and the limit is {MAX_BLOCKS:,}")
        return
    yield from _import_all(found, file, library, taken)


def _import_all(
    found: list[Pasted], file: str, library: Library, taken: set[str], has_minion: bool = False
) -> Iterator[Imported | Fault]:
    for pasted in found:
        try:
            imported = _import(pasted, library, taken, has_minion)
        except (ValueError, ContentError) as error:
            causes = [f"{each.field}: {each.cause}" for each in getattr(error, "faults", ())] or [str(error)]
            yield Fault(
                file, f"line {pasted.line}", ": ".join(filter(None, [pasted.name[:80], "; ".join(causes)]))
            )
        else:
            taken.add(imported.id)
            yield imported


def _import(pasted: Pasted, library: Library, taken: set[str], has_minion: bool) -> Imported:
    block = printed = read_block(pasted)
    levels = class_levels(f"{pasted.above} {printed.entries.head}", library.book.classes)
    # In a party, a ready hero of the same name would be found first.
    id = numbered(file_id(block.name), {*taken, *(library.book.heroes if levels else ())})[0]
    if levels and (base := base_entries(printed.entries)):
        with suppress(ValueError):
            block = block_of(pasted, base)
    builder = EntryBuilder(id, block, printed, library, levels, has_minion)
    fill(builder)
    toml = _written(builder, pasted)
    return Imported(
        id,
        printed,
        library.try_out(parse_toml(toml, ""), id),
        toml,
        pasted.line,
        {each.id: each.level for each in levels},
        None if block is printed else block,
        tuple(builder.changes),
        "hero" if levels else "foe",
    )


def _written(builder: EntryBuilder, pasted: Pasted) -> str:
    def table(fields: Fields) -> Any:
        written = tomlkit.table()
        for key, value in _said(fields).items():
            put(written, key, value)
        return written

    fields = dict(builder.fields)
    missing = [{"name": name} | each for name, each in builder.missing.items()][:MAX_MISSING]
    lists = {"attacks": fields.pop("attacks", []), "features": builder.features, "missing": missing}
    enemy = table(fields)
    for key, entries in _said(lists).items():
        enemy.add(tomlkit.nl())
        enemy[key] = tomlkit.aot()
        enemy[key].extend(map(table, entries))
    document = tomlkit.document()
    document["format"] = FORMAT
    document["enemies"] = {builder.id: enemy}
    source = f"The block as it was pasted:\n{title(pasted.name, pasted.cr)}\n{pasted.above}\n{pasted.body}"
    lines = [part for line in source.split("\n") for part in textwrap.wrap(line, 108)]
    return f"{tomlkit.dumps(document)}\n" + "".join(f"# {line}\n" for line in lines)


def _said(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value not in (None, [], {})}
