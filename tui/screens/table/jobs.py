"""The table's longer jobs, each a few questions and a wait: the report, tuning, and who plays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from content.editing.drafts import Draft
from content.files.paths import DATA
from engine.model.creature import FOES, PARTY
from engine.simulation.findings import Findings, investigate
from engine.simulation.suggesting import Aim
from engine.simulation.trial import TACTICS, Trial
from tui.play.rehearsal import Rehearsal
from tui.play.seeds import fresh_seed
from tui.screens.asking import Ask
from tui.screens.saving import ask_to_save, file_name
from tui.screens.table.report import ReportPage
from tui.screens.waiting import Waiting
from tui.shell.routes import Routes
from tui.text.rows import Row
from tui.workers.suggesting import Suggestions, suggest
from tui.workers.tuning import Tuned, retune

AIMS = {
    **{f"Wins {each:.0%}": Aim(each) for each in (0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3)},
    **{f"Loses a hero in {each:.0%}": Aim(death=each) for each in (0.1, 0.25, 0.5)},
}
SEATS = {
    "I play both sides": {PARTY, FOES},
    "I play the party, and tactics the foes": {PARTY},
    "I play the foes, and tactics the party": {FOES},
}


def report(app: Routes, session: Rehearsal, then: Callable[[], None]) -> None:
    def begin(answer: int | None) -> None:
        if answer is None:
            then()
            return
        trial = Trial(session.state if answer else session.scenario, session.tactics, detailed=True)
        pool = app.pool
        app.push_screen(
            Waiting("Rehearsing", lambda watch: investigate(pool, trial, None, False, watch)),
            read,
        )

    def read(findings: Findings | None) -> None:
        if findings:
            app.push_screen(ReportPage(session, findings), lambda _: then())
        else:
            then()

    if session.history.now.before and session.history.now.decided is None:
        app.push_screen(
            Ask("A report on", [], ["The whole encounter", "What follows from this position"]), begin
        )
    else:
        begin(0)


def tune(app: Routes, session: Rehearsal, then: Callable[[], None]) -> None:
    def begin(answer: int | None) -> None:
        if answer is None:
            then()
            return
        aim = [*AIMS.values()][answer]
        waiting = Waiting("Trying changes", lambda watch: suggest(pool, draft, aim, 1, watch))
        app.push_screen(waiting, partial(offer, aim))

    def offer(aim: Aim, found: Suggestions | None) -> None:
        def chosen(answer: int | None) -> None:
            if answer is not None and answer < len(offers):
                save(offers[answer].draft)
            elif answer == len(offers) and finer and (target := aim.win) is not None:
                waiting = Waiting(
                    f"Tuning to {target:.0%}", lambda watch: retune(pool, draft, target, 1, watch)
                )
                app.push_screen(waiting, read)

        then()
        if found:
            offers, finer = found.offers, ["Tune their strength, to come nearer"] if aim.win else []
            rows = [Row("", line, "quiet") for line in found.opening]
            for number, each in enumerate(offers, 1):
                rows.append(Row("", f"{number}. {each.words} {each.odds}"))
            answers = [f"Save number {number + 1}, and rehearse that" for number in range(len(offers))]
            app.push_screen(
                Ask("Changes", rows + afresh, [*answers, *finer, "Leave things as they are"]), chosen
            )

    def read(tuned: Tuned | None) -> None:
        then()
        if tuned:
            rows = [Row("", line.strip(), "foe" if line.startswith(" ") else "plain") for line in tuned.story]
            answers = ["Save it, and rehearse that", "Leave things as they are"][not tuned.reached :]
            ask = Ask("Tuned" if tuned.reached else "Out of reach", rows + afresh * tuned.reached, answers)
            app.push_screen(ask, lambda answer: save(tuned.draft) if answer == 0 and tuned.reached else None)

    def save(changed: Draft) -> None:
        def write(path: Path) -> None:
            changed.save(path)
            app.rehearse(changed)

        source = session.draft.path
        folder, stem = (
            (Path(), session.scenario.name) if source.is_relative_to(DATA) else (source.parent, source.stem)
        )
        ask_to_save(
            app,
            "Save the tuned scenario as",
            folder / file_name(stem, "-tuned.toml"),
            write,
            lambda: session.draft.inputs,
        )

    pool, draft = app.pool, session.draft.copy()
    lost = Row("", "Rehearsing that starts afresh: the branches here are not kept.", "hint")
    afresh = [lost] if session.history.played else []
    rows = [Row("", "It tries templates, numbers, waves and distances.", "quiet")]
    app.push_screen(Ask("How should careful play fare?", rows, [*AIMS], 2), begin)


def seats(app: Routes, session: Rehearsal, then: Callable[[], None]) -> None:
    def chosen(answer: int | None) -> None:
        if answer is None:
            pass
        elif answer < len(SEATS):
            session.by_hand = [*SEATS.values()][answer]
        elif answer < len(SEATS) + len(TACTICS):
            session.tactics = TACTICS[answer - len(SEATS)]
        else:
            session.game.start_again(seed := fresh_seed(), f"A fresh start, with seed {seed}")
        then()

    answers = [f"{'●' if sides == session.by_hand else '○'} {name}" for name, sides in SEATS.items()]
    answers += [
        f"{'●' if each == session.tactics else '○'} The party's tactics are {each}" for each in TACTICS
    ]
    app.push_screen(Ask("Who plays?", [], [*answers, "Start again with fresh dice, as a new branch"]), chosen)
