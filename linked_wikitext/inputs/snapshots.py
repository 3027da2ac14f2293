"""What a line of an Enterprise snapshot says about its page, without reading its HTML."""

import msgspec
from msgspec import Raw, Struct, field

from linked_wikitext.core.document import RawPage


class _Item(Struct):
    identifier: str | None = None


class _Version(Struct):
    identifier: int | None = None


class _Event(Struct):
    type: str = ""


class _Visibility(Struct):
    text: bool = False


class Envelope(Struct):
    name: str
    identifier: int | None = None
    """The page's number, which stays when it is renamed."""
    version: _Version = field(default_factory=_Version)
    main_entity: _Item = field(default_factory=_Item)
    is_part_of: _Item = field(default_factory=_Item)
    event: _Event = field(default_factory=_Event)
    visibility: _Visibility | None = None
    article_body: Raw = Raw()

    @property
    def is_english(self) -> bool:
        return self.is_part_of.identifier in (None, "enwiki")

    @property
    def withdrawal(self) -> str | None:
        if self.event.type == "delete":
            return "deleted"
        return "hidden" if self.visibility and not self.visibility.text else None


_decode = msgspec.json.Decoder(Envelope, strict=False).decode


def envelope_of(page: RawPage) -> Envelope | None:
    """Return the envelope of a snapshot's line, or None for any other input."""
    try:
        found = _decode(page.content) if page.kind == "json" else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return found if found and (found.article_body or found.event.type) else None
