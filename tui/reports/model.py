"""A report, before it has a format."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import frozen

from engine.simulation.tally import Odds
from tui.text.words import percent

Hue = Literal["good", "bad", "anima", "gold", "quiet"]


@frozen
class Cell:
    """`value` is for a spreadsheet, and `bar` is a share of a full one."""

    text: str
    value: float | None = None
    bar: float | None = None
    hue: Hue = "quiet"


def chance(share: float, hue: Hue | None = None) -> Cell:
    return Cell(percent(share), share, share if hue else None, hue or "quiet")


def mean(value: float, digits: int = 2) -> Cell:
    return Cell(f"{value:.{digits}f}", value)


def gauge(value: float, most: float, hue: Hue) -> Cell:
    return Cell(f"{value:.0f}/{most:g}", value, min(1.0, value / most), hue) if most else Cell("–", 0)


@frozen
class ReportTable:
    """The first `naming` cells of a row name it. A page draws a `chart` of the cells that have bars."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    chart: Literal["columns", "lines"] | None = None
    naming: int = 1
    wordy: int | None = None
    """The column that may take half of a terminal's width."""


@frozen(kw_only=True)
class Report:
    title: str
    method: str
    win: Odds
    headline: str
    warnings: Sequence[str] = ()
    verdict: Sequence[str]
    tables: Sequence[ReportTable]
    summary: dict[str, str | float]
    data: dict[str, Any]
