"""`linked-wt2 view`."""

import logging
from itertools import islice
from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, kb_option
from linked_wikitext.cli.outputs import STANDARD_STREAM, check_output
from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.paths import DEFAULT_DATASET

_log = logging.getLogger(__name__)


@click.command()
@click.argument("path", type=PATH, default=DEFAULT_DATASET)
@click.option(
    "-o",
    "--output",
    type=PATH,
    required=True,
    metavar="FILE.html",
    help="The file to write, or - for standard output.",
)
@click.option("--split", type=click.Choice(SPLITS), help="Show only this split of a dataset.")
@click.option(
    "--limit",
    type=click.IntRange(1, 1_000_000),
    default=1000,
    show_default=True,
    metavar="N",
    help="Show only the first N documents.",
)
@kb_option("Take names from this knowledge base.  [default: the dataset's own]")
def view(path: Path, output: Path, split: str | None, limit: int, kb: Path | None) -> None:
    """Write a corpus as one interactive HTML file that works offline.

    PATH is a dataset folder or a corpus file, ours or of the 2019 release. With no knowledge base,
    an entity is named by its first mention.

    \b
    Examples:
      linked-wt2 view -o corpus.html
      linked-wt2 view output/dataset --split test -o test.html
      linked-wt2 view valid.jsonl.gz --kb wikidata_cache/kb -o 2019.html
    """
    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.reports.viewer.page import render_viewer
    from linked_wikitext.store.reader import open_store

    dataset = Dataset.open(path)
    inputs = [file for files in dataset.splits.values() for file in files]
    if split and not path.is_dir():
        raise click.UsageError(f"--split chooses from a dataset folder, and {path} is a file.")
    check_output(output, inputs)
    knowledge = open_store(kb) if kb else dataset.store
    records = list(islice(dataset.records(split), limit + 1))
    title = path.resolve().name + (f" · {split}" if split else "")
    if not records:
        raise LinkedWikitextError(f"{path} holds no documents{f' in {split}' if split else ''}.")
    announce_sample(dataset)
    notices = [SAMPLE_NOTICE] if dataset.manifest.sample else []
    if len(records) > limit:
        notices.append(f"Only the first {limit:,} documents are shown.")
        _log.warning("%s Raise --limit for more.", notices[-1])
    page = render_viewer(records[:limit], knowledge, title, " ".join(notices)).encode()
    if output == STANDARD_STREAM:
        click.echo(page, nl=False)
        return
    with write_atomically(output) as stream:
        stream.write(page)
    _log.info("Wrote %s. Open it in a browser.", output)
