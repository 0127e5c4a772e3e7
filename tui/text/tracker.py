"""The tracker's words: what is due, a creature's block as it now stands, an entry's preview and the odds."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from content.quick_entry import letters_of
from content.storage.campaigns import Told
from engine import State
from engine import commands as c
from engine import events as e
from engine.game.outlook import LIKELY, Easing, Outlook
from engine.game.proposals import DueRoll, Proposal
from engine.model.creature import FOES, PARTY, Creature
from engine.model.sheet import Ability, Price
from engine.queries.figures import armour_class, blows_now
from engine.rules.costs.anima import days_practised, fatigue_after
from engine.rules.costs.daily import uses_left
from engine.rules.costs.price import try_quote
from engine.rules.creatures.modifiers import holds
from engine.rules.creatures.targeting import standing
from engine.schema.conditions import FATIGUE
from tui.text.deeds import named_words
from tui.text.evening import told_of
from tui.text.printed_figures import blows_line
from tui.text.rows import Row, Tone
from tui.text.sheets import (
    anima_words,
    burn_words,
    condition_row,
    defence_words,
    feature_rows,
    manoeuvre_words,
    save_words,
    speed_words,
)
from tui.text.words import anima, counted, harm_words, listed, ordinal, percent, price_tag, roster, test_name

CAUSES = {
    "initiative": "initiative",
    "dying": "{test} check to stabilise",
    "reserve": "Will save for the reserve",
    "overcast": "Fortitude save, or die of overcasting",
    "shake": "{test} save to shake it off",
    "levels": "Fortitude save to shed a level",
    "save": "{test} save",
    "attack": "attack with the {test}",
    "confirm": "roll to confirm",
    "resistance": "check against spell resistance",
}
HINTS = {
    "": "12c damage   24cdE fire   +8b heal   !c shaken 3   $b fireball   : more",
    "-": "Letters say who, and a capital who saved. Then: fire, silver, dc15, str, sp.",
    "+": "Letters say who. Then, if it is not HP: temp, ap, sp, mp, str, levels.",
    "!": "Letters, a condition or any note, and its rounds. Again with none ends it.",
    "$": "A letter, then a spell and its level, a feat, or 3 sp. To roll it: on bc +2.",
    "#": "A letter, and its initiative.",
    "@": "The letter of whoever acts now.",
    ":": "Any command of the GM's table. Tab completes.",
}
"""By the sign that an entry begins with."""


def log_rows(told: Sequence[Told], *, sums: bool = False) -> list[Row]:
    rows = []
    for each in told:
        heading = each.tone in ("title", "round")
        tone = "anima" if heading else "quiet" if each.text.endswith("'s turn") else cast(Tone, each.tone)
        rows.append(Row("", each.text, tone))
        rows += [Row("", f"· {sum}", "quiet") for sum in each.sums if sums and not heading]
    return rows


def reminders(state: State) -> list[Row]:
    """What the turn's start did not do by itself, and the GM may want to."""
    if not state.fighting or not state.active:
        return []
    doer, found = state.creatures[state.active], []
    for id, ready in doer.recharging:
        if (
            ready == state.round
            and id in doer.sheet.abilities
            and doer.sheet.abilities[id].deed.action != "free"
        ):
            found.append(f"{doer.sheet.abilities[id].name} is back.")
    if doer.status == "up" and not doer.able:
        found.append(f"{doer.name} cannot act.")
    if holds(state, "confused", doer):
        found.append(f"{doer.name} is confused: roll d% for what it does.")
    if holds(state, "dominated", doer):
        found.append(f"{doer.name} does as its master says.")
    letters = letters_of(state)
    for each in (state.creatures[id] for id in state.delaying):
        waits = f"has readied: {each.readied}" if each.readied else "is delaying"
        found.append(f"{each.name} {waits} (@{letters.get(each.id, f' {each.id}')} steps in).")
    if wave := [each for each in state.waiting if each.sheet.profile.arrives == state.round + 1]:
        found.append(f"Next round: {roster(wave)}.")
    if not (standing(state, FOES) or state.waiting) or not standing(state, PARTY):
        found.append("One side has nobody standing. Enter ends the fight.")
    return [Row("", each, "hint") for each in found]


def block_rows(state: State, creature: Creature) -> list[Row]:
    """Its figures with every condition counted in, and in its own words what the game doesn't play."""
    sheet, profile = creature.sheet, creature.sheet.profile
    saves = " ".join(save_words(creature))
    routines = [each for each in sheet.abilities.values() if _is_routine(state, each)]
    ac = partial(armour_class, state, creature)
    figures = [
        Row("", f"AC {ac()}, touch {ac(touch=True)}, flat {ac(flat=True)}"),
        Row("", saves),
        Row("", f"{manoeuvre_words(creature)}; {speed_words(creature)}"),
        Row("", "; ".join(defence_words(creature)), "good"),
    ]
    attacks = [
        Row("", blows_line(blows_now(state, creature, each)), "foe" if creature.side else "plain")
        for each in routines
    ]
    lies = [
        Row("", condition_row(each).text, condition_row(each).tone)
        for each in creature.conditions
        if each.condition.shown
    ]
    lies += [Row("", ", ".join(harm_words(creature)), "bad")]
    lies += [
        Row("", each.text + (f" ({counted(each.rounds, 'round')})" if each.rounds else ""), "hint")
        for each in creature.notes
    ]
    unplayed = [
        Row("", f"Yours to play: {each.name.rstrip('.')}. {each.text}", "hint")
        for each in profile.gaps
        if each.text or each.weight == "major" or each.needs == "distance"
    ]
    powers = [Row("", each.text, "quiet") for each in feature_rows(state.book, creature)]
    deeds = [*_deed_rows(state, creature)]
    if creature.side:
        rows = [*figures, *attacks, *_anima_rows(creature), *lies, *unplayed, *deeds, *powers]
    else:
        rows = [*figures, *_anima_rows(creature), *lies, *deeds, *attacks, *unplayed]
    return [row for row in rows if row.text]


def _is_routine(state: State, ability: Ability) -> bool:
    return ability.deed.id in (state.book.rules.melee_feat, state.book.rules.ranged_feat) and bool(
        ability.blows
    )


def _anima_rows(creature: Creature) -> Iterator[Row]:
    meters = creature.sheet.book.rules.point_meters
    yield Row("", "  ".join("{} {}/{}".format(each.upper(), *creature.meter(each)) for each in meters))
    if pools := anima_words(creature):
        yield Row("", f"AP {pools}", "anima")
    if overcasts := creature.casting_record.overcasts:
        yield Row("", f"Has overcast {counted(overcasts, 'time')} since a rest.", "bad")
    if creature.sheet.mythic_power:
        yield Row("", f"Mythic power {creature.mythic_power}/{creature.sheet.mythic_power}")


def _deed_rows(state: State, creature: Creature) -> Iterator[Row]:
    """A foe's say what they do. The players know their own, and need only the price."""
    for each in creature.sheet.abilities.values():
        if _is_routine(state, each) or each.sprints or each.id == state.book.rules.single_feat:
            continue
        tag = price_words(state, creature, each)
        tone: Tone = "anima" if each.casting else "plain"
        if creature.side:
            yield Row("", named_words(each, state.book, tag), tone)
        elif tag:
            yield Row("", f"{each.name}: {tag}", tone)
    for id, casts in creature.casting_record.casts.items():
        if id not in creature.sheet.abilities and id in creature.learning.practice:
            said = [f"cast {counted(casts, 'time')} today", _practice(state, creature, id)]
            yield Row("", f"{id.replace('-', ' ').capitalize()}: {', '.join(filter(None, said))}", "anima")


def price_words(state: State, creature: Creature, ability: Ability) -> str:
    """What it would cost now, or why it can't be done."""
    key, left = ability.deed.waits_with or ability.id, uses_left(creature, ability)
    ready = next((ready for id, ready in creature.recharging if id == key and ready > state.round), 0)
    price = try_quote(state, creature, ability) or ability.price
    parts = [
        "" if (tag := price_tag(price)) == "free" else tag,
        burn_words(creature, ability)
        if ability.fuel == "ap" and ability.casting and ability.casting.level
        else "",
        "overcast" if price.overcast else f"Will {price.will_dc}" if price.will_dc else "",
        "" if left is None else f"{left} left",
        f"back in round {ready}" if ready else "",
        _practice(state, creature, ability.id) if creature.hero else "",
    ]
    return ", ".join(filter(None, parts))


def _practice(state: State, caster: Creature, spell: str) -> str:
    days = 0 if spell in caster.learning.second_nature else len(days_practised(state, caster, spell))
    return f"day {days} of {state.book.rules.second_nature[0]} to second nature" if days else ""


def preview_rows(proposal: Proposal) -> list[Row]:
    rows = []
    for each in proposal.events:
        if isinstance(each, e.Acted) and each.who in proposal.before.creatures:
            rows += price_rows(proposal.before.creatures[each.who], each.price)
    told = told_of(proposal)
    # A price is set out in full, so the sums are wanted only where something is rolled.
    rows = log_rows(told, sums=not rows or _rolls(proposal)) + rows
    if proposal.due:
        rows.append(Row("", f"Then: {question(proposal.after, proposal.due)}", "hint"))
    return [*rows, *_defences_passed_over(proposal)]


def _rolls(proposal: Proposal) -> bool:
    return any(isinstance(each, c.Act) and each.targets for each in proposal.commands)


def _defences_passed_over(proposal: Proposal) -> Iterator[Row]:
    for each in proposal.commands:
        if isinstance(each, c.Damage) and not each.type:
            target = proposal.before.creatures[each.name]
            stats, profile = target.stats, target.sheet.profile
            if stats.dr or profile.dr or profile.regeneration or stats.resist or stats.vulnerable:
                yield Row(
                    "", f"{target.name}: {'; '.join(defence_words(target))}. Add a type for that.", "hint"
                )


def price_rows(payer: Creature, price: Price) -> list[Row]:
    """The price with its burn, which pool pays, and what it risks."""

    if not price.cost or not (price.ap or price.overcast or any(price.pools)):
        paid = [
            f"{name} {held} → {held - spent}"
            for name, held, spent in (
                ("SP", payer.sp, price.sp),
                ("MP", payer.mp, price.mp),
                ("HP", payer.hp, price.hp),
            )
            if spent
        ]
        return [Row("", ", ".join(paid), "bad" if price.hp else "anima")] if paid else []
    burn = f"{anima(price.cost - price.burn)} + {anima(price.burn)} burn = " if price.burn else ""
    reserve = min(price.ap, payer.sheet.reserve) if price.overcast else price.reserve
    sources = [
        (f"{pool.name} pool", spent) for pool, spent in zip(payer.sheet.pools, price.pools, strict=False)
    ]
    sources += [("open pool", price.ap - reserve), ("reserve", reserve)]
    rows = [
        Row("", f"Price: {burn}{anima(price.cost)} AP", "anima"),
        Row(
            "",
            "From: " + (", ".join(f"{name} {anima(spent)}" for name, spent in sources if spent) or "nothing"),
            "anima",
        ),
        Row("", f"Leaves: {anima(payer.ap - price.ap)} of {anima(payer.sheet.ap)} AP", "anima"),
    ]
    if price.death_dc:
        rows.append(Row("", f"Overcast: Fortitude DC {price.death_dc}, or die.", "grave"))
    elif price.overcast:
        tired = FATIGUE[fatigue_after(payer, price) - 1]
        rows.append(
            Row(
                "",
                f"The {ordinal(price.overcast)} overcast: {tired}, with no save.",
                "bad",
            )
        )
    elif price.will_dc:
        rows.append(
            Row("", f"Will DC {price.will_dc}, or {FATIGUE[fatigue_after(payer, price) - 1]}.", "bad")
        )
    return rows


def question(state: State, due: DueRoll) -> str:
    what = CAUSES.get(due.purpose, "{test} check").format(
        test=due.test if due.purpose == "attack" else test_name(due.test)
    )
    against = f" against {due.cause.lower()}" if due.cause else ""
    dc = "" if due.dc is None else f", {'AC' if due.purpose in ('attack', 'confirm') else 'DC'} {due.dc}"
    return f"{state.creatures[due.who].name}'s {what}{against}{dc} ({due.bonus:+})"


def odds_words(outlook: Outlook) -> str:
    about = "about " if outlook.runs < 100 else ""
    shares = f"{about}{percent(outlook.win)} win, {percent(outlook.wipe)} wipe"
    figures = f"If they stand and fight: {shares}, {outlook.lost:.1f} heroes lost"
    if outlook.wipe < LIKELY:
        return figures
    warning = f"A wipe is {about}{percent(outlook.wipe)} likely."
    if outlook.easing:
        warning += f" If {easing_words(outlook.easing)}: {percent(outlook.wipe_if_eased)}."
    return warning


def easing_words(easing: Easing) -> str:
    names = listed(easing.names) if len(easing.names) < 3 else f"{len(easing.names)} foes"
    match easing.commands:
        case [c.SetMeter(value=hp)]:
            return f"{names} had {hp:g} HP left"
        case [c.SetMeter(), *_]:
            return f"every foe had {percent(1 - easing.cut)} of its HP"
    return f"{names} left" if len(easing.names) < 3 else f"the weakest {names} left"
