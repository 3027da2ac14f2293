"""The columns of the fact-completion table: runs, and Hugging Face causal language models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor

from linked_wikitext.core.corpus import START
from linked_wikitext.core.document import Link
from linked_wikitext.kglm.data.batches import EntitySpan
from linked_wikitext.kglm.data.world import Name
from linked_wikitext.kglm.evaluation.fact_prompts import FactPrompt
from linked_wikitext.kglm.evaluation.fact_table import TOP, Attempt
from linked_wikitext.kglm.generation.completion import continue_prompt, join_tokens
from linked_wikitext.kglm.generation.prompts import Prompt, link_prompt
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.pretrained.backbone import in_batches
from linked_wikitext.kglm.pretrained.growing import Start, grow
from linked_wikitext.kglm.pretrained.model import Draft, PretrainedKGLM
from linked_wikitext.kglm.pretrained.writing import written_text
from linked_wikitext.kglm.run import Run
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.hub import load_causal_model

_PIECES_A_WORD, _SPARE_PIECES = 3, 40
"""An answer is cut off only past these, which leave room for a very long name."""
_PIECES_A_BATCH = 512


@dataclass
class WordSystem:
    label: str
    run: Run
    model: LanguageModel
    anchors: Anchors | None
    links: bool
    """Whether our linker finds the entity, or the prompt gives it."""

    def _prompt(self, prompt: FactPrompt) -> Prompt:
        if self.links:
            return link_prompt(
                join_tokens(prompt.prefix),
                self.run.world,
                self.run.config.settings,
                anchors=self.anchors,
            )
        start, end = prompt.entity_indices
        return Prompt((START, *prompt.prefix), (EntitySpan(start + 1, end + 1, prompt.entity_id),))

    def answers(self, attempts: Sequence[Attempt]) -> list[Name]:
        begun, found = lru_cache(1)(self._prompt), []
        best = lru_cache(1)(lambda prompt: self.model.predict(*begun(prompt)).best(TOP))
        for prompt, rank, length in attempts:
            if length == 1:
                words = [self.model.vocabulary.words[word] for word, _ in best(prompt)]
                found.append(tuple(words[rank : rank + 1]))
            else:
                tokens = continue_prompt(self.model, begun(prompt), length, rank).tokens
                found.append(tokens[len(begun(prompt).tokens) :])
        return found


@dataclass
class PieceSystem:
    """As with a Hugging Face model, each likely first piece is finished greedily."""

    label: str
    model: PretrainedKGLM
    links: bool

    def answers(self, attempts: Sequence[Attempt]) -> list[Name]:
        starts = [self._start(attempt.prompt) for attempt in attempts]

        def choose(number: int, draft: Draft) -> int | None:
            start, attempt = starts[number], attempts[number]
            if not (written := len(draft.pieces) - len(start.pieces)):
                return int(draft.next_piece().topk(TOP).indices[attempt.rank])
            if _is_done(attempt, written_text(start, draft), written):
                return None
            piece = int(draft.next_piece().argmax())
            return None if piece == self.model.backbone.end else piece

        texts = {n: written_text(starts[n], draft) for n, draft in grow(starts, choose)}
        return [tuple(tokenize(texts[n])[: each.length]) for n, each in enumerate(attempts)]

    def _start(self, prompt: FactPrompt) -> Start:
        text, (start, end) = join_tokens(prompt.prefix), prompt.entity_indices
        stop = len(join_tokens(prompt.prefix[:end]))
        link = Link(stop - len(join_tokens(prompt.prefix[start:end])), stop, id=prompt.entity_id)
        return Start(self.model, text, None if self.links else link)


class HuggingFaceSystem:
    """The model's tokens are pieces of words, so each likely first piece is finished greedily."""

    def __init__(self, name: str, device: torch.device) -> None:
        require_extra("backbone", "transformers")
        self.label = name
        remedy = "Name a run folder, a causal model on the Hugging Face Hub, or a folder with one."
        model, self._tokenizer = load_causal_model(name, "baseline", remedy)
        self._model = (model.float() if device.type == "cpu" else model).to(device)

    def answers(self, attempts: Sequence[Attempt]) -> list[Name]:
        prompts = [self._tokenizer(join_tokens(each.prompt.prefix)).input_ids for each in attempts]
        found: dict[int, Name] = {}
        for places in in_batches([len(each) + _PIECES_A_WORD for each in prompts], _PIECES_A_BATCH):
            texts = self._continued([prompts[n] for n in places], [attempts[n] for n in places])
            for place, text in zip(places, texts, strict=True):
                found[place] = tuple(tokenize(text)[: attempts[place].length])
        return [found[place] for place in range(len(attempts))]

    @torch.no_grad()
    def _continued(self, prompts: list[list[int]], attempts: list[Attempt]) -> list[str]:
        padding, width = self._tokenizer.eos_token_id or 0, max(map(len, prompts))
        inputs, mask = (
            torch.tensor(rows, device=self._model.device)
            for rows in (
                [[padding] * (width - len(each)) + each for each in prompts],
                [[0] * (width - len(each)) + [1] * len(each) for each in prompts],
            )
        )

        def texts(rows: Tensor) -> list[str]:
            return list(self._tokenizer.batch_decode(rows[:, width:], skip_special_tokens=True))

        def force_ranks(rows: Tensor, scores: Tensor) -> Tensor:
            if rows.shape[1] > width:
                return scores
            ranks = rows.new_tensor([[each.rank] for each in attempts])
            return scores.scatter(1, scores.topk(TOP).indices.gather(1, ranks), torch.inf)

        def are_done(rows: Tensor, *_: object, **__: object) -> Tensor:
            pairs = zip(attempts, texts(rows), strict=True)
            return rows.new_tensor(
                [_is_done(*each, rows.shape[1] - width) for each in pairs]
            ).bool()

        finished = self._model.generate(
            inputs,
            attention_mask=mask,
            do_sample=False,
            max_new_tokens=_PIECES_A_WORD * max(each.length for each in attempts) + _SPARE_PIECES,
            logits_processor=[force_ranks],
            stopping_criteria=[are_done],
            pad_token_id=padding,
        )
        return texts(finished)


def _is_done(attempt: Attempt, text: str, pieces: int) -> bool:
    """Only one more word shows that the last is whole."""
    most = _PIECES_A_WORD * attempt.length + _SPARE_PIECES
    return len(tokenize(text)) > attempt.length or pieces >= most
