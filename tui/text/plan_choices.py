"""The pick lists from which the builder makes a line of a plan."""

from collections.abc import Iterator

from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.state import Scenario
from engine.names import slug
from engine.schema.plans import Conduct, Flight

WHEN = {
    "if round 1: ": "In the first round",
    "if round 2: ": "In the second round",
    "if round 3: ": "In the third round",
    "once: ": "Once a fight, as soon as it can",
    "": "Whenever it can",
    "if ally below 30%: ": "An ally is below 30% of its HP",
    "if ally down: ": "An ally is down",
    "if self below 50%: ": "It is below half its HP",
    "if self below 25%: ": "It is below a quarter of its HP",
    "if foe adjacent: ": "A foe is beside it",
    "if no foe adjacent: ": "No foe is beside it",
    "if 3 foes: ": "Three foes or more stand",
    "if foe flying: ": "A foe is flying",
    "if foe below 30%: ": "A foe is below 30% of its HP",
    "if self ap above 50%: ": "It has over half its AP",
}
"""Each is how a line begins, and what that means."""
PREFERRED = {
    "nearest": "The nearest",
    "weakest": "The one with the fewest HP",
    "strongest": "The most dangerous",
    "casters": "Spellcasters",
    "attacker": "Whoever hit it last",
}
OTHER_ORDERS = {"charge": "Charge", "guard": "Guard", "flee": "Flee", "end": "Do nothing"}


RUNS: dict[Flight, str] = {
    "when-losing": "runs once the fight looks lost",
    "never": "never runs",
    "one-down": "runs once a hero is down",
    "half-down": "runs once half of it is down",
    "one-dead": "runs once a hero is dead",
    "half-hp": "runs once it has lost half its HP",
}


def conduct_words(conduct: Conduct) -> str:
    kept = conduct.holds_back
    return f"The party {RUNS[conduct.runs]}" + (
        "." if kept is None else f", and holds back {kept:.0%} of its AP and daily powers."
    )


def order_for(ability: Ability) -> str:
    return f"{'cast' if ability.casting and not ability.item else 'use'} {ability.id}"


def deeds_of(creature: Creature, before: bool) -> list[Ability]:
    """Spells first, from the highest level."""
    found = [each for each in creature.sheet.abilities.values() if not before or each.deed.aim != "foe"]
    return sorted(found, key=lambda each: -each.casting.level if each.casting and not each.item else 1)


def targets_of(
    creature: Creature, ability: Ability | None, scenario: Scenario, before: bool
) -> dict[str, str]:
    """By the words that end the line. With no ability, for a `focus` or a charge."""
    sides = scenario.party, [each for leg in scenario.legs for each in leg.enemies]

    def named(side: int) -> Iterator[tuple[str, str]]:
        profiles = (each.sheet.profile for each in sides[side] if each.sheet is not creature.sheet)
        return ((slug(each.name), each.name) for each in profiles)

    if ability is None or ability.deed.aim == "foe":
        return {"": "Whoever is best", **PREFERRED, **dict(named(1 - creature.side))}
    if ability.deed.aim == "self":
        return {"": "Itself"}
    first = {"": "Itself", "all": "Everyone"} if before else {"": "Whoever is best", "self": "Itself"}
    return first | dict(named(creature.side))
