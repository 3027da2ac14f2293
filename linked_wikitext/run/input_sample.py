"""A few pages that stand for an input, and how large the whole of it is."""

import random
import time
from dataclasses import dataclass
from pathlib import Path

from linked_wikitext.core.document import RawPage
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE, SAMPLE
from linked_wikitext.run.stages.fetch import fetch_title, input_bytes
from linked_wikitext.util.progress import track

SAMPLED_PAGES = 160
SAMPLED_REMOTE_PAGES = 8
SECONDS_OF_READING = 15


@dataclass(frozen=True)
class InputSample:
    pages: list[RawPage]
    """The pages are in random order."""
    total_pages: float
    total_bytes: float
    reading_seconds: float
    """Reading the whole input would take this long."""
    counted: bool
    """This is false when the totals are scaled up from the input's beginning."""


def sample_input(build: Build, size: int) -> InputSample:
    return _sample_titles(build, size) if build.pages == LIVE else _sample_files(build, size)


def _sample_titles(build: Build, size: int) -> InputSample:
    from linked_wikitext.live.pages import prefetch_pages

    titles, start = list(build.listed or ()), time.perf_counter()
    chosen = random.Random(0).sample(titles, min(size, len(titles)))
    prefetch_pages(build.live, [title for title in chosen if title not in build.pins])
    pages = [page for title in chosen if isinstance(page := fetch_title(build, title), RawPage)]
    scale = len(titles) / len(chosen)
    content = sum(len(page.content) for page in pages)
    seconds = time.perf_counter() - start
    return InputSample(pages, len(pages) * scale, content * scale, seconds * scale, counted=True)


def _sample_files(build: Build, size: int) -> InputSample:
    """A reservoir sample of as much of the input as can be read in `SECONDS_OF_READING`."""
    chance, chosen = random.Random(0), list[RawPage]()
    consumed, count, content, scale = 0.0, 0, 0, 1.0
    path = None if build.pages == SAMPLE else Path(build.pages)
    on_disk = input_bytes(path) if path else 0
    start = time.process_time()

    def note(amount: float) -> None:
        nonlocal consumed
        consumed += amount
        advance(amount)

    with track("Sampling pages", on_disk) as advance:
        for count, page in enumerate(build.local_pages(note), 1):
            content += len(page.content)
            if len(chosen) < size:
                chosen.append(page)
            elif (place := chance.randrange(count)) < size:
                chosen[place] = page
            if count >= size and time.process_time() - start > SECONDS_OF_READING:
                scale = max(on_disk / consumed, 1)
                break
    if build.recipe.limit and not build.listed:
        scale = min(scale, build.recipe.limit / max(count, 1))
    chance.shuffle(chosen)
    seconds = time.process_time() - start
    return InputSample(chosen, count * scale, content * scale, seconds * scale, scale == 1)
