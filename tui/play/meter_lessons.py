"""A new player meets the meters one at a time, each with a line on what it is for."""

from collections.abc import Collection, Iterable

from engine import State
from engine.model.sheet import Price

LESSONS = {
    "hp": "HP is health: at 0 a hero falls. Over each foe is its plan. Enter acts.",
    "sp": "SP is stamina. Blows cost it, hit or miss; with none left they cost HP.",
    "mp": "MP is magic. Magical feats and improvising cost it; with none left, HP.",
    "open": "AP is anima, which spells cost. Only a leyline or a well gives it back.",
    "reserve": "The reserve is anima's lower half: to spend it, save on Will or tire.",
}
"""By the kind of gauge, in the order that they are taught."""
ALL_SEEN = tuple(f"meter:{kind}" for kind in LESSONS)
"""As the settings keep them."""
FIRST_HINT = "F1"
LATEST_ROUND = 4
"""From here on the rest come in unasked, so that none stays hidden from a player who never spends it."""


def unmet(hints_seen: Collection[str]) -> frozenset[str]:
    """Whoever had a fight's first hint without the first lesson has played with every meter in view."""
    if FIRST_HINT in hints_seen and "meter:hp" not in hints_seen:
        return frozenset()
    return frozenset(kind for kind in LESSONS if f"meter:{kind}" not in hints_seen)


def paid_from(price: Price | None) -> set[str]:
    if price is None:
        return set()
    anima = price.ap or price.overcast or any(price.pools)
    amounts = {"sp": price.sp, "mp": price.mp, "open": anima, "reserve": price.reserve}
    return {kind for kind, amount in amounts.items() if amount}


def overdue(state: State) -> set[str]:
    if state.round < LATEST_ROUND:
        return set()
    casts = any(hero.sheet.ap for hero in state.heroes)
    return {*state.book.rules.point_meters, *(("open", "reserve") if casts else ())}


def next_lesson(waiting: Collection[str], *mattering: Iterable[str]) -> str | None:
    """Health first, and then a meter from the first of these groups that has a new one."""
    groups = ({"hp"}, *map(set, mattering))
    return next((kind for group in groups for kind in LESSONS if kind in group and kind in waiting), None)
