"""The keys that screens share. A letter means one thing everywhere, and a test holds that."""

from collections.abc import Iterable
from typing import Any

from textual.binding import Binding, BindingType
from textual.screen import Screen

BACK = Binding("escape", "back", "back", key_display="esc")
HELP: list[BindingType] = [
    Binding("question_mark", "app.help", "help", key_display="?"),
    Binding("f1", "app.help", "help"),  # shown where a box would take ? as a letter
]
SCROLLING: list[BindingType] = [
    Binding("up", "page(-1)", show=False),
    Binding("down", "page(1)", "scroll", key_display="↑↓"),
]
REMOVE = Binding("delete,backspace", "remove", "remove", key_display="del")
PAGING: list[BindingType] = [
    Binding("pageup", "page(-1)", show=False, priority=True),
    Binding("pagedown", "page(1)", "more", key_display="pgdn", priority=True),
]

PLAY: list[BindingType] = [
    Binding("up", "move(-1)", show=False),
    Binding("down", "move(1)", "choose", key_display="↑↓", tooltip="Choose a deed"),
    Binding("enter", "act", "act", key_display="enter", tooltip="Do it, or do it again"),
    Binding("tab,right", "aim(1)", "target", key_display="tab", tooltip="Next target (← → too)"),
    Binding("shift+tab,left", "aim(-1)", show=False),
    Binding("1", "tab(0)", show=False, key_display="1 – 4", tooltip="Switch menu"),
    *(Binding(str(number + 1), f"tab({number})", show=False) for number in (1, 2, 3)),
    Binding("i", "inspect", "inspect", tooltip="Inspect (or right-click)"),
    Binding("h", "hint", "hint", tooltip="Hint: a careful choice"),
    Binding("l", "log", "log", tooltip="The log, with its sums"),
    Binding("c", "app.codex", "codex", tooltip="Codex: rules and content"),
    *PAGING,
]
REPLAY = Binding("w", "keep_replay", "save replay", tooltip="Write a replay file")
VIEWS: list[BindingType] = [
    Binding("v", "app.view('room')", "room view", tooltip="A view for the room"),
    Binding("x", "app.view('hidden')", show=False, tooltip="Hide the foes' numbers"),
]
NOT_FOR_GUESTS = ("keep_replay", "party", "edit", "new", "plan")
"""Actions that read or write the owner's files."""

FIGHT: list[BindingType] = [
    *VIEWS,
    REPLAY,
    Binding("g", "guard", "guard", tooltip="Guard"),
    Binding("a", "auto", "auto", show=False, tooltip="Play this turn for me"),
    Binding("r", "retreat", "retreat", show=False, tooltip="Retreat, once it's free"),
    Binding("m", "walk", "map", tooltip="The map: move by hand (or click it)"),
    Binding("n", "end", "next turn", tooltip="End the turn, for the next to act"),
    Binding("p", "point", show=False, tooltip="Aim an area at a point"),
    Binding("plus,equals_sign", "climb(1)", show=False, key_display="+ −", tooltip="Fly higher or lower"),
    Binding("minus", "climb(-1)", show=False),
]
ON_THE_LINE = ("walk", "end", "point", "climb")
"""Actions that a fight in ranks does not have."""
CAMP: list[BindingType] = [
    Binding("m", "walk", "map", tooltip="The map: move camp"),
    Binding("n", "next_hero", "next hero"),
]
ON_THE_MAP = [
    Binding("right", "", "move", key_display="←→↑↓"),
    Binding("enter", "", "done"),
]
ROAD: list[BindingType] = [
    Binding("m", "look", "map", tooltip="The map: look ahead"),
    Binding("n", "next_hero", "next hero"),
    Binding("a", "auto", "auto", show=False, tooltip="Choose for me"),
]

HOT_SEAT: list[BindingType] = [Binding("s", "seats", "seats", tooltip="Seats: join or leave")]

HOST: list[BindingType] = [
    Binding("enter", "go_on", "go on", key_display="enter", tooltip="Begin; or choose the next game"),
    Binding("q", "invite", "QR code", tooltip="The QR code, large"),
    Binding("s", "seats", "seats", tooltip="Seats: free one; the time limit"),
    Binding("space", "pause", "pause", key_display="space", tooltip="Pause, and go on"),
    Binding("a", "hurry", "auto", tooltip="Play this turn; count the votes"),
    Binding("l", "log", "log", tooltip="The log, with its sums"),
    *VIEWS,
]

WATCH: list[BindingType] = [
    Binding("enter", "take_over", "take over", key_display="enter", tooltip="Take over the party"),
    Binding("space", "pause", "pause", key_display="space", tooltip="Pause, and go on"),
    Binding("right,right_square_bracket", "step(1)", "step", key_display="← →", tooltip="A step back or on"),
    Binding("left,left_square_bracket", "step(-1)", show=False),
    Binding("home", "restart", show=False, tooltip="Back to the start"),
    Binding("plus,equals_sign", "speed(1)", "speed", key_display="+ −", tooltip="Faster and slower"),
    Binding("minus", "speed(-1)", show=False),
    Binding("l", "log", "log", tooltip="The log, with its sums"),
    *VIEWS,
]

TABLE: list[BindingType] = [
    Binding("a", "auto", "auto", key_display="a A", tooltip="Tactics: a turn, a round"),
    Binding("left_square_bracket,u", "undo", "undo", key_display="[ ]", tooltip="Undo and redo"),
    Binding("right_square_bracket", "redo", show=False),
    Binding("b", "branches", "branches", tooltip="Branches, and any moment"),
    Binding("colon", "command", "command", key_display=":", tooltip="The command line"),
    Binding("o", "job('report')", "report", tooltip="The report, and its runs"),
    Binding("t", "job('tune')", "tune", tooltip="Tune the enemies"),
    Binding("e", "edit", "edit", tooltip="Edit it in the builder"),
    Binding("s", "seats", "seats", tooltip="Who plays, and how"),
]
TABLE_FIGHT: list[BindingType] = [
    Binding("A", "round", show=False),
    Binding("P", "plan", "plan", tooltip="Keep my turns as the plan"),
]
TRACKER: list[BindingType] = [
    Binding("n", "next", "next turn", tooltip="The next turn"),
    Binding("a", "roll", "auto roll", tooltip="Roll the chosen one's attack"),
    Binding("enter", "enter", "menu", key_display="enter", priority=True, tooltip="Do it; or the menu"),
    Binding("u,left_square_bracket", "undo", "undo", key_display="u", tooltip="Undo; ] redoes"),
    Binding("right_square_bracket", "undo(True)", show=False),
    Binding("d", "delay", "delay", tooltip="Delay"),
    Binding("y", "ready", "ready", tooltip="Ready an action"),
    Binding("down", "move(1)", "choose", key_display="↑↓", tooltip="Choose a creature"),
    Binding("up", "move(-1)", show=False),
    Binding("tab", "complete", show=False, key_display="tab", priority=True, tooltip="Complete a name"),
    Binding("A", "begin('add')", show=False, tooltip="Add a creature"),
    Binding("R", "begin('remove')", show=False, tooltip="Remove the chosen one"),
    Binding("i", "inspect", "inspect", tooltip="Its whole sheet"),
    Binding("l", "log", "log", tooltip="The log, with its sums"),
    Binding("w", "export", "save log", tooltip="Write the log as Markdown"),
    Binding("q", "invite", "QR code", tooltip="The QR code for the players"),
    Binding("x", "odds", show=False, tooltip="Hide the odds"),
    Binding("c", "app.codex", "codex", tooltip="Codex: rules and content"),
]
ENTERING = [Binding("enter", "", "do it"), Binding("tab", "", "complete")]
ANSWERING = [
    Binding("enter", "", "done"),
    Binding("s", "", "it succeeds"),
    Binding("f", "", "it fails"),
    Binding("o", "", "out of range"),
]
HURRIED = {key for each in TABLE + TABLE_FIGHT if isinstance(each, Binding) for key in each.key.split(",")}
ANYWHERE: list[BindingType] = [
    Binding("f2", "app.toggle_motion", show=False),
    Binding("f3", "app.next_theme", show=False),
    Binding("ctrl+q", "app.quit", show=False, priority=True),
]


def bindings_of(screen: Screen[Any]) -> list[Binding]:
    return [each.binding for each in screen.active_bindings.values()]


def explained(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
    """For the help page, whose key bar and primer tell the rest."""
    found: dict[str, tuple[str, str]] = {}
    for each in bindings:
        if (each.tooltip or each.show) and each.action not in ("back", "app.help", "page(1)"):
            said = each.tooltip or each.description.capitalize()
            found.setdefault(each.action, (each.key_display or each.key, said))
    first = "↑↓", "enter", "tab"
    return sorted(
        found.values(),
        key=lambda each: (
            first.index(each[0]) if each[0] in first else 3,
            len(each[0]) == 1,
            each[0].lower(),
        ),
    )
