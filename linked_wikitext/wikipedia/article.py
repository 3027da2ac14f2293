"""A page's HTML to a document, or to the reason why it is no article."""

import re
from bisect import bisect_left
from dataclasses import replace as replace_fields
from urllib.parse import unquote

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from linked_wikitext.core.document import Document, Link, Section, Span
from linked_wikitext.core.titles import namespace_of, normalise_title, title_url
from linked_wikitext.lang.en.segments import segment
from linked_wikitext.util.errors import PageError
from linked_wikitext.wikipedia.blocks import read_blocks
from linked_wikitext.wikipedia.identity import Identity, check_is_article, identify, other_namespace
from linked_wikitext.wikipedia.marks import ANY_MARK, BOLD, END_BOLD, END_LINK, LINK, Marked
from linked_wikitext.wikipedia.parsing import parse_html
from linked_wikitext.wikipedia.sections import appendix_start

WIKIPEDIA_LICENSE = "CC BY-SA 4.0"
SAMPLE_LICENSE = "MIT"

# From today's skins back to those of 2004. The first `.mw-parser-output` is often an icon's.
_CONTENT = ("#mw-content-text", "#bodyContent", "#article")
_DISAMBIGUATION = '#disambigbox, #disambig, [property="mw:PageProp/disambiguation"]'
_REDIRECT = 'link[rel~="mw:PageProp/redirect"], .redirectMsg a, .redirectText a'
_WIKI_FRAGMENT = re.compile(r'mw-parser-output|"mw:WikiLink|//en\.wikipedia\.org/wiki/|"/wiki/')
_RENDERED_REVISION = re.compile(r"<!--[^>]{0,200}oldid(?:=|%3D)(\d{1,18})")
_NO_NAME = " ,;:\"'“”‘’"
_PAGE_END = re.compile(r"</(?:body|html)|printfooter|catlinks", re.IGNORECASE)


def read_article(html: str, filed_as: str, known: Identity | None = None) -> Document:
    """`known` is what a reply around the HTML says. `filed_as` is the title of last resort."""
    may_disambiguate = '"disambig' in html or "p/disambig" in html  # Its box comes last of all.
    tree = parse_html(html if may_disambiguate else html[: appendix_start(html)])
    identity = _merged(known, identify(tree))
    check_is_article(identity)
    if known is None:
        _check_is_whole(html, identity)
    title = identity.title or filed_as
    if identity.title is None and namespace_of(title) and ": " not in title:
        raise other_namespace(title)
    content = _content_of(tree)
    if title.endswith("(disambiguation)") or (may_disambiguate and tree.css_first(_DISAMBIGUATION)):
        raise disambiguation_page(title)
    paragraphs, sections = read_blocks(content, normalise_title(title))
    if len(paragraphs) < 3:  # A stub may say "Redirect to:".
        _check_is_no_redirect(content, title)
    if not paragraphs:
        raise PageError(_why_empty(content, title))
    document = _assemble(title, paragraphs, sections)
    if identity.is_sample:
        return replace(document, id=identity.id, license=SAMPLE_LICENSE)
    titled = (identity.is_wiki and identity.title is not None) or _opens_with(document, title)
    if not (identity.is_wiki or _WIKI_FRAGMENT.search(html)):
        return replace(document, titled=titled)
    rendered = _RENDERED_REVISION.match(html)
    return replace(
        document,
        id=identity.id,
        url=title_url(title) if titled else None,
        revision=identity.revision or (int(rendered[1]) if rendered else None),
        license=WIKIPEDIA_LICENSE,
        titled=titled,
    )


def _merged(known: Identity | None, found: Identity) -> Identity:
    stated = vars(known) if known else {}
    return replace_fields(found, **{name: value for name, value in stated.items() if value})


def _check_is_whole(html: str, identity: Identity) -> None:
    ends = _PAGE_END.search(html[-2000:]) or _PAGE_END.search(html)
    if identity.revision and not ends:
        raise PageError("it is cut short, before </html>. Save or download it again.")


def _content_of(tree: LexborHTMLParser) -> LexborNode:
    content = next(filter(None, map(tree.css_first, _CONTENT)), tree.body)
    if content is None:
        raise PageError("it has no body. Save the article as an HTML page.")
    return content


def _check_is_no_redirect(content: LexborNode, title: str) -> None:
    if link := content.css_first(_REDIRECT):
        href = link.attributes.get("href") or ""
        target = link.text(strip=True) or normalise_title(unquote(href.removeprefix("./")))
        raise PageError(f"{title!r} is a redirect to {target!r}. Give that page instead.")


def disambiguation_page(title: str) -> PageError:
    return PageError(f"{title!r} is a disambiguation page. Give one of the articles that it lists.")


def _why_empty(content: LexborNode, title: str) -> str:
    words = " ".join(content.text().lower().split())
    if "soft redirect" in words or "but its sister project" in words:
        return f"{title!r} is a soft redirect to another wiki, not an article. Leave it out."
    return "it has no paragraph of prose. Give an article's HTML, or plain text as a .txt file."


def _opens_with(document: Document, title: str) -> bool:
    """Whether the first paragraph bears out a title that is only a file's name."""
    opening = document.text_of(0, document.paragraph_ends[0])
    words = re.findall(r"\w+", title.partition(" (")[0])
    return bool(words) and set(words) <= set(re.findall(r"\w+", opening))


def _assemble(title: str, paragraphs: list[Marked], sections: list[Section]) -> Document:
    """Join the paragraphs with blank lines, and turn the marks into positions."""
    texts: list[str] = []
    links: list[Link] = []
    bold: list[Span] = []
    ends: list[int] = []
    position = link_start = bold_start = 0
    for paragraph in paragraphs:
        parts = ANY_MARK.split(paragraph.text)
        words = parts[::2]
        targets = iter(paragraph.targets)
        for before, mark in zip(words, parts[1::2], strict=False):
            position += len(before)
            if mark == LINK:
                link_start = position
            elif mark == END_LINK:
                links.append(Link(link_start, position, next(targets)))
            elif mark == BOLD:
                bold_start = position
            elif mark == END_BOLD:
                bold.append((bold_start, position))
        position += len(words[-1])
        texts.append("".join(words))
        ends.append(position)
        position += 2
    text = "\n\n".join(texts)
    names = [name for span in bold if (name := _name_in(text, *span))]
    document = segment(title, text, paragraph_ends=ends, links=links, bold=names)
    cuts = [bisect_left(document.starts, end) for end in (0, *ends)]
    in_tokens = (replace(each, span=(cuts[each.span[0]], cuts[each.span[1]])) for each in sections)
    return replace(document, sections=tuple(s for s in in_tokens if s.span[0] < s.span[1]))


def _name_in(text: str, start: int, end: int) -> Span | None:
    """A bold span without the comma or the quotes that an editor let into it."""
    name = text[start:end]
    in_word = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
    if in_word and len(name) < 4:  # The letters that explain an acronym.
        return None
    start += len(name) - len(name.lstrip(_NO_NAME))
    end -= len(name) - len(name.rstrip(_NO_NAME))
    return (start, end) if start < end else None
