"""The words under a creature: its conditions, its harm, and how near it is to giving up."""

from engine.model.creature import Creature
from engine.model.state import State
from engine.rules.costs.price import spent
from engine.rules.fight.house_rules import attacks_left
from tui.art import palette as p
from tui.art.canvas import clip
from tui.text.words import counted, harm_words, standing_of

Label = tuple[str, str]
NEAR_BREAKING = 6


def statuses(state: State, creature: Creature, hidden: bool = False) -> list[Label]:
    if creature.status != "up":
        tallied = creature.dying and not state.book.rules.anvil
        failures = f" {creature.failures}/{state.book.rules.dying_failures}" if tallied else ""
        return [(standing_of(creature) + failures, p.RED if creature.hero else p.DIM)]
    shown = [each for each in creature.held_conditions if each.shown]
    boons = [(each.name.lower(), p.GREEN) for each in shown if each.boon]
    # A boss's stance is the rule to play around, so it is the last to be squeezed out.
    found, boons = (boons, []) if creature.sheet.profile.boss else ([], boons)
    found += [(each.name.lower(), p.RED) for each in shown if not each.boon]
    found += [(words, p.RED) for words in harm_words(creature)]
    if creature.guarding:
        found.append(("guarding", p.GREEN))
    if creature.side and spent(state, creature):
        found.append(("spent", p.GOLD))
    elif creature.side and not hidden and (left := _breaking(state, creature)):
        found.append((f"{counted(left, 'blow')} left", p.GOLD))
    if creature.casting_record.overcasts:
        found.append((f"overcast×{creature.casting_record.overcasts}", p.VIOLET))
    found += boons
    found += [(each.alteration.name.lower(), p.VIOLET) for each in creature.alterations]
    power = "mythic" if hidden and creature.side else f"mythic {creature.mythic_power}"
    if creature.sheet.mythic_power:
        found.append((power, p.GOLD))
    return found


def _breaking(state: State, foe: Creature) -> int | None:
    """How many attacks it has left before it gives up, if that is near enough to plan on."""
    left = attacks_left(foe) if state.book.rules.spent_foes_give_up else None
    return left if left and left <= NEAR_BREAKING else None


def squeezed(labels: list[Label], rows: int, width: int) -> list[Label]:
    """As many as there are rows for; the last says that there are more."""
    if len(labels) <= rows or rows < 1:
        return labels[: max(0, rows)]
    text, colour = labels[rows - 1]
    return [*labels[: rows - 1], (clip(f"{text}, …", width), colour)]
