"""Twins of stated facts in which the sentence denies the fact or only comes near it.

The labelled sets have too few such sentences to teach it.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from random import Random

from msgspec import structs

from fitting.stated.labelled import Judgment
from linked_wikitext.core.corpus import END, Annotation
from linked_wikitext.lang.en.word_lists import looks_like_verb

_MOST_TOKENS_BETWEEN = 7
_SHARE, _AWARD, _AWARD_TWINS = 0.3, "P166", 4
_BE = frozenset({"is", "was", "are", "were"})
_AFTER_BE = ("not", "not", "never", "wrongly said to be", "rumoured to be", "to have been")
_BEFORE_BASE = (
    "did not", "did not", "failed to", "hoped to", "refused to", "declined to", "planned to",
    "wanted to", "tried to", "was expected to", "may", "might",
)  # fmt: skip
_BASES = {
    "won": "win", "wrote": "write", "became": "become", "led": "lead", "built": "build",
    "made": "make", "bought": "buy", "took": "take", "sang": "sing", "taught": "teach",
    "married": "marry", "studied": "study",
}  # fmt: skip
_WINS = frozenset({"won", "received", "earned", "awarded"})
_NEARLY_WINS = ("nominated for", "nominated for", "shortlisted for", "a finalist for")


def denials(judgments: Sequence[Judgment], words: Container[str]) -> Iterator[Judgment]:
    """`words` are those that a verb's base form may be."""
    random = Random(0)
    for judgment in judgments:
        if not judgment.stated or len(judgment.candidates) != 1:
            continue
        [each], tokens = judgment.candidates, judgment.record.tokens
        first, second = sorted((each.subject.span, each.object.span))
        between = range(first[1], second[0])
        verbs = [
            place for place in between if looks_like_verb(tokens[place]) or tokens[place] == "born"
        ]
        if not verbs or len(between) > _MOST_TOKENS_BETWEEN or END in tokens[first[1] : second[0]]:
            continue
        for _ in range(_AWARD_TWINS if each.relation == _AWARD else random.random() < _SHARE):
            is_passive = tokens[verbs[-1] - 1] in _BE
            near_miss = each.relation == _AWARD and random.random() < 0.6
            if wording := _denied(tokens[verbs[-1]], is_passive, near_miss, words, random):
                yield _reworded(judgment, verbs[-1], wording.split())


def _denied(
    verb: str, is_passive: bool, near_miss: bool, words: Container[str], random: Random
) -> str | None:
    if near_miss and verb in _WINS:
        return ("" if is_passive else "was ") + random.choice(_NEARLY_WINS)
    if verb in _BE:
        return f"{verb} {random.choice(_AFTER_BE)}"
    if is_passive:
        return f"{random.choice(_AFTER_BE)} {verb}"
    stems = (verb[:-1], verb[:-2], verb[:-3]) if verb.endswith("ed") else ()
    base = _BASES.get(verb) or next((stem for stem in stems if stem in words), None)
    if base is None:
        return None
    return f"never {verb}" if random.random() < 0.25 else f"{random.choice(_BEFORE_BASE)} {base}"


def _reworded(judgment: Judgment, place: int, wording: Sequence[str]) -> Judgment:
    def moved(mention: Annotation) -> Annotation:
        start, end = (each + (len(wording) - 1) * (each > place) for each in mention.span)
        return structs.replace(mention, span=(start, end))

    record, [each] = judgment.record, judgment.candidates
    twin = structs.replace(
        record,
        text=None,
        offsets=None,
        tokens=(*record.tokens[:place], *wording, *record.tokens[place + 1 :]),
        annotations=tuple(map(moved, record.annotations)),
    )
    candidate = each._replace(subject=moved(each.subject), object=moved(each.object))
    return replace(judgment, record=twin, candidates=[candidate], stated=False)
