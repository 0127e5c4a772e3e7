"""What could come next in a line of the command language."""

from collections.abc import Callable, Iterable
from typing import get_args

from content.language import ADJUSTABLE, GRAMMAR, METERS, NUDGES, PAID, SPELLINGS
from engine import State
from engine.model.creature import Creature
from engine.rules.tracking import deeds_of
from engine.schema.fields import Attribute, Rank

Slot = Callable[[State, list[str]], Iterable[str]]


def completions(line: str, state: State) -> list[str]:
    """Whole words for the one that is being typed: those that start so, then those that only hold it."""
    *before, typed = line.lower().lstrip().split(" ")
    before = [word for word in before if word]
    options: Iterable[str] = GRAMMAR
    if before:
        verb = SPELLINGS.get(before[0], before[0])
        slots = SLOTS.get(verb, ())
        place = min(len(before) - 1, len(slots) - 1 if verb in ("improvise", "favourite") else len(slots))
        options = slots[place](state, before) if place < len(slots) else ()
    found = [each for each in dict.fromkeys(options) if typed in each]
    return sorted(found, key=lambda each: not each.startswith(typed))


def _doer(state: State) -> Creature:
    return state.creatures.get(state.active or "") or state.heroes[0]


def _just(*words: str) -> Slot:
    return lambda state, before: words


def _anyone(state: State, before: list[str]) -> Iterable[str]:
    return sorted(state.creatures, key=lambda id: state.creatures[id].status != "up")


def _foes_first(state: State, before: list[str]) -> Iterable[str]:
    ability = _doer(state).sheet.abilities.get(before[-1])
    hostile = ability is None or ability.deed.aim == "foe"
    return sorted(
        _anyone(state, before), key=lambda id: (state.creatures[id].side == _doer(state).side) == hostile
    )


def _feats(state: State, before: list[str]) -> Iterable[str]:
    doer = _doer(state)
    return [*(id for id, each in doer.sheet.abilities.items() if not each.casting), *doer.learning.favourites]


def _spells(state: State, before: list[str]) -> Iterable[str]:
    owner = state.creatures.get(before[1]) if before[0] == "grant" else None
    return [id for id, each in (owner or _doer(state)).sheet.abilities.items() if each.casting]


def _deeds(state: State, before: list[str]) -> Iterable[str]:
    return deeds_of(state.creatures[before[1]]) if before[1] in state.creatures else ()


def _phrase(state: State, before: list[str]) -> Iterable[str]:
    book = state.book
    if before[-1] == "on":
        return _foes_first(state, before)
    if before[0] == "favourite" and "=" not in before:
        return ["="] if len(before) > 1 else []
    return [*book.workings] if before[-1] in ("improvise", "=") else [*book.materials, "on", *book.twists]


def _alterations(state: State, before: list[str]) -> Iterable[str]:
    return [held.alteration.id for each in state.creatures.values() for held in each.alterations]


def _crystals(state: State, before: list[str]) -> Iterable[str]:
    return [each.id for each in _doer(state).sheet.crystals]


def _adjusted_to(state: State, before: list[str]) -> Iterable[str]:
    return {"rank": get_args(Rank), "temperament": ("fights-on", "flees", "yields")}.get(before[-1], ())


def _joining(state: State, before: list[str]) -> Iterable[str]:
    return ["party"] if before[-1] == "to" else ["to"] if before[-1] != "party" else []


SLOTS: dict[str, tuple[Slot, ...]] = {
    "use": (_feats, _foes_first),
    "cast": (_spells, _foes_first),
    "improvise": (_phrase,),
    "favourite": (_phrase,),
    "reverse": (_alterations, _anyone),
    "attempt": (_just(*get_args(Attribute)),),
    "mage-strike": (_foes_first, _just(), lambda state, _: state.book.rules.mage_strike_energies),
    "parley": (_foes_first,),
    "move": (_just("to"), _foes_first),
    "put": (_anyone,),
    "charge": (
        lambda state, before: [
            *(_foes_first(state, before) if state.ground else ()),
            *_crystals(state, before),
        ],
        _crystals,
    ),
    "draw": (_crystals, _crystals),
    "memorise": (lambda state, _: state.book.spells,),
    "forget": (_spells,),
    "vigil": (_spells,),
    "turn": (_anyone,),
    "roll": (_anyone,),
    "set": (
        _anyone,
        lambda state, _: [*METERS, "temp", *state.book.conditions, "book", "pouch"],
        lambda _, before: () if before[-1] in (*METERS, "temp") else ("on", "off"),
    ),
    "damage": (_anyone, _just(), lambda state, _: state.book.damage_types),
    "heal": (_anyone,),
    "sap": (_anyone, _just(), _just(*get_args(Attribute), "levels"), _just("drain")),
    "act": (_anyone, _deeds, _just("on"), _anyone),
    "pay": (_anyone, _just(), _just(*PAID)),
    "ley": (_just("none", "dead"),),
    "fight": (_just("together"),),
    **dict.fromkeys(("note", "hide", "reveal", "rename"), (_anyone,)),
    "initiative": (_anyone,),
    "expend": (_anyone, _just(), lambda state, _: state.book.spells),
    "grant": (_anyone, _just("attuned", "second-nature"), _spells),
    "add": (lambda state, _: [*state.book.enemies, *state.book.heroes], _joining, _joining, _joining),
    "remove": (_anyone,),
    "adjust": (_anyone, _just(*NUDGES, *ADJUSTABLE), _adjusted_to),
}
