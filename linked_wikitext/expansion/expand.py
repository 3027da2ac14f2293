"""Turning proposed mentions into annotations, each with the edges that explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from linked_wikitext.core.corpus import Annotation
from linked_wikitext.core.document import Cluster, Document, Mention, Rejection, Span
from linked_wikitext.core.facts import DAY, NEW, REFLEXIVE, REVERSE
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.expansion.context import NEARBY_TOKENS, Context
from linked_wikitext.expansion.date_facts import date_matches
from linked_wikitext.expansion.local_graph import MAX_PARENTS, LocalGraph
from linked_wikitext.expansion.precedence import Claims, settle
from linked_wikitext.expansion.quantity_facts import quantity_matches
from linked_wikitext.expansion.value_match import value_ahead
from linked_wikitext.lang.en.values import written_values
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity
from linked_wikitext.matching.aliases import name_matches, term_matches
from linked_wikitext.mentions.lead import defining_phrases

# Raise this when a rule of this stage changes, so that builds redo it.
EXPAND_VERSION = 5

_Evidence = Mention | WrittenDate | WrittenQuantity | tuple[str, ...]


@dataclass(frozen=True)
class Expansion:
    annotations: tuple[Annotation, ...]
    """The annotations are in order. Their spans count the document's tokens, without markers."""
    mentions: tuple[Mention, ...]
    """The winning proposal behind each annotation."""
    rejections: tuple[Rejection, ...]


def expand(
    document: Document,
    mentions: Sequence[Mention],
    clusters: Sequence[Cluster],
    graph: Graph,
    settings: Settings,
) -> Expansion:
    """Settle the proposals, then read left to right, explaining each and matching facts' tails."""
    document = document.visible()
    claims = settle(document, mentions, clusters, settings.threshold, graph.schema)
    return _Expander(document, claims, graph, settings.window).read()


class _Expander:
    def __init__(
        self, document: Document, claims: Claims, graph: Graph, window: int | None
    ) -> None:
        self._document = document
        self._claims = claims
        self._graph = graph
        self._local = LocalGraph(graph, window)
        self._entity_at = {mention.start: mention.id or "" for mention in claims.mentions}
        self._annotations: list[Annotation] = []
        self._winners: list[Mention] = []

    def read(self) -> Expansion:
        # Of the strings that start at one token, the longest is tried first.
        found = chain(self._evidence(), written_values(self._document))
        for span, evidence in sorted(found, key=lambda item: (item[0][0], -item[0][1])):
            if isinstance(evidence, Mention):
                self._annotate(evidence, self._local.explain(evidence.id or "", span[0]))
            elif isinstance(evidence, tuple):
                self._match_name(span, evidence)
            else:
                self._match_literal(span, evidence)
        return Expansion(
            tuple(self._annotations), tuple(self._winners), tuple(self._claims.rejections)
        )

    def _evidence(self) -> Iterator[tuple[Span, _Evidence]]:
        document, claims = self._document, self._claims
        mentioned = list(dict.fromkeys(mention.id for mention in claims.mentions if mention.id))
        self._graph.kb.prefetch(mentioned)
        for mention in claims.mentions:
            yield (mention.start, mention.end), mention
        yield from name_matches(document, claims.taken, self._graph, mentioned).items()
        definition = defining_phrases(document)
        yield from term_matches(document, claims.taken, self._graph, definition).items()

    def _annotate(self, mention: Mention, explanations: Sequence[tuple[str, str]]) -> None:
        identifier = mention.id or ""
        relations, parents = zip(*(explanations or [(NEW, identifier)]), strict=True)
        span = (mention.start, mention.end)
        score = self._claims.scores.get(span)
        self._annotations.append(
            Annotation(
                span, identifier, mention.source, relations, parents, score and round(score, 3)
            )
        )
        self._winners.append(mention)
        self._local.add(identifier, mention.end)

    def _match_name(self, span: Span, candidates: tuple[str, ...]) -> None:
        if any(self._claims.taken[slice(*span)]):
            return
        explained = {found: self._local.explain(found, span[0]) for found in candidates}
        supported = [found for found in candidates if self._supports(explained[found], span)]
        for found in candidates:
            mention = Mention(*span, found, "KG", "name of a fact's tail")
            if found not in supported:
                self._claims.reject(mention, "no nearby entity has a fact that leads to it")
            elif len(supported) > 1:
                self._claims.reject(mention, "the facts lead to several entities of this name")
            elif self._claims.propose(mention):
                self._annotate(mention, explained[found])

    def _supports(self, explanations: list[tuple[str, str]], span: Span) -> bool:
        """A repeat, the subject or a close parent supports any name; a far one, a long name."""
        start, end = span
        for relation, parent in explanations:
            is_near = start - (self._local.last_seen(parent, start) or 0) <= NEARBY_TOKENS
            is_forward = not relation.startswith(REVERSE)
            is_enough = (
                relation == REFLEXIVE
                or parent == self._document.id
                or (is_near and is_forward)
                or (end - start > 1 and (is_near or is_forward))
            )
            # `German` before a noun is a nationality, although it spells the name of a language.
            if is_enough and relation not in self._graph.schema.languages:
                return True
        return False

    def _match_literal(self, span: Span, written: WrittenDate | WrittenQuantity) -> None:
        if self._claims.taken[span[0]]:
            # `explain` shows the mention that holds these words.
            return
        context, local, graph = (
            Context(self._document, span, self._entity_at),
            self._local,
            self._graph,
        )
        if isinstance(written, WrittenDate):
            proposer, matches = "date", list(date_matches(written, context, local, graph))
        else:
            proposer = "quantity"
            matches = list(quantity_matches(written, context, local, graph, self._document))
        if (
            not matches
            and graph.policy.reaches_far
            and (identifier := value_ahead(written, context, graph))
        ):
            if self._claims.propose(mention := Mention(*span, identifier, "KG", proposer)):
                self._annotate(mention, [])
            return
        if not matches:
            rule = "agrees with no fact of an entity that may be its parent"
            self._claims.reject(Mention(*span, None, "KG", proposer), rule)
            return
        allowed = [match for match in matches if match.objection is None]
        best = max(allowed, key=lambda match: match.cued, default=None)
        for match in matches:
            if best is None or match.id != best.id:
                rule = match.objection or "another fact fits better"
                mention = Mention(*match.span, match.id, "KG", proposer)
                self._claims.reject(mention, rule, (match.relation, match.parent))
        if best and self._claims.propose(mention := Mention(*best.span, best.id, "KG", proposer)):
            if isinstance(written, WrittenDate) and written.precision < DAY:
                # Many facts share a year, and only those that the sentence is about explain it.
                edges = [(found.relation, found.parent) for found in allowed if found.id == best.id]
                nearest = set(islice(dict.fromkeys(parent for _, parent in edges), MAX_PARENTS))
                self._annotate(mention, [e for e in dict.fromkeys(edges) if e[1] in nearest])
            else:
                self._annotate(mention, self._local.explain(best.id, span[0]))
