"""Creatures on a canvas: their sprites, names and meters."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from content.loading.sprites import STAND_INS, Pixels, sprite_named, sprites
from engine import State
from engine.model.creature import Creature
from engine.schema.fields import TENTHS
from engine.schema.profile import Profile
from tui.art.canvas import Canvas, clip, fitting
from tui.art.palette import METERS, NIGHT, WHITE, blend
from tui.text.words import health_in_words


class Gauge(NamedTuple):
    kind: str
    labels: tuple[str, ...]
    held: float
    most: float
    figures: bool = True


def anima_gauge(creature: Creature) -> Gauge:
    kind = "open" if creature.ap > creature.sheet.reserve else "reserve"
    return Gauge(kind, ("AP",), creature.ap / TENTHS, creature.sheet.ap / TENTHS)


def sprite_id(profile: Profile, side: int) -> str | None:
    kind = "undead" if profile.undead else profile.kind
    stand_in = STAND_INS.get(kind) if side or kind != "humanoid" else None
    return next(
        (id for id in (profile.sprite, profile.calling, *profile.classes, stand_in) if id in sprites()), None
    )


def sprite_of(creature: Creature, size: int, leftwards: bool | None = None) -> Pixels:
    """Foes face left, unless it says otherwise."""
    pixels = sprite_named(sprite_id(creature.sheet.profile, creature.side), size)
    return (
        tuple(row[::-1] for row in pixels) if (creature.side if leftwards is None else leftwards) else pixels
    )


def draw_figure(
    canvas: Canvas,
    x: int,
    feet: int,
    creature: Creature,
    size: int,
    flash: str | None = None,
    scale: int = 1,
    *,
    leftwards: bool | None = None,
) -> None:
    """`feet` is the row of cells just under it. The fallen lie down, and the dead and gone fade."""
    pixels = sprite_of(creature, size, leftwards if creature.status == "up" else None)
    if creature.status in ("down", "dead") and not flash:
        turned = zip(*pixels[::-1], strict=True) if creature.side else list(zip(*pixels, strict=True))[::-1]
        pixels = tuple(row for number, row in enumerate(turned) if any(row) and number % 3)
    fade = {"up": 0.0, "down": 0.3, "dead": 0.45, "gone": 0.7}[creature.status]
    tint = (
        (lambda colour: blend(colour, flash, 0.75)) if flash else (lambda colour: blend(colour, NIGHT, fade))
    )
    canvas.paint(x, 2 * feet - len(pixels) * scale, pixels, tint, scale)


def draw_line_up(
    canvas: Canvas, x: int, width: int, feet: int, creatures: Sequence[Creature], size: int
) -> None:
    step = min(size + size // 4, (width - size) / max(1, len(creatures) - 1))
    left = x + (width - size - step * (len(creatures) - 1)) / 2
    for number, creature in enumerate(creatures):
        draw_figure(canvas, round(left + step * number), feet, creature, size)


def short_name(name: str, width: int, among: Iterable[str] = ()) -> str:
    """Drops words until it fits: Cinder Wolf 2, then Wolf 2. It stays unlike the names it is `among`."""
    words, number = _stem(name)
    if not all(word.isalnum() for word in words[1:]):
        number = number if len(number) < width - 1 else ""
        return fitting(width, name, clip(name, width - len(number)) + number)
    rivals = [stem for stem, _ in map(_stem, among) if stem != words]
    taken = {form for stem in rivals for form in _forms(stem)}
    forms = [" ".join(words), *(form for form in _forms(words)[1:] if form not in taken)]
    if words[-1] not in taken:
        forms = forms[: len(words)]
    options = [
        f"{form}{gap}{number}".strip() for form in forms for gap in (" ", "")[: 1 + (form is forms[-1])]
    ]
    return fitting(width, *options, clip(forms[-1], max(1, width - len(number))) + number)


def _stem(name: str) -> tuple[list[str], str]:
    words = name.split() or [""]
    return (words[:-1], words[-1]) if len(words) > 1 and words[-1].isdigit() else (words, "")


def _forms(words: list[str]) -> list[str]:
    """Hill Giant, Giant, H.Giant, Hill."""
    endings = [" ".join(words[start:]) for start in range(len(words))]
    return endings + ([f"{words[0][0]}.{words[-1]}", *words[-2::-1]] if words[1:] else [])


def names_in(state: State) -> list[str]:
    return [each.name for each in state.creatures.values()]


def gauges(creature: Creature, hidden: bool = False) -> list[Gauge]:
    """Open and reserve anima apart, then any special pools. A foe shows only the meters that it uses."""
    sheet = creature.sheet
    if hidden and creature.side:
        looks = health_in_words(creature)
        return [
            Gauge("hp", (looks, ""), {"unhurt": 3, "hurt": 2, "bloodied": 1}.get(looks, 0), 3, figures=False)
        ]
    labels = (f"HP +{creature.temp_hp}", f"+{creature.temp_hp}") if creature.temp_hp else ("HP",)
    found = [Gauge("hp", labels, creature.hit_points, creature.max_hp)]
    magical = sheet.improvises or any(each.fuel == "mp" for each in sheet.abilities.values())
    for meter in sheet.book.rules.point_meters:
        if meter == "sp" or creature.hero or (magical and sheet.mp):
            found.append(Gauge(meter, (meter.upper(),), *creature.meter(meter)))
    if sheet.ap:
        reserve = min(creature.ap, sheet.reserve)
        found.append(
            Gauge(
                "open",
                ("AP open", "open"),
                (creature.ap - reserve) / TENTHS,
                (sheet.ap - sheet.reserve) / TENTHS,
            )
        )
        found.append(Gauge("reserve", ("reserve", "resv"), reserve / TENTHS, sheet.reserve / TENTHS))
    for pool, held in zip(sheet.pools, creature.pools, strict=True):
        found.append(Gauge("open", (pool.name, pool.name[:4]), held / TENTHS, pool.ap))
    return found


def draw_gauge(
    canvas: Canvas, x: int, y: int, width: int, gauge: Gauge, shown: float | None = None, brief: bool = False
) -> None:
    """The figures stand on the bar. `shown` is where the bar is on its way to `held`."""
    both, one = f"{gauge.held:g}/{gauge.most:g}", f"{gauge.held:g}"
    both, one = (both, one) if gauge.figures else ("", "")
    options = [(label, figures) for figures in (both, one)[brief:] for label in gauge.labels] + [("", one)]
    label, figures = next(
        (each for each in options if cell_len(" ".join(each).strip()) <= width), options[-1]
    )
    colour = METERS[gauge.kind]
    filled = width * (gauge.held if shown is None else shown) / gauge.most if gauge.most else 0
    for cell in range(width):
        paper = blend(blend(colour, NIGHT, 0.78), colour, round(filled - cell, 1))
        canvas.dot(x + cell, 2 * y, paper)
        canvas.dot(x + cell, 2 * y + 1, paper)
    canvas.write(x, y, label, blend(colour, WHITE, 0.8))
    canvas.write(x + width - len(figures), y, figures, WHITE, bold=True)
