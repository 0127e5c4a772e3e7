"""The command language of scripts: a line of text in, a command out."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, get_args

from attrs import evolve, fields, frozen

from content.files.faults import ContentError
from content.files.structure import plain_text, structure
from engine import commands as c
from engine.errors import Refusal
from engine.model.state import State
from engine.names import did_you_mean, slug
from engine.rules.magic.phrase import read_phrase
from engine.schema.fields import TENTHS, Attribute, Meter
from engine.schema.profile import Profile

MAX_LETTERS = 2000
Words = list[str]


@frozen
class Undo:
    """Not a command of the engine's: whoever keeps the history takes a step back, or forward `again`."""

    again: bool = False


class _Usage(Exception):
    pass


def parse(line: str, state: State) -> c.Command | Undo | None:
    """None for a blank or a comment. Raises `Refusal` for a line that makes no sense.

    The state is needed only to tell where one name of several words ends and the next begins.
    """
    text = plain_text(line.partition("#")[0])
    if not text:
        return None
    if len(text) > MAX_LETTERS:
        raise Refusal(f"A command holds {MAX_LETTERS:,} letters at most.")
    first, *words = text.split()
    verb = slug(first)
    if verb == "mage" and words and slug(words[0]) == "strike":
        verb, words = "mage-strike", words[1:]
    verb = SPELLINGS.get(verb, verb)
    if verb not in GRAMMAR:
        raise Refusal(f'There is no command "{first}".{INSTEAD.get(verb) or did_you_mean(verb, GRAMMAR)}')
    usage, build = GRAMMAR[verb]
    try:
        return build(words, state)
    except _Usage:
        raise Refusal(f"Write it as: {verb} {usage}".strip()) from None


def _id(words: Sequence[str]) -> str:
    if not words:
        raise _Usage
    return slug(" ".join(words)) or " ".join(words)


def _target(words: Words, state: State) -> str | None:
    if words[1:] and words[0].lower() in ("on", "at") and _id(words) not in state.creatures:
        words = words[1:]
    return _id(words) if words else None


def _lead(words: Words, known: Collection[str]) -> tuple[str, Words]:
    """The longest run of words that is a known id, or else the first word, and the words left."""
    size = next((n for n in range(min(len(words), 12), 1, -1) if _id(words[:n]) in known), 1)
    return _id(words[:size]), words[size:]


def _number(word: str) -> float:
    try:
        value = float(word.replace("–", "-").replace("−", "-").rstrip(","))
    except ValueError:
        raise _Usage from None
    if not math.isfinite(value) or abs(value) > 1e9:
        raise _Usage
    return value


def _whole(word: str) -> int:
    if not (value := _number(word)).is_integer():
        raise _Usage
    return int(value)


def _bare(command: Any) -> tuple[str, Callable[[Words, State], Any]]:
    def build(words: Words, state: State) -> Any:
        if words:
            raise _Usage
        return command

    return "", build


def _aimed(command: Callable[[str, str | None], c.Command], known: Callable[[State], Collection[str]]) -> Any:
    def build(words: Words, state: State) -> c.Command:
        id, rest = _lead(words, known(state))
        return command(id, _target(rest, state))

    return build


def _placed(command: type[c.Use] | type[c.Cast], known: Callable[[State], Collection[str]]) -> Any:
    """As `_aimed`, or at a point on the line."""

    def build(words: Words, state: State) -> c.Command:
        id, rest = _lead(words, known(state))
        if rest[1:] and rest[0].lower() == "at" and _FEET.fullmatch(" ".join(rest[1:])):
            return command(id, at=_feet(rest[1:], 1)[0])
        return command(id, _target(rest, state))

    return build


_FEET = re.compile(r"([+\-–−]?\d{1,9}) ?(?:feet|foot|ft\.?|')?,?", re.IGNORECASE)


def _feet(words: Words, most: int) -> list[int]:
    """From one figure to `most`, each with or without its unit."""
    text = " ".join(words)
    found = [_whole(each) for each in _FEET.findall(text)]
    if not 0 < len(found) <= most or _FEET.sub("", text).strip():
        raise _Usage
    return found


def _move(words: Words, state: State) -> c.Command:
    if words and words[0].lower() in ("to", "towards", "toward"):
        if _FEET.fullmatch(" ".join(words[1:])) and _id(words[1:]) not in state.creatures and state.active:
            return c.Move(_feet(words[1:], 1)[0] - state.creatures[state.active].at)
        return c.Move(to=_id(words[1:]))
    return _going(c.Move)(words, state)


def _going(command: type[c.Move] | type[c.Withdraw] | type[c.Run]) -> Callable[[Words, State], c.Command]:
    def build(words: Words, state: State) -> c.Command:
        feet, *height = _feet(words, 2)
        return command(feet, height[0] if height else None)

    return build


def _charge(words: Words, state: State) -> c.Command:
    """A creature's name tells a charge from charging a crystal."""
    words = words[1:] if words[1:] and words[0].lower() == "at" else words
    name, rest = _lead(words, state.creatures) if words else ("", [])
    doer = state.creatures.get(state.active or "")
    crystal = not words or words[0][0] in "0123456789.-" or not state.ground or (doer and doer.crystals)
    if name not in state.creatures and crystal:
        command: c.Command = _crystal(c.Charge)(words, state)
        return command
    rest = rest[1:] if rest and rest[0].lower() == "with" else rest
    return c.ChargeAt(name, _id(rest) if rest else None)


def _put(words: Words, state: State) -> c.Command:
    name, rest = _lead(words[:-1], state.creatures)
    rest = [*rest, words[-1]]
    return c.Put(name, *_feet(rest[1:] if rest[0].lower() == "at" else rest, 2))


def _feats(state: State) -> Collection[str]:
    doer = state.creatures.get(state.active or "")
    return [*state.book.feats, *([*doer.learning.favourites, *doer.sheet.abilities] if doer else ())]


def _improvise(words: Words, state: State) -> c.Command:
    if not words:
        raise _Usage
    for at in range(len(words) - 2, 0, -1):
        if words[at].lower() == "on" and _id(words[at + 1 :]) in state.creatures:
            return c.Improvise(" ".join(words[:at]), _id(words[at + 1 :]))
    return c.Improvise(" ".join(words))


def _favourite(words: Words, state: State) -> c.Command:
    name, equals, phrase = " ".join(words).partition("=")
    if not equals or not name.strip():
        raise _Usage
    reading = read_phrase(state.book, phrase)
    if reading.left_out:
        raise Refusal(f"Say it without: {', '.join(reading.left_out)}.")
    return c.Favourite(name.strip(), reading.recipe)


def _attempt(words: Words, state: State) -> c.Command:
    words = [word for word in words if word.lower() != "dc"]
    attribute = ATTRIBUTES.get(slug(words[0])) if 2 <= len(words) <= 3 else None
    if attribute is None:
        raise _Usage
    return c.Attempt(attribute, _whole(words[1]), _whole(words[2]) if words[2:] else None)


def _mage_strike(words: Words, state: State) -> c.Command:
    return c.MageStrike(_id(words[:-2]), _whole(words[-2]), slug(words[-1]))


def _crystal(command: Callable[[int | None, str | None], c.Command]) -> Any:
    def build(words: Words, state: State) -> c.Command:
        amount = None
        if words and words[0][0] in "0123456789.-":
            amount, words = round(_number(words[0]) * TENTHS), words[1:]
        return command(amount, _id(words) if words else None)

    return build


def _roll(words: Words, state: State) -> c.Command:
    # `roll wolf 2 20` is two dice for the first wolf; the second is `wolf-2`.
    size = next((n for n in range(1, len(words)) if words[n].lstrip("+-").rstrip(",").isdigit()), len(words))
    if size == len(words):
        raise _Usage
    return c.Roll(_id(words[:size]), tuple(map(_whole, words[size:])))


def _amount(words: Words, state: State) -> tuple[str, int, Words]:
    """A name, a whole number, and the words after them."""
    name, rest = _lead(words, state.creatures)
    if not rest and words[1:]:  # `wolf 2` may be the second wolf, but here it has to be a wolf and a 2
        name, rest = _lead(words[:-1], state.creatures)[0], words[-1:]
    if not rest:
        raise _Usage
    return name, _whole(rest[0]), rest[1:]


def _damage(words: Words, state: State) -> c.Command:
    name, amount, rest = _amount(words, state)
    rest, dc = take_figure(rest, "dc")
    if saved := SAVES.get(rest[-1].lower()) if rest else None:
        rest = rest[:-1]
    return c.Damage(name, amount, _id(rest) if rest else None, saved == "saved" if saved else None, dc)


def take_figure(words: Words, key: str) -> tuple[Words, int | None]:
    """Takes out a figure such as `dc 15` or `DC15`."""
    text = " ".join(words)
    found = re.search(rf"(?:^| ){key} ?(\d{{1,4}})(?= |$)", text, re.IGNORECASE)
    return (text.replace(found[0], "", 1).split(), int(found[1])) if found else (words, None)


def attack_options(words: Words) -> tuple[Words, int, bool]:
    """Takes a bonus such as `+2`, and the word `flanking`, from the end."""
    bonus, flanking = 0, False
    while words and (re.fullmatch(r"[+\-–−]\d+", words[-1]) or words[-1].lower() in ("flank", "flanking")):
        bonus += _whole(words[-1]) if words[-1][-1].isdecimal() else 0
        flanking, words = flanking or words[-1].isalpha(), words[:-1]
    return words, bonus, flanking


def _act(words: Words, state: State) -> c.Command:
    name, rest = _lead(words, state.creatures)
    rest, bonus, flanking = attack_options(rest)
    deed, *whom = re.split(" on ", " ".join(rest), maxsplit=1, flags=re.IGNORECASE)
    targets = tuple(_id(each.split()) for each in whom[0].split(",")) if whom else ()
    return c.Act(name, _id(deed.split()), targets, bonus, flanking)


def _pay(words: Words, state: State) -> c.Command:
    name, amount, rest = _amount(words, state)
    if (meter := PAID.get(_id(rest))) is None:
        raise _Usage
    return c.Pay(name, amount, meter)


def _sap(words: Words, state: State) -> c.Command:
    name, amount, rest = _amount(words, state)
    what, *drain = [each.lower() for each in rest] or [""]
    if what not in SAPPED or drain not in ([], ["drain"], ["damage"]):
        raise _Usage
    return c.Sap(name, amount, SAPPED[what], drain == ["drain"])


def _note(words: Words, state: State) -> c.Command:
    name, rest = _lead(words, state.creatures)
    if not rest:
        raise _Usage
    if rest[1:] and rest[-1].isdecimal():
        return c.Note(name, " ".join(rest[:-1]), _whole(rest[-1]))
    return c.Note(name, " ".join(rest))


def _rename(words: Words, state: State) -> c.Command:
    name, rest = _lead(words, state.creatures)
    rest = rest[1:] if rest[1:] and rest[0].lower() == "to" else rest
    if not rest:
        raise _Usage
    return c.Rename(name, " ".join(rest))


def _ley(words: Words, state: State) -> c.Command:
    first = _id(words[:1])
    return c.Ley(dead=first == "dead") if first in ("none", "dead") else c.Ley(_number(words[0]))


def _fight(words: Words, state: State) -> c.Command:
    if words and _id(words) != "together":
        raise _Usage
    return c.Fight(bool(words))


def _counted(command: Callable[[str, int], c.Command]) -> Any:
    def build(words: Words, state: State) -> c.Command:
        name, amount, rest = _amount(words, state)
        if rest:
            raise _Usage
        return command(name, amount)

    return build


def _expend(words: Words, state: State) -> c.Command:
    name, level, rest = _amount(words, state)
    return c.Expend(name, level, _id(rest) if rest else None)


def _set(words: Words, state: State) -> c.Command:
    if (
        words[3:]
        and words[-2].lower() == "on"
        and isinstance(command := _set(words[:-1], state), c.SetCondition)
    ):
        return evolve(command, rounds=_whole(words[-1]))
    name, rest = _lead(words[:-2], state.creatures)
    what, value = _id([*rest, words[-2]]), words[-1].lower()
    if what in METERS:
        return c.SetMeter(name, METERS[what], _number(value))
    if what in ("temp", "temp-hp"):
        return c.SetTemporaryHp(name, _whole(value))
    if value not in ("on", "off"):
        raise _Usage
    if what == "book" or what == "pouch":
        return c.SetKit(name, "book" if what == "book" else "pouch", value == "on")
    return c.SetCondition(name, SPELLINGS.get(what, what), value == "on")


def _grant(words: Words, state: State) -> c.Command:
    name, rest = _lead(words, state.creatures)
    gift, rest = _lead(rest, ("attuned", "second-nature"))
    if gift not in ("attuned", "second-nature"):
        raise _Usage
    return c.Grant(name, "attuned" if gift == "attuned" else "second-nature", _id(rest))


def _add(words: Words, state: State) -> c.Command:
    if unseen := bool(words[1:]) and words[-1].lower() in ("hidden", "unseen"):
        words = words[:-1]
    to_party = [word.lower() for word in words[-2:]] == ["to", "party"]
    words, hp = take_figure(words[:-2] if to_party else words, "hp")
    words, ac = take_figure(words, "ac")
    count = 1
    for end in 0, -1:
        if words[1:] and words[end].isdecimal() and _id(words) not in state.book.enemies:
            count = _whole(words.pop(end))
    return c.Add(_id(words), count, to_party, hp, ac, unseen)


def _adjust(words: Words, state: State) -> c.Command:
    name, rest = _lead(words, state.creatures)
    if len(rest) == 1 and (factor := NUDGES.get(rest[0].lower())):
        rest = ["might", f"{state.find(name).sheet.profile.might * factor:.3f}"]
    if len(rest) < 2:
        raise _Usage
    if (key := slug(rest[0]).replace("-", "_")) not in ADJUSTABLE:
        raise Refusal(f"What can be adjusted: {', '.join(ADJUSTABLE)}.")
    try:
        profile = structure({"name": name, key: " ".join(rest[1:])}, Profile, lambda table: (), "")
    except ContentError as error:
        raise Refusal(f"{error}.".replace("..", ".")) from None
    field = next(each.name for each in fields(Profile) if each.metadata.get("key", each.name) == key)
    return c.Adjust(name, field, getattr(profile, field))


def _goto(words: Words, state: State) -> c.Command:
    if len(words) != 2:
        raise _Usage
    return c.Goto(_number(words[0]), _number(words[1]))


NUDGES = {"weaker": 0.8, "stronger": 1.25}
ADJUSTABLE = (
    *("might", "hp", "sp", "mp", "ap", "ac", "attack", "damage", "fort", "ref", "will", "dc", "dr", "sr"),
    *("speed", "fly", "reach", "level", "rank", "temperament", *get_args(Attribute)),
)
METERS: dict[str, Meter] = {each: each for each in get_args(Meter)}
ATTRIBUTES: dict[str, Attribute] = {
    name: short
    for short, long in zip(
        get_args(Attribute),
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        strict=True,
    )
    for name in (short, long)
}
SAPPED: dict[str, Attribute | Literal["levels"]] = {**ATTRIBUTES, "levels": "levels", "level": "levels"}
PAID: dict[str, Literal["sp", "mp", "ap", "mythic"]] = {
    "sp": "sp",
    "mp": "mp",
    "ap": "ap",
    "mythic": "mythic",
}
SAVES = {"saved": "saved", "half": "saved", "failed": "failed"}
INSTEAD = dict.fromkeys(("attack", "hit", "strike"), " To attack, write: use strike TARGET")
INSTEAD |= {"kill": " To change HP, write: set NAME hp N"}
SPELLINGS = {"memorize": "memorise", "favorite": "favourite", "paralyzed": "paralysed"}

GRAMMAR: dict[str, tuple[str, Callable[[Words, State], c.Command | Undo]]] = {
    "use": ("FEAT [TARGET]", _placed(c.Use, _feats)),
    "cast": ("SPELL [TARGET], or cast SPELL at FEET", _placed(c.Cast, lambda state: state.book.spells)),
    "move": ("FEET [HEIGHT], or move to NAME", _move),
    "fly": ("HEIGHT", lambda words, _: c.Move(0, _feet(words[1:] if words[:1] == ["to"] else words, 1)[0])),
    "withdraw": ("FEET [HEIGHT]", _going(c.Withdraw)),
    "run": ("FEET [HEIGHT]", _going(c.Run)),
    "improvise": ("WORDS [on TARGET]", _improvise),
    "favourite": ("NAME = WORDS", _favourite),
    "reverse": ("ALTERATION [TARGET]", _aimed(c.Reverse, lambda state: state.book.alterations)),
    "attempt": ("str|dex|con|int|wis|cha DC [COST]", _attempt),
    "mage-strike": ("TARGET N ENERGY", _mage_strike),
    "counter": _bare(c.Counter()),
    "pass": _bare(c.Pass()),
    "guard": _bare(c.Guard()),
    "end": _bare(c.End()),
    "delay": _bare(c.Delay()),
    "ready": ("[WORDS]", lambda words, _: c.Delay(" ".join(words) or "an action")),
    "parley": ("TARGET", lambda words, _: c.Parley(_id(words))),
    "eat": _bare(c.Eat()),
    "retreat": _bare(c.Retreat()),
    "flee": _bare(c.Flee()),
    "yield": _bare(c.Yield()),
    "charge": ("NAME [FEAT], or charge [AP] [CRYSTAL]", _charge),
    "draw": ("[AP] [CRYSTAL]", _crystal(c.Draw)),
    "rest": _bare(c.Rest()),
    "meditate": _bare(c.Meditate()),
    "refresh": _bare(c.Refresh()),
    "memorise": ("SPELL", lambda words, _: c.Memorise(_id(words))),
    "forget": ("SPELL", lambda words, _: c.Forget(_id(words))),
    "vigil": ("SPELL", lambda words, _: c.Vigil(_id(words))),
    "carry": _bare(c.Carry()),
    "wait": _bare(c.Wait()),
    "fight": ("[together]", _fight),
    "onward": _bare(c.Onward()),
    "turn": ("NAME", lambda words, _: c.Turn(_id(words))),
    "roll": ("NAME N...", _roll),
    "set": ("NAME hp|temp|sp|mp|ap N, or set NAME CONDITION on|off [ROUNDS]", _set),
    "damage": ("NAME N [TYPE] [saved|failed|dc N]", _damage),
    "sap": ("NAME N str|dex|con|int|wis|cha|levels [drain]", _sap),
    "act": ("NAME DEED [on TARGET, ...] [+N] [flanking]", _act),
    "pay": ("NAME N sp|mp|ap|mythic", _pay),
    "note": ("NAME WORDS [ROUNDS]", _note),
    "hide": ("NAME", lambda words, _: c.Hide(_id(words))),
    "reveal": ("NAME", lambda words, _: c.Hide(_id(words), on=False)),
    "rename": ("NAME WORDS", _rename),
    "ley": ("MILES|none|dead", _ley),
    "heal": ("NAME N", _counted(c.Heal)),
    "initiative": ("NAME N", _counted(c.Initiative)),
    "expend": ("NAME LEVEL [SPELL]", _expend),
    "grant": ("NAME attuned|second-nature SPELL", _grant),
    "add": ("ENEMY [COUNT] [hp N] [ac N] [to party] [unseen]", _add),
    "put": ("NAME FEET [HEIGHT]", _put),
    "remove": ("NAME", lambda words, _: c.Remove(_id(words))),
    "adjust": ("NAME FIELD VALUE, or adjust NAME weaker|stronger", _adjust),
    "goto": ("X Y", _goto),
    "camp": _bare(c.Camp()),
    "auto": _bare(c.Auto()),
    "undo": _bare(Undo()),
    "redo": _bare(Undo(again=True)),
}
