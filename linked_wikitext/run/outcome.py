"""What became of a build's pages, and the rule by which too many failures stop it."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

import msgspec

from linked_wikitext.dataset.manifest import ERRORS, StageCounts
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.layers import AnyLayer, Failure, Shard
from linked_wikitext.run.stages.selection import MAX_EXAMPLES
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

_log = logging.getLogger(__name__)

READING: tuple[AnyLayer, ...] = (rows.FETCH, rows.EXTRACT, rows.CHOOSE)
ANNOTATING: tuple[AnyLayer, ...] = (rows.LINK, rows.COREF, rows.EXPAND, rows.JUDGE)

_FAULTS = ("failed", "unexpected", "unavailable")
_WARNINGS = {
    "failed": "Pages that could not be used",
    "unexpected": "Pages that met an unexpected error",
    "unavailable": "Pages that the site did not send, which the next run asks for again",
    "withdrawn": "Pages that were deleted or hidden",
    "repeat": "Repeats of a page, which is kept once",
    "missing": "Listed titles with no page",
}


def failures(
    build: Build, shards: Sequence[Shard], layers: Sequence[AnyLayer]
) -> Iterator[Failure]:
    """Yield every stage's failures in the input's order, and then the titles with no page."""
    for shard in shards:
        found = {n: each for layer in layers for n, each in shard.require(layer).failures.items()}
        yield from (found[number] for number in sorted(found))
    if rows.CHOOSE in layers:
        yield from Shard(build.work).require(rows.SELECT).failures.values()


def encode_lines(lines: Iterable[object]) -> Iterator[bytes]:
    return (msgspec.json.encode(line) + b"\n" for line in lines)


def check_failures(
    build: Build, shards: Sequence[Shard], annotated: Sequence[AnyLayer] = ()
) -> None:
    """Stop if no page is left after these layers, or if most of those wanted have failed."""
    selection = Shard(build.work).summary(rows.SELECT)
    lost = sum(len(shard.require(layer).failures) for shard in shards for layer in annotated)
    kept, failed = selection.kept - lost, selection.failed + lost
    if kept and failed <= kept:
        return
    log, layers = build.work / ERRORS, (*READING, *annotated)
    with write_atomically(log) as stream:
        stream.writelines(encode_lines(failures(build, shards, layers)))
    if not failed:
        raise LinkedWikitextError(
            f"None of the input's {selection.unlisted:,} pages has a title that the splits list. "
            "Check that --splits and --pages belong together, or leave --splits out."
        )
    causes = (each for each in failures(build, shards, layers) if each.cause in _FAULTS)
    examples = "".join(f"\n  {describe(each)}" for each in islice(causes, MAX_EXAMPLES))
    # The cause may be the machine's, such as a full GPU, so the next run tries these again.
    for shard, layer in product(shards, annotated):
        if shard.require(layer).failures:
            shard.discard(layer)
    raise LinkedWikitextError(
        f"{failed:,} of {failed + kept:,} pages failed, so no dataset was written. "
        f"Mend the cause and run this again. All reasons are in {log}. The first:{examples}"
    )


def check_unexpected(build: Build, shards: Sequence[Shard], layers: Sequence[AnyLayer]) -> None:
    found = [each for each in failures(build, shards, layers) if each.cause == "unexpected"]
    if found:
        raise LinkedWikitextError(
            f"Pages left out after an unexpected error: {len(found):,}. The others are done, and "
            f"the same command tries these again. First: {describe(found[0])}"
        )


def warn_of_losses(build: Build, shards: Sequence[Shard], layers: Sequence[AnyLayer]) -> None:
    counts, first = Counter[str](), dict[str, Failure]()
    for failure in failures(build, shards, layers):
        counts[failure.cause] += 1
        first.setdefault(failure.cause, failure)
    for cause, count in counts.items():
        example = describe(first[cause])
        _log.warning("%s: %d, listed in %s. First: %s", _WARNINGS[cause], count, ERRORS, example)
    selection = Shard(build.work).summary(rows.SELECT)
    if selection.unlisted:
        _log.warning("Pages in no split, and so left out: %d.", selection.unlisted)
    if selection.foreign:
        _log.warning(
            "Pages that are annotated as English but do not seem to be: %d. First: %s.",
            selection.foreign,
            selection.foreign_example,
        )
    if selection.moved:
        examples = ", ".join(selection.moved_examples)
        _log.warning("Listed pages that have moved: %d. %s.", selection.moved, examples)


def stage_counts(build: Build, shards: Sequence[Shard], documents: int) -> dict[str, StageCounts]:
    dropped = {stage: Counter[str]() for stage in rows.STAGES}
    for failure in failures(build, shards, READING + ANNOTATING):
        dropped[failure.stage][failure.cause] += 1
    dropped["extract"]["unlisted"] = Shard(build.work).summary(rows.SELECT).unlisted
    kept = documents + sum(counts.total() for counts in dropped.values())
    stages = {}
    for stage, counts in dropped.items():
        kept -= counts.total()
        stages[stage] = StageCounts(kept, dict(sorted((+counts).items())))
    return stages


def describe(failure: Failure) -> str:
    subject = failure.origin if failure.cause in _FAULTS else failure.title or failure.origin
    line = f"{subject}: {failure.reason.removeprefix(f'{subject}: ')}"
    return "".join(c if c.isprintable() else " " for c in line)
