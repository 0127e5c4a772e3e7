"""The fight as a picture: two sides in their ranks or on the line, with intents above and meters below."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from math import pi, sin

from attrs import frozen
from rich.cells import cell_len

from engine import State
from engine.model.creature import Creature
from engine.rules.fight.leaving import can_run_out, points_left, retreat_is_free
from engine.rules.positions.line import facing, nearest_foe
from tui.art import palette as p
from tui.art.canvas import Canvas, fitting
from tui.art.figures import Gauge, draw_figure, draw_gauge, gauges, names_in, short_name
from tui.art.formation import Formation, Spot, form_up
from tui.art.ground import draw_ground
from tui.art.lineup import cell_of, lift_of, line_up, on_the_way
from tui.art.motion import IMPACT, Motion, face_at
from tui.art.scenery import backdrop, brightness
from tui.art.statuses import Label, squeezed, statuses
from tui.text.intent import Intent, incoming
from tui.text.rows import Sketch


@frozen
class Scene:
    state: State
    intents: Mapping[str, Intent | None]
    active: str | None
    marked: tuple[str, ...] = ()
    motion: Motion | None = None
    time: float = 0.0
    """How far through the motion, from 0 to 1."""
    still: bool = False
    hidden: bool = False
    sketch: Sketch = Sketch()
    left_out: frozenset[str] = frozenset()
    """The kinds of gauge that are not drawn."""


def formation_of(scene: Scene, width: int, height: int) -> Formation:
    """On the line, those who move in a beat are on their way until its blow falls."""
    state, sketch, motion = scene.state, scene.sketch, scene.motion
    if not state.ground:
        return form_up(state, width, height)
    showing = (*(sketch.reach or ()), *(sketch.to[:1] if sketch.to else ()))
    here = line_up(state, width, height, showing)
    if motion and scene.time < IMPACT and motion.beat.after.ground:
        return on_the_way(here, line_up(motion.beat.after, width, height), scene.time / IMPACT * 1.4)
    return here


def _retreat_words(state: State) -> str:
    """How near the party is to its free retreat, once anyone is out of points."""
    if not state.fighting or state.book.rules.retreat != "either" or not can_run_out(state):
        return ""
    heroes = [each for each in state.heroes if each.status == "up"]
    out = sum(not points_left(state, each) for each in heroes)
    return f" free retreat {'●' * out}{'○' * (len(heroes) - out)} " if out else ""


def _intent_labels(intent: Intent, rows: int, width: int, among: list[str]) -> list[Label]:
    colour = p.ROSE if intent.deadly else p.EMBER
    chance, damage, deed = intent.chance, intent.damage, intent.deed
    if not intent.whom:
        return [(deed, p.DIM if not damage else colour)]

    def aimed(tail: str) -> str:
        return f"{short_name(intent.whom, width - len(tail) - 2, among)} {tail}".strip()

    if rows == 1:
        tails = [tail for tail in (f"{chance} {damage}".strip(), damage) if width >= len(tail) + 6]
        return [(f"›{aimed(tails[0] if tails else '')}", colour)]
    if rows == 2:
        odds = fitting(width, f"{chance} {damage}".strip(), damage)
        return [(f"›{aimed('')}", colour), (odds or deed, colour)]
    labels = [
        (deed, colour),
        (f"› {aimed('')}", p.INK),
        (f"{chance} {damage}".strip(), colour),
    ]
    return [label for label in labels if label[0]]


def draw_stage(scene: Scene, formation: Formation, width: int, height: int, scroll: int) -> Canvas:
    state = scene.state
    anima = brightness(state.site)
    canvas = Canvas(width, height, backdrop(state.scenario.scenery, width, height, formation.horizon, anima))
    for left, span, side, rank in formation.ranks:
        canvas.write(left - scroll, 0, f"╭{'─' * (span - 3)}╮", p.LINE)
        name = fitting(span - 3, f" {'their' if side else 'your'} {rank} ", f" {rank} ", rank)
        floors = [each.condition for each in state.floors if (each.side, each.rank) == (side, rank)]
        if worked := ", ".join(state.book.conditions[id].name.lower() for id in floors):
            name = fitting(span - 3, f"{name.rstrip()}: {worked} ", f" {worked} ", worked)
        canvas.centre(left - scroll, 0, span - 1, name, p.GOLD if worked else p.EMBER if side else p.SKY)
    visible = {id: spot for id, spot in formation.spots.items() if -spot.width < spot.x - scroll < width}
    if formation.ruler:
        _ground(canvas, scene, formation, scroll)
    for id, spot in sorted(visible.items(), key=lambda each: each[0] in (scene.active, *scene.marked)):
        _figure(canvas, scene, state.creatures[id], spot, spot.x - scroll)
    for id, spot in visible.items():
        _plate(canvas, scene, state.creatures[id], spot, spot.x - scroll)
    for stack in formation.stacks:
        _stacked_intents(canvas, scene, stack, formation, scroll)
    if retreat_is_free(state):
        canvas.centre(0, 0, width, " Out of points: RETREAT IS FREE (r) ", p.NIGHT, p.GREEN, bold=True)
    elif nearness := _retreat_words(state):
        canvas.write(0, 1, nearness, p.GREEN, p.NIGHT)
    if scroll:
        canvas.write(0, 0, "‹ more", p.NIGHT, p.GOLD)
    if formation.width - scroll > width:
        canvas.write(width - 6, 0, "more ›", p.NIGHT, p.GOLD)
    if scene.motion:
        _motion(canvas, scene, scene.motion, formation, scroll)
    return canvas


def _ground(canvas: Canvas, scene: Scene, formation: Formation, scroll: int) -> None:
    """The strip, with dead foes where they fell, and a shadow of the doer where it would stand."""
    state, ruler, size = (
        scene.state,
        formation.ruler,
        max([spot.size for spot in formation.spots.values()] or [8]),
    )
    assert ruler
    doer = state.creatures.get(scene.active or "")
    draw_ground(canvas, state, formation, scroll, scene.sketch, doer)
    for each in state.creatures.values():
        if each.status == "dead" and each.id not in formation.spots:
            draw_figure(canvas, cell_of(ruler, each.at) - scroll - size // 2, formation.horizon, each, size)
    if doer and (to := scene.sketch.to) and to != (doer.at, doer.height):
        shadow, feet = doer.copy(), formation.horizon - lift_of(to[1], formation.horizon, size)
        shadow.status = "gone"
        draw_figure(canvas, cell_of(ruler, to[0]) - scroll - size // 2 + 1, feet, shadow, size)


def _stacked_intents(
    canvas: Canvas, scene: Scene, stack: list[str], formation: Formation, scroll: int
) -> None:
    """Those who share a column share the rows over it: each aim once, with how many have it."""
    spots, among = [formation.spots[id] for id in stack], names_in(scene.state)
    intents = [intent for id in stack if (intent := scene.intents.get(id))]
    aims = Counter(f"›{short_name(each.whom, 6, among)}" if each.whom else each.deed for each in intents)
    labels = [(f"{aim} ×{count}" if count > 1 else aim, p.EMBER) for aim, count in aims.most_common()]
    head, width = min(spot.stands for spot in spots) - spots[0].size // 2, spots[0].width - 1
    labels = squeezed(labels, min(3, head), width)
    for row, (text, colour) in enumerate(labels, head - len(labels)):
        canvas.centre(spots[0].x - scroll, row, width, text, colour)


def _figure(canvas: Canvas, scene: Scene, creature: Creature, spot: Spot, x: int) -> None:
    motion, time, flash = scene.motion, scene.time, None
    x += (spot.width - 1 - spot.size + 1) // 2 + spot.shift
    foe = nearest_foe(scene.state, creature) if scene.state.ground else None
    leftwards = facing(creature, foe) < 0 if foe else bool(creature.side)
    if motion and not scene.still:
        forward = -1 if leftwards else 1
        if creature.id == motion.actor and time < IMPACT * 1.5:
            x += forward * round(sin(pi * time / (IMPACT * 1.5)) * spot.size / (8 if motion.bolt else 3))
        if IMPACT <= time < IMPACT + 0.14 and (flash := motion.flashes.get(creature.id)) == p.WHITE:
            x -= forward
    draw_figure(canvas, x, spot.stands, creature, spot.size, flash, leftwards=leftwards)
    if creature.height and scene.state.ground:
        canvas.centre(x, spot.stands, spot.size, f"↑{creature.height}", p.SKY)


def _plate(canvas: Canvas, scene: Scene, creature: Creature, spot: Spot, x: int) -> None:
    width, rows_below = spot.width - 1, spot.bottom - spot.feet
    shorten = partial(short_name, creature.name, among=names_in(scene.state))
    labels = statuses(scene.state, creature, scene.hidden)
    if creature.status == "up" and (coming := incoming(scene.intents.values(), creature.id)):
        labels.insert(0, (fitting(width, f"faces {coming}", f"‹{coming}"), p.EMBER))
    bars = gauges(creature, scene.hidden) if creature.hero or creature.status in ("up", "down") else []
    bars = [bar for bar in bars if bar.kind not in scene.left_out]
    active, marked = creature.id == scene.active, creature.id in scene.marked
    mark = "▸" if active else "◆" if marked else ""
    paper = p.GOLD if active else (p.EMBER if creature.side else p.GREEN) if marked else None

    if rows_below == 1 and bars:
        # A crowded foe has one row for its name and its health, and the figure only if there is room.
        name = mark + shorten(width - len(mark))
        shorter = mark + shorten(width - len(f"{mark} {bars[0].held}"))
        name = name.ljust(width) if "…" in shorter else shorter
        draw_gauge(
            canvas,
            x,
            spot.feet,
            width,
            bars[0]._replace(labels=("",)),
            _on_its_way(scene, creature, 0, bars[0]),
            brief=True,
        )
        canvas.write(x, spot.feet, name, p.NIGHT if paper else p.WHITE, paper, bold=bool(paper))
        bars = []
    else:
        ink = p.NIGHT if paper else p.INK if creature.status == "up" else p.DIM
        name = shorten(width + (cell_len(creature.name) == width + 1 and " " not in creature.name))
        name = shorten(width - len(mark)) if "…" in name else name
        room = max(width, cell_len(name))
        canvas.write(x, spot.feet, " " * width, ink, paper)
        canvas.centre(
            x, spot.feet, room, fitting(room, f"{mark} {name}".strip(), mark + name, name), ink, paper, True
        )
        labels = [
            (f"{bar.labels[-1]} {bar.held:g}", p.SKY) for bar in bars[max(5, rows_below - 1) :]
        ] + labels
        if rows_below == 2 and len(bars) > 1:
            draw_gauge(canvas, x + width - width * 2 // 5, spot.feet + 1, width * 2 // 5, bars[1], brief=True)
            width -= width * 2 // 5
        bars = bars[: rows_below - 1]
    for row, bar in enumerate(bars):
        draw_gauge(canvas, x, spot.feet + 1 + row, width, bar, _on_its_way(scene, creature, row, bar))
    if not scene.state.ground or rows_below > 1:
        _captions(canvas, scene, creature, spot, x, labels, len(bars))
    elif labels:
        canvas.write(x + width, spot.feet, "!", labels[0][1], bold=True)


def _captions(
    canvas: Canvas, scene: Scene, creature: Creature, spot: Spot, x: int, labels: list[Label], bars: int
) -> None:
    """Overhead goes a foe's intent, or else its conditions, which an intent sends under the meters."""
    width, head = spot.width - 1, spot.stands - spot.size // 2
    rows_above, rows_below = min(3, head - spot.top), spot.bottom - spot.feet
    intent, spare = scene.intents.get(creature.id), max(0, rows_below - 1 - bars)
    if rows_above < 1 and scene.state.ground:  # a flyer's head is at the top
        aim = (
            _intent_labels(intent, min(2, max(1, spare - bool(labels))), width, names_in(scene.state))
            if intent
            else []
        )
        above, below = [], (aim + squeezed(labels, spare - len(aim), width))[:spare]
    elif intent:
        above, below = (
            _intent_labels(intent, rows_above, width, names_in(scene.state)),
            squeezed(labels, spare, width),
        )
        if len(below) < spare and not any(text == intent.deed for text, _ in above):
            below.append((intent.deed, p.DIM))
        if labels and not spare:
            canvas.centre(x, spot.stands - 1, width, *squeezed(labels, 1, width)[0], p.NIGHT)
    else:
        above, below = squeezed(labels, rows_above, width), []
    for row, (text, colour) in enumerate(above, head - len(above)):
        canvas.centre(x, row, width, text, colour, bold=colour == p.ROSE)
    for row, (text, colour) in enumerate(below, spot.feet + 1 + bars):
        canvas.centre(x, row, width, text, colour)


def _on_its_way(scene: Scene, creature: Creature, row: int, bar: Gauge) -> float | None:
    before = scene.motion.beat.before.creatures.get(creature.id) if scene.motion and not scene.still else None
    if (
        before is None
        or not bar.figures
        or scene.time < IMPACT
        or len(earlier := gauges(before)) != len(gauges(creature))
    ):
        return None
    earlier = [each for each in earlier if each.kind not in scene.left_out]
    return bar.held + (earlier[row].held - bar.held) * max(0.0, 1 - (scene.time - IMPACT) / 0.4)


def _motion(canvas: Canvas, scene: Scene, motion: Motion, formation: Formation, scroll: int) -> None:
    time, spots = scene.time, formation.spots
    landed = time >= IMPACT
    if motion.bolt and not landed and not scene.still and {motion.actor, motion.bolt[0]} <= spots.keys():
        (x0, y0), (x1, y1) = (
            (spot.x - scroll + spot.width // 2, 2 * spot.stands - spot.size // 2)
            for spot in (spots[motion.actor or ""], spots[motion.bolt[0]])
        )
        for trail in range(8):
            along = max(0.0, time / IMPACT - trail * 0.018)
            x, y = round(x0 + (x1 - x0) * along), round(y0 + (y1 - y0) * along - 4 * sin(pi * along))
            canvas.dot(x, y, p.blend(p.WHITE if not trail else motion.bolt[1], p.NIGHT, trail / 10))
    if motion.die and (landed or not scene.still):
        face, caption, success = motion.die
        colour = (p.GREEN if success else p.RED) if landed else p.INK
        x = max(0, min(canvas.width - 6, formation.middle - scroll - 3))
        y = max(0, formation.horizon // 2 - 3)
        canvas.paint(x, 2 * y + 1, tuple(tuple(colour if dot == "#" else None for dot in row) for row in DIE))
        canvas.centre(
            x,
            y + 1,
            6,
            f"{face_at(face, time):^4}",
            p.NIGHT,
            colour,
            True,
        )
        if landed and not scene.hidden:
            canvas.centre(x - 2, y + 3, 10, caption, colour, p.NIGHT)
    for id, calls in motion.calls.items() if landed else ():
        if spot := spots.get(id):
            rise = 0 if scene.still else int((time - IMPACT) * spot.size / 4)
            for row, (text, colour) in enumerate(calls[:3], spot.stands - spot.size // 4 - 1 - rise):
                canvas.centre(
                    spot.x - scroll - 1, max(1, row), spot.width + 1, f" {text} ", colour, p.NIGHT, True
                )


DIE = (".####.", "######", "######", ".####.")
