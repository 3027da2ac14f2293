"""`linked-wt2 annotate`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linked_wikitext.cli.live_options import (
    live_options,
    pop_live_options,
    refresh_cache,
    refresh_option,
)
from linked_wikitext.cli.options import (
    PATH,
    anchors_option,
    columns_option,
    given_settings,
    kb_option,
    settings_options,
)
from linked_wikitext.cli.outputs import check_output, open_output
from linked_wikitext.core.settings import Settings

if TYPE_CHECKING:
    from linked_wikitext.annotator import DocumentAnnotator
    from linked_wikitext.run.articles import Opened

KB_HELP = "The knowledge base.  [default: the one that `kb build` made, else live Wikidata]"
_FORMAT_BY_SUFFIX = {".jsonl": "jsonl", ".json": "jsonl", ".html": "html", ".htm": "html"}


@click.command()
@click.argument("article")
@kb_option(KB_HELP)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl", "html"], case_sensitive=False),
    help="Marked text and tables, corpus records, or the viewer.  "
    "[default: by the ending of FILE, else text]",
)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to the terminal.")
@columns_option
@anchors_option
@settings_options
@live_options
@refresh_option
def annotate(
    article: str,
    kb: Path | None,
    form: str | None,
    output: Path | None,
    anchors: Path | None,
    **options: Any,
) -> None:
    """Annotate an article, a file or a folder.

    ARTICLE is a title, a Wikipedia URL, a file of HTML, plain text, JSONL, CSV or Parquet, a folder
    or archive of those, or - for standard input. With no contact, a title comes from the sample.

    \b
    Examples:
      linked-wt2 annotate "Super Mario Land"
      linked-wt2 annotate "Alan Turing" --contact YOUR_EMAIL -o turing.html
      linked-wt2 annotate notes.txt --kb kb --format jsonl
    """
    from linked_wikitext.core.corpus import encode_record
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.reports.annotated_text import render_text
    from linked_wikitext.run.articles import PageResults
    from linked_wikitext.util.progress import track

    form = form or _FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    check_output(output, [Path(article), anchors])
    opened, annotator = open_annotator(article, kb, anchors, options)
    records, knowledge = PageResults(article, opened.pages, annotator.annotate), opened.kb
    with open_output(output) as write:
        if form == "html":
            from linked_wikitext.reports.viewer.page import render_viewer

            notice = SAMPLE_NOTICE if opened.is_sample else ""
            write(render_viewer(records, knowledge, notice=notice).encode())
        else:
            render = encode_record if form == "jsonl" else partial(render_text, kb=knowledge)
            with track("Annotating", bar=output is not None) as advance:
                for record in records:
                    write(render(record))
                    advance(1)
    records.check()


def open_annotator(
    article: str, kb: Path | None, anchors: Path | None, options: dict[str, Any]
) -> tuple["Opened", "DocumentAnnotator"]:
    from linked_wikitext.annotator import DocumentAnnotator
    from linked_wikitext.dataset.folder import open_anchors
    from linked_wikitext.run.articles import open_article

    settings = Settings(**given_settings(options))
    settings.check_engines()
    table = open_anchors(anchors) if anchors else None
    live = pop_live_options(options)
    if options.get("refresh"):
        refresh_cache(live)
    opened = open_article(article, kb, live, options["columns"])
    return opened, DocumentAnnotator(opened.kb, settings, table)
