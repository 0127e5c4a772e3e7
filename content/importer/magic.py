"""Spells, spell-like abilities, and what a creature casts before a fight."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, get_args

from content.importer.entry import EntryBuilder
from content.importer.prose import DICE, bare, figure, find, masked, parts, title_of
from content.loading.weights import weight_of
from engine.dice import Dice
from engine.names import slug
from engine.schema.effects import Inflict, TemporaryHp
from engine.schema.features import Feature
from engine.schema.profile import MetamagicFeat
from engine.sheets.shorthand import features_of

AT_WILL = 5
"""How many castings the anima for a class's spell at will pays for."""
NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
DIVINE = r"\b(?:cleric|druid|oracle|inquisitor|paladin|ranger|adept|domains?|orisons)\b"
PRINTED_STATS = ("ac", "armour", "natural", "attack", "damage", "str", "dex", "con", "saves", "sr", "dr")
"""What a block's own figures show, if a spell that is on the creature changes it."""
_METAMAGIC = re.compile(
    r"^(?:(?:empowered|quickened|maximized|extended|heightened|silent(?! image)|still(?:ed)?|mythic"
    r"|enlarged|widened|intensified|bouncing|merciful|selective) )+"
)
_TIER = re.compile(
    r"(?:(?P<constant>constant)|(?P<will>at[ -]will)|(?P<daily>\d{1,2}) ?/ ?(?:day|week|month|year|hour)"
    r"|\d{1,3} PE|(?<!\d)(?:[1-9](?:st|nd|rd|th)|0(?:th)?))(?: ?(?P<aside>\(_*\)))? ?[-:]"
    r"|(?<![\w/])(?:level )?\d(?:st|nd|rd|th)? ?(?P<slots>\(_*\)) ?[-:]?|(?:level \d|cantrips|orisons) ?[-:]",
    re.IGNORECASE,
)


class Tier(NamedTuple):
    """A run of spells. `times` is 0 for constant ones, and they may share it as slots."""

    times: int
    at_will: bool
    shared: bool
    items: list[str]
    level: int = 0
    """Of the slots."""


def add_spells(builder: EntryBuilder) -> None:
    book, fields, ap = builder.book, builder.fields, 0
    castings: Counter[str] = Counter()
    fields |= {"spell_like": {}, "constant": [], "metamagic": [], "spell_dcs": {}}
    for line in builder.block.entries.all("magic"):
        innate, level = (
            is_spell_like(line),
            figure(r"\b(?:CL|caster level):? ?(\d{1,2})", line),
        )
        if level and not fields.get(key := "spell_like_level" if innate else "caster_level"):
            fields[key] = min(40, level)
        for tier in tiers(line):
            costs = [0]
            for item in (each for each in tier.items if each.lower() != "none"):
                if (innate and title_of(item) in builder.handled) or not (id := _known(builder, item, tier)):
                    continue
                uses = tier.times if tier.shared else tier.times * (figure(r"\((\d)[,;)]", item) or 1)
                if not tier.times:
                    add_constant(builder, id)
                elif feats := _metamagic(builder, item):
                    fields["metamagic"].append(
                        {"spell": id, "feats": feats, "uses": 0 if tier.at_will else min(100, uses)}
                    )
                elif innate:
                    fields["spell_like"][id] = 0 if tier.at_will else min(100, uses)
                else:
                    castings[id] += uses
                    costs.append(
                        uses * (book.rules.spell_cost + cost) if (cost := book.spells[id].level) else 0
                    )
                if dc := figure(r"\bDC ?(\d{1,2})", item):
                    fields["spell_dcs"][id] = max(dc, fields["spell_dcs"].get(id, 0))
            ap += max(costs) if tier.shared else sum(costs)
    if castings:
        said = " ".join([builder.block.entries.head, *builder.block.entries.all("magic")])
        divine = find(DIVINE, said) or find(DIVINE, " ".join(builder.block.entries.all("study")))
        fields |= {
            "ap": min(9999, max(1, ap)),
            "magic": "divine"
            if divine and not find(r"\b(?:wizard|sorcerer|bard|witch|necromancer)\b", said)
            else "arcane",
            "spells": list(castings),
            "attuned": [id for id, uses in castings.items() if uses > 1 and book.spells[id].level],
        }


def add_constant(builder: EntryBuilder, id: str) -> None:
    """A spell that is in the block's figures already can't be put on it again."""
    if not _in_its_figures(builder, id):
        builder.fields["constant"] += [] if id in builder.fields["constant"] else [id]
    elif any(each.triggers for each in _features(builder, id)):
        builder.lacks(f"what its {builder.book.spells[id].name.lower()} does to others", "major")


def _metamagic(builder: EntryBuilder, item: str) -> list[str]:
    """Those of a spell's metamagic feats that the game plays."""
    words = found[0].split() if (found := _METAMAGIC.match(_name(item))) else []
    for word in words:
        if word not in get_args(MetamagicFeat):
            builder.lacks(f"a spell that is {word}", "major" if word == "mythic" else "minor")
    return [word for word in words if word in get_args(MetamagicFeat)]


def _known(builder: EntryBuilder, item: str, tier: Tier) -> str | None:
    """The id of the spell, or None once what the game lacks has been owned up to."""
    name, id = _METAMAGIC.sub("", _name(item)), spell_id(item)
    if name == "summon":
        _summon(builder, item, tier)
    elif id not in builder.book.spells or (not tier.times and builder.book.spells[id].aim == "foe"):
        own = f"{name} on itself"
        builder.lacks(own if find(r"\bself\b|\bwilling\b", item) and weight_of(own) else name, text=None)
    else:
        return id
    return None


def _summon(builder: EntryBuilder, item: str, tier: Tier) -> None:
    """It can call its own kind, or an enemy that the game has."""
    found = re.search(
        rf"({DICE}|\d{{1,2}}) ([a-z' -]+?)(?: or [^%]*?)?(?: at)?[, ]+(\d{{1,3}})%", item, re.IGNORECASE
    )
    called = slug(found[2]).removesuffix("-of-the-same-type") if found else ""
    names = {called, called.removesuffix("s")}
    own = any(each and f"-{each}-" in f"-{builder.id}-" for each in names)
    id = builder.id if own else next((each for each in sorted(names) if each in builder.book.enemies), None)
    if found and id:
        count = max(1, int(Dice.parse(found[1]).mean))
        builder.use(
            "summon", creature=id, count=count, percent=min(100, int(found[3])), uses=tier.times or None
        )
    else:
        builder.lacks(item, "major")


def _features(builder: EntryBuilder, id: str) -> list[Feature]:
    """Of the conditions that a spell gives."""
    book = builder.book
    conditions = [
        book.conditions[each.condition] for each in book.spells[id].effects if isinstance(each, Inflict)
    ]
    return [feature for each in conditions for feature in features_of(each, book.rules.shake_dc)]


def _in_its_figures(builder: EntryBuilder, id: str) -> bool:
    """Whether a spell on the creature always changes a figure that its block prints."""
    modifiers = [each for feature in _features(builder, id) for each in feature.modifiers]
    return any(each.stat in PRINTED_STATS and not each.tests for each in modifiers)


def named_buffs(builder: EntryBuilder, text: str, *, skip_printed: bool = False) -> list[str]:
    """The lasting spells for oneself that a text names. `skip_printed` leaves out those in its figures."""
    if not text.strip():
        return []
    before = f"-{slug(text)}-"
    spells = {
        id: f"-{slug(each.name)}-" for id, each in builder.book.spells.items() if each.aim in ("self", "ally")
    }
    buffs = []
    for id, name in sorted(spells.items(), key=lambda each: -len(each[1])):
        if name in before and any(
            isinstance(each, Inflict | TemporaryHp) for each in builder.book.spells[id].effects
        ):
            before = before.replace(name, "-")
            buffs += [] if skip_printed and _in_its_figures(builder, id) else [id]
    return sorted(buffs)


def tiers(line: str) -> Iterator[Tier]:
    # A raised D may have been copied with the word's last letter: `divine powe rD`.
    line = re.sub(
        r"(?<=[a-z]) (?=[a-z]D\b)|(?<= I) (?=[IV]D\b)", "", re.sub(r" D (?i:domain spell).*", "", line)
    )
    top = masked(line)
    marks = list(_TIER.finditer(top))
    heading = re.match(r"[^(]*(?:\(_*\))?", top[: marks[0].start() if marks else None])
    assert heading
    yield Tier(1, False, False, parts(line[heading.end() : marks[0].start() if marks else None]))
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(line)], strict=False):
        aside = line[slice(*mark.span("slots" if mark["slots"] else "aside"))]
        slots = figure(r"^\((\d{1,2})(?:/day)?\)", aside)
        at_will = bool(mark["will"] or "at will" in aside.lower())
        times = 0 if mark["constant"] else AT_WILL if at_will else slots or int(mark["daily"] or 1)
        level = figure(r"^(?:level )?(\d)(?!\d| ?/| PE)", mark[0]) or 0
        yield Tier(times, at_will, bool(slots), parts(line[mark.end() : end]), level)


def _name(item: str) -> str:
    name = re.sub(r"(?<=[a-z])\d(?:st|nd|rd|th)$", "", bare(re.sub(r"(?<=[IVX])[DM]\b", "", item)))
    return " ".join([*re.findall(r"\((greater|lesser|mass)\b", item), name])


def spell_id(item: str) -> str:
    *words, last = slug(_METAMAGIC.sub("", _name(item))).split("-")
    id = "-".join([*words, str(NUMERALS.index(last) + 1) if last in NUMERALS else last])
    return (
        id.replace("-crit-", "-critical-").replace("-mod-", "-moderate-").replace("firestorm", "fire-storm")
    )


def is_spell_like(line: str) -> bool:
    """Whether a line of magic lists spell-like abilities."""
    return bool(find(r"^[^(]*spell-? ?like", line))
