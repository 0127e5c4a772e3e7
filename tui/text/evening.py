"""A real table's log: what an entry adds to it, and the whole of it as Markdown."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from content.storage.campaigns import Told
from engine import State
from engine import events as e
from engine.game.proposals import Proposal
from engine.model.creature import FOES, Creature
from engine.rules.creatures.targeting import PRESENT
from engine.schema.challenge import xp_for
from tui.text.log import narrate
from tui.text.words import anima, as_markdown, harm_words, listed, standing_of


def told_of(proposal: Proposal) -> list[Told]:
    """With everyone's health as each round begins and as the fight ends, and what the fight was worth."""
    before, after, told = proposal.before, proposal.after, list[Told]()
    for line in narrate(proposal.events, after):
        if begins_a_round := line.text == f"Round {after.round}":
            standings = tuple(map(standing, (before if after.round > 1 else after).creatures.values()))
        told.append(
            Told(line.text, "round", standings)
            if begins_a_round
            else Told(line.text, line.tone, (*line.sums,))
        )
    if not proposal.due and any(isinstance(each, e.Camped) for each in proposal.events):
        told.append(Told(_worth(after), "good", tuple(map(standing, after.heroes))))
    return told


def standing(creature: Creature) -> str:
    if creature.status not in PRESENT:
        return f"{creature.name}: {standing_of(creature)}"
    meters = [
        f"{creature.hit_points}/{creature.max_hp} HP",
        *([f"{anima(creature.ap)} AP"] if creature.sheet.ap else []),
    ]
    return f"{creature.name}: {', '.join([*meters, *marks_of(creature)])}"


def marks_of(creature: Creature) -> list[str]:
    """All that lies on it, each with the rounds that it has left."""
    timed = [
        (each.condition.name.lower(), each.rounds) for each in creature.conditions if each.condition.shown
    ]
    timed += [(each.text, each.rounds) for each in creature.notes]
    marks = [f"{name} {rounds}" if rounds else name for name, rounds in timed]
    down = [standing_of(creature)] if creature.status == "down" else []
    return [*dict.fromkeys([*down, *marks, *harm_words(creature)])]


def _worth(state: State) -> str:
    beaten = [each for each in state.listed(FOES) if each.status != "up" and not each.generation]
    beaten = [each for each in beaten if not (each.fate and each.fate.cause == "removed")]
    xp = sum(xp_for(each.sheet.cr) for each in beaten if each.sheet.cr)
    if not xp:
        return f"Beaten: {listed([each.name for each in beaten]) or 'nobody'}."
    return f"The foes who were beaten are worth {xp:,} XP: {xp // len(state.heroes):,} each."


def evening_markdown(name: str, began: datetime, log: Sequence[Told]) -> str:
    return "\n".join(
        [f"# {as_markdown(name)}, {began:%Y-%m-%d}", *(line for each in log for line in _lines(each)), ""]
    )


def _lines(told: Told) -> Iterator[str]:
    text, sums = as_markdown(told.text), [as_markdown(each) for each in told.sums]
    if told.tone == "title":
        yield from ("", f"## {text}", "")
    elif told.tone == "round":
        yield from ("", f"### {text}", "", "; ".join(sums), "")
    else:
        yield f"- **{text}**" if told.tone == "hint" else f"- {text}"
        yield from (f"  - {each}" for each in sums)
