"""Random stated facts to label: python -m benchmarks.quality.stated DATASET"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.lang.names import label_of
from linked_wikitext.reports.sentences import sentences_of

_FACTS, _DOCUMENTS = 100, 20


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--seed", type=int, default=0)
@click.option("--recall", is_flag=True, help="Print whole texts with every edge they might state.")
def main(folder: Path, seed: int, recall: bool) -> None:
    """The judges were fitted on labels of the train split, so this draws from valid and test."""
    dataset, random = Dataset.open(folder), Random(seed)
    records = [*dataset.records("valid"), *dataset.records("test")]
    if recall:
        for record in random.sample(records, _DOCUMENTS):
            click.echo("\n".join([f"# {record.text}", *_edges(record, dataset.graph)]))
        return
    facts = [line for record in records for line in _facts(record, dataset.graph)]
    for number, line in enumerate(random.sample(facts, _FACTS)):
        click.echo(f"{number} {line}")


def _in_words(graph: Graph, *edge: str) -> str:
    return " | ".join(label_of(graph.kb, each) for each in edge)


def _facts(record: Record, graph: Graph) -> Iterator[str]:
    for sentence in sentences_of(record):
        for fact in sentence.facts:
            claim = _in_words(graph, fact.subject, fact.relation, fact.object)
            yield f"{claim} ({fact.score:.2f})\n  {record.title}: {' '.join(sentence.text.split())}"


def _edges(record: Record, graph: Graph) -> Iterator[str]:
    """All of the subject's, found in the text or not, and those between any two mentions."""
    mentioned = dict.fromkeys(each.id for each in record.annotations)
    found = {(fact.subject, fact.relation, fact.object) for fact in record.facts}
    for head in dict.fromkeys([*filter(None, [record.id]), *mentioned]):
        for relation, tail in graph.forward_edges(head):
            if head == record.id or tail in mentioned:
                mark = "+" if (head, relation, tail) in found else "-"
                yield f"{mark} {_in_words(graph, head, relation, tail)}"


if __name__ == "__main__":
    main()
