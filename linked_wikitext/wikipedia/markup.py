"""The tags, classes and headings that mark what is not prose."""

import re
from collections.abc import Mapping

SKIPPED_TAGS = frozenset(
    ["style", "script", "noscript", "template", "link", "meta", "img", "picture", "svg", "audio", "video", "source", "iframe", "object", "map", "table", "figure", "figcaption", "caption", "nav", "aside", "header", "footer", "form", "button", "input", "select", "textarea", "pre", "rt", "rp", "hr", "-comment"]
)

_SKIPPED_CLASSES = frozenset(
    # Footnotes, tags for editors and controls
    "reference references mw-ref mw-reflink-text reflist refbegin mw-references-wrap "
    "mw-cite-backlink citation autonumber Inline-Template noprint metadata error mw-editsection "
    "editsection mw-empty-elt sortkey languageicon printfooter catlinks mw-indicators "
    # Notes to the reader, and navigation
    "hatnote dablink rellink seealso mainarticle shortdescription toc navbox navbar sidebar "
    "vertical-navbox side-box sistersitebox portalbox portal ambox dmbox spoken-wikipedia "
    "authority-control NavFrame mw-collapsible "
    # Pictures, boxes and their captions
    "infobox thumb thumbcaption gallery mod-gallery floatleft floatright tright tleft quotebox "
    "pullquote legend locmap barbox timeline-wrapper chart flagicon mw-kartographer-container "
    "templatequotecite interlinear "
    # Sounds, and the hidden spellings of coordinates
    "ext-phonos haudio audiolink IPA-label geo-nondefault geo-multi-punct geo-inline-hidden".split()
)
_SKIPPED_IDS = frozenset(
    ["coordinates", "toc", "siteSub", "contentSub", "jump-to-nav", "catlinks", "footer", "quickbar", "topbar"]
)
_SKIPPED_ROLES = frozenset(("note", "navigation", "complementary", "banner", "contentinfo"))
_SKIPPED_TYPES = ("mw:File", "mw:Image", "mw:Audio", "mw:Video", "mw:Extension/ref")
_OUT_OF_FLOW = re.compile(r"display\s*:\s*none|float\s*:\s*(?:left|right)", re.IGNORECASE)

_BACK_MATTER = (
    r"(?:(?:explanatory|informational|general|cited|other|further|additional|selected?|primary"
    r"|secondary) )?(?:references?|(?:foot|end)?notes|citations|sources|bibliography|reading)"
)
APPENDIX = re.compile(
    r"see also|external links?|(?:further|additional|suggested) readings?|references?|footnotes"
    rf"|citations|(?:works|literature) cited|cited \w+|{_BACK_MATTER}(?:(?:,|,? and| &) [\w ]+)"
    r"|(?:explanatory|informational) notes|general (?:and cited )?(?:references|sources)"
)
"""Headings of sections that are left out whole."""

CATALOGUE = re.compile(
    rf"{_BACK_MATTER}|(?:[\w ]+ )?(?:works?|publications|books|writings|articles|papers|literature"
    r"|editions|translations|\w+ography(?<!biography)(?<!geography)(?<!demography)|gallery)"
)
"""Headings of sections whose lists are citations. Their paragraphs may still be prose."""


def is_skipped(attributes: Mapping[str, str | None]) -> bool:
    """Whether an element is hidden, or is furniture around the prose."""
    for name, value in attributes.items():
        if name == "class":
            if value and not _SKIPPED_CLASSES.isdisjoint(value.split()):
                return True
        elif value and (
            (name == "id" and value in _SKIPPED_IDS)
            or (name == "style" and _OUT_OF_FLOW.search(value))
            or (name == "role" and value in _SKIPPED_ROLES)
            or (name == "typeof" and any(kind in value for kind in _SKIPPED_TYPES))
        ):
            return True
    return False
