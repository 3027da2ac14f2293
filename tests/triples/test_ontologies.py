"""RDF, OWL, SKOS and OBO."""

import json

import pytest

from linked_wikitext import Settings, annotate_text, open_kb
from linked_wikitext.lang.names import label_of

PREFIXES = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix dc: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix in: <http://www.geneontology.org/formats/oboInOwl#> .
"""
OWL = f"""{PREFIXES}
<> a owl:Ontology ; rdfs:label "valves" .
:R1 a owl:ObjectProperty ; rdfs:label "part of" ; rdfs:domain :C1 .
:R2 a owl:ObjectProperty ; rdfs:label "next to" .
:C1 a owl:Class ; rdfs:label "gate valve" ; in:hasExactSynonym "sluice valve" ;
    in:hasBroadSynonym "fitting" ; in:inSubset :slim ; in:hasOBONamespace "pipes" ;
    dc:creator :Ann ; rdfs:comment "A note." ;
    <http://purl.obolibrary.org/obo/IAO_0000115> "It has a \\"gate\\" ! inside." ;
    rdfs:subClassOf :C2, [ a owl:Restriction ; owl:onProperty :R1 ; owl:someValuesFrom :C3 ] .
:C2 a owl:Class ; rdfs:label "valve" ; rdfs:subClassOf owl:Thing .
:C3 a owl:Class ; rdfs:label "water main" .
:C4 a owl:Class ; rdfs:label "old tap" ; owl:deprecated true ; rdfs:subClassOf :C2 .
[] a owl:Axiom ; owl:annotatedSource :C1 ; rdfs:label "an axiom" .
"""
OBO = """format-version: 1.2

[Term]
id: X:1
name: gate valve
namespace: pipes
def: "It has a \\"gate\\" ! inside." [PMID:1]
comment: A note.
subset: slim
synonym: "sluice valve" EXACT []
synonym: "fitting" BROAD []
is_a: X:2 {source="a"} ! valve
relationship: part_of X:3 ! water main
[Term]
id: X:2
name: valve

[Term]
id: X:3
name: water main

[Term]
id: X:4
name: old tap
is_a: X:2
is_obsolete: true

[Typedef]
id: part_of
name: part of

[Typedef]
id: next_to
name: next to
is_a: part_of
"""
META = {
    "definition": {"val": 'It has a "gate" ! inside.'},
    "comments": ["A note."],
    "synonyms": [
        {"pred": "hasExactSynonym", "val": "sluice valve"},
        {"pred": "hasBroadSynonym", "val": "fitting"},
    ],
}
NODES = [
    {"id": "1", "lbl": "gate valve", "meta": META},
    {"id": "2", "lbl": "valve"},
    {"id": "3", "lbl": "water main"},
    {"id": "4", "lbl": "old tap", "meta": {"deprecated": True}},
    {"id": "R1", "lbl": "part of", "type": "PROPERTY"},
    {"id": "R2", "lbl": "next to", "type": "PROPERTY"},
]
EDGES = [("1", "is_a", "2"), ("1", "R1", "3"), ("4", "is_a", "2"), ("R2", "subPropertyOf", "R1")]
OBO_JSON = json.dumps(
    {"graphs": [{"nodes": NODES, "edges": [{"sub": s, "pred": p, "obj": o} for s, p, o in EDGES]}]}
)


def items(kb):
    return [each for each in kb.entities() if kb.schema.is_item(each.id)]


@pytest.mark.parametrize(
    "files", [{"a.ttl": OWL}, {"a.owl": OWL}, {"a.obo": OBO}, {"a.json": OBO_JSON}], ids=min
)
def test_an_ontology_gives_its_terms_and_none_of_its_bookkeeping(facts_of, tmp_path, files):
    assert facts_of(files) == {"gate valve | is a | valve", "gate valve | part of | water main"}
    assert {each.names: each.description for each in items(open_kb(tmp_path / "kb"))} == {
        ("gate valve", "sluice valve"): 'It has a "gate" ! inside.',
        ("valve",): None,
        ("water main",): None,
    }
    assert facts_of(files, "--leave-out", "part of") == {"gate valve | is a | valve"}


def test_the_gene_ontology_is_the_same_in_four_syntaxes(build_files, shared, tmp_path):
    text = "The nuclear envelope is part of the nucleus. A nucleus is an intracellular organelle."
    found = []
    for ending in ("obo", "json", "owl", "owl.ttl"):
        name = f"go-nucleus.{ending}.gz"
        build_files({name: (shared / "graphs" / name).read_bytes()})
        kb = open_kb(tmp_path / "kb")
        edges = {
            (each.label, label_of(kb, relation), label_of(kb, tail))
            for each in items(kb)
            for relation, tail in each.edges
            if label_of(kb, relation) in ("is a", "part of")
        }
        facts = annotate_text(text, kb, settings=Settings(fact_threshold=0)).facts
        scores = sorted((label_of(kb, each.relation), each.score) for each in facts)
        found.append(({each.names for each in items(kb)}, edges, scores))
    names, edges, scores = found[0]
    assert len(edges) > 200 and scores
    for other in found[1:]:
        assert other[0] == names
        assert other[1] == edges
        assert other[2] == scores


def test_labels_may_be_nodes_and_the_preferred_one_comes_first(facts_of, tmp_path):
    content = f"""{PREFIXES}
    :a a skos:Concept ; xl:prefLabel :l1 ; xl:altLabel [ xl:literalForm "bere"@en ] .
    :a skos:broader :b .
    :l1 a xl:Label ; xl:literalForm "fen barley"@en ; dc:created "2001-01-01" .
    :b <http://xmlns.com/foaf/0.1/name> "a cereal" ; rdfs:label "cereal" ; :plot "12345" .
    """
    assert facts_of({"a.ttl": content}) == {
        "fen barley | broader | cereal",
        "cereal | plot | 12345",
    }
    kb = open_kb(tmp_path / "kb")
    assert {each.label for each in items(kb)} == {"fen barley", "cereal", "12345"}
    assert kb.entity("http://example.org/a").names == ("fen barley", "bere")


def test_json_ld_is_read_with_no_network(facts_of, build_files):
    film = {"@type": "Movie", "name": "Dust", "director": {"name": "Ivo Tarrant"}}
    content = json.dumps({"@context": "https://schema.org", **film})
    expected = {"Dust | type | Movie", "Dust | director | Ivo Tarrant"}
    assert facts_of({"a.jsonld": content}) == facts_of({"a.json": content}) == expected
    elsewhere = json.dumps({"@context": "http://127.0.0.1:9/context", **film})
    assert "nothing is fetched" in build_files({"a.jsonld": elsewhere}, code=1).stderr


def test_a_relative_iri_names_no_folder(build_files, tmp_path):
    build_files({"a.ttl": "<#Ulm> <#country> <Germany> ."})
    assert open_kb(tmp_path / "kb").entity("file:///a.ttl#Ulm").label == "Ulm"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.owl", '<?xml version="1.0"?>\n<Ontology xmlns="x"/>', "is in OWL/XML"),
        ("a.owl", "Prefix(:=<http://example.org/>)\nOntology()", "functional syntax"),
        ("a.ofn", "Prefix(:=<http://example.org/>)\nOntology()", "robot convert"),
        ("a.nt", "<a:a> <http://www.wikidata.org/prop/direct/P31> <a:b> .", "latest-all.json.gz"),
        ("a.obo", "[Term]\nid: X:1\nname gate valve\n", "a.obo, line 3 is not valid OBO"),
        ("a.json", '{"graphs": [{"nodes": [{}]}]}', "is not valid OBO JSON"),
        ("a.xlsx", "PK", "Save its sheet as CSV"),
    ],
)
def test_what_is_not_read_is_named_with_the_remedy(build_files, name, content, message):
    assert message in build_files({name: content}, code=1).stderr
