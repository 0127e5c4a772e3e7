"""The game's pixel art as SVG."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from content.loading.sprites import LARGE, sprite_named
from tui.art.scenery import backdrop


def _svg(pixels: Sequence[Sequence[str | None]], fit: str = "") -> str:
    paths = defaultdict[str, list[str]](list)
    for y, row in enumerate(pixels):
        x = 0
        for colour, run in groupby(row):
            width = len([*run])
            if colour:
                paths[colour].append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    shapes = "".join(f'<path fill="{colour}" d="{"".join(runs)}"/>' for colour, runs in paths.items())
    frame = f'viewBox="0 0 {len(pixels[0])} {len(pixels)}" shape-rendering="crispEdges" {fit}'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{shapes}</svg>'


@cache
def sprite_svg(id: str) -> str:
    return _svg(sprite_named(id, LARGE))


@cache
def scenery_svg(scenery: str) -> str:
    return _svg(backdrop(scenery, 110, 14, 13, 1.0), 'preserveAspectRatio="xMidYMax slice"')
