"""Keeping a creature's totals and feats in step with its conditions, alterations and the auras over it."""

from functools import lru_cache

from attrs import evolve

from engine.errors import RuleError
from engine.model.creature import UNHARMED, Creature, LastingHarm
from engine.model.might import Might
from engine.model.sheet import FittedFeature, Sheet, Totals
from engine.schema.conditions import Condition
from engine.schema.features import Attachment, Modifier
from engine.sheets.abilities import fit_feature
from engine.sheets.build import build_sheet
from engine.sheets.shorthand import features_of, lasting_harm
from engine.sheets.totals import add_up, plain_modifiers

Held = tuple[Attachment, int, int]
"""An attachment, with its caster level and its charges."""


def refresh_stats(creature: Creature) -> None:
    sheet = creature.sheet.ungranted or creature.sheet
    # Two holds give their condition once.
    held: list[Held] = [
        *{each.condition: (each.condition, each.level, each.charges) for each in creature.conditions}.values()
    ]
    held += [(each.alteration, 0, 0) for each in creature.alterations]
    if held or creature.auras or creature.harm != UNHARMED:
        creature.sheet, creature.stats = _with(sheet, tuple(held), creature.auras, creature.harm)
    else:
        creature.sheet, creature.stats = sheet, sheet.stats
    if creature.omen and creature.omen.ability not in creature.sheet.abilities:
        creature.omen = None


@lru_cache(maxsize=4096)
def _with(
    sheet: Sheet, held: tuple[Held, ...], auras: tuple[Modifier, ...], harm: LastingHarm
) -> tuple[Sheet, Totals]:
    """Most attachments share their totals, in whatever order they were gained."""

    def place(each: Held) -> str:
        return "" if any(map(_keeps_its_turn, fitted_to(sheet, *each))) else each[0].id

    return _added_up(sheet, tuple(sorted(held, key=place)), auras, harm)


def _keeps_its_turn(feature: FittedFeature) -> bool:
    """Triggers fire in order, and each multiple of damage is rounded down before the next."""
    multiplies = any(each.stat == "damage-taken" for each in feature.modifiers)
    return bool(feature.triggers or feature.grants or multiplies)


@lru_cache(maxsize=4096)
def _added_up(
    sheet: Sheet, held: tuple[Held, ...], auras: tuple[Modifier, ...], harm: LastingHarm
) -> tuple[Sheet, Totals]:
    features = [feature for each in held for feature in fitted_to(sheet, *each)]
    if harm != UNHARMED:
        modifiers = plain_modifiers(lasting_harm(harm, sheet.scores), sheet.level)
        features.append(FittedFeature(id="harm", name="Lasting harm", modifiers=tuple(modifiers)))
    for id in dict.fromkeys(id for feature in features for id in feature.grants):
        sheet = _granted(sheet, id)
    return sheet, add_up(sheet.base, [*sheet.features, *features], auras)


@lru_cache(maxsize=1024)
def fitted_to(
    sheet: Sheet, attachment: Attachment, level: int = 0, charges: int = 0
) -> tuple[FittedFeature, ...]:
    """An attachment's features for one sheet, by the caster's `level` and not the bearer's might."""
    training = evolve(sheet.training, might=Might(), level=level or sheet.level)
    condition = attachment.id if isinstance(attachment, Condition) else ""
    return tuple(
        fit_feature(feature, training, sheet.book, sheet.single.blows, condition, charges)
        for feature in features_of(attachment, sheet.book.rules.shake_dc)
    )


@lru_cache(maxsize=128)
def _granted(sheet: Sheet, feat: str) -> Sheet:
    """A feat that it can't use, such as a shot with no bow, is left out."""
    had = tuple(id for id in sheet.abilities if sheet.ungranted and id not in sheet.ungranted.abilities)
    try:
        built = build_sheet(evolve(sheet.profile, feats=(*sheet.profile.feats, *had, feat)), sheet.book)
    except RuleError:
        return sheet
    return evolve(sheet, abilities=built.abilities, attacks=built.attacks, ungranted=sheet.ungranted or sheet)


@lru_cache(maxsize=128)
def grown(sheet: Sheet, feats: tuple[str, ...], traits: tuple[str, ...]) -> Sheet:
    """With more feats and traits for good, or as it was if it can't have them."""
    profile = sheet.profile
    feats, traits = (*dict.fromkeys(profile.feats + feats),), (*dict.fromkeys(profile.traits + traits),)
    try:
        return build_sheet(evolve(profile, feats=feats, traits=traits), sheet.book)
    except RuleError:
        return sheet
