"""What a command would cost, risk and do, from the engine's own quotes and forecasts."""

from attrs import define, field

from engine import Refusal, State, step
from engine import commands as c
from engine.camp.rest import refill
from engine.creatures.checks import check_bonus, check_chance
from engine.creatures.creature import Creature
from engine.creatures.health import reactions
from engine.creatures.sheet import Ability, Price
from engine.deeds.aim import covered
from engine.deeds.effects import shrugs_off, touches
from engine.deeds.forecast import death_chance, outlook, tiring_chance, works_chance
from engine.deeds.price import quote
from engine.fight.leaving import flight_price, parley_terms, parting_price
from engine.magic.anima import attuned, hindrance, second_nature
from engine.magic.composing import compose
from engine.magic.counterspell import pending_spell, quote_counter
from engine.magic.crystals import quote_charge, quote_draw
from engine.magic.improvising import quote_reversal
from engine.magic.mythic import quote_mage_strike
from engine.rulebook.conditions import WEARINESS
from engine.rulebook.effects import Damage, Heal
from tui.narration.deeds import ability_words, glossary
from tui.narration.rows import Row
from tui.narration.words import (
    anima,
    counted,
    dice_span,
    listed,
    ordinal,
    percent,
    price_tag,
    roster,
    signed,
    span,
)


@define
class Preview:
    title: str
    rows: list[Row] = field(factory=list)
    marked: tuple[str, ...] = ()
    """Everyone it would touch."""
    refusal: str = ""
    danger: str = ""
    """What to ask about before going on."""
    deadly: bool = False


def ability_of(state: State, doer: Creature, command: c.Command) -> Ability | None:
    """The feat or spell that a command names. Raises `Refusal` for one that can't be put together."""
    match command:
        case c.Use(feat=id) if id in doer.learning.favourites:
            return compose(state.book, doer, doer.learning.favourites[id][1])
        case c.Use(feat=id) | c.Cast(spell=id):
            return doer.sheet.abilities[id]
        case c.Compose(recipe=recipe):
            return compose(state.book, doer, recipe)
        case c.MageStrike(ap=ap, energy=energy):
            return quote_mage_strike(state, doer, ap, energy)[0]
    return None


def price_of(state: State, doer: Creature, command: c.Command) -> Price | None:
    match command:
        case c.MageStrike(ap=ap, energy=energy):
            return quote_mage_strike(state, doer, ap, energy)[1]
        case c.Reverse(alteration=id, target=target):
            return quote_reversal(state, doer, id, state.creatures[target or doer.id])
        case c.Charge():
            return quote_charge(state, doer, command)[1]
        case c.Counter():
            return quote_counter(state, doer)[0]
    ability = ability_of(state, doer, command)
    return quote(state, doer, ability) if ability else None


def refusal_of(state: State, command: c.Command) -> str:
    result = step(state, command)
    return result.reason if isinstance(result, Refusal) else ""


def preview(state: State, doer: Creature, command: c.Command, name: str) -> Preview:
    target = state.creatures[getattr(command, "target", None) or doer.id]
    shown = Preview(name, marked=(target.id,) if hasattr(command, "target") else ())
    try:
        ability = ability_of(state, doer, command)
    except Refusal:
        ability = None
    if ability and ability.deed.area != "one":
        whose = "your" if target.side == doer.side else "their"
        shown.title += f" on {whose} {f'{target.rank} rank' if ability.deed.area == 'rank' else 'whole side'}"
        shown.marked = tuple(each.id for each in covered(state, ability, target))
    elif target is not doer:
        shown.title += f" on {target.name}"

    shown.refusal = refusal_of(state, command)
    if shown.refusal:
        shown.rows.append(Row("No", shown.refusal, "bad"))
    else:
        if price := price_of(state, doer, command):
            _price(shown, state, doer, price, ability)
        if ability:
            _odds(shown, state, doer, ability, target)
        shown.rows += _sundry(shown, state, doer, command, target)
    if ability:
        shown.rows.append(Row("Does", ability_words(ability, state.book)))
        shown.rows += glossary(ability.deed.effects, state.book)
        shown.rows += [Row("", ability.deed.text, "quiet")] * bool(ability.deed.text)
    return shown


def _price(shown: Preview, state: State, doer: Creature, price: Price, ability: Ability | None) -> None:
    text = price_tag(price)
    if ability and ability.casting and ability.casting.level:
        level = ability.casting.level
        burnt = f" + {anima(price.burn)} aura burn" if price.burn else ""
        text = f"{ability.cost - level} + {level}{burnt} = {text}; you hold {anima(doer.ap)}"
        if second_nature(doer, ability) or attuned(doer, ability):
            text += "; second nature" if second_nature(doer, ability) else "; attuned"
    elif ability and ability.casting and not price.ap and not price.overcast:
        text = "a cantrip: free while you hold 1 AP"
    elif not price.hp and (price.sp or price.mp):
        text += f" of your {doer.sp if price.sp else doer.mp}, come what may"
    for pool, taken in zip(doer.sheet.pools, price.pools, strict=False):
        text += f"; {anima(taken)} from the {pool.name} pool" * bool(taken)
    if ability and ability.stock is not None:
        text = f"uses one of {ability.stock - doer.used.count(ability.id)}"
    shown.rows.append(Row("Price", text, "anima" if price.cost else "plain"))

    if price.hp:
        left = doer.hp - price.hp
        shown.danger = f"{doer.name} lacks the points and pays {price.hp} HP, whether it works or not, "
        shown.danger += f"leaving {left} of {doer.sheet.hp}." if left else "and then goes down."
        shown.deadly = not left
        shown.rows.append(
            Row("Risk", f"pays {price.hp} HP" + (f", leaving {left}" if left else " and goes down"), "bad")
        )
    if price.death_dc:
        odds = percent(death_chance(doer, price))
        shown.danger = (
            f"The spell goes off. Then {doer.name} makes a Fortitude save against DC {price.death_dc}: "
            f"a {odds} chance to die outright, past all healing and revival."
        )
        shown.deadly = True
        shown.rows.append(Row("Risk", f"OVERCAST: Fortitude {price.death_dc} or die, {odds}", "grave"))
    elif price.overcast:
        becomes = WEARINESS[max(doer.weariness, min(price.overcast, 2)) - 1]
        shown.rows.append(Row("Risk", f"{ordinal(price.overcast)} overcast: empty and {becomes}", "bad"))
    elif price.will_dc:
        odds, becomes = percent(tiring_chance(doer, price)), WEARINESS[min(doer.weariness, 2)]
        shown.rows.append(Row("Risk", f"reserve: Will {price.will_dc} or {becomes}, {odds}", "bad"))
        if becomes == "unconscious":
            shown.danger = f"{doer.name} is exhausted: a {odds} chance to fall unconscious after this."


def _odds(shown: Preview, state: State, doer: Creature, ability: Ability, aimed_at: Creature) -> None:
    works = percent(works_chance(state, doer, ability))
    if ability.check:
        shown.rows.append(Row("Check", f"{ability.check.upper()} {ability.check_dc}: {works} to work", "bad"))
    elif hindered := hindrance(state, doer, ability):
        shown.rows.append(Row("Check", f"hindered, DC {hindered[1]}: {works} to work", "bad"))
    targets = covered(state, ability, aimed_at)
    for target in targets:
        if odds := odds_words(state, doer, ability, target):
            label = target.name if len(targets) > 1 else "Now" if odds.startswith("at ") else "Odds"
            shown.rows.append(Row(label, odds, "good", secret=True))
    if (
        ability.payload
        and all(isinstance(each, Heal) for each in ability.payload.effects)
        and not any(map(_wants_healing, targets))
    ):
        shown.rows.append(Row("Waste", "it would restore nothing", "bad"))
        shown.danger = f"This would restore nothing. {shown.danger}".strip()
        shown.deadly = True
    if len(targets) == 1 and aimed_at.side != doer.side and not aimed_at.death_fired:
        for trigger in aimed_at.sheet.on_death:
            shown.rows.append(
                Row("Beware", f"on death: {ability_words(trigger, state.book)}", "bad", secret=True)
            )
    if ability.force and aimed_at.side == doer.side:
        shown.danger = f"This is aimed at your own side. {shown.danger}".strip()


def _wants_healing(target: Creature) -> bool:
    sheet, ails = target.sheet, any(each.condition.healed for each in target.conditions)
    return (
        ails or target.hp < sheet.hp or (not target.healed and (target.sp, target.mp) != (sheet.sp, sheet.mp))
    )


def odds_words(state: State, doer: Creature, ability: Ability, target: Creature) -> str:
    seen, payload = outlook(state, doer, ability, target), ability.payload
    effects = payload.effects if payload else ()
    if payload and not any(blow.dice for blow in ability.blows):
        if shrugs_off(payload, target):
            return "immune"
        if not any(touches(effect, target) for effect in effects):
            return "no effect on this one"
    parts = [f"{percent(seen.through)} past resistance"] * (seen.through < 1)
    if seen.hit is not None:
        parts.append(f"{percent(seen.hit)} to hit{' each' * (len(ability.blows) > 1)}")
    if seen.unsaved is not None:
        parts.append(f"{percent(seen.unsaved)} unsaved")
    if seen.high or (ability.force and not seen.slays):
        parts.append(f"{span(seen.low, seen.high)} damage")
    if seen.fells > 1e-9:
        parts.append(f"{percent(seen.fells)} to {'fell' if target.hero and not seen.slays else 'kill'}")
    for effect in effects:
        if isinstance(effect, Damage):
            parts += [reaction.text.lower().rstrip(".") for _, reaction in reactions(target, effect.type)]
        elif isinstance(effect, Heal):
            parts.append(
                f"at {target.hp}/{target.sheet.hp} HP" + "; healed once today, so HP only" * target.healed
            )
    return ", ".join(parts)


def _sundry(shown: Preview, state: State, doer: Creature, command: c.Command, target: Creature) -> list[Row]:
    rules = state.book.rules
    match command:
        case c.Guard():
            return [
                Row("Price", "free"),
                Row("Does", f"+{rules.guard_ac} AC until {doer.name}'s next turn."),
                Row("", "Foes pay for their misses, so guarding wears them out.", "quiet"),
            ]
        case c.Parley():
            terms = parley_terms(state, doer, target)
            dc, bonus = sum(amount for _, amount in terms), check_bonus(doer, "cha")
            sums = " ".join(f"{signed(amount)} {name}" for name, amount in terms[1:])
            return [
                Row("Price", "free"),
                Row("Odds", f"{percent(check_chance(bonus, dc))} that it yields", "good", secret=True),
                Row("Check", f"CHA {bonus:+} against {terms[0][1]} {sums} = {dc}", secret=True),
                Row("", "A foe listens once, and once more when spent or below half HP.", "quiet"),
            ]
        case c.Eat():
            return [
                Row("Price", f"one of {counted(doer.rations, 'ration')}"),
                Row("Does", f"restores {dice_span(rules.meal)} HP, SP and MP"),
            ]
        case c.Retreat():
            return [
                Row("Price", "free", "good"),
                Row("Does", "No roll and no parting blow; the fallen are carried out."),
            ]
        case c.Flee() if not doer.side:
            return _flight(shown, state)
        case c.Reverse(alteration=id):
            alteration = state.book.alterations[id]
            return [Row("Ends", f"{alteration.name}: {alteration.text} {alteration.drawback}")]
        case c.MageStrike():
            return [Row("", f"and one of {counted(doer.mythic_power, 'use')} of mythic power", "anima")]
        case c.Counter():
            return _counter(state, doer)
        case c.Charge():
            return [Row("Does", "moves anima into the crystal, one for one; it leaks each night")]
        case c.Draw():
            return [
                Row("Does", f"takes {anima(quote_draw(doer, command)[1])} AP back from the crystal", "anima")
            ]
        case c.Rest():
            gains = [
                f"{hero.name} +{anima(refill(state, hero))} AP"
                for hero in state.heroes
                if hero.sheet.ap and hero.status != "dead"
            ]
            return [
                Row("Does", "HP, SP and MP in full; clears burn and weariness"),
                Row("Anima", f"{state.site.share:.0%} here{': ' * bool(gains)}{', '.join(gains)}", "anima"),
            ]
        case c.Meditate():
            return [
                Row("Anima", f"+{anima(refill(state, doer))} AP in {rules.meditation_hours} hours", "anima"),
                Row("", "Restores nothing else, and works once between long rests.", "quiet"),
            ]
        case c.Onward() if leg := state.next_leg:
            if leg.enemies:
                return [
                    Row("Does", "The party goes on as it is now."),
                    Row("Meets", roster(leg.enemies), "foe"),
                ]
            share = state.site.moved(leg.at).share
            return [
                Row(
                    "Does",
                    f"The party {'sleeps' if leg.rest else 'goes to'} where anima refills {share:.0%}.",
                )
            ]
        case c.Fight():
            worn = [
                hero.name for hero in state.heroes if hero.status != "dead" and (hero.hurt or not hero.sp)
            ]
            shown.danger = f"{listed(worn)} would go back unrested." if worn else ""
            return [Row("Does", "The party goes back as it is now, and finds every foe rested.")]
    return [Row("Does", PLAIN[type(command)])] if type(command) in PLAIN else []


PLAIN: dict[type[c.Command], str] = {
    c.Flee: "It leaves the fight.",
    c.Yield: "It gives up, and leaves the fight.",
    c.Pass: "The spell goes off.",
    c.Refresh: "Some hours with the book make every memorised spell castable again.",
    c.Wait: "An hour passes, and the unconscious wake exhausted.",
    c.Carry: "A lantern that is carried goes wherever the party does.",
    c.Vigil: "Attunes this spell in place of the last vigil's, and leaves the caster fatigued.",
}


def _flight(shown: Preview, state: State) -> list[Row]:
    prices = [(hero, flight_price(state, hero)) for hero in state.heroes if hero.status == "up"]
    tags = [
        f"{hero.name} {price_tag(price) if price else 'is dragged out at 0 HP'}" for hero, price in prices
    ]
    blows = counted(sum(parting_price(state, foe) is not None for foe in state.sides[1]), "parting attack")
    shown.danger = f"Fleeing has its price: {', '.join(tags)}. The foes get {blows}."
    shown.deadly = True
    return [Row("Price", ", ".join(tags)), Row("Risk", blows, "bad")]


def _counter(state: State, doer: Creature) -> list[Row]:
    assert state.pending
    spell, caster = pending_spell(state), state.creatures[state.pending.caster]
    _, bonus, dc = quote_counter(state, doer)
    rows = [
        Row(
            "",
            f"and one of {counted(doer.mythic_power, 'use')} of mythic power, and the next swift action",
            "anima",
        ),
        Row(
            "Odds",
            f"{percent(check_chance(bonus, dc))} to identify and cancel it (DC {dc})",
            "good",
            secret=True,
        ),
        Row("Or else", ability_words(spell, state.book), "bad", secret=True),
    ]
    for target in covered(state, spell, state.creatures[state.pending.target]):
        rows += (
            [Row(target.name, odds, "bad", secret=True)]
            if (odds := odds_words(state, caster, spell, target))
            else []
        )
    return rows
