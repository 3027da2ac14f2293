"""What a command costs, and the rows that `make bench` prints. Needs Linux's /proc."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Cost:
    cpu: float
    """User and system seconds of the command and of every process that it waited for."""
    wall: float
    peak_mb: float
    """The most private memory that its processes held together. Mapped files do not count."""
    output: str


@dataclass(frozen=True)
class Figure:
    """A measurement, its baseline, and the bound that their ratio should keep."""

    name: str
    value: float
    baseline_name: str
    baseline: float
    unit: str = "CPU s"
    at_most: float | None = None
    at_least: float | None = None
    peak_mb: float | None = None

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def holds(self) -> bool:
        too_high = self.at_most is not None and self.ratio > self.at_most
        return not too_high and (self.at_least is None or self.ratio >= self.at_least)


def measure(*command: object) -> Cost:
    """Run a command to its end. Its standard error passes through, and its failure raises."""
    arguments = list(map(str, command))
    start = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        peak, ended = 0, threading.Event()

        def watch() -> None:
            nonlocal peak
            while not ended.wait(_SECONDS_BETWEEN_LOOKS):
                peak = max(peak, sum(_private_kb(process.pid)))

        threading.Thread(target=watch, daemon=True).start()
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments, output)
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak / 1024, output)


def measure_wt2(*arguments: object) -> Cost:
    """Run `linked-wt2 --quiet` with these arguments."""
    return measure(sys.executable, "-m", "linked_wikitext", "--quiet", *arguments)


def _private_kb(pid: int | str) -> Iterator[int]:
    with suppress(OSError):  # The process may end between two reads.
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("RssAnon:"):
                yield int(line.split()[1])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _private_kb(child)
