"""A Hugging Face causal model as transformers itself runs it, which KGLM is measured against."""

from collections.abc import Iterator

import torch

from linked_wikitext.util.hub import load_causal_model

NEW_PIECES = 12


class BareBackbone:
    """It reads prompts of like length together."""

    def __init__(self, name: str, batch_size: int = 64) -> None:
        model, self._tokenizer = load_causal_model(name, "backbone", "Check the connection.")
        self._model, self._batch_size = model.float(), batch_size
        self._tokenizer.pad_token, self._tokenizer.padding_side = self._tokenizer.eos_token, "left"

    def generate(self, prompts: list[str]) -> list[str]:
        written: dict[int, str] = {}
        for places, batch in self._batches(prompts):
            pieces = self._model.generate(**batch, do_sample=False, max_new_tokens=NEW_PIECES)
            new = pieces[:, batch["input_ids"].shape[1] :]
            texts = self._tokenizer.batch_decode(new, skip_special_tokens=True)
            written.update(zip(places, texts, strict=True))
        return [written[place] for place in range(len(prompts))]

    @torch.no_grad()
    def forward(self, texts: list[str]) -> None:
        for _, batch in self._batches(texts):
            self._model(**batch).logits.log_softmax(2)

    def _batches(self, texts: list[str]) -> Iterator[tuple[list[int], dict[str, torch.Tensor]]]:
        order = sorted(range(len(texts)), key=lambda n: len(self._tokenizer.encode(texts[n])))
        for first in range(0, len(texts), self._batch_size):
            places = order[first : first + self._batch_size]
            batch = self._tokenizer([texts[n] for n in places], padding=True, return_tensors="pt")
            yield places, batch
