"""The stage without the meters that a new player has yet to meet."""

from attrs import evolve

from tui.art.canvas import Canvas
from tui.widgets.stage import Stage


class LearnersStage(Stage):
    unmet: frozenset[str] = frozenset()
    """Kinds of gauge. Health is drawn whether it has been explained or not."""

    def _paint(self, width: int, height: int) -> Canvas:
        self.scene = evolve(self.scene, left_out=self.unmet - {"hp"})
        return super()._paint(width, height)
