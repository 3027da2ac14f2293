"""Passages in the manner of news and of abstracts, with several mentions and claims each.

A line is a text with its mentions in brackets, then ` = `, the claims that it states, ` ~ `, and
those that it does not. A claim is `2 employer 1`: two mentions by number, and a relation's name.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from fitting.stated.labels import Example, Label
from linked_wikitext.stated.question import Question, predicate_of

_CLAIM = re.compile(r"(\d+) ([a-z ]+) (\d+)")


def read_passages() -> Iterator[tuple[str, Example]]:
    """Each claim with its relation's name."""
    for path in sorted(Path(__file__).with_name("texts").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            text, _, claims = line.rpartition(" = ")
            parts = re.split(r"[\[\]]", text)
            for label, listed in zip(
                (Label.STATED, Label.UNSTATED), claims.split("~"), strict=True
            ):
                for subject, name, object_ in _CLAIM.findall(listed):
                    yield name, Example(_question(parts, int(subject), name, int(object_)), label)


def _question(parts: list[str], subject: int, name: str, object_: int) -> Question:
    first, second = sorted((2 * subject - 1, 2 * object_ - 1))
    before = "".join(parts[:first]).rpartition(". ")[2]
    after = re.split(r"(?<=\.) ", "".join(parts[second + 1 :]))[0]
    between = "".join(parts[first + 1 : second])
    return Question(
        before, parts[first], between, parts[second], after, subject < object_, predicate_of(name)
    )
