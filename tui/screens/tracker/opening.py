"""The ways into the tracker: a scenario, a saved party, or the campaign where it was left."""

from collections.abc import Callable
from pathlib import Path

from content import ContentError
from content.loading.named_files import all_scenarios, saved_parties
from content.storage.campaigns import find_campaigns
from content.storage.party_now import NOW
from engine import Scenario
from engine import commands as c
from engine.game.proposals import propose
from tui.play.tracker import Tracker, campaign_of
from tui.screens.asking import Ask
from tui.screens.scenarios import Scenarios
from tui.shell.routes import Routes
from tui.text.evening import standing
from tui.text.rows import Row

RECENT = 4
"""How many campaigns the title offers."""


def choose_scenario(app: Routes, seed: int | None, earlier: Tracker | None) -> Scenarios:
    """With `earlier`, its party goes into whichever is chosen."""

    def take(scenario: Scenario, path: Path) -> None:
        track_scenario(app, scenario, path, seed, earlier)

    parties = [path for id, path in saved_parties().items() if not id.endswith(NOW) and not earlier]
    return Scenarios("Choose a fight to track", take, [*parties, *all_scenarios().values()])


def offer_campaigns(app: Routes, otherwise: Callable[[], None]) -> None:
    def chosen(at: int | None) -> None:
        if at is not None:
            resume_campaign(app, paths[at]) if at < len(paths) else otherwise()

    if paths := find_campaigns()[:RECENT]:
        answers = [*(f"Go on with {each.stem}" for each in paths), "Choose a fight or a party"]
        app.push_screen(Ask("Track a real fight", [], answers), chosen)
    else:
        otherwise()


def resume_campaign(app: Routes, path: Path) -> None:
    try:
        app.track(Tracker.resumed(path))
    except ContentError as error:
        app.notify(f"{error}\nIt is kept as it is.", severity="error", markup=False, timeout=15)


def track_scenario(
    app: Routes, scenario: Scenario, path: Path, seed: int | None, earlier: Tracker | None = None
) -> None:
    """Asks first, where the party has a campaign that the GM has not just come from."""

    def begin(carried: Tracker | None) -> None:
        try:
            source, _ = campaign_of(scenario, path, app.party)
            if carried and carried.state.phase != "camp":
                proposal = propose(carried.state, [c.Camp()])
                while proposal.due:
                    proposal = proposal.rolled(carried.salt)
                carried.commit(proposal)
            app.track(Tracker.begun(scenario, source, seed, carried), [c.Fight()] if scenario.enemies else [])
        except ContentError as error:
            app.notify(str(error), severity="error", markup=False, timeout=15)

    ways: dict[str, Callable[[], None]] = {}
    try:
        _, kept = campaign_of(scenario, path, app.party)
        if earlier or not kept.exists():
            begin(earlier)
            return
        old = Tracker.resumed(kept)
    except ContentError as error:
        rows = [Row("", str(error), "bad")]
    else:
        rows = [Row("", standing(each)) for each in old.state.heroes]
        if old.state.fighting:
            ways[f"Go back to round {old.state.round} of {old.state.scenario.name}"] = lambda: app.track(old)
        ways["Begin this with the party as it is"] = lambda: begin(old)
    ways["Begin afresh, rested; the old campaign is set aside"] = lambda: begin(None)
    ask = Ask("This party has been tracked before", rows, [*ways])
    app.push_screen(ask, lambda at: None if at is None else [*ways.values()][at]())
