"""Previews of the commands that are neither a feat nor a spell."""

from engine import State
from engine import commands as c
from engine.model.creature import Creature
from engine.queries.forecast import forecast
from engine.rules.camp.rest import refill
from engine.rules.costs.counterspell import pending_spell, pending_target, quote_counter
from engine.rules.creatures.checks import check_bonus, check_chance
from engine.rules.creatures.targeting import covered
from engine.rules.fight.leaving import flight_price, parley_terms, parting_price
from engine.rules.magic.crystals import quote_draw
from tui.text.deeds import ability_words
from tui.text.ground import flight_rows
from tui.text.odds import odds_words
from tui.text.rows import PreviewText, Row
from tui.text.words import (
    anima,
    counted,
    dice_span,
    listed,
    percent,
    price_tag,
    roster,
    signed,
)


def other_command_rows(
    shown: PreviewText, state: State, doer: Creature, command: c.Command, target: Creature
) -> list[Row]:
    rules = state.book.rules
    match command:
        case c.Guard():
            tiring = Row("", "Foes pay for their misses, so guarding wears them out.", "quiet")
            return [
                Row("Price", "free"),
                Row("Does", f"+{rules.guard_ac} AC until {doer.name}'s next turn."),
                *([tiring] if rules.exertion else []),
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
                Row("Price", "a ration"),
                Row("Does", f"restores {dice_span(rules.meal)} HP, SP and MP"),
            ]
        case c.Retreat():
            return [
                Row("Price", "free", "good"),
                Row("Does", "No roll and no parting blow; the fallen are carried out."),
            ]
        case c.Flee() if state.ground:
            return flight_rows(shown, state, doer)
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
            heals = "1 HP a level" if rules.anvil else "HP, SP and MP in full"
            return [
                Row("Does", f"{heals}; clears burn and weariness"),
                Row(
                    "Anima", f"{state.site.share:.0%} here{': ' if gains else ''}{', '.join(gains)}", "anima"
                ),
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
                hero.name
                for hero in state.heroes
                if hero.status != "dead" and (hero.hurt or (hero.sheet.sp and not hero.sp))
            ]
            shown.danger = f"{listed(worn)} would go back unrested." if worn else ""
            return [Row("Does", "The party goes back as it is now, and finds every foe rested.")]
    return [Row("Does", PLAIN[type(command)])] if type(command) in PLAIN else []


PLAIN: dict[type[c.Command], str] = {
    c.End: "The turn passes.",
    c.Flee: "It leaves the fight.",
    c.Yield: "It gives up, and leaves the fight.",
    c.Pass: "The spell goes off.",
    c.Refresh: "Some hours with the book make every memorised spell castable again.",
    c.Wait: "An hour passes, and the unconscious wake exhausted.",
    c.Carry: "A lantern that is carried goes wherever the party does.",
    c.Vigil: "Attunes this spell in place of the last vigil's, and leaves the caster fatigued.",
}


def _flight(shown: PreviewText, state: State) -> list[Row]:
    prices = [(hero, flight_price(state, hero)) for hero in state.heroes if hero.status == "up"]
    tags = [
        f"{hero.name} {price_tag(price) if price else 'is dragged out at 0 HP'}" for hero, price in prices
    ]
    blows = counted(sum(parting_price(state, foe) is not None for foe in state.listed(1)), "parting attack")
    shown.deadly = True
    if not state.book.rules.exertion:
        shown.danger = f"The foes get {blows}."
        return [Row("Risk", blows, "bad")]
    shown.danger = f"Fleeing has its price: {', '.join(tags)}. The foes get {blows}."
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
    for target in covered(state, caster, spell, pending_target(state)):
        if odds := odds_words(forecast(state, caster, spell, target), spell, target):
            rows.append(Row(target.name, odds, "bad", secret=True))
    return rows
