"""A character's potions, scrolls and wands, and the bonuses that it wears."""

import re

from content.importer.characters.options import play
from content.importer.entry import EntryBuilder, Fields
from content.importer.magic import spell_id
from content.importer.prose import bare, figure, find
from content.loading.weights import weight_of

WAND_CHARGES, MAX_CARRIED = 50, 60
WORN = {
    r"ring of protection": ("ac", "deflection"),
    r"amulet of natural armou?r": ("natural", "enhancement"),
    r"bracers of armou?r": ("armour", "untyped"),
    r"cloak of resistance": ("saves", "resistance"),
}
"""What a spell of the same type must not be added to."""
BELTS = {
    "str": "giant strength|physical perfection",
    "dex": "incredible dexterity|physical perfection",
    "con": "mighty constitution|physical perfection",
    "int": "vast intelligence|mental superiority",
    "wis": "inspired wisdom|mental superiority",
    "cha": "alluring charisma|mental superiority",
}
_CARRIED = re.compile(r"(?:(\d{1,2}) )?(potion|oil|scroll|wand)s? of (.*)", re.IGNORECASE)


def add_gear(builder: EntryBuilder) -> None:
    carried: dict[tuple[str, str], Fields] = {}
    for item in builder.items("gear") + builder.items("lore"):
        found = _CARRIED.fullmatch(item)
        named = spell_id(found[3]) if found else ""
        ids = [each for each in (named, named.removesuffix("s"), f"{named}s") if each in builder.book.spells]
        if found and ids and (id := ids[0]):
            kind, count = found[2].lower(), found[1] or figure(r"(\d{1,2}) charges?|[(x](\d{1,2})\)?$", item)
            level = figure(r"\bCL (\d{1,2})", item)
            entry = carried.setdefault((kind, id), {"kind": kind, "spell": id, "count": 0})
            entry["count"] = min(100, entry["count"] + int(count or (WAND_CHARGES if kind == "wand" else 1)))
            entry |= {"caster_level": min(20, level)} if level else {}
            builder.handled.add(item)
        elif found and weight_of(bare(found[3]), ("setting", "slight")):
            builder.lacks(item, "minor")
        elif not found and item in builder.items("gear") and play(builder, item, "gear"):
            builder.handled.add(item)
    builder.fields["carried"] = [*carried.values()][:MAX_CARRIED]
    if modifiers := _worn(builder):
        builder.features.append({"name": "Worn gear", "modifiers": modifiers})


def _worn(builder: EntryBuilder) -> list[Fields]:
    """All of it is in the totals already. Its types are given so that a like spell adds only the excess."""
    entries = builder.printed.entries
    gear, spells = " ".join(entries.all("gear") + entries.all("lore")), entries.first("base")
    amounts = {each: figure(rf"{name} \+(\d)", gear) for name, each in WORN.items()}
    for name, each, spell in (
        ("armou?r", ("armour", "untyped"), r"mage armou?r"),
        ("shield", ("ac", "shield"), r"^without.*?\bshield(?=,| and)"),
    ):
        if not find(spell, spells):
            amounts[each] = figure(rf"\+(\d{{1,2}}) {name}\b", entries.first("ac"))
    modifiers: list[Fields] = [
        {"stat": stat, "amount": amount, "type": type} for (stat, type), amount in amounts.items() if amount
    ]
    for score, names in BELTS.items():
        if amount := figure(rf"(?:{names}) \+(\d)", gear):
            # A score has no total to be counted in, so the bonus is taken off again.
            modifiers.append({"stat": score, "amount": amount, "type": "enhancement"})
            modifiers.append({"stat": score, "amount": -amount})
    return modifiers
