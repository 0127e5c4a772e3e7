"""The books of one step, kept apart from the engine's: what its events say must be what its meters show."""

from math import inf

from engine import events as e
from engine.schema.fields import TENTHS


def _meters(creature):
    hp = 0 if creature.status == "dead" else creature.hit_points
    return {"hp": hp, "sp": creature.sp, "mp": creature.mp, "ap": creature.ap}


def audit(before, events, after):
    """Not for a GM's ruling or a new level, which set meters with no event to account for it."""
    meters = {id: _meters(each) for id, each in before.creatures.items()}
    lowest = -inf if before.book.rules.anvil else 0
    owed, temporary = {}, {id: each.temp_hp for id, each in before.creatures.items()}
    # CON and negative levels move HP with their maximum, and no event gives the amount.
    shifted = {
        id for id, each in before.creatures.items() if each.hp_shift != after.creatures.get(id, each).hp_shift
    }
    for event in events:
        if isinstance(event, e.FightBegan):
            return
        held = meters.get(getattr(event, "who", None))
        match event:
            case _ if held is None:
                pass
            case e.Acted(price=price) | e.Countered(price=price):
                if price.hp and not before.creatures[event.who].stats.can & BENT_PAYMENTS:
                    assert price.sp == held["sp"] or price.mp == held["mp"], "HP paid too soon"
                held.update(sp=held["sp"] - price.sp, mp=held["mp"] - price.mp, ap=held["ap"] - price.ap)
                assert not price.overcast or not held["ap"], "an overcast empties the pool"
                owed[event.who] = price.hp
            case e.Strained(hp=hp):
                assert hp == min(owed.pop(event.who), held["hp"])
                absorbed = min(hp, temporary[event.who])
                temporary[event.who] -= absorbed
                held["hp"] -= hp - absorbed
            case e.Harmed(amount=amount):
                absorbed = min(amount, temporary[event.who])
                temporary[event.who] -= absorbed
                held["hp"] = max(lowest, held["hp"] - amount + absorbed)
                assert held["hp"] == event.hp or event.who in shifted
            case e.Slipped() if lowest:
                held["hp"] -= 1
            case e.Bolstered():
                temporary[event.who] = event.temp_hp
            case e.Divided():
                held["hp"] = event.hp
            case e.Restored():
                held.update({meter: amount + getattr(event, meter) for meter, amount in held.items()})
            case e.Drained():
                held.update({meter: held[meter] - getattr(event, meter) for meter in ("sp", "mp", "ap")})
            case e.Stored(leaked=False):
                held["ap"] -= event.ap
            case e.Died() | e.Fell(cause="overexertion"):
                held["hp"] = 0
        if held:
            assert min(held["sp"], held["mp"], held["ap"]) >= 0 and held["hp"] >= lowest, event
            if held["hp"] <= 0:
                owed.pop(event.who, None)
    assert not any(owed.values()), f"HP is still owed: {owed}"
    for id in meters.keys() & after.creatures.keys():
        if id in shifted:
            del meters[id]["hp"]
        assert meters[id].items() <= _meters(after.creatures[id]).items(), (id, events)


BENT_PAYMENTS = {"either-meter", "blood-magic", "blood-reserve"}


def check_price(doer, ability, price):
    """V4 and A3, from the deed's own cost. Features that bend a price have scenes of their own."""
    if doer.stats.can & BENT_PAYMENTS or doer.stats.rare.keys() & {"sp-cost", "mp-cost", "spell-cost"}:
        return
    if ability.fuel != "ap":
        cut_short = ability.full and "full-attacks" in doer.stats.stops
        assert price.sp + price.mp + price.hp == min(
            ability.cost, doer.sheet.single.cost if cut_short else 99
        )
        assert not (price.sp and price.mp) and not (price.hp and ability.heals)
    elif ability.casting.level:
        assert price.cost == (1 + ability.casting.level) * TENTHS + price.burn
        lacks = price.cost - sum(price.pools) > doer.ap
        assert bool(price.overcast) == lacks
        assert price.ap == (doer.ap if lacks else price.cost - sum(price.pools))


def check_who_acts(before, events):
    """Nobody acts who is dead, down or gone. What fires on a death is not an act."""
    out = {id for id, each in before.creatures.items() if each.status != "up"}
    for event in events:
        match event:
            case e.FightBegan():
                out &= {hero.id for hero in before.heroes}
            case e.Fell() | e.Died() | e.Left():
                out.add(event.who)
            case e.Rose() | e.Arrived():
                out.discard(event.who)
            case e.Acted() | e.Guarded() | e.Foretold() | e.Countered() | e.Asked():
                assert event.who not in out, event
