"""Words and punctuation, cut as in the 2019 release, with their character positions.

A run of characters between spaces is cut once and remembered, so that the usual word costs one
dictionary look-up and no Python code.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate, compress, pairwise
from operator import iconcat
from typing import Any

from linked_wikitext.lang.en.abbreviations import CURRENCY_CODES, KEPT_WHOLE

_GAP = r"\s\x00-\x1f\x7f-\x9f\u200b\u200d\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
"""What parts tokens, as the inside of a character class: spaces, and what cannot be seen."""

_LONGEST_WORD = 200
_REMEMBERED_RUNS = 1 << 17
_PLAIN_RUN = re.compile(r'([A-Za-z][a-z]+|[0-9]+)(?:([,.;:)"])\n?)?')
_BROKEN_NAME = r"[A-Z][^\W\d_]{0,30}(?:[\u200b\u200d\u2060\ufeff]+[a-z]+)+"
"""A page may allow a line break inside a name, with a character that has no width."""
_WORD = re.compile(f"((?:{_BROKEN_NAME}|[^{_GAP}])+)")

_LETTER = r"[^\W\d_]"
_QUOTES = "\"'`´‘’‚“”„«»「」『』《》〈〉【】（）"
_MARKS = _QUOTES + ",:;!?¿¡()[]{}<>_#*&…–—。、，；：！？·"
_CURRENCIES = "$£€¥₹₩₽₪₫₱₦₴₺฿"
_SIGNS = "°©®™№\u2190-\u21ff\u2500-\u27bf\U0001f300-\U0001faff"
_UNITS = "[kcmnµ]?m[²³]?|[kmµ]?g|km/h|m/s|mph|ha|ft|in|yd|lb|oz|t|[KMGT]B?|[kmg]b|%"

_OPENER = re.compile(
    rf"\.\.+|(?:US|[AC])\$|(?:{CURRENCY_CODES})(?=[0-9])"
    rf"|\+(?!\d)|(?!°.\.)[§%={re.escape(_MARKS)}{_CURRENCIES}{_SIGNS}]"
)
_CLOSER = re.compile(
    rf"(?:\.\.+|['’][sS]|[{re.escape(_MARKS)}{_SIGNS}]|(?<=\d)(?:{_UNITS}|[+{_CURRENCIES}]))\Z"
)
_JOINT = re.compile(
    rf"""( @@ | \.\.+ | […—;"“”()\[\]{_SIGNS}]
    | (?<=\d) [-+*^] (?=[\d-])
    | (?<=\d) – (?=\d)
    | (?: (?<=[^\W_]) | (?<=[\u0300-\u036f]) | (?<=[A-Z]\.) )
      (?: -{{1,3}} | [–~:/<>=] ) (?={_LETTER})
    | (?<={_LETTER}) , (?={_LETTER})
    | (?<=[a-z{_QUOTES}]) \. (?=[A-Z{_QUOTES}])
    )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?:https?://|www\.)[^@]+|[a-z\d.-]+\.(?:com|org|net|gov|edu)/[^@]*")
_CONTRACTION = re.compile(
    r"(?i)(do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should|must|need|ai)(n['’]t)"
    r"|(i|you|he|she|it|we|they|who|that|there|what|would|could|should)(['’](?:m|d|ll|re|ve))"
    r"|(can)(not)|(gon)(na)|(got)(ta)"
)


def tokenize(text: str) -> list[str]:
    """The tokens of a name, a prompt or any other text."""
    return [token for run in text.split(" ") for token in _RUNS[run][::2] if token]


def locate_tokens(text: str, edges: Iterable[int] = ()) -> tuple[list[str], list[int]]:
    """The tokens and where each starts. No token lies across one of the character `edges`."""
    runs = text.replace("\n\n", "\n ").split(" ")
    cuts: list[Any] = reduce(iconcat, map(_RUNS.__getitem__, runs), [])
    tokens = cuts[::2]
    starts = list(compress(accumulate(cuts[1::2], initial=0), tokens))
    if len(starts) < len(tokens):
        tokens = list(filter(None, tokens))
    return _cut_at(tokens, starts, edges)


def _cut_at(
    tokens: list[str], starts: list[int], edges: Iterable[int]
) -> tuple[list[str], list[int]]:
    cuts: dict[int, set[int]] = {}
    for edge in edges:
        index = bisect_right(starts, edge) - 1
        if index >= 0 and 0 < edge - starts[index] < len(tokens[index]):
            cuts.setdefault(index, set()).add(edge - starts[index])
    if not cuts:
        return tokens, starts
    new_tokens: list[str] = []
    new_starts: list[int] = []
    done = 0
    for index in sorted(cuts):
        token = tokens[index]
        bounds = pairwise((0, *sorted(cuts[index]), len(token)))
        parts = [part for start, end in bounds for part in _cut_word(token[start:end])]
        new_tokens += tokens[done:index] + parts
        new_starts += starts[done:index]
        new_starts += accumulate(map(len, parts[:-1]), initial=starts[index])
        done = index + 1
    return new_tokens + tokens[done:], new_starts + starts[done:]


class _Runs(dict[str, tuple[Any, ...]]):
    """What lies between two spaces, as (token, step to the next token, token, step, ...).

    An empty token stands first where the run does not start with a word, to carry that step.
    """

    def __missing__(self, run: str) -> tuple[Any, ...]:
        plain = _PLAIN_RUN.fullmatch(run)
        if plain is None or f"{plain[1]}." in KEPT_WHOLE or _CONTRACTION.fullmatch(plain[1]):
            cut = _cut_run(run)
        elif plain[2]:
            cut = (plain[1], len(plain[1]), plain[2], len(run) - len(plain[1]) + 1)
        else:
            cut = (run, len(run) + 1)
        if len(self) >= _REMEMBERED_RUNS:
            self.clear()
        if len(run) <= _LONGEST_WORD:
            self[run] = cut
        return cut


_RUNS = _Runs()


def _cut_run(run: str) -> tuple[Any, ...]:
    lead, *parts = _WORD.split(f"{run} ")
    cut: list[Any] = ["", len(lead)] if lead else []
    for word, gap in zip(parts[::2], parts[1::2], strict=True):
        for token in _cut_word(word):
            cut += token, len(token)
        cut[-1] += len(gap)
    return tuple(cut)


def _cut_word(word: str) -> list[str]:
    """Peel punctuation off both ends, then part what is left at its hyphens and slashes."""
    if len(word) > _LONGEST_WORD:  # No word of a language. Peeling it would take quadratic time.
        return re.findall(r"\w+|\W", word)
    before: list[str] = []
    after: list[str] = []
    while word and not word.isalpha() and not _is_whole(word):
        if opener := _OPENER.match(word):
            before.append(opener[0])
            word = word[opener.end() :]
        elif length := _closer_length(word):
            after.append(word[-length:])
            word = word[:-length]
        else:
            break
    return [*before, *_cut_inside(word), *reversed(after)]


def _is_whole(word: str) -> bool:
    return word in KEPT_WHOLE or word in ("'s", "’s", "and/or") or _is_initial(word)


def _is_initial(word: str) -> bool:
    return len(word) == 2 and word[1] == "." and word[0].isalpha()


def _closer_length(word: str) -> int:
    if word[-1] == "." and len(word) > 1 and word[-2] != ".":
        # The stop stays after one capital, as in "U.S.", and leaves "USSR.", "20 °C." and "$40K."
        is_scale = word[-3:-2].isdigit() and word[-2] in "KMB"
        stays = word[-2].isupper() and not (word[-3:-2].isupper() or word[-3:-2] == "°" or is_scale)
        return 0 if stays else 1
    closer = _CLOSER.search(word, 0 if word[-1] == "." else max(0, len(word) - 4))
    return len(closer[0]) if closer else 0


def _cut_inside(word: str) -> list[str]:
    if contraction := _CONTRACTION.fullmatch(word):
        return list(filter(None, contraction.groups()))
    if word.isalpha() or _is_whole(word) or _ADDRESS.fullmatch(word):
        return [word]
    parts = list(filter(None, _JOINT.split(word)))
    return parts if len(parts) < 2 else [token for part in parts for token in _cut_word(part)]
