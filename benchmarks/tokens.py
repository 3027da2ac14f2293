"""How far the tokens of the 720 pages agree with those of spaCy's blank English tokenizer.

Run: python -m benchmarks.tokens [PAGES]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.data import PAGES, data
from benchmarks.measure import Figure
from linked_wikitext.core.document import Document
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages

_RANGE = re.compile(r"\d[–—]\d")


@dataclass
class Agreement:
    """A token is shared when both sides start and end it at the same characters."""

    ours: int = 0
    theirs: int = 0
    shared: int = 0
    missed: Counter[str] = field(default_factory=Counter)
    """spaCy's tokens that we do not have."""


def compare(documents: Iterable[Document]) -> Agreement:
    import spacy

    tokenizer = spacy.blank("en").tokenizer
    agreement = Agreement()
    for document in documents:
        ours = set(zip(document.starts, document.tokens, strict=True))
        theirs = {(word.idx, word.text) for word in tokenizer(document.text) if not word.is_space}
        agreement.ours += len(ours)
        agreement.theirs += len(theirs)
        agreement.shared += len(ours & theirs)
        agreement.missed.update(token for _, token in sorted(theirs - ours))
    return agreement


def figures(scratch: Path) -> Iterator[Figure]:
    found = compare(map(read_document, iter_raw_pages(data(PAGES))))
    name = "spaCy's tokens that are ours too"
    yield Figure(name, found.shared, "spaCy's tokens", found.theirs, "tokens", at_least=0.995)


def main(pages: Path) -> None:
    found = compare(map(read_document, iter_raw_pages(pages)))
    ranges = sum(count for token, count in found.missed.items() if _RANGE.search(token))
    print(f"Of spaCy's {found.theirs:,} tokens, {found.shared / found.theirs:.2%} are ours too.")
    print(f"Of our {found.ours:,} tokens, {found.shared / found.ours:.2%} are spaCy's too.")
    print(f"{ranges:,} of the {found.missed.total():,} others are ranges, which we cut on purpose.")
    print("The commonest:", *(token for token, _ in found.missed.most_common(20)))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else data(PAGES))
