"""Subcommands for a game night."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from tui import late, window
from tui.cli.common import Party, Seed, complain, fail, reading_files, scenario_argument
from tui.cli.tracking import saved_tracker, tracker_opening

app = typer.Typer()
FIRST_FIGHT = "the-ogres-supper"
"""For a host with no screen to choose on."""


@app.command()
def demo(seed: Seed = None) -> None:
    """The game shows itself off, until somebody takes over."""
    window.open_screens(seed=seed, guest=True, opening=lambda app: app.show_demo())


@app.command()
def replay(file: Annotated[Path, typer.Argument(help="A fight that was saved with w.")]) -> None:
    """Watch a saved fight, step through it, or take it over."""

    with reading_files():
        steps = late.load_replay(file)
    window.open_screens(opening=lambda app: app.show_replay(steps))


@app.command()
def host(
    scenario: Annotated[str | None, scenario_argument("`expedition` is a short one for the room.")] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N")] = 8001,
    address: Annotated[
        str | None,
        typer.Option(
            "--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets your whole network in."
        ),
    ] = None,
    code: Annotated[str | None, typer.Option(metavar="CODE", help="What guests need to join.")] = None,
    track: Annotated[
        bool, typer.Option("--track", help="Be the players' view of a real table's fight.")
    ] = False,
    party: Party = None,
    seed: Seed = None,
) -> None:
    """One game, shared with everyone's phone."""
    if code is not None and not re.fullmatch(r"[\w-]{1,32}", code, re.ASCII):
        fail("A code is up to 32 letters, digits and hyphens.")
    plain = not (sys.stdin.isatty() and sys.stdout.isatty())
    with reading_files():
        if track:
            room = late.open_room(port, code, "")
            opening = None if plain else tracker_opening(scenario, party, resume=False)
            if plain:
                room.play(late.SharedTable(_tracker_for(scenario, party, seed)))
        else:
            room, opening = (
                _room_with_its_game(scenario or (FIRST_FIGHT if plain else None), party, port, code, seed),
                None,
            )
        company = None if party is None else late.find_party(party)
    if not plain:
        window.open_screens(
            seed=seed, party=company, opening=lambda app: app.host(room, port, address, opening)
        )
    try:
        late.host_plainly(late.PhoneServer(room, address or "127.0.0.1", port), typer.echo)
    except OSError as error:
        fail(late.cannot_listen(error, port))


def _room_with_its_game(
    name: str | None, party: str | None, port: int, code: str | None, seed: int | None
) -> "late.Room":
    if name is None:
        return late.open_room(port, code)
    expedition = name.lower() == "expedition" and not Path(name).is_file()
    source = "expedition" if expedition else str(late.find_scenario(name).resolve())
    room = late.open_room(port, code, source)
    if expedition and not room.activity:
        room.play(late.SharedGame.of_expedition(late.load_library().book, seed))
    elif not room.activity:
        if not (scenario := late.load_scenario(name, party)).enemies:
            fail(f"{name} does not begin with a fight.")
        room.play(late.SharedGame.of_scenario(scenario, source, seed))
    return room


def _tracker_for(name: str | None, party: str | None, seed: int | None) -> "late.Tracker":
    """With no screen to ask on, a party that has a campaign goes on with it."""
    if named := name or party:
        path, company = late.find_scenario_or_party(named), None if party is None else late.find_party(party)
        scenario = late.load_scenario(path, company)
        source, kept = late.campaign_of(scenario, path, company)
        if not kept.exists():
            return late.Tracker.begun(scenario, source, seed)
    return saved_tracker(name, party)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets your whole network in.")
    ] = "127.0.0.1",
    guests: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="The most at one time.")] = 8,
) -> None:
    """Put the demo and the built-in fights in a browser."""
    if find_spec("textual_serve") is None:
        fail('Serving needs an extra. In the folder of the game, run: pip install ".[serve]"')

    if not late.is_loopback(host):
        complain(
            f"Warning: anyone who can reach this machine at {host} can take a seat. There is no password."
        )
    address = late.site_url(host, port)
    try:
        late.serve(
            host,
            port,
            guests,
            lambda: typer.echo(f"Serving at {address}, with room for {guests}. Ctrl+C stops."),
        )
    except OSError as error:
        fail(late.cannot_listen(error, port))
