"""One JSON object to a document: a user's record, an Enterprise line or a reply of the API."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link
from linked_wikitext.inputs.markdown import markdown_prose
from linked_wikitext.inputs.own_text import check_covers, text_document
from linked_wikitext.inputs.replies import (
    EnterpriseLine,
    ParseReply,
    RestReply,
    why_no_page,
)
from linked_wikitext.inputs.tokenised import TokenisedRecord, tokenised_document
from linked_wikitext.inputs.wikiextractor import ExtractedPage, is_extracted
from linked_wikitext.util.errors import PageError

_Form = TypeVar("_Form")
_FINEWIKI_ID = re.compile(r"[a-z_]+wiki/[0-9]+")


class _GivenLink(Struct):
    start: int
    end: int
    title: str | None = None
    id: str | None = None
    text: str | None = None


class _TextRecord(Struct):
    text: str
    title: str | int | None = None
    id: str | None = None
    links: list[_GivenLink] | None = None
    # A record of ours passes these on. Another corpus may mean anything by them.
    url: Any = None
    revision: Any = None
    license: Any = None
    wikidata_id: str | None = None


def json_document(source: str, filed_as: str) -> Document:
    """Tell the form by its keys, and read it."""
    fields = _decode(source)
    if "article_body" in fields:
        return _as(EnterpriseLine, fields).document()
    if "text" not in fields and "parse" in fields:
        return _as(ParseReply, fields).document()
    if "text" not in fields and "html" in fields:
        return _as(RestReply, fields).document(filed_as)
    if is_extracted(fields):
        return _as(ExtractedPage, fields).document()
    if "tokens" in fields and (fields.get("text") is None or _has_token_spans(fields)):
        document = tokenised_document(_as(TokenisedRecord, fields))
    elif "text" in fields:
        document = _text_document(_as(_TextRecord, fields))
    else:
        raise PageError(why_no_page(fields))
    return document if document.titled else replace(document, title=filed_as)


def _decode(source: str) -> dict[str, Any]:
    try:
        fields = msgspec.json.decode(source)
    except RecursionError as error:
        raise PageError("its JSON is nested too deeply. Give a flat object.") from error
    except msgspec.DecodeError as error:
        raise PageError(f"it is not valid JSON ({error}). Put one object on each line.") from error
    if not isinstance(fields, dict):
        raise PageError('it is no JSON object. Write each record as {"text": "..."}.')
    return fields


def _as(form: type[_Form], fields: dict[str, Any]) -> _Form:
    try:
        return msgspec.convert(fields, form, strict=False)
    except msgspec.ValidationError as error:
        raise PageError(f"a field is missing or of the wrong type: {error}. Mend it.") from error


def _has_token_spans(fields: dict[str, Any]) -> bool:
    return any(key in fields for key in ("entities", "nel", "clusters"))


def _subject_of(record: _TextRecord) -> str | None:
    """Many corpora give each row an `id` of their own, which names no subject."""
    given = record.id or ""
    is_page_number = given.isdigit() and ".wikipedia.org/" in str(record.url)
    is_row = is_page_number or _FINEWIKI_ID.fullmatch(given) or given.startswith("<urn:uuid:")
    return record.wikidata_id or (None if is_row else record.id)


def _text_document(record: _TextRecord) -> Document:
    for link in record.links or ():
        if link.text is not None:
            check_covers(record.text, link.start, link.end, link.text)
    links = [Link(link.start, link.end, link.title, link.id) for link in record.links or ()]
    are_checked = all(link.text is not None for link in record.links or ())
    title = None if record.title is None else str(record.title)
    text = record.text
    if _FINEWIKI_ID.fullmatch(record.id or "") and not record.links:
        text = markdown_prose(text, with_headings=False)
    document = text_document(text, title, _subject_of(record), links, are_checked)
    return replace(
        document,
        url=record.url if isinstance(record.url, str) else None,
        revision=record.revision if type(record.revision) is int else None,
        license=record.license if isinstance(record.license, str) else None,
    )
