"""The columns of the fact-completion table: runs, and Hugging Face causal language models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor

from linked_wikitext.core.corpus import START
from linked_wikitext.core.document import Link
from linked_wikitext.kglm.data.batches import EntitySpan
from linked_wikitext.kglm.evaluation.fact_prompts import FactPrompt
from linked_wikitext.kglm.evaluation.fact_table import TOP
from linked_wikitext.kglm.generation.completion import continue_prompt, join_tokens
from linked_wikitext.kglm.generation.prompts import Prompt, link_prompt
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.pretrained.model import Draft, PretrainedKGLM
from linked_wikitext.kglm.pretrained.writing import begin
from linked_wikitext.kglm.run import Run
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.hub import load_pretrained

_MAX_PIECES_A_WORD = 5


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

    def first_words(self, prompt: FactPrompt) -> list[str]:
        best = self.model.predict(*self._prompt(prompt)).best(TOP)
        return [self.model.vocabulary.words[word] for word, _ in best]

    def answer(self, prompt: FactPrompt, rank: int, length: int) -> Sequence[str]:
        begun = self._prompt(prompt)
        return continue_prompt(self.model, begun, length, rank).tokens[len(begun.tokens) :]


@dataclass
class PieceSystem:
    """As with a Hugging Face model, each likely first piece is finished greedily."""

    label: str
    model: PretrainedKGLM
    links: bool

    def __post_init__(self) -> None:
        self._drafts = lru_cache(1)(self._begun)

    def first_words(self, prompt: FactPrompt) -> list[str]:
        return [next(iter(self.answer(prompt, rank, 1)), "") for rank in range(TOP)]

    def answer(self, prompt: FactPrompt, rank: int, length: int) -> Sequence[str]:
        first, drafts = self._drafts(prompt)
        draft = drafts[rank]
        while True:
            words = tokenize("".join(draft.prefix.detokenizer.parts[first:]))
            if len(words) > length or len(draft.pieces) - first >= _MAX_PIECES_A_WORD * length:
                return words[:length]
            draft.add(int(draft.next_piece().argmax()))

    def _begun(self, prompt: FactPrompt) -> tuple[int, list[Draft]]:
        text, (start, end) = join_tokens(prompt.prefix), prompt.entity_indices
        stop = len(join_tokens(prompt.prefix[:end]))
        link = Link(stop - len(join_tokens(prompt.prefix[start:end])), stop, id=prompt.entity_id)
        given = None if self.links else link
        draft = begin(self.model, text, given)
        firsts = draft.next_piece().topk(TOP).indices.tolist()
        return len(draft.pieces), [begin(self.model, text, given, piece) for piece in firsts]


class HuggingFaceSystem:
    """The model's tokens are pieces of words, so each likely first piece is finished greedily."""

    def __init__(self, name: str, device: torch.device) -> None:
        require_extra("backbone", "transformers")
        self.label = name
        remedy = "Name a run folder, a causal model on the Hugging Face Hub, or a folder with one."
        model, self._tokenizer = load_pretrained(name, "AutoModelForCausalLM", "baseline", remedy)
        self._model = (model.float() if device.type == "cpu" else model).to(device)

    def first_words(self, prompt: FactPrompt) -> list[str]:
        return [next(iter(words), "") for words in self._continued(prompt, slice(TOP), 1)]

    def answer(self, prompt: FactPrompt, rank: int, length: int) -> list[str]:
        return self._continued(prompt, slice(rank, rank + 1), length)[0]

    @torch.no_grad()
    def _continued(self, prompt: FactPrompt, ranks: slice, words: int) -> list[list[str]]:
        """Continue from each first piece of these ranks, until all have this many whole words."""
        encoded = self._tokenizer(join_tokens(prompt.prefix), return_tensors="pt")
        prefix = encoded.input_ids.to(self._model.device)
        first = self._model(prefix).logits[0, -1].topk(TOP).indices[ranks]
        begun = torch.cat([prefix.expand(len(first), -1), first[:, None]], 1)

        def texts(rows: Tensor) -> list[str]:
            added = rows[:, prefix.shape[1] :]
            return list(self._tokenizer.batch_decode(added, skip_special_tokens=True))

        def are_whole(rows: Tensor, *_: object, **__: object) -> Tensor:
            return rows.new_tensor([len(tokenize(text)) > words for text in texts(rows)]).bool()

        finished = self._model.generate(
            begun,
            attention_mask=torch.ones_like(begun),
            do_sample=False,
            max_new_tokens=_MAX_PIECES_A_WORD * words - 1,
            stopping_criteria=[are_whole],
            pad_token_id=self._tokenizer.eos_token_id or 0,
        )
        return [list(tokenize(text)[:words]) for text in texts(finished)]
