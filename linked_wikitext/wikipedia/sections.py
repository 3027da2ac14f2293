"""Which sections hold references and lists of works instead of prose."""

import re

_BACK_MATTER = (
    r"(?:(?:explanatory|informational|general|cited|other|further|additional|selected?|primary"
    r"|secondary) )?(?:references?|(?:foot|end)?notes|citations|sources|bibliography|reading)"
)
_APPENDIX = re.compile(
    r"see also|external links?|(?:further|additional|suggested) readings?|references?|footnotes"
    rf"|citations|(?:works|literature) cited|cited \w+|{_BACK_MATTER}(?:,|,? and| &) {_BACK_MATTER}"
    r"|(?:explanatory|informational) notes|general (?:and cited )?(?:references|sources)"
)
_CATALOGUE = re.compile(
    rf"{_BACK_MATTER}|gallery|(?:(?:selected?|major|main|notable|other|published|partial) )?"
    r"(?:works|publications|books|writings|articles|papers|editions|translations"
    r"|(?:biblio|disco|filmo|video)graphy)"
)
_EDIT_LINK = re.compile(r"\[ ?edit.*\]|Edit$")
_ATTACHED_EDIT_LINK = re.compile(r"\[ ?edit[^]]*\]|(?<=\S)Edit$")
_TAG = re.compile(r"<[^<>]*>")
_LONGEST_HEADING = 3000


def section_name(heading: str) -> str:
    return _EDIT_LINK.sub("", " ".join(heading[:_LONGEST_HEADING].split())).strip().lower()


def heading_words(heading: str) -> str:
    """Return a heading's words without an edit link that no class marked. `Final Edit` has none."""
    return _ATTACHED_EDIT_LINK.sub("", heading[:_LONGEST_HEADING]).strip()


def is_appendix(name: str, past_body: bool) -> bool:
    """Whether a section is left out whole. "Sources" may be prose until the body ends."""
    return _APPENDIX.fullmatch(name) is not None or (past_body and is_catalogue(name))


def is_catalogue(name: str) -> bool:
    """Whether a section's lists are citations. Its paragraphs may still be prose."""
    return _CATALOGUE.fullmatch(name) is not None


def appendix_start(html: str) -> int:
    """Where the sections start that are all left out. They are half of a page's markup."""
    start = position = len(html)
    while (position := html.rfind("<h2", 0, position)) >= 0:
        markup = html[position : position + _LONGEST_HEADING].partition("</h2")[0]
        name = section_name(_TAG.sub("", markup))
        if is_appendix(name, past_body=False):
            start = position
        elif not is_catalogue(name) and name != "navigation menu":  # The skin's own heading.
            break
    return start
