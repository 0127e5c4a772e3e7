"""What an option costs and risks, and what comes of taking it."""

from attrs import evolve, frozen

from engine.errors import Refusal
from engine.events import Acted, Log, Noted, Purpose
from engine.expedition.growth import enlist, improve, level_up, spell_worth, spells_for
from engine.expedition.questions import gear_found, raisable
from engine.expedition.recruits import callings_of
from engine.expedition.run import MAX_HEROES, Question, Run
from engine.model.creature import Creature
from engine.model.sheet import Price
from engine.rules.costs.price import pay_health_and_risks, quote, quote_points
from engine.rules.creatures.checks import check_bonus, check_chance, passes
from engine.rules.creatures.conditions import alter, inflict
from engine.rules.creatures.health import restore
from engine.schema.fields import Attribute, Meter
from engine.schema.journey import Calling, Gain, Option
from engine.sheets.composing import compose

SPELLS_WEIGHED = 4
METERS: tuple[Meter, ...] = ("hp", "sp", "mp", "ap")


@frozen
class Terms:
    """Who would take an option, and at what odds. With no `test`, it can't fail."""

    doer: Creature
    price: Price = Price()
    test: Attribute | None = None
    dc: int = 0

    @property
    def chance(self) -> float:
        return check_chance(check_bonus(self.doer, self.test), self.dc) if self.test else 1.0


def terms_of(run: Run, option: Option) -> Terms:
    """An option's terms for the hero who is best placed. Raises `Refusal` if nobody can take it."""
    gain = option.gain
    if option.price > run.coin:
        raise Refusal(f"That costs {option.price} coin, and the party has {run.coin}.")
    if -gain.rations > run.rations:
        raise Refusal(f"That takes {-gain.rations} food, and the party has {run.rations}.")
    if gain.recruit and len(run.living) >= MAX_HEROES:
        raise Refusal(f"The party has {MAX_HEROES} heroes already.")
    if gain.revive and not raisable(run):
        raise Refusal("There is nobody who can be brought back.")
    if option.hero in run.state.creatures and not gain.recruit:
        return Terms(run.state.creatures[option.hero])
    found, why = [], "No hero is on their feet."
    for hero in run.living:
        try:
            found.append(_terms(run, hero, option))
        except Refusal as refusal:
            why = refusal.reason
    if not found:
        if option.magic and not any(_has_material(hero, option.magic.material) for hero in run.living):
            why = f"Nobody has found {run.book.materials[option.magic.material].name.lower()} yet."
        raise Refusal(why)
    return max(
        found,
        key=lambda each: (not each.price.hp, each.chance, each.doer.mp if option.magic else each.doer.hp),
    )


def _has_material(hero: Creature, id: str) -> bool:
    return (found := hero.sheet.profile.materials) is None or id in found


def _terms(run: Run, hero: Creature, option: Option) -> Terms:
    rules, physical = run.book.rules, option.check in ("str", "dex")
    strenuous = physical or option.magic or option.parley is not None
    if (strenuous and not hero.able) or (option.check and hero.status != "up"):
        raise Refusal(f"{hero.name} is in no state to.")
    if option.magic:
        feat = compose(run.book, hero, option.magic)
        return Terms(hero, quote(run.state, hero, feat), feat.check, feat.check_dc)
    if option.parley is not None:
        return Terms(hero, Price(), "cha", rules.parley_dc + option.parley)
    price = quote_points(hero, "sp", option.cost * rules.exertion) if physical else Price()
    return Terms(hero, price, option.check, option.dc)


def attempt(run: Run, option: Option, terms: Terms, log: Log) -> Gain:
    """Pays for an option, rolls its test, and gives the gain or the loss."""
    state, doer, price = run.state, terms.doer, terms.price
    run.coin -= option.price
    if option.magic:
        feat = compose(run.book, doer, option.magic)
        log.append(Acted(doer.id, feat.id, feat.name, doer.id, "mp", price))
    elif terms.test:
        log.append(Acted(doer.id, "attempt", f"{terms.test.upper()} check", doer.id, "sp", price))
    doer.sp -= price.sp
    doer.mp -= price.mp
    purpose: Purpose = "feat" if option.magic else "attempt"
    worked = not terms.test or passes(
        state, doer, terms.test, check_bonus(doer, terms.test), terms.dc, purpose, log
    )
    pay_health_and_risks(state, doer, price, log)
    state.unsettled = ()
    return option.gain if worked else option.loss


def apply_gain(run: Run, gain: Gain, doer: Creature, log: Log, *, chosen: str | None = None) -> None:
    """`chosen` is the hero or the calling that an option names. Without one, an item is handed round."""
    if gain.text:
        log.append(Noted("told", name=gain.text))
    for hero in run.living if gain.whom == "party" else [doer]:
        _touch(run, hero, gain, log)
    _provide(run, gain, log)
    asked = []
    if gain.stamina is not None:
        level_up(run, doer, gain.stamina)
    found = next(iter(gear_found(run, run.rng("find"))), None) if gain.find == "gear" else None
    if (item := found or (None if chosen else gain.item)) and run.book.items[item].kind == "potion":
        bearer = min(run.living, key=lambda hero: len(hero.sheet.profile.items) - len(hero.used))
        improve(run, bearer, Gain(item=item))
        log.append(Noted("took", bearer.id, item))
    elif item:
        asked.append(Question("item", subject=item))
    improve(run, doer, gain if chosen else evolve(gain, item=None, relic=None))
    if gain.relic and chosen:
        run.count(f"took {gain.relic}")
        log.append(Noted("learnt", doer.id, run.book.relics[gain.relic].name))
    elif gain.relic:
        asked.append(Question("bearer", subject=gain.relic))
    if chosen and gain.item:
        log.append(Noted("took", doer.id, gain.item))
    if gain.find and gain.find != "gear":
        asked.append(Question(gain.find, doer.id if gain.find == "points" else None))
    if gain.recruit and chosen:
        log.append(Noted("joined", enlist(run, chosen).id))
    elif gain.recruit:
        asked.append(Question("recruit"))
    if gain.revive and (dead := raisable(run)):
        restore(dead, "revival", log, hp=dead.sheet.hp // 2)
        level_up(run, dead, callings_of(run.book)[run.callings[dead.id]].stamina)
        run.count("revived")
    run.questions = (*asked, *run.questions)
    earn(run, gain.xp, log)


def _touch(run: Run, hero: Creature, gain: Gain, log: Log) -> None:
    state, book = run.state, run.book
    for meter in METERS:
        held, most = hero.meter(meter)
        amount = round(getattr(gain, meter) * most)
        if amount > 0:
            restore(hero, "fortune", log, **{meter: amount})
        elif lost := min(-amount, max(0, held - (meter == "hp"))):
            setattr(hero, meter, held - lost)
            log.append(Noted("lost", hero.id, meter, lost))
    if gain.condition:
        inflict(state, hero, book.conditions[gain.condition], None, book.rules.shake_dc, hero.id, log)
    if gain.alteration:
        alter(state, hero, book.alterations[gain.alteration], book.alteration_cost(gain.alteration), log)


def _provide(run: Run, gain: Gain, log: Log) -> None:
    changes = {
        "coin": max(gain.coin, -run.coin),
        "rations": max(gain.rations, -run.rations),
        "lanterns": gain.lanterns,
        "nights": max(gain.nights, 1 - run.nights),
    }
    run.coin += changes["coin"]
    run.lanterns += changes["lanterns"]
    run.nights += changes["nights"]
    run.share_out(changes["rations"])
    log.extend(Noted("stores", name=name, amount=amount) for name, amount in changes.items() if amount)


def _grow_by_advice(run: Run, hero: Creature, calling: Calling, log: Log) -> None:
    """All of a level that is no real choice: its points, its score and a spell."""
    level_up(run, hero, calling.stamina)
    if run.level in run.book.journey.attribute_levels and calling.attributes:
        improve(run, hero, Gain(attribute=calling.attributes[0]))
    if spells := run.rng("spell").shuffled(spells_for(run.book, hero))[:SPELLS_WEIGHED]:
        improve(run, hero, Gain(spell=(best := max(spells, key=spell_worth)).id))
        log.append(Noted("learnt", hero.id, best.name.lower()))


def earn(run: Run, xp: int, log: Log) -> None:
    journey = run.book.journey
    run.xp += xp
    while run.xp >= journey.level_xp and run.level < journey.last_level:
        run.xp -= journey.level_xp
        run.level += 1
        log.append(Noted("level", amount=run.level))
        for hero in run.living:
            if (calling := callings_of(run.book)[run.callings[hero.id]]).paths:
                _grow_by_advice(run, hero, calling, log)
                run.questions += (Question("level", hero.id),)
                continue
            run.questions += (Question("points", hero.id),)
            if run.level in journey.attribute_levels:
                run.questions += (Question("attribute", hero.id),)
            elif not hero.sheet.casters or run.level % 2:
                run.questions += (Question("talent", hero.id),)
            run.questions += (Question("spell", hero.id),)
