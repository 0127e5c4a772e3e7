"""Big letters, for the title and the outcomes."""

from tui.art.canvas import Canvas
from tui.art.palette import NIGHT, blend

_ALPHABET = "ABCDEFILMNORSTUVY"
_ROWS = """
.####. #####. .##### #####. ###### ###### ###### ##.... ##...## ##..## .####. #####. .##### ###### ##..## ##..## ##..##
##..## ##..## ##.... ##..## ##.... ##.... ..##.. ##.... ###.### ###.## ##..## ##..## ##.... ..##.. ##..## ##..## ##..##
##..## ##..## ##.... ##..## ##.... ##.... ..##.. ##.... ####### ###### ##..## ##..## ##.... ..##.. ##..## ##..## ##..##
###### #####. ##.... ##..## #####. #####. ..##.. ##.... ##.#.## ##.### ##..## #####. .####. ..##.. ##..## ##..## .####.
##..## ##..## ##.... ##..## ##.... ##.... ..##.. ##.... ##...## ##..## ##..## ####.. ....## ..##.. ##..## ##..## ..##..
##..## ##..## ##.... ##..## ##.... ##.... ..##.. ##.... ##...## ##..## ##..## ##.##. ....## ..##.. ##..## .####. ..##..
##..## #####. .##### #####. ###### ##.... ###### ###### ##...## ##..## .####. ##..## #####. ..##.. .####. ..##.. ..##..
"""  # noqa: E501
HEIGHT = 7
_GLYPHS = dict(
    zip(_ALPHABET, zip(*(row.split() for row in _ROWS.strip().splitlines()), strict=True), strict=True)
)


def banner(canvas: Canvas, y: int, word: str, top: str, bottom: str, scale: int = 1) -> None:
    """Centred, shading from one colour down to the other. `y` counts pixels."""
    rows = ["..".join(_GLYPHS[letter][row] for letter in word.upper()) for row in range(HEIGHT)]
    left = (canvas.width - len(rows[0]) * scale) // 2
    dots = [
        (left + across, down)
        for down in range(HEIGHT * scale)
        for across in range(len(rows[0]) * scale)
        if rows[down // scale][across // scale] == "#"
    ]
    for x, down in dots:
        canvas.dot(x + 1, y + down + 1, blend(bottom, NIGHT, 0.75))
    for x, down in dots:
        canvas.dot(x, y + down, blend(top, bottom, down / (HEIGHT * scale - 1)))


FIGURE_HEIGHT = 5
_FIGURES = """
### .#. ### ### #.# ### ### ### ### ### ... ...
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... .#.
#.# .#. ### .## ### ### ### ..# ### ### ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... .#.
### ### ### ### ..# ### ### ..# ### ### ... ...
"""
_NUMERALS = dict(
    zip(
        "0123456789−+", zip(*(row.split() for row in _FIGURES.strip().splitlines()), strict=True), strict=True
    )
)


def figures(
    canvas: Canvas, middle: int, y: int, number: str, ink: str, scale: int, paper: str | None = None
) -> None:
    rows = [".".join(_NUMERALS[each][row] for each in number) for row in range(FIGURE_HEIGHT)]
    pixels = tuple(tuple(ink if dot == "#" else paper for dot in row) for row in rows)
    canvas.paint(middle - len(rows[0]) * scale // 2, y, pixels, scale=scale)
