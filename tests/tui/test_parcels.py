"""What is sent to the workers."""

from functools import partial

import pytest

from content import load_scenario
from engine import begin, step
from engine import commands as c
from engine.simulation.tally import tally
from engine.simulation.trial import Trial
from tui.workers.parcels import pack, unpack


@pytest.mark.parametrize("name", ["mother-of-reeds", "white-wings"])
def test_each_position_plays_as_it_would_at_home_and_with_the_sheets_of_the_last(name):
    scenario = load_scenario(name)
    state, sheets = begin(scenario, 1).state, set()
    for _ in range(5):
        for _ in range(3):
            state = step(state, c.Auto()).state
        work = unpack(pack(partial(tally, Trial(state)), (scenario.book, scenario)))
        assert work(range(2)) == tally(Trial(state), range(2))
        sheet = work.args[0].start.heroes[0].sheet
        sheets.add(sheet.ungranted or sheet)
    assert len(sheets) == 1 and scenario.party[0].sheet not in sheets
