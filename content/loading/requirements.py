"""What the engine takes for granted of the entries that it looks up by their role."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import Refusal, RuleError
from engine.expedition.recruits import callings_of, recruit_sheet
from engine.schema.book import Rulebook
from engine.sheets.composing import recipe_feat


class Unmet(NamedTuple):
    """`places` are the entries that together break a requirement, as `section` or `section.id`."""

    places: tuple[str, ...]
    cause: str


def unmet_by_rules(book: Rulebook) -> Iterator[Unmet]:
    """Those that a scenario's house rules can break too."""
    rules = book.rules
    for role in "melee_feat", "ranged_feat", "single_feat":
        feat = book.feats[getattr(rules, role)]
        if feat.attack != "weapon" or feat.aim != "foe" or feat.kind in ("item", "trigger"):
            yield Unmet(
                (f"feats.{feat.id}", "rules"),
                f'{feat.id} is everyone\'s {role}, so it needs attack = "weapon", aim = "foe" and a cost',
            )
    if book.feats[rules.quake].attack == "weapon":
        yield Unmet((f"feats.{rules.quake}", "rules"), f"{rules.quake} is the quake, which has no weapon")
    for id in rules.class_feats:
        feat = book.feats[id]
        if feat.kind == "trigger" or (feat.attack == "weapon" and feat.reach == "ranged"):
            cause = f"{id} is among the class_feats, so it can be no trigger, and can need no ranged weapon"
            yield Unmet((f"feats.{id}", "rules"), cause)
    for recipe in book.improvising.instincts if rules.improvised else ():
        try:
            recipe_feat(book, 1, recipe)
        except Refusal as refusal:
            parts = f"workings.{recipe.working}", f"materials.{recipe.material}", f"scales.{recipe.scale}"
            yield Unmet(
                (*parts, f"twists.{recipe.twist}", "improvising", "rules"),
                f"the instinct {recipe.working}/{recipe.material}/{recipe.scale} fails: {refusal.reason}",
            )


def unmet_by_callings(book: Rulebook) -> Iterator[Unmet]:
    journey = book.journey
    for id in sorted(book.callings.keys() - book.classes.keys()):
        yield Unmet((f"callings.{id}",), "a calling has the id of its class, and there is no such class")
    for id, calling in callings_of(book).items():
        try:
            recruit_sheet(book, id, journey.first_level)
        except RuleError as error:
            places = f"callings.{id}", f"classes.{id}", f"heroes.{calling.hero}", "journey", "rules"
            yield Unmet(places, f"no {id} can set out on an expedition: {error}")
