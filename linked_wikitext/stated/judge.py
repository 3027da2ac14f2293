"""What a judge is: it scores each candidate edge of a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from linked_wikitext.core.corpus import Fact, Record
from linked_wikitext.core.engines import Engine
from linked_wikitext.core.facts import relation_parts
from linked_wikitext.core.graph import Graph
from linked_wikitext.stated.candidates import CandidateFact, find_candidates


@dataclass
class Judge(Engine):
    graph: Graph

    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> Sequence[float]:
        """For each candidate, the probability that the text states it."""
        raise NotImplementedError

    def facts(self, record: Record, threshold: float = 0.0) -> list[Fact]:
        """List the facts in the text's order. A sentence states an edge once, by its best pair."""
        candidates = list(find_candidates(record, self.graph))
        relations = dict.fromkeys(each.relation for each in candidates)
        self.graph.kb.prefetch(part for each in relations for part in relation_parts(each))
        scores = self.scores(record, candidates) if candidates else ()
        best: dict[tuple[int, str, str, str], Fact] = {}
        for (head, relation, tail, sentence), exact in zip(candidates, scores, strict=True):
            if (score := round(exact, 3)) >= threshold:
                key = (sentence, head.id, relation, tail.id)
                if key not in best or score > best[key].score:
                    best[key] = Fact(head.id, relation, tail.id, head.span, tail.span, score)
        return sorted(best.values(), key=lambda fact: max(fact.subject_span, fact.object_span))


class NoJudge(Judge):
    def facts(self, record: Record, threshold: float = 0.0) -> list[Fact]:
        return []
