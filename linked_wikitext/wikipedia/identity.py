"""What a page says about itself, and whether that makes it an English Wikipedia article."""

import json
import re
from dataclasses import dataclass
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from linked_wikitext.core.titles import is_english_wikipedia, namespace_of, normalise_title
from linked_wikitext.util.errors import PageError

_CONFIG = re.compile(
    r"\b(wg(?:PageName|RevisionId|CurRevisionId|NamespaceNumber|WikibaseItemId|ArticleId|Action"
    r'|PageContentLanguage))"?\s*[:=]\s*("(?:[^"\\]|\\.){0,2000}"|-?\d{1,18})'
)
_ADDRESS = re.compile(r"(?:https?:)?//([^/:]+)(?::\d+)?(?:/wiki/([^?#]+))?")
_LOCAL_HOST = re.compile(r"[\d.]+|localhost")
_SITE_NAME = re.compile(r"\s[-–—]\sWikipedia(?:, the free encyclopedia)?$")
_OTHER_SITE = re.compile(
    r" [-|] (Wiktionary|Wiki(?:voyage|quote|source|books|news|versity|species|data)"
    r"|Wikimedia Commons|Simple English Wikipedia|Fandom)(?:$|, | – )"
)
_REVISION = re.compile(r"(?:revision/|oldid(?:=|%3D))(\d{1,18})")
_ITEM = re.compile(r"/(Q[1-9]\d*)")


@dataclass(frozen=True, kw_only=True)
class Identity:
    """Each field is None where the page, or the reply around it, does not say."""

    title: str | None = None
    id: str | None = None
    revision: int | None = None
    namespace: int | None = None
    site: str | None = None
    language: str | None = None
    is_wiki: bool = False
    is_sample: bool = False


def identify(tree: LexborHTMLParser) -> Identity:
    """Read the script variables of a saved page, the head of a Parsoid page, or else the title."""
    head = _head_values(tree)
    config = _script_variables(tree)
    _check_view(config)
    root = tree.root.attributes if tree.root else {}
    body = tree.body.attributes if tree.body else {}
    is_parsoid = "dc:isVersionOf" in head or "mw:pageId" in head
    shown = head.get("title", "")
    is_wiki = (
        bool(config or is_parsoid or _SITE_NAME.search(shown))
        or "mediawiki" in f"{body.get('class')} {head.get('generator')}".lower()
    )
    address = _ADDRESS.match(head.get("dc:isVersionOf") or head.get("canonical") or "")
    title = (
        config.get("wgPageName")
        or (unquote(address[2] or "") if address and is_wiki else "")
        or _SITE_NAME.sub("", shown)
        or _text_of(tree.css_first("h1"))
    )
    revision = config.get("wgRevisionId") or config.get("wgCurRevisionId") or ""
    namespace = config.get("wgNamespaceNumber") or head.get("mw:pageNamespace") or ""
    return Identity(
        title=(normalise_title(title) if is_wiki else title) or None,
        id=config.get("wgWikibaseItemId") or _found(_ITEM, _href(tree, "#t-wikibase a")),
        revision=_number(
            revision or _found(_REVISION, root.get("about") or _href(tree, "#t-permalink a"))
        ),
        namespace=_number(namespace),
        site=(address[1].lower() if address else _found(_OTHER_SITE, shown)) if is_wiki else None,
        language=config.get("wgPageContentLanguage") or _language(tree),
        is_wiki=is_wiki,
        is_sample="linked-wt2-sample" in head,
    )


def check_is_article(identity: Identity) -> None:
    """Refuse a page of another wiki or namespace, by name."""
    title, site = identity.title or "", identity.site
    if site and not is_english_wikipedia(site) and not _LOCAL_HOST.fullmatch(site):
        raise PageError(f"it is a page of another wiki, {site}. Give one from en.wikipedia.org.")
    language = (identity.language or "en").lower()
    if identity.is_wiki and language.partition("-")[0] != "en":
        raise PageError(
            f"it is a page of another wiki, in the language {language!r}. "
            "Give one from en.wikipedia.org."
        )
    if identity.is_wiki and (identity.namespace or namespace_of(title)):
        raise other_namespace(title)
    if title == "Wikimedia Error":
        raise PageError("it is Wikimedia's error page, not an article. Fetch it again, slowly.")
    if identity.is_wiki and title in ("Main Page", "Wikipedia, the free encyclopedia"):
        raise PageError("it is Wikipedia's Main Page, not an article. Give an article instead.")


def other_namespace(title: str) -> PageError:
    kind = title.partition(":")[0].lower() if ":" in title else "project"
    return PageError(f"{title!r} is a {kind} page, not an article. Give an article instead.")


def _check_view(config: dict[str, str]) -> None:
    name = normalise_title(config.get("wgPageName", ""))
    if (action := config.get("wgAction", "view")) != "view":
        raise PageError(f"it is the {action!r} view of {name!r}. Save the article itself.")
    if config.get("wgArticleId") == "0" and config.get("wgNamespaceNumber") == "0":
        raise PageError(f"Wikipedia had no article named {name!r}. Check the title.")


def _head_values(tree: LexborHTMLParser) -> dict[str, str]:
    """The head's title, and its `meta` and `link` values by name."""
    values: dict[str, str] = {}
    for node in tree.head.iter() if tree.head else ():
        if node.tag == "title":
            values["title"] = _text_of(node)
        elif node.tag in ("meta", "link"):
            found = node.attributes
            name = found.get("property") or found.get("name") or found.get("rel") or ""
            values.setdefault(name, found.get("content") or found.get("href") or "")
    return values


def _script_variables(tree: LexborHTMLParser) -> dict[str, str]:
    for script in tree.head.css("script") if tree.head else ():
        if "wgPageName" in (code := script.text()):
            return {name: _unquoted(value) for name, value in _CONFIG.findall(code)}
    return {}


def _language(tree: LexborHTMLParser) -> str | None:
    """An `action=parse` reply names its language on the element that wraps it."""
    nodes = (tree.body, tree.root, tree.body.first_child if tree.body else None)
    elements = (node for node in nodes if node and node.is_element_node)
    return next(filter(None, (node.attributes.get("lang") for node in elements)), None)


def _unquoted(literal: str) -> str:
    try:
        return str(json.loads(literal.replace("\\'", "'"))).encode(errors="replace").decode()
    except ValueError:
        return ""


def _href(tree: LexborHTMLParser, selector: str) -> str:
    link = tree.css_first(selector)
    return (link.attributes.get("href") or "") if link else ""


def _text_of(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def _found(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.search(text)
    return found[1] if found else None


def _number(digits: str | None) -> int | None:
    return int(digits) or None if digits and re.fullmatch(r"-?[0-9]{1,18}", digits) else None
