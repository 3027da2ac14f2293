import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.diff.differences import diff_annotations
from tests.reports.records import (
    ADA,
    BORN_IN,
    LONDON,
    STATING_ADA,
    mention,
    record,
    write_file,
    write_folder,
)

WORDS = "a b c d e f g h ."
mentions = st.lists(
    st.builds(
        lambda start, length, identifier: mention(start, start + length, identifier),
        st.integers(1, 6),
        st.integers(1, 3),
        st.sampled_from(["Q1", "Q2"]),
    ),
    max_size=6,
)


@pytest.fixture
def diff(cli, tmp_path):
    def run(a, b, *options):
        files = write_file(tmp_path / "a.jsonl", *a), write_file(tmp_path / "b.jsonl", *b)
        output = cli("diff", *files, *options).stdout
        return json.loads(output) if options else output

    return run


@given(mentions, mentions)
def test_every_annotation_of_either_side_is_counted_once(before, after):
    old, new = record("", WORDS, *before), record("", WORDS, *after)
    changes, same = diff_annotations(old, new, lambda span: span)
    assert same + sum(change.before is not None for change in changes) == len(before)
    assert same + sum(change.after is not None for change in changes) == len(after)


def test_each_kind_of_change_has_its_line_in_the_order_of_the_text(diff):
    after = replace(
        LONDON,
        annotations=(
            mention(3, 4, "Q30"),
            mention(4, 5, "Q1", ("P26", "Q30")),
            mention(7, 8, "Q46633", ("R:P19", "Q84")),
        ),
    )
    assert diff([ADA, LONDON], [ADA, after]).splitlines() == [
        "London",
        '  - 1:2 "London"  Q84, WIKI: [new]',
        '  + 3:4 "us"  Q30, WIKI: [new]',
        '  ~ 4:5 "Ada"  Q7259 -> Q1; NEL -> WIKI; lost [Q84, reverse P19]; gained [Q30, P26]',
        '  ~ 7:8 "Babbage"  was 6:8 "Charles Babbage"',
        "",
        "Documents: 0 added, 0 lost, 1 changed, 1 same",
        "Annotations: 1 added, 1 lost, 2 changed, 4 same",
    ]


def test_a_new_mention_with_another_id_keeps_its_explanation(diff):
    before, after = (record("T", WORDS, mention(1, 2, item)) for item in ("Q1", "Q2"))
    assert diff([before], [after]).splitlines()[1] == '  ~ 1:2 "a"  Q1 -> Q2'


def test_the_order_of_documents_is_no_difference(diff):
    bare = replace(ADA, annotations=())
    result = diff([ADA, bare, LONDON], [LONDON, ADA, bare], "--json")
    assert result["documents"] == []
    assert result["summary"]["annotations"] == {"added": 0, "lost": 0, "changed": 0, "same": 7}


def test_an_edit_does_not_shift_the_annotations_after_it(diff):
    before = record("T", "Ada sang . York wept .", mention(1, 2, "Q1"), mention(5, 6, "Q2"))
    after = record("T", "Hello . Eve sang . Then York wept .", mention(9, 10, "Q2"))
    [document] = diff([before], [after], "--json")["documents"]
    assert (document["tokens_differ"], document["same"]) == (True, 1)
    assert [(each["status"], each["before"]["text"]) for each in document["changes"]] == [
        ("lost", "Ada")
    ]


def test_documents_that_come_go_or_move_are_named(cli, tmp_path):
    odd = replace(LONDON, title="\x1b[2J")
    a = write_folder(tmp_path / "a", {"train.jsonl": [ADA, LONDON]})
    b = write_folder(tmp_path / "b", {"train.jsonl": [odd], "test.jsonl": [ADA]})
    lines = cli("diff", a, b).stdout.splitlines()
    assert "Ada: moved from train to test" in lines
    assert "London: only in A, annotations: 3" in lines
    assert "\\x1b[2J: only in B, annotations: 3" in lines
    assert lines[-1] == "Annotations: 3 added, 3 lost, 0 changed, 4 same"


def test_names_come_from_either_dataset(cli, sample_dataset, tmp_path):
    bare = [replace(each, annotations=()) for each in read_corpus(sample_dataset)]
    output = cli("diff", sample_dataset, write_file(tmp_path / "bare.jsonl", *bare)).stdout
    assert '"Nintendo"  Nintendo (Q8093), WIKI: [Super Mario Land, publisher]' in output


def test_a_missing_side_or_two_empty_ones_fail(cli, tmp_path):
    empty = write_file(tmp_path / "a.jsonl")
    assert "does not exist" in cli("diff", empty, tmp_path / "gone", code=1).stderr
    assert "no documents" in cli("diff", empty, empty, code=1).stderr


def test_facts_that_come_and_go_are_listed(diff):
    after = replace(ADA, facts=(replace(BORN_IN, subject_span=(10, 11)),))
    assert diff([STATING_ADA], [after]).splitlines() == [
        "Ada",
        "  - 5:6 fact  Q7259, P19, Q84 (score 0.90)",
        "  + 10:11 fact  Q7259, P19, Q84 (score 0.90)",
        "",
        "Documents: 0 added, 0 lost, 1 changed, 0 same",
        "Annotations: 0 added, 0 lost, 0 changed, 4 same",
        "Facts: 1 added, 1 lost, 0 same",
    ]
    [document] = diff([STATING_ADA], [ADA], "--json")["documents"]
    [lost] = document["fact_changes"]
    assert (document["changes"], lost["status"], lost["object_text"]) == ([], "lost", "London")


def test_a_fact_is_the_same_after_an_edit_and_with_a_new_score(diff):
    moved = replace(BORN_IN, subject_span=(4, 5), object_span=(8, 9), score=0.7)
    after = record("Ada", f"Hello . {ADA.text}", facts=(moved,))
    totals = diff([STATING_ADA], [after], "--json")["summary"]["facts"]
    assert totals == {"added": 0, "lost": 0, "changed": 0, "same": 1}
