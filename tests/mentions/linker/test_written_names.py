"""Names as people write them, and the words that only look like a name."""

import pytest

from tests.memory_kb import MemoryKB
from tests.world import day, found, item

HUMAN, MALE, FEMALE = "P31 Q5", "P21 Q6581097", "P21 Q6581072"


def linked(text, *entities, title=None):
    return found(text, title, "NEL", kb=MemoryKB(entities))


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("The prize went to {} that year.", "de Kooning"),
        ("The letters of {} were burnt.", "al-Farabi"),
        ("We saw {} play at the park.", "The Cure"),
        ("She bought it on {} last week.", "eBay"),
        ("He wrote the app for {} first.", "iOS"),
        ("He left {} to teach.", "3M"),
        ("They stopped at {} for milk.", "7-Eleven"),
        ("They ate at {} and went home.", "Wendy's"),
        ("The tool is written in {} now.", "F#"),
        ("The tool is written in {} now.", "C++"),
        ("The tool runs on {} now.", ".NET"),
        ("She worked for {} until it closed.", "Yahoo! Japan"),
        ("She worked for {} until it closed.", "AT&T"),
        ("The ship sailed to {} with rice.", "Côte d'Ivoire"),
        ("They listened to {} all night.", "Guns N' Roses"),
        ("It was founded by {} in the city.", "Martin Luther King Jr."),
    ],
)
@pytest.mark.parametrize("apostrophe", "'’")
def test_a_name_is_found_whatever_its_first_letter_and_its_marks(sentence, name, apostrophe):
    written = name.replace("'", apostrophe)
    assert linked(sentence.format(written), item("Q1", name, sitelinks=60)) == [(written, "Q1")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The clip had 3M views in a day.", "3M"),
        ("The film cost $3M in all.", "3M"),
        ("The cure was found by chance.", "The Cure"),
        ("The tool runs on .NET now.", "NET"),
        ("The tool is written in C++ now.", "C"),
        ("They planted Quercus robur by the gate.", "Quercus"),
    ],
)
def test_words_that_only_look_like_the_name_are_left(text, name):
    assert linked(text, item("Q1", name, sitelinks=60)) == []


def test_a_noun_in_lower_case_may_end_a_place_name():
    entities = item("Q1", "Caribbean", sitelinks=90), item("Q2", "Caribbean Sea", sitelinks=90)
    assert linked("They crossed the Caribbean sea.", *entities) == [("Caribbean sea", "Q2")]


def test_a_sole_namesake_with_no_article_is_not_believed():
    text = "The bakery on the corner is run by Edith Marlow."
    assert linked(text, item("Q1", "Edith Marlow", title=None, sitelinks=0, edges=[HUMAN])) == []
    assert linked(text, item("Q1", "Edith Marlow", sitelinks=30, edges=[HUMAN])) != []


@pytest.mark.parametrize(("year", "expected"), [(1700, 0), (1890, 1), (2015, 0)])
def test_a_person_acts_only_while_alive(year, expected):
    life = [("P569", day("1850-01-01")), ("P570", day("1920-01-01"))]
    person = item("Q1", "Edith Marlow", sitelinks=9, edges=[HUMAN], dates=life)
    assert len(linked(f"In {year} Edith Marlow opened a shop.", person)) == expected


def test_the_dead_may_still_be_spoken_of():
    person = item("Q1", "Edith Marlow", sitelinks=30, dates=[("P570", day("1920-01-01"))])
    assert linked("In 2015 Edith Marlow was given a plaque.", person) == [("Edith Marlow", "Q1")]


@pytest.mark.parametrize("kind", ["Q101352", "Q202444", "Q4167410", "Q15623926"])
def test_an_item_about_a_name_is_never_meant(kind):
    about = item("Q1", "Hartwell", sitelinks=40, edges=[f"P31 {kind}"])
    assert linked("The medal went to Hartwell.", about) == []


def test_an_acronym_means_what_the_text_defines():
    famous = item("Q1", "World Health Organization", "WHO", sitelinks=200)
    text = "The Wessex Housing Office (WHO) met. Later the WHO closed."
    assert linked(text, famous) == []
    own = item("Q2", "Wessex Housing Office", sitelinks=3)
    assert [identifier for _, identifier in linked(text, famous, own)] == ["Q2"] * 3


@pytest.mark.parametrize(
    "later",
    [
        "Mrs. Babbage stayed at home.",
        "Charles Babbage Jr. stayed at home.",
        "They had a son, Charles, in the autumn.",
    ],
)
def test_a_relative_is_someone_else(later):
    person = item("Q1", "Charles Babbage", edges=[HUMAN, MALE])
    assert linked(f"[[Charles Babbage]] left. {later}", person) == []


def test_a_bare_given_name_is_not_its_best_known_bearer():
    singer = item("Q1", "Elvis Presley", "Elvis", sitelinks=150, edges=[HUMAN, MALE])
    queen = item("Q2", "Mary, Queen of Scots", "Mary", sitelinks=100, edges=[HUMAN, FEMALE])
    assert linked("Our neighbour Mary baked a cake.", singer, queen) == []


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_names_are_found_in_a_text_of_one_case(recase):
    entities = item("Q1", "Hong Kong", sitelinks=250), item("Q2", "Lisbon", sitelinks=250)
    text = recase("They took a flight from Hong Kong to Lisbon and slept")
    assert linked(text, *entities) == [(recase("Hong Kong"), "Q1"), (recase("Lisbon"), "Q2")]


def test_a_common_noun_is_no_name_in_a_text_with_no_capitals():
    entities = item("Q1", "Turkey", sitelinks=300), item("Q2", "Bath", sitelinks=90)
    assert linked("she had a bath and then roasted the turkey", *entities) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fair is held in June.", [("June", "Q1")]),
        ("The fair was held in June 1950.", []),
        ("The fair was held on the third of June.", []),
        ("The fair was opened by June Carter.", []),
    ],
)
def test_a_month_is_a_mention_only_outside_a_date_or_a_name(text, expected):
    assert linked(text, item("Q1", "June", sitelinks=250)) == expected


@pytest.mark.parametrize("hidden", "\u00ad\u200b\u2060")
def test_a_character_that_cannot_be_seen_breaks_no_name(hidden):
    whole, surname = f"Ada {hidden}Love{hidden}lace", f"Love{hidden}lace"
    text = f"It was written by {whole}. Later {surname} left."
    assert found(text, source="NEL") == [(whole, "Q7259"), (surname, "Q7259")]


@pytest.mark.parametrize("state", ["MA", "Mass.", "Massachusetts"])
def test_a_state_may_be_abbreviated(state):
    towns = (
        item("Q1", "Salem", title="Salem, Oregon", sitelinks=90),
        item("Q2", "Salem", title="Salem, Massachusetts"),
    )
    assert linked(f"She lived in Salem, {state} for years.", *towns) == [("Salem", "Q2")]


def test_a_name_with_its_apostrophe_may_be_the_subject_of_a_verb():
    chain = item("Q1", "Wendy's", sitelinks=60)
    assert linked("Wendy's sells burgers.", chain) == [("Wendy's", "Q1")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It stars Harry Carey Jr. as a cowboy.", ["Harry Carey Jr."]),
        ("It stars [[Harry Carey (actor)|Carey]] as a cowboy.", ["Carey"]),
        ("It stars Harry Carey and his son, Harry Carey Jr., as cowboys.", ["Harry Carey"]),
    ],
)
def test_the_subjects_edge_finds_an_item_that_has_no_article(text, expected):
    kb = MemoryKB([item("Q1", "Dust", edges=["P161 Q2"]), item("Q2", "Harry Carey", title=None)])
    mentions = found(f"Dust is old. {text}", "Dust", kb=kb)
    assert [words for words, identifier in mentions if identifier == "Q2"] == expected
