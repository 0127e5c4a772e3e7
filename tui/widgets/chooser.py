"""The tabs, the menu and the preview: where a hero's deed and its target are chosen."""

from collections.abc import Callable

from attrs import define, field
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from engine import State
from engine.ai.footwork import GUARD
from engine.commands import Command
from engine.model.creature import Creature
from engine.queries.quoting import refusal_of
from engine.rules.movement.allowance import has_standard
from engine.schema.composer import Recipe
from engine.schema.fields import STEP
from tui.art import palette as p
from tui.play.hidden_view import HiddenMenus
from tui.play.line_menus import hinted, point_in, point_target, serves_for
from tui.play.menu_source import MenuSource
from tui.play.menus import Choice, Tab, by_hand, first_target, rest_of_the_turn
from tui.text.rows import PreviewText, Row
from tui.widgets.bars import foes_hidden
from tui.widgets.menu import Entry, Menu
from tui.widgets.rows import Rows

LOOKS = {"fine": ("", p.DIM), "risky": ("", f"bold {p.RED}"), "closed": (p.DIM, p.DIM)}


@define
class MenuPosition:
    """Where a hero's menu was left, so that repeating a deed is one key."""

    tab: int = 0
    name: str = ""
    target: str | None = None
    recipe: Recipe | None = None
    left_at: dict[int, str] = field(factory=dict)
    """The choice on which each other tab was left."""


class Chooser(Horizontal):
    def __init__(self, menus: MenuSource, mark: Callable[[PreviewText], None]) -> None:
        """`mark` is told whom the chosen deed would touch, at once, so that both are drawn in one frame."""
        super().__init__()
        self._counsel, self._mark = menus, mark
        self.menu = Menu(look_first=True, focusable=False)
        self.details = Rows(label_width=8)
        self._tab_bar, self._title = Static(classes="tabs"), Static(classes="title")
        self._habits: dict[str, MenuPosition] = {}
        self._turn: tuple[State, Creature] | None = None
        self._tabs: list[Tab] = []
        self._inside: Choice | None = None
        self.target = ""
        self.shown = PreviewText("")

    def compose(self) -> ComposeResult:
        yield Vertical(self._tab_bar, self.menu, classes="choices")
        yield Vertical(self._title, self.details, classes="preview")

    @property
    def menus(self) -> MenuSource:
        return HiddenMenus(self._counsel) if foes_hidden(self) else self._counsel

    @property
    def open(self) -> bool:
        return self._turn is not None

    @property
    def habit(self) -> MenuPosition:
        assert self._turn
        return self._habits[self._turn[1].id]

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self._inside.within if self._inside else self._tabs[self._tab].choices

    @property
    def _tab(self) -> int:
        return min(self.habit.tab, len(self._tabs) - 1)

    @property
    def choice(self) -> Choice:
        return self.choices[self.menu.at]

    @property
    def command(self) -> Command | None:
        return self.choice.make(self.target) if self.choice.make else None

    def offer(
        self, state: State, doer: Creature, opening: Command | None = None, *, afresh: bool = False
    ) -> None:
        """`opening` is what to start on, the first time that this hero is offered anything, or `afresh`."""
        if afresh:
            self._habits.pop(doer.id, None)
        fresh = doer.id not in self._habits
        self._turn, self._inside, self.target = (state, doer), None, ""
        habit = self._habits.setdefault(doer.id, MenuPosition(tab=3 if state.phase == "camp" else 0))
        self._tabs = self.menus.tabs(state, doer, habit.recipe)
        if state.ground and state.phase == "turn" and not has_standard(doer):
            self._inside = rest_of_the_turn(state, doer)
            self._list("")
        elif fresh and opening and opening != GUARD and self.point_at(opening, whole=True):
            self._retarget()
        else:
            self._list(habit.name or self._shot_from_afar())
        if state.phase == "turn" and not self._can_be_made:
            self._find_a_choice(opening)

    @property
    def _can_be_made(self) -> bool:
        choice = self.choice
        return bool(choice.make or choice.within or choice.opens) and not self.shown.refusal

    def _find_a_choice(self, opening: Command | None) -> None:
        """`opening`, or else the first deed with no risk in it, from this tab on. Guard is always one."""
        assert self._turn
        if opening and opening != GUARD and self.point_at(opening) and self._can_be_made:
            return
        for number in sorted(range(len(self._tabs)), key=lambda number: number != self._tab):
            for choice in self._tabs[number].choices:
                if choice.make and self.menus.tag(*self._turn, choice)[1] == "fine":
                    self.habit.tab, self._inside = number, None
                    self._list(choice.name)
                    return

    def _shot_from_afar(self) -> str:
        """The name of its missile attack, if the first line of the menu is out of reach."""
        assert self._turn
        state, doer = self._turn
        shot = doer.sheet.abilities.get(state.book.rules.ranged_feat) if state.ground else None
        return shot.name if shot and self.menus.tag(state, doer, self.choices[0])[1] == "closed" else ""

    def close(self, title: str, rows: list[Row]) -> None:
        self._turn = None
        self._tab_bar.update("", layout=False)
        self.menu.show([])
        self._say(PreviewText(title, rows))

    def turn_to(self, tab: int) -> None:
        if not self._inside:
            self.habit.left_at[self._tab] = self.choice.name
        self.habit.tab, self._inside = tab, None
        self._list(self.habit.left_at.get(self._tab, ""))

    def enter(self) -> None:
        self._inside = self.choice
        self._list("")

    def step_out(self) -> bool:
        if not self._inside:
            return False
        name, self._inside = self._inside.name, None
        self._list(name)
        return True

    def point_at(self, command: Command, *, whole: bool = False) -> bool:
        """Where no line has the `whole` command, one with its first move may do."""
        assert self._turn
        for wanted, target in hinted(self._turn[1], command)[: 1 if whole else 2]:
            for number, tab in enumerate(self._tabs):
                for outer in tab.choices:
                    for choice in outer.within or (outer,):
                        fits = choice.points == "may" or bool(point_in(target)) == (choice.points == "only")
                        if choice.make and fits and serves_for(choice.make(target), wanted):
                            self.habit.tab = self.habit.tab if choice.points == "only" else number
                            self._inside = outer if outer.within else None
                            self._list(choice.name)
                            self.aim_at(target)
                            return True
        return False

    def move_by_hand(self) -> None:
        """Starts from where the chosen deed would take the doer."""
        assert self._turn
        doer = self._turn[1]
        self.target = point_target(*(self.shown.sketch.to or (doer.at, doer.height)))
        self.remember()
        self._inside = by_hand(doer)
        self._list("")

    def aim_at_point(self, at: int, height: int | None = None) -> None:
        """A move changes to the gentlest pace that gets there, if the chosen one does not."""
        assert self._turn
        state, doer = self._turn
        now = point_in(self.target) or (doer.at, doer.height)
        moving = self.choice.points == "only"
        self.target = point_target(at, max(0, now[1] if height is None else height) if moving else 0)
        paces = [
            each
            for each in (self.choice, *self.choices)
            if each.make and not refusal_of(state, each.make(self.target))
        ]
        if moving and paces and paces[0] is not self.choice:
            self._list(paces[0].name)
        else:
            self._describe()

    def aim_freely(self) -> bool:
        """Changes between a creature and a point, for a deed that can take either."""
        assert self._turn
        if self.choice.points != "may":
            return False
        if point_in(self.target):
            self._retarget()
        else:
            self.aim_at_point(self._turn[0].creatures[self.target].at)
        return True

    def aim(self, direction: int) -> None:
        if point := point_in(self.target):
            self.aim_at_point(point[0] + direction * STEP)
        elif targets := self.choice.targets:
            at = targets.index(self.target) + direction if self.target in targets else 0
            self.aim_at(targets[at % len(targets)])

    def aim_at(self, target: str) -> None:
        self.target = target
        self._describe()

    def remember(self) -> None:
        if not self._inside:
            self.habit.name = self.choice.name
        if not point_in(self.target) and self.choice.name != "End turn":
            self.habit.target = self.target

    def _list(self, name: str) -> None:
        assert self._turn
        bar = Text(no_wrap=True)
        for number, tab in enumerate(self._tabs):
            current = number == self._tab
            style = f"bold {p.NIGHT} on {p.GOLD}" if current else p.DIM
            bar.append(Text(f"{number + 1} {tab.name}", style).on(tab=number)).append(" ")
        self._tab_bar.update(bar, layout=False)
        entries = []
        for choice in self.choices:
            tag, look = self.menus.tag(*self._turn, choice)
            entries.append(Entry(choice.name, tag, *LOOKS[look]))
        names = [choice.name for choice in self.choices]
        self.menu.show(entries, names.index(name) if name in names else 0)
        self._retarget()

    def _retarget(self) -> None:
        assert self._turn
        if self.choice.points == "only":
            doer = self._turn[1]
            self.aim_at(self.target if point_in(self.target) else point_target(doer.at, doer.height))
            return
        same = self.choice.name == self.habit.name
        self.aim_at(first_target(*self._turn, self.choice, self.habit.target if same else None))

    def _describe(self) -> None:
        assert self._turn
        command, choice = self.command, self.choice
        self._say(
            self.menus.preview(*self._turn, command, choice.name)
            if command
            else PreviewText(choice.name, [Row("", choice.about)])
        )

    def _say(self, shown: PreviewText) -> None:
        self.shown = shown
        self._title.update(Text(shown.title, no_wrap=True, overflow="ellipsis"), layout=False)
        self.details.show(shown.rows)
        self._mark(shown)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        if self.open:
            self._retarget()

    def move(self, direction: int) -> None:
        """Moves the cursor directly and not by message, so that a quick Enter finds the new choice."""
        self.menu.step(direction)
        self._retarget()

    def on_click(self, event: events.Click) -> None:
        if self.open and (tab := event.style.meta.get("@tab")) is not None:
            self.turn_to(int(tab))
