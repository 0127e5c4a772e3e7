"""Attacks, with the damage that rides on them, and a creature's manoeuvres."""

import re
from collections import defaultdict

from content.importer.attacks import Listed
from content.importer.effects import read_effects, score_named
from content.importer.entry import EntryBuilder, Fields
from content.importer.figures import SCORES
from content.importer.prose import NUMBER, figure, find, title_of
from content.importer.specials import affliction_in, dc_in
from content.importer.words import harm_of
from engine.dice import Dice

MANOEUVRES = {"grappl": "grapple", "trip": "trip", "bull rush": "bull-rush"}
GRAB_BONUS = 4


def attack_fields(listed: Listed, strength: int = 10) -> Fields:
    """What an attack's own line says, short of what rides on it. None stands for a default."""
    harm = harm_of(listed.of)
    return {
        "name": listed.name,
        "count": listed.count if listed.count > 1 else None,
        "bonus": listed.bonus,
        "damage": str(listed.damage if harm else Dice()),
        "energy": None if harm == "physical" else harm,
        "critical": listed.critical if listed.critical != 20 else None,
        "multiplier": listed.multiplier if listed.multiplier != 2 else None,
        "ranged": listed.ranged or None,
        "touch": listed.touch or None,
        "routine": listed.routine if listed.routine > 1 else None,
        "str_share": _strength_share(listed, strength),
    }


def _strength_share(listed: Listed, strength: int) -> float | None:
    """Told from the damage that it adds: half as much again with two hands, and half with an off hand."""
    bonus, added = (strength - 10) // 2, listed.damage.flat - (figure(r"^\+(\d)\b", listed.name) or 0)
    if listed.ranged or listed.touch or bonus < 1 or added == bonus:
        return None
    return 1.5 if added >= 3 * bonus // 2 else 0.5 if added <= bonus // 2 else None


def extra_damage(words: str) -> Fields | None:
    """For `1d6 acid`."""
    effects = read_effects(words)
    return effects[0] if effects and len(effects) == 1 and effects[0]["kind"] == "damage" else None


def add_attacks(builder: EntryBuilder) -> dict[str, str]:
    """Gives, for each named thing that rides on an attack, the attacks that list it."""
    attacks, carriers = [], defaultdict[str, dict[str, None]](dict)
    for listed in builder.block.attacks:
        own = [f"{listed.damage} {listed.of}"] if listed.of and not harm_of(listed.of) else []
        effects, named = list[Fields](), list[str]()
        if "nonlethal" in listed.of:
            builder.lacks(f"{listed.name}: its damage is lethal here", "minor", weakness=True)
        for words in *own, *listed.plus:
            if found := read_effects(re.sub(r"(?i)^bleed \(?(\w+)\)?$", r"\1 bleed", words)):
                effects += [_as_its_paragraph_says(builder, each) for each in found]
                builder.handled.update(["bleed"] if "bleed" in words else [])
            elif title_of(words) and words not in own:
                named.append(title_of(words))
            else:
                builder.lacks(f"{listed.name}: {words}", "major")
        if listed.bonus is None:
            named = _swarm(builder, listed, effects, named)
        else:
            attacks.append(
                attack_fields(listed, builder.block.scores["str"] or 10) | {"effects": effects or None}
            )
        for name in named:
            carriers[name] |= {} if listed.bonus is None else {listed.name.replace(",", ""): None}
    for words in builder.block.unread:
        builder.lacks(words, "major")
    # With no attack at all it would be given the usual blow, and that would be a guess.
    builder.fields |= {"attacks": attacks} if attacks else {"damage": "0"}
    return {name: " or ".join(each) for name, each in carriers.items()}


def _as_its_paragraph_says(builder: EntryBuilder, effect: Fields) -> Fields:
    """Ability damage may have a paragraph that gives it a save, or makes it fatal."""
    for name, text in builder.block.entries.abilities.items() if effect["kind"] == "ability-damage" else ():
        score = find(rf"^({'|'.join(SCORES.values())}) (?:damage|drain)$", name)
        if score and score_named(score) == effect["ability"]:
            builder.handled.add(name)
            effect = effect | ({"kills": True} if find(r"\b(?:dies|slain)\b", text) else {})
            if dc := dc_in(text):
                save = "will" if "Will" in text else "fort"
                return {"kind": "check", "save": save, "dc": dc, "effects": [effect]}
    return effect


def _swarm(builder: EntryBuilder, listed: Listed, effects: list[Fields], named: list[str]) -> list[str]:
    """A swarm or a troop makes no attack roll. Gives the names of the riders that are still to be read."""
    if not (damage := extra_damage(f"{listed.damage} {listed.of or 'damage'}")) or not listed.damage.high:
        builder.lacks(f"{listed.name}, which has no attack bonus", "major")
        return named
    for name in "poison", "disease":
        if figures := affliction_in(builder.special(name)):
            effects = [*effects, {"kind": "affliction", "name": name, "tags": [name], **figures}]
            builder.handled.add(name)
    builder.use("swarm-attack", effects=[damage, *effects])
    return named


def add_manoeuvres(builder: EntryBuilder) -> None:
    """After its abilities, since the printed bonus to grapple has grab's in it."""
    entries, modifiers = builder.block.entries, list[Fields]()
    builder.fields["bab"] = figure(r"^\+? ?(\d{1,2})\b", entries.first("bab"))
    for stat in "cmb", "cmd":
        line = entries.first(stat)
        builder.fields[stat] = total = figure(rf"^({NUMBER})", line)
        for word, manoeuvre in MANOEUVRES.items():
            own = figure(
                rf"({NUMBER}) (?:to |when |vs\.? )?(?:[a-z ]+(?:,| and| or|, and) ){{0,3}}{word}", line
            )
            grabs = (
                stat == "cmb"
                and word == "grappl"
                and any(each.get("use") == "grab" for each in builder.features)
            )
            if (
                own is not None
                and total is not None
                and (amount := own - total - (GRAB_BONUS if grabs else 0))
            ):
                modifiers.append({"stat": stat, "amount": amount, "if": f"tag is {manoeuvre}"})
    if find(r"can(?:'t|not) be tripped", entries.first("cmd")):
        modifiers.append({"stat": "immune", "of": ["trip"]})
    if modifiers:
        builder.features.append({"name": "Manoeuvres", "modifiers": modifiers})
