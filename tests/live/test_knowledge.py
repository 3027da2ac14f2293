import json
from dataclasses import replace

import pytest

from linked_wikitext.core.graph import Graph
from linked_wikitext.live.knowledge import open_live
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.wikidata.entities import entity_from_json
from tests.live.made_up import entity_json
from tests.live.stand_in import json_response


def add_many(wiki, count):
    ids = [f"Q{number}" for number in range(100, 100 + count)]
    wiki.add_entities(entity_json(one, f"Thing {one}", title=f"Thing {one}") for one in ids)
    return ids


def test_an_entity_is_the_one_that_its_dump_line_gives(wiki, kb):
    for identifier, line in wiki.entities.items():
        assert kb.entity(identifier) == entity_from_json(line)


def test_prefetch_brings_entities_and_their_units(server, kb):
    kb.prefetch(["Q1"])
    assert (kb.entity("Q1").label, kb.entity("Q4").label) == ("Ada Lovelace", "metre")
    assert [request.parameters["ids"] for request in server.requests] == ["Q1", "Q4"]


def test_neighbours_names_come_five_hundred_at_a_time(server, wiki, kb):
    ids = add_many(wiki, 1200)
    only_mul = entity_json("Q8", "Björk").replace(b'"en"', b'"mul"')
    edges = [("P527", one) for one in (*ids, "Q8", "Q404404")]
    wiki.add_entities([only_mul, entity_json("Q7", "Hub", edges=edges)])
    wiki.add_entities([entity_json("Q9", "Twin", edges=[*edges, ("P17", "Q5")])])
    found = kb.neighbours(["Q7"])
    assert {one: found[one].label for one in found} == {one: f"Thing {one}" for one in ids} | {
        "Q8": "Björk"
    }
    # Three replies hold the English names, and three those that all languages share.
    assert [each.kind for each in server.requests] == ["entities", *["neighbours"] * 6, "names"]
    server.requests.clear()
    assert kb.neighbours(["Q9"])["Q5"].names == ("United Kingdom", "UK")
    assert [each.parameters.get("titles") for each in server.requests] == [None, "Q5", "Q5"]


def test_an_outline_is_the_same_after_the_whole_entity_was_fetched(options, kb, tmp_path):
    kb.prefetch(["Q2"])
    cold = open_live(replace(options, cache=tmp_path / "other"))
    assert kb.outlines(["Q2"]) == cold.outlines(["Q2"])


def test_batches_are_full_and_nothing_is_asked_twice(server, wiki, kb):
    ids = add_many(wiki, 120)
    kb.prefetch(ids[:10])
    kb.prefetch(ids + ids)
    assert [len(request.parameters["ids"].split("|")) for request in server.requests] == [
        *(10, 50, 50, 10)
    ]


def test_long_titles_go_in_smaller_batches(server, kb):
    kb.resolve_titles(f"{'語' * 80}{number}" for number in range(50))
    assert [request.parameters["titles"].count("|") + 1 for request in server.requests] == [
        *(9, 9, 9, 9, 9, 5)
    ]


def test_a_merged_id_is_one_node_everywhere(wiki, kb):
    edges = [("P19", "Q90"), ("P19", "Q2"), ("P20", "Q90"), ("P460", "Q92")]
    wiki.add_entities([entity_json("Q7", "Someone", edges=edges, amounts=[("P2048", "+2", "Q91")])])
    wiki.merged |= {"Q90": "Q2", "Q91": "Q4", "Q92": "Q7"}
    wiki.items["Londinium"] = "Q90"
    assert kb.settled("Q7").edges == (("P19", "Q2"), ("P20", "Q2"))
    assert kb.entity("Q7").quantities[0][1].unit == "Q4"
    assert kb.entity("Q90") == kb.entity("Q2")
    assert kb.resolve_titles(["Londinium"]) == {"Londinium": "Q2"}
    assert kb.candidates(["London"], near=["Q7"]) == {"London": ("Q2",)}


def test_missing_and_malformed_ids_spoil_no_batch(server, options, kb):
    odd = ["Q999", "Q0", "bogus", "T::9::+1815", "L42", "", "Q1|Q2", "Q9999999999"]
    kb.prefetch([*odd, "Q5"])
    offline = open_live(replace(options, offline=True))
    assert [offline.entity(identifier) for identifier in odd] == [None] * len(odd)
    assert offline.entity("Q5").label == "United Kingdom"


def test_entities_dropped_from_a_large_reply_are_asked_for_again(server, wiki, kb, caplog):
    ids = add_many(wiki, 60)
    wiki.reply_bytes = 5000
    kb.prefetch(ids)
    asked = len(server.requests)
    assert [kb.entity(one).label for one in ids] == [f"Thing {one}" for one in ids]
    assert 2 < asked == len(server.requests) < 6
    assert not caplog.records


def test_an_entity_too_large_for_any_reply_is_named_and_not_taken_for_missing(wiki, kb):
    wiki.reply_bytes = 400
    with pytest.raises(PageError, match="Q1 cannot be fetched"):
        kb.prefetch(["Q1", "Q5"])
    wiki.reply_bytes = 1 << 20
    assert kb.entity("Q1").label == "Ada Lovelace"


def test_titles_go_through_normalisation_and_redirects(wiki, kb):
    wiki.redirects |= {"Ada King": "Ada Byron", "Ada Byron": "Ada Lovelace#Life", "Lost": "Gone"}
    titles = ["ada_Lovelace", "Ada King", "London#Parks", "Nobody", "Lost", "fr:Paris", "A|B", ""]
    assert kb.resolve_titles(titles) == {
        "ada_Lovelace": "Q1",
        "Ada King": "Q1",
        "London#Parks": "Q2",
    }


def test_a_redirect_with_its_own_item_keeps_it(wiki, kb):
    wiki.items |= {"A": "Q1", "B": "Q2"}
    wiki.redirects |= {"A": "B#Part", "C": "B#Part"}
    assert kb.resolve_titles(["A", "B", "C"]) == {"A": "Q1", "B": "Q2", "C": "Q2"}


def test_continued_replies_are_merged(server, wiki, kb):
    ids = add_many(wiki, 20)
    wiki.pageprops_a_reply = 7
    assert list(kb.resolve_titles(f"Thing {one}" for one in ids).values()) == ids
    assert [request.kind for request in server.requests].count("titles") == 3


def test_a_title_that_a_reply_leaves_out_is_not_taken_for_missing(server, kb):
    server.next_faults += [lambda _: json_response({"query": {"pages": []}})]
    assert kb.resolve_titles(["London"]) == {"London": "Q2"}


def test_endless_continuation_is_an_error(server, kb):
    endless = json_response({"continue": {"continue": "||"}, "query": {"pages": []}})
    server.next_faults += [lambda _: endless] * 300
    with pytest.raises(LinkedWikitextError, match="continuations without end"):
        kb.resolve_titles(["London"])


def test_candidates_are_titles_redirects_that_are_names_and_neighbours(wiki, kb):
    wiki.add_entities(
        [
            entity_json("Q7", "London", title="London, Ontario"),
            entity_json("Q8", "Ontario", edges=[("P150", "Q7")]),
            entity_json("Q9", "Mercury", title="Mercury"),
        ]
    )
    wiki.disambiguations.add("Mercury")
    wiki.redirects |= {"U.K.": "United Kingdom", "Tube map": "London#Transport"}
    names = ["London", "U.K.", "Tube map", "Mercury", "lord byron", "[1]", "…"]
    assert kb.candidates(names) == {"London": ("Q2",), "U.K.": ("Q5",)}
    assert kb.candidates(names, near={"Q1", "Q8"}) == {
        "London": ("Q2", "Q7"),
        "U.K.": ("Q5",),
        "lord byron": ("Q3",),
    }


def test_no_answer_depends_on_what_is_cached(kb):
    kb.prefetch(["Q1", "Q2", "Q3"])
    assert kb.candidates(["Lord Byron", "Ada Byron"]) == {}
    assert kb.incoming_counts("Q2") == {}


def test_an_edge_between_known_entities_can_be_followed_backwards(kb):
    assert not kb.knows_incoming
    assert Graph(kb, 100).reverses("Q2", "P19")
    assert not Graph(kb, 0).reverses("Q2", "P19")
    assert Graph(kb, 100).edges("Q2") == [("P17", "Q5")]


def test_the_digest_names_the_hosts_alone(options, kb, tmp_path):
    other = replace(options, contact="other@example.org", offline=True, cache=tmp_path / "other")
    assert open_live(other).digest == kb.digest
    assert open_live(replace(other, wikidata_url="http://localhost")).digest != kb.digest


def test_an_entity_and_an_outline_have_the_english_description(wiki, kb):
    for one in ("Q100", "Q101"):
        described = {"descriptions": {"en": {"value": f"about {one}"}}}
        wiki.add_entities([json.dumps(json.loads(entity_json(one, "A")) | described).encode()])
    assert kb.entity("Q100").description == "about Q100"
    outlines = kb.outlines(["Q100", "Q101"]).values()
    assert [each.description for each in outlines] == ["about Q100", "about Q101"]
