"""A stat block as an enemy of the game's."""

from collections.abc import Collection
from fractions import Fraction

from content.importer.abilities import add_abilities, add_feats
from content.importer.block import Block
from content.importer.characters.character import begin_character, finish_character
from content.importer.defences import add_defences
from content.importer.entry import EntryBuilder, Fields
from content.importer.figures import hit_points
from content.importer.magic import add_spells, named_buffs
from content.importer.movement import add_movement, own_up_to_movement
from content.importer.offence import add_attacks, add_manoeuvres
from content.importer.prose import figure, find, title_of
from content.loading.sprites import STAND_INS, sprites
from engine.names import slug

SP_PER_CR, MP_PER_CR, MAX_LEVEL = 3, 1, 40
KINDS = {"magical beast": "beast", "monstrous humanoid": "humanoid", "giant": "humanoid", "": "humanoid"}
SENSES = {
    "dragon senses": ("darkvision", "blindsense"),
    "lifesense": ("blindsight",),
    "life sight": ("blindsight",),
}
MAX_ANIMAL_INT = 2


def fill(builder: EntryBuilder) -> None:
    """Reads all of its block into it."""
    id, block, book, keywords = builder.id, builder.block, builder.book, builder.library.known("keywords")
    level = min(MAX_LEVEL, _all_hit_dice(block) or 0) or None
    if block.cr is None:
        cr = max(0.5, (level or 1) - 1.0)
    else:
        cr = float(Fraction(block.cr)) if block.cr != "-" and not block.cr.endswith("/0") else 0.0
    subtypes = [*block.subtypes, *(["monstrous"] if block.type == "monstrous humanoid" else [])]
    kind = "elemental" if "elemental" in block.subtypes else KINDS.get(block.type, block.type)
    builder.fields |= {
        "name": block.name,
        "kind": kind,
        "subtypes": [slug(each) for each in subtypes if slug(each) in keywords],
        "size": None if block.size == "medium" else block.size,
        "alignment": None if block.alignment in ("N", "NN") else block.alignment,
        "sprite": id if id in sprites() else STAND_INS[kind],
        "cr": None if block.cr is None else round(cr, 2) if cr % 1 else int(cr),
        "level": level,
        "hd": _all_hit_dice(block) if level == MAX_LEVEL else None,
        "mythic_tier": block.mythic_rank or None,
        "undead": block.type == "undead" or None,
        "mindless": block.scores["int"] is None or None,
        **{score: value or None for score, value in block.scores.items()},
        **block.figures,
        "sp": book.rules.base_sp + int(SP_PER_CR * cr),
    }
    carriers = add_attacks(builder)
    bare = begin_character(builder) if builder.levels else None
    add_spells(builder)
    builder.fields["mp"] = book.rules.base_mp + int(
        (SP_PER_CR if builder.fields["spell_like"] else MP_PER_CR) * cr
    )
    add_defences(builder)
    _add_senses(builder, keywords)
    add_abilities(builder, carriers)
    add_feats(builder)
    add_movement(builder)
    add_manoeuvres(builder)
    builder.fields |= _conduct(builder, cr)
    if builder.levels:
        finish_character(builder, bare)
    elif buffs := named_buffs(
        builder, " ".join(block.entries.all("before")), skip_printed=bool(block.entries.all("base"))
    ):
        builder.fields["start"] = {"buffs": buffs}
    _own_up(builder)


def _add_senses(builder: EntryBuilder, keywords: Collection[str]) -> None:
    senses: list[str] = []
    for item in builder.items("senses"):
        name = title_of(item)
        if known := SENSES.get(name) or ([slug(name)] if slug(name) in keywords else None):
            senses += known
        else:
            builder.lacks(item, "minor", needs="setting")
        builder.handled.update([] if name == "all-around vision" else [name])
    builder.fields["senses"] = list(dict.fromkeys(senses))


def _all_hit_dice(block: Block) -> int | None:
    dice = hit_points(block.entries.first("hp"))[1]
    counts = [figure(r"^[ (]*(\d{1,2})d", each) or 0 for each in dice.split("+")]
    return min(100, figure(r"(\d{1,2}) HD", dice) or sum(counts)) or None


def _conduct(builder: EntryBuilder, cr: float) -> Fields:
    """Archers, and casters who are poor in a brawl, stand behind. Spells need weighing; blows don't."""

    def hardest(ranged: bool) -> float:
        attacks = [each for each in builder.block.attacks if each.ranged == ranged]
        return max(
            sum(each.count * each.damage.mean for each in attacks if each.routine == n) for n in range(1, 21)
        )

    fields, book = builder.fields, builder.book
    ids = [*fields.get("spells", ()), *fields["spell_like"], *(each["spell"] for each in fields["metamagic"])]
    spells = [book.spells[id] for id in ids]
    casts = any(each.aim == "foe" and each.level and each.reach != "melee" for each in spells)
    behind = hardest(True) > 1.5 * hardest(False) or (
        casts
        and hardest(False) < 2 * cr + 2
        and hardest(False)
        and not any(each.touch for each in builder.block.attacks)
    )
    chooses = spells or fields["feats"] or builder.features
    thinks = (builder.block.scores["int"] or 0) > MAX_ANIMAL_INT
    return {
        "rank": "back" if behind else "front",
        "tactics": ("careful" if thinks else "instinct") if chooses else "brute",
    }


def _own_up(builder: EntryBuilder) -> None:
    block, entries = builder.block, builder.block.entries
    if find(r"[/(;,]", entries.first("init")):
        builder.lacks(
            f"initiative {entries.first('init')}", "major" if "/" in entries.first("init") else "minor"
        )
    for item in (each for each in builder.items("gear") if each not in builder.handled):
        builder.lacks(item, "major" if find(r"\b(?:wand|staff|rod|necklace)\b", item) else "minor")
    for each in () if builder.levels else entries.all("study"):
        if not find(r"((?:domain|mythic) spell|school)", each):
            builder.lacks(f"powers of {each}", "minor", needs="class")
    own_up_to_movement(builder)
    if entries.all("tactics"):
        builder.lacks("the tactics and morale that its block describes", "minor")
    for label in "init", "ac", "hp", "saves":
        builder.lacks_each(f"a second {label}:", entries.all(label)[1:], "minor")
    if not block.type:
        builder.lacks("its type, which was not found", "minor")
