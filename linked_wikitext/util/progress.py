"""Progress on standard error, shown when the package's logger is at INFO or below."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from linked_wikitext.util.printable import printable

Advance = Callable[[float], None]

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LINES = 10


@contextmanager
def track(description: str, total: float | None = None, bar: bool = True) -> Iterator[Advance]:
    """Yield a function to call with each amount of work done: a bar, or lines in a log file."""
    if not (bar and _log.isEnabledFor(logging.INFO) and sys.stderr.isatty()):
        yield _line_reporter(description, total)
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(escape(printable(description)), total=total)
        yield lambda amount: bars.advance(task, amount)


def _line_reporter(description: str, total: float | None) -> Advance:
    done, began = 0.0, time.monotonic()
    last_line = began

    def advance(amount: float) -> None:
        nonlocal done, last_line
        done += amount
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            state = f"{done / total:.0%}" if total else f"{done:,.0f}"
            if total and 0 < done < total:
                left = timedelta(seconds=round((last_line - began) * (total - done) / done))
                state += f", {left} left"
            _log.info("%s: %s", description, state)

    return advance
