"""Small phrases that the log, the previews and the sheets share."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import get_args

from engine.dice import Dice
from engine.model.creature import Creature
from engine.model.sheet import Price
from engine.model.state import State
from engine.schema.fields import ATTRIBUTES, TENTHS, Manoeuvre, Tenths
from engine.simulation.rating import Rating
from engine.simulation.tally import Odds

TESTS = {"fort": "Fortitude", "ref": "Reflex", "will": "Will", "level": "caster"}
TESTS |= {each: each.replace("-", " ") for each in get_args(Manoeuvre)}
OUTCOMES = {
    "victory": "Victory. No foe is left standing.",
    "defeat": "Defeat. No hero is left standing.",
    "retreat": "The party retreats in good order, and carries its fallen out.",
    "fled": "The party has fled.",
    "stalemate": "Stalemate. Neither side can finish it.",
}


def test_name(test: str) -> str:
    return TESTS.get(test, test.upper())


def anima(tenths: Tenths) -> str:
    return f"{tenths / TENTHS:g}"


def percent(chance: float) -> str:
    """Never rounds a doubt into a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def margin(odds: Odds) -> str:
    """In points. A rate of none or all can be wrong only one way."""
    width = 100 * (odds.high - odds.low)
    return f"±{ceil(width / 2)}" if 0 < odds.rate < 1 else f"{'−' if odds.rate else '+'}{ceil(width)}"


def interval(odds: Odds) -> str:
    low, high = percent(odds.low), percent(odds.high)
    return f"{low}–{high}" if high[0].isdigit() else f"{low} to {high}"


def odds_range(odds: Odds) -> str:
    return f"{percent(odds.rate)} (95% interval {interval(odds)})"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def dice_span(dice: Dice) -> str:
    return span(dice.low, dice.high)


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def store_change(plural: str, amount: int) -> str:
    """`+2 rations`, or `-1 night`."""
    return f"{amount:+} {plural.removesuffix('s') if abs(amount) == 1 else plural}"


def ordinal(number: int) -> str:
    return ("first", "second", "third")[number - 1] if number <= 3 else "further"


def amounts(hp: int = 0, sp: int = 0, mp: int = 0, ap: Tenths = 0) -> str:
    parts = [f"{amount} {meter}" for amount, meter in ((hp, "HP"), (sp, "SP"), (mp, "MP")) if amount]
    return listed(parts + ([f"{anima(ap)} AP"] if ap else []))


def price_tag(price: Price) -> str:
    parts = [
        f"{amount} {meter}"
        for amount, meter in ((price.sp, "SP"), (price.mp, "MP"), (price.hp, "HP"))
        if amount
    ]
    if price.cost >= TENTHS or (price.ap and not price.overcast):
        parts.append(f"{anima(price.cost)} AP")
    return " + ".join(parts) or "free"


def calling(creature: Creature) -> str:
    """`wizard 3 / cleric 2`, or a monster's kind."""
    sheet = creature.sheet
    return " / ".join(f"{id} {level}" for id, level in sheet.classes.items()) or sheet.kind


def standing_of(creature: Creature) -> str:
    """One or two words for a creature that is not up."""
    if creature.status == "gone":
        return creature.fate.cause if creature.fate else "gone"
    if creature.status == "dead":
        return "dead"
    if creature.dying:
        return "dying"
    if creature.hp and creature.fate and creature.has(creature.fate.cause):
        return creature.fate.cause
    return "unconscious" if creature.hp else "stable" if creature.hero else "regrowing"


def health_in_words(creature: Creature) -> str:
    if creature.status != "up":
        return standing_of(creature)
    return "unhurt" if creature.hp == creature.max_hp else "bloodied" if creature.hurt else "hurt"


def meter_words(creature: Creature) -> str:
    points = [
        f"{name.upper()} {creature.meter(name)[0]}/{creature.meter(name)[1]}"
        for name in creature.sheet.book.rules.point_meters
    ]
    return "  ".join([f"HP {creature.hit_points}/{creature.max_hp}", *points])


def harm_words(creature: Creature) -> list[str]:
    """Its lost ability points, negative levels and afflictions."""
    harm = creature.harm
    words = [f"−{harm.lost(name)} {name.upper()}" for name in ATTRIBUTES if harm.lost(name)]
    words += [f"−{counted(len(harm.levels), 'level')}"] if harm.levels else []
    return words + [each.affliction.name for each in creature.afflictions]


def lasting_words(creature: Creature) -> list[str]:
    return [*([f"{creature.temp_hp} temporary HP"] if creature.temp_hp else []), *harm_words(creature)]


def fate_of(state: State, creature: Creature) -> str:
    """What became of a creature that is not up, and of what."""
    fate = creature.fate
    if fate is None:
        return standing_of(creature)
    by = state.creatures.get(fate.by or "")
    if creature.status == "gone":
        return f"yielded to {by.name}" if by else fate.cause
    cause = f"{by.name}'s {fate.cause}" if by else fate.cause
    if creature.status == "dead":
        return f"killed by {cause}" + (", a death effect" if fate.death_effect else "")
    return f"felled by {cause}"


def refill_line(state: State) -> str:
    site = state.site
    if site.dead:
        return "Dead zone: no arcane spells"
    if (source := site.best) is None:
        return "No source near: no refill"
    where = "carried" if source.carried else f"{round(source.distance(site.at), 1):g} mi"
    return f"{source.name} {where}: refills {site.share:.0%}"


def roster(creatures: Sequence[Creature]) -> str:
    kinds = Counter(each.sheet.profile.name for each in creatures)
    return listed([name + (f" ×{count}" if count > 1 else "") for name, count in kinds.items()])


def abridged(text: str, letters: int) -> str:
    """Where it is too long, the deed and how it ended matter more than what came between."""
    sentences = re.split(r"(?<=\.) ", text)
    while len(sentences) > 2 and len(" ".join(sentences)) > letters:
        del sentences[1]
    return " ".join(sentences)


def place_words(at: int, height: int = 0) -> str:
    return f"{at} ft".replace("-", "−") + (f", {height} up" if height else "")


def stretch_words(start: int, end: int) -> str:
    return (
        f"at {place_words(end)}" if start == end else f"from {start} to {place_words(end)}".replace("-", "−")
    )


def rating_words(rating: Rating) -> str:
    return f"CR {rating.cr:.2g}, {rating.difficulty}"


def as_markdown(text: str) -> str:
    """Plain text that Markdown leaves as it is."""
    escaped = re.sub(r"[\\`*_\[\]|#~$!]|(?<=\w):(?=\S)|(?<=www)\.|^[-+=]", r"\\\g<0>", text)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
