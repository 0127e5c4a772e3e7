"""Worker processes that play runs. Each run has dice of its own, so who plays it makes no difference."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, redirect_stderr, suppress
from functools import partial
from typing import Any, Self, TypeVar

from engine.simulation.tally import Tally, tally
from engine.simulation.trial import Trial
from tui import late
from tui.workers.parcels import Parcel, pack, unpack

T = TypeVar("T")
BATCH_SECONDS = 0.12
"""Seconds of work handed out at a time, which is about how long stopping takes."""


class Stopped(Exception):
    """The work was called off."""


class WorkerPool:
    """With one job the caller does the work itself, unless it must be kept `aside` of a screen."""

    def __init__(self, jobs: int | None = None, *, aside: bool = False) -> None:
        self.jobs = jobs or min(8, os.cpu_count() or 1)
        self._pool: Executor | None = None
        self._closed = False
        if aside or self.jobs > 1:
            context = late.get_context("spawn")
            # Inside Textual, sys.stderr has no file number to hand to a new process.
            with redirect_stderr(sys.__stderr__):
                self._lifeline, self._our_end = context.Pipe(duplex=False)
                self._pool = late.ProcessPoolExecutor(self.jobs, context, _join, (self._lifeline, aside))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pool and not self._closed:
            self._closed = True
            self._our_end.close()
            if sys.version_info < (3, 11, 5):
                # Or it waits for ever to send work to the workers that have just ended (CPython gh-94777).
                self._pool._call_queue._reader.close()  # type: ignore[attr-defined]
            self._pool.shutdown()
            self._lifeline.close()

    def tally(self, trial: Trial, runs: range, watch: Callable[[Tally], None] = lambda so_far: None) -> Tally:
        total = Tally()
        for part in self.share(partial(tally, trial), runs, _layers_of(trial)):
            total.absorb(part)
            watch(total)
        return total

    def tally_each(self, jobs: Sequence[tuple[Trial, range]], watch: Callable[[int], None]) -> list[Tally]:
        """For many short jobs. Each goes whole to one worker, since a trial's first runs are its slowest."""
        if self._pool is None or len(jobs) < 2 * self.jobs:
            found: list[Tally] = []
            for job in jobs:
                found.append(self.tally(*job, lambda so_far: watch(len(found))))
            return found
        futures: list[Future[tuple[Tally, float]]] = []
        with self._stopping():
            while (done := sum(each.done() for each in futures)) < len(jobs):
                if len(futures) < len(jobs) and len(futures) - done <= self.jobs:
                    trial, runs = jobs[len(futures)]
                    parcel = pack(partial(tally, trial), _layers_of(trial))
                    with _uninterrupted():
                        futures.append(self._pool.submit(_work, parcel, runs))
                else:
                    wait([each for each in futures if not each.done()], BATCH_SECONDS, FIRST_COMPLETED)
                watch(done)
            return [each.result()[0] for each in futures]

    @contextmanager
    def _stopping(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError):
            if self._closed:
                raise Stopped from None
            raise

    def share(self, work: Callable[[range], T], runs: range, over: Sequence[object] = ()) -> Iterator[T]:
        """What `work` gives for each slice of the runs, in no fixed order. `over` is as for `pack`."""
        size, parcel = 1, pack(work, over) if self._pool else ()
        busy: set[Future[tuple[T, float]]] = set()
        while runs or busy:
            if self._pool is None:
                results, runs = [_timed(work, runs[:size])], runs[size:]
            else:
                with self._stopping():
                    while runs and len(busy) <= self.jobs:
                        now = min(size, -(-len(runs) // self.jobs))
                        with _uninterrupted():
                            busy.add(self._pool.submit(_work, parcel, runs[:now]))
                        runs = runs[now:]
                    done, busy = wait(busy, return_when=FIRST_COMPLETED)
                    results = [each.result() for each in done]
            for result, pace in results:
                size = max(1, min(4 * size, int(BATCH_SECONDS / pace)))
                yield result


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A worker that starts now inherits this, so Ctrl+C can't catch it before it is able to ignore that."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _layers_of(trial: Trial) -> tuple[object, ...]:
    return trial.scenario.book, trial.scenario


def _work(parcel: Parcel, runs: range) -> tuple[Any, float]:
    return _timed(unpack(parcel), runs)


def _timed(work: Callable[[range], T], runs: range) -> tuple[T, float]:
    start = time.perf_counter()
    return work(runs), (time.perf_counter() - start) / len(runs) + 1e-6


def _join(lifeline: Any, aside: bool) -> None:
    """Starts a worker, which ends when its parent's end of the pipe closes, even by a kill."""

    def follow() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    gc.set_threshold(250_000)  # runs make few cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
    if aside and sys.platform != "win32":
        os.nice(15)
