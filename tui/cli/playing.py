"""Subcommands that play."""

import sys
from io import TextIOWrapper
from typing import TYPE_CHECKING, Annotated

import typer

from tui import late, window
from tui.cli.common import AsJson, Party, Seed, fail, print_json, read_input, reading_files, scenario_argument
from tui.play.seeds import daily_seed, fresh_seed

if TYPE_CHECKING:
    from engine import Scenario

app = typer.Typer()


@app.command()
def play(
    scenario: Annotated[str | None, scenario_argument()] = None,
    seed: Seed = None,
    party: Party = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Lines of text, for screen readers and pipes.")
    ] = False,
) -> None:
    """Play. With a SCENARIO, go straight into that fight."""

    with reading_files():
        chosen = None if scenario is None else late.load_scenario(scenario, party)
        company = None if party is None else late.find_party(party)
    if plain:
        _play_plain(chosen, fresh_seed() if seed is None else seed, party)
    else:
        window.open_screens(chosen, seed, party=company)


def _play_plain(scenario: "Scenario | None", seed: int, party: str | None) -> None:

    def hear() -> str | None:
        typer.echo("> ", nl=False)
        line = sys.stdin.readline(8 * late.MAX_LETTERS)
        if not sys.stdin.isatty() or not line:
            typer.echo(" ".join(filter(str.isprintable, line.split())))
        return line or None

    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    ids = list(late.all_scenarios())
    if scenario is None:
        typer.echo(
            "\n".join(["Choose a fight, by number or name.", *(f"{n}. {id}" for n, id in enumerate(ids, 1))])
        )
    while scenario is None:
        if (line := hear()) is None or line.strip().lower() in ("quit", "exit"):
            return
        numbered = {str(number): id for number, id in enumerate(ids, 1)}
        try:
            scenario = late.load_scenario(numbered.get(line.strip() or "1", line.strip()), party)
        except late.ContentError as error:
            typer.echo(str(error))
    late.Plain(late.Game(scenario, seed), typer.echo, hear, confirms=sys.stdin.isatty()).play()


@app.command()
def expedition(
    seed: Seed = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go back to the very turn that was saved.")
    ] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Today's seed, the same for everyone.")] = False,
    vows: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Keep the first N vows. Each win opens one more.")
    ] = None,
) -> None:
    """The solo game: a journey through three lands, of about an hour."""

    if resume and seed is not None:
        fail("A saved expedition has its own seed: give --resume or --seed, not both.")
    if resume and (daily or vows is not None):
        fail("A saved expedition has its own seed and vows: give --resume alone.")
    if daily and seed is not None:
        fail("The daily run has its own seed: give --daily or --seed, not both.")
    with reading_files():
        if vows:
            _check_vows(vows)
        if resume and not late.any_saves():
            fail("There is no saved expedition. `leybound expedition` starts one.", 1)
    window.open_screens(
        seed=daily_seed() if daily else seed,
        opening=lambda app: app.go_on() if resume else app.set_up_expedition(vows=vows or 0),
    )


def _check_vows(vows: int) -> None:
    book = late.load_library().book
    if vows > len(book.vows):
        fail(f"--vows goes up to {len(book.vows)}.")
    if lock := late.vow_lock(vows, late.vows_open(book)):
        fail(f"Vow {vows} is locked. {lock}", 1)


@app.command()
def run(
    scenario: Annotated[str, scenario_argument()],
    script: Annotated[str, typer.Argument(help="A file of commands, one a line, or - for standard input.")],
    seed: Seed = None,
    as_json: AsJson = False,
    party: Party = None,
) -> None:
    """Play a script of commands, and print what happened."""

    with reading_files():
        loaded = late.load_scenario(scenario, party)
        lines = late.script_lines(read_input(script), script)
    seed = fresh_seed() if seed is None else seed
    table = late.Script(late.Game(loaded, seed))

    def tell(view: late.View) -> None:
        for line in () if as_json else late.narrate(view.events, view.state):
            typer.echo(line.text)

    if not as_json:
        typer.echo(f"{loaded.name}, seed {seed}")
    tell(table.game.view(late.GM))
    for number, result in table.play(lines):
        if isinstance(result, late.Refusal):
            typer.echo(f"line {number}: {result.reason}", err=True)
        elif isinstance(result, late.View):
            tell(result)
        elif not as_json:
            typer.echo("The last command is taken back.")
    if as_json:
        print_json({"seed": seed, **late.script_data(table)})
    else:
        typer.echo("\n".join(["", *late.summary(table.state)]))
    raise typer.Exit(1 if table.refused else 0)
