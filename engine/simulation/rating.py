"""What can be said of an encounter without playing it: its CR by the book, and what it lacks (P10)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Literal

from attrs import frozen

from engine.ai.plans import ANYONE
from engine.model.creature import Creature
from engine.model.state import Scenario
from engine.names import did_you_mean, slug
from engine.rules.fight.orders import deeds_named
from engine.schema.challenge import SMALL_CRS, cr_steps, xp_for
from engine.schema.plans import PICKS

DIFFICULTIES = ("easy", "average", "challenging", "hard", "epic", "beyond epic")
MAX_CR = 40
SMALL_PARTY, LARGE_PARTY = 3, 6


@frozen
class Gap:
    creature: str
    name: str
    weight: Literal["major", "minor"]
    favours: Literal["party", "enemies"]
    """The side that its absence helps."""
    needs: str | None


@frozen
class Rating:
    cr: float
    xp: int
    apl: int

    @property
    def difficulty(self) -> str:
        """By the printed table, which runs from one below the party's level to three above."""
        above = cr_steps(self.cr) - self.apl
        return "trivial" if above < -1 else DIFFICULTIES[min(above + 1, len(DIFFICULTIES) - 1)]


def is_on_the_line(scenario: Scenario) -> bool:
    return all(leg.ground for leg in scenario.legs if leg.enemies)


def gaps_among(creatures: Iterable[Creature], on_the_line: bool = False) -> list[Gap]:
    """Weightiest first. What no fight can bring into play is left out."""
    found = {
        Gap(
            each.sheet.profile.name,
            gap.name,
            gap.weight,
            "party" if bool(each.side) != gap.weakness else "enemies",
            gap.needs,
        ): None
        for each in creatures
        for gap in each.sheet.profile.gaps
        if gap.needs != "setting" and not (on_the_line and gap.needs == "distance")
    }
    return sorted(found, key=lambda each: (each.weight, bool(each.needs)))


def misses_something_major(creatures: Iterable[Creature], on_the_line: bool) -> bool:
    return any(each.weight == "major" for each in gaps_among(creatures, on_the_line))


def rate(party: Sequence[Creature], enemies: Sequence[Creature]) -> Rating | None:
    """None unless every enemy has a CR. The encounter's is the one whose XP is nearest to their sum."""
    ratings = [each.sheet.cr for each in enemies]
    if not party or not ratings or None in ratings:
        return None
    xp = sum(xp_for(each or 0) for each in ratings)
    cr = min([*SMALL_CRS, *range(1, MAX_CR + 1)], key=lambda each: abs(xp_for(each) - xp))
    level = int(fmean(each.sheet.hd for each in party) + 0.5)
    return Rating(round(cr, 2), xp, max(1, level + (len(party) >= LARGE_PARTY) - (len(party) <= SMALL_PARTY)))


def lacking(scenario: Scenario) -> list[str]:
    """Where a creature is not what its writer thinks: its sheet's notes, and a CR with no figures."""
    everyone = *scenario.party, *(foe for leg in scenario.legs for foe in leg.enemies)
    found = dict.fromkeys(note for each in everyone for note in each.sheet.notes)
    for sheet in (foe.sheet for leg in scenario.legs for foe in leg.enemies):
        profile = sheet.profile
        if (
            profile.cr
            and not sheet.classes
            and (keys := [key for key in ("hp", "ac") if getattr(profile, key) is None])
        ):
            found[f"{profile.name} has a cr but no {' or '.join(keys)}, so it gets the default."] = None
    return [*found, *dict.fromkeys(note for each in everyone for note in idle_lines(each, scenario))]


def idle_lines(creature: Creature, scenario: Scenario) -> Iterator[str]:
    """A line that names what is not there is no fault, since a plan outlives a fight and a spell list."""
    sheet, name = creature.sheet, creature.sheet.profile.name
    if not sheet.profile.plan:
        return
    everyone = *scenario.party, *(foe for leg in scenario.legs for foe in leg.enemies)
    names = {*PICKS, *ANYONE, "self", "me", "all", "everyone"}
    names |= {id for each in everyone for id in (each.id, slug(each.sheet.profile.name))}
    later = {id for each in sheet.book.conditions.values() for id in each.grants}
    for line in sheet.profile.plan:
        named = [line.focus, *(each.name for each in line.clauses)]
        named += [
            slug(" ".join(each.words).partition("with ")[0]) for each in line.orders if each.verb == "charge"
        ]
        for words in (each.words for each in line.orders if each.verb in ("use", "cast")):
            deeds, whom = deeds_named(sheet, words)
            named.append(re.sub(r"^at-\d*", "", whom))
            if not deeds and slug(words[0]) not in later:
                advice = did_you_mean(slug(words[0]), sheet.abilities)
                yield f'{name} has no "{words[0]}", and so passes over "{line.text}".{advice}'
        for whom in (each for each in named if each not in names):
            yield f'Nobody here is called "{whom}", so {name} passes over "{line.text}".'
