"""Mentions and stated facts on a graph of a user's own. Records pair with labels by their order."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from fitting.scorers.counts import Scores, from_sets, percent, read_labels
from fitting.scorers.mentions import placed_mentions
from linked_wikitext.checking.claims import VERDICTS, CheckResult
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.document import Span
from linked_wikitext.core.facts import is_string_value, kind_of

Edge = tuple[str, str, str]
_Mention = tuple[int, int, str]


class _JudgedText(Struct):
    mentions: list[_Mention]
    disputed: set[Span]
    stated: list[Edge]
    not_stated: list[Edge]


class _WrittenText(Struct):
    triples: list[Edge]


class RealTextScores(NamedTuple):
    mention_precision: float
    mention_recall: float
    facts_balanced: float
    """This is the mean of the shares of stated edges that are kept and of others that are not."""


def edges_of(record: Record) -> set[Edge]:
    return {(fact.subject, fact.relation, fact.object) for fact in record.facts}


def score_real_text(gold: Path, records: Sequence[Record]) -> RealTextScores:
    """Only names are scored as mentions. One is right if it overlaps a label with its id."""
    right, met, kept, dropped = list[bool](), list[bool](), list[bool](), list[bool]()
    for text, record in zip(read_labels(gold, _JudgedText), records, strict=True):
        names = [
            placed
            for placed, each in zip(placed_mentions(record), record.annotations, strict=True)
            if each.source != "COREF" and kind_of(each.id) == "entity"
            if not is_string_value(each.id)
        ]
        for name in names:
            if (is_right := _overlaps(name, text.mentions)) or name[:2] not in text.disputed:
                right.append(is_right)
        met += [_overlaps(label, names) for label in text.mentions]
        edges = edges_of(record)
        kept += [edge in edges for edge in text.stated]
        dropped += [edge not in edges for edge in text.not_stated]
    balanced = percent(sum(kept) / len(kept) + sum(dropped) / len(dropped), 2)
    return RealTextScores(percent(sum(right), len(right)), percent(sum(met), len(met)), balanced)


def _overlaps(mention: _Mention, others: Sequence[_Mention]) -> bool:
    start, end, identifier = mention
    return any(max(start, a) < min(end, b) for a, b, other in others if other == identifier)


def score_triples(gold: Path, records: Sequence[Record]) -> Scores:
    """A value can be spelt in many ways, so its triple is known by its subject and relation."""
    found, labelled = set[tuple[object, ...]](), set[tuple[object, ...]]()
    texts = zip(read_labels(gold, _WrittenText), records, strict=True)
    for number, (text, record) in enumerate(texts):
        of_values = {e[:2] for e in text.triples if e[2][0].isdigit() or e[2][0] in '+-"'}
        for keys, edges in ((labelled, text.triples), (found, edges_of(record))):
            keys.update((number, edge[:2] if edge[:2] in of_values else edge) for edge in edges)
    return from_sets(found, labelled)


def score_claims(gold: Path, results: Sequence[CheckResult]) -> dict[str, Scores]:
    """A claim is known by its verdict, its subject and its relation."""
    labels = [text["claims"] for text in read_labels(gold, dict)]
    pairs = list(enumerate(zip(results, labels, strict=True)))
    return {
        verdict: from_sets(
            {(n, c.subject, c.relation) for n, (found, _) in pairs for c in found.having(verdict)},
            {
                (n, c["subject"], c["relation"])
                for n, (_, given) in pairs
                for c in given
                if c["verdict"] == verdict
            },
        )
        for verdict in VERDICTS
    }
