"""The lists that the builder picks from."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from content import ContentError, load_scenario
from content.editing.editor import Editor, Slot
from engine.rules.camp.study import memory_used
from engine.schema.book import Rulebook
from engine.schema.profile import Profile
from engine.sheets.spellcasting import able_to_cast, level_for
from tui.art.figures import Gauge, sprite_id
from tui.screens.picker import Pick, Picker, Ticks
from tui.text.codex import class_rows, creature_rows, deed_rows, gear_rows
from tui.text.fields import Catalogue
from tui.text.rows import Row
from tui.text.words import calling


def cause_of(error: Exception) -> str:
    """An error's cause, without the file and the field, which the form already shows."""
    if not isinstance(error, ContentError):
        return str(error)
    fault = error.faults[0]
    return f"{fault.field.rpartition('.')[2]}: {fault.cause}".strip(": ")


def creatures(book: Rulebook, profiles: Mapping[str, Profile], side: int) -> list[Pick]:
    def note(each: Profile) -> str:
        return (
            f"CR {each.cr:.2g}" if each.cr is not None else f"{each.calling or ''} {each.level or ''}".strip()
        )

    return [
        Pick(
            id,
            each.name,
            note(each),
            partial(creature_rows, book, each, side),
            sprite_id(each, side),
            each.kind,
        )
        for id, each in sorted(profiles.items(), key=lambda pair: (pair[1].cr or 0, pair[1].name))
    ]


def classes(book: Rulebook) -> list[Pick]:
    return [
        Pick(id, each.name, each.magic or "", partial(class_rows, book, each), id)
        for id, each in book.classes.items()
    ]


def parties(paths: Mapping[str, Path]) -> list[Pick]:
    def rows(path: Path) -> list[Row]:
        try:
            return [Row(hero.name, calling(hero)) for hero in load_scenario(path).party]
        except ContentError as error:
            return [Row("", str(error), "bad")]

    return [Pick(id, id, "", partial(rows, path)) for id, path in paths.items()]


def ticking(editor: Editor, slot: Slot, key: Catalogue) -> Picker:
    """A creature's spells, feats, items, traits or templates."""
    book, sheet = editor.scenario.book, editor.creature(slot).sheet

    def held() -> list[str]:
        return list(getattr(editor.creature(slot).sheet.profile, key))

    def toggle(id: str) -> str:
        wanted = [each for each in held() if each != id] if id in held() else [*held(), id]
        if key == "feats":
            # They add to those of the entry that it uses, so only its own are written.
            own = editor.given(slot, key) or []
            inherited = held()[: len(held()) - len(own if isinstance(own, list) else [own])]
            if id in inherited:
                return "It comes with the entry that this one starts from."
            wanted = wanted[len(inherited) :]
        try:
            editor.set(slot, editor.with_spells(slot, wanted) if key == "spells" else {key: wanted})
        except ContentError as error:
            return error.faults[0].cause
        return ""

    def gauge() -> Gauge | None:
        used = memory_used(editor.creature(slot))
        return (
            Gauge("reserve", (" Memory in use",), used, sheet.memory)
            if key == "spells" and sheet.memory
            else None
        )

    if key == "spells":
        spells = [
            each for each in book.spells.values() if not sheet.classes or able_to_cast(each, sheet.casters)
        ]
        levels = {each.id: level_for(each, sheet.casters) for each in spells}
        picks = [
            Pick(
                each.id,
                each.name,
                f"level {levels[each.id]}",
                partial(deed_rows, book, each, levels[each.id]),
            )
            for each in sorted(spells, key=lambda each: (levels[each.id], each.name))
        ]
    elif key == "templates":
        picks = [
            Pick(id, each.name, f"CR {each.cr:+}", partial(list, [Row("", each.text)]))
            for id, each in book.templates.items()
        ]
    elif key == "feats":
        feats = [each for each in book.feats.values() if each.kind not in ("item", "trigger")]
        picks = [Pick(each.id, each.name, each.kind, partial(deed_rows, book, each)) for each in feats]
    else:
        picks = [
            Pick(id, each.name, getattr(each, "kind", ""), partial(gear_rows, book, each))
            for id, each in getattr(book, key).items()
        ]
    return Picker(
        f"{sheet.profile.name}'s {key}: Enter ticks, Escape is done", picks, Ticks(held, toggle, gauge)
    )
