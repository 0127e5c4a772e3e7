"""What a foe means to do as things stand."""

from collections.abc import Iterable
from statistics import fmean

from attrs import evolve, frozen

from engine import State
from engine import commands as c
from engine.ai import whole_turn
from engine.model.creature import Creature
from engine.queries.approach import deed_in
from engine.queries.forecast import forecast
from engine.queries.quoting import ability_of, as_it_would_stand, price_of, target_of
from engine.rules.creatures.conditions import immune_to
from engine.rules.creatures.targeting import covered
from engine.rules.fight.perform import must_announce
from tui.text.facts import either
from tui.text.ground import going_word
from tui.text.odds import odds_words, why_futile
from tui.text.words import listed, percent, price_tag, span

PLAIN: dict[type[c.Command], str] = {
    c.Guard: "guard",
    c.Flee: "flee",
    c.Yield: "yield",
    c.Eat: "eat",
    c.Draw: "draw anima",
    c.Reverse: "reverse",
}


@frozen
class Intent:
    deed: str
    sentence: str
    whom: str = ""
    chance: str = ""
    damage: str = ""
    deadly: bool = False
    harm: tuple[tuple[str, int, int], ...] = ()
    """Whom it would hurt, with the least and the most damage if all of it lands."""


def intent_of(state: State, foe: Creature) -> Intent | None:
    """All of its next turn. The short words are those of its main action."""
    if not state.fighting or foe.hero or not foe.able:
        return None
    commands = whole_turn(state, foe)
    steps = [_step(state, foe, command) for command in commands]
    if (
        foe.intent
        and isinstance(commands[-1], c.End)
        and (meant := foe.sheet.abilities.get(foe.intent[-1].ability))
    ):
        steps[-1] = Intent("foiled", f"{meant.name}, which can no longer be done")
    main = max(reversed(steps), key=lambda each: (each.deadly, bool(each.harm)))
    return evolve(
        main,
        deed=main.deed + "+" * (len(steps) - 1),
        sentence="; then ".join(each.sentence for each in steps),
        harm=tuple(blow for each in steps for blow in each.harm),
    )


def incoming(intents: Iterable[Intent | None], id: str) -> str:
    """The damage that is coming at a creature, if all of it lands."""
    blows = [(low, high) for each in intents if each for whom, low, high in each.harm if whom == id]
    return span(sum(low for low, _ in blows), sum(high for _, high in blows)) if blows else ""


def _step(state: State, foe: Creature, command: c.Command) -> Intent:
    ability = ability_of(state, foe, command)
    if ability is None:
        deed = going_word(state, foe, command) or PLAIN.get(type(deed_in(command)), "wait")
        return Intent(deed, f"to {deed}")
    there = as_it_would_stand(state, foe, command)
    target, area = target_of(state, there, command), ability.deed.area
    if state.ground and (area != "one" or not target.id):
        caught = covered(state, there, ability, target)
        target = caught[0] if caught else there
        whom = "" if not caught else target.name if len(caught) == 1 else f"{len(caught)} caught"
        on = f" on {listed([each.name for each in caught])}" if caught else ""
    else:
        whom = (
            ""
            if target is there and area == "one"
            else {"one": target.name, "rank": target.rank, "side": "all"}[area]
        )
        on = {
            "one": f" on {whom}" if whom else "",
            "rank": f" on the {whom} rank",
            "side": " on a whole side",
        }[area]
    price = price_of(state, foe, command)
    seen = forecast(state, there, ability, target, price.hp if price else 0)
    # One figure fits over a foe's head, so for several attacks it is their mean.
    chance = 0.0 if why_futile(seen) else fmean(seen.hits) if seen.hits else seen.unsaved
    waiting = must_announce(state, foe, ability)
    charges = isinstance(command, c.ChargeAt)
    before = (
        "to prepare " if waiting else "to charge: " if charges else "" if there is foe else "to move, then "
    )
    sentence = f"{before}{ability.name}{on}"
    if price:
        sentence += f" ({price_tag(price)}{', overcast' if price.overcast else ''})"
    if odds := odds_words(seen, ability, target):
        sentence += f": {odds}"
    if waiting:
        return Intent(f"ready {ability.name.lower()}", sentence, whom)
    others = (
        [each for each in covered(state, there, ability, target) if each is not target]
        if area != "one"
        else []
    )
    hurt = {each.id: forecast(state, there, ability, each) for each in others} | {target.id: seen}
    return Intent(
        harm=tuple((id, each.low, each.high) for id, each in hurt.items() if each.high),
        deed=("pounce" if ability.full else "charge") if charges else ability.name.lower(),
        sentence=sentence,
        whom=whom,
        chance="" if chance is None else percent(chance),
        damage="DEATH" if seen.slays else span(seen.low, seen.high) if seen.high else "",
        deadly=seen.slays,
    )


def omen_words(state: State) -> str:
    """A warning of what a foe has announced, and what would break it."""
    for foe in state.listed(1):
        if foe.omen and foe.able:
            conditions = state.book.conditions
            ways = [] if immune_to(foe, conditions["dazed"]) else ["daze"]
            how = either(["Fell", *ways, *["move"] * ("move" not in foe.stats.immune)])
            return f"{foe.sheet.abilities[foe.omen.ability].name} is coming! {how} {foe.name} to break it."
    return ""
