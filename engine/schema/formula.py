"""Figures that grow with their bearer, such as `3 + cha` or `10 + level / 2 + wis`."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache

from attrs import frozen

from engine.names import did_you_mean
from engine.schema.fields import ATTRIBUTES

NAMES = ("level", "hd", "bab", *ATTRIBUTES)
MAX_LETTERS, MAX_VALUE = 100, 999
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda top, bottom: top // bottom if bottom else 0,
}
_FUNCTIONS = {"min": min, "max": max}


@frozen
class Formula:
    """Sums, products and quotients that round down, with `min` and `max`. An attribute is its modifier."""

    text: str

    @classmethod
    def parse(cls, text: str) -> "Formula":
        """Raises `ValueError`."""
        if len(text) > MAX_LETTERS:
            raise ValueError(f"a formula is {MAX_LETTERS} letters long at most")
        formula = cls(text.lower().replace("–", "-").replace("−", "-").replace("×", "*").strip())
        formula.value(dict.fromkeys(NAMES, 1))
        return formula

    def value(self, values: Mapping[str, int]) -> int:
        return max(-MAX_VALUE, min(MAX_VALUE, self._value(_tree(self.text), values)))

    def _value(self, node: ast.expr | None, values: Mapping[str, int]) -> int:
        match node:
            case ast.Constant(value=int(number)):
                return number
            case ast.Name(id=name) if name in values:
                return values[name]
            case ast.Name(id=name):
                advice = did_you_mean(name, NAMES) or f" Choose from: {', '.join(NAMES)}."
                raise ValueError(f'a formula knows no "{name}".{advice}')
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._value(operand, values)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._value(left, values), self._value(right, values))
            case ast.Call(func=ast.Name(id=name), args=[_, *_] as parts, keywords=[]) if name in _FUNCTIONS:
                return _FUNCTIONS[name](self._value(each, values) for each in parts)
        raise ValueError(f'cannot read "{self.text}" as a formula, such as "10 + level / 2 + cha"')

    def __str__(self) -> str:
        return " ".join(word.upper() if word in NAMES[1:] else word for word in self.text.split())


@lru_cache(maxsize=512)
def _tree(text: str) -> ast.expr | None:
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError:
        return None
