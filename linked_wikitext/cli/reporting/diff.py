"""`linked-wt2 diff`."""

import os
from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, json_option
from linked_wikitext.util.errors import LinkedWikitextError


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@json_option
def diff(a: Path, b: Path, as_json: bool) -> None:
    """List the annotations and facts that were added (+), lost (-) or changed (~) from A to B.

    A and B are dataset folders or corpus files. Documents pair by title. Where their words differ,
    annotations pair by the words that they cover, so an edit does not shift all that follow it.
    Differences are no failure: the exit code is 0.

    \b
    Examples:
      linked-wt2 dataset --out a && linked-wt2 dataset --window 30 --out b
      linked-wt2 diff a b
      linked-wt2 diff a/test.jsonl b/test.jsonl --json
    """
    import msgspec

    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.reports.diff.differences import DiffSummary, Totals, diff_corpora
    from linked_wikitext.reports.diff.text import DiffText, summary_text

    old, new = Dataset.open(a), Dataset.open(b)
    documents = diff_corpora(old, new)
    announce_sample(old, new)
    text, summary = DiffText([new.store, old.store]), DiffSummary()
    colour = False if os.environ.get("NO_COLOR") else None
    opening = b'{"documents": [\n'
    for document in documents:
        summary.add(document)
        if document.status == "same":
            continue
        if as_json:
            click.echo(opening + msgspec.json.encode(document), nl=False)
            opening = b",\n"
        else:
            lines = (click.style(line, fg=fg) for line, fg in text.lines(document))
            click.echo("\n".join(lines) + "\n", color=colour)
    if summary.documents == Totals():
        raise LinkedWikitextError(f"{a} and {b} hold no documents. Name corpora that have some.")
    if as_json:
        click.echo(opening.removesuffix(b",\n") + b'], "summary": ', nl=False)
        click.echo(msgspec.json.encode(summary) + b"}")
    else:
        click.echo(summary_text(summary))
