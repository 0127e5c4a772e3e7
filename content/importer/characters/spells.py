"""A character's spells as Memory and AP (M1, A1), and what it casts or drinks before a fight."""

import re

from content.importer.entry import EntryBuilder
from content.importer.magic import is_spell_like, named_buffs, spell_id, tiers
from engine.model.sheet import Sheet
from engine.names import slug
from engine.schema.fields import TENTHS
from engine.sheets.memory import spells_that_fit


def _printed_levels(builder: EntryBuilder) -> list[tuple[str, str, int]]:
    """Each class spell as the block lists it, with its id and the level of its slot."""
    lines = [each for each in builder.block.entries.all("magic") if not is_spell_like(each)]
    return [
        (item, spell_id(item), tier.level) for line in lines for tier in tiers(line) for item in tier.items
    ]


def fit_to_memory(builder: EntryBuilder, bare: Sheet) -> None:
    """`bare` is its sheet with nothing but its classes and scores."""
    fields, book, printed = builder.fields, builder.book, _printed_levels(builder)
    levels = {id: level for _, id, level in sorted(printed, key=lambda each: -each[2])}
    wanted = {id: levels.get(id, book.spells[id].level) for id in fields.get("spells", ())}
    kept, bonus = spells_that_fit(bare, wanted, first=named_buffs(builder, _before(builder)))
    left = [id for id in wanted if id not in kept]
    # A spell that is prepared under metamagic keeps its printed uses, and is paid for in advance.
    paid = sum(
        each["uses"] * (book.rules.spell_cost + level)
        for each in fields["metamagic"]
        for level in [max((n for _, id, n in printed if id == each["spell"]), default=0)]
        if level
    )
    ap = max(0, bare.ap // TENTHS - paid)
    fields |= {"spells": kept, "bonus_spells": bonus, "magic": None, "attuned": None}
    fields["ap"] = ap if paid else None
    fields["book"] = left if any(each.calling.access == "book" for each in bare.casters) else None
    fields["spell_dcs"] = {id: dc for id, dc in fields["spell_dcs"].items() if id not in left}
    if len(bare.casters) > 1:
        fields["caster_level"] = None
    if not wanted and not paid:
        return
    taken = sum(book.rules.spell_memory + wanted[id] for id in kept)
    held = f", and its spells take {min(taken, bare.memory)} of its {bare.memory} Memory"
    builder.changes.append(f"It has {ap} AP in place of its slots{held if bare.memory else ''}.")
    if paid:
        builder.changes.append(f"Its metamagic spells keep their printed uses, for {paid} AP in advance.")
    if left:
        names = ", ".join(book.spells[id].name.lower() for id in left)
        builder.changes.append(f"Memory has no room for: {names}.")


def correct_dcs(builder: EntryBuilder, bare: Sheet) -> None:
    """Printed DCs have in them whatever raised the casting score."""
    for caster in bare.casters[:1]:
        name = caster.calling.attribute
        raised = (builder.printed.scores[name] or 0) // 2 - (builder.block.scores[name] or 0) // 2
        builder.fields["spell_dcs"] = {id: dc - raised for id, dc in builder.fields["spell_dcs"].items()}


def _before(builder: EntryBuilder) -> str:
    """What its block says that it does beforehand, and what its Base Statistics are without."""
    entries = builder.block.entries
    text = " ".join([*entries.all("before"), re.split(r"statistics are|[;:]", entries.first("base"))[0]])
    return re.sub(r"\brag(?:e|ing)\b", "", text) if "rage" in builder.handled else text


def plan_buffs(builder: EntryBuilder) -> None:
    """It pays for what it can cast or carries. The rest is taken to be a friend's doing."""
    fields, given = builder.fields, list[str]()
    carried = {each["spell"]: each["kind"] for each in reversed(fields["carried"])}
    in_figures = builder.block is builder.printed and builder.block.entries.all("base")
    for id in named_buffs(builder, _before(builder), skip_printed=bool(in_figures)):
        if id in (fields.get("spells") or ()) or id in fields["spell_like"]:
            fields.setdefault("plan", []).append(f"before: cast {id}")
        elif id in carried:
            name = slug(f"{carried[id]} of {builder.book.spells[id].name}")
            fields.setdefault("plan", []).append(f"before: use {name}")
        elif id not in fields["constant"]:
            given.append(id)
    fields["start"] = {"buffs": given} if given else None
