"""One raw input, of any kind, to a document."""

import logging

from msgspec.structs import replace

from linked_wikitext.core.document import Document, RawPage
from linked_wikitext.inputs.forms import MAX_PAGE_BYTES, TOO_LARGE
from linked_wikitext.inputs.markdown import markdown_prose
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.inputs.records import json_document
from linked_wikitext.inputs.snapshots import envelope_of
from linked_wikitext.lang.en.recognition import other_language
from linked_wikitext.util.errors import PageError
from linked_wikitext.util.files import encoding_of
from linked_wikitext.wikipedia.article import read_article
from linked_wikitext.wikipedia.parsing import decode_html

_log = logging.getLogger(__name__)

MOST_LANGUAGE_WARNINGS = 5
EXTRACT_VERSION = 6
"""Raise it with any change to the text, tokens, links or sections that an input gives."""


def read_document(raw: RawPage) -> Document:
    """Raises `PageError`, whose message starts with the page's origin."""
    try:
        return _read(raw)
    except PageError as error:
        raise PageError(f"{raw.origin}: {error}") from error


def warn_if_foreign(document: Document, origin: str) -> bool:
    if code := other_language(document):
        _log.warning(
            "%s seems to be in the language %r. It is annotated as English, which misses much.",
            origin,
            code,
        )
    return code is not None


def _read(raw: RawPage) -> Document:
    if raw.refusal is not None:
        raise PageError(raw.refusal)
    if len(raw.content) > MAX_PAGE_BYTES:
        raise PageError(TOO_LARGE)
    if not raw.content:
        raise PageError("it is empty. Save it again, or leave it out.")
    filed_as = raw.name or raw.origin
    if raw.kind == "html":
        return read_article(decode_html(raw.content), filed_as)
    if (line := envelope_of(raw)) and line.withdrawal:
        raise PageError(f"Wikipedia has {line.withdrawal} {line.name!r}. Leave it out.")
    if raw.kind == "json":
        return json_document(_decode_text(raw.content), filed_as)
    text = _decode_text(raw.content)
    prose = markdown_prose(text) if raw.kind == "markdown" else text
    return replace(text_document(prose), title=filed_as)


def _decode_text(content: bytes) -> str:
    """Text names no encoding, and a wrong guess would change it, so there is no guessing."""
    try:
        text = content.decode(encoding_of(content[:4]))
    except UnicodeDecodeError as error:
        raise PageError(f"byte {error.start} is not UTF-8. Save the file as UTF-8.") from error
    if "\0" in text:
        raise PageError("it is binary, or UTF-16 with no byte order mark. Save it as UTF-8.")
    return text
