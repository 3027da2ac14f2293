"""A fact that agrees with a written date or amount."""

from dataclasses import dataclass

from linked_wikitext.document import Span


@dataclass(frozen=True, slots=True)
class Finding:
    span: Span
    id: str
    relation: str
    parent: str
    cued: bool
    """Whether the sentence's words point to this fact."""
    objection: str | None
    """The rule against it, if there is one."""
