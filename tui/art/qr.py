"""A QR code on a canvas. A cell holds two modules, which makes them square."""

from collections.abc import Sequence

from tui.art.canvas import Canvas

DARK, LIGHT = "#000000", "#ffffff"


def draw_qr(modules: Sequence[Sequence[bool]], width: int, height: int) -> Canvas:
    """As large as it fits, in the middle."""
    canvas, size = Canvas(width, height), len(modules)
    scale = max(1, min(width, 2 * height) // size)
    pixels = tuple(tuple(DARK if dark else LIGHT for dark in row) for row in modules)
    canvas.paint((width - scale * size) // 2, (2 * height - scale * size) // 4 * 2, pixels, scale=scale)
    return canvas
