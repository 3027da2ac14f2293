"""What every judge must do."""

import pytest

from linked_wikitext.core.engines import JUDGES
from tests.stated.world import BORN, KB, stated
from tests.world import annotate

pytestmark = pytest.mark.parametrize("judge", sorted(JUDGES.keys() - {"none"}))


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
        ("[[Jon Reed]] is the son of [[Mara Voss]].", {"P40"}),
        ("[[Mara Voss]] was born on 4 March 1901.", {"P569"}),
        ("The film was shown in [[France]] and [[Spain]].", set()),
        ("[[France]] borders [[Spain]] to the south.", {"P47"}),
        ("[[Mara Voss]] repaired [[Elm Bridge]].", {"P9999"}),
        ("[[Mara Voss]] walked past [[Elm Bridge]].", set()),
    ],
)
def test_the_words_decide(judge, text, relations):
    assert stated(text, judge=judge) == relations


def test_a_sentence_may_imply_the_topic(judge):
    text = "[[Mara Voss]] was a chemist. Born in [[Ulm]], the chemist left early."
    assert stated(text, "Mara Voss", judge=judge) == {"P19"}


def test_a_fact_that_is_stated_twice_is_listed_twice(judge):
    record = annotate(f"{BORN} She was born in [[Ulm]].", None, KB, judge=judge)
    subjects = [record.text_of(fact.subject_span) for fact in record.facts]
    assert subjects == ["Mara Voss", "She"]


def test_the_threshold_only_drops_facts(judge):
    every, sure = (annotate(BORN, None, KB, judge=judge, fact_threshold=t) for t in (0, 0.5))
    assert {fact.relation for fact in every.facts} == {"P19", "P20"}
    assert sure.facts == tuple(fact for fact in every.facts if fact.score >= 0.5)
    unjudged = annotate(BORN, None, KB, judge="none")
    assert (unjudged.facts, unjudged.annotations) == ((), sure.annotations)
