"""Running a function over a stream of tasks, in this process or in a pool, in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from linked_wikitext.errors import LinkedWikitextError

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    jobs: int
    pool: ProcessPoolExecutor | None

    @property
    def window(self) -> int:
        """The most tasks that are under way at once. It bounds memory."""
        return 2 * self.jobs + 2

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        if self.pool is None:
            yield from map(function, tasks)
            return
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(self.pool.submit(function, task))
            if len(pending) == self.window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def start_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(1, None)
        return
    # Workers never open LMDB, so they can be forked, which saves importing everything again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _prepare_worker)
    try:
        pool.submit(int).result()  # Fork now, before the progress bar and bzip2 start threads.
        yield Workers(jobs, pool)
    except BrokenProcessPool as error:
        raise LinkedWikitextError(
            "A worker process died, perhaps for lack of memory. Run the same command again, "
            "with fewer --jobs if need be: it resumes."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker that outlived a killed build would hold its lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
