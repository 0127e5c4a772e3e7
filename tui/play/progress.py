"""The progress of whoever plays at this keyboard, from the runs that are kept."""

from content.storage.saves import find_saves, past_runs
from engine.expedition.discoveries import Discoveries, discoveries
from engine.expedition.progress import Progress
from engine.expedition.records import Record
from engine.expedition.run import Run
from engine.schema.book import Rulebook


def vows_open(book: Rulebook) -> int:
    return min(len(book.vows), Progress(past_runs()).vows_open)


def progress_before(record: Record) -> Progress:
    """For a run that has just ended. It is among the past runs, unless the disk was full."""
    records = past_runs()
    if record in records:
        records.remove(record)
    return Progress(records)


def discovered(book: Rulebook, run: Run | None = None) -> Discoveries:
    """A run that is under way counts here, though it opens no vow or start until it ends."""
    saved = [each.record for each in find_saves() if each.record]
    return discoveries(book, Progress([*past_runs(), *saved]).deeds, run)
