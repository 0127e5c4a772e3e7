"""Turning a recipe into a feat (I1)."""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from engine.dice import Dice
from engine.errors import Refusal
from engine.model.creature import Creature
from engine.model.sheet import Ability, Sheet
from engine.schema.book import Rulebook
from engine.schema.composer import Material, Recipe, Scale, Twist, Working
from engine.schema.deeds import Feat
from engine.schema.effects import Cover, Damage, Effect, Inflict
from engine.schema.profile import Profile
from engine.sheets.abilities import fit_feat

NO_TWIST = Twist(id="", name="")


def every_recipe(book: Rulebook) -> Iterator[Recipe]:
    for parts in product(book.workings, book.materials, book.scales, [None, *book.twists]):
        yield Recipe(*parts)


def smallest_scale(book: Rulebook) -> str:
    return min(book.scales.values(), key=lambda scale: scale.cost).id


def check_improvises(book: Rulebook, doer: Creature) -> None:
    if not book.rules.improvised:
        raise Refusal("There is no improvised magic at this table.")
    if not doer.sheet.improvises:
        raise Refusal(f"{doer.name} has no class, and so cannot improvise.")


def _lacking(profile: Profile, recipe: Recipe) -> str | None:
    for part, known in (recipe.material, profile.materials), (recipe.twist, profile.twists):
        if part and known is not None and part not in known:
            return part
    return None


def instincts_of(sheet: Sheet) -> list[Recipe]:
    """The recipes that tactics weigh and menus list. With few materials, each in every instinct's shape."""
    book, materials = sheet.book, sheet.profile.materials
    if materials is None:
        return list(book.improvising.instincts)
    found = dict.fromkeys(
        evolve(each, material=id) for each in book.improvising.instincts for id in materials
    )
    return [each for each in found if _can_be_made(book, each)]


def _can_be_made(book: Rulebook, recipe: Recipe) -> bool:
    try:
        return bool(recipe_feat(book, 1, recipe))
    except Refusal:
        return False


def check_found(doer: Creature, recipe: Recipe) -> None:
    if lacking := _lacking(doer.sheet.profile, recipe):
        raise Refusal(f"{doer.name} has not found {lacking} yet.")


def compose(book: Rulebook, doer: Creature, recipe: Recipe) -> Ability:
    sheet = doer.sheet
    if recipe not in sheet.composed:
        check_improvises(book, doer)
        check_found(doer, recipe)
        feat, twist = recipe_feat(book, sheet.level, recipe)
        sheet.composed[recipe] = fit_feat(feat, sheet.training, book.rules, harder=twist.dc)
    return sheet.composed[recipe]


def _parts(book: Rulebook, recipe: Recipe) -> tuple[Working, Material, Scale, Twist]:
    try:
        twist = book.twists[recipe.twist] if recipe.twist else NO_TWIST
        return (
            book.workings[recipe.working],
            book.materials[recipe.material],
            book.scales[recipe.scale],
            twist,
        )
    except KeyError as missing:
        raise Refusal(f"Improvised magic has no part called {missing}.") from None


def describe(book: Rulebook, recipe: Recipe) -> str:
    working, material, scale, twist = _parts(book, recipe)
    parts = [working.title_with(material), scale.name.lower(), twist.name.lower()]
    return ", ".join(filter(None, parts))


def recipe_feat(book: Rulebook, level: int, recipe: Recipe) -> tuple[Feat, Twist]:
    rules = book.rules
    working, material, scale, twist = _parts(book, recipe)
    cost = max(rules.minor_cost[0], working.cost + scale.cost + twist.cost)
    if cost > rules.major_cost[1]:
        raise Refusal(
            f"That would take {cost} MP, and no feat can hold more than {rules.major_cost[1]}: "
            "aim it less widely, or drop the twist."
        )
    macro = cost > rules.minor_cost[1]
    if working.id in twist.not_with or (twist.steady and not macro):
        raise Refusal(f"{twist.name} would change nothing here.")

    effects: list[Effect] = []
    if force := working.force * material.force * scale.force * twist.force:
        dice = _dice(book, level, force)
        effects.append(Damage(dice=dice, type=material.type, leech=twist.leech, pierce=twist.pierce))
    for effect in (*working.effects, *material.adds.get(working.id, ())):
        if isinstance(effect, Inflict) and (
            rounds := effect.rounds or book.conditions[effect.condition].rounds
        ):
            effect = evolve(effect, rounds=rounds + twist.rounds)
        effects.append(effect)
    if twist.recoil:
        effects.append(
            Damage(dice=_dice(book, level, twist.recoil), type=material.type, on="self", pierce=True)
        )
    if not effects:
        raise Refusal(f"{material.name} cannot be made to {working.name.lower()}.")
    if twist.rounds and not any(isinstance(effect, Inflict) and effect.rounds for effect in effects):
        raise Refusal(f"{twist.name} would change nothing here.")

    if material.floor and rules.worked_ground and (working.aim, scale.area) == ("foe", "rank"):
        effects.append(Cover(condition=material.floor, despite_save=True))
    title = working.title_with(material)
    feat = Feat(
        id="/".join(filter(None, (working.id, material.id, scale.id, twist.id))),
        name=f"{title} ({twist.name.lower()})" if twist.id else title,
        text=working.text,
        kind="macro" if macro else "micro",
        cost=cost,
        check=macro and not twist.steady,
        aim=working.aim,
        area=scale.area,
        save=(material.save or working.save) if working.save and working.force else working.save,
        effects=tuple(effects),
        tags=("objects",),  # it works on matter, living or not
        swift=twist.swift,
        lays=material.lays.get(working.id) if scale.area != "one" else None,
    )
    return feat, twist


def _dice(book: Rulebook, level: int, force: float) -> Dice:
    """Whole dice where they fit, and the remainder as a number, so that every part's force tells."""
    dice = force * max(book.improvising.fewest_dice, level / book.improvising.levels_per_die)
    return book.improvising.die.scaled(dice)
