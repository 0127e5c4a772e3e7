"""Scores, vows, starting kits and discoveries, in words."""

from collections.abc import Mapping

from engine.expedition.discoveries import Discoveries, discoveries
from engine.expedition.progress import VOW_SHARE, Progress, score
from engine.expedition.records import Record
from engine.schema.book import Rulebook
from tui.text.rows import Row
from tui.text.words import counted, listed

TASKS = {
    "victory": "win {n} more fight{s}",
    "elites": "beat {n} more elite band{s}",
    "bosses": "beat {n} more boss{es}",
    "slain": "slay {n} more foe{s}",
    "spared": "spare {n} more foe{s}",
    "improvised": "improvise {n} more feat{s}",
    "overcasts": "overcast {n} more time{s}",
    "reserve": "dip into the reserve {n} more time{s}",
    "hp_paid": "pay {n} more HP as fuel",
    "second_nature": "make {n} more spell{s} second nature",
    "retreat": "take {n} more free retreat{s}",
    "revived": "raise {n} more from the dead",
}


def lacking_words(lacking: Mapping[str, int]) -> str:
    def task(deed: str, n: int) -> str:
        if deed not in TASKS:
            return f"reach {n} more of “{deed}”"
        return TASKS[deed].format(n=n, s="s" * (n != 1), es="es" * (n != 1))

    if not lacking:
        return ""
    return f"To open it, {listed([task(*each) for each in lacking.items()])}. Every finished run counts."


def vow_lock(number: int, open: int) -> str:
    """What opens this rung of the ladder, or nothing if it is open."""
    if number <= open:
        return ""
    under = f" under {counted(number - 1, 'vow')}" if number > 1 else ""
    return f"To open it, win a run{under}."


def vow_rows(book: Rulebook, number: int) -> list[Row]:
    """The newest vow comes first, then those below it on the ladder."""
    if not number:
        return [Row("", "The usual rules. Each win opens one more vow: a harder rule, for a higher score.")]
    kept = [*enumerate(book.vows.values(), 1)][:number]
    return [
        Row("Score", f"+{number * VOW_SHARE:.0%}", "good"),
        *(
            Row(str(n), f"{vow.name}. {vow.text}", "plain" if n == number else "quiet")
            for n, vow in kept[::-1]
        ),
    ]


def met_words(found: Discoveries) -> str:
    tallies = (found.foes, "foe"), (found.relics, "relic")
    return "Met " + ", ".join(
        f"{sum(met.values())} of {counted(len(met), noun)}" for met, noun in tallies if met
    )


def standing_rows(book: Rulebook, record: Record, before: Progress) -> list[Row]:
    """A run's score and terms, and once it has ended, what it added to the runs `before` it."""
    points, best = score(record), before.best()
    if not record.ending:
        compared = " so far"
    elif points > best:
        compared = f", a new best (it was {best:,})" if best else ", a new best"
    else:
        compared = f" (best {best:,})" if best else ""
    vows = [each.name for each in book.vows.values()][: record.vows]
    start = book.starts.get(record.start)
    rows = [
        Row("Score", f"{points:,}{compared}", "good" if record.ending and points > best else "plain"),
        Row("Opened", "; ".join(_opened(book, record, before)) if record.ending else "", "good"),
        Row("Vows", f"{record.vows}: {listed(vows)}" if vows else ""),
        Row("Kit", start.name if start else ""),
    ]
    return [row for row in rows if row.text]


def _opened(book: Rulebook, record: Record, before: Progress) -> list[str]:
    after = Progress([*before.records, record])
    vows = [*enumerate(book.vows.values(), 1)][before.vows_open : after.vows_open]
    starts = [each for each in book.starts.values() if before.lacking(each) and not after.lacking(each)]
    was, now = discoveries(book, before.deeds), discoveries(book, after.deeds)
    pages = [
        counted(more, noun)
        for old, new, noun in ((was.foes, now.foes, "foe"), (was.relics, now.relics, "relic"))
        if (more := sum(new.values()) - sum(old.values()))
    ]
    return [
        *(f"vow {n}, {vow.name}" for n, vow in vows),
        *(f"the kit “{each.name}”" for each in starts),
        *([f"{listed(pages)} in the codex"] if pages else []),
    ]
