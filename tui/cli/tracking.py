"""The subcommand for a real table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from tui import late, window
from tui.cli.common import Party, Seed, fail, reading_files, scenario_argument

if TYPE_CHECKING:
    from tui.app import Leybound

app = typer.Typer()


@app.command()
def track(
    scenario: Annotated[str | None, scenario_argument("A saved party's name serves too.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go back to the very turn that was saved.")
    ] = False,
    party: Party = None,
    seed: Seed = None,
    log: Annotated[
        bool, typer.Option("--log", help="Print the evening's log as Markdown, and stop.")
    ] = False,
) -> None:
    """Run a real table's fight: the table rolls, and the program counts."""

    with reading_files():
        if log:
            typer.echo(saved_tracker(scenario, party, put_away=False).markdown(), nl=False)
            return
        opening = tracker_opening(scenario, party, resume)
        company = None if party is None else late.find_party(party)
    window.open_screens(seed=seed, opening=opening, party=company)


def saved_tracker(scenario: str | None, party: str | None, *, put_away: bool = True) -> "late.Tracker":
    """That of the scenario's party, or else the newest. Raises `ContentError`."""
    if name := scenario or party:
        path, company = late.find_scenario_or_party(name), None if party is None else late.find_party(party)
        found = [late.campaign_of(late.load_scenario(path, company), path, company)[1]]
    else:
        found = late.find_campaigns()
    if not found or not found[0].exists():
        fail(
            f"Nothing has been tracked{' for that party' if name else ''}. `leybound track SCENARIO` starts.",
            1,
        )
    return late.Tracker.resumed(found[0], put_away=put_away)


def tracker_opening(scenario: str | None, party: str | None, resume: bool) -> "Callable[[Leybound], None]":
    """Reads the files now, so that a fault is told before the screens open. Raises `ContentError`."""
    if resume:
        tracker = saved_tracker(scenario, party)
        return lambda app: app.track(tracker)
    if (name := scenario or party) is None:
        return lambda app: app.open_tracker()
    path = late.find_scenario_or_party(name)
    loaded = late.load_scenario(path, party)
    return lambda app: app.track_scenario(loaded, path)
