import pytest
from hypothesis import given
from hypothesis import strategies as st

import linked_wikitext as lw
from linked_wikitext.checking import checker
from linked_wikitext.checking.mentions import literal_id
from linked_wikitext.checking.values import Agreement, compare
from linked_wikitext.lang.en.values import sole_value
from linked_wikitext.lang.units import UNITS
from linked_wikitext.lang.written import WrittenQuantity


def claims(annotator, text):
    return [(c.verdict, c.subject, c.relation) for c in annotator.check(text).claims]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Jaws was directed by Steven Spielberg.", ("supported", "Jaws", "director")),
        ("Jaws was released in 1975.", ("supported", "Jaws", "release date")),
        ("Jaws was directed by Ridley Scott.", ("contradicted", "Jaws", "director")),
        ("Ridley Scott directed Jaws.", ("contradicted", "Jaws", "director")),
        ("Jaws was directed by Wilma Tarrant.", ("contradicted", "Jaws", "director")),
        ("Jaws was released in 1985.", ("contradicted", "Jaws", "release date")),
        ("Mount Orrel is 3,400 metres high.", ("contradicted", "Mount Orrel", "height")),
        (
            "Steven Spielberg was born in London.",
            ("contradicted", "Steven Spielberg", "birth place"),
        ),
        (
            "Alfred Hitchcock was not born in London.",
            ("contradicted", "Alfred Hitchcock", "birth place"),
        ),
        ("Steven Spielberg did not direct Jaws.", ("contradicted", "Jaws", "director")),
        ("The music of Jaws was composed by Jerry Goldsmith.", ("unknown", "Jaws", "composer")),
        ("Jaws stars Sigourney Weaver.", ("unknown", "Jaws", "cast member")),
    ],
)
def test_a_sentence_gets_its_verdict(annotator, text, claim):
    assert claims(annotator, text) == [claim]


@pytest.mark.parametrize(
    "text",
    [
        "Jaws was released in June 1975.",
        "Psycho was released on 8 September 1960.",
        "Jaws was released before 1985.",
        "Mount Orrel is 3,937 feet high.",
        "Mount Orrel is 1.2 km high.",
        "Mount Orrel is over 1,000 metres high.",
        "Steven Spielberg was born in Ohio.",
        "Steven Spielberg was born in Avondale.",
        "Steven Spielberg was born in the United States.",
        "Alfred Hitchcock was born in Leytonstone.",
        "Alfred Hitchcock was born in England.",
        "Ridley Scott was born in Europe.",
        "Jaws was directed by Steve Spielberg.",
        "Jaws was directed by Steven Spielberg and Ridley Scott.",
        "Jaws was originally directed by Ridley Scott.",
        "Jaws was not directed by Ridley Scott.",
        "Did Ridley Scott direct Jaws?",
        "Ridley Scott admires Jaws.",
        "Steven Spielberg was not invited to Cincinnati.",
        "Steven Spielberg, who never rests, directed Jaws.",
    ],
)
def test_what_could_be_true_is_no_contradiction(annotator, text):
    assert annotator.check(text).having("contradicted") == []


def test_a_claim_has_its_places_and_the_graphs_value(films):
    text = "We saw it twice. Jaws was directed by Ridley Scott."
    [claim] = lw.check(text, films).claims
    assert (claim.object, claim.graph_objects) == ("Ridley Scott", ("Steven Spielberg",))
    assert text[slice(*claim.subject_offsets)] == "Jaws" and not claim.denied
    assert text[slice(*claim.object_offsets)] == "Ridley Scott"
    assert text[slice(*claim.sentence_offsets)] == claim.sentence == text[17:]
    assert lw.check("Steven Spielberg did not direct Jaws.", films).claims[0].denied
    assert lw.check("", films).claims == ()


def test_wikidata_is_checked_by_its_schema():
    [claim] = lw.check("Barack Obama was born in 1915.", lw.sample_kb()).claims
    assert (claim.verdict, claim.subject, claim.relation) == ("contradicted", "Q76", "P569")


@pytest.mark.parametrize(
    ("name", "declaration", "verdict"),
    [
        ("graph.tsv", "", "unknown"),
        ("graph.tsv", 'single = "supplier"', "contradicted"),
        (
            "graph.ttl",
            ":supplier a <http://www.w3.org/2002/07/owl#FunctionalProperty> .",
            "contradicted",
        ),
    ],
)
def test_a_schema_outranks_the_graphs_use(cli, tmp_path, name, declaration, verdict):
    edges = [("Acmet", "Borland"), ("Corvex", "Dunmore"), ("Corvex", "Eskdale")]
    (roles := tmp_path / "roles.toml").write_text(declaration if name == "graph.tsv" else "")
    rows = [f"{a}\tsupplier\t{b}" for a, b in edges]
    if name == "graph.ttl":
        rows = [
            "@prefix : <http://example.org/> .",
            declaration,
            *(f":{a} :supplier :{b} ." for a, b in edges),
        ]
    (tmp_path / name).write_text("\n".join(rows))
    cli("kb", "build", tmp_path / name, "--roles", roles, "--kb", tmp_path / "kb")
    [claim] = lw.check("The supplier of Acmet is Dunmore.", tmp_path / "kb").claims
    assert claim.verdict == verdict


def test_questions_grow_with_the_text_and_a_crowded_sentence_is_bounded(annotator, monkeypatch):
    asked = []
    monkeypatch.setattr(
        checker.Checker,
        "_beyond_edges",
        lambda self, record, proposals, sentences: asked.append(len(proposals)) or (),
    )
    sentence = "Jaws was directed by Ridley Scott.\n\n"
    crowd = "Jaws was released in " + ", ".join(map(str, range(1600, 1900))) + "."
    results = [annotator.check(text) for text in (sentence, sentence * 10, crowd)]
    assert asked[1] == 10 * asked[0] > 0 and asked[2] <= 60
    assert [each.crowded_sentences for each in results] == [0, 0, 1]


@given(st.dates().filter(lambda day: 1000 < day.year < 2100), st.integers(1, 10**9))
def test_a_value_agrees_with_itself(day, number):
    for text in (f"{day.day} {day:%B} {day.year}", f"{number:,} km"):
        written = sole_value(text)
        assert compare(written, literal_id(written)) is Agreement.SAME


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.spellings[0])
def test_an_amount_in_any_unit_has_an_id_that_agrees_with_it(unit):
    written = WrittenQuantity(0, 0, 37.0, 1.0, 2, unit)
    assert compare(written, literal_id(written)) is Agreement.SAME
