"""`linked-wt2 verify`."""

from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, kb_option
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import DEFAULT_DATASET

_FAULTS_SHOWN = 50


@click.command()
@click.argument("path", type=PATH, default=DEFAULT_DATASET)
@kb_option("The knowledge base.  [default: the dataset's own, else the one that `kb build` made]")
@click.option(
    "--window",
    type=click.IntRange(1),
    metavar="N",
    help="The window that a lone file was made with.  [default: the manifest's, else none]",
)
@click.option(
    "--max-incoming",
    type=click.IntRange(0),
    metavar="N",
    help="The cap that a lone file was made with.  [default: the manifest's, else the usual]",
)
def verify(path: Path, kb: Path | None, window: int | None, max_incoming: int | None) -> None:
    """Replay every annotation and stated fact against the knowledge base.

    Spans must be in order and inside one sentence, every parent must have been mentioned earlier,
    and every cited edge must exist. A stated fact must be an edge between two annotations, with a
    score that the build's threshold allows. A dataset folder's files must also match its manifest.
    PATH is a dataset folder or a corpus file, and output/dataset unless given.

    \b
    Examples:
      linked-wt2 verify
      linked-wt2 verify annotated.jsonl --kb kb
    """
    from linked_wikitext.reports.verification import Verification
    from linked_wikitext.util.printable import printable

    verification = Verification(path, kb, window, max_incoming)
    count = 0
    for count, fault in enumerate(verification.faults(), 1):
        if count <= _FAULTS_SHOWN:
            click.echo(printable(fault))
    checked = (
        f"{verification.facts:,} stated facts and {verification.annotations:,} annotations "
        f"in {verification.documents:,} documents"
    )
    if count:
        shown = f" (the first {_FAULTS_SHOWN} are listed)" if count > _FAULTS_SHOWN else ""
        raise LinkedWikitextError(
            f"{path} fails: {count:,} faults{shown} among {checked}. Check that this is the "
            "knowledge base that it was made with, or build it again."
        )
    click.echo(f"{path} passes: {checked}.")
