"""The adapter for EleutherAI's lm-evaluation-harness, which needs the `harness` extra."""

from collections.abc import Sequence
from typing import Any

from lm_eval.api.model import LM

from linked_wikitext.kglm.generation.sampling import MOST_TOKENS, Sampling
from linked_wikitext.kglm.pretrained.growing import Start
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.scoring import are_greedy, log_probabilities, scored_text
from linked_wikitext.kglm.pretrained.writing import write_until

_USUAL_TOKENS = 256


class HarnessModel(LM):  # type: ignore[misc]
    """Give one as the `model` of `lm_eval.simple_evaluate`."""

    def __init__(self, model: PretrainedKGLM) -> None:
        super().__init__()
        self._model = model

    def loglikelihood(self, requests: Sequence[Any]) -> list[tuple[float, bool]]:
        texts = [scored_text(Start(self._model, each.args[0]), each.args[1]) for each in requests]
        return list(zip(log_probabilities(texts), are_greedy(texts), strict=True))

    def loglikelihood_rolling(self, requests: Sequence[Any]) -> list[float]:
        texts = [scored_text(Start(self._model, ""), each.args[0]) for each in requests]
        return log_probabilities(texts)

    def generate_until(self, requests: Sequence[Any]) -> list[str]:
        starts, samplings, stops = [], [], []
        for number, (text, options) in enumerate(each.args for each in requests):
            until = options.get("until") or []
            stops.append([until] if isinstance(until, str) else until)
            sampling = Sampling(
                max_tokens=min(options.get("max_gen_toks", _USUAL_TOKENS), MOST_TOKENS),
                temperature=options.get("temperature", 1.0) if options.get("do_sample") else 0.0,
                top_p=options.get("top_p", 1.0),
                seed=number,
            )
            starts.append(Start(self._model, text))
            samplings.append(sampling)
        return write_until(starts, samplings, stops)
