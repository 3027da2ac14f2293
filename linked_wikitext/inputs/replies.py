"""The JSON that Wikimedia's services wrap a page in, and the replies that hold no page."""

from typing import Any

from msgspec import Struct, field

from linked_wikitext.core.document import Document
from linked_wikitext.core.titles import normalise_title
from linked_wikitext.inputs.own_text import given_id
from linked_wikitext.util.errors import PageError
from linked_wikitext.wikipedia.article import disambiguation_page, read_article
from linked_wikitext.wikipedia.identity import Identity

_GET_HTML = "Save the article's HTML instead, or give its title."


class _Named(Struct):
    identifier: str | None = None


class _Numbered(Struct):
    identifier: int | None = None


class _Body(Struct):
    html: str | None = None


class EnterpriseLine(Struct):
    """A line of a Wikimedia Enterprise snapshot."""

    name: str
    article_body: _Body
    version: _Numbered = field(default_factory=_Numbered)
    namespace: _Numbered = field(default_factory=_Numbered)
    main_entity: _Named | None = None
    is_part_of: _Named = field(default_factory=_Named)
    in_language: _Named = field(default_factory=_Named)

    def document(self) -> Document:
        if (wiki := self.is_part_of.identifier) not in (None, "enwiki"):
            raise PageError(
                f"{self.name!r} is a page of another wiki, {wiki}. Give pages of enwiki."
            )
        if not self.article_body.html:
            raise PageError(f"{self.name!r} has no `article_body.html`. {_GET_HTML}")
        known = Identity(
            title=normalise_title(self.name),
            id=given_id(self.main_entity.identifier) if self.main_entity else None,
            revision=self.version.identifier,
            namespace=self.namespace.identifier,
            language=self.in_language.identifier,
            is_wiki=True,
        )
        return read_article(self.article_body.html, self.name, known)


class _Parsed(Struct):
    title: str
    text: str | dict[str, str] = ""
    revid: int | None = None
    properties: dict[str, Any] | list[dict[str, Any]] = []


class ParseReply(Struct):
    """The reply to `action=parse`, in either format version."""

    parse: _Parsed

    def document(self) -> Document:
        page = self.parse
        properties = page.properties
        if isinstance(properties, list):
            properties = {str(entry.get("name")): entry.get("*") for entry in properties}
        if "disambiguation" in properties:
            raise disambiguation_page(page.title)
        html = page.text if isinstance(page.text, str) else page.text.get("*")
        if not html:
            raise PageError("this action=parse reply holds no HTML. Ask again with prop=text.")
        known = Identity(
            title=normalise_title(page.title),
            id=given_id(str(properties.get("wikibase_item") or "")),
            revision=page.revid,
            is_wiki=True,
        )
        return read_article(html, page.title, known)


class _Latest(Struct):
    id: int | None = None


class RestReply(Struct):
    """The reply to `page/{title}/with_html`, or a user's own record of HTML."""

    html: str
    title: str | None = None
    latest: _Latest | None = None

    def document(self, filed_as: str) -> Document:
        known = Identity(
            title=normalise_title(self.title or ""),
            revision=self.latest.id if self.latest else None,
            is_wiki=self.latest is not None,
        )
        return read_article(self.html, filed_as, known)


def why_no_page(fields: dict[str, Any]) -> str:
    """Name a JSON object that holds no page for what it is."""
    error = next(iter(_objects(fields.get("error") or fields.get("errors"))), None)
    if error is not None:
        detail = str(error.get("info") or error.get("text") or error.get("*") or "")[:200]
        return f"it is an API error, {str(error.get('code'))[:80]!r}: {detail!r}. Fetch it again."
    if "httpCode" in fields or "/errors/" in str(fields.get("type")):
        detail = str(fields.get("httpReason") or fields.get("title"))[:200]
        return f"it is an API error: {detail!r}. Fetch it again."
    if isinstance(query := fields.get("query"), dict):
        return _why_no_page_in_query(query)
    if "batchcomplete" in fields:
        return f"it is an empty API query reply, not a page. {_GET_HTML}"
    if "claims" in fields or "labels" in fields or isinstance(fields.get("entities"), dict):
        return "it is Wikidata's JSON, not a page. Give it to: linked-wt2 kb build"
    keys = ", ".join(repr(key[:40]) for key in list(fields)[:8]) or "none"
    return f"it has no `text` (its keys: {keys}). Put the text under that key, in lower case."


def _why_no_page_in_query(query: dict[str, Any]) -> str:
    listed = query.get("pages")
    pages = _objects(list(listed.values()) if isinstance(listed, dict) else listed)
    for flag in ("missing", "invalid"):
        if pages and all(flag in page for page in pages):
            title = str(pages[0].get("title", pages[0].get("pageid")))[:255]
            return f"it is an API query reply that says {title!r} is {flag}. Check the title."
    return f"it is an API query reply, which holds no page's HTML. {_GET_HTML}"


def _objects(value: object) -> list[dict[str, Any]]:
    values = value if isinstance(value, list) else [value]
    return [entry for entry in values if isinstance(entry, dict)]
