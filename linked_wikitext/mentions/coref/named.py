"""Which of a document's names stand for the same referent."""

from collections.abc import Sequence

from linked_wikitext.core.document import Document, Mention
from linked_wikitext.core.graph import Graph
from linked_wikitext.mentions.choice import LIKELY
from linked_wikitext.mentions.coref.referents import NO_PERSON, Referent, describe
from linked_wikitext.mentions.rules import NAMES_OF_SUBJECT

Named = dict[int, tuple[Referent, int]]
"""This maps the position at which a name starts to its referent and its end."""


def named_referents(
    document: Document, names: Sequence[Mention], subject: Referent | None, graph: Graph
) -> Named:
    # The live site is asked for all the types' names at once.
    entities = map(graph.kb.entity, filter(None, dict.fromkeys(each.id for each in names)))
    graph.named([kind for one in entities if one for kind in one.tails(graph.schema.type_relation)])
    tokens, titles = document.tokens, {link.start: link.title for link in document.links}
    by_id = {subject.id: subject} if subject and subject.id else {}
    # People with no id are known by their words, so that `Smith` finds `John Smith`.
    by_words: dict[tuple[str, ...], Referent] = {}
    named: Named = {}
    for mention in names:
        identifier = mention.id if mention.score >= LIKELY else None
        words = tokens[mention.start : mention.end]
        if subject and mention.proposer in NAMES_OF_SUBJECT and mention.score >= LIKELY:
            referent: Referent | None = subject
        elif (referent := by_id.get(identifier or "")) is None:
            referent = by_words.get(words)
            if referent is None and len(words) > 1:
                referent = by_words.get((words[0], words[-1]))
            if referent is None or (identifier and referent.id):
                referent = describe(document, mention, identifier, titles.get(mention.start), graph)
            elif identifier:
                referent.nature = describe(document, mention, identifier, None, graph).nature
        assert referent is not None
        if identifier:
            referent.id, by_id[identifier] = identifier, referent
            if referent.named is None or mention.source == "WIKI":
                referent.named = mention.start, mention.end
        referent.learn_from_context(document, mention)
        by_words[words] = referent
        if referent.nature != NO_PERSON and len(words) > 1:
            by_words[words[:1]] = by_words[words[-1:]] = by_words[words[0], words[-1]] = referent
        named[mention.start] = referent, mention.end
    return named
