"""Where shards run: in this process, in a pool of processes, or on a Dask cluster."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.pool import process_pool

SECONDS_TO_CONNECT = 30
SECONDS_WITHOUT_WORKERS = 600
SECONDS_BETWEEN_CHECKS = 2
_CLUSTER_BACKLOG = 4096

_log = logging.getLogger(__name__)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None
    """None runs each task at once, in this process."""
    backlog: int = 1
    """The most tasks that are under way or waiting."""
    check: Callable[[], None] = lambda: None
    """This is called while no result comes, and raises if none ever will."""

    def run(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        """The tasks' results, in the order in which they finish."""
        if self.executor is None:
            yield from (task() for task in tasks)
            return
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        pending = 0
        for task in tasks:
            self.executor.submit(task).add_done_callback(finished.put)
            pending += 1
            while pending >= self.backlog or not finished.empty():
                pending -= 1
                yield self._next(finished)
        for _ in range(pending):
            yield self._next(finished)

    def start(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Begin a task while this process does something else. Returns what waits for it."""
        if self.executor is None:
            return task
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        self.executor.submit(task).add_done_callback(finished.put)
        return lambda: self._next(finished)

    def _next(self, finished: SimpleQueue[Future[Result]]) -> Result:
        while True:
            try:
                return finished.get(timeout=SECONDS_BETWEEN_CHECKS).result()
            except Empty:
                self.check()


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers()
        return
    # LMDB refuses a store that a forked child inherited.
    with process_pool(jobs, "spawn") as pool:
        yield Workers(pool, backlog=4 * jobs)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    require_extra("cluster", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm import CommClosedError

    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise LinkedWikitextError(
            f"No Dask scheduler answers at {address} ({error}). "
            "Give --scheduler the address that `dask scheduler` prints, such as tcp://HOST:8786."
        ) from error
    try:
        yield Workers(client.get_executor(pure=False), _CLUSTER_BACKLOG, _watch(client, address))
    except KilledWorker as error:
        raise LinkedWikitextError(
            "One shard ended several workers in a row, perhaps for lack of memory. Finished shards "
            "are kept: give the workers more memory, and run the same command again."
        ) from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise _lost(address) from error
    finally:
        with suppress(OSError):  # A scheduler that is gone cannot say goodbye.
            client.close(timeout=SECONDS_TO_CONNECT)


def _watch(client: Any, address: str) -> Callable[[], None]:
    alone_since: float | None = None

    def check() -> None:
        nonlocal alone_since
        if client.status != "running":
            raise _lost(address)
        try:
            has_workers = bool(client.nthreads())
        except OSError as error:  # The client may not have noticed yet.
            raise _lost(address) from error
        if has_workers:
            alone_since = None
        elif alone_since is None:
            alone_since = time.monotonic()
            _log.warning("%s has no workers. Waiting %d s.", address, SECONDS_WITHOUT_WORKERS)
        elif time.monotonic() - alone_since > SECONDS_WITHOUT_WORKERS:
            raise LinkedWikitextError(
                f"{address} has had no workers for {SECONDS_WITHOUT_WORKERS} s. "
                f"Start some with `dask worker {address}`, and run the same command again."
            )

    return check


def _lost(address: str) -> LinkedWikitextError:
    return LinkedWikitextError(
        f"The scheduler at {address} is gone. Finished shards are kept: "
        "start it again, and run the same command."
    )
