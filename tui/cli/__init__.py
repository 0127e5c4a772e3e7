"""The `leybound` command. Everything heavy is imported by the subcommand that needs it."""

import sys
from io import TextIOWrapper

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


@app.callback(invoke_without_command=True)
def title(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        playing.play()


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="leybound")
