"""What is made from a user's own graph holds only what the texts mention."""

import json
import shutil

import pytest

import linked_wikitext as lw
from linked_wikitext import open_kb
from linked_wikitext.kglm.run import open_run

GRAPH = """Mira_Okafor,salary,"91,500 USD"
Mira_Okafor,homeAddress,Secret_Lane
Mira_Okafor,employer,Quillby_Works
Mira_Okafor,birthYear,1970
Mira_Okafor,description,Under investigation
Zed_Hidden,employer,Quillby_Works
"""
TEXT = "Mira Okafor, born in 1970, works for Quillby Works.\n"
SECRETS = (b"91500", b"91,500", b"salary", b"Secret", b"homeAddress", b"investigation", b"Zed")


@pytest.fixture
def dataset(build_files, cli, tmp_path):
    def make(*options):
        build_files({"staff.csv": GRAPH}, *options)
        (tmp_path / "a.txt").write_text(TEXT)
        places = ("--pages", tmp_path / "a.txt", "--kb", tmp_path / "kb", "--out", tmp_path / "set")
        return cli("dataset", *places, "--jobs", 1)

    return make


def test_nothing_that_is_made_holds_what_no_text_mentions(dataset, cli, tmp_path):
    assert "2 entities' names, 1 edges and 1 values" in dataset().stderr
    made, kb = tmp_path / "set", tmp_path / "kb"
    cli("verify", made)
    for kind in ("triples", "parquet", "kglm"):
        cli("export", made, "--to", kind, "--out", made.with_name(f"set-{kind}"))
    cli("train", made, "--preset", "tiny", "--passes", 1, "--out", made.with_name("set-run"))
    (pages := tmp_path / "set-pages").mkdir()
    cli("view", made, "--kb", kb, "-o", pages / "view.html")
    cli("annotate", tmp_path / "a.txt", "--kb", kb, "-o", pages / "annotated.html")
    files = [path for path in tmp_path.glob("set*/**/*") if path.is_file()]
    assert [(f.name, s) for f in files for s in SECRETS if s in f.read_bytes()] == []
    for store in (made / "kb", tmp_path / "set-run" / "kb"):
        entities = list(open_kb(store).entities())
        assert {each.id for each in entities} == {
            "Mira_Okafor",
            "Quillby_Works",
            "employer",
            "birthYear",
        }
        assert not any(each.description or each.quantities for each in entities)


def test_training_reads_the_rest_from_the_store(dataset, cli, tmp_path):
    dataset()
    train = ("train", tmp_path / "set", "--preset", "tiny", "--passes", 1, "--overwrite")
    cli(*train, "--out", tmp_path / "run")
    assert "homeAddress" in open_run(tmp_path / "run").world.tails("Mira_Okafor")
    lw.train(tmp_path / "set", tmp_path / "python", preset="tiny", passes=1)
    assert "homeAddress" in open_run(tmp_path / "python").world.tails("Mira_Okafor")
    shutil.move(tmp_path / "kb", tmp_path / "moved")
    assert "Name the whole graph" in cli("complete", tmp_path / "run", "Mira Okafor").stderr
    assert "flatters it" in cli(*train, "--out", tmp_path / "run").stderr
    assert "is not the graph" in cli(*train, "--kb", tmp_path / "set" / "kb", code=1).stderr
    cli(*train, "--kb", tmp_path / "moved", "--out", tmp_path / "run")
    assert "homeAddress" in open_run(tmp_path / "run").world.tails("Mira_Okafor")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "the graph staff.csv, under its owner's terms"),
        (("--name", "Staff\x1b[31m", "--license", "CC BY 4.0"), "31m, under CC BY 4.0"),
    ],
)
def test_cards_name_the_graph_and_claim_no_licence(dataset, cli, tmp_path, options, words):
    dataset(*options)
    for kind in ("triples", "parquet"):
        cli("export", tmp_path / "set", "--to", kind, "--out", tmp_path / kind)
    for folder in ("set", "triples", "parquet"):
        card = (tmp_path / folder / "README.md").read_text()
        assert words in card and not any(each in card for each in ("Wikidata", "CC0", "\x1b"))


def test_an_untitled_text_is_held_out_by_its_words(build_files, cli, tmp_path):
    build_files({"staff.csv": GRAPH})
    (recipe := tmp_path / "recipe.toml").write_text("[held_out]\ntest = 0.4\n")
    notes = "".join(json.dumps({"text": f"Note {n % 12} is here."}) + "\n" for n in range(24))
    splits = []
    for name in "ab":
        (pages := tmp_path / f"{name}.jsonl").write_text(notes)
        places = ("--pages", pages, "--kb", tmp_path / "kb", "--out", tmp_path / name)
        cli("dataset", recipe, *places, "--jobs", 1)
        files = (tmp_path / name / f"{split}.jsonl" for split in ("train", "test"))
        splits.append([{json.loads(line)["text"] for line in each.open()} for each in files])
    train, test = splits[0]
    assert splits[0] == splits[1] and train and test and not train & test


def test_an_escape_in_a_name_reaches_no_terminal(cli, tmp_path):
    result = cli("kb", "build", tmp_path / "a\x1b[31m.csv", "--kb", tmp_path / "kb", code=1)
    assert "a\\x1b[31m.csv" in result.stderr
