"""Subcommands for the GM: odds, tuning and the table."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tui import late, window
from tui.cli.common import STANDARD_OUTPUT, Force, Party, Seed, fail, reading_files, scenario_argument

if TYPE_CHECKING:
    from content.editing.drafts import Draft
    from engine.expedition.simulation import ExpeditionTrial
    from engine.simulation.findings import Findings
    from engine.simulation.tally import Watch
    from engine.simulation.trial import Tactics

MAX_RUNS, MAX_JOBS = 10_000_000, 61  # Windows allows a pool no more.

app = typer.Typer()
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_JOBS, metavar="N", help="Processes; by default one for each core, up to 8."),
]
Dice = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")]


def _draft(scenario: str, party: str | None) -> "Draft":

    return late.Draft.open(late.find_scenario(scenario), None if party is None else late.find_party(party))


def _expedition_trial(tactics: "Tactics", seed: int, difficulty: str, party: str | None) -> "ExpeditionTrial":
    """Here `--party` lists classes."""

    book = late.house_rules(late.load_library().book)
    try:
        classes = tuple(
            late.one_of(each, book.classes, "classes") for each in (party or "").replace(",", " ").split()
        )
        if len(classes) > late.MAX_HEROES:
            raise ValueError(f"An expedition has up to {late.MAX_HEROES} heroes.")
        return late.ExpeditionTrial(
            book,
            late.RoadTactics(tactics),
            seed,
            late.one_of(difficulty, book.difficulties, "difficulties"),
            classes,
        )
    except ValueError as error:
        fail(str(error))


@contextmanager
def _progress() -> Iterator["Watch"]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda doing, share: None
        return

    columns = (
        late.BarColumn(20),
        late.TaskProgressColumn(),
        late.TextColumn("{task.description} (Ctrl+C stops)", markup=False),
    )
    with late.Progress(*columns, console=late.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing, share: bar.update(
            task, description=doing, completed=share, total=None if share is None else 1
        )


def _with_odds(watch: "Watch", found: "Findings") -> "Watch":
    """The rest of a report takes longer than its odds, so the bar tells those at once."""
    odds = f"Wins {late.percent(found.tally.win.rate)} {late.margin(found.tally.win)}"
    return lambda doing, share: watch(f"{odds}. {doing}", share)


@app.command()
def simulate(
    scenario: Annotated[str, scenario_argument("Or: expedition.")],
    runs: Annotated[
        int | None, typer.Option(min=1, max=MAX_RUNS, metavar="N", help="1,000 by default; 100 for expert.")
    ] = None,
    seed: Dice = 1,
    jobs: Jobs = None,
    tactics: Annotated[
        Literal["random", "brute", "careful", "expert"],
        typer.Option(case_sensitive=False, help="How the party plays."),
    ] = "careful",
    compare: Annotated[bool, typer.Option("--compare", help="Try all four tactics.")] = False,
    openings: Annotated[
        bool | None,
        typer.Option(help="On the line, try other distances and surprises too. All formats but JSON do."),
    ] = None,
    matters: Annotated[
        bool | None, typer.Option(help="Rank the changes that move the odds most. All formats but JSON do.")
    ] = None,
    sheet: Annotated[bool, typer.Option("--sheet", help="One page to run the fight from.")] = False,
    form: Annotated[
        Literal["text", "json", "csv", "markdown", "html"] | None,
        typer.Option("--format", case_sensitive=False, help="Text, or what the name of --out suggests."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report to a file; - is standard output.")
    ] = None,
    force: Force = False,
    party: Party = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="NAME", help="For the expedition; normal by default.")
    ] = None,
) -> None:
    """Play a scenario many times, and report the odds and their causes."""

    whole_runs, out = scenario.strip().lower() == "expedition", None if out == STANDARD_OUTPUT else out
    if difficulty is not None and not whole_runs:
        fail("--difficulty is for `simulate expedition`. `leybound tune` makes a scenario easier or harder.")
    if sheet and whole_runs:
        fail("--sheet is for a scenario, and not for the expedition.")
    with reading_files():
        full = (form or (out and late.format_for(out))) != "json" and not sheet
        vary, rank = (full if each is None else each for each in (openings, matters))
        subject = (
            _expedition_trial(tactics, seed, difficulty or "normal", party)
            if whole_runs
            else late.Trial(late.load_encounter(scenario, party), tactics, seed, detailed=sheet or rank)
        )
        if out:
            late.check_writable(
                out,
                force=force,
                keep=late.load_library().files if whole_runs else _draft(scenario, party).inputs,
            )
        with late.WorkerPool(jobs) as pool, _progress() as watch:
            if isinstance(subject, late.Trial):
                found = late.investigate(pool, subject, runs, compare, watch)
                found = late.look_further(pool, found, _with_odds(watch, found), openings=vary, matters=rank)
                report = late.run_sheet(found) if sheet else late.encounter_report(found)
            else:
                report = late.expedition_report(pool, subject, runs, compare, watch)
        if out:
            late.write_text(out, late.render(report, form or late.format_for(out)))
            typer.echo(f"Wrote {out}", err=True)
        else:
            late.show(report, form or "text")


def _rate(text: str) -> float:
    try:
        rate = float(text.strip().removesuffix("%")) / (100 if text.strip().endswith("%") else 1)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise typer.BadParameter(f"{text[:40]} is no rate. Write 70% or 0.7.")
    return round(rate, 9)


@app.command()
def tune(
    scenario: Annotated[str, scenario_argument()],
    win: Annotated[
        float | None, typer.Option(parser=_rate, metavar="RATE", help="The target: 70% or 0.7.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write it; - is standard output.")
    ] = None,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Offer up to three changes that can be written on a block.")
    ] = False,
    death: Annotated[
        float | None,
        typer.Option(parser=_rate, metavar="RATE", help="With --suggest: the chance of losing a hero."),
    ] = None,
    seed: Dice = 1,
    jobs: Jobs = None,
    force: Force = False,
    party: Party = None,
) -> None:
    """Change the enemies a little, until careful play wins as often as you want."""

    if death is not None and not suggest:
        fail("--death needs --suggest.")
    if win is None and death is None:
        fail("Give a target, such as --win 70%." + " Or --death 20%." * suggest)
    if not (out or suggest):
        fail("Give --out FILE for the tuned scenario, or --suggest to see changes without writing any.")
    with reading_files():
        late.load_encounter(scenario, party)
        draft = _draft(scenario, party)
        if out and out != STANDARD_OUTPUT:
            late.check_writable(out, force=force, keep=draft.inputs)
        with late.WorkerPool(jobs) as pool, _progress() as watch:
            if suggest or win is None:
                found = late.suggest(pool, draft, late.Aim(win, death), seed, watch)
                story, reached, draft = (
                    found.story,
                    found.reached,
                    found.offers[0].draft if found.offers else draft,
                )
            else:
                tuned = late.retune(pool, draft, win, seed, watch)
                story, reached, draft = tuned.story, tuned.reached, tuned.draft
        if out is None:
            typer.echo("\n".join(story))
            raise typer.Exit(0 if reached else 1)
        if not reached:
            fail("\n".join([*story, "Nothing was written."]), 1)
        if out == STANDARD_OUTPUT:
            typer.echo("\n".join(story), err=True)
            typer.echo(draft.moved_to(out).text, nl=False)
            return
        draft.save(out)
    typer.echo("\n".join([*story, f"Wrote {'the first to ' * suggest}{out}"]))


@app.command()
def rehearse(
    scenario: Annotated[str | None, scenario_argument()] = None,
    seed: Seed = None,
    party: Party = None,
) -> None:
    """The GM's table: play either side, with live odds, rewind and tuning."""

    with reading_files():
        if scenario is not None:
            late.load_scenario(scenario, party)
        draft = None if scenario is None else _draft(scenario, party)
        company = None if party is None else late.find_party(party)
    window.open_screens(
        seed=seed,
        party=company,
        opening=lambda app: app.rehearse(draft) if draft else app.choose_rehearsal(),
    )


@app.command()
def build(scenario: Annotated[str | None, scenario_argument()] = None, party: Party = None) -> None:
    """The builder: make or change heroes, a party or an encounter."""

    with reading_files():
        if scenario is None:
            draft = late.Draft.blank()
            if party is not None:
                draft.take_party(late.find_party(party))
        else:
            draft = _draft(
                str(late.saved_parties().get(scenario) or late.find_scenario_or_party(scenario)), party
            )
        draft.scenario(unfinished=True)
    window.open_screens(opening=lambda app: app.build(draft))
