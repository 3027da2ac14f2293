"""Where a continuation ends."""

from collections.abc import Sequence

from linked_wikitext.inputs.own_text import text_document

LONG_SENTENCE = 40
"""Past this many pieces, a comma ends the continuation too."""
LONGEST_SENTENCE = 80

_SENTENCE_CONTEXT = 200
_CLOSERS = ('"', "”", "’", ")")
_A_NAME = " Smith"


def stops_before(following: str, parts: Sequence[str], written: int, limit: int | None) -> bool:
    """Whether to leave out the piece that was drawn next. The last `written` parts are new."""
    if not (written and parts[-1]):  # An empty part is half of a character.
        return False
    if written >= (limit or LONGEST_SENTENCE):
        return True
    if limit:
        return False
    if "\n" in parts[-1] or following.startswith("\n"):
        return True
    if written >= LONG_SENTENCE and parts[-1].endswith((",", ";")):
        return following.startswith(" ")
    return _ends_sentence("".join(parts[-_SENTENCE_CONTEXT:]), following)


def _ends_sentence(text: str, following: str) -> bool:
    is_attached = following[:1].isalnum() or following.startswith((*_CLOSERS, ","))
    if is_attached or not text.rstrip("".join(_CLOSERS)).endswith((".", "!", "?")):
        return False
    # A name may follow an initial or "St.", so there the next word decides.
    starts = [_A_NAME, following] if following.strip().isalpha() else [_A_NAME]
    documents = (text_document(text + start) for start in starts)
    return any(len(each.tokens) - 1 in each.sentence_ends for each in documents)
