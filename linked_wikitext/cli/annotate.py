"""`linked-wt2 annotate`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from linked_wikitext.cli.live_options import live_options, pop_live_options
from linked_wikitext.cli.options import PATH, given_settings, kb_option, settings_options
from linked_wikitext.core.settings import Settings

KB_HELP = "The knowledge base.  [default: the one that `kb build` made, else live Wikidata]"
_FORMAT_BY_SUFFIX = {".jsonl": "jsonl", ".json": "jsonl", ".html": "html", ".htm": "html"}


@click.command()
@click.argument("article")
@kb_option(KB_HELP)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl", "html"], case_sensitive=False),
    help="Marked text and a table, corpus records, or the viewer.  "
    "[default: by the ending of FILE, else text]",
)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to the terminal.")
@settings_options
@live_options
def annotate(
    article: str, kb: Path | None, form: str | None, output: Path | None, **options: Any
) -> None:
    """Annotate an article, a file or a folder.

    ARTICLE is a title, a Wikipedia URL, a file of HTML, plain text or JSONL, a folder or archive
    of those, or - for standard input. With no contact set, a title comes from the sample.

    \b
    Examples:
      linked-wt2 annotate "Super Mario Land"
      linked-wt2 annotate "Alan Turing" --contact me@example.org -o turing.html
      linked-wt2 annotate notes.txt --kb kb --format jsonl
    """
    from linked_wikitext.core.corpus import encode_record
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.mentions.find import check_engines
    from linked_wikitext.reports.annotated_text import render_text
    from linked_wikitext.run.articles import each_document, open_article
    from linked_wikitext.story.annotate import annotate_document
    from linked_wikitext.util.progress import track

    form = form or _FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    if output and output.exists() and os.path.exists(article) and output.samefile(article):  # noqa: PTH110
        raise click.BadParameter("it is the input. Name another file.", param_hint="--output")
    settings = Settings(**given_settings(options))
    check_engines(settings)
    opened = open_article(article, kb, pop_live_options(options))
    pages, knowledge = opened.pages, opened.kb
    records = each_document(article, pages, lambda one: annotate_document(one, knowledge, settings))
    with _writer(output) as write:
        if form == "html":
            from linked_wikitext.reports.viewer import render_viewer

            notice = SAMPLE_NOTICE if opened.is_sample else ""
            write(render_viewer(records, knowledge, notice=notice).encode())
            return
        with track("Annotating", bar=output is not None) as advance:
            for record in records:
                write(encode_record(record) if form == "jsonl" else render_text(record, knowledge))
                advance(1)


@contextmanager
def _writer(output: Path | None) -> Iterator[Callable[[str | bytes], object]]:
    """Text is for people and ends a line. Bytes are written as they are."""
    from linked_wikitext.util.files import write_atomically

    if output is None or str(output) == "-":
        yield lambda part: click.echo(part, nl=isinstance(part, str))
        return
    with write_atomically(output) as stream:
        yield lambda part: stream.write(
            f"{click.unstyle(part)}\n".encode() if isinstance(part, str) else part
        )
