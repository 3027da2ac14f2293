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
from mmap import mmap
from typing import TypeVar

from linked_wikitext.util.errors import LinkedWikitextError

Task = TypeVar("Task")
Result = TypeVar("Result")
Parcel = bytes | slice
"""Bytes for a task: themselves, or their place in the memory shared with forked workers."""

_SLOT_BYTES = 4 << 20
_shared_with_parent: list[mmap] = []


@dataclass(frozen=True)
class OrderedPool:
    jobs: int
    window: int = 1
    """The most tasks that are under way at once. It bounds memory."""
    pool: ProcessPoolExecutor | None = None
    shared: mmap | None = None

    def parcel(self, content: bytes, task_number: int) -> Parcel:
        """Put bytes in the task's slot, if they fit: the pipe to a worker copies them thrice."""
        if self.shared is None or len(content) > _SLOT_BYTES:
            return content
        start = task_number % self.window * _SLOT_BYTES
        place = slice(start, start + len(content))
        self.shared[place] = content
        return place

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


def open_parcel(parcel: Parcel) -> tuple[bytes | mmap, int, int]:
    """A buffer, and where the bytes start and end in it."""
    if isinstance(parcel, bytes):
        return parcel, 0, len(parcel)
    return _shared_with_parent[0], parcel.start, parcel.stop


@contextmanager
def start_workers(jobs: int) -> Iterator[OrderedPool]:
    if jobs == 1:
        yield OrderedPool(1)
        return
    # These workers never open LMDB, so they can be forked, which saves importing everything again.
    forks, window = sys.platform == "linux", 2 * jobs + 4
    shared = mmap(-1, window * _SLOT_BYTES) if forks else None
    with process_pool(jobs, "fork" if forks else "spawn", shared) as pool:
        pool.submit(int).result()  # Fork now, before the progress bar and bzip2 start threads.
        yield OrderedPool(jobs, window, pool, shared)


@contextmanager
def process_pool(
    jobs: int, start_method: str, shared: mmap | None = None
) -> Iterator[ProcessPoolExecutor]:
    """The workers leave Ctrl-C to this process, and end with it even if it is killed."""
    context = multiprocessing.get_context(start_method)
    pool = ProcessPoolExecutor(jobs, context, _prepare_worker, (shared,))
    others = set(multiprocessing.active_children())
    try:
        yield pool
    except BrokenProcessPool as error:
        raise LinkedWikitextError(
            "A worker process died, perhaps for lack of memory. Finished work is kept: "
            "run the same command again, with fewer --jobs if it happens again."
        ) from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker(shared: mmap | None) -> None:
    if shared is not None:
        _shared_with_parent.append(shared)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker that outlived a killed build would hold its lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
