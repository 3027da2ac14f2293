"""Telling what a file is, by its first bytes and then by its name."""

import re
from pathlib import PurePosixPath
from typing import Literal, NamedTuple
from urllib.parse import unquote

from linked_wikitext.util.files import encoding_of

MAX_PAGE_BYTES = 32 << 20
TOO_LARGE = f"it is larger than {MAX_PAGE_BYTES >> 20} MiB, the limit for one page. Split it."
HEAD_BYTES = 4096

Form = Literal["html", "json", "text", "markdown", "tar", "table", "docs"]


class Unreadable(NamedTuple):
    reason: str


_COMPRESSION = re.compile(r"\.(?:gz|bz2|xz|zst)$", re.IGNORECASE)
_SUFFIXES: dict[str, Form] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".csv", ".tsv"), "table"),
}
_ASSET = re.compile(
    r".*\.(?:png|jpe?g|gif|svg|webp|ico|css|js|woff2?|ttf|ogg|mp3|webm)|thumbs\.db|desktop\.ini"
    r"|(?:readme|licen[cs]e)(?:\.md|\.txt)?",
    re.IGNORECASE,
)
_HTML = re.compile(r"<(?:!--|!doctype html|\?xml|[a-z][a-z0-9]*[\s>/])", re.IGNORECASE)
_WHOLE_PAGE = re.compile(r"<(?:!doctype html|html[\s>])", re.IGNORECASE)
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_FOR_REDIRECTS = "Give pages as HTML. For its redirects, use: linked-wt2 kb build --redirects"
_OTHER_FORMS = (
    (r"(?:<\?xml[^>]*>\s*)?<mediawiki", f"it is an XML dump, of wikitext. {_FOR_REDIRECTS}"),
    (r"-- (?:MySQL|MariaDB) dump|/\*M?!\d+", f"it is an SQL dump, with no text. {_FOR_REDIRECTS}"),
    (r"PK\x03\x04", "it is a zip archive or an Office file. Unpack it, or save it as plain text."),
    (r"PAR1[\x00-\x1f]", "it is Parquet, which must be a file of its own. Unpack it."),
    (r"%PDF-", "it is a PDF. Save the page as HTML, or its text as a .txt file."),
    (r"\{\\rtf", "it is rich text. Save it as plain text, in UTF-8."),
    (
        r"From: <Saved by|bplist00",
        'it is a single-file web archive. Save the page as "Web Page, HTML only".',
    ),
)


def form_of(name: str | None, head: bytes) -> Form | Unreadable:
    """`head` is the start of the decompressed content. Standard input has no name."""
    if head[257:262] == b"ustar":
        return "tar"
    start = head.decode(encoding_of(head), "replace").lstrip()
    for signature, reason in _OTHER_FORMS:
        if re.match(signature, start):
            return Unreadable(reason)
    if start.startswith('<doc id="'):
        return "docs"
    by_name = _SUFFIXES.get(_plain_name(name or "").suffix.lower())
    if _WHOLE_PAGE.match(start) or (by_name is None and _HTML.match(start)):
        return "html"
    if _JSON.match(start):
        return "json"
    if by_name is None and name is not None:
        return Unreadable(
            "it is no HTML, JSON or tar file. Name plain text .txt, and a table .csv."
        )
    return by_name or "text"


def title_in_name(name: str) -> str:
    """`Ada Lovelace` for `Ada_Lovelace.html.gz`, and for a browser's name for that page."""
    path = _plain_name(name)
    stem = path.stem if path.suffix.lower() in _SUFFIXES else path.name
    return unquote(stem).replace("_", " ").removesuffix(" - Wikipedia").strip()


def holds_lines(name: str) -> bool:
    return _plain_name(name).suffix.lower() in (".jsonl", ".ndjson")


def holds_one_page(name: str) -> bool:
    return _SUFFIXES.get(_plain_name(name).suffix.lower()) in ("html", "text", "markdown")


def is_clutter(name: str) -> bool:
    """Whether a file is a picture, a style sheet or the like, which nobody means as a page."""
    return _is_hidden(name) or _ASSET.fullmatch(name) is not None


def is_backup(name: str) -> bool:
    return name.lower().endswith(("~", ".bak", ".backup", ".old", ".orig", ".part", ".swp", ".tmp"))


def is_clutter_folder(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name != "..")


def _is_hidden(name: str) -> bool:
    """`.DS_Store` and `._Ada.html` are hidden, but `.NET.html` is an article."""
    is_page = _SUFFIXES.get(PurePosixPath(name).suffix.lower()) == "html"
    return name.startswith("._") or (name.startswith(".") and not is_page)


def _plain_name(name: str) -> PurePosixPath:
    return PurePosixPath(_COMPRESSION.sub("", name))
