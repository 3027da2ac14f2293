"""The frozen language model, and the hidden states that the heads read from it."""

from collections.abc import Sequence
from inspect import signature
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from linked_wikitext.kglm.pretrained.tokenizer import Tokenizer
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.hub import load_pretrained, model_digest

LIKELIEST = 32
"""The word head may reweigh this many of the likeliest next pieces."""

_LONGEST_WINDOW = 1024
_REMEDY = "Name `lstm`, a causal model on the Hugging Face Hub, or a folder with one."


class States(NamedTuple):
    """Row t is what the backbone holds before piece t. One more row follows the last piece."""

    middle: Tensor
    """This layer lies two thirds of the way up, and knows more than the next piece."""
    last: Tensor
    likeliest: Tensor
    log_probs: Tensor
    """Its columns are the likeliest pieces, then all others together, then the text's own piece."""

    def rows(self, span: slice) -> "States":
        return States(*(part[span] for part in self))


class Readout(NamedTuple):
    states: States
    following: Tensor
    """This is the log probability of each piece of the vocabulary after the text's end."""
    memory: Any


def join_states(parts: Sequence[States]) -> States:
    return States(*map(torch.cat, zip(*parts, strict=True)))


class FrozenBackbone:
    def __init__(self, source: str, device: torch.device, remedy: str = _REMEDY) -> None:
        require_extra("backbone", "transformers")
        model, tokenizer = load_pretrained(source, "AutoModelForCausalLM", "backbone", remedy)
        marks = [
            each for each in (tokenizer.bos_token_id, tokenizer.eos_token_id) if each is not None
        ]
        if not (marks and hasattr(tokenizer, "backend_tokenizer")):
            raise LinkedWikitextError(
                f"The backbone {source!r} has no fast tokenizer with a token that begins or ends "
                f"a text. {_REMEDY}"
            )
        self.source, self.device = source, device
        self.digest = model_digest(model, tokenizer)
        self.tokenizer = Tokenizer(tokenizer)
        self.start, self.end = marks[0], marks[-1]
        # Narrow numbers are slower on most CPUs.
        self._model = (model.float() if device.type == "cpu" else model).to(device)
        self._model.requires_grad_(False)
        config = model.config.get_text_config()
        self._window = min(getattr(config, "max_position_embeddings", 1 << 20), _LONGEST_WINDOW)
        output = model.get_output_embeddings()
        self.piece_vectors: Tensor = output.weight.detach()
        self.widths: tuple[int, int] = config.hidden_size, output.weight.shape[1]
        # transformers 5 renamed it.
        is_renamed = "cache" in signature(model.forward).parameters
        self._memory_key = "cache" if is_renamed else "past_key_values"
        output.register_forward_pre_hook(self._keep_last)

    def read(self, pieces: Sequence[int]) -> Readout:
        parts, row = [], 0
        while row <= len(pieces):
            start = self._window_start(row)
            stop = min(start + self._window // 2 * 2, len(pieces) + 1)
            inputs = [self.start, *pieces[start : stop - 1]]
            last = self._run(inputs, [*pieces[row:stop], self.end][: stop - row])
            parts.append(last.states)
            row = stop
        return last._replace(states=join_states(parts))

    def read_on(self, pieces: Sequence[int], memory: Any) -> Readout:
        """Return the last row. `memory` is the cache of all earlier pieces, and is used up."""
        start = self._window_start(len(pieces))
        if memory is None or start != self._window_start(len(pieces) - 1):
            return self._run([self.start, *pieces[start:]], [self.end])
        return self._run(pieces[-1:], [self.end], memory)

    def _window_start(self, row: int) -> int:
        """A text longer than the window is read in windows that overlap by half."""
        half = self._window // 2
        return max(row // half - 1, 0) * half

    @torch.no_grad()
    def _run(self, inputs: Sequence[int], own: Sequence[int], memory: Any = None) -> Readout:
        """Return the states of the last rows, one for each of the `own` pieces that follow them."""
        output = self._model(
            torch.tensor([inputs], device=self.device),
            use_cache=True,
            output_hidden_states=True,
            **{self._memory_key: memory},
        )
        rows = slice(-len(own), None)
        middle = output.hidden_states[2 * len(output.hidden_states) // 3][0, rows].float()
        log_probs = output.logits[0, rows].float().log_softmax(1)
        following = log_probs[-1].clone()
        of_own = log_probs.gather(1, torch.tensor(own, device=self.device)[:, None])
        best = log_probs.topk(min(LIKELIEST, log_probs.shape[1] - 1))
        others = log_probs.scatter_(1, best.indices, -torch.inf).logsumexp(1, keepdim=True)
        states = States(
            (normalize(middle) * middle.shape[1] ** 0.5).half(),
            self._last[0, rows].half(),
            best.indices.int(),
            torch.cat([best.values, others, of_own], 1),
        )
        return Readout(states, following, output.get(self._memory_key))

    def first_piece_log_probs(self, states: States, rows: Tensor, pieces: Tensor) -> Tensor:
        """Recover any piece's log probability at a row, from its logit and the likeliest's."""
        (rows, row_of), (pieces, piece_of) = (
            each.unique(return_inverse=True) for each in (rows, pieces)
        )
        last = states.last[rows].float()
        best = (last * self.piece_vectors[states.likeliest[rows, 0]].float()).sum(1)
        logits = last @ self.piece_vectors[pieces].float().T
        return (logits + (states.log_probs[rows, 0] - best)[:, None])[row_of, piece_of]

    def _keep_last(self, _: object, inputs: tuple[Tensor]) -> None:
        self._last = inputs[0]
