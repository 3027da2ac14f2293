"""`linked-wt2 stats`."""

from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, json_option
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import DEFAULT_DATASET


@click.command()
@click.argument("path", type=PATH, default=DEFAULT_DATASET)
@json_option
def stats(path: Path, as_json: bool) -> None:
    """Count documents, tokens, mentions, relations and stated facts.

    PATH is a dataset folder or a corpus file, ours or one of 2019, compressed or not. It is
    output/dataset unless given. As in the KGLM paper, tokens include two markers a document,
    entities include dates and quantities, and relations include @@NEW@@ and @@REFLEXIVE@@.

    \b
    Examples:
      linked-wt2 stats
      linked-wt2 stats valid.jsonl.gz --json
    """
    import msgspec

    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.reports.statistics import statistics_of, table_sections, tally_splits
    from linked_wikitext.reports.terminal import print_sections

    dataset = Dataset.open(path)
    tallies = tally_splits(dataset)
    if not any(tally.documents for tally in tallies.values()):
        raise LinkedWikitextError(f"{path} holds no documents. Name a corpus that has some.")
    announce_sample(dataset)
    kb, sample = dataset.store, dataset.manifest.sample
    if not as_json:
        print_sections(list(tallies), table_sections(tallies, kb))
        return
    splits = {name: statistics_of(each, kb, sample) for name, each in tallies.items()}
    figures = splits if path.is_dir() else splits[path.name]
    click.echo(msgspec.json.format(msgspec.json.encode(figures), indent=2))
