"""The one table of keys. The key bar and the help screen are both made from it."""

from textual.binding import Binding, BindingType

BACK = Binding("escape", "back", "back", key_display="esc", tooltip="Go back")
HELP = Binding("question_mark,f1", "app.help", "help", key_display="?", tooltip="This page")
PAGING: list[BindingType] = [
    Binding("pageup", "page(-1)", show=False, priority=True),
    Binding(
        "pagedown",
        "page(1)",
        show=False,
        priority=True,
        key_display="pgdn",
        tooltip="Scroll a long text",
    ),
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
    Binding("x", "app.view('veiled')", show=False, tooltip="Hide the foes' numbers"),
]
NOT_FOR_GUESTS = ("keep_replay", "party", "edit")
"""Actions that read or write the owner's files."""

FIGHT: list[BindingType] = [
    *VIEWS,
    REPLAY,
    Binding("g", "guard", "guard", tooltip="Guard"),
    Binding("a", "auto", "auto", show=False, tooltip="Play this turn for me"),
    Binding("r", "retreat", "retreat", show=False, tooltip="Retreat, once it's free"),
]
CAMP: list[BindingType] = [
    Binding("m", "walk", "move", tooltip="The map: move, or look"),
    Binding("n", "next_hero", "next hero", tooltip="At camp: next hero"),
]
ROAD: list[BindingType] = [
    Binding("m", "look", "map"),
    Binding("n", "next_hero", "next hero"),
    Binding("a", "auto", "auto", show=False),
]

HOT_SEAT: list[BindingType] = [Binding("s", "seats", "join or leave")]

WATCH: list[BindingType] = [
    Binding("enter,t", "take_over", "take over", key_display="enter", tooltip="Take over the party"),
    Binding("space,p", "pause", "pause", key_display="space", tooltip="Pause, and go on"),
    Binding("right,right_square_bracket", "step(1)", "step", key_display="← →", tooltip="A step back or on"),
    Binding("left,left_square_bracket", "step(-1)", show=False),
    Binding("home", "restart", show=False, tooltip="Back to the start"),
    Binding("plus,equals_sign", "speed(1)", "speed", key_display="+ −", tooltip="Faster and slower"),
    Binding("minus", "speed(-1)", show=False),
    Binding("l", "log", "log", tooltip="The log, with its sums"),
    *VIEWS,
]

TABLE: list[BindingType] = [
    Binding("a", "auto", "turn", tooltip="Tactics play this turn"),
    Binding("left_square_bracket,u", "undo", "rewind", key_display="[ ]", tooltip="Undo and redo"),
    Binding("right_square_bracket", "redo", show=False),
    Binding("b", "branches", "branches", tooltip="Branches, and any moment"),
    Binding("colon", "command", "command", key_display=":", tooltip="The command line"),
    Binding("o", "errand('report')", "report", tooltip="The report, and its runs"),
    Binding("t", "errand('tune')", "tune", tooltip="Tune the enemies"),
    Binding("e", "edit", "edit", tooltip="Edit it in the builder"),
    Binding("s", "seats", "seats", tooltip="Who plays, and how"),
]
TABLE_FIGHT: list[BindingType] = [Binding("n", "round", "round", tooltip="Tactics finish the round")]
HURRIED = {key for each in TABLE + TABLE_FIGHT if isinstance(each, Binding) for key in each.key.split(",")}
ANYWHERE: list[BindingType] = [
    Binding("f2", "app.toggle_motion", show=False, tooltip="Reduced motion on or off"),
    Binding("f3", "app.next_theme", show=False, tooltip="Next theme"),
    Binding("ctrl+q", "app.quit", show=False, priority=True, tooltip="Quit"),
]


def key_help(place: str = "") -> list[tuple[str, str]]:
    own = {"table": (*TABLE_FIGHT, *TABLE, *PLAY, *VIEWS, REPLAY), "watch": WATCH}.get(
        place, (*PLAY, *FIGHT, *CAMP)
    )
    return [
        (each.key_display or each.key, each.tooltip)
        for each in (*own, HELP, BACK, *ANYWHERE)
        if isinstance(each, Binding) and each.tooltip
    ]
