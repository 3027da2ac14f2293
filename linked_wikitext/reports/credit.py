"""What a card says of the graph behind a corpus. It claims no licence that nobody gave."""

import re
from typing import NamedTuple

from linked_wikitext.core.graph import schema_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.store.layout import Origin
from linked_wikitext.store.reader import Store
from linked_wikitext.util.printable import one_line

# `.`, `:` and `@` are escaped only where they would start an automatic link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|#~&$!@]|:(?=//)|(?<=www)\.")


class GraphCredit(NamedTuple):
    """These words name a graph and its terms, in Markdown."""

    name: str
    terms: str

    @property
    def is_wikidata(self) -> bool:
        return self == WIKIDATA_CREDIT


WIKIDATA_CREDIT = GraphCredit("Wikidata", "The ids, names and facts are from Wikidata, under CC0.")


def credit_for(kb: KnowledgeBase | None) -> GraphCredit:
    if kb and not schema_of(kb).is_own:
        return WIKIDATA_CREDIT
    origin = (isinstance(kb, Store) and kb.summary.origin) or Origin()
    name = f"the graph {escaped(origin.name)}" if origin.name else "a knowledge graph"
    terms = escaped(origin.license) if origin.license else "its owner's terms"
    return GraphCredit(name, f"The ids, names and facts are from {name}, under {terms}.")


def escaped(text: str) -> str:
    """Text that stays text, and on one line, in Markdown and in a terminal."""
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))
