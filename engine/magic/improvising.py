"""The commands of improvised magic (I1, I4)."""

from attrs import evolve

from engine.commands import Compose, Favourite, Improvise, Reverse
from engine.creatures.conditions import restat
from engine.creatures.creature import Creature
from engine.creatures.sheet import Price
from engine.deeds.aim import PRESENT, check_aim, in_reach
from engine.deeds.perform import conclude, perform
from engine.deeds.price import quote, quote_points
from engine.errors import Refusal
from engine.events import Acted, Changed, Log, Studied, Understood
from engine.magic.composing import check_improvises, compose, describe
from engine.magic.phrase import Reading, read_phrase, split
from engine.names import did_you_mean, slug
from engine.state import State

MOST_FAVOURITES = 12


def interpret(
    state: State, doer: Creature, words: str, target: Creature | None
) -> tuple[Reading, Creature | None]:
    """What a phrase means here, and whom it is for, where it or `target` says."""
    check_improvises(state.book, doer)
    mentioned, words = _mentioned(state, words)
    target = target or mentioned
    names = [each.name for each in state.creatures.values()]
    reading = read_phrase(state.book, words, names, friendly=bool(target and target.side == doer.side))
    return reading, target or (doer if reading.myself else None)


def _mentioned(state: State, words: str) -> tuple[Creature | None, str]:
    """A creature named in full, and the phrase without it, so that a Fire Drake is not read as fire."""
    phrase = f" {' '.join(split(words))} "
    for creature in sorted(state.creatures.values(), key=lambda each: -len(each.id)):
        name = " ".join(split(creature.id))
        for form in (f" {name} ", f" {name}s "):
            if form in phrase:
                return creature, phrase.replace(form, " ")
    for creature in state.creatures.values():
        last_word = split(creature.sheet.profile.name)[-1:]
        if creature.status == "up" and last_word and f" {last_word[0]} " in phrase:
            return creature, words
    return None, words


def improvise(state: State, doer: Creature, command: Improvise, log: Log) -> None:
    reading, target = interpret(
        state, doer, command.words, state.find(command.target) if command.target else None
    )
    ability = compose(state.book, doer, reading.recipe)
    if target is None and ability.deed.aim == "foe":
        # Nobody means to hurl fire at themselves by leaving the target unsaid.
        foes = [] if state.phase == "camp" else in_reach(state, doer, melee=False)
        if not foes:
            raise Refusal(f"{ability.name} needs a target: add 'on NAME'.")
        target = min(foes, key=lambda foe: foe.rank != "front")
    target = target or doer
    quote(state, doer, ability)
    check_aim(state, doer, ability, target)
    log.append(Understood(doer.id, command.words, describe(state.book, reading.recipe), reading.left_out))
    perform(state, doer, ability, target, log)


def cast_recipe(state: State, doer: Creature, command: Compose, log: Log) -> None:
    target = state.find(command.target) if command.target else doer
    perform(state, doer, compose(state.book, doer, command.recipe), target, log)


def keep_favourite(state: State, doer: Creature, command: Favourite, log: Log) -> None:
    compose(state.book, doer, command.recipe)
    id, favourites = slug(command.name), doer.learning.favourites
    if not id:
        raise Refusal("A favourite needs a name with a letter or a digit in it.")
    if id in doer.sheet.abilities:
        raise Refusal(f'{doer.name} already has a feat or spell called "{id}".')
    if id not in favourites and len(favourites) >= MOST_FAVOURITES:
        raise Refusal(f"{MOST_FAVOURITES} favourites is the most; use an old name to replace one.")
    doer.learning = evolve(doer.learning, favourites={**favourites, id: (command.name, command.recipe)})
    log.append(Studied(doer.id, "favourite", command.name))


def quote_reversal(state: State, doer: Creature, alteration: str, target: Creature) -> Price:
    if not state.book.rules.improvised:
        raise Refusal("There are no magical feats at this table.")
    if target.status not in PRESENT or (state.phase == "camp" and target.side != doer.side):
        raise Refusal(f"{target.name} is out of reach.")
    held = {each.alteration.id: each.cost for each in target.alterations}
    if alteration not in held:
        raise Refusal(
            f'{target.name} has no alteration "{alteration}", and only alterations can be reversed.'
            + did_you_mean(alteration, held)
        )
    return quote_points(doer, "mp", held[alteration])


def reverse(state: State, doer: Creature, command: Reverse, log: Log) -> None:
    target = state.find(command.target) if command.target else doer
    price = quote_reversal(state, doer, command.alteration, target)
    log.append(Acted(doer.id, "reverse", "Reverse", target.id, "mp", price))
    doer.mp -= price.mp
    target.alterations = tuple(
        each for each in target.alterations if each.alteration.id != command.alteration
    )
    restat(target)
    log.append(Changed(target.id, command.alteration, False))
    conclude(state, doer, price, log)
