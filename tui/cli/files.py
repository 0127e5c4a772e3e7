"""Subcommands about content."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tui import late
from tui.cli.common import (
    STANDARD_OUTPUT,
    AsJson,
    Force,
    complain,
    fail,
    print_json,
    read_input,
    reading_files,
)

if TYPE_CHECKING:
    from content.importer.importing import Imported

app = typer.Typer()

Listable = Literal[
    "enemies",
    "spells",
    "feats",
    "classes",
    "scenarios",
    "parties",
    "heroes",
    "items",
    "traits",
    "relics",
    "conditions",
    "features",
]


@app.command("list")
def list_content(what: Annotated[Listable, typer.Argument()], as_json: AsJson = False) -> None:
    """List one table of the content, packs included."""

    with reading_files():
        found = late.entries(what)
    if as_json:
        print_json(found)
    else:
        typer.echo("\n".join(late.as_lines(found)))


@app.command()
def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Scenarios, parties, packs or stat blocks (.txt).")
    ],
) -> None:
    """Report every fault in some files or folders."""

    with reading_files(besides=paths):
        faults = late.check(paths, complain)
    for fault in faults:
        complain(str(fault))
    typer.echo(f"{late.counted(len(faults), 'fault')}." if faults else "No faults.")
    raise typer.Exit(2 if faults else 0)


@app.command("import")
def import_stat_blocks(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Stat blocks as text, a Hero Lab .por, or - for standard input."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your packs folder by default; - is standard output.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print what was read, and write nothing.")] = False,
    force: Force = False,
    party: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Put the characters in this saved party. A .por makes its own."),
    ] = None,
) -> None:
    """Turn Pathfinder stat blocks into monsters and characters that a scenario can use."""

    with reading_files():
        library = late.load_library()
    results: list[tuple[str, Imported | late.Fault]] = []
    taken: set[str] = set()
    for file in files:
        try:
            found = (
                late.import_file(Path(file), library, taken)
                if late.is_portfolio(file)
                else late.import_blocks(read_input(file), file, library, taken)
            )
            results += [(file, each) for each in found]
        except late.ContentError as error:
            results += [(file, each) for each in error.faults]
    status, data, parties = 0, [], dict[str, list["Imported"]]()
    for file, result in results:
        if isinstance(result, late.Fault):
            complain(str(result))
            status = 2
            data.append({"file": file, "error": ": ".join(filter(None, (result.field, result.cause)))})
        elif as_json:
            data.append({"file": file, **result.data()})
        elif out != STANDARD_OUTPUT:
            try:
                result.save(out or late.own_folder(), force=force)
            except late.ContentError as error:
                complain(str(error))
                status = 2
            else:
                _announce(result, out or late.own_folder(), library.is_built_in("enemies", result.id))
                name = party or (Path(file).stem if late.is_portfolio(file) and not out else None)
                if name and result.role != "foe":
                    parties.setdefault(name, []).append(result)
    try:
        for name, members in parties.items():
            path = late.save_party(name, members, out)
            typer.echo(f'The party is saved: party = "{path.stem}", or --party {path.stem} ({path})')
    except late.ContentError as error:
        fail(str(error))
    if party and not (parties or as_json):
        complain("No party was saved: that needs characters with class levels, written to a folder.")
    if as_json:
        print_json(data)
    elif out == STANDARD_OUTPUT:
        typer.echo(
            late.as_one_pack([each for _, each in results if not isinstance(each, late.Fault)]), nl=False
        )
    elif out and taken:
        typer.echo(f'A scenario finds them with: packs = ["{out.resolve().as_posix()}"]', err=True)
    raise typer.Exit(status)


def _announce(imported: "Imported", folder: Path, replaces: bool) -> None:
    typer.echo(f'{imported.title}: use = "{imported.id}" ({imported.path(folder)})')
    if replaces:
        typer.echo("  It takes the place of the built-in enemy with that id.")
    for change in imported.changes:
        typer.echo(f"  {change}")
    for row in late.gap_rows(imported.sheet.profile):
        typer.echo(f"  {row.label}: {row.text}")
