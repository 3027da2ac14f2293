"""The built-in judge: a small entailment model reads each candidate against its sentence."""

from collections.abc import Sequence

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.mentions.choice import read_weights
from linked_wikitext.stated.calibration import calibrated, crowding_of, features
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.judge import Judge
from linked_wikitext.stated.question import ask, predicate_of, relation_words
from linked_wikitext.stated.screen import screened
from linked_wikitext.util.files import file_digest
from linked_wikitext.util.paths import PACKAGE_DATA

FOLDER = PACKAGE_DATA / "judge"
SCREEN, CALIBRATION = FOLDER / "screen.json", FOLDER / "calibration.json"


class BuiltinJudge(Judge):
    # The screen is fitted anew to each transformer, so its digest stands for that too.
    key = f"3-{file_digest(SCREEN)[:12]}-{file_digest(CALIBRATION)[:12]}"

    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> list[float]:
        weights = read_weights(SCREEN)
        rejected = [screened(record, each, weights) for each in candidates]
        questions = [
            ask(record, each, predicate_for(self.graph, each.relation))
            for each, score in zip(candidates, rejected, strict=True)
            if score is None
        ]
        # The import takes a tenth of a second, which a command that judges nothing is spared.
        from linked_wikitext.stated.model import load_model

        answers = iter(load_model(FOLDER).probabilities(questions))
        crowding, shifts = crowding_of(record), read_weights(CALIBRATION)
        return [
            calibrated(next(answers), features(record, each, crowding), shifts)
            if score is None
            else score
            for each, score in zip(candidates, rejected, strict=True)
        ]


@memoised
def predicate_for(graph: Graph, relation: str) -> str:
    return predicate_of(relation_words(graph.kb, relation))
