"""A fact that agrees with a written date or amount."""

from msgspec import Struct

from linked_wikitext.core.document import Span


class Finding(Struct, frozen=True, gc=False):
    span: Span
    id: str
    relation: str
    parent: str
    cued: bool
    """Whether the sentence's words point to this fact."""
    objection: str | None
    """The rule against it, if there is one."""
