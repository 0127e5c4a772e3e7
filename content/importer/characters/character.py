"""The steps that a character's block takes, before and after those that it shares with a monster's."""

from content.files.structure import structure
from content.importer.characters.gear import add_gear
from content.importer.characters.options import add_class_features, add_options
from content.importer.characters.spells import correct_dcs, fit_to_memory, plan_buffs
from content.importer.class_levels import NPC_CLASSES
from content.importer.entry import EntryBuilder
from content.importer.figures import SCORES
from content.importer.magic import is_spell_like
from content.importer.prose import find
from content.loading.sprites import sprites
from engine.model.sheet import Sheet
from engine.schema.classes import TOP_LEVEL
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet


def begin_character(builder: EntryBuilder) -> Sheet | None:
    """Gives a sheet of only its classes and scores, if it is nothing but classes that the game has."""
    fields, levels, bare = builder.fields, {each.id: each.level for each in builder.levels}, None
    total = sum(levels.values())
    fields["level"] = fields["level"] or total
    if all(map(builder.plays, levels)) and total == fields["level"] <= TOP_LEVEL:
        given = {key: fields[key] for key in ("name", "undead", "mythic_tier", *SCORES) if fields[key]}
        profile = structure(given | {"classes": levels}, Profile, builder.library.known, "")
        bare = build_sheet(profile, builder.book)
        prepares = any(not is_spell_like(each) for each in builder.block.entries.all("magic"))
        bare = bare if bare.casters or not prepares else None
    if bare:
        fields["classes"] = levels
        first = next(iter(levels))
        fields |= {"sprite": first} if first in sprites() and builder.id not in sprites() else {}
    for id in (id for id in levels if not builder.plays(id) and id not in NPC_CLASSES):
        builder.lacks(f"class: {id.replace('-', ' ')}", "minor", needs="class")
    if builder.block is not builder.printed:
        builder.changes.append(
            "It is read with its Base Statistics, and takes its rage or its spells in play."
        )
    elif find(r"\brag(?:e|ing)\b", builder.block.entries.first("ac")):
        builder.changes.append("It is printed raging, with no Base Statistics, so it rages throughout.")
        builder.features.append({"name": "Rage"})
        builder.handled.add("rage")
        if builder.listing("rage powers"):
            builder.lacks("its rage powers, which need a block that is printed calm", "major")
    add_options(builder)
    return bare


def finish_character(builder: EntryBuilder, bare: Sheet | None) -> None:
    add_gear(builder)
    if bare:
        correct_dcs(builder, bare)
        fit_to_memory(builder, bare)
    elif builder.fields.get("spells"):
        builder.changes.append(
            f"It has {builder.fields['ap']} AP, which is what its printed slots would cost."
        )
    plan_buffs(builder)
    add_class_features(builder)
    builder.fields["tactics"] = "careful" if bare else builder.fields["tactics"]
