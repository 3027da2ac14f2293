"""The frozen language model, and the hidden states that the heads read from it."""

from collections.abc import Iterator, Sequence
from inspect import signature
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from linked_wikitext.kglm.pretrained.tokenizer import Pieces, Tokenizer
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.hub import load_causal_model, model_digest

LIKELIEST = 32
"""The word head may reweigh this many of the likeliest next pieces."""

_LONGEST_WINDOW = 1024
_PIECES_A_BATCH = 1024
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


class Cache(NamedTuple):
    """This holds the keys and values of a batch, and which of its columns are no padding."""

    memory: Any
    mask: Tensor

    def of_texts(self, places: Sequence[int]) -> "Cache | None":
        """Keep these texts alone. A cache that cannot do so is dropped, and they are read anew."""
        if len(places) == len(self.mask):
            return self
        if not hasattr(self.memory, "reorder_cache"):
            return None
        kept = torch.tensor(places, device=self.mask.device)
        self.memory.reorder_cache(kept)
        return Cache(self.memory, self.mask[kept])


class _Window(NamedTuple):
    inputs: Pieces
    own: Pieces
    """These pieces follow the last inputs, one each. Only those rows are kept."""


def join_states(parts: Sequence[States]) -> States:
    return States(*map(torch.cat, zip(*parts, strict=True)))


def in_batches(sizes: Sequence[int], most: int = _PIECES_A_BATCH) -> Iterator[list[int]]:
    """Group the places of texts of like size, so that a padded batch has at most `most` pieces."""
    batch: list[int] = []
    for place in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[place] > most:
            yield batch
            batch = []
        batch.append(place)
    if batch:
        yield batch


class FrozenBackbone:
    def __init__(self, source: str, device: torch.device, remedy: str = _REMEDY) -> None:
        require_extra("backbone", "transformers")
        model, tokenizer = load_causal_model(source, "backbone", remedy)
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
        self._config, output = config, model.get_output_embeddings()
        self.piece_vectors: Tensor = output.weight.detach()
        self._piece_biases: Tensor | None = output.bias
        self.widths: tuple[int, int] = config.hidden_size, output.weight.shape[1]
        self._arguments = signature(model.forward).parameters
        output.register_forward_pre_hook(self._keep_last)

    def read(self, pieces: Sequence[int]) -> Readout:
        return self.read_batch([pieces])[0][0]

    def read_batch(
        self, texts: Sequence[Sequence[int]], scored_rows: int = _LONGEST_WINDOW
    ) -> tuple[list[Readout], Cache]:
        """Return each text's rows, and the cache with which `read_on` goes on from them.

        Logits are costly, so rows before the last `scored_rows` may have zeros for their scores.
        """
        windows = [list(self._windows(text)) for text in texts]
        lasts, cache = self._run([each[-1] for each in windows], None, scored_rows)
        readouts = []
        for (*earlier, _), last in zip(windows, lasts, strict=True):
            parts = [self._run([window])[0][0].states for window in earlier]
            readouts.append(last._replace(states=join_states([*parts, last.states])))
        return readouts, cache

    def read_on(
        self, texts: Sequence[Sequence[int]], cache: Cache | None
    ) -> tuple[list[Readout], Cache]:
        """Return each text's last row. `cache` has all but their last pieces, and is used up."""
        starts = [self._window_start(len(text)) for text in texts]
        earlier_starts = [self._window_start(len(text) - 1) for text in texts]
        if cache is None or cache.memory is None or starts != earlier_starts:
            wholes = ((self.start, *text[at:]) for text, at in zip(texts, starts, strict=True))
            return self._run([_Window(inputs, (self.end,)) for inputs in wholes])
        return self._run([_Window((text[-1],), (self.end,)) for text in texts], cache)

    def _windows(self, pieces: Sequence[int]) -> Iterator[_Window]:
        row = 0
        while row <= len(pieces):
            start = self._window_start(row)
            stop = min(start + self._window // 2 * 2, len(pieces) + 1)
            own = (*pieces[row:stop], self.end)[: stop - row]
            yield _Window((self.start, *pieces[start : stop - 1]), own)
            row = stop

    def _window_start(self, row: int) -> int:
        """A text longer than the window is read in windows that overlap by half."""
        half = self._window // 2
        return max(row // half - 1, 0) * half

    @torch.no_grad()
    def _run(
        self,
        windows: Sequence[_Window],
        cache: Cache | None = None,
        scored_rows: int = _LONGEST_WINDOW,
    ) -> tuple[list[Readout], Cache]:
        """The windows are padded on the left, so that the next pieces share a column."""
        width = max(len(each.inputs) for each in windows)
        padding = torch.tensor([width - len(each.inputs) for each in windows], device=self.device)
        inputs = [(self.start,) * (width - len(each.inputs)) + each.inputs for each in windows]
        mask = (torch.arange(width, device=self.device) >= padding[:, None]).long()
        if cache:
            mask = torch.cat([cache.mask, mask], 1)
        # transformers 5 renamed the cache in some models.
        memory_key = "cache" if "cache" in self._arguments else "past_key_values"
        options = {memory_key: cache and cache.memory, "attention_mask": mask}
        if "position_ids" in self._arguments:
            options["position_ids"] = (mask.cumsum(1) - 1).clamp(min=0)[:, -width:]
        self._scored_rows = min(scored_rows, max(len(each.own) for each in windows))
        output = self._model(
            torch.tensor(inputs, device=self.device),
            use_cache=True,
            output_hidden_states=True,
            **options,
        )
        middle = output.hidden_states[2 * len(output.hidden_states) // 3]
        readouts = []
        for number, (_, own) in enumerate(windows):
            rows = number, slice(-len(own), None)
            readouts.append(_readout(middle[rows], self._last[rows], output.logits[rows], own))
        return readouts, Cache(output.get(memory_key), mask)

    def first_piece_log_probs(self, states: States, rows: Tensor, pieces: Tensor) -> Tensor:
        """Recover any piece's log probability at a row, from its logit and the likeliest's."""
        (rows, row_of), (pieces, piece_of) = (
            each.unique(return_inverse=True) for each in (rows, pieces)
        )
        last, likeliest = states.last[rows].float(), states.likeliest[rows, 0]
        best = self._logits((last * self.piece_vectors[likeliest].float()).sum(1), likeliest)
        logits = self._logits(last @ self.piece_vectors[pieces].float().T, pieces)
        return (logits + (states.log_probs[rows, 0] - best)[:, None])[row_of, piece_of]

    def _logits(self, products: Tensor, pieces: Tensor) -> Tensor:
        """Phi adds a bias, Cohere and Granite scale their logits, and Gemma 2 caps them."""
        if self._piece_biases is not None:
            products = products + self._piece_biases[pieces]
        logits = products * (getattr(self._config, "logit_scale", None) or 1)
        logits = logits / (getattr(self._config, "logits_scaling", None) or 1)
        cap = getattr(self._config, "final_logit_softcapping", None)
        return (logits / cap).tanh() * cap if cap else logits

    def _keep_last(self, _: object, inputs: tuple[Tensor]) -> Tensor:
        """Keep what the output layer reads, and let it read only the rows that are scored."""
        self._last = inputs[0]
        return self._last[:, -self._scored_rows :]


def _readout(middle: Tensor, last: Tensor, logits: Tensor, own: Pieces) -> Readout:
    log_probs = logits.float().log_softmax(1)
    following = log_probs[-1].clone()
    of_own = log_probs.gather(1, torch.tensor(own[-len(logits) :], device=logits.device)[:, None])
    unscored = 0, 0, len(own) - len(logits), 0
    best = log_probs.topk(min(LIKELIEST, log_probs.shape[1] - 1))
    others = log_probs.scatter_(1, best.indices, -torch.inf).logsumexp(1, keepdim=True)
    states = States(
        (normalize(middle.float()) * middle.shape[1] ** 0.5).half(),
        last.half(),
        pad(best.indices.int(), unscored),
        pad(torch.cat([best.values, others, of_own], 1), unscored),
    )
    return Readout(states, following)
