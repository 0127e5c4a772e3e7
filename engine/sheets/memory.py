"""Choosing as many of some spells as a caster can hold (M2, M6)."""

from collections import Counter
from collections.abc import Collection, Mapping

from attrs import evolve

from engine.errors import RuleError
from engine.model.sheet import Sheet
from engine.sheets.spellcasting import castings


def spells_that_fit(
    sheet: Sheet, wanted: Mapping[str, int], *, first: Collection[str] = (), as_printed: bool = True
) -> tuple[list[str], dict[str, int]]:
    """The spells and the bonus spells. `wanted` gives their levels, and has the best of each level first.

    Each level takes one in turn, from the highest. `as_printed`, one that its classes could not have, or
    not at that level, is a bonus spell.
    """
    kept: list[str] = []
    bonus: dict[str, int] = {}
    seen, turns = Counter[int](), {}
    for id, level in wanted.items():
        turns[id] = id not in first, seen[level], -level
        seen[level] += 1

    def level_of(id: str, bonus: Mapping[str, int]) -> int | None:
        profile = evolve(sheet.profile, spells=(*kept, id), bonus_spells=bonus)
        try:
            found, notes = castings(profile, True, sheet.training, sheet.casters, sheet.memory, sheet.book)
        except RuleError:
            return None
        return None if notes or id not in found else found[id].level

    for id in sorted(wanted, key=turns.__getitem__):
        if level_of(id, bonus) == wanted[id]:
            kept.append(id)
        elif as_printed and level_of(id, bonus | {id: wanted[id]}) is not None:
            kept.append(id)
            bonus[id] = wanted[id]
    return [id for id in wanted if id in kept], bonus
