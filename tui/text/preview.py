"""What a command would cost, risk and do, from the engine's own quotes and forecasts."""

from collections.abc import Iterator

from engine import Refusal, State
from engine import commands as c
from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.queries.approach import deed_in
from engine.queries.forecast import Forecast, set_off_by_felling, whole_chance
from engine.queries.preview import Preview, preview_for
from engine.queries.quoting import ability_of, as_it_would_stand, refusal_of, target_of
from engine.rules.costs.anima import attuned, defensive_casting, fatigue_after, hindrance, second_nature
from engine.rules.costs.daily import uses_left
from engine.rules.creatures.targeting import covered
from engine.schema.conditions import FATIGUE
from engine.schema.effects import Heal
from tui.text.deeds import MANY, ability_words, glossary
from tui.text.features import amount_words, outcome_words
from tui.text.ground import area_words, footing_rows, move_text, sketch_of, way_rows
from tui.text.odds import odds_words, why_futile
from tui.text.other_commands import other_command_rows
from tui.text.rows import PreviewText, Row
from tui.text.words import (
    anima,
    listed,
    ordinal,
    percent,
    price_tag,
)


def preview_text(state: State, doer: Creature, command: c.Command, name: str) -> PreviewText:
    there, deed = as_it_would_stand(state, doer, command), deed_in(command)
    target = target_of(state, there, command)
    shown = PreviewText(name, marked=(target.id,) if hasattr(deed, "target") or target is not there else ())
    try:
        ability = ability_of(state, doer, command)
    except Refusal:
        ability = None
    if ability and (ability.deed.area != "one" or not target.id):
        shown.title += area_words(state, there, ability, target)
        shown.marked = tuple(each.id for each in covered(state, there, ability, target))
    elif target is not there:
        shown.title += f" on {target.name}"

    shown.refusal = refusal_of(state, command)
    if state.ground and isinstance(command, c.Move | c.Withdraw | c.Run):
        return move_text(shown, state, doer, command, name)
    if shown.refusal:
        shown.rows.append(Row("No", shown.refusal, "bad"))
    else:
        figures = preview_for(state, doer, command)
        if state.ground:
            shown.sketch = sketch_of(state, doer, command, ability)
            shown.rows += way_rows(state, doer, command, ability, figures)
        if figures.price and not (state.ground and figures.price == Price()):
            _price(shown, figures, doer, figures.price, ability)
        if ability and figures.price:
            _odds(shown, figures, state, there, ability, target)
        shown.rows += other_command_rows(shown, state, doer, deed, target)
    if ability:
        shown.rows.append(Row("Does", ability_words(ability, state.book, on_the_line=bool(state.ground))))
        shown.rows += glossary(ability.deed.effects, state.book)
        if ability.deed.text:
            shown.rows.append(Row("", ability.deed.text, "quiet"))
    return shown


def _price(
    shown: PreviewText, figures: Preview, doer: Creature, price: Price, ability: Ability | None
) -> None:
    text = price_tag(price)
    if ability and ability.casting and ability.casting.level and ability.fuel == "ap":
        level = ability.casting.level
        burnt = f" + {anima(price.burn)} aura burn" if price.burn else ""
        text = f"{ability.cost - level} + {level}{burnt} = {text}; you hold {anima(doer.ap)}"
        if second_nature(doer, ability) or attuned(doer, ability):
            text += "; second nature" if second_nature(doer, ability) else "; attuned"
    elif ability and ability.casting and ability.fuel == "ap" and not price.ap and not price.overcast:
        text = "a cantrip: free while you hold 1 AP"
    elif not price.hp and (price.sp or price.mp):
        text += f" of your {doer.sp if price.sp else doer.mp}, come what may"
    for pool, taken in zip(doer.sheet.pools, price.pools, strict=False):
        if taken:
            text += f"; {anima(taken)} from the {pool.name} pool"
    if ability and (ability.stock is not None or 0 < (ability.deed.uses or 0) < MANY):
        stock = f"one of {uses_left(doer, ability)}"
        text = f"{price_tag(price)} and {stock}" if ability.cost else f"uses {stock}"
    shown.rows.append(Row("Price", text, "anima" if price.cost else "plain"))

    if price.hp:
        left = doer.hp - price.hp
        why = "" if price.cost else "lacks the points and "
        shown.danger = f"{doer.name} {why}pays {price.hp} HP, whether it works or not, "
        shown.danger += f"leaving {left} of {doer.max_hp}." if left else "and then goes down."
        shown.deadly = not left
        shown.rows.append(
            Row("Risk", f"pays {price.hp} HP" + (f", leaving {left}" if left else " and goes down"), "bad")
        )
    if price.death_dc:
        odds = percent(figures.kills_doer)
        shown.danger = (
            f"The spell goes off. Then {doer.name} makes a Fortitude save against DC {price.death_dc}: "
            f"a {odds} chance to die outright, past all healing and revival."
        )
        shown.deadly = True
        shown.rows.append(Row("Risk", f"OVERCAST: Fortitude {price.death_dc} or die, {odds}", "grave"))
    elif price.overcast:
        becomes = FATIGUE[fatigue_after(doer, price) - 1]
        shown.rows.append(Row("Risk", f"{ordinal(price.overcast)} overcast: empty and {becomes}", "bad"))
    elif price.will_dc:
        odds, becomes = percent(figures.tires), FATIGUE[fatigue_after(doer, price) - 1]
        shown.rows.append(Row("Risk", f"reserve: Will {price.will_dc} or {becomes}, {odds}", "bad"))
        if becomes == "unconscious":
            shown.danger = f"{doer.name} is exhausted: a {odds} chance to fall unconscious after this."


def _odds(
    shown: PreviewText, figures: Preview, state: State, doer: Creature, ability: Ability, aimed_at: Creature
) -> None:
    works = percent(figures.works)
    if ability.check:
        shown.rows.append(Row("Check", f"{ability.check.upper()} {ability.check_dc}: {works} to work", "bad"))
    elif hindered := hindrance(state, doer, ability):
        shown.rows.append(Row("Check", f"hindered, DC {hindered[1]}: {works} to work", "bad"))
    elif defensive := defensive_casting(state, doer, ability):
        shown.rows.append(Row("Check", f"casts defensively, DC {defensive[1]}: {works} to keep it", "bad"))
    elif figures.works < 1:
        shown.rows.append(Row("Check", f"{works} to get the spell off", "bad"))
    targets = covered(state, doer, ability, aimed_at)
    for target in targets:
        if odds := odds_words(seen := figures.targets[target.id], ability, target):
            if figures.works < 1 and (whole := whole_chance(figures.works, seen, ability)):
                odds = f"{percent(whole)} in all; past the check, {odds}" if whole < figures.works else odds
            label = target.name if len(targets) > 1 else "Now" if odds.startswith("at ") else "Odds"
            wrong = why_futile(seen) or (ability.deed.aim == "foe" and target.side == doer.side)
            shown.rows.append(Row(label, odds, "bad" if wrong else "good", secret=True))
    if state.ground and ability.blows and len(targets) == 1:
        shown.rows += footing_rows(state, doer, ability, targets[0])
    if targets and all(_heals_nothing(figures.targets[each.id], each) for each in targets):
        shown.rows.append(Row("Waste", "it would restore nothing", "bad"))
        shown.danger = f"This would restore nothing. {shown.danger}".strip()
        shown.deadly = True
    if len(targets) == 1:
        shown.rows += _feature_rows(figures.targets[targets[0].id], state, doer, targets[0])
    if ability.hd_pool:
        few = "these" if targets else "nobody here"
        shown.rows.append(
            Row("Hit Dice", f"{ability.hd_pool} in all, weakest first: likely {few}", secret=True)
        )
    friends = [each.name for each in targets if each.side == doer.side and ability.deed.aim == "foe"]
    if state.ground and friends and ability.deed.area != "one":
        shown.danger = f"This would catch {listed(friends)}. {shown.danger}".strip()
    elif ability.force and aimed_at.id and aimed_at.side == doer.side:
        shown.danger = f"This is aimed at your own side. {shown.danger}".strip()


def _feature_rows(seen: Forecast, state: State, doer: Creature, target: Creature) -> Iterator[Row]:
    """The modifiers that count, with their sources, and the triggers that the deed may set off."""
    counting = [
        f"{modifier.source}{'' if who == doer.id else ' (target)'}: {amount_words(modifier, amount)}"
        for who, modifier, amount in seen.modifiers
    ]
    if counting:
        yield Row("With", "; ".join(counting), "quiet", secret=True)
    for who, fitted, times in seen.triggers:
        if not fitted.trigger.quiet:
            text = f"{fitted.name} ({_how_often(times)}): {outcome_words(fitted, state.book)}"
            yield (
                Row("Also", text, "good", secret=True) if who == doer.id else Row("Beware", text, "bad", True)
            )
    for bearer, fitted in set_off_by_felling(state, target) if target.side != doer.side else ():
        when = "on death" if bearer is target else f"if it falls, {bearer.name}"
        yield Row("Beware", f"{when}: {outcome_words(fitted, state.book)}", "bad", secret=True)


def _how_often(times: float) -> str:
    """`times` is an average, which is only a chance up to 1."""
    if times <= 1:
        return percent(times)
    return {1: "about once", 2: "about twice"}.get(round(times), f"about {round(times)} times")


def _heals_nothing(seen: Forecast, target: Creature) -> bool:
    """Whether the deed would only heal this target, who has no need of it."""
    if seen.high or not seen.effects or not all(isinstance(each, Heal) for each in seen.effects):
        return False
    sheet, ails = target.sheet, any(each.condition.healed for each in target.conditions)
    tired = not target.healed and (target.sp, target.mp) != (sheet.sp, sheet.mp)
    return not (ails or tired or target.hp < target.max_hp)
