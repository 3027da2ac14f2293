"""A Hugging Face causal language model as a column of the fact-completion table."""

import torch
from torch import Tensor

from linked_wikitext.kglm.evaluation.fact_prompts import FactPrompt
from linked_wikitext.kglm.evaluation.fact_table import TOP
from linked_wikitext.kglm.generation.completion import join_tokens
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.util.errors import LinkedWikitextError, require_extra

_MAX_PIECES_A_WORD = 5


class HuggingFaceSystem:
    """Its tokens are pieces of words, so each likely first piece is finished greedily."""

    def __init__(self, name: str, device: torch.device) -> None:
        require_extra("baseline", "transformers")
        import transformers

        self.label = name
        transformers.logging.disable_progress_bar()
        try:
            self._model = transformers.AutoModelForCausalLM.from_pretrained(
                name, trust_remote_code=False
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise LinkedWikitextError(
                f"Cannot load the baseline {name!r}: {str(error).partition(chr(10))[0]} "
                "Name a run folder, a causal model on the Hugging Face Hub, or a folder with one."
            ) from error
        self._model.to(device).eval()

    def first_words(self, prompt: FactPrompt) -> list[str]:
        return [next(iter(words), "") for words in self._continued(prompt, slice(TOP), 1)]

    def answer(self, prompt: FactPrompt, rank: int, length: int) -> list[str]:
        return self._continued(prompt, slice(rank, rank + 1), length)[0]

    @torch.no_grad()
    def _continued(self, prompt: FactPrompt, ranks: slice, words: int) -> list[list[str]]:
        """From each first piece of these ranks, until all have this many whole words."""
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
