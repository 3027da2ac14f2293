import pytest

from tests.memory_kb import MemoryKB
from tests.world import annotate, found, item

ADA, BYRON, BABBAGE, LONDON, YORK = "Q7259", "Q5679", "Q46633", "Q84", "Q42462"


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (None, "[[Ada Lovelace]] met [[Lord Byron]]. He liked her.", [("He", BYRON), ("her", ADA)]),
        (None, "[[Lord Byron]] met [[Charles Babbage]]. He left.", [("He", BYRON)]),
        (None, "[[Lord Byron]] left. [[Charles Babbage]] said he knew.", [("he", BABBAGE)]),
        (None, "[[Lord Byron]] left. Tom Unknown came, and he sat.", []),
        (None, "[[Lord Byron]] left. Rain fell. It froze. Snow fell. Ice came. He sat.", []),
        (
            "Ada Lovelace",
            "Ada Lovelace wrote. Rain fell. Ice came. Snow fell. Fog rose. She sat.",
            [("She", ADA)],
        ),
        (None, "They reached [[London]]. The city burned.", [("The city", LONDON)]),
        (None, "They reached [[London]]. The city council met.", []),
        (None, "They left [[London]] for the city of York.", []),
        ("York", "York is a city near [[London]]. The city has walls.", [("The city", YORK)]),
        ("York", "York is a city. It has kept its walls.", [("It", YORK), ("its", YORK)]),
        ("York", "York is a city. It is clear that walls help.", []),
        (None, "[[Ada Lovelace]] wrote. It rained.", []),
        ("York", "York is a city. It snows in most years, and it takes an hour to cross.", []),
        (None, '[[Lord Byron]] left. "[T]he end," ran the note.', []),
        (None, "[[Lord Byron]] left.[2] He sat.", [("He", BYRON)]),
        (None, '[[Lord Byron]] wrote "My Old Home" there.', []),
        (None, "[[Lord Byron]] sold the house. A teacher bought it, and he painted the door.", []),
        (None, "[[Ada Lovelace]] wrote the play. It is about a nun who loses her faith.", []),
        ("Lord Byron", "Lord Byron was also a soldier. He died young.", [("He", BYRON)]),
        (None, "In his youth, [[Lord Byron]] swam.", [("his", BYRON)]),
        (None, "[[Lord Byron]] hurt himself.", [("himself", BYRON)]),
        (None, "[[Lord Byron]] came. [[Charles Babbage]] thanked him.", [("him", BYRON)]),
        (None, '[[Lord Byron]] said: "I am tired."', [("I", BYRON)]),
        (None, '"I am tired," [[Lord Byron]] said.', [("I", BYRON)]),
        (None, "[[Lord Byron]] left. I stayed.", []),
        (None, "[[Lord Byron]] called a plumber, and he fixed the sink.", []),
        ("Lord Byron", "Lord Byron was out. A plumber came. He fixed the sink.", []),
        ("Lord Byron", "Lord Byron swam. A poor student and a bad cook, he left.", [("he", BYRON)]),
        (None, "The farmers came to [[London]]. They sold wool.", []),
    ],
)
def test_references(title, text, expected):
    assert found(text, title, "COREF") == expected


def test_the_articles_own_words_stand_in_for_missing_facts():
    kb = MemoryKB([item("Q1", "Ada Lovelace"), item("Q2", "Slayer")])
    biography = "Ada Lovelace (born 1815) was a writer. She wrote."
    assert found(biography, "Ada Lovelace", "COREF", kb=kb) == [("She", "Q1")]
    band = "Slayer is a loud band from afar. The group toured. They split."
    assert found(band, "Slayer", "COREF", kb=kb) == [("The group", "Q2"), ("They", "Q2")]


def test_a_ship_is_she_and_a_company_is_the_firm():
    kb = MemoryKB(
        [item("Q1", "HMS Hood"), item("Q2", "Acme", edges=["P31 Q3"]), item("Q3", "company")]
    )
    assert found("[[HMS Hood]] sailed. She sank.", source="COREF", kb=kb) == [("She", "Q1")]
    assert found("[[Acme]] grew. The firm hired.", source="COREF", kb=kb) == [("The firm", "Q2")]


def test_a_reference_scores_less_where_it_has_a_rival():
    def score(text):
        return annotate(text).annotations[-1].score

    alone = score("[[Lord Byron]] swam. He left.")
    assert 0.5 <= score("[[Lord Byron]] met [[Charles Babbage]]. He left.") < alone <= 1


def test_coreference_can_be_turned_off():
    assert found("[[Lord Byron]] left. He sat.", source="COREF", coref="none") == []


@pytest.mark.parametrize(
    ("facts", "references"),
    [
        (["P31 Q515", "P106 Q36180"], ["It"]),
        (["P31 Q515", "P27 Q55"], ["It"]),
        (["P106 Q36180"], ["He"]),
        (["P31 Q188784", "P21 Q6581097"], ["He"]),
    ],
)
def test_a_type_outweighs_a_stray_fact_that_only_people_have(facts, references):
    kb = MemoryKB([item("Q1", "Nimmen", edges=facts)])
    text = "[[Nimmen]] was famous. It grew. He left."
    assert [word for word, _ in found(text, None, "COREF", kb=kb)] == references
