"""The `leybound` command. Everything heavy is imported by the subcommand that needs it."""

import typer

from tui.cli import files, hosting, playing, rehearsing

app = typer.Typer(
    help="Leybound: a turn-based fantasy game in which every feat has its price. Run it bare to play.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _part in playing, rehearsing, hosting, files:
    app.add_typer(_part.app)
