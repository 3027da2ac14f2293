"""Which proposals stand when they compete: editors, then the linker, then coreference."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf

from linked_wikitext.core.document import Cluster, Document, Mention, Rejection, ScoredCluster, Span
from linked_wikitext.core.schema import Schema
from linked_wikitext.lang.en.word_lists import (
    ARTICLES,
    CONJUNCTIONS,
    POSSESSIVES,
    PREPOSITIONS,
    TITLES,
    is_empty_mention,
)
from linked_wikitext.mentions.rules import Rule

_MAX_REFERENCE_TOKENS = 4


class Claims:
    """The mentions that hold their tokens, and the proposals that lost."""

    def __init__(self, document: Document, schema: Schema) -> None:
        self._document = document
        self._schema = schema
        self._holders: dict[int, Mention] = {}
        self.taken = bytearray(len(document.tokens))
        self.mentions: list[Mention] = []
        self.rejections: list[Rejection] = []
        self.scores: dict[Span, float] = {}
        """These are the scores of the linker's and the resolver's mentions that stand."""

    def propose(self, mention: Mention) -> bool:
        """Keep the mention unless a rule drops it."""
        if rule := self.objection(mention):
            self.reject(mention, rule)
            return False
        self._hold(mention)
        self.mentions.append(mention)
        return True

    def reserve(self, mention: Mention, rule: str) -> None:
        """Drop the mention, but keep weaker evidence off its words."""
        self.reject(mention, rule)
        if not any(self.taken[mention.start : mention.end]):
            self._hold(mention)

    def reject(self, mention: Mention, rule: str, fact: tuple[str, str] | None = None) -> None:
        self.rejections.append(Rejection(mention, rule, fact))

    def objection(self, mention: Mention) -> str | None:
        """The rule that forbids this mention, if one does."""
        start, end = mention.start, mention.end
        if (clash := self.taken.find(1, start, end)) >= 0:
            holder = self._holders[clash]
            return f"overlaps a {holder.source} mention ({holder.proposer})"
        ends = self._document.sentence_ends
        if end > ends[bisect_right(ends, start)]:
            return "crosses a sentence end"
        if mention.source != "KG" and not self._schema.is_item(mention.id or ""):
            return "is not an item"
        if is_empty_mention(self._document.tokens[start:end]):
            return "is a bare article or punctuation"
        return None

    def _hold(self, mention: Mention) -> None:
        for position in range(mention.start, mention.end):
            self.taken[position] = 1
            self._holders[position] = mention


def settle(
    document: Document,
    mentions: Sequence[Mention],
    clusters: Iterable[Cluster],
    threshold: float,
    schema: Schema,
) -> Claims:
    """Apply the precedence to everything but string matches, which need the local graph."""
    claims = Claims(document, schema)
    for mention in sorted(mentions, key=_strength):
        if mention.id is None and mention.source == "WIKI":
            claims.reserve(mention, "leads to no item in the knowledge base")
        elif mention.id is None and mention.score >= threshold:
            claims.reserve(mention, "names something outside the knowledge base")
        elif mention.id is None:
            claims.reject(mention, "has no candidate")
        elif mention.source == "NEL" and mention.score < threshold:
            claims.reject(mention, f"scores under the threshold of {threshold}")
        elif mention.source == "WIKI" and (rule := claims.objection(mention)):
            claims.reserve(mention, rule)
        elif claims.propose(mention) and mention.source == "NEL":
            claims.scores[mention.start, mention.end] = mention.score
    named = {(mention.start, mention.end): mention.id for mention in claims.mentions}
    for cluster in clusters:
        _spread(document, cluster, named, claims)
    return claims


def _strength(mention: Mention) -> tuple[bool, float, int, int]:
    return mention.source != "WIKI", -mention.score, mention.start - mention.end, mention.start


def _spread(
    document: Document, cluster: Cluster, named: dict[Span, str | None], claims: Claims
) -> None:
    """Give a cluster's other spans the entity that most of its names have.

    Each scores no higher than the surest of those names, or than the resolver says.
    """
    own_scores: dict[Span, float] = {}
    if isinstance(cluster, ScoredCluster):
        own_scores = dict(zip(cluster.spans, cluster.scores, strict=True))
        cluster = cluster.spans
    cores = {span: span if span in named else _core(document, span) for span in cluster}
    votes = Counter(named[core] for core in cores.values() if core in named)
    if not votes:
        return
    [(identifier, _)] = votes.most_common(1)
    # An editor's link has no score, and so sets no bound.
    bound = max(claims.scores.get(c, inf) for c in cores.values() if named.get(c) == identifier)
    for (start, end), core in cores.items():
        if core in named:
            continue
        score = min(bound, own_scores.get((start, end), inf))
        end = _without_possessive(document.tokens, start, end)
        mention = Mention(start, end, identifier, "COREF", Rule.COREFERENCE)
        if _is_whole_phrase(document.tokens[start:end]):
            claims.reject(mention, "is a whole phrase, not a reference")
        elif claims.propose(mention) and score < inf:
            claims.scores[start, end] = score


def _core(document: Document, span: Span) -> Span:
    """`York` for `the York 's` and `Ada` for `Lady Ada`; `the mayor of York` is not `York`."""
    start, end = span
    tokens = document.tokens
    while end - start > 1 and (tokens[start].lower() in ARTICLES or tokens[start] in TITLES):
        start += 1
    return start, _without_possessive(tokens, start, end)


def _without_possessive(tokens: Sequence[str], start: int, end: int) -> int:
    return end - 1 if end - start > 1 and tokens[end - 1] in POSSESSIVES else end


def _is_whole_phrase(tokens: Sequence[str]) -> bool:
    return len(tokens) > _MAX_REFERENCE_TOKENS or any(
        token in PREPOSITIONS or token in CONJUNCTIONS or token == "," for token in tokens[1:]
    )
