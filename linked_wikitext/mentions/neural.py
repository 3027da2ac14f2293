"""stanza's named entities and coreference, on our tokens. Nothing here downloads a model."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Literal

from linked_wikitext.core.document import Cluster, Document, Mention, Span
from linked_wikitext.mentions.engines import Resolver
from linked_wikitext.mentions.linker.builtin import BuiltinLinker
from linked_wikitext.mentions.neural_windows import merge_clusters, short_sentences, windows
from linked_wikitext.util.errors import LinkedWikitextError, PageError, require_extra

Processor = Literal["ner", "coref"]

# Coreference takes memory in the square of a window's length.
WINDOW = 1000
OVERLAP = 250

_MODULES = {"ner": ("stanza",), "coref": ("stanza", "transformers", "peft")}
_NOT_NAMES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})
_POSSESSIVES = frozenset({"'s", "’s", "'", "’"})
_LONGEST_WORD = 40
# stanza loops for ever on a sentence of over 1,020 subwords, and ours have up to 120 words.
_MOST_SUBWORDS = 8


class StanzaLinker(BuiltinLinker):
    """stanza finds the names, and the built-in linker says what each means."""

    is_heavy = True

    @classmethod
    def check(cls) -> None:
        _pipeline("ner")

    def name_spans(self, document: Document) -> list[Span]:
        return name_spans(document)


class StanzaResolver(Resolver):
    is_heavy = True

    @classmethod
    def check(cls) -> None:
        _pipeline("coref")

    def clusters(self, document: Document, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        return clusters(document)


def name_spans(document: Document) -> list[Span]:
    """The names in a document, in order, without dates, numbers, `the` or `'s`."""
    spans = []
    for window, result in _process(document, "ner", overlap=0):
        for entity in result.ents:
            if entity.type not in _NOT_NAMES:
                offset = window[entity.sent.index][0]
                first, last = entity.tokens[0].id[0], entity.tokens[-1].id[0]  # From 1.
                start, end = _trim(document.tokens, offset + first - 1, offset + last)
                if any(map(str.isalpha, "".join(document.tokens[start:end]))):
                    spans.append((start, end))
    return spans


def clusters(document: Document) -> tuple[Cluster, ...]:
    """The groups of two or more spans that refer to one thing. Spans may nest."""
    return merge_clusters(
        [_document_span(mention, window) for mention in chain.mentions]
        for window, result in _process(document, "coref", OVERLAP)
        for chain in result.coref
    )


def _trim(tokens: Sequence[str], start: int, end: int) -> Span:
    if tokens[start].lower() == "the":
        start += 1
    return start, end - (end > start and tokens[end - 1].lower() in _POSSESSIVES)


def _document_span(mention: Any, window: Sequence[Span]) -> Span:
    offset = window[mention.sentence][0]
    return offset + mention.start_word, offset + mention.end_word


def _process(
    document: Document, processor: Processor, overlap: int
) -> Iterator[tuple[Sequence[Span], Any]]:
    pipeline = _pipeline(processor)
    import torch

    subwords = (
        pipeline.processors["coref"]._model.tokenizer.tokenize if processor == "coref" else None
    )
    words = {token: _readable(token, subwords) for token in set(document.tokens)}
    for window in windows(short_sentences(document), WINDOW, overlap):
        sentences = [[words[token] for token in document.tokens[slice(*span)]] for span in window]
        try:
            with torch.no_grad():
                result = pipeline(sentences)
        except Exception as error:  # stanza and torch raise many kinds, and none is ours.
            option = "--linker" if processor == "ner" else "--coref"
            raise PageError(
                f"stanza's {processor} failed on {document.title!r}, in tokens {window[0][0]} to "
                f"{window[-1][1]} ({_describe(error)}). Annotate this page with {option} builtin."
            ) from error
        yield window, result


def _readable(token: str, subwords: Callable[[str], Sequence[str]] | None) -> str:
    """A stand-in that stanza can take: it raises on a blank word and on one with no subwords."""
    word = token.strip()[:_LONGEST_WORD]
    if subwords is None:
        return word or "_"
    while (count := len(subwords(word))) > _MOST_SUBWORDS:
        word = word[:-1]
    return word if count else "_"


def _pipeline(processor: Processor) -> Any:
    require_extra("stanza", *_MODULES[processor])
    from stanza.resources.common import DEFAULT_MODEL_DIR

    return _load(processor, os.environ.get("STANZA_RESOURCES_DIR") or DEFAULT_MODEL_DIR)


@cache
def _load(processor: Processor, folder: str) -> Any:
    """Each process has one pipeline. stanza puts it on the GPU when there is one."""
    import stanza

    if processor == "coref":
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()  # It would draw one in every worker, even under --quiet.
    try:
        pipeline = stanza.Pipeline(
            "en",
            dir=folder,
            processors=f"tokenize,{processor}",
            tokenize_pretokenized=True,
            coref_use_zeros=False,
            download_method=None,
            logging_level="ERROR",
        )
        if processor not in pipeline.processors:
            raise LookupError("resources.json lists none")
    except Exception as error:  # Missing and damaged files surface as a dozen kinds.
        # `stanza.download` would leave out the transformer that coreference is built on.
        script = f'import stanza; stanza.Pipeline("en", processors="tokenize,{processor}")'
        command = shlex.join([sys.executable, "-c", script])
        if "STANZA_RESOURCES_DIR" in os.environ:
            command = f"STANZA_RESOURCES_DIR={shlex.quote(folder)} {command}"
        raise LinkedWikitextError(
            f"stanza's English {processor} model cannot be loaded from {folder} "
            f"({_describe(error)}). Download it with:\n  {command}"
        ) from error
    return pipeline


def _describe(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line[:200]}"
