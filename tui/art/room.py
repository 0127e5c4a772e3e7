"""The fight for a whole room: the two who matter now, as large as they will go, and a die to match."""

from content.loading.sprites import LARGE, SMALL
from engine.events import Acted, Foretold
from engine.model.creature import Creature
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.figures import draw_figure, draw_gauge, gauges, names_in, short_name
from tui.art.lettering import FIGURE_HEIGHT, figures
from tui.art.motion import IMPACT, Motion, face_at
from tui.art.scenery import backdrop, brightness
from tui.art.stage import Scene
from tui.art.statuses import squeezed, statuses

DIE = ("...#######...", ".###########.", *["#############"] * 7, ".###########.", "...#######...")


def _pair(scene: Scene) -> list[Creature]:
    """The party's on the left. Two of one side keep to the order of doer and target."""
    state, events = scene.state, scene.motion.beat.events if scene.motion else ()
    deed = next((each for each in events if isinstance(each, Acted | Foretold)), None)
    first = state.creatures.get(deed.who if deed else scene.active or "") or state.heroes[0]
    wanted = [deed.target] if deed else list(scene.marked)
    others = sorted(
        state.listed(1 - first.side), key=lambda each: (each.status != "up", each.rank != "front")
    )
    second = next((state.creatures[id] for id in wanted if id != first.id), others[0] if others else None)
    return sorted(filter(None, (first, second)), key=lambda each: each.side)


def draw_room(scene: Scene, width: int, height: int) -> Canvas:
    state, motion = scene.state, scene.motion
    feet = max(SMALL // 2, height - 5)
    anima = brightness(state.site)
    canvas = Canvas(width, height, backdrop(state.scenario.scenery, width, height, feet, anima))
    room = min(2 * feet, width * 2 // 5)
    size = LARGE if room >= LARGE else SMALL
    scale, plate = max(1, room // size), width * 2 // 5 - 2
    for place, creature in enumerate(_pair(scene)):
        middle = width * (4 if place else 1) // 5
        x, flash = middle - size * scale // 2, None
        if motion and not scene.still:
            flash = motion.flashes.get(creature.id) if IMPACT <= scene.time < IMPACT + 0.14 else None
            x += (
                (-scale if place else scale)
                * 2
                * (creature.id == motion.actor and 0.1 < scene.time < IMPACT + 0.1)
            )
        draw_figure(canvas, x, feet, creature, size, flash, scale)
        _plate(canvas, scene, creature, middle - plate // 2, feet, plate)
        if motion and scene.time >= IMPACT:
            _calls(canvas, motion.calls.get(creature.id, []), middle, max(1, scale // 2), plate)
    if motion and motion.die and (scene.time >= IMPACT or not scene.still):
        _die(canvas, scene, motion, feet)
    _everyone(canvas, scene)
    return canvas


def _plate(canvas: Canvas, scene: Scene, creature: Creature, x: int, y: int, width: int) -> None:
    paper = p.GOLD if creature.id == scene.active else p.RAISED
    name = ("▸ " if creature.id == scene.active else "") + short_name(
        creature.name, width // 2, names_in(scene.state)
    ).upper()
    canvas.write(x, y, name.center(width), p.NIGHT if paper == p.GOLD else p.INK, paper, bold=True)
    health, *rest = gauges(creature, scene.hidden)
    draw_gauge(canvas, x, y + 1, width, health)
    for number, gauge in enumerate(rest[:4]):
        each = width // min(4, len(rest))
        draw_gauge(canvas, x + number * each, y + 2, each - 1, gauge, brief=each < 10)
    for text, colour in squeezed(statuses(scene.state, creature, scene.hidden), 1, width):
        canvas.centre(x, y + 3, width, text, colour)


def _calls(canvas: Canvas, calls: list[tuple[str, str]], middle: int, scale: int, width: int) -> None:
    y = 0
    for text, colour in calls[:3]:
        if text[1:].isdecimal():
            figures(canvas, middle, 2 * y, text, colour, scale, p.NIGHT)
            y += (FIGURE_HEIGHT * scale + 3) // 2
        else:
            canvas.centre(middle - width // 2, y, width, f" {text.upper()} ", colour, p.NIGHT, True)
            y += 1


def _die(canvas: Canvas, scene: Scene, motion: Motion, feet: int) -> None:
    assert motion.die
    (face, caption, success), landed = motion.die, scene.time >= IMPACT
    scale = max(1, min(canvas.width // 5 // len(DIE[0]), (2 * feet - 4) // len(DIE)))
    colour, middle = (p.GREEN if success else p.RED) if landed else p.INK, canvas.width // 2
    top = max(0, feet - len(DIE) * scale // 2 - 2)
    pixels = tuple(tuple(colour if dot == "#" else None for dot in row) for row in DIE)
    canvas.paint(middle - len(DIE[0]) * scale // 2, top, pixels, scale=scale)
    shown = face_at(face, scene.time)
    figures(canvas, middle, top + 3 * scale, str(shown), p.NIGHT, scale)
    if landed and not scene.hidden:
        canvas.centre(middle - 6, (top + len(DIE) * scale) // 2 + 1, 12, caption, colour, p.NIGHT, True)


def _everyone(canvas: Canvas, scene: Scene) -> None:
    """One row of health for all who are still in it."""
    present = [
        each
        for side in (0, 1)
        for each in scene.state.listed(side)
        if each.hero or each.status in ("up", "down")
    ]
    each_has = max(5, min(24, canvas.width // max(1, len(present))))
    left = max(0, (canvas.width - each_has * len(present)) // 2)
    for number, creature in enumerate(present):
        health, name = (
            gauges(creature, scene.hidden)[0],
            short_name(creature.name, each_has - 1 - 3 * (each_has > 8), names_in(scene.state)),
        )
        if each_has <= 8 or not health.figures:
            health = health._replace(figures=False)
        draw_gauge(
            canvas,
            left + number * each_has,
            canvas.height - 1,
            each_has - 1,
            health._replace(labels=(name,)),
            brief=True,
        )
