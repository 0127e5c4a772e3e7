"""The lines of the builder's forms: what each shows, and what typing in it changes."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import get_args

from attrs import evolve

from content.editing.characters import USUAL_DISTANCE
from content.editing.editor import Editor, Slot
from content.importer.attacks import read_attacks
from content.importer.offence import attack_fields, extra_damage
from content.importer.words import harm_of
from engine.model.creature import Creature
from engine.model.sources import Point, Source
from engine.names import slug
from engine.rules.camp.study import memory_used
from engine.rules.creatures.checks import save_bonus
from engine.schema.fields import TENTHS, Alignment, Scenery, Size
from engine.schema.plans import Conduct, Flight
from engine.schema.profile import Attack
from tui.text.fields import (
    Catalogue,
    Changes,
    Field,
    choice_field,
    name_field,
    number_field,
    numbers_in,
    one_number,
    switch_field,
)
from tui.text.ground_fields import feet_field, feet_in, ground_fields, patch_fields
from tui.text.words import calling, counted


def fields_of(editor: Editor, slot: Slot) -> list[Field]:
    if slot.part == "top":
        return list(_encounter(editor))
    if slot.part == "conduct":
        return list(_conduct(editor.scenario.conduct))
    if slot.part == "ground":
        return list(ground_fields(editor.scenario.ground))
    if slot.part == "patches" and (ground := editor.scenario.ground):
        return list(patch_fields(ground.patches[slot.number], editor.scenario.book.damage_types))
    if slot.part == "sources":
        return list(_source(editor.scenario.site.sources[slot.number]))
    creature = editor.creature(slot)
    return [*_nature(creature), *_kit(editor, slot, creature), *_totals(editor, slot, creature)]


def _conduct(conduct: Conduct) -> Iterator[Field]:
    def share(text: str) -> Changes:
        return {"holds_back": None if slug(text) == "usual" else one_number(text) / 100}

    yield choice_field(
        "runs", "Runs", conduct.runs, "← → chooses when the party runs, if ever.", get_args(Flight)
    )
    about = "The share of its AP and daily powers that it keeps for later, while every hero stands."
    shown = "usual" if conduct.holds_back is None else f"{conduct.holds_back:.0%}"
    yield Field("holds_back", "Holds back", shown, about, share, choices=("usual", "0%", "25%", "50%", "75%"))


def _read_classes(text: str) -> Changes:
    found = [(slug(name), level) for name, level in re.findall(r"([^\W\d][^\d,/]*)(\d*)", text)]
    if len(found) > 1:
        return {"class": None, "level": None, "classes": {name: int(level or 1) for name, level in found}}
    if not found:
        raise ValueError("Type a class, such as: wizard 5")
    ((name, level),) = found
    return {"classes": None, "class": name} | ({"level": int(level)} if level else {})


def _nature(creature: Creature) -> Iterator[Field]:
    sheet, profile = creature.sheet, creature.sheet.profile
    yield name_field(profile.name)
    if creature.side:
        yield number_field("count", "How many", profile.count, "How many of them there are.")
        yield number_field("might", "Might", profile.might, "1 is as written; 2 doubles HP and damage.", 0.1)
    about = "Type: wizard 5, or: wizard 3 / cleric 2. Enter alone lists the classes."
    yield Field("class", "Class", calling(creature), about, _read_classes, catalogue="classes")
    yield number_field("level", "Level", sheet.level, "1 to 20.")
    for name, score in sheet.scores.items():
        yield number_field(name, name.upper(), score, "The score, not the modifier.")


def _on_the_line(editor: Editor, slot: Slot, creature: Creature) -> Iterator[Field]:
    profile = creature.sheet.profile

    def starting(field: Field) -> Field:
        def read(text: str) -> Changes:
            assert field.read
            start = (editor.given(slot, "start") or {}) | field.read(text)
            return {"start": {key: each for key, each in start.items() if each is not None} or None}

        return evolve(field, key=f"start.{field.key}", read=read)

    about = "In feet along the line, or none for the place of its rank."
    at = feet_field("at", "Starts at", profile.start.at, about)
    yield starting(evolve(at, read=lambda text: {"at": None if slug(text) == "none" else feet_in(text)}))
    yield feet_field("speed", "Speed", profile.speed, "Feet in one move.")
    yield feet_field("fly", "Fly speed", profile.fly, "0 for one that can't fly.")
    if profile.fly:
        yield starting(
            feet_field("height", "Starts up", profile.start.height, "How many feet up it is at first.")
        )
    yield feet_field("reach", "Reach", profile.reach, "5 for most, and 10 for a giant or a polearm.")


def _kit(editor: Editor, slot: Slot, creature: Creature) -> Iterator[Field]:
    sheet, profile, book = creature.sheet, creature.sheet.profile, editor.scenario.book
    if sheet.classes and sheet.sp:
        stamina = sheet.sp - book.rules.base_sp - book.classes[next(iter(sheet.classes))].sp
        yield Field(
            "stamina_points",
            "Points to SP",
            str(max(0, stamina if profile.stamina_points is None else profile.stamina_points)),
            "Its levels' points that go to Stamina. The rest go to Magic.",
            lambda text: {"stamina_points": one_number(text), "magic_points": None},
            1,
        )
    memory = f", Memory {memory_used(creature)}/{sheet.memory}" if sheet.memory else ""
    yield Field(
        "spells", "Spells", f"{len(profile.spells)}{memory}", "Enter chooses them.", catalogue="spells"
    )
    lists: tuple[Catalogue, ...] = "feats", "items", "traits"
    for key in lists:
        names = ", ".join(getattr(book, key)[id].name.lower() for id in getattr(profile, key))
        yield Field(key, key.capitalize(), names or "none", "Enter chooses them.", catalogue=key)
    plan = counted(len(profile.plan), "line") if profile.plan else "none"
    yield Field("plan", "Plan", plan, "Enter edits it: what it does first, and to whom.", catalogue="plan")
    yield number_field("arrives", "Arrives", profile.arrives, "The round in which it joins the fight.")
    if creature.side:
        names = ", ".join(profile.templates) or "none"
        yield Field("templates", "Templates", names, "Enter chooses them.", catalogue="templates")
    yield choice_field("rank", "Rank", profile.rank, "Melee goes from front to front.", ("front", "back"))
    if editor.scenario.ground:
        yield from _on_the_line(editor, slot, creature)
    if creature.side and sheet.sp:
        ways = "fights-on", "flees", "yields"
        yield choice_field(
            "temperament", "When spent", profile.temperament, "What it does when out of points.", ways
        )


def _totals(editor: Editor, slot: Slot, creature: Creature) -> Iterator[Field]:
    sheet, stats = creature.sheet, creature.sheet.stats
    about = "The total on the sheet. Delete goes back to the worked-out figure."
    yield number_field("hp", "HP", sheet.profile.hp or round(sheet.hp / sheet.profile.might), about)
    yield number_field("ac", "AC", stats.ac + stats.armour + stats.natural - sheet.training.might.ac, about)
    for save in "fort", "ref", "will":
        bonus = save_bonus(creature, save) - sheet.training.might.saves
        yield number_field(save, save.capitalize(), bonus, about, sign="+")
    yield number_field("initiative", "Initiative", stats.initiative, about, sign="+")
    yield from (_attacks(editor, slot, creature, ranged) for ranged in (False, True))
    yield number_field("touch_ac", "Touch AC", stats.ac - sheet.training.might.ac, about)
    for stat in "cmb", "cmd":
        might = sheet.training.might.attack if stat == "cmb" else sheet.training.might.ac
        yield number_field(stat, stat.upper(), stats.rare.get(stat, 0) - might, about)
    yield choice_field("size", "Size", sheet.profile.size, "For grabs, trips and swallowing.", get_args(Size))
    aligned = [each.upper() for each in get_args(Alignment)]
    yield choice_field(
        "alignment", "Alignment", sheet.profile.alignment.upper(), "For holy and unholy things.", aligned
    )
    for meter in sheet.book.rules.point_meters:
        yield number_field(meter, meter.upper(), creature.meter(meter)[1], about)
    yield number_field("ap", "AP", sheet.ap / TENTHS, about)
    yield number_field("dr", "DR", sheet.profile.dr, "Damage reduction.")
    yield number_field("sr", "SR", sheet.profile.sr, "Spell resistance.")
    yield number_field("mythic_tier", "Mythic tier", sheet.profile.mythic_tier, "0 to 10.")
    yield number_field("rations", "Rations", sheet.profile.rations, "Meals carried.")


def _attacks(editor: Editor, slot: Slot, creature: Creature, ranged: bool) -> Field:
    def words(each: Attack) -> str:
        bonus = "" if each.bonus is None else f" {each.bonus:+}"
        return f"{f'{each.count} ' if each.count > 1 else ''}{each.name}{bonus} ({each.damage})"

    def read(text: str) -> Changes:
        listed, unread = read_attacks(text, ranged=ranged)
        if unread or not (listed or text.lower() == "none") or any(each.bonus is None for each in listed):
            raise ValueError("Write it as: longsword +9/+4 (1d8+4/19-20), with the bonus before the dice.")
        if strange := [word for each in listed for word in each.plus if not extra_damage(word)]:
            raise ValueError(f'Only more damage can be typed here, not "{strange[0]}". A file can say more.')
        if strange := [each.of for each in listed if not harm_of(each.of)]:
            raise ValueError(f'The game has no "{strange[0]}".')
        typed = [
            attack_fields(each) | {"effects": [*map(extra_damage, each.plus)] or None} for each in listed
        ]
        others = [each for each in editor.raw_attacks(slot) if bool(each.get("ranged")) != ranged]
        lines = others + [{key: value for key, value in each.items() if value is not None} for each in typed]
        return {"attacks": lines, "damage": None}

    lines = [each for each in creature.sheet.profile.attacks if each.ranged == ranged]
    shown = " or ".join(", ".join(map(words, same)) for _, same in groupby(lines, lambda each: each.routine))
    blows = [
        each.blows[0]
        for each in creature.sheet.attacks
        if each.deed.attack == "weapon" and not each.blows[0].feat
    ]
    usual = next(
        (f"{each.name} {each.bonus:+} ({each.dice})" for each in blows if each.melee != ranged), "none"
    )
    about = "As on a sheet: longsword +9/+4 (1d8+4/19-20) or 2 claws +7 (1d4+2 plus 1d6 fire)"
    return Field("attacks", "Ranged" if ranged else "Melee", shown or usual, about, read)


def _place(at: Point, moved: Callable[[Point], Changes]) -> Iterator[Field]:
    about = "In miles. A click on the map moves it too."
    yield Field("at", "East", f"{at[0]:g}", about, lambda text: moved((one_number(text), at[1])), 0.5)
    yield Field("at", "North", f"{at[1]:g}", about, lambda text: moved((at[0], one_number(text))), 0.5)


def moved_to(source: Source | None, to: Point) -> Changes:
    """The party, or a source. A leyline keeps its shape, and its middle goes there."""
    if source is None or source.kind != "leyline":
        return {"at": numbers_in(f"{to[0]:f} {to[1]:f}")}
    x, y = _middle(source)
    return {"path": [numbers_in(f"{a + to[0] - x:.2f} {b + to[1] - y:.2f}") for a, b in source.path]}


def _middle(source: Source) -> Point:
    (a, b), (c, d) = source.path[0], source.path[-1]
    return (a + c) / 2, (b + d) / 2


def _source(source: Source) -> Iterator[Field]:
    def read_path(text: str) -> Changes:
        found = numbers_in(text)
        if len(found) % 2 or len(found) < 4:
            raise ValueError("Type two points or more, such as: 0,-5 0,5")
        return {"path": [found[at : at + 2] for at in range(0, len(found), 2)]}

    yield name_field(source.name)
    yield from _place(_middle(source), lambda to: moved_to(source, to))
    if source.kind == "leyline":
        path = " ".join(f"{x:g},{y:g}" for x, y in source.path)
        yield Field("path", "Path", path, "Its points, east and north: 0,-5 0,5", read_path)
    yield number_field(
        "potency", "Potency", source.potency, "The share that a rest refills right at it.", 0.1
    )
    yield number_field("range", "Range", source.range, "In miles.", 0.5)
    if source.kind == "lantern":
        yield switch_field("carried", "Carried", source.carried, "It goes with the party.")
    yield switch_field("disrupted", "Disrupted", source.disrupted, "The land in its range shakes.")


def _encounter(editor: Editor) -> Iterator[Field]:
    scenario, rules = editor.scenario, editor.scenario.book.rules

    def house(field: Field) -> Field:
        def read(text: str) -> Changes:
            assert field.read
            given = editor.given(Slot("top"), "rules") or {}
            changes = field.read(text)
            # A Pathfinder table plays on a map, so a new encounter for one starts with a distance.
            placed = changes.get("ruleset") == "anvil" and not scenario.ground and not editor.came_from_a_file
            return {"rules": given | changes} | ({"distance": USUAL_DISTANCE} if placed else {})

        return Field("rules", field.label, field.shown, field.help, read, choices=field.choices)

    yield name_field(scenario.name)
    about = "anvil is Pathfinder with anima, waystone the other text alone, and leybound the two joined."
    yield house(choice_field("ruleset", "Ruleset", rules.ruleset, about, ("leybound", "anvil", "waystone")))
    yield from _place(scenario.site.at, lambda to: moved_to(None, to))
    yield switch_field(
        "dead_zone", "Dead zone", scenario.site.dead_zone, "No arcane spells, away from a source."
    )
    sides = "party", "enemies", "none"
    yield Field(
        "ambush",
        "Ambush by",
        sides[2 if scenario.ambush is None else scenario.ambush],
        "Who has the first round to themselves.",
        lambda text: {"ambush": None if slug(text) == "none" else slug(text)},
        choices=sides,
    )
    yield choice_field("scenery", "Scenery", scenario.scenery, "The backdrop.", get_args(Scenery))
    if rules.anvil:
        return
    about = "Free when every hero is out of all points, or of either kind."
    yield house(choice_field("retreat", "Retreat", rules.retreat, about, ("all", "either")))
    yield house(switch_field("exertion", "Exertion", rules.exertion, "Whether physical feats cost SP."))
    yield house(
        switch_field("improvised", "Improvising", rules.improvised, "Whether there are magical feats.")
    )
    yield house(switch_field("parley", "Parley", rules.parley, "Whether foes can be talked into yielding."))
