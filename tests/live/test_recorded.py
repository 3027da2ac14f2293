"""Real replies: the client must read them, and the stand-in must give their like."""

import json

import pytest

from linked_wikitext.live.client import client_for
from linked_wikitext.live.entities import read_entities
from linked_wikitext.live.failures import PassingFailure
from linked_wikitext.live.query import Findings, query_titles
from linked_wikitext.live.titles import TitleFacts, TitleLookup
from linked_wikitext.util.errors import LinkedWikitextError
from tests.live.stand_in import Response, json_response
from tests.live.wiki import Wiki

PYTHON = "Python (programming language)"
QUERIES = {
    # File: the title asked for, and the page that it leads to.
    "v1_exists_false_0": ("NonExistentPage_WikiAPI_Test_12345", None),
    "v1_info_-1": ("", None),
    "v1_info_0": ("Python_(programming_language)", PYTHON),
    "v1_info_24337758": ("P = BPP problem", "BPP (complexity)"),
    "v1_info_Bush": ("Bush", "Bush"),
    "v1_info_castor": ("castor", "Castor"),
    "v1_invalid": ("It%27s not", None),
    "v1_links_0": ("Python_(programming_language)", PYTHON),
    "v1_links_1": ("Python_(programming_language)", PYTHON),
    "v1_normalized": ("kharkiv", "Kharkiv"),
    "v1_normalized_missing": ("it is non-existing definitely", None),
    "v1_redirect": ("Einstein", "Albert Einstein"),
    "v1_two_redirects_same_target": ("Kharkov|Kharkiv, Ukraine", "Kharkiv"),
    "v2_disambiguation": ("Douglas Adams (disambiguation)", "Douglas Adams (disambiguation)"),
    "v2_query": ("Douglas Adams", "Douglas Adams"),
    "v2_query_plcontinue": ("List of programming languages", "List of programming languages"),
    "v2_redirect": ("Adams, Douglas", "Douglas Adams"),
}
QUERY_ERRORS = {
    "errors_array_unknown_action": "unknown_action.*Unrecognized value",
    "v1_gs_invalid-coord": "gs_invalid-coord.*Invalid coordinate",
    "v1_parse_missingtitle": "missingtitle.*doesn't exist",
}
ENTITIES = {
    # File: an id in it, and its label. An entity with no English name has its id.
    "entitybase/L1883": ("L1883", None),
    "entitybase/L42": ("L42", None),
    "entitybase/L42353": ("L42353", None),
    "entitybase/Q1": ("Q1", "Universe"),
    "entitybase/Q120248304": ("Q120248304", "Q120248304"),
    "entitybase/Q17633526": ("Q17633526", "Wikinews article"),
    "entitybase/Q17948861": ("Q17948861", "Q17948861"),
    "entitybase/Q182397": ("Q182397", "Lars Løkke Rasmussen"),
    "entitybase/Q42": ("Q42", "Douglas Adams"),
    "entitybase/Q51605722": ("Q51605722", "The effect of graded"),
    "entitybase/Q53713": ("Q53713", "Olof Palme"),
    "entitybase/Q8413": ("Q8413", "Constantine the Grea"),
    "qwikidata/wd_L3354": ("L3354", None),
    "qwikidata/wd_P279": ("P279", "subclass of"),
    "qwikidata/wd_Q42": ("Q42", "Douglas Adams"),
    "redirected-id": ("Q6581097", "male"),
    "wdtk/wbgetentites-Oliver-Kahn": ("Q131261", "Oliver Kahn"),
    "wdtk/wbgetentities-Douglas-Adams": ("Q42", "Douglas Adams"),
    "wdtk/wbgetentities-Q1": ("Q1", "universe"),
    "wdtk/wbgetentities-Q32063953": ("Q32063953", "Karlsruhe"),
    "wdtk/wbgetentities-Q6-Q42-P31": ("P31", "instance of"),
    "wdtk/wbgetentities-titles": ("M89", None),
}
MISSING_TITLES = ("find_by_title_not_found.0", "wdtk/wbgetentities-1234567890-missing")
ENTITY_ERRORS = {"wdtk/error": "Q0", "wdtk/wbgetentities-bogus": "bogus"}


@pytest.fixture(scope="module")
def recorded(unpacked):
    """Each reply by name. An entity that was saved alone gets its envelope back."""
    replies = {}
    for folder in (
        unpacked("wikidata/api.tar.xz") / "api",
        unpacked("wikipedia/forms.tar.xz") / "forms" / "query",
    ):
        for path in folder.rglob("*.json"):
            reply = json.loads(path.read_bytes())
            name = path.relative_to(folder).with_suffix("").as_posix()
            replies[name] = {"entities": {reply["id"]: reply}} if "id" in reply else reply
    return replies


def encoded(reply):
    return json.dumps(reply).encode()


def test_no_recorded_reply_is_left_out(recorded):
    assert set(recorded) == {*QUERIES, *QUERY_ERRORS, *ENTITIES, *MISSING_TITLES, *ENTITY_ERRORS}


def test_each_query_leads_to_its_page(recorded):
    for name, (titles, target) in QUERIES.items():
        findings = Findings()
        findings.add(encoded(recorded[name]))
        for title in titles.split("|"):
            page = findings.follow(title).page
            assert (page and page.title) == target, name


def test_items_and_disambiguation_flags(server, options, recorded):
    lookup = TitleLookup(options, client_for(options))
    expected = {
        "v1_info_Bush": (None, True),
        "v2_disambiguation": ("Q5301194", True),
        "v2_redirect": ("Q42", False),
    }
    for name, (item, disambiguation) in expected.items():
        title, target = QUERIES[name]
        server.next_faults += [lambda _, name=name: json_response(recorded[name])]
        if "continue" in recorded[name]:
            server.next_faults += [lambda _: json_response({"query": {}})]
        assert lookup.look_up([title]) == {title: TitleFacts(target, item, 0, disambiguation)}


def test_a_continuation_is_sent_with_the_original_query(server, options, recorded):
    server.next_faults += [
        lambda _, name=name: json_response(recorded[name]) for name in ("v1_links_0", "v1_links_1")
    ]
    query_titles(client_for(options), options.wikipedia_url, [PYTHON], {"prop": "links"})
    first, second = (request.parameters for request in server.requests)
    assert second == first | recorded["v1_links_0"]["continue"]


def test_warnings_are_passed_on_once(server, options, recorded, caplog):
    server.next_faults += [lambda _: json_response(recorded["v1_info_0"])] * 2
    for _ in range(2):
        query_titles(client_for(options), options.wikipedia_url, [PYTHON], {})
    assert caplog.text.count("has been deprecated.\\nThe value") == 1


def test_each_error_is_quoted_and_nothing_is_cached(server, kb, recorded):
    for name, message in QUERY_ERRORS.items():
        server.next_faults += [lambda _, name=name: Response(200, encoded(recorded[name]))]
        with pytest.raises(LinkedWikitextError, match=message):
            kb.resolve_titles(["London"])
    assert kb.resolve_titles(["London"]) == {"London": "Q2"}


def test_each_entity_has_its_name(recorded):
    for name, (identifier, label) in ENTITIES.items():
        entity = read_entities(encoded(recorded[name]), [identifier])[identifier]
        assert (entity and entity.label[:20]) == label, name


def test_merged_and_missing_ids(recorded):
    merged = read_entities(encoded(recorded["wdtk/wbgetentities-Q32063953"]), ["Q32063953"])
    assert merged["Q32063953"].id == "Q1040"
    three = read_entities(encoded(recorded["wdtk/wbgetentities-Q6-Q42-P31"]), ["Q6", "Q42"])
    assert (three["Q6"], three["Q42"].title) == (None, "Douglas Adams")


def test_merged_ids_that_are_answered_under_their_targets(server, kb, recorded):
    entities = recorded["redirected-id"]["entities"]
    server.next_faults += [
        lambda _, targets=targets: json_response({"entities": {t: entities[t] for t in targets}})
        for targets in (["Q5", "Q217"], ["Q5"], ["Q217"])
    ]
    found = kb.outlines(["Q900", "Q901"])
    assert {asked: entity.id for asked, entity in found.items()} == {"Q900": "Q5", "Q901": "Q217"}


def test_a_missing_title_says_nothing_of_an_id(recorded):
    for name in MISSING_TITLES:
        with pytest.raises(PassingFailure, match="none of the entities"):
            read_entities(encoded(recorded[name]), ["Q42"])


def test_an_id_that_fails_the_call_is_singled_out(server, kb, recorded):
    for number, name in enumerate(ENTITY_ERRORS):
        server.next_faults += [lambda _, name=name: json_response(recorded[name])] * 2
        assert list(kb.outlines([f"Q90{number}", f"Q{number + 1}"])) == [f"Q{number + 1}"]


def essentials(query):
    """What the client may rely on, in either format version."""
    pages = query["pages"].values() if isinstance(query["pages"], dict) else query["pages"]
    return (
        [(step["from"], step["to"]) for step in query.get("normalized", [])],
        query.get("redirects"),
        [
            (
                page["title"],
                page.get("ns"),
                page.get("pageprops"),
                "missing" in page,
                "invalid" in page,
            )
            for page in pages
        ],
    )


def test_the_stand_in_answers_queries_as_recorded(recorded):
    wiki = Wiki(
        items={"Douglas Adams": "Q42", "Douglas Adams (disambiguation)": "Q5301194"},
        pages={target: [] for _, target in QUERIES.values() if target},
        redirects={
            "P = BPP problem": "BPP (complexity)#Problems",
            "Einstein": "Albert Einstein",
            "Kharkov": "Kharkiv",
            "Kharkiv, Ukraine": "Kharkiv",
            "Adams, Douglas": "Douglas Adams",
        },
        disambiguations={"Bush", "Castor", "Douglas Adams (disambiguation)"},
    )
    asked = {"redirects": "1", "prop": "pageprops", "ppprop": "wikibase_item|disambiguation"}
    for name, (titles, _) in QUERIES.items():
        if titles:
            ours = wiki.query(asked | {"titles": titles})["query"]
            assert essentials(ours) == essentials(recorded[name]["query"]), name


def test_the_stand_in_gives_entities_as_recorded(recorded):
    for name in ("wdtk/wbgetentities-Q6-Q42-P31", "wdtk/wbgetentities-Q32063953", "redirected-id"):
        entities = recorded[name]["entities"]
        wiki = Wiki(merged={"Q32063953": "Q1040"})
        wiki.add_entities(
            encoded({key: value for key, value in entity.items() if key != "redirects"})
            for entity in entities.values()
            if "missing" not in entity
        )
        assert wiki.wbgetentities({"ids": "|".join(entities)}) == recorded[name], name
    for name, identifier in ENTITY_ERRORS.items():
        ours = Wiki().wbgetentities({"ids": f"Q1|{identifier}"})["error"]
        assert ours.items() <= recorded[name]["error"].items()
