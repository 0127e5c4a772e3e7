"""Subcommands about content."""

from typing import Annotated, Literal

import typer

from tui.cli.common import AsJson, print_json, reading_files

app = typer.Typer()
Listable = Literal[
    "enemies", "spells", "feats", "classes", "scenarios", "heroes", "items", "traits", "conditions"
]


@app.command("list")
def list_content(what: Annotated[Listable, typer.Argument()], as_json: AsJson = False) -> None:
    """List one table of the content, packs included."""
    from tui.script.listing import as_lines, entries

    with reading_files():
        found = entries(what)
    if as_json:
        print_json(found)
    else:
        typer.echo("\n".join(as_lines(found)))
