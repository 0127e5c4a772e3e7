"""Live odds: what to work out next, most wanted first."""

from collections.abc import Callable, Iterator, Sequence

from engine.rehearsal.trial import TACTICS, Tactics, Trial
from tui.rehearsal.crew import Crew, Watch
from tui.rehearsal.history import Moment

GLANCE, LOOK, STUDY = 40, 120, 600
EXPERT_RUNS = 30
MOST_BACK = 200


def _wanted(now: Moment, others: Sequence[Moment], tactics: Tactics) -> Iterator[tuple[Moment, Tactics, int]]:
    def runs(tactics: Tactics, count: int) -> int:
        return min(EXPERT_RUNS, count // 4) if tactics == "expert" else count

    yield now, tactics, runs(tactics, LOOK)
    yield from ((now, each, LOOK) for each in TACTICS if each != "expert")
    yield from ((each, tactics, runs(tactics, GLANCE)) for each in others[:MOST_BACK])
    yield now, tactics, runs(tactics, STUDY)
    yield now, "expert", EXPERT_RUNS
    yield from ((each, tactics, runs(tactics, LOOK)) for each in others[:MOST_BACK])


def foresee(
    crew: Crew,
    now: Moment,
    others: Sequence[Moment],
    tactics: Tactics,
    watch: Watch,
    tell: Callable[[], None],
) -> None:
    """Fills in the moments' odds. All use the same fresh dice, so that a change in them means something."""
    for moment, each, runs in _wanted(now, others, tactics):
        watch("", None)
        done = moment.odds.get(each, (0, 0))[1]
        if done < runs and moment.decided is None:
            moment.note(
                each, crew.tally(Trial(moment.state, each), range(done, runs), lambda _: watch("", None))
            )
            tell()
