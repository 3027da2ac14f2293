"""`linked-wt2 check`."""

import csv
import io
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linked_wikitext.cli.annotate import KB_HELP, open_annotator
from linked_wikitext.cli.live_options import live_options, refresh_option
from linked_wikitext.cli.options import (
    PATH,
    anchors_option,
    columns_option,
    json_option,
    kb_option,
    settings_options,
)
from linked_wikitext.cli.outputs import check_output, open_output
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.printable import printable_lines

if TYPE_CHECKING:
    from linked_wikitext.checking.claims import Verdict

_log = logging.getLogger(__name__)


class _Trouble(click.ClickException):
    """As with grep and diff, 1 is a finding, so an error exits with 2."""

    exit_code = 2


@click.command()
@click.argument("article", metavar="FILE")
@kb_option(KB_HELP)
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Write here: the viewer to a .html file, and JSON lines to a .json or .jsonl one.",
)
@click.option(
    "--unknown",
    type=PATH,
    metavar="FILE",
    help="Also write the claims that the graph lacks, as a CSV or TSV file for `kb build`.",
)
@json_option
@columns_option
@anchors_option
@settings_options
@live_options
@refresh_option
def check(**options: Any) -> None:
    """Say which claims of a text the graph supports, contradicts or lacks.

    FILE is anything that `annotate` takes. The exit status is 1 if a claim is contradicted, 0 if
    none is, and 2 after an error.

    \b
    Examples:
      linked-wt2 check answers.txt --kb kb
      linked-wt2 check catalogue.csv --kb kb -o verdicts.html --unknown new-facts.csv
    """
    try:
        counts = _check(**options)
    except (LinkedWikitextError, OSError) as error:
        if isinstance(error, BrokenPipeError):
            raise
        raise _Trouble(printable_lines(str(error))) from error
    if counts["contradicted"]:
        click.get_current_context().exit(1)


def _check(
    article: str,
    kb: Path | None,
    output: Path | None,
    unknown: Path | None,
    as_json: bool,
    anchors: Path | None,
    **options: Any,
) -> "Counter[Verdict]":
    import msgspec

    from linked_wikitext.checking.checker import Checked, Checker
    from linked_wikitext.checking.proposals import MOST_MENTIONS
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.reports.claims import contradictions, counts_line, unknown_rows
    from linked_wikitext.reports.viewer.page import render_checks
    from linked_wikitext.run.articles import PageResults
    from linked_wikitext.util.progress import track

    check_output(output, [Path(article), anchors])
    check_output(unknown, [Path(article), anchors])
    if output and unknown and output.resolve() == unknown.resolve():
        raise LinkedWikitextError(f"-o and --unknown both name {output}. Name two files.")
    suffix = output.suffix.lower() if output else ""
    as_json = as_json or suffix in (".json", ".jsonl")
    as_page = suffix in (".html", ".htm") and not as_json
    opened, annotator = open_annotator(article, kb, anchors, options)
    pages = PageResults(article, opened.pages, Checker(annotator).check, Checked.of_failure)
    counts: Counter[Verdict] = Counter()
    shown, documents, crowded = [], 0, 0
    with (
        open_output(output) as write,
        _rows_to(unknown) as write_rows,
        track("Checking", bar=output is not None) as advance,
    ):
        for checked in pages:
            result = checked.result
            documents, crowded = documents + 1, crowded + result.crowded_sentences
            counts.update(claim.verdict for claim in result.claims)
            write_rows(unknown_rows(result, opened.kb))
            if as_json:
                write(msgspec.json.encode(result) + b"\n")
            elif as_page:
                shown.append(checked)
            else:
                for contradiction in contradictions(result, opened.kb):
                    write(contradiction)
            advance(1)
        if as_page:
            write(
                render_checks(shown, opened.kb, SAMPLE_NOTICE if opened.is_sample else "").encode()
            )
        elif not as_json:
            write(counts_line(counts, documents))
    if output or as_json:
        _log.info(counts_line(counts, documents))
    if crowded:
        message = (
            "Sentences with over %d mentions, of which only the likeliest claims were read: %d."
        )
        _log.warning(message, MOST_MENTIONS, crowded)
    pages.check()
    return counts


@contextmanager
def _rows_to(path: Path | None) -> Iterator[Callable[[Iterable[list[str]]], object]]:
    from linked_wikitext.reports.claims import TRIPLE_HEADER
    from linked_wikitext.util.files import write_atomically

    if path is None:
        yield lambda _rows: None
        return
    with write_atomically(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        writer = csv.writer(text, "excel" if path.suffix.lower() == ".csv" else "excel-tab")
        writer.writerow(TRIPLE_HEADER)
        yield writer.writerows
