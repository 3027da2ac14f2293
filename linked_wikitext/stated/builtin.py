"""The built-in judge."""

from collections.abc import Sequence

from linked_wikitext.core.corpus import Record
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.judge import Judge


class BuiltinJudge(Judge):
    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> list[float]:
        """The nearer the ends, the likelier. The fitted model takes this baseline's place."""
        return [16 / (16 + abs(each.subject.span[0] - each.object.span[0])) for each in candidates]
