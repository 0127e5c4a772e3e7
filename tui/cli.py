"""The `leybound` command. Everything heavy is imported by the subcommand that needs it."""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer(
    help="Leybound: a turn-based fantasy game in which every feat has its price. Run it bare to play.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

SCENARIO = "A built-in id (see `leybound list scenarios`) or the path of a TOML file."
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", metavar="N")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Listable = Literal[
    "enemies", "spells", "feats", "classes", "scenarios", "heroes", "items", "traits", "conditions"
]


@contextmanager
def _reading_files() -> Iterator[None]:
    from content import ContentError

    try:
        yield
    except ContentError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None


def _print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2, ensure_ascii=False))


@app.callback(invoke_without_command=True)
def title(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        play()


@app.command()
def play(scenario: Annotated[str | None, typer.Argument(help=SCENARIO)] = None, seed: Seed = None) -> None:
    """Play. With a SCENARIO, go straight into that fight."""
    from content import load_scenario
    from content.library import load_library

    with _reading_files():
        chosen = None if scenario is None else load_scenario(scenario)
        load_library()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        typer.echo(
            "The game needs a terminal. To play from a script or a pipe, use `leybound run`.", err=True
        )
        raise typer.Exit(2)

    from tui.app import Leybound

    game = Leybound(chosen, seed)
    game.run()
    raise typer.Exit(game.return_code or 0)


@app.command()
def run(
    scenario: Annotated[str, typer.Argument(help=SCENARIO)],
    script: Annotated[str, typer.Argument(help="A file of commands, one a line, or - for standard input.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a script of commands, and print what happened."""
    from content import load_scenario
    from content.reading.files import read_stream, read_text
    from engine import Refusal, Step, begin
    from tui.narration.log import narrate
    from tui.script.playing import Table, script_lines
    from tui.script.report import summary, table_data

    with _reading_files():
        loaded = load_scenario(scenario)
        text = read_stream(sys.stdin.buffer, "standard input") if script == "-" else read_text(Path(script))
        lines = script_lines(text, script)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    table = Table([begin(loaded, seed)])

    def tell(step: Step) -> None:
        for line in () if as_json else narrate(step.events, step.state):
            typer.echo(line.text)

    if not as_json:
        typer.echo(f"{loaded.name}, seed {seed}")
    tell(table.history[0])
    for number, result in table.play(lines):
        if isinstance(result, Refusal):
            typer.echo(f"line {number}: {result.reason}", err=True)
        elif isinstance(result, Step):
            tell(result)
        elif not as_json:
            typer.echo("The last command is taken back.")
    if as_json:
        _print_json({"seed": seed, **table_data(table)})
    else:
        typer.echo("\n".join(["", *summary(table.state)]))
    raise typer.Exit(1 if table.refused else 0)


@app.command("list")
def list_content(what: Annotated[Listable, typer.Argument()], as_json: AsJson = False) -> None:
    """List one table of the content, packs included."""
    from tui.script.listing import as_lines, entries

    with _reading_files():
        found = entries(what)
    if as_json:
        _print_json(found)
    else:
        typer.echo("\n".join(as_lines(found)))


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="leybound")
