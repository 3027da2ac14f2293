"""What `check` says of a document."""

from typing import Literal, get_args

from msgspec import Struct

from linked_wikitext.core.document import Span

Verdict = Literal["contradicted", "supported", "unknown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class Claim(Struct, frozen=True, kw_only=True):
    """A claim runs in the graph's own direction. Its offsets count the text's characters."""

    verdict: Verdict
    subject: str
    relation: str
    object: str
    """This is what the text says: an id, or in quotes a name that the graph lacks."""
    graph_objects: tuple[str, ...]
    """These are the values that the graph gives this subject for this relation."""
    denied: bool
    sentence: str
    sentence_offsets: Span
    subject_offsets: Span
    object_offsets: Span
    score: float


class CheckResult(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str
    claims: tuple[Claim, ...]
    crowded_sentences: int = 0
    """This many sentences had more pairs of mentions than were read."""
    error: str | None = None
    """This says why the document could not be read."""
    version: int

    def having(self, verdict: Verdict) -> list[Claim]:
        return [each for each in self.claims if each.verdict == verdict]
