import json
import re
import subprocess
import sys

import pytest

from linked_wikitext.core.engines import JUDGES
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.stated.judge import Judge

MARIO = "Q647249"


@pytest.fixture
def kb():
    return ("--kb", sample_kb_path())


def test_the_worked_example(cli):
    result = cli("annotate", "Super Mario Land", "--format", "jsonl")
    record = json.loads(result.stdout)
    first_sentence = record["tokens"].index("@@END@@")
    assert [
        (
            " ".join(record["tokens"][slice(*each["span"])]),
            each["id"],
            set(zip(each["relation"], each["parent_id"], strict=True)),
        )
        for each in record["annotations"]
        if each["span"][0] < first_sentence
    ] == [
        ("Super Mario Land", MARIO, {("@@NEW@@", MARIO)}),
        ("1989", "T::11::+1989-04-21T00:00:00Z", {("P577", MARIO)}),
        ("side - scrolling", "Q2281714", {("@@NEW@@", "Q2281714")}),
        ("platform video game", "Q828322", {("P136", MARIO)}),
        ("Nintendo", "Q8093", {("P123", MARIO)}),
        ("launch title", "Q1425505", {("@@NEW@@", "Q1425505")}),
        ("Game Boy", "Q186437", {("P400", MARIO), ("R:P176", "Q8093")}),
        ("handheld game console", "Q941818", {("P31", "Q186437")}),
    ]
    assert "written for this project" in result.stderr


@pytest.mark.parametrize(
    "typed", ["super_mario_land", "https://en.wikipedia.org/wiki/Super_Mario_Land"]
)
def test_the_default_output_marks_the_text_and_names_the_facts(cli, typed):
    output = cli("annotate", typed).stdout
    assert "[Super Mario Land] is a [1989]" in output
    assert "Super Mario Land, publication date (P577)" in output


def test_standard_input_comes_out_unchanged(cli, kb):
    text = "Nintendo  is in\r\nJapan. "
    result = cli("annotate", "-", *kb, "--format", "jsonl", input=json.dumps({"text": text}))
    record = json.loads(result.stdout)
    assert record["text"] == text
    assert [each["id"] for each in record["annotations"]] == ["Q8093", "Q17"]


def test_control_characters_do_not_reach_the_terminal(cli, kb):
    record = {"title": "[red]\x1b[2J", "text": "We saw Japan \x1b]0;x\x07 once."}
    output = cli("annotate", "-", *kb, input=json.dumps(record), color=True).stdout
    assert "[red]\\x1b[2J" in output
    assert "\x07" not in output


def test_no_color_is_obeyed(cli):
    assert "\x1b[" in cli("annotate", "Super Mario Land", color=True).stdout
    assert (
        "\x1b[" not in cli("annotate", "Super Mario Land", color=True, env={"NO_COLOR": "1"}).stdout
    )


def test_the_files_ending_chooses_the_format(cli, tmp_path):
    for name, start in (("a.HTML", "<!"), ("a.jsonl", "{"), ("a.txt", "Super Mario Land\n")):
        cli("annotate", "Super Mario Land", "-o", tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
    assert "written for this project" in (tmp_path / "a.HTML").read_text()


def test_one_bad_page_is_a_warning_and_many_leave_the_old_output(cli, kb, tmp_path):
    pages, output = tmp_path / "pages", tmp_path / "out.jsonl"
    pages.mkdir()
    (pages / "good.txt").write_text("We saw Japan.")
    (pages / "bad.txt").write_bytes(b"caf\xe9")
    assert "bad.txt" in cli("annotate", pages, *kb, "-o", output).stderr
    before = output.read_bytes()
    (pages / "worse.html").touch()
    assert "2 of the 3 pages" in cli("annotate", pages, *kb, "-o", output, code=1).stderr
    assert output.read_bytes() == before != b""


def test_the_input_is_never_overwritten(cli, kb, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("We saw Japan.")
    cli("annotate", notes, *kb, "-o", notes, code=1)
    assert notes.read_text() == "We saw Japan."


@pytest.mark.parametrize(
    ("article", "message"),
    [
        ("Not in the sample", "--contact"),
        ("missing.html", "no file missing.html"),
        ("-", "kb build"),
    ],
)
def test_errors_name_the_remedy(cli, article, message):
    assert message in cli("annotate", article, code=1, input="Hi.").stderr


def test_the_default_path_imports_nothing_heavy():
    program = (
        "import sys; from linked_wikitext.cli import main;"
        "main(['annotate', 'Super Mario Land'], standalone_mode=False);"
        "sys.exit(' '.join({'torch', 'spacy', 'stanza', 'dask', 'pint'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_explain_shows_the_winner_its_fact_and_the_rule_against_the_rest(cli, kb):
    record = {
        "title": "Super Mario Land",
        "text": "Super Mario Land is a 1989 game. Rain fell in 1989.",
    }
    output = cli("explain", "-", "1989", *kb, input=json.dumps(record)).stdout
    kept, dropped = output.strip().split("\n\n")
    assert "because: Super Mario Land, publication date (P577)" in kept
    assert "rule: no word points to the fact" in dropped
    assert "kept" not in dropped


def test_explain_shows_the_features_that_decided(cli, kb):
    record = json.dumps({"text": "They sold a game to Nintendo. The company grew."})
    for words, feature in (
        ("Nintendo", "is the article that"),
        ("The company", "is called `the company`"),
    ):
        output = cli("explain", "-", words, *kb, input=record).stdout
        share = re.search(r"(\d\.\d\d) Nintendo \(Q8093\)\n", output)[1]
        assert float(share) > 0.5
        assert re.search(rf"[+-]\d\.\d\d {feature}", output)


def test_explain_says_when_nothing_was_proposed_or_the_words_are_absent(cli):
    assert "nothing was proposed" in cli("explain", "Super Mario Land", "levels").stdout
    assert "does not occur" in cli("explain", "Super Mario Land", "(Mar", code=1).stderr


def test_a_fragment_filed_under_another_namespace_is_refused(cli, tmp_path):
    for name, code in (("Portal%3ATown.html", 1), ("Portal%3A_Still_Alive.html", 0)):
        (tmp_path / name).write_text("<p>The town lies near London.</p>")
        result = cli("annotate", tmp_path / name, "--kb", sample_kb_path(), code=code)
        assert ("is a portal page" in result.stderr) == bool(code)


class SureOfPublishers(Judge):
    def scores(self, record, candidates):
        return [0.9 if each.relation == "P123" else 0.2 for each in candidates]


def test_the_tables_lead_with_what_is_stated_and_explain_has_the_rest(cli, monkeypatch):
    monkeypatch.setitem(JUDGES, "builtin", f"{__name__}:SureOfPublishers")
    *_, facts, mentions = cli("annotate", "Super Mario Land").stdout.strip().split("\n\n")
    assert [re.split("  +", line) for line in facts.splitlines()[:2]] == [
        ["Subject", "Relation", "Object", "Score"],
        ["Super Mario Land (Q647249)", "publisher (P123)", "Nintendo (Q8093)", "0.90"],
    ]
    assert mentions.startswith("Mention") and "P176" not in facts
    assert "No stated fact" in cli("annotate", "Super Mario Land", "--judge", "none").stdout
    output = cli("explain", "Super Mario Land", "Nintendo").stdout
    assert "  stated: Super Mario Land, publisher (P123), Nintendo (Q8093) (score 0.9)" in output
    assert "not stated: Game Boy, manufacturer (P176), Nintendo (Q8093) (score 0.2, under" in output
