"""One line of a form in the builder, and the usual kinds of line."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from attrs import frozen

from engine.names import slug

Changes = dict[str, Any]
Catalogue = Literal["classes", "spells", "feats", "traits", "items", "templates", "plan"]


@frozen
class Field:
    """`read` turns typed text into changes, and raises `ValueError` for text that makes no sense."""

    key: str
    label: str
    shown: str
    help: str
    read: Callable[[str], Changes] | None = None
    step: float = 0
    choices: Sequence[str] = ()
    catalogue: Catalogue | None = None

    def nudged(self, direction: int) -> str | None:
        if self.choices:
            at = self.choices.index(self.shown) if self.shown in self.choices else 0
            return self.choices[(at + direction) % len(self.choices)]
        now = numbers_in(self.shown) or [0]
        return f"{now[0] + direction * self.step:g}" if self.step else None


def numbers_in(text: str) -> list[float]:
    found = [float(each) for each in re.findall(r"-?\d*\.?\d+", text.replace("–", "-").replace("−", "-"))]
    return [int(each) if each.is_integer() else each for each in found]


def one_number(text: str) -> float:
    if len(found := numbers_in(text)) != 1 or re.search(r"[^\W\d]", text):
        raise ValueError("Type one number.")
    return found[0]


def number_field(key: str, label: str, value: float, help: str, step: float = 1, sign: str = "") -> Field:
    return Field(key, label, f"{value:{sign}g}", help, lambda text: {key: one_number(text)}, step)


def choice_field(key: str, label: str, value: str, help: str, choices: Sequence[str]) -> Field:
    return Field(key, label, value, help, lambda text: {key: slug(text)}, choices=choices)


def switch_field(key: str, label: str, value: bool, help: str) -> Field:
    def read(text: str) -> Changes:
        if text.lower() not in ("yes", "no", "y", "n"):
            raise ValueError("Type yes or no.")
        return {key: text.lower() in ("yes", "y")}

    return Field(key, label, "yes" if value else "no", help, read, choices=("no", "yes"))


def name_field(name: str) -> Field:
    return Field("name", "Name", name, "Type a name.", lambda text: {"name": text})
