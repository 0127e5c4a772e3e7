"""What the help page says of each part of the game, beside that screen's own keys."""

from engine import State
from tui.text.rows import Row

HELP_TOPICS: dict[str, tuple[str, list[Row]]] = {
    "fight": ("How to play", [
        Row("Feats", "cost Stamina (SP) or Magic (MP), even when they fail. Any shortfall comes out of HP."),
        Row("Spells", "cost anima (AP), more each time you repeat one. The open pool goes first, and the "
            "reserve (resv) tires you. With too little you overcast, and may die of it.", "anima"),
        Row("Foes", "pay the same prices, so they can be worn out or talked down. Above each is its target, "
            "its chance and its damage."),
        Row("Retreat", "is free once every hero is out of points. Until then, only flee."),
        Row("ley %", "is how much anima a rest here would refill.", "anima"),
        Row("Mouse", "Click to choose, and again to act."),
    ]),
    "camp": ("At camp", [
        Row("Rest", "gives back HP, SP and MP in full anywhere, and clears burn and fatigue."),
        Row("Anima", "comes back only near a leyline or a well. The brighter the map, the more.", "anima"),
        Row("Heroes", "eat, heal and meditate one at a time. Click one, or press n."),
        Row("Then", "face the same foes again, or choose another fight."),
    ]),
    "road": ("The expedition", [
        Row("Goal", "Beat the boss (Ω) of each of three lands, before your nights run out."),
        Row("Stops", "× fight  ! elite  ? event  $ trader  [@] you"),
        Row("Roads", "run from left to right and never cross. The heavy one is under the cursor."),
        Row("Figures", "by a stop say how much anima a rest there refills. At 75% and more its foes "
            "are mutants. DZ or dead is a dead zone.", "anima"),
        Row("Nights", "are few, and nothing else gives back all HP, SP and MP. Each takes food, and "
            "every quake makes the foes stronger."),
        Row("Saving", "It is saved after every move."),
    ]),
    "table": ("The GM's table", [
        Row("Play", "Act for whoever's turn it is, hero or foe, or let the tactics do it."),
        Row("Odds", "The second line is the party's chance from here, its 95% margin, its history, and the "
            "chance under other tactics.", "anima"),
        Row("unsure", "Someone has a major power that the game leaves out. i lists it as Missing.", "foe"),
        Row("Rewind", "Undo never rerolls. Act differently and you start a branch; the old one is kept."),
        Row("Report", "says what wins and what harms, and opens a typical run or a wipe."),
        Row("Commands", "roll NAME 17 enters a real die. set, add and adjust change anyone."),
    ]),
    "tracker": ("Tracking a real fight", [
        Row("12c", "12 damage to c. Add a type, as in 12c fire, to meet its defences."),
        Row("24cdE", "24 to c, d and e; a capital saved. With dc15 after it, the saves are rolled."),
        Row("+8b", "Heals b. +8b temp gives temporary HP. 2b str and +2b str hurt and heal a score."),
        Row("!c", "!c shaken 3 lasts three rounds; !c shaken ends it. Other words make a note."),
        Row("$b", "$b fireball pays for it. $b web 2 or $b 3 sp pay for what the game lacks. "
            "$e bite on b rolls it.", "anima"),
        Row("#b @b", "#b 17 sets its initiative; @b gives it the turn."),
        Row(":", "Any command, such as :add wolf 2."),
    ]),
    "builder": ("The builder", [
        Row("Lines", "with + add something. Enter on a hero or an enemy opens its form."),
        Row("Files", "Drop a Hero Lab portfolio or stat blocks on the window, or paste them."),
        Row("Forms", "Type a value and Enter. A dot marks what you set; the rules give the rest."),
        Row("Odds", "The second line is how often careful play wins, and follows every change.", "anima"),
        Row("unsure", "The game leaves out a major power. Teach it, from the line with a !.", "foe"),
    ]),
    "host": ("Hosting", [
        Row("Joining", "Guests scan the QR code, on the same network as this computer."),
        Row("Seats", "Tactics play those that are free or too slow. Anyone may join or leave at any time."),
        Row("Trouble", "If no phone gets in, look at the firewall, or try another address under s."),
    ]),
    "watch": ("Watching", [
        Row("", "These are real fights, by the game's own rules."),
        Row("", "Enter hands you the party just as it stands, and the game teaches the rest as you go. "
            "Escape from there comes back here."),
    ]),
}  # fmt: skip
AT_A_PATHFINDER_TABLE = {
    "Feats": Row("Feats", "are free. At 0 HP you are disabled, below it dying, and at minus your CON dead."),
    "Foes": Row("Foes", "Above each is its target, its chance and its damage."),
    "Retreat": Row("Fleeing", "gives each foe in front a parting attack."),
    "Rest": Row("Rest", "gives back 1 HP a level and a point of each ability, and clears burn and fatigue."),
    "Heroes": Row("Heroes", "heal and meditate one at a time. Click one, or press n."),
}
"""Rows that take the place of those with these labels."""
ON_THE_LINE = Row("Ground", "A turn is a move and an action. Choose a target, and the way there comes too.")
ANYWHERE = Row("Anywhere", "PgDn reads on, F2 reduces motion, F3 changes theme, Ctrl+Q quits.", "quiet")


def primer(topic: str, state: State | None) -> tuple[str, list[Row]]:
    """A topic's heading and rows, as they hold in this game."""
    heading, rows = HELP_TOPICS[topic]
    changed = AT_A_PATHFINDER_TABLE if state and state.book.rules.anvil else {}
    if changed and state and state.ground:
        changed = changed | {
            "Retreat": Row("Fleeing", "takes each hero's own turn, and foes may give chase.")
        }
    first = [ON_THE_LINE] if state and state.ground and topic in ("fight", "table") else []
    return heading, first + [changed.get(row.label, row) for row in rows]
