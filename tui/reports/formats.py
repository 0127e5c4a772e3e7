"""A report as text, JSON, CSV, Markdown or HTML. Names stay text in all of them."""

import csv
import io
import json
import sys
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Literal

from tui import late
from tui.reports.model import Cell, Report, ReportTable
from tui.text.words import as_markdown

Format = Literal["text", "json", "csv", "markdown", "html"]
SUFFIXES: dict[str, Format] = {
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
}


def format_for(path: Path) -> Format:
    return SUFFIXES.get(path.suffix.lower(), "text")


def show(report: Report, form: Format) -> None:
    if form == "text" and sys.stdout.isatty():
        late.Console().print(late.drawn(report))
    else:
        print(render(report, form), end="", flush=True)


def render(report: Report, form: Format) -> str:
    return {"text": _text, "json": _json, "csv": _csv, "markdown": _markdown, "html": _html}[form](report)


def _text(report: Report) -> str:

    page = io.StringIO()
    late.Console(file=page, width=80, color_system=None, legacy_windows=False).print(late.drawn(report))
    return "".join(f"{line.rstrip()}\n" for line in page.getvalue().splitlines())


def _json(report: Report) -> str:
    return json.dumps(report.data, indent=2, ensure_ascii=False) + "\n"


def _distinct(names: Iterable[str]) -> list[str]:
    """A name that comes again is numbered."""
    found: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        found[next(each for each in chain([name], numbered) if each not in found)] = None
    return list(found)


def _csv(report: Report) -> str:
    """One figure to a line, which suits a pivot table."""

    def inert(value: str | float) -> str | float:
        formula = isinstance(value, str) and value.startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20"))
        return f"'{value}" if formula else value

    page = io.StringIO()
    rows: list[tuple[str | float, ...]] = [("table", "row", "measure", "value")]
    rows += [("Summary", report.title, name, value) for name, value in report.summary.items()]
    for title, lines in ("Warning", report.warnings), ("Verdict", report.verdict):
        names = _distinct(report.title for _ in lines)
        rows += [(title, name, "text", line) for name, line in zip(names, lines, strict=True)]
    for table in report.tables:
        names = _distinct(": ".join(cell.text for cell in row[: table.naming]) for row in table.rows)
        for name, row in zip(names, table.rows, strict=True):
            for measure, cell in zip(table.columns[1:], row[1:], strict=True):
                rows.append((table.title, name, measure, cell.text if cell.value is None else cell.value))
    # Quoted, so that a sheet which splits at semicolons finds no formula inside a name either.
    csv.writer(page, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(inert, row) for row in rows
    )
    return page.getvalue()


def _markdown(report: Report) -> str:

    def cell(each: Cell) -> str:
        return as_markdown(each.text) + (f" {'█' * round(10 * each.bar)}".rstrip() if each.bar else "")

    def table(each: ReportTable) -> list[str]:
        rows = [
            [*map(as_markdown, each.columns)],
            ["---"] * len(each.columns),
            *([*map(cell, row)] for row in each.rows),
        ]
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return [f"## {as_markdown(each.title)}", grid, *map(as_markdown, each.note.splitlines())]

    blocks = [
        f"# {as_markdown(report.title)}",
        as_markdown(report.method),
        f"**{as_markdown(report.headline)}**",
    ]
    blocks += [f"> {as_markdown(line)}" for line in report.warnings]
    blocks += [
        as_markdown(" ".join(report.verdict)),
        *(block for each in report.tables for block in table(each)),
    ]
    return "\n\n".join(blocks) + "\n"


def _html(report: Report) -> str:

    pages = late.Environment(
        loader=late.PackageLoader("tui.reports", "."),
        autoescape=True,
        undefined=late.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return pages.get_template("page.html").render(report=report)
