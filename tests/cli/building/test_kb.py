import json

import pytest

from tests.wikidata.dump_files import amount, entity, time

DUMP = [
    entity("P19", "place of birth"),
    entity("Q84", "London", "the Smoke", title="London"),
    entity("Q3", "protein", title="P53"),
    entity(
        "Q7259",
        "Ada \x1b[31m[bold]Lovelace",
        title="Ada Lovelace",
        P19="Q84",
        P569=time("+1815-12-10T00:00:00Z", calendar="Q1985786"),
        P2048=amount("+1.65", "Q11573"),
    ),
]


@pytest.fixture
def kb(build):
    return build(DUMP).path


def test_build_reports_what_it_kept_and_skipped(cli, write, tmp_path):
    dump = write([*DUMP, {"id": "L1"}, {"no": "id"}])
    result = cli("kb", "build", dump, "--kb", tmp_path / "kb")
    assert "1 lexemes skipped" in result.stdout
    assert "line 7 was skipped" in result.stderr
    report = json.loads(cli("kb", "build", dump, "--kb", tmp_path / "kb", "--json").stdout)
    assert (report["items"], report["properties"], report["bad_lines"]) == (3, 1, 1)


def test_a_missing_dump_makes_no_folder(cli, tmp_path):
    result = cli("kb", "build", tmp_path / "absent.json", "--kb", tmp_path / "kb", code=1)
    assert "absent.json" in result.stderr
    assert not (tmp_path / "kb").exists()


def test_show_gives_names_and_escapes_control_characters(cli, kb):
    shown = cli("kb", "show", "Q7259", "--kb", kb).stdout
    assert shown.startswith("Ada \\x1b[31m[bold]Lovelace (Q7259)")
    assert "place of birth (P19): London (Q84)" in shown
    assert "P569: 10 December 1815 (Julian)" in shown
    assert "P2048: 1.65 m" in shown


@pytest.mark.parametrize(
    "typed",
    ["q84", "london", "https://en.wikipedia.org/wiki/London", "https://www.wikidata.org/wiki/Q84"],
)
def test_show_takes_ids_titles_and_urls(cli, kb, typed):
    shown = json.loads(cli("kb", "show", typed, "--kb", kb, "--json").stdout)
    (arrivals,) = shown["incoming"]
    assert (shown["id"], arrivals["count"], list(arrivals["sources"])) == ("Q84", 1, ["Q7259"])


def test_a_title_may_look_like_an_id(cli, kb):
    assert cli("kb", "show", "P53", "--kb", kb).stdout.startswith("protein (Q3)")


def test_show_fails_for_what_is_absent_and_finds_an_alias(cli, kb):
    assert "no entity 'Q404'" in cli("kb", "show", "Q404", "--kb", kb, code=1).stderr
    assert "London (Q84)" in cli("kb", "show", "the smoke", "--kb", kb).stdout


def test_with_no_kb_the_sample_answers_until_a_store_is_built(cli, write, tmp_path, monkeypatch):
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "cache"))
    result = cli("kb", "show", "Super Mario Land")
    assert "Game Boy" in result.stdout
    assert "sample" in result.stderr
    cli("kb", "build", write(DUMP))
    result = cli("kb", "show", "London")
    assert ("the Smoke" in result.stdout, result.stderr) == (True, "")


def test_the_english_description_is_kept(cli, build):
    both = {"de": {"value": "Stadt"}, "en": {"value": "a city"}}
    store = build(
        [entity("Q1", "A") | {"descriptions": both}, entity("Q2", "B") | {"descriptions": []}]
    )
    assert [store.entity(one).description for one in ("Q1", "Q2")] == ["a city", None]
    assert "Description: a city" in cli("kb", "show", "Q1", "--kb", store.path).stdout
