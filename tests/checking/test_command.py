import json

from linked_wikitext import open_kb

WRONG, RIGHT = "Jaws was directed by Ridley Scott.", "Alien was directed by Ridley Scott."


def test_the_terminal_shows_contradictions_then_counts(cli, films):
    shown = cli("check", "-", "--kb", films, input=f"{RIGHT} {WRONG}", code=1).stdout
    assert "[Jaws] was directed by [Ridley Scott]." in shown and "Alien" not in shown
    assert "The graph: Jaws, director: Steven Spielberg" in shown
    assert shown.endswith("1 contradicted, 1 supported, 0 unknown.\n")


def test_the_exit_status_tells_a_contradiction_from_an_error(cli, films, tmp_path):
    cli("check", "-", "--kb", films, input=RIGHT, code=0)
    assert "no file" in cli("check", tmp_path / "absent.txt", "--kb", films, code=2).stderr
    refused = cli("check", "-", "--kb", films, "--judge", "none", input=RIGHT, code=2)
    assert "needs a judge" in refused.stderr


def test_json_has_a_line_for_every_document(cli, films, tmp_path):
    texts = ["Nothing is claimed.", "", WRONG]
    (path := tmp_path / "texts.jsonl").write_text("\n".join(json.dumps({"text": t}) for t in texts))
    lines = cli("check", path, "--kb", films, "--json", code=1).stdout.splitlines()
    results = list(map(json.loads, lines))
    assert [len(each["claims"]) for each in results] == [0, 0, 1] and "empty" in results[1]["error"]
    assert results[2]["claims"][0]["object_offsets"] == [21, 33]


def test_unknown_claims_build_a_graph_and_run_no_formula(cli, films, tmp_path):
    rows = [
        {"text": '=1+1, and the music of "Jaws" was composed by Jerry Goldsmith.'},
        {"text": "Alien has a running time of 117 minutes."},
    ]
    (path := tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for name in ("new.csv", "new.tsv"):
        cli("check", path, "--kb", films, "--unknown", tmp_path / name)
        assert " =1+1" in (tmp_path / name).read_text()
        store = tmp_path / f"{name}-kb"
        cli("kb", "build", films.with_name("graph.tsv"), tmp_path / name, "--kb", store)
        assert ("composer", "Jerry Goldsmith") in open_kb(store).entity("Jaws").edges
        shown = cli("check", path, "--kb", store).stdout
        assert "0 contradicted, 2 supported, 0 unknown" in shown


def test_an_escape_in_a_text_reaches_no_terminal(cli, films):
    text = "Jaws was directed by Ridley Scott \x1b[2J."
    assert "\x1b[2J" not in cli("check", "-", "--kb", films, input=text, code=1, color=True).stdout
