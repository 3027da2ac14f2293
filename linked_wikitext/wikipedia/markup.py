"""The tags, classes and headings that mark what is not prose."""

import re
from collections.abc import Mapping

from linked_wikitext.util.words import words

SKIPPED_TAGS = words("""
    style script noscript template link meta img picture svg audio video source iframe object map
    table figure figcaption caption nav aside header footer form button input select textarea
    pre rt rp hr -comment
""")

_FOR_EDITORS = words("""
    reference references mw-ref mw-reflink-text reflist refbegin mw-references-wrap citation
    mw-cite-backlink autonumber Inline-Template noprint metadata error mw-editsection editsection
    mw-empty-elt sortkey languageicon printfooter catlinks mw-indicators
""")
_NAVIGATION = words("""
    hatnote dablink rellink seealso mainarticle shortdescription toc navbox navbar sidebar side-box
    vertical-navbox sistersitebox portalbox portal ambox dmbox spoken-wikipedia authority-control
    NavFrame mw-collapsible
""")
_BOXES_AND_CAPTIONS = words("""
    infobox thumb thumbcaption gallery mod-gallery floatleft floatright tright tleft quotebox
    pullquote legend locmap barbox timeline-wrapper chart flagicon mw-kartographer-container
    templatequotecite interlinear
""")
_HIDDEN_COORDINATES = words("geo-nondefault geo-multi-punct geo-inline-hidden")
_SKIPPED_CLASSES = _FOR_EDITORS | _NAVIGATION | _BOXES_AND_CAPTIONS | _HIDDEN_COORDINATES
_SKIPPED_IDS = words("coordinates toc siteSub contentSub jump-to-nav catlinks footer quickbar")
_SKIPPED_ROLES = frozenset(("note", "navigation", "complementary", "banner", "contentinfo"))
_SKIPPED_TYPES = ("mw:File", "mw:Image", "mw:Audio", "mw:Video", "mw:Extension/ref")
_OUT_OF_FLOW = re.compile(r"display\s*:\s*none|float\s*:\s*(?:left|right)", re.IGNORECASE)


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
