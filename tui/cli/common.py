"""What the subcommands share: options, and the ways of ending."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer

SCENARIO = "A built-in id (see `leybound list scenarios`) or the path of a TOML file."
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", metavar="N")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there already.")]


def fail(message: str, status: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@contextmanager
def reading_files() -> Iterator[None]:
    from content import ContentError

    try:
        yield
    except ContentError as error:
        fail(str(error))


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2, ensure_ascii=False))


def open_screens(*args: Any, **how: Any) -> NoReturn:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        fail("The game needs a terminal. To play from a script or a pipe, use `leybound run`.")

    from tui.app import Leybound

    game = Leybound(*args, **how)
    game.run()
    raise typer.Exit(game.return_code or 0)
