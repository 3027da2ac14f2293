"""A Hugging Face causal language model as a column of the fact-completion table."""

import torch

from linked_wikitext.errors import LinkedWikitextError, require_extra
from linked_wikitext.kglm.completion import join_tokens
from linked_wikitext.kglm.fact_prompts import FactPrompt
from linked_wikitext.kglm.fact_table import EXAMPLE_LENGTH, TOP
from linked_wikitext.text.tokens import tokenize

_MAX_PIECES_A_WORD = 5


class HuggingFaceSystem:
    """Its tokens are pieces of words, so each likely first piece is finished greedily."""

    def __init__(self, name: str, device: torch.device) -> None:
        require_extra("baseline", "transformers")
        import transformers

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
        texts = self._continuations(prompt, TOP, _MAX_PIECES_A_WORD, words=1)
        return [next(iter(tokenize(text)), "") for text in texts]

    def continuation(self, prompt: FactPrompt) -> str:
        text = self._continuations(prompt, 1, 2 * EXAMPLE_LENGTH, EXAMPLE_LENGTH)[0]
        return join_tokens(tokenize(text)[:EXAMPLE_LENGTH])

    @torch.no_grad()
    def _continuations(self, prompt: FactPrompt, count: int, pieces: int, words: int) -> list[str]:
        """From each of the `count` likeliest first pieces, until all have this many whole words."""
        inputs = self._tokenizer(join_tokens(prompt.prefix), return_tensors="pt").input_ids
        output = self._model(inputs.to(self._model.device), use_cache=True)
        added = output.logits[0, -1].topk(count).indices[:, None]
        cache = output.past_key_values
        cache.batch_repeat_interleave(count)
        while True:
            texts: list[str] = self._tokenizer.batch_decode(added, skip_special_tokens=True)
            if added.shape[1] >= pieces or all(len(tokenize(text)) > words for text in texts):
                return texts
            logits = self._model(added[:, -1:], past_key_values=cache, use_cache=True).logits
            added = torch.cat([added, logits[:, -1:].argmax(2)], 1)
