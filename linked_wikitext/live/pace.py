"""One request at a time, at one rate, over both sites and every process of a user."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from linked_wikitext.live.options import (
    PUBLISHED_RATE,
    PUBLISHED_RATE_WITH_TOKEN,
    LiveOptions,
    read_token,
)
from linked_wikitext.util.errors import LinkedWikitextError

_log = logging.getLogger(__name__)
# Requests sent evenly arrive unevenly, and the site counts arrivals.
_MARGIN = 1.02
_LONGEST_SILENT_WAIT = 30
_LONGEST_PAUSE = 24 * 3600


class Pace:
    """It holds a file lock during each request, and keeps the time of the next one in a file."""

    def __init__(self, options: LiveOptions) -> None:
        limit = PUBLISHED_RATE_WITH_TOKEN if read_token() else PUBLISHED_RATE
        if options.wikimedia_sites and options.rate > limit:
            raise LinkedWikitextError(
                f"LINKED_WT2_RATE is {options.rate:.0f}, but Wikimedia allows {PUBLISHED_RATE} "
                f"requests a minute, or {PUBLISHED_RATE_WITH_TOKEN} with the token of an "
                "established account. Lower it, or point both base URLs at a mirror."
            )
        self._interval = _MARGIN * 60 / options.rate
        self._longest_wait = options.max_lag_wait + self._interval
        self._pause_scale = (
            1.0 if options.wikimedia_sites else min(1, PUBLISHED_RATE / options.rate)
        )
        self._path = pace_file(options)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._among_processes = FileLock(self._path.with_suffix(".lock"))
        self._among_threads = threading.Lock()
        self._next_request = 0.0

    def scaled(self, seconds: float) -> float:
        """A pause of our own choosing. On a mirror it shrinks as the rate rises."""
        return seconds * self._pause_scale

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait until a request may be sent, and let nobody else send one during the block."""
        with self._among_threads, self._lock():
            wait, asked_for = self._read()
            if asked_for and wait > self._longest_wait:
                raise LinkedWikitextError(
                    f"The site asked us to send nothing for another {wait:,.0f} s. "
                    "Run the command again after that, or raise --max-lag-wait."
                )
            if wait > _LONGEST_SILENT_WAIT:
                _log.info("Waiting %.0f s before the next request.", wait)
            time.sleep(wait)
            self._next_request = 0.0
            self.pause(self._interval)
            yield

    def pause(self, seconds: float, *, asked_for: bool = False) -> None:
        """Keep every process from sending for this long. Call it during a turn."""
        now = time.time()
        if now + seconds > self._next_request:
            seconds = min(seconds, _LONGEST_PAUSE)
            self._next_request = now + seconds
            self._path.write_text(f"{self._next_request} {seconds} {asked_for:d}")

    def _lock(self) -> AbstractContextManager[object]:
        while True:
            try:
                return self._among_processes.acquire(_LONGEST_SILENT_WAIT, poll_interval=0.005)
            except Timeout:
                _log.info("Waiting for another linked-wt2 process that is using the sites.")

    def _read(self) -> tuple[float, bool]:
        try:
            moment, length, asked_for = map(float, self._path.read_text().split())
        except (FileNotFoundError, ValueError):  # The first request, or a kill during the write.
            return self._interval, False
        # A clock that was set back must not stretch the pause.
        return max(0.0, min(moment - time.time(), length)), bool(asked_for)


def pace_file(options: LiveOptions) -> Path:
    """Wikimedia counts by operator, so all checkouts and caches of a user share its file."""
    if options.wikimedia_sites:
        return user_cache_path("linked-wt2") / "wikimedia.pace"
    return options.cache / "mirror.pace"
