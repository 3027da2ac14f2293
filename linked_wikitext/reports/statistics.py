"""The figures of a corpus, and the table of them that `stats` and the card both show."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec import Struct

from linked_wikitext.core.document import Source
from linked_wikitext.core.facts import NEW, REFLEXIVE, kind_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.tally import Tally, commonest
from linked_wikitext.lang.names import relation_label
from linked_wikitext.util.progress import track

TOP_RELATIONS = 10
SOURCE_NAMES = {
    "WIKI": "Editors' links and titles (WIKI)",
    "NEL": "Linker (NEL)",
    "COREF": "Coreference (COREF)",
    "KG": "String match (KG)",
}
KIND_NAMES = {"entity": "Items", "date": "Dates", "quantity": "Quantities"}
EXPLANATION_NAMES = {
    "new": "New",
    "related": "Related to an earlier mention",
    "repeat": "Mentioned before",
}

Cells = Sequence[str]


class RelationCount(Struct, frozen=True):
    relation: str
    label: str | None
    count: int


class Statistics(Struct, frozen=True):
    """One split, as `stats --json` gives it. The first six figures are counted as in the paper."""

    documents: int
    tokens: int
    """This counts the words, and two markers for each document."""
    mention_tokens: int
    mention_spans: int
    entities: int
    """Distinct ids, dates and quantities included."""
    relations: int
    """Distinct relations, `@@NEW@@` and `@@REFLEXIVE@@` included."""
    sentences: int
    mentions_by_source: dict[str, int]
    mentions_by_kind: dict[str, int]
    mentions_by_explanation: dict[str, int]
    links: int | None
    resolved_links: int | None
    resolved_link_share: float | None
    top_relations: list[RelationCount]
    facts: int
    """This counts the stated facts, each as often as the text states it."""
    top_fact_relations: list[RelationCount]
    sample: bool


def tally_splits(dataset: Dataset) -> dict[str, Tally]:
    """A tally of each split of a dataset folder, or of a lone file under its own name."""
    tallies = {split: Tally() for split in dataset.splits}
    with track("Counting documents") as advance:
        for split, tally in tallies.items():
            for record in dataset.records(split):
                tally.add(record)
                advance(1)
    return tallies


def statistics_of(tally: Tally, kb: KnowledgeBase | None, sample: bool = False) -> Statistics:
    spans = sum(tally.sources.values())
    kinds = dict.fromkeys(KIND_NAMES, 0)
    for identifier, count in tally.mentions.items():
        kinds[kind_of(identifier)] += count
    new, repeat = (tally.first_relations.get(relation, 0) for relation in (NEW, REFLEXIVE))
    return Statistics(
        documents=tally.documents,
        tokens=tally.words + 2 * tally.documents,
        mention_tokens=tally.mention_tokens,
        mention_spans=spans,
        entities=len(tally.mentions),
        relations=len(tally.relations),
        sentences=tally.sentences,
        mentions_by_source={source: tally.sources.get(source, 0) for source in get_args(Source)},
        mentions_by_kind=kinds,
        mentions_by_explanation={"new": new, "related": spans - new - repeat, "repeat": repeat},
        links=tally.links or None,
        resolved_links=tally.resolved_links if tally.links else None,
        resolved_link_share=round(tally.resolved_links / tally.links, 4) if tally.links else None,
        top_relations=_top_relations(tally.relations, kb),
        facts=sum(tally.stated.values()),
        top_fact_relations=_top_relations(tally.stated, kb),
        sample=sample,
    )


def _top_relations(counts: Mapping[str, int], kb: KnowledgeBase | None) -> list[RelationCount]:
    ranked = [item for item in commonest(counts) if item[0] not in (NEW, REFLEXIVE)]
    return [
        RelationCount(relation, relation_label(kb, relation) if kb else None, count)
        for relation, count in ranked[:TOP_RELATIONS]
    ]


def mention_breakdowns(split: Statistics) -> dict[str, dict[str, int]]:
    """Three ways to divide the mention spans, each under its heading."""
    ways = (
        ("Mentions by source", SOURCE_NAMES, split.mentions_by_source),
        ("Mentions by kind", KIND_NAMES, split.mentions_by_kind),
        ("Mentions by explanation", EXPLANATION_NAMES, split.mentions_by_explanation),
    )
    return {
        heading: {names[key]: count for key, count in counts.items()}
        for heading, names, counts in ways
    }


def table_sections(
    tallies: Mapping[str, Tally], kb: KnowledgeBase | None
) -> dict[str, Sequence[Cells]]:
    """Rows under their headings. A row is a name, and then a cell for each split."""
    splits = [statistics_of(tally, kb) for tally in tallies.values()]

    def row(name: str, counts: Sequence[int]) -> Cells:
        return [name, *(f"{count:,}" for count in counts)]

    corpus = [
        row("Documents", [split.documents for split in splits]),
        row("Tokens", [split.tokens for split in splits]),
        row("Mention tokens", [split.mention_tokens for split in splits]),
        row("Mention spans", [split.mention_spans for split in splits]),
        row("Entities", [split.entities for split in splits]),
        row("Relations", [split.relations for split in splits]),
        row("Stated facts", [split.facts for split in splits]),
    ]
    if any(split.links for split in splits):
        shares = [percentage(tally.resolved_links, tally.links) for tally in tallies.values()]
        corpus.append(["Links that resolved", *shares])
    sections: dict[str, Sequence[Cells]] = {"Corpus": corpus}
    breakdowns = [mention_breakdowns(split) for split in splits]
    for heading, names in breakdowns[0].items():
        sections[heading] = [
            row(name, [each[heading][name] for each in breakdowns]) for name in names
        ]
    for heading, counts in (
        ("Commonest relations of stated facts", [tally.stated for tally in tallies.values()]),
        ("Commonest relations of cited edges", [tally.relations for tally in tallies.values()]),
    ):
        sections[heading] = [
            row(
                f"{top.label} ({top.relation})" if top.label else top.relation,
                [each.get(top.relation, 0) for each in counts],
            )
            for top in _top_relations(max(counts, key=lambda each: sum(each.values())), kb)
        ]
    return {heading: rows for heading, rows in sections.items() if rows}


def percentage(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "n/a"
