"""Noticing that a text is not English."""

from functools import cache
from typing import Any

from linked_wikitext.core.document import Document
from linked_wikitext.util.words import words

_TELLING_WORDS = words("the The and of with that from by for to his her which were are")
_TOKENS_READ = 400
_FEWEST_LETTERS = 20
# English prose has about a sixth of such words. Only a text with few is shown to the slow model.
_PLAINLY_ENGLISH = 0.07
_HARDLY_ENGLISH = 0.001


def other_language(document: Document) -> str | None:
    tokens = document.tokens[:_TOKENS_READ]
    if sum(map(_TELLING_WORDS.__contains__, tokens)) >= _PLAINLY_ENGLISH * len(tokens):
        return None
    # Names come from any language, so a list of them says nothing of the text's.
    common = " ".join(token for token in tokens if token[0].isalpha() and not token[0].isupper())
    if len(common) < _FEWEST_LETTERS:
        return None
    likeliest_first: dict[str, float] = dict(_identifier().rank(common))
    return next(iter(likeliest_first)) if likeliest_first["en"] < _HARDLY_ENGLISH else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
