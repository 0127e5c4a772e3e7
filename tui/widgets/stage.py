"""The stage on screen: it scrolls, takes clicks, and plays beats."""

from collections.abc import Callable

from attrs import evolve
from textual import events
from textual.message import Message

from engine import State
from engine.game.views import hidden_events, hidden_state
from engine.model.creature import Creature
from tui.art.canvas import Canvas
from tui.art.lineup import point_at
from tui.art.motion import IMPACT, motion_of
from tui.art.room import draw_room
from tui.art.stage import Scene, draw_stage, formation_of
from tui.play.session import Beat
from tui.text.intent import intent_of
from tui.text.rows import Sketch
from tui.widgets.bars import foes_hidden
from tui.widgets.picture import Picture

FRAME = 0.05


class Picked(Message):
    """A creature was clicked."""

    def __init__(self, id: str, inspect: bool) -> None:
        super().__init__()
        self.id, self.inspect = id, inspect


class PickedPoint(Message):
    """The ground was clicked."""

    def __init__(self, at: int) -> None:
        super().__init__()
        self.at = at


class Stage(Picture):
    def __init__(self, state: State) -> None:
        super().__init__(self._paint)
        self.scene = Scene(state, {}, None)
        self.pace = 1.0
        self.by_hand: Callable[[Creature], bool] = lambda foe: False
        """A foe that a person plays has no intent to show."""
        self._scroll = 0
        self._held = False
        self._follow: str | None = None
        self._on_impact: Callable[[], None] | None = None
        self._on_end: Callable[[], None] | None = None

    def on_mount(self) -> None:
        self._timer = self.set_interval(FRAME, self.tick, pause=True)

    @property
    def playing(self) -> bool:
        return self.scene.motion is not None

    def show(self, state: State) -> None:
        hidden = foes_hidden(self)
        unseen = hidden or self.app.has_class("room")
        shown = () if unseen else formation_of(Scene(state, {}, None), *self.size).spots
        intents = {
            id: intent_of(state, state.creatures[id]) for id in shown if not self.by_hand(state.creatures[id])
        }
        seen = hidden_state(state) if hidden else state
        self.scene, self._follow = Scene(seen, intents, state.active, hidden=hidden), state.active
        self.redraw()

    def mark(self, marked: tuple[str, ...], sketch: Sketch) -> None:
        self.scene = evolve(self.scene, marked=marked, sketch=sketch)
        self._follow = marked[0] if marked else self.scene.active
        self.redraw()

    def play(
        self, beat: Beat, still: bool, on_impact: Callable[[], None], on_end: Callable[[], None]
    ) -> None:
        """`still` keeps the pace and the figures, but nothing moves or flashes."""
        self.show(beat.before)
        if self.scene.hidden:
            events = hidden_events(beat.events, beat.after)
            beat = evolve(beat, before=self.scene.state, after=hidden_state(beat.after), events=events)
        self.scene = evolve(self.scene, motion=motion_of(beat), time=IMPACT if still else 0.0, still=still)
        self._on_impact, self._on_end = on_impact, on_end
        self._timer.resume()
        self.screen.add_class("moving", update=False)

    def hold(self, held: bool) -> None:
        """The fight waits while another screen covers it."""
        self._held = held

    def skip(self) -> None:
        self._advance(1.0)

    def tick(self, seconds: float = FRAME) -> None:
        if self.scene.motion and not self._held:
            self._advance(self.scene.time + self.pace * seconds / self.scene.motion.seconds)

    def _advance(self, time: float) -> None:
        motion = self.scene.motion
        assert motion
        self.scene = evolve(self.scene, time=time)
        if time >= IMPACT and self._on_impact:
            after = motion.beat.after
            able = {each.id for each in after.creatures.values() if each.able}
            intents = {id: each for id, each in self.scene.intents.items() if id in able}
            self.scene = evolve(self.scene, state=after, intents=intents)
            self._on_impact()
            self._on_impact = None
        if time >= 1 and self._on_end:
            self._timer.pause()
            self.screen.remove_class("moving", update=False)
            self.scene = evolve(self.scene, motion=None)
            self._on_end()
        self.redraw()

    def _paint(self, width: int, height: int) -> Canvas:
        if self.app.has_class("room"):
            return draw_room(self.scene, width, height)
        form = formation_of(self.scene, width, height)
        if spot := form.spots.get(self._follow or ""):
            self._scroll = max(min(self._scroll, spot.x), spot.x + spot.width - width)
        self._scroll = max(0, min(self._scroll, form.width - width))
        return draw_stage(self.scene, form, width, height, self._scroll)

    def on_click(self, event: events.Click) -> None:
        if self.playing or self.app.has_class("room"):
            return
        event.stop()
        if event.y == 0 and not 6 <= event.x < self.size.width - 6:
            self._pan(-1 if event.x < 6 else 1)
            return
        form, x = formation_of(self.scene, *self.size), event.x + self._scroll
        under = [
            id
            for id, spot in form.spots.items()
            if 0 <= x - spot.x < spot.width
            and (spot.top if spot.bottom > spot.feet + 1 or not form.ruler else spot.feet)
            <= event.y
            < spot.bottom
        ]
        if form.ruler and (event.y == form.horizon or not under):
            self.post_message(PickedPoint(point_at(form.ruler, x)))
        elif under:
            self.post_message(Picked(under[0], event.button == 3))

    def on_mouse_scroll_down(self) -> None:
        self._pan(1)

    def on_mouse_scroll_up(self) -> None:
        self._pan(-1)

    def _pan(self, direction: int) -> None:
        self._scroll, self._follow = self._scroll + 16 * direction, None
        self.redraw()
