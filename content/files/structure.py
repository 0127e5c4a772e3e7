"""TOML values into the engine's frozen classes, strictly, but forgiving of letter case and spacing."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter, override, transform_error
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn

from content.files.faults import ContentError, Fault
from content.files.feature_tests import read_number_fact, read_test
from content.files.plan_lines import read_plan_line
from engine.dice import Dice
from engine.errors import RuleError
from engine.names import did_you_mean, slug
from engine.schema.deeds import Feat
from engine.schema.effects import EFFECTS, Effect, Growing
from engine.schema.facts import Test
from engine.schema.features import CHARGES, LISTS, Modifier, Quantity
from engine.schema.fields import STEP, AtMost, Between, Bonus, Feet, InFeet, Ref
from engine.schema.formula import Formula
from engine.schema.ground import Range
from engine.schema.plans import PlanLine

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
Known = Callable[[str], Collection[str]]
"""The ids in a table, by the name that a `Ref` gives it."""

COUSINS = dict.fromkeys(("cavalier", "samurai", "brawler"), "fighter") | {"ninja": "rogue"}
"""Pathfinder's classes that the game lacks, and its nearest."""
SPELLINGS = {"armor": "armour", "maneuver": "manoeuvre", "neutral": "n", "tn": "n"}
SPELLINGS |= {
    f"{order} {morals}": order[0] + morals[0]
    for order in ("lawful", "neutral", "chaotic")
    for morals in ("good", "neutral", "evil")
    if order != morals
}
IN_OTHER_WORDS = {
    "bonus": "For +9/+4, give two attacks.",
    "critical": "For 19-20, write 19.",
    "multiplier": "For x3, write 3.",
    "dr": 'For 5/magic, write 5, and dr_bypass = ["magic"].',
}
"""For fields that a stat block writes otherwise."""
_known: ContextVar[Known] = ContextVar("known")
_converter = Converter()
_keys: dict[str, str] = {}
"""Attributes that a file spells otherwise, such as `strength` for `str`."""


def structure(raw: Any, kind: type[T], known: Known, file: str, where: str = "") -> T:
    token = _known.set(known)
    try:
        return _converter.structure(raw, kind)
    except (ValueError, ExceptionGroup) as error:
        lines = transform_error(error, "", _describe)
        raise ContentError(_fault(file, where, line) for line in lines) from None
    finally:
        _known.reset(token)


def _describe(error: BaseException, kind: type | None) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        fields = [each.metadata.get("key", each.name) for each in attrs.fields(error.cl)]
        extra = sorted(error.extra_fields)[:10]
        return " ".join(f'there is no field "{key[:80]}".{did_you_mean(key, fields)}' for key in extra)
    if isinstance(error, KeyError):
        return "is missing"
    return f"{error.field}: {error.cause}" if isinstance(error, RuleError) else str(error)


def _fault(file: str, where: str, line: str) -> Fault:
    cause, _, path = line.rpartition(" @ ")
    path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path)
    path = re.sub(r"\['(.*?)'\]", r".\1", path)
    path = ".".join(_keys.get(part, part) for part in path.split("."))
    if cause.startswith("should be a whole") and (advice := IN_OTHER_WORDS.get(path.rpartition(".")[2])):
        cause += f". {advice}"
    return Fault(file, (where + path).lstrip("."), cause)


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return f'"{value[:80]}"' if isinstance(value, str) else str(value).lower()[:80]


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    return slug(key).replace("-", "_")


def plain_keys(raw: Any, spelling: Callable[[str], str] = plain_key) -> dict[str, Any]:
    """A table with its keys in one spelling."""
    if not isinstance(raw, dict):
        raise ValueError(f"should be a table, not {_shown(raw)}")
    table: dict[str, Any] = {}
    for key, value in raw.items():
        if (plain := spelling(key) or key) in table:
            raise ValueError(f'"{key[:80]}" is given twice')
        table[plain] = value
    return table


def _whole(value: Any, _: Any) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[+\-–−]?[0-9]{1,9}\s*", value):
        return int(value.replace("–", "-").replace("−", "-"))
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise ValueError(f"should be a whole number, not {_shown(value)}")


def _number(value: Any, _: Any) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*[+\-–−]?[0-9]{0,9}\.?[0-9]{1,9}\s*", value):
        return float(value.replace("–", "-").replace("−", "-"))
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,3} ?%\s*", value):
        return int(value.strip().rstrip("% ")) / 100
    if isinstance(value, str) and re.fullmatch(r"[0-9]/[1-9]", value.strip()):  # a CR
        return round(float(Fraction(value)), 2)
    if type(value) is float or (type(value) is int and abs(value) < 10**18):
        return float(value)
    raise ValueError(f"should be a number, not {_shown(value)}")


def _truth(value: Any, _: Any) -> bool:
    if isinstance(value, bool):
        return value
    raise ValueError(f"should be true or false, not {_shown(value)}")


def plain_text(value: str) -> str:
    """One line, without the control characters that a terminal would obey."""
    if not value.isprintable():
        value = "".join(" " if unicodedata.category(c) == "Cc" else c for c in value)
    return " ".join(unicodedata.normalize("NFC", value).split())


def _text(value: Any, _: Any) -> str:
    if isinstance(value, str):
        return plain_text(value)
    raise ValueError(f"should be text in quotes, not {_shown(value)}")


def _dice(value: Any, _: Any) -> Dice:
    if isinstance(value, str) or type(value) is int:
        return Dice.parse(str(value))
    raise ValueError(f'should be dice such as "2d6+3", not {_shown(value)}')


def one_of(value: Any, options: Collection[str], what: str) -> str:
    if isinstance(value, str) and value in options:
        return value
    id = slug(_text(value, str))
    if id in options:
        return id
    advice = did_you_mean(COUSINS.get(id, id) if what == "classes" else id, options) or (
        f" Choose from: {', '.join(options)}." if len(options) <= 20 else ""
    )
    raise ValueError(f"{_shown(value)} is not among the {what}.{advice}")


def _effect(value: Any, _: Any) -> Effect:
    fields = plain_keys(value)
    if "kind" not in fields:
        raise ValueError(f"an effect needs a kind: {', '.join(EFFECTS)}")
    return _converter.structure(fields, EFFECTS[one_of(fields.pop("kind"), EFFECTS, "kinds of effect")])


def _word(text: str, table: str) -> str:
    weapon = ["weapon"] if table == "damage types" else []
    return one_of(text, [*_known.get()(table), *weapon], table)


def _test(value: Any, _: Any) -> Test:
    return read_test(_text(value, str), _word)


def _plan_line(value: Any, _: Any) -> PlanLine:
    return read_plan_line(_text(value, str), _word)


def _quantity(value: Any, _: Any) -> Quantity:
    if isinstance(value, str) and any(map(str.isalpha, value)):
        return CHARGES if slug(value) == CHARGES else read_number_fact(value)
    amount: int = _converter.structure(value, Bonus)
    return amount


def _range(value: Any, _: Any) -> Range:
    named = isinstance(value, str) and not any(map(str.isdigit, value))
    range: Range = _converter.structure(value, get_args(Range)[1] if named else Feet)
    return range


def _modifier(value: Any, kind: Any) -> Modifier:
    """Which words `of` may hold depends on the stat."""
    modifier: Modifier = _modifier_fields(value, kind)
    table = LISTS.get(modifier.stat, "")
    try:
        return attrs.evolve(
            modifier, of=tuple(one_of(each, _known.get()(table), table) for each in modifier.of)
        )
    except ValueError as error:
        raise RuleError("of", str(error)) from None


def _feat(value: Any, kind: Any) -> Feat:
    """One that is written in place takes its id from its name."""
    fields = plain_keys(value)
    implied = {"id": slug(str(fields.get("name", "")))} | ({"swift": True} if "action" in fields else {})
    feat: Feat = _feat_fields(implied | fields, kind)
    return feat


def _formula(value: Any, _: Any) -> Formula:
    return Formula.parse(str(value) if type(value) is int else _text(value, str))


def _growing(value: Any, kind: Any) -> Growing:
    """Plain dice will do for dice that don't grow."""
    growing: Growing = _growing_fields(value if isinstance(value, dict) else {"dice": value}, kind)
    return growing


def _literal(kind: Any) -> Hook:
    options = get_args(kind)
    return lambda value, _: one_of(SPELLINGS.get(str(value).lower(), value), options, "choices")


def _annotated(kind: Any) -> Hook:
    base, mark = get_args(kind)
    inner = _converter.get_structure_hook(base)

    def hook(value: Any, _: Any) -> Any:
        if isinstance(mark, Ref):
            return one_of(value, _known.get()(mark.table), mark.table)
        # One word in place of a list is a list of one, however long the word.
        if (
            isinstance(mark, AtMost)
            and isinstance(value, str if base is str else list)
            and len(value) > mark.length
        ):
            raise ValueError(f"is {len(value):,} long, and the limit is {mark.length:,}")
        if isinstance(mark, InFeet) and isinstance(value, str):
            value = re.sub(r"(?i)\s*(?:feet|foot|ft\.?|['’])\s*$", "", value)
        result = inner(value, base)
        if isinstance(mark, InFeet) and result % STEP:
            below = result // STEP * STEP
            raise ValueError(f"goes in steps of {STEP} feet: write {below} or {below + STEP}, not {result}")
        if isinstance(mark, Between) and not mark.low <= result <= mark.high:
            raise ValueError(f"should be from {mark.low:,} to {mark.high:,}, not {_shown(value)}")
        return result

    return hook


def _sequence(kind: Any) -> Hook:
    collect, parts = get_origin(kind), get_args(kind)
    length = len(parts) if collect is tuple and parts[-1] is not ... else None
    as_list = list[parts[0]]  # type: ignore[valid-type]
    inner = list_structure_factory(as_list, _converter)

    def hook(value: Any, _: Any) -> Any:
        values = value if isinstance(value, list) else [value]
        if length not in (None, len(values)):
            raise ValueError(f"should be a list of {length} values")
        return collect(inner(values, as_list))

    return hook


def _mapping(kind: Any) -> Hook:
    inner = mapping_structure_factory(kind, _converter)
    return lambda value, _: inner(plain_keys(value, slug), kind)


def _entry(kind: Any) -> Hook:
    renamed = {each.name: each.metadata["key"] for each in attrs.fields(kind) if "key" in each.metadata}
    _keys.update(renamed)
    overrides: dict[str, Any] = {name: override(rename=key) for name, key in renamed.items()}

    @cache  # made when it is first needed, since most starts meet few of the classes
    def inner() -> Hook:
        return make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True, **overrides)

    return lambda value, _: inner()(plain_keys(value), kind)


def _made_from(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


_converter.register_structure_hook_factory(attrs.has, _entry)
_converter.register_structure_hook_factory(_made_from(Literal), _literal)
_converter.register_structure_hook_factory(_made_from(tuple, frozenset), _sequence)
_converter.register_structure_hook_factory(_made_from(Mapping), _mapping)
_converter.register_structure_hook_factory(_made_from(Annotated), _annotated)
_converter.register_structure_hook_func(lambda kind: kind == Effect, _effect)
for _kind, _hook in (int, _whole), (float, _number), (bool, _truth), (str, _text), (Dice, _dice):
    _converter.register_structure_hook(_kind, _hook)
_converter.register_structure_hook_func(lambda kind: kind == Quantity, _quantity)
_converter.register_structure_hook_func(lambda kind: kind == Range | None, _range)
_converter.register_structure_hook(Test, _test)
_converter.register_structure_hook(Formula, _formula)
_converter.register_structure_hook(PlanLine, _plan_line)
_growing_fields = _entry(Growing)
_converter.register_structure_hook_func(lambda kind: kind is Growing, _growing)
_feat_fields = _entry(Feat)
_converter.register_structure_hook(Feat, _feat)
_modifier_fields = _entry(Modifier)
_converter.register_structure_hook(Modifier, _modifier)
