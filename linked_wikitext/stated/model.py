"""The judge's transformer, run by onnxruntime."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from linked_wikitext.stated.question import Question, encode
from linked_wikitext.util.errors import LinkedWikitextError

TOKENIZER, WEIGHTS, CPU_GRAPH, GPU_GRAPH = "tokenizer.json", "weights.bin", "cpu.onnx", "gpu.onnx"
CPU, GPU = "CPUExecutionProvider", "CUDAExecutionProvider"

_INPUTS_IN_GPU_BATCH = 256
_REMEMBERED = 1 << 14


class Answer(NamedTuple):
    """These are the probabilities that a premise denies its claim, states it, or does neither."""

    denied: float
    stated: float
    unstated: float


class JudgeModel:
    def __init__(self, folder: Path, graph: str, provider: str) -> None:
        options = onnxruntime.SessionOptions()
        # A build runs a worker on each core.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(folder / graph, options, [provider])
        except Exception as error:  # Neither library's errors have a narrower base.
            raise LinkedWikitextError(
                f"The judge in {folder} cannot be loaded ({error}). Install linked-wt2 again."
            ) from error
        # The CPU's graph rounds a whole batch to one scale, so there each input runs alone.
        self._batch = _INPUTS_IN_GPU_BATCH if graph == GPU_GRAPH else 1
        self._split = lru_cache(_REMEMBERED)(lambda text: self._tokenizer.encode(text).ids)

    @property
    def is_on_gpu(self) -> bool:
        return GPU in self._session.get_providers()

    def probabilities(self, questions: Sequence[Question]) -> list[float]:
        """For each question, the probability that its premise states its claim."""
        return [answer.stated for answer in self.answers(questions)]

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        inputs = [encode(each, self._split) for each in questions]
        found: dict[tuple[int, ...], Answer] = {}
        for _, group in groupby(sorted(dict.fromkeys(inputs), key=len), len):
            alike = list(group)
            for start in range(0, len(alike), self._batch):
                batch = alike[start : start + self._batch]
                [classes] = self._session.run(None, {"pieces": np.array(batch, np.int64)})
                found.update(zip(batch, map(Answer._make, classes.tolist()), strict=True))
        return [found[each] for each in inputs]


@cache
def load_model(folder: Path) -> JudgeModel:
    """The model runs on a GPU if onnxruntime-gpu is installed and finds one."""
    has_cuda = GPU in onnxruntime.get_available_providers()
    if has_cuda and (model := JudgeModel(folder, GPU_GRAPH, GPU)).is_on_gpu:
        return model
    return JudgeModel(folder, CPU_GRAPH, CPU)
