"""Where each stat block begins in a text, and its name and CR."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from content.importer.layout import SIZES, starts_with_label
from content.importer.markup import PlainText, plain_text
from content.importer.prose import one_line, tidy

LINES_ABOVE = 30
"""How far above its type a block's name is looked for."""
_RATING = (
    r"(?<![A-Z])(?i:CR|Challenge(?: Rating)?):?\s?(?P<cr>\d{1,2}(?: ?/\s?\d(?!\d)|\.\d{1,3})?|-)"
    r"(?:\s?[/,(]?\s?(?i:MR)\s?(?P<mr>\d{1,2}))?\)?"
)
_HEADING = re.compile(
    _RATING + r"(?= ?(?:\([^()\n]{1,40}\))?[;,]? ?$|[ ;,|/(-]{0,4}(?i:XP|[\d,]{2,9} XP))", re.MULTILINE
)
_ALIGNMENT = r"[LNC][GNE]|T?N|any(?: alignment)?|(?:(?:lawful|chaotic|neutral|true) )?(?:good|evil|neutral)"
_NATURE = re.compile(rf"^(?:{_ALIGNMENT}) (?:{SIZES}) ", re.MULTILINE | re.IGNORECASE)
_INIT = r"Init(?:iative)?:? ?[+-]? ?\d"
_OPENING = re.compile(rf"\b(?:XP:? ?\d|{_INIT})|{_NATURE.pattern}", re.MULTILINE | re.IGNORECASE)
_FIRST_FIGURES = re.compile(
    rf"^{_INIT}(?=.{{0,400}}?\bAC:? ?\d)|{_NATURE.pattern}", re.MULTILINE | re.IGNORECASE | re.DOTALL
)
_LAST_FIGURES = re.compile(r"\bbase at(?:tac)?k|\bBAB\b", re.IGNORECASE)
_CLASSES = re.compile(r"^(?:fe)?male\b|\b[a-z]+\)? \d{1,2}(?:$|/| \()", re.IGNORECASE)


@frozen
class Pasted:
    """One block as it stands in its file. A character's has no `cr`. `name` is empty if none was found."""

    line: int
    name: str
    cr: str | None
    mythic_rank: int
    body: str
    above: str = ""
    """For one with no CR beside its name: the lines between that and its type."""


class _Start(NamedTuple):
    at: int
    body: int
    name: str
    cr: str | None = None
    mythic_rank: int = 0


def blocks(pasted: str) -> list[Pasted]:
    text = _Text(plain_text(pasted))
    headed = list(text.headed())
    starts = sorted([*headed, *text.unheaded([each.body for each in headed])], key=lambda each: each.at)
    ends = [*(each.at for each in starts[1:]), len(text.text)]
    return [
        Pasted(
            text.source_line(each.at),
            each.name,
            each.cr,
            each.mythic_rank,
            text.text[each.body : end].strip(),
            text.text[each.at : each.body].strip().partition("\n")[2],
        )
        for each, end in zip(starts, ends, strict=False)
    ]


class _Text:
    def __init__(self, plain: PlainText) -> None:
        self.text, self._plain = tidy(plain.text), plain
        self._breaks = [each.start() for each in re.finditer("\n", self.text)]

    def source_line(self, at: int) -> int:
        return self._plain.source_lines[bisect(self._breaks, at - 1)]

    def _line_start(self, at: int) -> int:
        before = bisect(self._breaks, at - 1)
        return self._breaks[before - 1] + 1 if before else 0

    def headed(self) -> Iterator[_Start]:
        """Blocks that begin with a name and a CR."""
        text, headings = self.text, list(_HEADING.finditer(self.text))
        for heading, end in zip(
            headings, [*(each.start() for each in headings[1:]), len(text)], strict=False
        ):
            reach = max(0, heading.start() - 600)
            before = text[reach : heading.start()].rstrip(" \n(,;:|-")
            start = self._line_start(reach + len(before))
            name = _name(text[max(start, reach) : reach + len(before)])
            opens = _OPENING.search(text, heading.end(), min(end, heading.end() + 300))
            titled = name[:1].isupper() and re.fullmatch(r"(?:[^\W\d]++[' -]*+){1,5}", name)
            if (
                name
                and not starts_with_label(name)
                and (opens or (titled and text[max(0, start - 2) : start] in ("", "\n", "\n\n")))
            ):
                above = text[self._line_start(start - 1) : start].strip() if start else ""
                if _wraps(above, name, text[heading.end() : heading.end() + 600]):
                    start, name = self._line_start(start - 1), f"{above} {name}"
                yield _Start(start, heading.end(), name, *_rating(heading))

    def unheaded(self, headed: list[int]) -> Iterator[_Start]:
        """A type or an initiative with no such heading above it begins a block too."""
        last, after_a_type = -1, False
        for found in _FIRST_FIGURES.finditer(self.text):
            at, is_type = found.start(), bool(_NATURE.match(found[0]))
            begins = is_type or (not after_a_type and (last < 0 or _LAST_FIGURES.search(self.text, last, at)))
            if begins and bisect(headed, last) == bisect(headed, at):
                yield self._named(last, at)
            last, after_a_type = at, is_type

    def _named(self, last: int, at: int) -> _Start:
        """By its note's front matter, or else by the nearest line above that could be a name."""
        number = bisect(self._plain.notes, self.source_line(at), key=lambda note: note.line)
        note = self._plain.notes[number - 1] if number else None
        if note and last >= 0 and note.line < self.source_line(last):
            note = None
        start, name, rating = self._heading_above(last, at)
        if note and not rating:
            rating = re.fullmatch(
                _RATING, f"CR {note.cr}" + (f"/MR {note.mythic_rank}" if note.mythic_rank else "")
            )
        name = _name(tidy(note.name)) if note and note.name else name
        return _Start(start, at, name, *(_rating(rating) if rating else (None, 0)))

    def _heading_above(self, last: int, at: int) -> tuple[int, str, re.Match[str] | None]:
        """A marked heading or a line of capitalised words, or else any short line that is no sentence."""
        start, rating, unsure = at, None, []
        for _ in range(LINES_ABOVE):
            end, start = start, self._line_start(start - 1) if start else -1
            line = self.text[start:end].strip() if start > last else None
            if line is None or (starts_with_label(line) and not line.lower().startswith(("xp", "source"))):
                break
            rating = rating or re.search(_RATING + r"(?!\w)", line)
            name = one_line(re.sub(_RATING + r"(?!\w)", "", line)).strip(" |-").removesuffix(" (")
            if not name or starts_with_label(name):
                continue
            short = len(name.split()) <= 10 and not re.search(r"[a-z]{3}[.!?](?: |$)", name)
            if bisect(self._breaks, start - 1) in self._plain.headings or (
                short and _titled(name) and not _CLASSES.search(name)
            ):
                return start, _name(name), rating
            unsure += [(bool(_CLASSES.search(name)), start, _name(name))] if short else []
        _, start, name = min(unsure, key=lambda each: each[0], default=(False, at, ""))
        return start, name, rating


def _rating(found: re.Match[str]) -> tuple[str, int]:
    return "".join(found["cr"].split()), int(found["mr"] or 0)


def _name(line: str) -> str:
    """Without a description that runs on into it."""
    line = one_line(line.replace("\xad", ""))
    description = re.match(r"(?:\S+ ){4,}\S*[a-z]{3}[.!?][\"”]? (?=\w)", line)
    return re.sub(r"(?i)^name: ?", "", line[description.end() if description else 0 :]).strip("#= ")


def _titled(line: str) -> bool:
    return line[:1].isupper() and all(not word[0].islower() or len(word) < 4 for word in line.split())


def _wraps(above: str, name: str, below: str) -> bool:
    """Whether the line above is the start of a name that was too long for a narrow column."""
    width = max(map(len, below.split("\n")))
    full = len(above) <= width < len(f"{above} {name.partition(' ')[0]}")
    return _titled(above) and full and bool(re.fullmatch(r"[A-Za-z' -]+", above))
