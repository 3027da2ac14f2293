"""The lead's definition names the subject's type, genre and occupation."""

import pytest

from tests.memory_kb import MemoryKB
from tests.world import found, item

KB = MemoryKB(
    [
        item("Q1", "Dust", edges=["P31 Q10", "P136 Q11", "P136 Q12", "P136 Q13"]),
        item("Q2", "Lanterns", edges=["P31 Q14", "P136 Q15"]),
        item("Q3", "Mara Voss", edges=["P31 Q5", "P106 Q16", "P106 Q17"]),
        item("Q10", "film", "movie"),
        item("Q11", "Western film"),
        item("Q12", "comedy film"),
        item("Q13", "drama", title="Drama (film and television)"),
        item("Q14", "musical group", "band"),
        item("Q15", "rock music"),
        item("Q16", "rapper"),
        item("Q17", "actor", "actress"),
    ]
)


@pytest.mark.parametrize(
    ("title", "rest", "expected"),
    [
        ("Dust", "is a 1950 Western film.", {"Western": "Q11", "film": "Q10"}),
        ("Dust", "is a comedy-drama movie.", {"comedy": "Q12", "drama": "Q13", "movie": "Q10"}),
        ("Dust", "is a [[drama film]].", {"drama film": "Q13"}),
        ("Lanterns", "are a rock band.", {"rock": "Q15", "band": "Q14"}),
        ("Lanterns", "are a post-rock band.", {"band": "Q14"}),
        ("Lanterns", "played on a rock with a brass band.", {}),
        ("Mara Voss", "is a rapper and actress.", {"rapper": "Q16", "actress": "Q17"}),
    ],
)
def test_its_words_are_mentions_there_and_nowhere_else(title, rest, expected):
    assert dict(found(f"{title} {rest}", title, kb=KB, judge="none")[1:]) == expected
