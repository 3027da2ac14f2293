"""Which facts a record lists."""

import pytest

from tests.stated.world import BORN, KB, stated
from tests.world import annotate


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        (BORN, {"P19"}),
        ("[[Mara Voss]] died in [[Ulm]].", {"P20"}),
        ("[[Mara Voss]] once gave a talk in [[Ulm]].", set()),
        ("[[Mara Voss]] was not born in [[Ulm]].", set()),
        ("[[Mara Voss]] won the [[Lasker Award]].", {"P166"}),
        ("[[Mara Voss]] was nominated for the [[Lasker Award]].", set()),
        ("[[Mara Voss]] hoped to win the [[Lasker Award]].", set()),
        ("Was [[Mara Voss]] born in [[Ulm]]?", set()),
        ("It is a myth that [[Mara Voss]] was born in [[Ulm]].", set()),
        ("[[Mara Voss]] did not win the [[Lasker Award]] until 1970.", {"P166"}),
        ("[[Mara Voss]] and Tim Roe were born in Bonn and [[Ulm]], respectively.", set()),
        ("Tim Roe and [[Mara Voss]] were born in Bonn and [[Ulm]], respectively.", {"P19"}),
        ("[[Mara Voss]] is the daughter of [[Jon Reed]].", set()),
        ("[[Mara Voss]] became [[Mayor|mayor]] in 1950.", {"P39", "P39:P580"}),
        ("[[Jon Reed]] is the son of [[Mara Voss]].", {"P40"}),
        ("[[Mara Voss]] was born on 4 March 1901.", {"P569"}),
        ("The film was shown in [[France]] and [[Spain]].", set()),
        ("[[France]] borders [[Spain]] to the south.", {"P47"}),
        ("[[Mara Voss]] repaired [[Elm Bridge]].", {"P9999"}),
        ("[[Mara Voss]] walked past [[Elm Bridge]].", set()),
    ],
)
def test_the_words_decide(text, relations):
    assert stated(text) == relations


def test_a_sentence_may_imply_the_topic():
    text = "[[Mara Voss]] was a chemist. Born in [[Ulm]], the chemist left early."
    assert stated(text, "Mara Voss") == {"P19"}


def test_a_fact_that_is_stated_twice_is_listed_twice():
    record = annotate(f"{BORN} She was born in [[Ulm]].", None, KB)
    subjects = [record.text_of(fact.subject_span) for fact in record.facts]
    assert subjects == ["Mara Voss", "She"]


def test_the_threshold_only_drops_facts():
    every, sure = (annotate(BORN, None, KB, fact_threshold=t) for t in (0, 0.5))
    assert {fact.relation for fact in every.facts} == {"P19", "P20"}
    assert sure.facts == tuple(fact for fact in every.facts if fact.score >= 0.5)
    unjudged = annotate(BORN, None, KB, judge="none")
    assert (unjudged.facts, unjudged.annotations) == ((), sure.annotations)
