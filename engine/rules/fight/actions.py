"""The everyday commands of a turn."""

from engine.commands import Attempt, Cast, Delay, Eat, End, Guard, Use
from engine.errors import Refusal
from engine.events import Acted, Guarded, Log, Noted, Ruled
from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.model.state import State
from engine.names import did_you_mean, slug
from engine.rng import roll_dice
from engine.rules.costs.price import quote_points
from engine.rules.creatures.checks import check_bonus, passes
from engine.rules.creatures.health import restore
from engine.rules.fight.perform import aimed_at, finish_action, perform
from engine.rules.fight.turns import end_turn, next_turn
from engine.sheets.composing import compose


def use(state: State, doer: Creature, command: Use, log: Log) -> None:
    ability = doer.sheet.abilities.get(command.feat)
    if ability is None or (ability.casting and not ability.item):
        ability = known_feat(state, doer, command.feat)
    target = state.creatures.get(command.target) if command.target and command.at is None else None
    perform(state, doer, ability, target or aimed_at(state, doer, ability, command.target, command.at), log)


def known_feat(state: State, doer: Creature, id: str) -> Ability:
    if (own := doer.sheet.abilities.get(id)) and (own.item or not own.casting):
        return own
    favourites, book = doer.learning.favourites, state.book
    if id in favourites:
        return compose(book, doer, favourites[id][1])
    # Release 1 named an import's own feats after it, as in `red-dragon-breath-weapon`.
    own = doer.sheet.abilities.get(id.removeprefix(f"{slug(doer.sheet.profile.name)}-"))
    if own and not own.casting:
        return own
    # A creature whose only attacks are ranged has them as its strike.
    if id == book.rules.ranged_feat and not doer.sheet.single.melee:
        return doer.sheet.abilities[book.rules.melee_feat]
    if id in book.spells:
        raise Refusal(f"{book.spells[id].name} is a spell: cast it.")
    if id in book.feats and book.feats[id].kind in ("micro", "macro") and not book.rules.improvised:
        raise Refusal("There are no magical feats at this table.")
    feats = [each.id for each in doer.sheet.abilities.values() if not each.casting]
    advice = did_you_mean(id, [*feats, *favourites]) or f" It has: {', '.join(feats[:12])}."
    raise Refusal(f'{doer.name} has no feat "{id}".{advice}')


def known_spell(doer: Creature, id: str) -> Ability:
    spell = doer.sheet.abilities.get(id)
    if spell is None or not spell.casting:
        advice = (
            " That is a feat: use it."
            if spell
            else did_you_mean(id, [*doer.sheet.profile.spells, *doer.sheet.profile.spell_like])
        )
        raise Refusal(f'{doer.name} has no spell "{id}" in mind.{advice}')
    return spell


def cast(state: State, doer: Creature, command: Cast, log: Log) -> None:
    spell = known_spell(doer, command.spell)
    perform(state, doer, spell, aimed_at(state, doer, spell, command.target, command.at), log)


def guard(state: State, doer: Creature, command: Guard, log: Log) -> None:
    doer.guarding = True
    log.append(Guarded(doer.id))
    finish_action(state, doer, None, log)


def end(state: State, doer: Creature, command: End, log: Log) -> None:
    if doer.intent:
        log.append(Noted("foiled", doer.id))
    doer.omen = None
    end_turn(state, doer, log)


def delay(state: State, doer: Creature, command: Delay, log: Log) -> None:
    """Its turn is not over: it goes on when the GM gives it the turn, or when its place comes round again."""
    state.delaying += (doer.id,)
    doer.readied = command.readied
    log.append(Ruled(doer.id, "turn", f"readied: {command.readied}" if command.readied else "delayed"))
    next_turn(state, log)


def eat(state: State, doer: Creature, command: Eat, log: Log) -> None:
    if not doer.rations:
        raise Refusal(f"{doer.name} has no rations left.")
    doer.rations -= 1
    amount = roll_dice(state, state.book.rules.meal)
    restore(doer, "meal", log, hp=amount, sp=amount, mp=amount)
    finish_action(state, doer, None, log)


def attempt(state: State, doer: Creature, command: Attempt, log: Log) -> None:
    rules, attribute, price = state.book.rules, command.attribute, Price()
    if attribute in ("str", "dex"):
        low, high = rules.minor_cost[0], rules.major_cost[1]
        cost = low if command.cost is None else command.cost
        if not low <= cost <= high:
            raise Refusal(f"A physical feat costs {low} to {high} SP, not {cost}.")
        price = quote_points(doer, "sp", cost if rules.exertion else 0)
    elif command.cost:
        raise Refusal("Only STR and DEX checks cost points.")
    log.append(Acted(doer.id, "attempt", f"{attribute.upper()} check", doer.id, "sp", price))
    doer.sp -= price.sp
    passes(state, doer, attribute, check_bonus(doer, attribute), command.dc, "attempt", log)
    finish_action(state, doer, price, log)
