"""Every special that a block names: played by a built-in feature, read from its prose, or owned up to."""

import re
from collections.abc import Mapping
from functools import partial

from content.importer.effects import find_effects
from content.importer.entry import LISTED, EntryBuilder
from content.importer.lessons import feature_of
from content.importer.magic import add_constant
from content.importer.movement import GROUND_FEATS, MOVING_READERS, give_extents
from content.importer.named import read_named
from content.importer.paragraphs import read_ability
from content.importer.prose import bare, figure, find, title_of
from content.importer.specials import (
    READERS,
    Reader,
    affliction_in,
    read_breath,
    read_disease,
    read_fear_aura,
    read_searing_aura,
)
from content.loading.weights import NEEDS, is_counted, weight_of
from engine.names import slug

FEATS = {
    "power attack": "printed-power-attack",
    "cleave": "printed-cleave",
    "rapid shot": "printed-rapid-shot",
    **{
        each: each.replace(" ", "-")
        for each in (
            "great cleave",
            "deadly aim",
            "combat expertise",
            "vital strike",
            "improved vital strike",
            "greater vital strike",
            "awesome blow",
        )
    },
}
FEAT_FEATURES = (
    "improved grapple", "improved trip", "manyshot", "blind-fight", "critical focus", "combat casting",
    "spell penetration", "diehard", "bleeding critical",
)  # fmt: skip
CRITICAL_DC = 10
"""Plus its base attack."""
_OF_A_FIGHT = re.compile(
    r"\bDC\b|\dd\d|\b(?:damage|attacks?|sav(?:e|es|ing)|AC|Armor Class|hit points|immune|grappl\w+"
    r"|miss chance|conceal\w*"
    r"|invisib\w+|action|as (?:per )?the spell|functions? (?:as|like)|kill\w*|slain|initiative|summon\w*)\b",
    re.IGNORECASE,
)
"""A paragraph with none of these words has nothing to do with a fight."""


def add_abilities(builder: EntryBuilder, carriers: Mapping[str, str]) -> None:
    """`carriers` gives, for each thing that rides on an attack, the attacks that list it."""
    paragraphs = builder.block.entries.abilities
    listed = {title_of(item): (label, item) for label in reversed(LISTED) for item in builder.items(label)}
    for name in (name for name, (label, _) in listed.items() if label == "aura" and name not in paragraphs):
        # The Aura line says `menace` where the paragraph says `Aura of Menace`.
        if longer := next((each for each in (f"aura of {name}", f"{name} aura") if each in paragraphs), None):
            paragraphs[name] = paragraphs.pop(longer)
    names = dict.fromkeys([*carriers, *reversed(listed), *paragraphs])
    for name in sorted(names, key=lambda each: [*READERS, each].index(each)):
        label, item = listed.get(name, ("specials" if name in carriers else "", name))
        had = len(builder.features)
        if (
            name not in builder.handled
            and not is_counted(name)
            and not _read(builder, name, label, carriers.get(name, ""))
        ):
            _own_up(builder, name, label, item)
        elif len(builder.features) > had:
            give_extents(builder, builder.features[had:], name, label)
        builder.handled.add(name)


def _reader(builder: EntryBuilder, name: str, label: str) -> Reader | None:
    if label == "aura" and name in ("fear", "fear aura", "aura of fear"):
        return read_fear_aura
    if label == "aura" and name.removesuffix(" aura") in ("cold", "fire", "heat", "electricity", "acid"):
        return read_searing_aura
    if name.endswith(" breath") and name != "hold breath":
        return partial(read_breath, name=name)
    return (
        READERS.get(name)
        or MOVING_READERS.get(name)
        or (partial(read_disease, name=name) if affliction_in(builder.special(name)) else None)
    )


def _read(builder: EntryBuilder, name: str, label: str, attacks: str) -> bool:
    said, paragraphs = builder.special(name), builder.block.entries.abilities
    if name in ("poison", "disease") and name not in paragraphs:
        # Its paragraph may go by a name of its own, such as Filth Fever.
        own = [
            key
            for key, text in paragraphs.items()
            if find(r"\bfrequency\b", text) and bool(find(r"\bonset\b", text)) == (name == "disease")
        ]
        said = f"{own[0]}: {paragraphs[own[0]]}" if own else said
        builder.handled.update(own[:1])
    elif name == "poison" and not affliction_in(said):
        said = next((text for text in paragraphs.values() if find("poison.*frequency", text)), said)
    features, missing = len(builder.features), dict(builder.missing)
    if (reader := _reader(builder, name, label)) and reader(builder, said, attacks):
        return True
    del builder.features[features:]
    builder.missing = missing
    if read_named(builder, name, said, attacks):
        return True
    spell = builder.book.spells.get(slug(name))
    if spell and spell.aim in ("self", "ally") and label in ("aura", "defences") and name not in paragraphs:
        add_constant(builder, spell.id)
        return True
    if weight_of(name, (*NEEDS, "moving")):
        return False
    text = paragraphs.get(name) or find(r"\((.*)\)", builder.listing(name)) or ""
    lesson, plain, aftermath = read_ability(
        name, text, [each.name for each in builder.block.attacks], attacks, label == "aura"
    )
    if plain:
        if aftermath:
            builder.lacks(f"“{aftermath[:60]}…”", "minor", text=aftermath)
        builder.features.append(feature_of(lesson))
        builder.fields.setdefault("guessed", []).append(name)
        return True
    return False


def _own_up(builder: EntryBuilder, name: str, label: str, item: str) -> None:
    paragraph = builder.block.entries.abilities.get(name)
    slow = name == "disease" or (paragraph and find(r"frequency 1/(?:day|week)", paragraph))
    fights = not paragraph or _OF_A_FIGHT.search(paragraph) or find_effects(paragraph, "1")
    idle = label in ("", "qualities") and not fights
    builder.lacks(item, "minor" if (slow or idle) and not weight_of(name) and not is_counted(name) else None)


def add_feats(builder: EntryBuilder) -> None:
    feats = []
    for item in builder.items("feats"):
        if (name := bare(item)) in FEATS:
            feats.append(FEATS[name])
        elif name in builder.handled and builder.levels:
            pass
        elif name in GROUND_FEATS:
            builder.use(name.replace(" ", "-"))
            builder.lacks(item)
        elif name in FEAT_FEATURES:
            builder.use(name.replace(" ", "-"))
        elif name == "staggering critical":
            builder.use(
                "staggering-critical",
                dc=CRITICAL_DC + (figure(r"\d{1,2}", builder.block.entries.first("bab")) or 0),
            )
        elif name == "greater spell penetration":
            builder.use("spell-penetration")
        elif read_named(builder, name, item, ""):
            pass
        elif weight_of(name) or is_counted(name):
            builder.lacks(item)
        else:
            builder.lacks(item, "major" if weight_of(name, ("feats",)) else "minor")
    both = {FEATS["deadly aim"], FEATS["rapid shot"]} <= {*feats}
    builder.fields["feats"] = feats + ["deadly-rapid-shot"] * both
