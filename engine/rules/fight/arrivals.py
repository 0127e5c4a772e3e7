"""Who takes the field, and when: companions with their masters, and waves in their rounds."""

from engine.events import Arrived, Log
from engine.model.creature import Creature
from engine.model.state import MAX_CREATURES, State
from engine.names import numbered, slug
from engine.rng import roll
from engine.rules.creatures.checks import d20, initiative_bonus
from engine.rules.creatures.modifiers import spread_auras
from engine.rules.fight.aftermath import settle
from engine.rules.positions.line import take_places
from engine.sheets.companions import companion_sheet
from engine.sheets.spawning import spawn


def muster(state: State) -> None:
    """Before a fight: those who come later step aside, and companions join the rest."""
    present = state.creatures.values()
    if any(each.sheet.profile.arrives > 1 or each.sheet.companions for each in present):
        # Heroes come late only to the day's first fight, and never all of them.
        first = min(each.sheet.profile.arrives for each in state.heroes) if not state.leg else None
        state.waiting = tuple(
            each
            for each in present
            if each.sheet.profile.arrives > (1 if each.side else first or each.sheet.profile.arrives)
        )
        late = {each.id for each in state.waiting}
        state.creatures = {each.id: each for each in present if each.id not in late}
        for master in [*state.creatures.values()]:
            _bring_companions(state, master)


def _bring_companions(state: State, master: Creature) -> list[Creature]:
    """One that is in the game already, even dead, doesn't come again."""
    brought = []
    for id, level in master.sheet.companions if master.status == "up" else ():
        sheet = companion_sheet(master.sheet.ungranted or master.sheet, master.name, id, level)
        if slug(sheet.profile.name) not in state.creatures and len(state.creatures) < MAX_CREATURES:
            brought.append(companion := spawn(sheet, master.side, state.creatures, state.book))
            state.creatures[companion.id] = companion
    return brought


def bring_in_waves(state: State, log: Log) -> None:
    """As a round begins. Newcomers roll initiative, and on the line come in where their side began."""
    come = []
    for pattern in (each for each in state.waiting if each.sheet.profile.arrives <= state.round):
        creature = pattern.copy()
        if creature.id in state.creatures:
            creature.id, creature.name = numbered(creature.name, state.creatures)
        state.creatures[creature.id] = creature
        come += [creature, *_bring_companions(state, creature)]
    if not come:
        return
    state.waiting = tuple(each for each in state.waiting if each.sheet.profile.arrives > state.round)
    state.draw_lots(come)
    if state.ground:
        take_places(state, come)
    for each in come:
        roll_into_order(state, each)
        log.append(Arrived(each.id, each.name, each.id))
        if "fight-start" in each.stats.triggers:
            state.queue("fight-start", each)
    spread_auras(state)
    settle(state, log)


def roll_into_order(state: State, creature: Creature) -> None:
    """A newcomer's place, by its own initiative. At a real table the program rolls this one for anybody."""
    counts, order = dict(state.counts), [id for id in state.order if id != creature.id]
    holder = state.order[state.place] if state.place >= 0 else None
    face = roll(state, 20) if state.tracked else d20(state, creature)
    counts[creature.id] = count = face + initiative_bonus(creature)
    order.insert(
        next((n for n, id in enumerate(order) if counts.get(id, count) < count), len(order)), creature.id
    )
    state.counts, state.order = tuple(counts.items()), tuple(order)
    state.place = order.index(holder) if holder else -1
