"""The tracker's short entries, such as `24cdE fire`: a sign, a figure, the creatures' letters, and words."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from attrs import field, frozen

from content.completion import completions
from content.files.structure import plain_text
from content.language import METERS, PAID, SAPPED, SPELLINGS, Undo, attack_options, parse, take_figure
from engine import commands as c
from engine.dice import Dice
from engine.errors import Refusal
from engine.model.creature import Creature
from engine.model.state import State
from engine.names import did_you_mean, slug
from engine.rng import Rng, roll_dice
from engine.rules.creatures.targeting import PRESENT
from engine.rules.tracking import deeds_of
from engine.schema.fields import ATTRIBUTES, TENTHS
from engine.sheets.weapons import all_qualities

SIGNS = "+-!$#@:"
"""With the digits, what an entry can begin with."""
_HEAD = re.compile(r"([-+!$#@]?) *(\d{1,4}(?:[dD]\d{1,3}(?:[-+]\d{1,3})?)?)?([a-zA-Z]*)(?: +(.*))?")
_WITH_NAME_FIRST = re.compile(r"([!$#@]) +(.*)")


@frozen
class Reading:
    """`ticks` has each creature that the entry is about, and whether it saved."""

    commands: tuple[c.Command, ...] = ()
    ticks: dict[str, bool] = field(factory=dict)
    undo: Undo | None = None


class Unfinished(Refusal):
    """There is nothing wrong with the entry so far."""


def letters_of(state: State) -> dict[str, str]:
    """By id. A creature keeps its letter for the whole fight, and past z there are only names."""
    here = (each.id for each in state.creatures.values() if state.fighting or not each.side)
    return dict(zip(here, ascii_lowercase, strict=False))


def read_entry(line: str, state: State, chosen: str, dice: Rng) -> Reading:
    """An entry that names nobody is about `chosen`. Raises `Refusal`."""
    if line.startswith(":"):
        command = parse(line[1:], state)
        if command is None:
            raise Unfinished("Any command of the GM's table.")
        return Reading(undo=command) if isinstance(command, Undo) else Reading((command,))
    sign, figure, letters, words = _parts(line)
    ticks, words = _targets(letters, words, state, chosen)
    creatures = [state.creatures[id] for id in ticks]
    words = [*words, figure] if figure and sign in "!$#" and sign else words
    commands: list[c.Command] = []
    for each in creatures:
        if sign == "!":
            commands.append(_condition(each, words, state))
        elif sign == "$":
            commands.append(_deed(each, words, state))
        elif sign == "#":
            commands.append(_initiative(each, words))
        elif sign == "@":
            commands.append(c.Turn(each.id))
    if sign in ("", "-", "+"):
        if not figure:
            raise Unfinished("How much?")
        amount = _amount(figure, dice)
        if sign == "+":
            commands = [_gain(each, amount, words) for each in creatures]
        else:
            commands = _losses(ticks, amount, words, state)
    return Reading(tuple(commands), ticks)


def _parts(line: str) -> tuple[str, str, str, list[str]]:
    text = plain_text(line).replace("−", "-")
    if found := _WITH_NAME_FIRST.fullmatch(text):
        return found[1], "", "", found[2].split()
    if not (found := _HEAD.fullmatch(text)):
        raise Refusal("Write the figure, then the letters, then a space and any words: 12c fire")
    return found[1], found[2] or "", found[3], (found[4] or "").split()


def _amount(figure: str, dice: Rng) -> int:
    try:
        return max(0, roll_dice(dice, Dice.parse(figure)))
    except ValueError as error:
        raise Refusal(f"{figure}: {error}.") from None


def _targets(letters: str, words: list[str], state: State, chosen: str) -> tuple[dict[str, bool], list[str]]:
    """A capital, or a letter given twice, ticks a save."""
    if letters:
        return {
            id: letters.count(key) != 1 or key.upper() in letters for key, id in _lettered(letters, state)
        }, words
    for size in range(min(len(words), 6), 0, -1):
        for each in _here(state):
            if slug(" ".join(words[:size])) in (each.id, slug(each.name)):
                return {each.id: False}, words[size:]
    return {chosen: False}, words


def _lettered(letters: str, state: State) -> list[tuple[str, str]]:
    ids = {key: id for id, key in letters_of(state).items()}
    if unknown := [key for key in letters.lower() if key not in ids]:
        raise Refusal(f"Nobody has the letter {unknown[0]}. A space goes before a name or any other word.")
    return [(key, ids[key]) for key in dict.fromkeys(letters.lower())]


def _here(state: State) -> list[Creature]:
    return [
        each
        for each in state.creatures.values()
        if each.status in PRESENT and (state.fighting or not each.side)
    ]


def _meant(typed: str, known: Iterable[str]) -> str | None:
    """The one that was typed, or else the first that starts so."""
    known = [*known]
    return (
        typed if typed in known else next((each for each in known if typed and each.startswith(typed)), None)
    )


def _kinds(state: State) -> list[str]:
    return [*state.book.damage_types, *all_qualities(state.book.rules)]


def _losses(ticks: dict[str, bool], amount: int, words: list[str], state: State) -> list[c.Command]:
    words, dc = take_figure(words, "dc")
    what = slug(words[0]) if words else ""
    if what in SAPPED:
        return [c.Sap(id, amount, SAPPED[what], _drains(words)) for id in ticks]
    if what in PAID:
        return [c.Pay(id, amount, PAID[what]) for id in ticks]
    kind = _meant(slug(" ".join(words)), _kinds(state)) or slug(" ".join(words)) or None
    halves = any(ticks.values())
    return [
        c.Damage(id, amount, kind, saved if saved or (halves and dc is None) else None, dc)
        for id, saved in ticks.items()
    ]


def _drains(words: Sequence[str]) -> bool:
    return bool(words[1:]) and "drain".startswith(words[1].lower()) and len(words[1]) > 1


def _gain(creature: Creature, amount: int, words: list[str]) -> c.Command:
    what = slug(words[0]) if words else "hp"
    if what in SAPPED:
        return c.Sap(creature.id, -amount, SAPPED[what], _drains(words))
    if what in ("sp", "mp", "ap"):
        meter, unit = METERS[what], TENTHS if what == "ap" else 1
        held, most = creature.meter(meter)
        return c.SetMeter(creature.id, meter, min(most, held + amount * unit) / unit)
    if "temporary".startswith(what):
        return c.SetTemporaryHp(creature.id, amount)
    if what != "hp":
        raise Refusal("After healing can come: temp, sp, mp, ap, a score such as str, or levels.")
    return c.Heal(creature.id, amount)


def _conditions(creature: Creature, state: State) -> list[str]:
    """Those that it has, then Pathfinder's own, and then those that spells give."""
    conditions = state.book.conditions.values()
    ordered = [*creature.held_conditions, *(each for each in conditions if each.standard)]
    return [
        *dict.fromkeys(
            each.id for each in (*ordered, *(each for each in conditions if each.id in state.book.spells))
        )
    ]


def _condition(creature: Creature, words: list[str], state: State) -> c.Command:
    """With no rounds it is a switch. Words that are no condition make a note."""
    rounds = int(words[-1]) if words and words[-1].isdecimal() and len(words[-1]) < 7 else None
    words = words[:-1] if rounds is not None else words
    if not words:
        raise Unfinished("Which condition, or what note?")
    typed = SPELLINGS.get(slug(" ".join(words)), slug(" ".join(words)))
    notes = {slug(each.text): each.text for each in creature.notes}
    id = typed if typed in state.book.conditions else _meant(typed, [*notes, *_conditions(creature, state)])
    if id is None or id in notes:
        return c.Note(creature.id, notes[id] if id else " ".join(words), rounds or None)
    return c.SetCondition(
        creature.id, id, bool(rounds) or (rounds is None and not creature.has(id)), rounds or None
    )


def _initiative(creature: Creature, words: list[str]) -> c.Command:
    if len(words) != 1 or not re.fullmatch(r"-?\d{1,3}", words[0]):
        raise Unfinished("What is its initiative?")
    return c.Initiative(creature.id, int(words[0]))


def _deed(doer: Creature, words: list[str], state: State) -> c.Command:
    words, bonus, flanking = attack_options(words)
    lower = [each.lower() for each in words]
    if len(words) == 2 and words[0].isdecimal() and lower[1] in PAID:
        return c.Pay(doer.id, int(words[0][:5]), PAID[lower[1]])
    deeds, targets = deeds_of(doer), None
    at = lower.index("on") if "on" in lower else 0
    if at and _meant(slug(" ".join(words[:at])), [*deeds, *state.book.spells]):
        targets, words = _aimed_at(words[at + 1 :], state), words[:at]
    if not words:
        raise Unfinished("Which spell or feat? For one that the game lacks, add its level.")
    typed = slug(" ".join(words))
    if typed not in deeds and typed not in state.book.spells and (found := _with_level(doer, words)):
        return found
    if typed not in deeds and typed in state.book.spells:
        return c.Act(doer.id, typed, targets or (), bonus, flanking)
    if (id := _meant(typed, deeds)) is None:
        advice = did_you_mean(typed, deeds) or " If it is a spell, add its level."
        raise Unfinished(f'{doer.name} has nothing called "{typed}".{advice}')
    if targets is None:
        targets = (doer.id,) if deeds[id].deed.aim == "self" else ()
    return c.Act(doer.id, id, targets, bonus, flanking)


def _with_level(doer: Creature, words: list[str]) -> c.Command | None:
    for end in -1, 0:
        if len(words[end]) == 1 and words[end].isdecimal():
            name = slug(" ".join(words[:-1] if end else words[1:]))
            return c.Expend(doer.id, int(words[end]), name or None)
    return None


def _aimed_at(words: list[str], state: State) -> tuple[str, ...]:
    if not words:
        raise Unfinished("On whom?")
    named = [each.id for each in _here(state) if slug(" ".join(words)) in (each.id, slug(each.name))]
    if named and len(words[0]) > 1:
        return (named[0],)
    return tuple(id for _, id in _lettered("".join(words).replace(",", ""), state))


def words_for(line: str, state: State, chosen: str) -> list[str]:
    """What could finish the word that is being typed."""
    if line.startswith(":"):
        return completions(line[1:], state)
    if " " not in line:
        return []
    typed = line.rpartition(" ")[2].lower()
    try:
        sign, _, letters, words = _parts(line)
        ticks, after = _targets(letters, words[:-1] if typed else words, state, chosen)
    except Refusal:
        return []
    creature, names = state.creatures[next(iter(ticks))], [each.id for each in _here(state)]
    if after:
        options = names if after[-1] == "on" and len(typed) > 1 else []
    elif sign == "!":
        options = [*(slug(each.text) for each in creature.notes), *_conditions(creature, state)]
    elif sign == "$":
        options = [*deeds_of(creature), *creature.learning.practice, *(state.book.spells if typed else ())]
    else:
        options = {"+": ["temp", "ap", *ATTRIBUTES], "#": [], "@": []}.get(
            sign, [*_kinds(state), *ATTRIBUTES]
        )
    if not letters and len(words) <= bool(typed):
        options = names + options
    return [each for each in dict.fromkeys(options) if each.startswith(typed)]


def entry_for(command: c.Act, state: State) -> str:
    """The line that would be read as this."""
    letters = letters_of(state)
    whom = "".join(letters.get(id, "") for id in command.targets) or " ".join(command.targets[:1])
    options = [f"{command.bonus:+}"] * bool(command.bonus) + ["flanking"] * command.flanking
    doer = letters.get(command.name) or f" {command.name}"
    return " ".join([f"${doer}", command.deed, *(["on", whom] if whom else []), *options])
