"""Damage reduction, resistances, immunities, weaknesses and healing."""

import re
from collections.abc import Iterator

from content.importer.entry import EntryBuilder
from content.importer.figures import hit_points, number, unreadable
from content.importer.prose import bare, figure, find, parts
from content.importer.words import ENERGIES, QUALITIES

_SUM = r"[+-]? ?\d+(?:[+-]\d+)*[BM]?"
TYPES = ("undead", "construct", "plant", "ooze", "elemental", "dragon", "swarm")
"""Those whose traits are a feature."""
IMMUNITIES = {
    **{word: (energy,) for word, energy in ENERGIES.items()},
    **{word: (word,) for word in (
        "poison", "fear", "death", "dazzled", "prone", "disease", "petrification", "charm", "compulsion",
        "polymorph", "sleep", "stun", "paralysis", "gaze", "illusion", "curse", "precision", "trip",
        "grapple", "necromancy",
    )},
    **{word: (word.replace(" ", "-"),) for word in ("ability drain", "energy drain")},
    "ability": ("ability-damage",),
    "curses": ("curse",),
    "illusions": ("illusion",),
    "phantasms": ("illusion",),
    "nausea": ("nauseated",),
    "confusion": ("confused",),
    "negative levels": ("energy-drain",),
    "sight-based": ("sight", "gaze"),
    "visual": ("sight", "gaze"),
    "flanking": (),
    "nonlethal": (),
    "aging": (),
    "bleed": ("bleeding",),
    "blindness": ("blinded",),
    "critical hits": ("critical",),
    "daze": ("dazed",),
    "exhaustion": ("exhausted",),
    "fatigue": ("fatigued",),
    "mind-affecting": ("mind",),
    "stunning": ("stun",),
}  # fmt: skip
SAVE_TAGS = {
    **{
        word: f"tag is {word}"
        for word in ("poison", "fear", "disease", "death", "charm", "compulsion", "sleep", "paralysis")
    },
    **{
        "mind-affecting": "tag is mind",
        "enchantment": "tag is mind",
        "enchantments": "tag is mind",
        "illusions": "tag is illusion",
    },
    **{"spells": "spell", "evil": "other alignment is evil", "good": "other alignment is good"},
}
UNHARMED, UNSPELLED = 999, 100
"""The DR and the spell resistance that stand for immunity."""


def add_defences(builder: EntryBuilder) -> None:
    _reduce(builder)
    _immunise(builder)
    _resist(builder)
    _heal(builder)
    entries = builder.block.entries
    for line in entries.all("sr"):
        if line.isdecimal() and "sr" not in builder.fields:
            builder.fields["sr"] = int(line[:3])
        elif " vs" not in line and "sr" not in builder.fields:
            builder.fields["sr"] = number("SR", line)
            builder.lacks(f"the terms of SR {line}", "minor", weakness=True)
        else:
            builder.lacks(f"SR {line}", "major")
    _armour(builder)
    saves = rf"\w+(?: save)?:? ?{_SUM}(?:[ /|]+(?:ref|will)\w*:? ?{_SUM})*\.?"
    modifiers = []
    for each in (
        each for each in _one_foe_each(entries.first("saves")) if not re.fullmatch(saves, each, re.I)
    ):
        found = re.fullmatch(r"\+(\d{1,2}) (resistance )?vs\.? ([a-z-]+)(?: effects)?\.?", each.lower())
        if found and found[3] in SAVE_TAGS:
            type = {"type": "resistance"} if found[2] else {}
            # Bravery is a feature of its own, and the line has it too.
            brave = figure(r"\+(\d)", builder.listing("bravery")) if found[3] == "fear" else None
            if (amount := int(found[1]) - (brave or 0)) > 0:
                modifiers.append({"stat": "saves", "amount": amount, "if": SAVE_TAGS[found[3]]} | type)
        else:
            builder.lacks(f"saves: {each}", "minor")
    if modifiers:
        builder.features.append({"name": "Saves", "modifiers": modifiers})


def _one_foe_each(line: str) -> Iterator[str]:
    """`+2 vs. poison, spells, and fear` is three bonuses."""
    bonus = ""
    for item in parts(re.sub(r"(?<=\d) \((\+\d+ [^()]*)\)", r", \1", line)):
        found = re.fullmatch(r"(\+\d{1,2} (?:resistance )?)(?:bonus )?(vs\.? )(.*)", item)
        bonus = found[1] + found[2] if found else "" if re.search(r"\d", item) else bonus
        things = parts(found[3] if found else item, r"\band\b")
        # A spell-like ability counts as a spell.
        yield from [bonus + each for each in things if not each.startswith("spell-like")] if bonus else [item]


def _armour(builder: EntryBuilder) -> None:
    """The total counts its parts already. What holds only at times is not played."""
    line = builder.block.entries.first("ac")
    if touch := find(r"\btouch(?: AC)?:? ?([^ ,;)].*)", re.sub(r"(?i)(\d+) touch\b", r"touch \1", line)):
        builder.fields["touch_ac"] = number("touch AC", touch)
    if flat := find(r"\b(?:flat[- ]?footed|ff)(?: AC)?:? ?(\d{1,2})\b|(\d{1,2}) flat[- ]?footed", line):
        builder.fields["flat_ac"] = int(flat)
    rest = re.sub(rf"(?i)^{_SUM}|(?:touch|flat[- ]?footed|ff)(?: AC)?:? ?{_SUM}", "", line)
    words = parts(re.sub(r"[()]", ",", rest))
    builder.lacks_each(
        "AC:",
        [each for each in words if not re.fullmatch(r"[+-]? ?\d+ ?[\w' -]*|\W*", each) or " vs" in each],
        "minor",
    )


def _reduce(builder: EntryBuilder) -> None:
    lines = [each.removesuffix(" and") for each in builder.block.entries.all("dr")]
    for line in sorted(lines, key=lambda each: -(figure(r"\d{1,3}", each) or 0)):
        number("DR", re.split("[/ ]", line)[0])
        terms = re.fullmatch(r"(\d{1,3})(?: ?/|$) ?([^()]*?) ?(\(.*)?", line)
        if not terms or "dr" in builder.fields:
            builder.lacks(f"DR {line}", "minor" if "dr" in builder.fields else "major")
            continue
        words = [bare(each) for each in parts(terms[2], r",|\bor\b|\band\b") if each != "-"]
        bypass = [QUALITIES[each] for each in words if each in QUALITIES]
        needs_all = " and " in terms[2].lower()
        builder.fields["dr"] = int(terms[1])
        if bypass and not (needs_all and len(bypass) < len(words)):
            builder.fields |= {"dr_bypass": bypass} | ({"dr_needs_all": True} if needs_all else {})
        if lacking := [each for each in words if each not in QUALITIES]:
            builder.lacks(f"DR {line}: no weapon here is {' or '.join(lacking)}", "minor", weakness=True)
        if terms[3]:
            builder.lacks(f"the limit on DR {line}", "minor", weakness=True)


def _immunise(builder: EntryBuilder) -> None:
    block, fields = builder.block, builder.fields
    immune = [
        f"{name}-damage"
        for name, score in block.scores.items()
        if score is None and block.type != "construct"
    ]
    for label in "immune", "defences", "qualities":
        for item in (item for line in block.entries.all(label) for item in _immunities(line)):
            word = re.sub(
                r"^(?:to|and|magical|magic(?= sleep)) | (?:effects?|damage|attacks)$", "", bare(item)
            )
            if (kind := word.removesuffix(" traits").rpartition(" and ")[2]) != word and "traits" in word:
                if kind in TYPES and kind not in (block.type, *block.subtypes):
                    builder.use(f"{kind}-traits")
                builder.handled.update([word] if kind in (*TYPES, "vermin") else [])
            elif label != "immune" and word != "immune to magic":
                continue
            elif word == "weapon" and "swarm" not in block.subtypes:
                fields |= {"dr": UNHARMED, "dr_bypass": None, "dr_needs_all": None}
            elif word in ("magic", "immune to magic"):
                fields["sr"] = UNSPELLED
                builder.lacks(
                    "the spells that get past its immunity",
                    "minor",
                    text=block.entries.abilities.get("immunity to magic"),
                    weakness=True,
                )
                builder.handled.update(["immunity to magic", "immune to magic"])
            elif word in IMMUNITIES and "(" not in item:
                immune += IMMUNITIES[word]
            elif kinds := re.fullmatch(r"((?:slashing|piercing|bludgeoning)(?: and \w+)?)", word):
                tests = ["damage is weapon", f"quality is {kinds[1].replace(' and ', ' or ')}"]
                builder.features.append(
                    {"name": "Immunity", "modifiers": [{"stat": "damage-taken", "times": 0, "if": tests}]}
                )
            elif word != "weapon":
                builder.lacks(f"immunity to {item}", "minor")
    fields["immune"] = list(dict.fromkeys(immune))


def _immunities(line: str) -> Iterator[str]:
    """`fire and cold` is two, but `mind-affecting and death effects` is reported as one."""
    for item in parts(line.rstrip(".")):
        halves = parts(item.removeprefix("to "), r"\band\b")
        yield from halves if all(bare(each) in IMMUNITIES for each in halves) else [item]


def _resist(builder: EntryBuilder) -> None:
    entries, resist, vulnerable, lacking = builder.block.entries, dict[str, int](), [], []
    sharing: list[str] = []
    for item in (item for line in entries.all("resist") for item in parts(line, r"[,;]|\band\b")):
        energy, _, amount = (
            re.sub(r"^(\d+) (.*)", r"\2 \1", item.rstrip(".")).removeprefix("to ").rpartition(" ")
        )
        if item.lower() in ENERGIES:
            sharing.append(item.lower())  # acid, cold and fire 10
        elif energy.lower() in ENERGIES and re.fullmatch(r"[\dlIOS]+\w?", amount):
            resist |= {
                ENERGIES[each]: number(f"Resist {energy}", amount) for each in (*sharing, energy.lower())
            }
            sharing = []
        else:
            lacking.append(item)
    lacking += sharing
    builder.lacks_each("resistance to", lacking, "minor")
    for line in entries.all("weaknesses"):
        within = False
        for item in parts(re.sub(r"(?i)^weakness(?:es)?:? ?", "", line), r"[,;]|\band\b"):
            word, said = re.subn(r"vulnerab\w+:?(?: to)?", "", bare(item))
            within = within or bool(said)
            if within and (energy := word.removesuffix(" damage").strip()) in ENERGIES:
                vulnerable.append(ENERGIES[energy])
                builder.handled.add(bare(item))
            else:
                builder.lacks(item, weakness=True)
                builder.handled.add(bare(item))
    builder.fields |= {"resist": resist, "vulnerable": vulnerable}


def _heal(builder: EntryBuilder) -> None:
    rest = hit_points(builder.block.entries.first("hp"))[2]
    for item in parts(re.sub(r"\(currently -?\d+\)", "", rest)):
        if slip := re.search(r"(?i:(fast healing|regeneration)) ?(\w*\d[lIOS]\w*|[lIOS]+\d*\b)", item):
            raise unreadable(slip[1], slip[2])
        found = re.search(r"(fast healing|regeneration):? ?(\d{1,4}) ?(.*)", item.lower())
        if not found:
            builder.lacks(item, "minor")
            continue
        builder.fields[found[1].replace(" ", "_")] = int(found[2])
        builder.handled.add(found[1])
        words = parts(
            re.sub(r" (?:weapons?|damage|effects)\b", "", found[3].strip("()")), r"[,;]|\bor\b|\band\b"
        )
        if found[1] == "regeneration":
            builder.fields["regeneration_stops"] = [ENERGIES[each] for each in words if each in ENERGIES]
            builder.fields["regeneration_bypass"] = [QUALITIES[each] for each in words if each in QUALITIES]
            others = [each for each in words if each not in ENERGIES and each not in QUALITIES]
            builder.lacks_each("regeneration stopped by", others, "minor", weakness=True)
        elif words:
            builder.lacks(f"the limit on {item}", "minor", weakness=True)
