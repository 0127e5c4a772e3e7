"""What an option is worth to a careful party, in coin."""

from engine.expedition.answers import terms_of
from engine.expedition.growth import replaced, spell_worth, suits
from engine.expedition.recruits import callings_of
from engine.expedition.run import Run
from engine.model.creature import Creature
from engine.rng import stream
from engine.schema import effects as fx
from engine.schema.features import Attachment
from engine.schema.fields import TENTHS
from engine.schema.gear import Item, Trait
from engine.schema.journey import Gain, Option
from engine.sheets.refresh import fitted_to
from engine.sheets.totals import add_up, fixed

HERO = 400.0
POWERS = {"arcane-potency": 60.0, "divine-potency": 60.0, "flexible-counterspell": 5.0}


def option_worth(run: Run, option: Option) -> float:
    terms = terms_of(run, option)
    doer, price = terms.doer, terms.price
    gained = terms.chance * _gain(run, option.gain, doer, named=bool(option.hero))
    lost = (1 - terms.chance) * _gain(run, option.loss, doer) if terms.chance < 1 else 0.0
    # Coin that is never spent is worth nothing, so it counts for less near the end.
    thrift = 0.8 - 0.25 * run.land
    return gained + lost - thrift * option.price - 0.8 * (price.sp + price.mp) - 2 * price.hp


def _gain(run: Run, gain: Gain, doer: Creature, *, named: bool = False) -> float:
    book, living = run.book, run.living
    calling = callings_of(book)[run.callings[doer.id]]
    worth = gain.coin * 0.8 + 3.0 * gain.xp + 25.0 * gain.nights + 35.0 * bool(gain.find) - 45.0 * gain.fight
    worth += gain.rations * (9 if run.rations < 2 * len(living) else 3) + HERO * (gain.recruit or gain.revive)
    worth += gain.lanterns * 22.0 * sum(hero.sheet.ap >= TENTHS * hero.sheet.level for hero in living)
    for hero in living if gain.whom == "party" else [doer]:
        for meter, whole in ("hp", 40.0), ("sp", 12.0), ("mp", 12.0), ("ap", 35.0):
            held, most = getattr(hero, meter), getattr(hero.sheet, meter)
            worth += whole * max(-held / most, min(1 - held / most, getattr(gain, meter))) if most else 0
        if gain.condition:
            worth += 50 * (condition := book.conditions[gain.condition]).worth * (1 if condition.boon else -1)
        if gain.alteration:
            worth += 100 * (change := book.alterations[gain.alteration]).worth * (1 if change.helpful else -1)
    if gain.item:
        item = book.items[gain.item]
        takers = [doer] if named else [hero for hero in living if suits(book, hero, item)]
        worth += max((_item(run, hero, item) for hero in takers), default=0.0)
    if gain.spell:
        worth += 3 * spell_worth(book.spells[gain.spell])
    if gain.feat:
        worth += 36.0 - 3 * (*calling.learns, gain.feat).index(gain.feat)
    if gain.trait and any(gain.trait in path.steps for path in calling.paths):
        worth += 45.0 + _fancy(run, gain.trait)
    elif gain.trait:
        worth += _gear_worth(doer, book.traits[gain.trait])
    if gain.relic:
        # Tactics can't tell what a relic is worth, so each run has its own taste, and spreads them out.
        worth += 40.0 + _fancy(run, gain.relic) - 10 * named * len(doer.sheet.profile.relics)
    worth += 28.0 * bool(gain.material) + 20.0 * bool(gain.twist) - 100.0 * (gain.find == "points")
    if gain.power:
        worth += POWERS.get(gain.power, 70.0 if doer.sheet.profile.rank == "front" else 5.0)
    if gain.attribute:
        worth += 30.0 - 5 * (*calling.attributes, "con", gain.attribute).index(gain.attribute)
    return worth - (0 if gain.stamina is None else abs(gain.stamina - calling.stamina))


def _fancy(run: Run, id: str) -> float:
    return stream(run.seed, f"fancy {id}") % 100 / 10


def features_worth(hero: Creature, attachment: Attachment) -> float:
    """What the features of some gear or an alteration are worth, in coin."""
    stats = add_up({}, fitted_to(hero.sheet, attachment))
    front = hero.sheet.profile.rank == "front"
    armed = front or hero.sheet.sp > hero.sheet.mp
    guard = stats.ac + stats.armour + stats.natural + 2.2 * stats.dr + stats.blur / 10
    riders = [effect for each in stats.triggers.get("hit", ()) for effect in each.trigger.effects]
    extra = sum(each.dice.mean for each in riders if isinstance(each, fx.Damage) and not each.kinds)
    blows = 1.3 * stats.attack + stats.damage + extra
    sometimes = sum(amount for some in stats.situational.values() for _, amount in fixed(some))
    return (
        guard * (16 if front else 6)
        + blows * (12 if armed else 1)
        + 3 * (stats.fort + stats.ref + stats.will)
        + 2 * stats.initiative
        + sometimes / 3
        + sum(stats.resist.values())
        - 25 * len(stats.vulnerable)
    )


def _gear_worth(hero: Creature, piece: Trait) -> float:
    return (
        features_worth(hero, piece)
        + 7 * piece.ap
        + 3 * piece.mp
        + 3 * piece.bonus_cap
        + 25 * bool(piece.attunes)
    )


def _item(run: Run, hero: Creature, item: Item) -> float:
    sheet = hero.sheet
    if item.kind == "potion":
        return (30.0 if any(run.book.feats[id].heals for id in item.feats) else 12.0) - len(
            sheet.profile.items
        ) / 2

    def whole(item: Item | None) -> float:
        if item is None:
            return 0.0
        worth = _gear_worth(hero, item) + 5 * item.capacity * (1 - item.leak / 2)
        if (
            item.damage
            and item.ranged == (sheet.profile.rank == "back")
            and (not item.ranged or sheet.sp > sheet.mp)
        ):
            dice = item.damage.mean * (1 + sheet.training.base_attack // run.book.rules.base_attack_per_die)
            nimble = item.ranged or (item.finesse and sheet.scores["dex"] > sheet.scores["str"])
            worth += 10 * (
                dice + 2.3 * (item.enhancement + sheet.training.modifiers["dex" if nimble else "str"])
            )
        return worth

    return whole(item) - whole(replaced(run.book, sheet.profile, item))
