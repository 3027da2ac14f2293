"""Where sentences end, and where the lines and paragraphs of plain text do."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from linked_wikitext.lang.en.abbreviations import (
    BEFORE_A_NAME,
    BEFORE_A_NUMBER,
    KEPT_WHOLE,
    NEVER_LAST,
    SELDOM_LAST,
)
from linked_wikitext.util.words import words

_LONGEST_ASIDE = 120
_NARROWEST_WRAP = 25
_USUAL_WRAPS = range(60, 121)

_STOP = re.compile(
    r"""[.!?…] (?P<closers> ["'”’»)\]]{0,4} ) (?: \[\d{1,3}\] ){0,9}
    (?= \s+ (?P<openers> ["'“‘„«(\[¿¡$£€]{0,3} ) (?P<next> \w{1,20} \.? ) )""",
    re.VERBOSE,
)
_REVERSED_WORD = re.compile(r"(?:s['’](?=\w))?[\w.]*")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
_NUMERAL_AFTER = re.compile(r"(?:\b(?:War|Part|Act|Type|Class|Group|[Vv]itamin)\s|°)[A-Z]\Z")
_NAME_IN_SENTENCE = re.compile(r"(?:\b(?:by|at|of|from|with|on|the|and)\s[A-Z]\w+|\bYahoo)\Z")
_QUOTED = re.compile(r'["“]\w[^"“”]{1,80}["”]')
_LOWER_WORD = re.compile(r"\s(?!(?:an?|the|of|and|in|on|at|to|for)\b)[a-z]")
_ITEM_NUMBER = re.compile(r"(?:^|[\n\r]|: ) *\d\d?\Z")
_STARTERS = words("""
    A An The This That These Those There It Its He His She Her They Their We Our I You One Some
    Many Most Both Each All Other Others Another Several Such No In On At As By For From To With
    Of After Before During Since Until Upon Under Over Between Among Following According Despite
    Due Because Although Though While When Where Whereas If Once But And Yet So Thus However
    Then Later Today Also Meanwhile Nevertheless Moreover Furthermore Additionally Instead
    Therefore Eventually Finally Initially Originally Subsequently Unlike Like Through
    Throughout Within Without What Who Why How Not Only Even Much More Two Three Born
""")
_SHORTENED = NEVER_LAST | BEFORE_A_NUMBER | SELDOM_LAST | {word[:-1] for word in KEPT_WHOLE}
_SHOUTED = {word.upper(): word for word in sorted(_SHORTENED, reverse=True) if len(word) > 1}
_LONGEST_QUOTED_TITLE = 40
_SPEAKER = re.compile(
    r"""\s (?: (?:[A-Z][\w.'’-]*|the|his|her)\s (?:[\w.'’-]+\s){0,2}? )
    (?:said|asked|shouted|cried|called|replied|answered|demanded|whispered|exclaimed|yelled
    |screamed|muttered|wondered|inquired|enquired|says|asks|snapped|roared) \b
    (?![,:]?\s["“‘']|\sthat)""",
    re.VERBOSE,
)
_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_LIST_MARK = re.compile(r"\s*(?:[-*+•◦▪‣·]\s|#+\s|=+|\(?\d{1,2}[.)]\s|\(?[a-z]\)\s)")
_HEADING_MARK = re.compile(r"\s*(?:#+\s|=+|-{3,}\s*$)")
_ENDS_OPEN = re.compile(
    r"(?:[,(–—-]|\b(?:the|an?|of|and|or|in|on|at|to|by|for|with|from|as|is|was|that))\Z"
)


def sentence_breaks(text: str) -> Iterator[int]:
    """The character position after each sentence that ends in a stop and has another after it."""
    for stop in _STOP.finditer(text):
        following = stop["next"]
        may_start = not following[0].islower() or following[1:2].isupper()  # As "iPhone" may.
        if may_start and _ends_sentence(text, stop) and not _in_aside(text, stop.end()):
            yield stop.end()


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    position, following = stop.start(), stop["next"]
    lead_up = text[max(0, position - 24) : position]
    word = lead_up.rpartition(" ")[2]
    is_plain = word not in _SHORTENED and word not in _SHOUTED
    if len(word) > 2 and word.isalnum() and is_plain and stop[0] == ".":
        return True
    usual_start = following in _STARTERS
    if text[position] != "." or text[position - 1 : position] == ".":
        if _SPEAKER.match(text, stop.end()) if stop["closers"] else _in_title(text, position):
            return False
        # "Help! (1965)", "Yahoo! Japan" and a quotation's "..." seldom end the sentence.
        named = (
            stop["openers"][:1] == "("
            or following[0].isdigit()
            or (stop[0] == "!" and _NAME_IN_SENTENCE.search(lead_up) is not None)
        )
        return usual_start or (text[position] in "?!" and not named)
    word = _REVERSED_WORD.findall(lead_up[::-1])[0][::-1]
    if word in _SHOUTED and (following[0].isdigit() or following.isupper()):
        word, usual_start = _SHOUTED[word], following.title() in _STARTERS
    if stop["closers"]:
        return usual_start or not (_is_short_form(word) or stop["openers"][:1] == "(")
    if word in BEFORE_A_NUMBER and (following[0].isdigit() or following.isupper()):
        return usual_start
    if word in NEVER_LAST or f"{word}." in BEFORE_A_NAME:
        return usual_start and word in ("St", "Dr")
    if _is_short_form(word):
        return usual_start or _NUMERAL_AFTER.search(lead_up) is not None
    if word.isdigit():
        return _ITEM_NUMBER.search(lead_up) is None
    return usual_start or not lead_up.endswith(". ")  # The end of ". . ."


def _in_title(text: str, position: int) -> bool:
    """Whether this lies in a quoted title: `"And Then... There Was Rain"`."""
    first = max(position - _LONGEST_QUOTED_TITLE, 0)
    opened = max(text.rfind(mark, first, position) for mark in '"“')
    title = _QUOTED.match(text, opened) if opened >= 0 else None
    return bool(title and title.end() > position and not _LOWER_WORD.search(title[0]))


def _is_short_form(word: str) -> bool:
    return word in SELDOM_LAST or f"{word}." in KEPT_WHOLE or _INITIALS.fullmatch(word) is not None


def _in_aside(text: str, position: int) -> bool:
    """Whether this lies in a short parenthesis, which a sentence must not be cut in."""
    opened = text.rfind("(", max(0, position - _LONGEST_ASIDE), position)
    if opened < 0 or text.find(")", opened, position) >= 0:
        return False
    closed = text.find(")", position, position + _LONGEST_ASIDE)
    return closed >= 0 and text.find("(", position, closed) < 0


def layout_breaks(text: str) -> tuple[list[int], list[int]]:
    """Where plain text's lines end a sentence, and where blank lines end a paragraph."""
    lines = ((found[1].rstrip(), found.start()) for found in _LINE.finditer(text))
    blocks = [list(block) for filled, block in groupby(lines, lambda line: line[0] != "") if filled]
    pairs = [(line, after) for block in blocks for (line, _), (after, _) in pairwise(block)]
    cut_lines = sorted(len(line) for line, after in pairs if _runs_on(line, after))
    width = cut_lines[len(cut_lines) // 2] if cut_lines else 0
    line_ends = [
        start + len(line)
        for block in blocks
        for (line, start), (after, _) in pairwise(block)
        if _stands_alone(line, after, width)
    ]
    return line_ends, [start + len(line) for *_, (line, start) in blocks]


def _runs_on(line: str, after: str) -> bool:
    continues = after.lstrip()[0].islower() or _ENDS_OPEN.search(line[-6:])
    return bool(continues) and not (_HEADING_MARK.match(line) or _LIST_MARK.match(after))


def _stands_alone(line: str, after: str, width: int) -> bool:
    """Whether a line is a heading or a list line, and was not just wrapped at the text's width."""
    if _HEADING_MARK.match(line) or _LIST_MARK.match(after):
        return True
    if _runs_on(line, after):
        return False
    if width < _NARROWEST_WRAP:
        return len(line) not in _USUAL_WRAPS
    room_left = len(line) + len(after.split(maxsplit=1)[0]) < 0.75 * width
    return room_left or len(line) > 1.5 * width
