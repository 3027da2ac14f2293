"""`linked-wt2 search`."""

import logging
from itertools import islice
from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, json_option, kb_option
from linked_wikitext.util.paths import DEFAULT_DATASET

_log = logging.getLogger(__name__)


@click.command()
@click.argument("dataset", type=PATH, default=DEFAULT_DATASET)
@click.option(
    "--entity",
    "entities",
    multiple=True,
    metavar="ID_OR_NAME",
    help="Sentences that mention it, or imply it in a fact.",
)
@click.option(
    "--relation",
    "relations",
    multiple=True,
    metavar="ID_OR_NAME",
    help="Sentences that state it. With --entity, of that entity.",
)
@click.option(
    "--text",
    "phrases",
    multiple=True,
    metavar="WORDS",
    help="Sentences with these whole words in a row, in any letter case.",
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop after N sentences.")
@kb_option("The knowledge base that gives names.  [default: the dataset's own]")
@json_option
def search(
    dataset: Path,
    entities: tuple[str, ...],
    relations: tuple[str, ...],
    phrases: tuple[str, ...],
    limit: int | None,
    kb: Path | None,
    as_json: bool,
) -> None:
    """Find the sentences about an entity, of a relation, or with some words.

    DATASET is a dataset folder or a corpus file, and output/dataset unless given. The three options
    can be combined and repeated, and all must hold. --json prints an object a line.

    \b
    Examples:
      linked-wt2 search --entity "Ada Lovelace"
      linked-wt2 search --relation "place of birth" --entity Q84 --limit 5
      linked-wt2 search my-dataset --text "was born" --json
    """
    import msgspec

    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.reports.search.hits import SentenceQuery
    from linked_wikitext.reports.search.naming import Naming

    if not (asked := entities + relations + phrases) or not all(map(str.strip, asked)):
        raise click.UsageError("Give --entity, --relation or --text something to look for.")
    opened = Dataset.open(dataset)
    announce_sample(opened)
    names = opened.names(kb)
    naming = Naming(opened, names)
    query = SentenceQuery(
        [naming.entity(each.strip()) for each in entities],
        [naming.relation(each.strip()) for each in relations],
        phrases,
    )
    found = False
    for hit in islice(query.hits(opened, names), limit):
        click.echo(msgspec.json.encode(hit) if as_json else "\n".join(query.lines(hit)))
        found = True
    if not found:
        _log.warning("No sentence of %s matches.", dataset)
