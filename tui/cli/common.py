"""What the subcommands share: options, and the ways of ending."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

SCENARIO = "An id (see `leybound list scenarios`) or the path of a TOML file."
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", metavar="N")]
Party = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A saved party, or a file of one, in place of the scenario's."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there already.")]


def complain(message: str) -> None:
    typer.echo(message, err=True)


def fail(message: str, status: int = 2) -> NoReturn:
    complain(message)
    raise typer.Exit(status)


@contextmanager
def reading_files(besides: Sequence[Path] = ()) -> Iterator[None]:
    """Warns of the user's faulty packs, `besides` any that are about to be reported anyway."""
    from content import ContentError
    from content.packs import load_library

    try:
        skipped = load_library().skipped
        places = [each.resolve() for each in besides]
        if faults := [
            each for each in skipped if not any(map(Path(each.file).resolve().is_relative_to, places))
        ]:
            complain(f"Warning: going on without these files of your packs.\n{ContentError(faults)}")
        yield
    except ContentError as error:
        fail(str(error))


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2, ensure_ascii=False))
