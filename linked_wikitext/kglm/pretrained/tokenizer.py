"""Conversions between text and the backbone's pieces."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from linked_wikitext.core.document import Span

Pieces = tuple[int, ...]

_REMEMBERED = 1 << 18
_LONGEST_CHARACTER = 4


class Tokenizer:
    def __init__(self, tokenizer: Any) -> None:
        # Some tokenizers treat a text's start apart, so names and pieces are put after a bracket.
        self._backend = tokenizer.backend_tokenizer
        self._backend.encode_special_tokens = True  # A user's "<|endoftext|>" is text.
        self._backend.no_truncation()
        self._backend.no_padding()
        self._bracket = self.encode("(")
        self.name = lru_cache(_REMEMBERED)(self._name)
        self.text = lru_cache(_REMEMBERED)(self._text)

    def encode(self, text: str) -> Pieces:
        return tuple(self._backend.encode(text, add_special_tokens=False).ids)

    def offsets(self, text: str) -> list[Span]:
        return list(self._backend.encode(text, add_special_tokens=False).offsets)

    def _name(self, name: str) -> Pieces:
        """Return a name's pieces as they are inside a text, with any leading space."""
        pieces = self.encode(f"({name}")
        size = len(self._bracket)
        return pieces[size:] if pieces[:size] == self._bracket else self.encode(name)

    def _text(self, pieces: Pieces) -> str:
        decoded: str = self._backend.decode([*self._bracket, *pieces])
        return decoded.partition("(")[2]


class Detokenizer:
    """This decodes pieces one by one. A character that several pieces share comes with the last."""

    def __init__(self, tokenizer: Tokenizer, pieces: Iterable[int] = ()) -> None:
        self._tokenizer = tokenizer
        self._pending: Pieces = ()
        self.parts: list[str] = []
        for piece in pieces:
            self.add(piece)

    def add(self, piece: int) -> str:
        self._pending += (piece,)
        part = self._tokenizer.text(self._pending)
        if part.endswith("\ufffd") and len(self._pending) < _LONGEST_CHARACTER:
            part = ""
        else:
            self._pending = ()
        self.parts.append(part)
        return part

    def with_space(self, start: int) -> int:
        """Return where a name begins with its leading space, which may be a piece of its own."""
        return start - 1 if start > 0 and self.parts[start - 1] == " " else start
