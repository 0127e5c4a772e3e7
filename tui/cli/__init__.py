"""The `leybound` command. Everything heavy is imported by the subcommand that needs it."""

from typing import Annotated

import typer

from tui import late
from tui.cli import files, hosting, playing, rehearsing, tracking

app = typer.Typer(
    help="Leybound: a turn-based fantasy game in which every feat has its price. Run it bare to play.",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"leybound {late.version('leybound')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass


for _part in playing, rehearsing, tracking, hosting, files:
    app.add_typer(_part.app)
