"""What a finished fight came to."""

from collections import Counter

from engine import State
from tui.text.rows import Row
from tui.text.words import counted, fate_of, lasting_words, listed

ADVICE = {
    "retreat": "Rest near a source if there is time, and come back.",
    "fled": "Rest near a source if there is time, and come back.",
    "defeat": "A hint (h) shows what a careful player would do.",
}


def recap(state: State, tally: Counter[str]) -> list[Row]:
    assert state.outcome
    summary = f"After {counted(state.round, 'round')}. {ADVICE.get(state.outcome, '')}"
    rows = [Row("", summary.strip())]
    for hero in state.heroes:
        dealt, paid, overcast = (tally[f"{what} {hero.id}"] for what in ("dealt", "paid", "overcast"))
        deeds = [f"dealt {dealt}"] + ([f"paid {paid} HP"] if paid else [])
        if overcast:
            deeds.append(f"overcast {counted(overcast, 'time')}")
        if hero.status == "up":
            rows.append(
                Row(
                    hero.name,
                    f"{hero.hit_points}/{hero.max_hp} HP; {', '.join([*deeds, *lasting_words(hero)])}",
                    "party",
                )
            )
        else:
            rows.append(
                Row(
                    hero.name,
                    f"{fate_of(state, hero)}; {', '.join(deeds)}",
                    "grave" if hero.status == "dead" else "bad",
                )
            )
    left = [foe.name for foe in state.listed(1) if foe.status == "up"]
    rows += [Row(foe.name, fate_of(state, foe), "foe") for foe in state.listed(1) if foe.status != "up"]
    return rows + ([Row("Standing", listed(left), "foe")] if left else [])
