"""Where a text asks for a fact, and which path the shipped question encoder finds for it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext.kglm.pretrained.features import read_questions
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.kglm.pretrained.tokenizer import Tokenizer
from linked_wikitext.lang.en.articles import indefinite_article
from tests.kglm.pretrained.tiny import candidates_of, learned_tokenizer, reader, wrapped
from tests.memory_kb import MemoryKB
from tests.world import item

RELATIONS = {
    "P19": "place of birth",
    "P17": "country",
    "P36": "capital",
    "P26": "spouse",
    "P641": "sport",
    "P9": "calibrated by",
}
MARA = item("Q1", "Mara Voss", edges=["P19 Q2", "P26 Q5", "P26 Q6"])
KB = MemoryKB(
    [
        replace(MARA, current=(("P26", "Q6"),), ended=(("P26", "Q5"),)),
        item("Q2", "Ulm", edges=["P17 Q3"]),
        item("Q3", "Elmland", edges=["P36 Q4"]),
        item("Q4", "Vienna", "W"),
        item("Q5", "Tom Brandt"),
        item("Q6", "Paul Hart", edges=["P19 Q4"]),
        item("Q7", "first baseman", edges=["P641 Q8"]),
        item("Q8", "archery"),
        item("Q9", "Orbit Corp. Gauge", edges=["P9 Q5", "P17 Q3"]),
        *(item(identifier, name, title=None) for identifier, name in RELATIONS.items()),
    ]
)
WORDS = "Mara Voss was born in Ulm. Vienna Paul Hart Tom Brandt Question Answer and died the Gauge"
TOKENIZER = Tokenizer(wrapped(learned_tokenizer([WORDS] * 3, 400)))
CANDIDATES = candidates_of(KB, TOKENIZER)


def prefix_of(text):
    return Prefix(CANDIDATES, TOKENIZER.encode(text))


@pytest.mark.parametrize(
    ("text", "wordings"),
    [
        ("It rained. Mara Voss was born in", [("", " was born in")]),
        ("Question: Where was Mara Voss born?\nAnswer:", [("Where was", " born?")]),
        ("Q: Name the wife of Paul Hart.\r\nA: the", [("Name the wife of", "?")]),
        ("Question: Where was Mara Voss born", []),
        ("Mara Voss was born in Ulm, in", []),
        ("Mara Voss was born in Ulm and died in", [("", " died in")]),
        ("Mara Voss is tall. Her husband is", [("", "'s husband is")]),
        ("Which sport has a first baseman?", [("Which sport has a", "?")]),
        ("Mara Voss was" + " very" * 30, []),
        ("Mara Voss was tall and", []),
        ("Mara Voss was for many long years of her life a rather tall", []),
    ],
)
def test_a_question_is_the_words_around_its_subject(text, wordings):
    assert [each.wording for each in prefix_of(text).rows[-1].questions] == wordings


@given(
    st.lists(
        st.sampled_from([*WORDS.split(), "?", "\n", ":", "his", '"', "é", "[MASK]"]), max_size=90
    )
)
def test_a_question_needs_no_later_word_and_quotes_the_text(words):
    pieces = TOKENIZER.encode(" ".join(words))
    whole, half = Prefix(CANDIDATES, pieces), Prefix(CANDIDATES, pieces[: len(pieces) // 2])
    assert [row.questions for row in half.rows] == [
        row.questions for row in whole.rows[: len(half.rows)]
    ]
    assert all(each.name in row.sentence for row in whole.rows for each in row.questions)


def answer(text):
    """Return the likeliest path's relations and open names, or None where it is unlikely."""
    prefix = prefix_of(text)
    row = len(prefix.pieces)
    found = [
        (reading.asks * probability, slot)
        for _, reading in read_questions(reader(), prefix, range(row, row + 1))
        for slot, probability in reading.answers
    ]
    probability, slot = max(found, key=lambda each: each[0], default=(0, None))
    if probability < 0.3:
        return None
    names = [
        n.written
        for n, is_open in zip(slot.names, prefix.open_names(slot, row), strict=True)
        if is_open
    ]
    return [*(edge.relation for edge in slot.via), slot.relation], names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The town that Mara Voss hails from is called", (["P19"], ["Ulm"])),
        ("What is the capital of Elmland?", (["P36"], ["Vienna"])),
        ("Who calibrated Orbit Corp. Gauge?", (["P9"], ["Tom Brandt"])),
        ("Tom Brandt calibrated", (["R:P9"], ["Orbit Corp. Gauge"])),
        (
            "The capital of the country of the birthplace of Mara Voss is",
            (["P19", "P17", "P36"], ["Vienna"]),
        ),
        (
            "The capital of the country where Mara Voss was born is",
            (["P19", "P17", "P36"], ["Vienna"]),
        ),
        ("In which country was Mara Voss born?", (["P19", "P17"], ["Elmland"])),
        ("Mara Voss's husband was born in", (["P26", "P19"], ["Vienna"])),
        ("Where was the husband of Mara Voss born?", (["P26", "P19"], ["Vienna"])),
        ("Mara Voss is married to", (["P26"], ["Paul Hart"])),
        ("Mara Voss was formerly married to", (["P26"], ["Tom Brandt"])),
        ("Which sport has a first baseman?", (["P641"], ["archery", "an archery"])),
        ("When was Mara Voss born?", None),
        ("Mara Voss died on", None),
        ("Who employs Mara Voss?", None),
    ],
)
def test_the_encoder_finds_the_path_or_none(text, expected):
    assert answer(text) == expected


@pytest.mark.parametrize(
    "phrase",
    [
        "an actor",
        "a European",
        "an Ugric",
        "a Ukrainian",
        "an honest",
        "a university",
        "an unknown",
        "an 1867",
        "a 1993",
        "an 8",
        "an MP",
        "a UN",
        "an émigré",
        "a one-off",
        "a Mexican",
        "an urban",
    ],
)
def test_the_article_goes_by_the_sound(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article
