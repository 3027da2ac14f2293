from types import SimpleNamespace

import pytest

from linked_wikitext import Settings, annotate_text
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.inputs.own_text import text_document
from tests.memory_kb import MemoryKB
from tests.world import ENTITIES, KB, found, item


def linked(text, title=None, **settings):
    return found(text, title, "NEL", **settings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[Charles Babbage]] wrote. Later Babbage left.", [("Babbage", "Q46633")]),
        (
            "We met Charles Babbage before [[Charles Babbage]] left.",
            [("Charles Babbage", "Q46633")],
        ),
        ("The [[European Space Agency]] grew, and ESA flew.", [("ESA", "Q42262")]),
        ("They sailed to the US in May.", [("US", "Q30")]),
        ("They sailed to the U.S. in May.", [("U.S.", "Q30")]),
        ("They told us so.", []),
        ("We heard [[Jazz|jazz]], and more jazz.", [("jazz", "Q8341")]),
        ("They moved to London, Ontario.", [("London", "Q92561"), ("Ontario", "Q1904")]),
        ("They moved to London.", [("London", "Q84")]),
        ("We met the poet [[Lord Byron]].", [("poet", "Q49757")]),
        ("[[Charles Babbage]] met President Babbage.", [("Babbage", "Q46633")]),
    ],
)
def test_unlinked_names(text, expected):
    assert linked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[[John F. Kennedy]] never met Paul Kennedy.",
        "[[John F. Kennedy]] never met Paul Kennedy. Later Kennedy wrote a book.",
        "They fought at the Battle of Kursk.",
        "They read the York Evening Herald.",
        "They sailed up the [[York]] and past New York Harbor.",
        "They backed the Franco-German plan.",
    ],
)
def test_no_part_of_a_longer_name(text):
    assert linked(text) == []


@pytest.mark.parametrize(
    ("text", "identifier"),
    [
        ("In [[Germany]] we met two German nurses.", "Q183"),
        ("We saw [[German language|German]] books and two German nurses.", "Q183"),
        ("The book was written in German.", "Q188"),
        ("She was teaching German in a school.", "Q188"),
        ("It is the German word for fog.", "Q188"),
        ("[[Nazi Germany|Germany]] sent German troops.", "Q7318"),
        ("[[Nazi Germany|Germany]] fell. In 1914 German troops marched.", "Q183"),
    ],
)
def test_a_nationality_is_the_country_unless_the_language_is_meant(text, identifier):
    assert linked(text) == [("German", identifier)]


@pytest.mark.parametrize(
    ("text", "is_language"),
    [
        ("By then the Japanese had left the island.", False),
        ("Few Japanese believed it.", False),
        ("Some 300 Japanese were taken.", False),
        ("It was translated from the Japanese.", True),
        ("The signs are in Japanese.", True),
    ],
)
def test_a_people_is_not_its_language(text, is_language):
    kb = MemoryKB([item("Q17", "Japan"), item("Q5287", "Japanese language")])
    assert (("Japanese", "Q5287") in linked(text, kb=kb)) == is_language


def test_a_currency_is_not_its_country():
    assert linked("It cost US$ 5 million, or US$5 each.") == []


def test_a_piped_link_to_a_story_does_not_take_over_a_known_name():
    assert linked("They held [[Siege of London|London]]. They left London.") == [("London", "Q84")]


def test_a_link_to_an_unknown_namesake_keeps_the_famous_one_out():
    assert found("[[London (horse)|London]] won, and then London retired.") == []


def test_the_opening_name_is_the_subject_without_bold_type():
    text = "Augusta Ada Lovelace (born 1815) was a British mathematician."
    assert linked(text, "Ada Lovelace") == [
        ("Augusta Ada Lovelace", "Q7259"),
        ("British", "Q145"),
        ("mathematician", "Q170790"),
    ]


def test_the_subjects_surname_outranks_a_famous_namesake_but_not_as_a_place():
    kb = MemoryKB([item("Q1", "Jack London", edges=["P31 Q5"]), *ENTITIES])
    text = "Then London wrote. Few read that in London."
    assert linked(text, "Jack London", kb=kb) == [("London", "Q1"), ("London", "Q84")]


@pytest.mark.parametrize(
    "name", ["Émile\u00a0Zola", "Émile\nZola", "Émile  Zola", "E\u0301mile Zola"]
)
def test_a_name_is_found_however_it_was_spaced_or_accented(name):
    kb = MemoryKB([item("Q504", "Émile Zola", edges=["P31 Q5"])])
    text = (
        f"One day in a very long and rainy spring we all went out to meet the famous {name} there."
    )
    assert linked(text, kb=kb) == [(name, "Q504")]


def test_links_that_decomposed_accents_have_shifted_get_a_warning(caplog):
    links = [{"start": 11, "end": 17, "title": "London"}]
    annotate_text("Émile left London.", KB, links=links)
    assert not caplog.text
    annotate_text("E\u0301mile left London.", KB, links=links)
    assert "decomposed accents" in caplog.text


def test_links_that_were_counted_in_utf16_get_a_warning(caplog):
    annotate_text("🎉 Go to London now.", KB, links=[{"start": 8, "end": 14, "title": "London"}])
    assert not caplog.text
    annotate_text("🎉 Go to London now.", KB, links=[{"start": 9, "end": 15, "title": "London"}])
    assert "UTF-16" in caplog.text


def test_the_threshold_drops_weak_proposals():
    text = "[[Charles Babbage]] wrote. Later Babbage left."
    assert linked(text, threshold=0.999) == []
    assert linked(text, linker="none") == []


def test_anchor_counts_outvote_the_primary_topic():
    document = text_document("They moved to London.")
    anchors = SimpleNamespace(without=lambda _page: lambda _name: {"London, Ontario": 200})
    record = DocumentAnnotator(KB, Settings(), anchors).annotate(document)
    assert [annotation.id for annotation in record.annotations] == ["Q92561"]


def test_a_link_gives_the_same_result_by_title_as_with_its_id():
    text = "Charles Babbage wrote. Later Babbage left, and he slept."
    link = {"start": 0, "end": 15, "title": "Charles Babbage"}
    by_title = annotate_text(text, KB, links=[link])
    assert by_title == annotate_text(text, KB, links=[link | {"id": "Q46633"}])
    assert len(by_title.annotations) == 3


def test_a_link_to_an_item_that_the_knowledge_base_lacks_stays():
    record = annotate_text("Zork sold.", KB, links=[{"start": 0, "end": 4, "id": "Q999999"}])
    assert [(each.id, each.source) for each in record.annotations] == [("Q999999", "WIKI")]
