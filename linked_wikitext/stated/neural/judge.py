"""The judge itself. Importing this file loads neither torch nor transformers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from linked_wikitext.core.corpus import Record
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.judge import Judge
from linked_wikitext.stated.neural.question import QUESTION_VERSION, ask, label_in_claim
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.files import file_digest
from linked_wikitext.util.paths import PACKAGE_DATA

if TYPE_CHECKING:
    from linked_wikitext.stated.neural.network import Entailer

HEAD_FILE = PACKAGE_DATA / "neural-judge.safetensors"


class NeuralJudge(Judge):
    key = f"{QUESTION_VERSION}-{file_digest(HEAD_FILE)[:12]}"
    is_heavy = True

    @classmethod
    def check(cls) -> None:
        _network()

    def scores(self, record: Record, candidates: Sequence[CandidateFact]) -> list[float]:
        """A batch holds one record's questions, so that no other record can move a score."""
        network, kb = _network(), self.graph.kb
        return network.probabilities(
            [
                ask(record, each, label_in_claim(kb, each.relation), network.split)
                for each in candidates
            ]
        )


def _network() -> "Entailer":
    require_extra("judge", "torch", "transformers", "safetensors")
    from linked_wikitext.stated.neural.loading import fitted_network, model_folder

    return fitted_network(HEAD_FILE, model_folder())
