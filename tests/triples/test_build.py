import bz2
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.quality.own_graphs import annotated
from fitting.scorers.own_graphs import score_triples
from linked_wikitext import annotate_text, open_kb
from linked_wikitext.core.facts import Date, Quantity
from linked_wikitext.triples.naming import entity_names, relation_name
from linked_wikitext.triples.values import value_of
from tests.run.builds import lines

NS = "http://example.org/id/"
XSD = "http://www.w3.org/2001/XMLSchema#"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
EDGES = [
    ("Mara_Voss", "birthPlace", "Ulm"),
    ("Mara_Voss", "deathPlace", "Ulm"),
    ("Mara_Voss", "knownFor", "D11"),
    ("Ulm", "country", "Germany"),
]
VALUES = [
    ("Mara_Voss", "birthDate", "1901-02-03", "date"),
    ("Ulm", "population", "126329", "integer"),
    ("Ulm", "postalCode", "89073 ULM", "string"),
]
TEXT = (
    "Mara Voss was born in Ulm on 3 February 1901. She is known for type 2 diabetes. "
    "Ulm, Germany, has a population of 126,329 and the postal code 89073 ULM."
)
ROWS = [*EDGES, *((s, r, f'"{v}"') for s, r, v, _ in VALUES), ("D11", "label", "type 2 diabetes")]
TSV = "".join("\t".join(row) + "\n" for row in ROWS)
TRIPLES = "".join(
    [
        *(f"<{NS}{s}> <{NS}{r}> <{NS}{o}> .\n" for s, r, o in EDGES),
        *(f'<{NS}{s}> <{NS}{r}> "{v}"^^<{XSD}{kind}> .\n' for s, r, v, kind in VALUES),
        f'<{NS}D11> <{LABEL}> "type 2 diabetes"@en .\n<{NS}D11> <{LABEL}> "Ulm"@de .\n',
        f"_:someone <{NS}birthPlace> <{NS}Ulm> .\n",
    ]
)
TURTLE = f"""@prefix : <{NS}> .
:Mara_Voss :birthPlace :Ulm ; :deathPlace :Ulm ; :knownFor :D11, [ :x 1 ] ;
    :birthDate "1901-02-03"^^<{XSD}date> .
:Ulm :country :Germany ; :population 126329 ; :postalCode "89073 ULM" .
:D11 <http://www.w3.org/2004/02/skos/core#prefLabel> "type 2 diabetes" .
"""
SPREADSHEET = "\ufeffMy graph\r\nOBJECT;Subject;Relation\r\n\r\n" + "".join(
    f"{o.replace(chr(34), chr(34) * 3)};{s};{r}\r\n" for s, r, o in ROWS
)


@pytest.fixture
def build(cli, tmp_path):
    def run(name, content, *options, code=0):
        options = ("--overwrite", *options)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("kb", "build", tmp_path / name, "--kb", tmp_path / "kb", *options, code=code)

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("graph.tsv", TSV),
        ("graph.TSV.gz", gzip.compress(TSV.encode())),
        ("graph.csv", SPREADSHEET),
        ("graph.nt", TRIPLES),
        ("graph.nt.bz2", bz2.compress(TRIPLES.encode())),
        ("graph.ttl", "\ufeff" + TURTLE),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("graph.") else "",
)
def test_every_form_gives_the_same_facts(build, tmp_path, name, content):
    build(name, content)
    facts = annotate_text(TEXT, open_kb(tmp_path / "kb")).facts
    assert {
        tuple(each.removeprefix(NS) for each in (f.subject, f.relation, f.object)) for f in facts
    } == {
        ("Mara_Voss", "birthPlace", "Ulm"),
        ("Mara_Voss", "birthDate", "T::11::+1901-02-03T00:00:00Z"),
        ("Mara_Voss", "knownFor", "D11"),
        ("Ulm", "country", "Germany"),
        ("Ulm", "population", "V::126329.0000::1"),
        ("Ulm", "postalCode", '"89073 ULM"'),
    }


def test_the_terminals_tables_leave_out_iris(build, cli, tmp_path):
    build("graph.ttl", TURTLE)
    (tmp_path / "text.txt").write_text(TEXT)
    shown = cli("annotate", tmp_path / "text.txt", "--kb", tmp_path / "kb").stdout
    assert "Mara Voss birth place Ulm" in " ".join(shown.split())
    assert NS not in shown


def test_the_build_says_what_it_took_and_skipped(build):
    report = json.loads(build("graph.nt", TRIPLES, "--json").stdout)
    taken = [report[kind] for kind in ("labels", "edges", "dates", "quantities", "strings")]
    assert taken == [1, 4, 1, 1, 1]
    assert report["skipped"] == {"blank_nodes": 1, "other_languages": 1}


def test_the_order_of_lines_and_files_changes_nothing(build, cli, tmp_path):
    whole = json.loads(build("graph.tsv", TSV, "--json").stdout)["digest"]
    rows = TSV.splitlines(keepends=True)[::-1]
    (tmp_path / "rest.tsv").write_text("".join(rows[2:]))
    parts = build("first.tsv", "".join(rows[:3]), tmp_path / "rest.tsv", "--json")
    assert json.loads(parts.stdout)["digest"] == whole


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.tsv", "a\tr\tb\n\nc\tr\n", "g.tsv, line 3 has 2 cells. Give a subject"),
        ("g.tsv", "a\tr\tb\nc\t\td\n", "g.tsv, line 2 has an empty cell"),
        ("g.csv", 'a,r,b\nc,r,"d\n', "g.csv, line 2 starts a row that cannot be read"),
        ("g.tsv", "a\tr\tb\nc\tR:r\td\n", "g.tsv, line 2: a relation cannot start"),
        ("g.tsv", b"a\tr\tb\nc\tr\t\xe9\n", "g.tsv, line 2 is not UTF-8"),
        ("g.nt", "<a:a> <a:r> <a:b> .\n<a:a> <a:r> b .\n", "g.nt, line 2 is not valid RDF"),
        ("g.ttl", "<a:a> <a:r> <a:b> .\n\nx:a <a:r> 1 .\n", "g.ttl, line 3 is not valid RDF"),
        ("g.tsv", "\n", "holds no triple"),
    ],
)
def test_a_malformed_line_is_named_and_the_old_store_stays(build, tmp_path, name, content, message):
    build("graph.tsv", TSV)
    assert message in build(name, content, code=1).stderr
    assert open_kb(tmp_path / "kb").entity("Ulm").label == "Ulm"


def test_roles_name_the_relations_of_types_genders_and_names(build, tmp_path):
    graph = "1\tnom\tMara Voss\n1\tsexe\tfemale\n2\tnom\tJon Tarn\n2\tsexe\tmale\n1\tknows\t2\n"
    roles = tmp_path / "roles.toml"
    roles.write_text('name = "nom"\ngender = "sexe"\n')
    build("graph.tsv", graph, "--roles", roles)
    record = annotate_text("Mara Voss met Jon Tarn. He left.", open_kb(tmp_path / "kb"))
    assert [each.id for each in record.annotations] == ["1", "2", "2"]
    roles.write_text('type = "kind"')
    assert (
        "'kind', which the graph does not use"
        in build("graph.tsv", graph, "--roles", roles, code=1).stderr
    )


@pytest.mark.parametrize(
    ("text", "datatype", "relation", "value"),
    [
        ("4 March 2019", "", "r", Date("+2019-03-04T00:00:00Z", 11)),
        ("2019-03-04T10:00:00Z", "", "r", Date("+2019-03-04T00:00:00Z", 11)),
        ("0800", f"{XSD}gYear", "r", Date("+0800-00-00T00:00:00Z", 9)),
        ("1.4 kg", "", "r", Quantity("+1.4", "Q11570")),
        ("1.250,5", "", "r", Quantity("+1250.5")),
        ("91,500", "", "r", Quantity("+91500")),
        ("(500)", "", "r", Quantity("-500")),
        ("1.250,50 €", "", "r", Quantity("+1250.5", "Q4916")),
        ("04-Mar-19", "", "r", Date("+2019-03-04T00:00:00Z", 11)),
        ("3/25/24 0:00", "", "r", Date("+2024-03-25T00:00:00Z", 11)),
        ("12E3", "", "r", None),
        ("1,4", "", "weight_kg", Quantity("+1.4", "Q11570")),
        ("-3.50", "http://dbpedia.org/datatype/metre", "r", Quantity("-3.5", "Q11573")),
        ("1.2e3", "", "birthYear", Quantity("+1200")),
        ("007", "", "r", None),
        ("Apollo_11", "", "r", None),
    ],
)
def test_values(text, datatype, relation, value):
    assert value_of(text, datatype, relation) == value


@given(st.decimals(-(10**12), 10**12, places=3))
def test_a_number_keeps_its_amount(number):
    assert float(value_of(str(number), "", "r").amount) == float(number)


@given(st.text(min_size=1))
def test_any_id_has_names_without_stray_spaces(identifier):
    names = [*entity_names(identifier.replace('"', "")), relation_name(identifier)]
    assert all(name == " ".join(name.split()) for name in names)


def test_names_come_from_ids():
    assert entity_names("http://dbpedia.org/resource/AC/DC_(band)") == ("AC/DC",)
    assert entity_names("ex:DeskLamp") == ("DeskLamp", "Desk Lamp")
    assert relation_name("http://example.org/ns#birthPlace") == "birth place"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Alan B. Hall opened on 1 June 2009.", "T::11::+2009-06-01T00:00:00Z"),
        ("Alan B. Hall is in the U.K.", "United_Kingdom"),
        ("Alan B. Hall is of slate, oak and lime mortar.", '"Oak, slate, lime mortar"'),
        (
            "Alan B. Hall lies at -3.25 above the sea.",
            "V::-3.2500::http://www.wikidata.org/entity/Q11573",
        ),
        ("Alan B. Hall is large. The tenant is Quillby Works.", "Quillby_Works"),
    ],
)
def test_a_fact_is_found_as_prose_puts_it(build, tmp_path, text, found):
    tails = {
        "opened": "2009-06-01",
        "country": "United_Kingdom",
        "materials": '"Oak, slate, lime mortar"',
        "material": "Oak",
        "elevation": "-3.25 m",
        "tenant": "Quillby_Works",
    }
    build("graph.tsv", "".join(f"Alan_B._Hall\t{r}\t{o}\n" for r, o in tails.items()))
    assert [each.object for each in annotate_text(text, open_kb(tmp_path / "kb")).facts] == [found]


def test_the_whole_product_works_on_such_a_graph(build, cli, tmp_path):
    build("graph.ttl", TURTLE)
    pages, out, run = tmp_path / "texts.jsonl", tmp_path / "out", tmp_path / "run"
    pages.write_text("".join(json.dumps({"title": f"{n}", "text": TEXT}) + "\n" for n in range(30)))
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("[held_out]\nvalid = 0.2\ntest = 0.2\n")
    cli("dataset", recipe, "--pages", pages, "--kb", tmp_path / "kb", "--out", out, "--jobs", 1)
    assert len(lines(out / "train.jsonl")[0]["facts"]) == 6
    cli("verify", out)
    cli("stats", out)
    assert "Mara Voss" in cli("search", out, "--relation", "birth place").stdout
    cli("view", out, "-o", tmp_path / "view.html")
    cli("train", out, "--preset", "tiny", "--passes", 1, "--out", run)
    edit = ("--set", f"{NS}Mara_Voss {NS}birthPlace Germany")
    assert "birthPlace): Germany" in cli("complete", run, "Mara Voss was born in", *edit).stderr
    wrong = cli("complete", run, "Mara Voss", "--set", "Q1 P19 Ulm", code=1)
    assert "an entity and a relation of this graph" in wrong.stderr


def test_webnlg(shared, tmp_path):
    records = annotated(shared / "webnlg", tmp_path)
    assert score_triples(shared / "webnlg" / "gold.jsonl", records).f1 >= 86
