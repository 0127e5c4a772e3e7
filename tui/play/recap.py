"""What a finished fight came to."""

from collections import Counter
from collections.abc import Sequence

from engine import State
from engine import events as e
from tui.narration.rows import Row
from tui.narration.words import counted, fate_of, listed

ADVICE = {
    "retreat": "Rest near a source, and come back.",
    "fled": "Rest near a source, and come back.",
    "defeat": "A hint (h) shows what a careful player would do.",
}


def recap(state: State, events: Sequence[e.Event]) -> list[Row]:
    dealt: Counter[str | None] = Counter()
    paid: Counter[str] = Counter()
    overcast: Counter[str] = Counter()
    for event in events:
        match event:
            case e.Harmed() if state.creatures[event.who].side:
                dealt[event.by] += event.amount
            case e.Strained():
                paid[event.who] += event.hp
            case e.Overcast():
                overcast[event.who] += 1
    assert state.outcome
    summary = f"After {counted(state.round, 'round')}. {ADVICE.get(state.outcome, '')}"
    rows = [Row("", summary.strip())]
    for hero in state.heroes:
        deeds = [f"dealt {dealt[hero.id]}"]
        deeds += [f"paid {paid[hero.id]} HP"] * bool(paid[hero.id])
        deeds += [f"overcast {counted(overcast[hero.id], 'time')}"] * bool(overcast[hero.id])
        if hero.status == "up":
            rows.append(Row(hero.name, f"{hero.hp}/{hero.sheet.hp} HP; {', '.join(deeds)}", "party"))
        else:
            rows.append(
                Row(
                    hero.name,
                    f"{fate_of(state, hero)}; {', '.join(deeds)}",
                    "grave" if hero.status == "dead" else "bad",
                )
            )
    left = [foe.name for foe in state.sides[1] if foe.status == "up"]
    rows += [Row(foe.name, fate_of(state, foe), "foe") for foe in state.sides[1] if foe.status != "up"]
    return rows + [Row("Standing", listed(left), "foe")] * bool(left)
