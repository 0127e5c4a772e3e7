"""What a plan's words name, which of its lines have been followed, and what it has done before a fight."""

from collections.abc import Iterator, Sequence

from engine.events import Acted, Followed, Log
from engine.model.creature import Creature
from engine.model.sheet import Ability, Sheet
from engine.model.state import State
from engine.names import slug
from engine.rules.costs.price import charge, pay_health_and_risks, try_quote
from engine.rules.creatures.targeting import allowed, standing
from engine.rules.deeds.resolve import resolve
from engine.rules.fight.aftermath import settle
from engine.schema.effects import Heal, Inflict, Restore
from engine.schema.features import Limit
from engine.schema.plans import Order

HOUR = 600
"""In rounds."""
ANY_POTION = "healing-potion"


def deeds_named(sheet: Sheet, words: Sequence[str]) -> tuple[list[Ability], str]:
    """The deed that the longest run of words names, and the id that the rest make."""
    for size in range(len(words), 0, -1):
        id, rest = slug(" ".join(words[:size])), words[size:]
        found = [sheet.abilities[id]] if id in sheet.abilities else []
        if id == ANY_POTION:
            found += [each for each in sheet.abilities.values() if each.item == "potion" and each.heals]
        if found:
            return found, slug(" ".join(rest[1:] if rest[1:] and rest[0] == "on" else rest))
    return [], ""


def is_pointless(ability: Ability, target: Creature) -> bool:
    """All that it would do to the target is done already."""
    effects = ability.payload.effects if ability.payload and not ability.force else ()
    kept = [each for each in effects if isinstance(each, Inflict | Heal | Restore)]
    return bool(kept) and all(
        target.has(each.condition) if isinstance(each, Inflict) else target.hit_points >= target.max_hp
        for each in kept
    )


def mark_of(line: int, order: int | None = None) -> tuple[Limit, str]:
    """What a creature notes of an order that it has followed this turn, or of a line in this fight."""
    return ("once-a-fight", f"plan/{line}") if order is None else ("once-a-round", f"plan/{line}/{order}")


def has_begun(creature: Creature, line: int) -> bool:
    """Whether it has followed any order of that line this turn."""
    return any(key.startswith(f"plan/{line}/") for _, key in creature.fired)


def note_followed(creature: Creature, line: int, order: int, log: Log) -> None:
    if not has_begun(creature, line):
        log.append(Followed(creature.id, line))
    creature.fired = (*dict.fromkeys((*creature.fired, mark_of(line), mark_of(line, order))),)


def prepare(state: State, ambush: int | None, log: Log) -> None:
    """Each `before` line is done and paid for. A side that is surprised has only what lasts for hours."""
    planners = [each for each in state.creatures.values() if each.sheet.profile.plan]
    for doer in (each for each in planners if each.side or not state.tracked):
        for number, line in enumerate(doer.sheet.profile.plan):
            told = len(log)
            for order in line.orders if line.before else ():
                for ability, target in _aims(state, doer, order):
                    if ambush in (None, doer.side) or _lasts_for_hours(ability):
                        _do(state, doer, ability, target, log)
            if len(log) > told:
                log.insert(told, Followed(doer.id, number))


def _aims(state: State, doer: Creature, order: Order) -> Iterator[tuple[Ability, Creature]]:
    abilities, whom = deeds_named(doer.sheet, order.words)
    side = standing(state, doer.side)
    targets = side if whom in ("all", "everyone") else [each for each in side if each.id == whom]
    for ability in (each for each in abilities[:1] if each.deed.aim in ("self", "ally")):
        yield from ((ability, each) for each in ([doer] if whom in ("", "self", "me") else targets))


def _lasts_for_hours(ability: Ability) -> bool:
    effects = ability.payload.effects if ability.payload else ()
    return any(isinstance(each, Inflict) and each.lasts and each.lasts.mean >= HOUR for each in effects)


def _do(state: State, doer: Creature, ability: Ability, target: Creature, log: Log) -> None:
    price = try_quote(state, doer, ability) if doer.able and not is_pointless(ability, target) else None
    if price and not price.overcast and not price.hp and allowed(state, doer, ability, target):
        state.active = doer.id
        log.append(
            Acted(doer.id, ability.id, ability.name, target.id, ability.fuel, price, ability.deed.area)
        )
        charge(state, doer, ability, price, log)
        resolve(state, doer, ability, target, log)
        pay_health_and_risks(state, doer, price, log)
        settle(state, log)
