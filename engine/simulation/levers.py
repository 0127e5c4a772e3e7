"""Single changes to a scenario, to be ranked by how far each moves the odds."""

from collections import Counter
from collections.abc import Callable, Iterator

from attrs import evolve

from engine.errors import RuleError
from engine.model.creature import PARTY, Creature
from engine.model.sheet import Sheet
from engine.model.state import Scenario
from engine.schema.features import Modifier, Stat
from engine.schema.gear import Template
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.spawning import spawn
from engine.simulation.tally import Tally

BONUS, SURE = 2, 60
"""What a good spell or item adds, and an initiative that always wins."""
MOST_SPELLS, MOST_POWERS = 3, 4
SAVES: dict[Stat, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}


def levers(scenario: Scenario, total: Tally) -> dict[str, Scenario]:
    """By what each is called. `total` tells which spells and powers are used."""
    found = {
        "The party wins initiative": _with_bonus(scenario, "initiative", SURE),
        "The foes win initiative": _with_bonus(scenario, "initiative", -SURE),
        f"The party has +{BONUS} AC": _with_bonus(scenario, "ac", BONUS),
    }
    for save, name in SAVES.items():
        if total.saves[save]:
            found[f"The party has +{BONUS} {name}"] = _with_bonus(scenario, save, BONUS)
    for side, most in (PARTY, MOST_SPELLS), (1 - PARTY, MOST_POWERS):
        ranked = sorted(_removals(scenario, side, total), key=lambda each: -each[0])
        for _, name, sheet, profile in ranked[:most]:
            try:
                found[name] = _with_sheets(scenario, {sheet: build_sheet(profile, scenario.book)}.get)
            except RuleError:  # something else of its own needs it
                continue
    return found


def _everyone(scenario: Scenario) -> list[Creature]:
    return [*scenario.party, *(each for leg in scenario.legs for each in leg.enemies)]


def _with_sheets(scenario: Scenario, other: Callable[[Sheet], Sheet | None]) -> Scenario:
    def again(creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
        return tuple(
            evolve(spawn(sheet, each.side, (), scenario.book), id=each.id, name=each.name)
            if (sheet := other(each.sheet))
            else each
            for each in creatures
        )

    then = tuple(evolve(leg, enemies=again(leg.enemies)) for leg in scenario.then)
    return evolve(scenario, party=again(scenario.party), enemies=again(scenario.enemies), then=then)


def _with_bonus(scenario: Scenario, stat: Stat, amount: int) -> Scenario:
    """As a template, since that goes on top of whatever totals a file sets."""
    bonus = Template(id="", name="Bonus", text="", cr=0, modifiers=(Modifier(stat=stat, amount=amount),))
    book = evolve(scenario.book, templates={**scenario.book.templates, "": bonus})
    sheets = {
        each.sheet: build_sheet(
            evolve(each.sheet.profile, templates=(*each.sheet.profile.templates, "")), book
        )
        for each in scenario.party
    }
    return _with_sheets(evolve(scenario, book=book), sheets.get)


def _removals(scenario: Scenario, side: int, total: Tally) -> Iterator[tuple[float, str, Sheet, Profile]]:
    """Each spell, and for a foe each power, with a guess at its weight, and the profile without it."""
    for sheet in dict.fromkeys(each.sheet for each in _everyone(scenario) if each.side == side):
        profile, name = sheet.profile, sheet.profile.name
        used = Counter({deed: times / total.runs for (who, deed), times in total.used.items() if who == name})
        for id in (*profile.spells, *profile.spell_like):
            spell = sheet.abilities.get(id)
            if spell and spell.casting and spell.casting.level and used[spell.name]:
                weight = min(1.0, used[spell.name]) * (1 + spell.casting.level / 2)
                yield weight, f"{name} has no {spell.name.lower()}", sheet, _without_spell(profile, id)
        if side == PARTY:
            continue
        for feature in profile.features:
            names = {feature.name, *(each.name for each in feature.actions)}
            felt = sum(used[each] for each in names) + any(
                who == name and deed.capitalize() in names for who, deed in total.causes
            )
            if felt or feature.triggers:
                without = evolve(
                    profile, features=tuple(each for each in profile.features if each is not feature)
                )
                yield 1 + 3 * min(1.0, felt), f"{name} has no {feature.name.lower()}", sheet, without
        if profile.dr:
            yield 3, f"The party gets past {name}'s DR", sheet, evolve(profile, dr=0)
        if profile.regeneration:
            yield 3, f"{name} does not regenerate", sheet, evolve(profile, regeneration=0)


def _without_spell(profile: Profile, id: str) -> Profile:
    def rest(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in ids if each != id)

    return evolve(
        profile,
        spells=rest(profile.spells),
        attuned=rest(profile.attuned),
        second_nature=rest(profile.second_nature),
        spell_like={key: uses for key, uses in profile.spell_like.items() if key != id},
    )
