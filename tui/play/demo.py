"""The demo's fights. Only the choice of dice is staged: each act is played until it shows all."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count

from attrs import frozen

from content.language import Undo, parse
from content.loading.demo import Act, acts
from content.loading.packs import built_in_library
from engine import Refusal, Scenario, State, Step, begin
from engine.ai import decide
from engine.expedition.foes import band_sheet
from engine.expedition.recruits import recruit_sheet
from engine.machine import step_or_raise
from engine.model.creature import FOES, PARTY, Creature
from engine.model.sources import Site, Source
from engine.rng import Rng, stream
from engine.sheets.spawning import spawn
from tui.text.captions import Caption, captions

MAX_TAKES = 2000
STRIDE = 1_000_003
"""A prime. Stepping by it visits every pairing of a party and a band before any comes again."""
BOLDER = 1.35
"""A band's might against a rested party, over what it has on an expedition."""


@frozen
class Recording:
    """A fight to be watched, with captions by the number of their step. A step's second has it negated."""

    steps: tuple[Step, ...]
    captions: dict[int, Caption]


def captioned(steps: list[Step], wanted: tuple[str, ...] | None = None) -> Recording:
    """Adds captions to a fight: each topic once, and up to two to a step."""
    found: dict[int, Caption] = {}
    for number, each in enumerate(steps[1:], 1):
        told = {caption.topic for caption in found.values()}
        for caption in captions(steps[number - 1].state, each):
            if caption.topic in told or (wanted and caption.topic not in wanted):
                continue
            if number not in found:
                found[number] = caption
            elif found[number].early and not caption.early:
                found[-number] = caption
    return Recording(tuple(steps), found)


def _obeyed(state: State, line: str) -> Step | None:
    try:
        command = parse(line, state)
        assert command and not isinstance(command, Undo)
        return step_or_raise(state, command)
    except Refusal:
        return None


def _play(act: Act, seed: int) -> list[Step]:
    steps, turns = [begin(act.scenario, seed)], Counter[str]()
    while (state := steps[-1].state).fighting and len(steps) <= act.most_steps:
        moves = act.moves.get(doer := state.active or "", [])
        # A retreat is tried again on every later turn, since it opens only when all are spent.
        line = next(iter(moves[turns[doer] :]), "retreat" if "retreat" in moves else None)
        scripted = _obeyed(state, line) if line else None
        turns[doer] += 1
        steps.append(scripted or step_or_raise(state, decide(state)))
    for line in act.camp:
        steps += filter(None, [_obeyed(steps[-1].state, line)])
    return steps


def staged(act: Act, seed: int) -> Recording:
    for attempt in range(MAX_TAKES):
        steps = _play(act, stream(seed, f"{act.scenario.name} {attempt}"))
        reel = captioned(steps, act.shows)
        ended = any(each.state.outcome not in (None, "defeat") for each in steps[: act.most_steps + 1])
        if ended and len(reel.captions) == len(act.shows):
            break
    return reel


def fresh_fights(seed: int) -> Iterator[Scenario]:
    book = built_in_library().book
    parties = list(combinations(book.callings, 4))
    lands = [book.lands[id] for id in book.journey.lands]
    bands = [
        (number, land, band) for number, land in enumerate(lands) for band in (*land.bands, *land.elites)
    ]
    for number in count():
        party, which = divmod(
            (stream(seed, "demo") + number * STRIDE) % (len(parties) * len(bands)), len(bands)
        )
        (depth, land, band), rng = bands[which], Rng(stream(seed, f"fight {number}"))
        creatures: dict[str, Creature] = {}
        sheets = [(PARTY, recruit_sheet(book, each, 4 + 2 * depth)) for each in parties[party]]
        sheets += [(FOES, band_sheet(book, id, band, round(band.might * BOLDER, 2))) for id in band.foes]
        for side, sheet in sheets:
            creature = spawn(sheet, side, creatures, book)
            creatures[creature.id] = creature
        line = Source(kind="leyline", name="Leyline", path=((0, -6), (0, 6)), potency=1, range=6)
        yield Scenario(
            name=band.name,
            text=land.text,
            scenery=land.scenery,
            book=book,
            site=Site(at=(1 + rng.below(5), 0), sources=(line,)),
            party=tuple(each for each in creatures.values() if each.side == PARTY),
            enemies=tuple(each for each in creatures.values() if each.side == FOES),
        )


def demo(seed: int) -> Iterator[Recording]:
    """The acts, and then new fights for ever."""
    yield from (staged(act, seed) for act in acts())
    for number, scenario in enumerate(fresh_fights(seed)):
        steps = [begin(scenario, stream(seed, f"dice {number}"))]
        while steps[-1].state.fighting:
            steps.append(step_or_raise(steps[-1].state, decide(steps[-1].state)))
        yield captioned(steps)
