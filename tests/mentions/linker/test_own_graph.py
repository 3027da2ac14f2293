"""On a user's own graph, a name is found whole and no mention is invented."""

import pytest

from linked_wikitext import Settings, annotate_text, open_kb
from linked_wikitext.expansion.local_graph import MAX_PARENTS

FILMS = """
Do the Right Thing|star|Edda Quarles; The Best Years|star|Edda Quarles; Time|director|Edda Quarles
Barry Lyndon|director|Ivo Tarrant; Jack London|director|Ivo Tarrant; Shrek|star|Ivo Tarrant
Minority Report|star|Ivo Tarrant; Ivo Tarrant|citizenship|Germany; Ivo Tarrant|rival|Mohamed Zaher
Ivo Tarrant|studied at|Harvard University; Noor Vance|acted in|The Terminal
Noor Vance|acted in|Beauty; Velcorin|causes|Nausea; Velcorin|causes|hypotension
Velcorin|affects|lymphocyte; Velcorin|affects|cardiac disease; Velcorin|affects|edge
methamphetamine|causes|hypotension
"""


@pytest.fixture
def graph(cli, tmp_path):
    def build(rows):
        (tmp_path / "graph.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
        cli("kb", "build", tmp_path / "graph.tsv", "--kb", tmp_path / "kb")
        return open_kb(tmp_path / "kb")

    return build


@pytest.fixture
def films(graph):
    rows = FILMS.strip().replace("\n", "; ").split("; ")
    return graph(row.split("|") for row in rows)


def record_of(text, kb):
    return annotate_text(text, kb, settings=Settings(judge="none", coref="none"))


def mentions(text, kb):
    record = record_of(text, kb)
    return [(record.text_of(each.span), each.id) for each in record.annotations]


@pytest.mark.parametrize(
    ("text", "only"),
    [
        ("Edda Quarles sold the rights, and did her best.", "Edda Quarles"),
        ("Edda Quarles spent some time abroad.", "Edda Quarles"),
        ("Noor Vance spoke of beauty.", "Noor Vance"),
        ("Ivo Tarrant moved to London.", "Ivo Tarrant"),
        ("Ivo Tarrant read a report. Report writing bored him.", "Ivo Tarrant"),
        ("Ivo Tarrant liked Shrek 2 a lot.", "Ivo Tarrant"),
        ("Ivo Tarrant liked Shrek III.", "Ivo Tarrant"),
        ("Ivo Tarrant liked Shrek Forever After.", "Ivo Tarrant"),
        ("Ivo Tarrant joined the German Chess League.", "Ivo Tarrant"),
        ("Velcorin was given for hypertension and lymphoma.", "Velcorin"),
        ("Velcorin raised cardiac output in a leading-edge trial.", "Velcorin"),
    ],
)
def test_no_plain_word_or_longer_name_is_taken_for_a_name(films, text, only):
    assert mentions(text, films) == [(only, only)]


@pytest.mark.parametrize(
    ("text", "words", "identifier"),
    [
        ("Ivo Tarrant made it. Tarrant then rested.", "Tarrant", "Ivo Tarrant"),
        ("Shrek made Tarrant famous.", "Tarrant", "Ivo Tarrant"),
        ("Ivo Tarrant studied at Harvard.", "Harvard", "Harvard University"),
        ("Ivo Tarrant met Mohammed Zaher.", "Mohammed Zaher", "Mohamed Zaher"),
        ("The German director rested.", "German", "Germany"),
        ("Time was directed by Edda Quarles.", "Time", "Time"),
        ("Velcorin harms lymphocytes.", "lymphocytes", "lymphocyte"),
        ("Velcorin brings on nausea.", "nausea", "Nausea"),
        ("They gave Velcorin 20 mg daily.", "Velcorin", "Velcorin"),
        ("We gave methamphetamine (METH). Then METH was stopped.", "METH", "methamphetamine"),
    ],
)
def test_surnames_plurals_and_defined_acronyms_are_kept(films, text, words, identifier):
    assert mentions(text, films).count((words, identifier)) == (2 if words == "METH" else 1)


def test_namesakes_are_settled_by_their_edges_however_many(graph):
    firms = [f"{a}{b}kor Works" for a in "BDFGK" for b in ("al", "en", "ir", "ot", "um", "ys")]
    rows = [(f"p{n}", "name", "John Smith") for n in range(len(firms))]
    kb = graph([*rows, *((f"p{n}", "employer", firm) for n, firm in enumerate(firms))])
    found = mentions(" ".join(f"John Smith works for {firm}." for firm in firms), kb)
    assert [each for words, each in found if words == "John Smith"] == [row[0] for row in rows]


def test_a_hub_lists_only_its_nearest_parents(graph):
    lamps = [
        f"{a}{b}{c}rk Lamp" for a in "BDFGK" for b in "aeiou" for c in ("ba", "do", "ki", "mu")
    ]
    kb = graph((lamp, "maker", "Quillby Works") for lamp in lamps)
    record = record_of(" ".join(f"Quillby Works makes the {lamp}." for lamp in lamps), kb)
    last = [each for each in record.annotations if each.id == "Quillby Works"][-1]
    assert list(last.parent_id) == ["Quillby Works", *lamps[-2 : -2 - MAX_PARENTS : -1]]
