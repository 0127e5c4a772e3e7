"""Teaching the game an ability: its text, beside a short form that is filled in as far as the text allows."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from content import ContentError
from content.editing.editor import Editor, Slot
from content.editing.teaching import home_of, settle_gap
from content.files.structure import plain_text
from content.importer.lessons import EFFECTS, OFTEN, Lesson, feature_of
from content.importer.paragraphs import read_ability
from content.importer.prose import title_of
from content.loading.packs import load_library
from engine.schema.profile import Missing
from tui.art import palette as p
from tui.screens.base import Page
from tui.screens.builder.catalogues import cause_of
from tui.screens.builder.panels import LiveOdds
from tui.text.features import feature_lines
from tui.text.rows import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.rows import Rows


class Question(NamedTuple):
    """One field of a `Lesson`. It has `choices`, each with its words, or else is typed."""

    key: str
    label: str
    help: str = "← and → choose."
    choices: Mapping[Any, str] | None = None


WHEN = {
    None: "?",
    "hits": "when it hits",
    "action": "as its action",
    "swift-action": "as a swift action",
    "ray": "a ranged touch attack",
    "aura": "an aura",
    "gaze": "a gaze",
    "is-hit": "when hit in melee",
    "is-hit-unarmed": "when bitten or clawed",
    "grapples": "when it grapples",
    "dies": "when it dies",
}
QUESTIONS = (
    Question("when", "When", choices=WHEN),
    Question("attack", "With", "For a hit: the attack, such as bite. Nothing means any."),
    Question("whom", "Whom", choices={"one": "one foe", "rank": "a rank", "all": "all foes"}),
    Question("save", "Save", choices={None: "none", "fort": "Fortitude", "ref": "Reflex", "will": "Will"}),
    Question("dc", "DC", "A number. With none, the creature's own."),
    Question("saving", "A save", choices={"negates": "negates", "halves": "halves damage"}),
    Question("effects", "Effects", EFFECTS),
    Question("anyway", "Save or not", "Effects that land whatever the save."),
    Question("often", "How often", OFTEN),
)


class Teach(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("down,tab", "move(1)", "field", key_display="↑↓"),
        Binding("enter", "enter", "set", key_display="enter", priority=True),
        Binding("left", "nudge(-1)", show=False, priority=True),
        Binding("right", "nudge(1)", "choose", key_display="←→", priority=True),
        Binding("delete", "clear", "clear", key_display="del", priority=True),
        Binding("ctrl+s", "teach", "teach it", key_display="^s", priority=True),
    ]

    def __init__(self, editor: Editor, slot: Slot, gap: Missing) -> None:
        super().__init__(classes="browser builder")
        self.editor, self.slot, self.gap = editor, slot, gap
        attacks = [each.name for each in editor.creature(slot).sheet.profile.attacks]
        self.lesson: Lesson = read_ability(
            title_of(gap.name) or gap.name, gap.text or gap.name, attacks
        ).lesson
        self.menu, self.details = Menu(look_first=True, focusable=False, notes=0.62), Rows()
        self.help, self.line = Static(id="usage"), Input(max_length=500, compact=True)
        self._endings: dict[str, Callable[[], None]] = {
            "Teach it": self.action_teach,
            "It doesn't matter": lambda: self._settle(None),
        }

    def compose(self) -> ComposeResult:
        yield Static(Text(f"Teach {self.editor.creature(self.slot).name}: {self.gap.name}"), classes="title")
        yield from (
            LiveOdds(self.editor),
            Horizontal(self.menu, self.details),
            self.help,
            self.line,
            KeyBar(),
        )

    def on_mount(self) -> None:
        self._show(0)

    @property
    def question(self) -> Question | None:
        return QUESTIONS[self.menu.at] if self.menu.at < len(QUESTIONS) else None

    def _show(self, at: int) -> None:
        answers = [(each, getattr(self.lesson, each.key)) for each in QUESTIONS]
        entries = [
            Entry(each.label, each.choices[value] if each.choices else str(value or ""))
            for each, value in answers
        ]
        self.menu.show([*entries, *(Entry(name, style=p.SKY) for name in self._endings)], at)
        try:
            library = load_library(self.editor.draft.packs)
            feature = library.entry(feature_of(self.lesson), ["features"], "", "")
            plays = Row("Plays", " ".join(feature_lines(feature, library.book)), "good")
        except (ValueError, ContentError) as error:
            plays = Row("Needs", cause_of(error), "hint")
        self.details.show([plays, Row("", ""), Row("Text", self.gap.text or "Its block says no more of it.")])
        self._prompt()

    def _prompt(self, said: str = "") -> None:
        home = None if self.question else home_of(self.editor, self.slot)
        about = (
            self.question.help
            if self.question
            else f"Enter saves it in {home[0].name if home else 'this encounter'}."
        )
        self.help.update(Text(said, p.RED) if said else Text(about, p.GOLD))

    def _answer(self, value: object) -> None:
        if self.question:
            changes: dict[str, Any] = {self.question.key: value}
            self.lesson, self.line.value = evolve(self.lesson, **changes), ""
            self._show(self.menu.at)

    def _commit(self) -> bool:
        """Takes what was typed, and says whether it could."""
        typed, question = plain_text(self.line.value), self.question
        if not typed or question is None:
            return True
        if question.choices:
            found = [value for value, words in question.choices.items() if typed.lower() in words.lower()]
        else:
            found = (
                [typed]
                if question.key != "dc"
                else [int(typed)]
                if typed.isdecimal() and len(typed) <= 2
                else []
            )
        if found:
            self._answer(found[0])
        else:
            self._prompt(
                f"Choose from: {', '.join(question.choices.values())}."
                if question.choices
                else "Type a number."
            )
        return bool(found)

    def _settle(self, feature: Mapping[str, Any] | None) -> None:
        try:
            settle_gap(self.editor, self.slot, self.gap, feature)
        except ContentError as error:
            self._prompt(cause_of(error))
        else:
            self.dismiss(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While there is text in the box, these keys are the box's."""
        return not (action in ("nudge", "clear") and self.line.value) and super().check_action(
            action, parameters
        )

    def action_move(self, direction: int) -> None:
        if self._commit():
            self.menu.step(direction)
            self._prompt()

    def action_enter(self) -> None:
        if self.question:
            self.action_move(1)
        elif self.is_active:
            [*self._endings.values()][self.menu.at - len(QUESTIONS)]()

    def action_nudge(self, direction: int) -> None:
        if (question := self.question) and question.choices:
            values = list(question.choices)
            self._answer(values[(values.index(getattr(self.lesson, question.key)) + direction) % len(values)])

    def action_clear(self) -> None:
        if self.question:
            self._answer(getattr(Lesson(name=""), self.question.key))

    def action_teach(self) -> None:
        if not self._commit() or not self.is_active:
            return
        try:
            feature = feature_of(self.lesson)
        except ValueError as error:
            self._prompt(str(error))
        else:
            self._settle(feature)

    def on_option_list_option_highlighted(self) -> None:
        self.line.value = ""
        self._prompt()

    def on_option_list_option_selected(self) -> None:
        self.action_enter()
