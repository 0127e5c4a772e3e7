"""What a deed is worth to its doer, in points of health, from quotes and expected values."""

from functools import lru_cache
from typing import NamedTuple, assert_never

from engine.ai.threat import HORIZON, parts_of, removal, revenge, threat, upkeep
from engine.model.creature import Creature
from engine.model.sheet import Ability, Payload, Price, Sheet
from engine.model.situation import Situation
from engine.model.state import State
from engine.queries.forecast import death_chance, tiring_chance
from engine.queries.outcomes import Outcomes
from engine.rules.costs.price import try_quote
from engine.rules.creatures.conditions import immune_to
from engine.rules.creatures.health import is_deathless, to_fell
from engine.rules.creatures.targeting import room_to_summon
from engine.rules.deeds.effects import destination, healing_dice, is_cured, marks_after, meant_for
from engine.rules.deeds.manoeuvres import binding, escape_chance
from engine.schema import effects as fx
from engine.schema.conditions import Condition
from engine.schema.fields import TENTHS
from engine.sheets.build import enemy_sheet

DISABLED = 0.9
STEADY = (fx.Cure, fx.Dispel, fx.Alter, fx.Transform, fx.Inflict, fx.Grow)
"""Effects whose worth depends only on sheets and conditions."""


BY_HEALTH = (
    *STEADY,
    *(fx.Damage, fx.Heal, fx.Check, fx.Affliction, fx.AbilityDamage, fx.EnergyDrain, fx.Restoration),
    *(fx.TemporaryHp, fx.Hold, fx.Split, fx.Cover, fx.Slay, fx.Revive, fx.Move),
)
"""Effects whose worth depends on those, on the target's own health and rank, and on its `front_rank`."""


def front_rank(state: State, side: int) -> tuple[int, bool]:
    """Whether none, one or more stand in it, and whether any of them fights."""
    count, screens = 0, False
    for each in state.sides[side]:
        if each.rank == "front" and each.status == "up":
            count, screens = 2 if count else 1, screens or "fighting" not in each.stats.stops
    return count, screens


def is_relative(state: State, effect: fx.Effect, target: Creature) -> bool:
    """Whether its worth hangs on more than `BY_HEALTH`, such as on points."""
    if isinstance(effect, fx.Inflict):
        return bool(_ward(state, effect, target)) or any(
            is_relative(state, each, target) for each in effect.each_turn
        )
    within = effect.effects if isinstance(effect, fx.Check | fx.Affliction) else ()
    return not isinstance(effect, BY_HEALTH) or any(is_relative(state, each, target) for each in within)


def cost(state: State, doer: Creature, price: Price, thrift: float = 1.0) -> float:
    """Points grow dearer as a meter empties. `thrift` is how much it minds having them later."""
    sheet, level = doer.sheet, 1 + doer.sheet.level / 6
    total = price.sp * (0.7 - 0.5 * doer.sp / (sheet.sp or 1)) + price.mp * (
        0.7 - 0.4 * doer.mp / (sheet.mp or 1)
    )
    total = thrift * (total * level + 0.45 * price.ap / TENTHS)
    if price.hp:
        total += 1.2 * price.hp + (removal(doer) if price.hp >= doer.hp else 0)
    if not price.cost:
        return total
    total += 0.3 * price.burn / TENTHS
    risk = (2.0, 4.0, removal(doer), 0.0)[doer.fatigue] * tiring_chance(state, doer, price)
    if price.overcast:
        risk += 4 * level * min(price.overcast, 2) + death_chance(state, doer, price) * 4 * (
            sheet.hp + removal(doer)
        )
    return total + risk * (0.02 if sheet.profile.tactics == "reckless" else 1)


class Appraisal(NamedTuple):
    """What a deed does to one target, as far as sheets and conditions decide it. Tactics keep these."""

    harm: float
    ceiling: float
    """The most of the target's health that it can expect to take, as a share."""
    good: float
    """What its other effects do for the target."""
    live: tuple[tuple[float, fx.Effect], ...]
    """Effects whose worth hangs on meters and ranks, each with its chance of landing."""
    aside: float = 0.0
    """What the triggers that it sets off are worth to the doer, apart from what they do to the target."""
    hit: float = 0.0
    """The chance of its first attack roll."""


def worth(state: State, doer: Creature, ability: Ability, target: Creature) -> float:
    """What a deed's effect on one target is worth to its doer. Harm to a friend counts against it."""
    return as_things_stand(
        state, doer, appraise(state, doer, ability, target), target, stake_in(state, target)
    )


def stake_in(state: State, target: Creature) -> float:
    """What felling it is worth."""
    whole = removal(target)
    return max(whole / 4, whole - revenge(state, target))


def as_things_stand(state: State, doer: Creature, seen: Appraisal, target: Creature, stake: float) -> float:
    harm, ceiling, good, live, aside, _ = seen
    for chance, effect in live:
        good += chance * _good(state, doer, effect, target)
    if harm and target.status == "up" and (left := target.hp + target.temp_hp or to_fell(state, target)):
        # Taking the same share of a weaker or a fiercer foe is worth more, which focuses fire.
        share = harm / left
        good -= (share if share < ceiling else ceiling) * stake
    return aside + (good if target.side == doer.side else -good)


def appraise(state: State, doer: Creature, ability: Ability, target: Creature) -> Appraisal:
    asked = "hp paid" in doer.stats.facts or "hp paid" in target.stats.facts
    price = try_quote(state, doer, ability) if asked else None
    return _appraisal(Outcomes(state, doer, target, "mean").of_deed(ability, price.hp if price else 0))


def appraise_payload(state: State, doer: Creature, payload: Payload, target: Creature) -> Appraisal:
    return _appraisal(Outcomes(state, doer, target, "mean").of_payload(payload))


def _appraisal(outcomes: Outcomes) -> Appraisal:
    state, doer, target = outcomes.state, outcomes.doer, outcomes.target
    good, live, aside = 0.0, [], 0.0
    for effect, times in outcomes.landed.items():
        # What it is worth to stop an announced attack hangs on its maker's HP.
        if isinstance(effect, STEADY) and not (
            target.omen
            or (isinstance(effect, fx.Inflict) and (effect.printed or _ward(state, effect, target)))
        ):
            good += min(1.0, times) * _good(state, doer, effect, target)
        else:
            live.append(
                (times if isinstance(effect, fx.AbilityDamage | fx.EnergyDrain) else min(1.0, times), effect)
            )
    for payload, times in outcomes.on_doer.items():
        back = Outcomes(state, doer, doer, "mean").of_payload(payload)
        effects = sum(chance * _good(state, doer, effect, doer) for effect, chance in back.landed.items())
        aside += times * (effects - back.damage)
    for (bearer, fitted), times in outcomes.fired.items():
        ours = state.creatures.get(bearer, doer).side == doer.side
        aside += times * (0.5 if ours else -0.5) * sum(feat.force for feat in fitted.feats)
    ceiling = outcomes.hits[0] if len(outcomes.hits) == 1 else 1.0
    return Appraisal(
        outcomes.damage, ceiling, good, tuple(live), aside, outcomes.hits[0] if outcomes.hits else 0.0
    )


def _inflicting(state: State, effect: fx.Inflict, doer: Creature, target: Creature) -> float:
    condition = state.book.conditions[effect.condition]
    if not effect.printed or target.status != "up" or target.has(condition.id):
        return _condition_worth(condition, effect.rounds, target)
    turns = min(effect.lasts.mean if effect.lasts else HORIZON, 2 if effect.shake else HORIZON)
    if effect.until == "attack":  # it is lost as soon as its bearer does its job
        turns = min(turns, 1)
    stops = _stops(target.sheet, condition)
    if "standing" in stops or "fighting" in stops:
        return -removal(target) * turns / HORIZON
    own = sum(_good(state, doer, each, target) for each in effect.each_turn)
    value = (_condition_worth(condition, 1, target) + own) * turns
    if "actions" in stops and value < 0:
        # One who can't act for the rest of the fight is nearly as good as felled.
        return min(value, -removal(target) * DISABLED * turns / HORIZON)
    return value


def _sapping(effect: fx.AbilityDamage, target: Creature) -> float:
    """A share of the score is worth that share of the creature, besides what it takes off its rolls."""
    left = max(1, target.sheet.scores[effect.ability] - target.harm.lost(effect.ability))
    share = min(1.0, effect.dice.mean / left) * (
        0.3 if effect.floor else 1.0 if effect.ability in ("str", "con") else 0.6
    )
    return -share * removal(target)


def _condition_worth(condition: Condition, rounds: int | None, target: Creature) -> float:
    if target.status != "up" or target.has(condition.id) or immune_to(target, condition):
        return 0.0
    turns = min(rounds or condition.rounds or HORIZON, 2 if condition.shake else HORIZON)
    stops, damage = _stops(target.sheet, condition), parts_of(target.sheet, condition)[1]
    each = condition.worth * threat(target.sheet) + abs(damage)
    if "actions" in stops:
        each += removal(target) / 2 if target.omen else 0
    elif "words" in stops and not target.sheet.casters:
        each = 0.0
    return each * turns * (1 if condition.boon else -1)


@lru_cache(maxsize=1024)
def _stops(sheet: Sheet, condition: Condition) -> list[str]:
    return [word for each in parts_of(sheet, condition)[0] if each.stat == "stops" for word in each.of]


def _ward(state: State, effect: fx.Inflict, target: Creature) -> int:
    """The bonus that a condition gives to Fortitude saves against death effects alone."""
    return _death_bonus(target.sheet, state.book.conditions[effect.condition])


@lru_cache(maxsize=1024)
def _death_bonus(sheet: Sheet, condition: Condition) -> int:
    for each in parts_of(sheet, condition)[0]:
        if (
            each.stat == "fort"
            and isinstance(each.amount, int)
            and any("death" in one.words for one in each.tests)
        ):
            return each.amount
    return 0


def _warding(state: State, effect: fx.Inflict, target: Creature) -> float:
    """A ward against death is worth its share of a life, to one whom an announced attack is aimed at."""
    if not (bonus := _ward(state, effect, target)) or target.has(effect.condition):
        return 0.0
    doomed = any(foe.omen and foe.omen.target == target.id for foe in state.sides[1 - target.side])
    return bonus / 20 * 3 * removal(target) if doomed else 0.0


def _good(state: State, doer: Creature, effect: fx.Effect, target: Creature) -> float:
    """What an effect that lands does for the target."""
    book, sheet = state.book, target.sheet
    match effect:
        case fx.Damage():
            return -effect.dice.mean
        case fx.Inflict():
            return _inflicting(state, effect, doer, target) + _warding(state, effect, target)
        case fx.Move():
            return _moving(state, effect, target)
        case fx.Heal():
            return (
                _healing(target, healing_dice(effect, book.rules).mean) if target.hp < target.max_hp else 0.0
            )
        case fx.Check():
            return 0.5 * sum(_good(state, doer, each, target) for each in effect.effects)
        case fx.Affliction():
            later = sum(_good(state, doer, each, target) for each in effect.effects)
            return 0.7 * later if effect.every == "round" else 0.0
        case fx.AbilityDamage():
            return _sapping(effect, target) if target.status == "up" else 0.0
        case fx.EnergyDrain():
            left = max(1, sheet.hd - len(target.harm.levels))
            return -min(1.0, effect.dice.mean / left) * removal(target) if target.status == "up" else 0.0
        case fx.Restoration():
            lost = sum(target.harm.damage) + 2 * min(effect.levels, len(target.harm.levels))
            return min(lost, effect.dice.mean if effect.dice else lost) * 0.15 * threat(sheet)
        case fx.TemporaryHp():
            return 0.5 * max(0.0, effect.dice.mean - target.temp_hp) if target.status == "up" else 0.0
        case fx.Hold():
            return -book.conditions[effect.condition].worth * threat(sheet) if target.status == "up" else 0.0
        case fx.Escape():
            bond = binding(target)
            if bond is None:
                return 0.0
            each = bond.condition.worth * threat(sheet) - sum(
                _good(state, doer, one, target) for one in bond.each_turn
            )
            return 2 * each * escape_chance(Situation(state, target))
        case fx.Split():
            return HORIZON * threat(sheet)
        case fx.Cover():
            condition = book.conditions[effect.condition]
            bare = book.rules.worked_ground and not target.has(condition.id)
            return _condition_worth(condition, 2, target) if bare else 0.0
        case fx.Exert():
            return _exerting(state, effect, target)
        case fx.Intercept():
            coming = sum(foe.sheet.abilities[step.ability].force for foe, step in meant_for(state, target))
            # Half of the blows may land. It is worth it where that would fell the friend and not the doer.
            return removal(target) / 3 if target.hp <= coming / 2 and coming < doer.hp else 0.0
        case fx.Restore():
            if effect.meter == "hp":
                return _healing(target, effect.dice.mean)
            held, most = target.meter(effect.meter)
            return 0.5 * effect.dice.mean if held * 4 < most else 0.0
        case fx.Drain():
            held = target.meter(effect.meter)[0] // (TENTHS if effect.meter == "ap" else 1)
            rate = (1.5 if effect.meter == "ap" else 0.7) * (1.3 if effect.feeds else 1)
            return -min(held, effect.dice.mean) * rate
        case fx.Summon():
            called = min(effect.count, room_to_summon(state, doer))
            servant = enemy_sheet(effect.creature, book)
            value = called * ((HORIZON - 1) * threat(servant) + servant.hp / 2)
            return value if target.side == doer.side else -value
        case fx.Slay():
            return -1.5 * removal(target) if target.status == "up" else 0.0
        case fx.Revive():
            return sheet.hp + removal(target) if target.status == "dead" else 0.0
        case fx.Cure():
            ended = [each.condition for each in target.conditions if is_cured(effect, each.condition)]
            return 2 * threat(sheet) * sum(-each.worth if each.boon else each.worth for each in ended)
        case fx.Dispel():
            boons = sorted(
                each.condition.worth
                for each in target.conditions
                if each.condition.boon and each.condition.dispellable
            )
            if effect.spells:
                return -threat(sheet) * sum(boons[-max(1, int(effect.spells.dice.mean)) :])
            return -2 * threat(sheet) * sum(boons)
        case fx.Alter():
            alteration = book.alterations[effect.alteration]
            value = 0.0 if target.holds(alteration.id) else HORIZON * alteration.worth * threat(sheet)
            return value if alteration.helpful else -value
        case fx.Transform():
            if effect.into:
                return _condition_worth(book.conditions[effect.into], None, target)
            used = book.conditions[effect.condition]
            return used.worth * threat(sheet) * (-1 if used.boon else 1)
        case fx.Mark():
            return _marking(state, effect, target)
        case fx.Grow():
            return (
                HORIZON * 0.2 * threat(sheet)
                if {*effect.feats, *effect.traits} - {*sheet.profile.feats, *sheet.profile.traits}
                else 0.0
            )
        case _:
            assert_never(effect)


def _exerting(state: State, effect: fx.Exert, doer: Creature) -> float:
    """A meter is needed all day, so it is only thrown at a boss that it might finish."""
    points = getattr(doer, effect.meter)
    own = (effect.meter == "sp") == (doer.sheet.sp > doer.sheet.mp)
    bosses = [each for each in state.sides[1 - doer.side] if each.sheet.profile.boss and each.status == "up"]
    return (
        points if own and points > 5 and any(points / 2 < each.hp <= points + 5 for each in bosses) else 0.0
    )


def _marking(state: State, effect: fx.Mark, target: Creature) -> float:
    """A mark is worth what it switches on or off, such as regeneration."""
    marked = target.copy()
    marked.marks = marks_after(effect, target.marks)
    if not target.hp:
        return removal(target) * (is_deathless(state, marked) - is_deathless(state, target))
    return upkeep(state, marked) - upkeep(state, target)


def _healing(target: Creature, amount: float) -> float:
    amount = min(amount, target.max_hp - target.hit_points)
    if target.status == "dead" or (target.hp and target.status != "up"):
        return 0.0
    if amount <= target.negative_hp:
        return 0.5 * amount + 6 * target.dying
    if not target.hp:
        return amount + (HORIZON + target.failures * 2) * threat(target.sheet) + 6 * target.dying
    share = target.hp / target.max_hp
    return amount * (1.8 if share < 0.3 else 0.9 if share < 0.5 else 0.15)


def _moving(state: State, effect: fx.Move, target: Creature) -> float:
    rank = destination(effect, target)
    if state.ground:
        # A push costs a brawler its full attack, and nothing is gained by shoving anyone else.
        pushed = effect.to in ("other", "back") and target.status == "up"
        return (
            0.0
            if not pushed
            else -removal(target) / 2
            if target.omen
            else -0.2 * threat(target.sheet) * _brawler(target.sheet)
        )
    if rank == target.rank or target.status != "up":
        return 0.0
    if target.omen:
        return -removal(target) / 2
    brawler, (standing, screened) = _brawler(target.sheet), front_rank(state, target.side)
    if rank == "front":
        return threat(target.sheet) * (1.5 if brawler else -0.3) if screened else 0.0
    return threat(target.sheet) * (-0.7 if brawler else 0.3) if standing > 1 else 0.0


@lru_cache(maxsize=128)
def _brawler(sheet: Sheet) -> bool:
    return all(attack.melee for attack in sheet.attacks)
