"""The built-in judge."""

from collections.abc import Sequence
from functools import cache, lru_cache

from threadpoolctl import ThreadpoolController

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.stated.builtin.lexicon import RelationNames, relation_names
from linked_wikitext.stated.builtin.network import Query
from linked_wikitext.stated.builtin.reading import read
from linked_wikitext.stated.builtin.weights import WEIGHTS, load
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.judge import Judge
from linked_wikitext.util.files import file_digest

# A query holds two numbers for each word, so this many take 128 MB.
_QUERIES_KEPT = 1024

_fitted = cache(lambda: load(WEIGHTS))
_threads = cache(ThreadpoolController)


class BuiltinJudge(Judge):
    key = f"1-{file_digest(WEIGHTS)[:12]}"

    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> list[float]:
        # More threads gain nothing on matrices this small, and a build has a worker on each core.
        with _threads().limit(limits=1, user_api="blas"):
            lexicon, network, _ = _fitted()
            asked = {
                name: _ask(self.graph, name) for name in {each.relation for each in candidates}
            }
            queries = [asked[each.relation] for each in candidates]
            scores: list[float] = network.scores(
                read(record, candidates, lexicon), queries
            ).tolist()
        return scores


def _ask(graph: Graph, relation: str) -> Query:
    is_wikidata = graph.schema.relations is None
    return _query(relation_names(graph, relation), relation if is_wikidata else None)


@lru_cache(_QUERIES_KEPT)
def _query(names: RelationNames, in_wikidata: str | None) -> Query:
    lexicon, network, known = _fitted()
    return network.query(lexicon.relation_words(names), known.get(in_wikidata or ""))
