"""A fact that agrees with a written date or amount."""

from msgspec import Struct

from linked_wikitext.core.document import Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.expansion.context import Context
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity


class ValueMatch(Struct, frozen=True, gc=False):
    span: Span
    id: str
    relation: str
    parent: str
    cued: bool
    """Whether the sentence's words point to this fact."""
    objection: str | None
    """The rule against it, if there is one."""


def value_ahead(
    written: WrittenDate | WrittenQuantity, context: Context, graph: Graph
) -> str | None:
    """This value, of an entity that the sentence names later: `2,702 m is the length of X`."""
    for entity in filter(None, map(graph.kb.entity, context.following())):
        if isinstance(written, WrittenDate):
            ids = (date.id for _, date in entity.dates if written.agrees_with(date))
        else:
            ids = (each.id for _, each in entity.quantities if float(each.amount) == written.amount)
        if found := next(ids, None):
            return found
    return None
