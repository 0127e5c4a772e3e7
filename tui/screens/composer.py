"""The composer: what it does, with what, how widely and with what twist."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList, Static

from engine import Refusal
from engine import commands as c
from engine.rules.magic.improvising import interpret
from engine.schema.composer import Material, Part, Recipe
from engine.sheets.composing import check_found, compose, describe
from tui.art import palette as p
from tui.play.hidden_view import HiddenMenus
from tui.play.line_menus import with_the_way
from tui.play.menus import Choice, first_target, targets_for
from tui.play.session import Session
from tui.screens.asking import AskText
from tui.screens.base import Page
from tui.text.rows import PreviewText, Row
from tui.widgets.bars import foes_hidden
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.rows import Rows

COLUMNS = ("What it does", "With what", "How widely", "With what twist")
PLAIN = Part(id="", name="None", text="No twist.")


class Composer(Page[c.Compose | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("left", "column(-1)", show=False, priority=True),
        Binding("right", "column(1)", "choose", key_display="←→↑↓", priority=True),
        Binding("enter", "act", "act", key_display="enter", priority=True),
        Binding("tab", "aim(1)", "target", key_display="tab", priority=True),
        Binding("shift+tab", "aim(-1)", show=False, priority=True),
        Binding("ctrl+f", "favourite", "favourite", priority=True, tooltip="Keep it on the menu"),
    ]

    def __init__(self, session: Session, recipe: Recipe | None) -> None:
        super().__init__()
        book = session.state.book
        self.session, self._start = session, recipe
        self.doer = session.state.creatures[session.state.active or ""]
        profile = self.doer.sheet.profile
        self.parts: list[list[Part]] = [
            [*book.workings.values()],
            [book.materials[id] for id in profile.materials or book.materials],
            [*book.scales.values()],
            [PLAIN, *(book.twists[id] for id in (book.twists if profile.twists is None else profile.twists))],
        ]
        self.menus = [Menu(focusable=False) for _ in COLUMNS]
        self.column = 0
        self.target: str | None = None
        self.targets: tuple[str, ...] = ()
        self.puzzle = ""
        """Why the words in the box can't be read. Enter does nothing while there is a reason."""
        self.shown = PreviewText("")
        example = "freeze the ground under them" if profile.materials is None else "in your own words"
        self.words = Input(placeholder=f"…or say it: {example}", max_length=300, compact=True)
        self.gloss, self.heading, self.details = Static(id="gloss"), Static(classes="title"), Rows()

    def compose(self) -> ComposeResult:
        yield Static(Text(f"{self.doer.name} improvises, with {self.doer.mp} MP"), classes="title")
        yield self.words
        with Horizontal(id="parts"):
            for name, menu in zip(COLUMNS, self.menus, strict=True):
                yield Vertical(Static(name, classes="label"), menu)
        yield from (self.gloss, self.heading, self.details, KeyBar())

    def on_mount(self) -> None:
        book = self.session.state.book
        for menu, parts in zip(self.menus, self.parts, strict=True):
            menu.show(Entry(part.name, _cost(part, menu is self.menus[0])) for part in parts)
        if self._start:
            self._choose(self._start)
        elif not self.session.state.fighting:
            self.menus[0].step(
                next((n for n, each in enumerate(book.workings.values()) if each.aim != "foe"), 0)
            )
        self._update()

    @property
    def recipe(self) -> Recipe:
        working, material, scale, twist = (
            parts[menu.at].id for menu, parts in zip(self.menus, self.parts, strict=True)
        )
        return Recipe(working, material, scale, twist or None)

    def _choose(self, recipe: Recipe) -> None:
        ids = recipe.working, recipe.material, recipe.scale, recipe.twist or ""
        for menu, parts, id in zip(self.menus, self.parts, ids, strict=True):
            menu.step([part.id for part in parts].index(id) - menu.at)

    def _update(self, gloss: Text | None = None, target: str | None = None) -> None:
        state, recipe = self.session.state, self.recipe
        for number, menu in enumerate(self.menus):
            menu.set_class(number == self.column, "current")
        try:
            ability = compose(state.book, self.doer, recipe)
            name, self.targets = ability.name, targets_for(state, self.doer, ability)
        except Refusal:
            ability = None
            name, self.targets = describe(state.book, recipe), self.targets or (self.doer.id,)
        choice = Choice("", lambda id: c.Compose(recipe, id), self.targets)
        self.target = target or first_target(state, self.doer, choice, self.target)
        menus = HiddenMenus(self.session.menus) if foes_hidden(self) else self.session.menus
        command: c.Command = c.Compose(recipe, self.target)
        if ability and state.ground:
            placed = with_the_way(state, self.doer, ability, partial(c.Compose, recipe))(self.target)
            command = command if isinstance(placed, c.Move) else placed
        self.shown = menus.preview(state, self.doer, command, name)
        if not state.fighting and state.book.workings[recipe.working].aim == "foe":
            self.shown = PreviewText(
                self.shown.title, [Row("No", "There is no foe at camp.", "bad")], refusal="no foe"
            )
        part = self.parts[self.column][self.menus[self.column].at]
        self.gloss.update(gloss or Text(f"{part.name}: {part.text}" if part.text else "", p.DIM))
        self.heading.update(
            Text("Not understood" if self.puzzle else self.shown.title, no_wrap=True, overflow="ellipsis")
        )
        self.details.show([Row("", self.puzzle, "bad")] if self.puzzle else self.shown.rows)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.puzzle = ""
        self.refresh_bindings()
        if not event.value.strip():
            self._update()
            return
        try:
            recipe, unused, target = interpret(self.session.state, self.doer, event.value, None)
            check_found(self.doer, recipe)
        except Refusal as refusal:
            self.puzzle = refusal.reason
            self._update(Text(" "))
            return
        self._choose(recipe)
        left_out = f" Left out: {', '.join(unused)}." if unused else ""
        gloss = Text(f"Read as: {describe(self.session.state.book, recipe)}.", p.SKY).append(left_out, p.RED)
        self._update(gloss, target.id)

    def _by_hand(self) -> None:
        self.puzzle = ""
        with self.prevent(Input.Changed):
            self.words.value = ""
        self.refresh_bindings()
        self._update()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.column = next(n for n, menu in enumerate(self.menus) if menu is event.option_list)
        self._by_hand()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While there are words in the box, ← and → move its caret."""
        return not (action == "column" and self.words.value) and super().check_action(action, parameters)

    def action_move(self, direction: int) -> None:
        self.menus[self.column].step(direction)
        self._by_hand()

    def action_column(self, direction: int) -> None:
        self.column = (self.column + direction) % len(COLUMNS)
        self._update(target=self.target)

    def action_aim(self, direction: int) -> None:
        at = self.targets.index(self.target) + direction if self.target in self.targets else 0
        self._update(target=self.targets[at % len(self.targets)])

    def action_act(self) -> None:
        if not self.puzzle and not self.shown.refusal and self.is_active:
            self.dismiss(c.Compose(self.recipe, self.target))

    def action_favourite(self) -> None:
        def named(name: str | None) -> None:
            if name:
                beat = self.session.do(c.Favourite(name, self.recipe))
                said = beat.reason if isinstance(beat, Refusal) else beat.lines[0].text
                self._update(Text(said, p.RED if isinstance(beat, Refusal) else p.GREEN), self.target)

        if not self.puzzle:
            self.app.push_screen(
                AskText(f"Keep “{describe(self.session.state.book, self.recipe)}” as"), named
            )


def _cost(part: Part, base: bool) -> str:
    cost = 0 if isinstance(part, Material) else getattr(part, "cost", 0)
    return f"{cost} MP" if base else f"{cost:+}" if cost else ""
