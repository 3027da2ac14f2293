"""Store one of everything with a release, for later releases to open.

Run it with that release's code, from a folder that holds no other:

    git archive RELEASE | tar -x -C /tmp/release
    PYTHONPATH=/tmp/release python -P tests/release/make_fixtures.py tests/release/RELEASE.tar.xz

It stores what a2b5a3f added to 1.0.0. An archive is never made again: a new release changes this
script to store what it adds, and makes an archive of its own.
"""

import inspect
import json
import os
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click
from click.testing import CliRunner
from msgspec.structs import replace

import linked_wikitext
from linked_wikitext.cli import main

PROMPT = "Ada Lovelace was born in"
PEOPLE = {"Mara Voss": "Ulm", "Ivo Brandt": "Graz", "Lena Ruud": "Oslo", "Tom Hale": "Leeds"}


def run(*arguments):
    result = CliRunner().invoke(main, list(arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def surface(command, path=()):
    """Each command's options, with their spellings and choices, and its arguments."""
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from surface(command.get_command(None, name), (*path, name))
    options = {
        spelling: list(getattr(parameter.type, "choices", ()))
        for parameter in command.params
        if isinstance(parameter, click.Option)
        for spelling in parameter.opts
    }
    arguments = [each.nargs for each in command.params if isinstance(each, click.Argument)]
    yield " ".join(path), {"options": options, "arguments": arguments}


def signatures():
    values = {name: getattr(linked_wikitext, name) for name in linked_wikitext.__all__}
    return {
        name: [[each.name, each.kind.name] for each in inspect.signature(value).parameters.values()]
        if inspect.isfunction(value) or name in ("Annotation", "Record", "Settings")
        else None
        for name, value in values.items()
    }


def store_own_graph():
    rows = [f"{name}\tbirthPlace\t{town}\n{name}\tsalary\t61234" for name, town in PEOPLE.items()]
    Path("graph.tsv").write_text("\n".join(rows))
    texts = [json.dumps({"text": f"{name} was born in {town}."}) for name, town in PEOPLE.items()]
    Path("texts.jsonl").write_text("\n".join(texts))
    run("kb", "build", "graph.tsv", "--kb", "own-kb")
    run("dataset", "--pages", "texts.jsonl", "--kb", "own-kb", "--out", "own-dataset")


def store_backbone_run():
    from linked_wikitext.stated.builtin.weights import WEIGHTS, Weights

    from linked_wikitext.kglm.presets import HEAD_PRESETS, Shape
    from tests.kglm.pretrained.tiny import learned_tokenizer, save_backbone

    sample = Path(linked_wikitext.__file__).parent / "data" / "sample"
    Path("pages").mkdir()
    for title in ("Ada_Lovelace", "Charles_Babbage", "London"):
        shutil.copy(sample / "pages" / f"{title}.html", "pages")
    run("kb", "build", str(sample / "wikidata.json"), "--kb", "kb")
    run("anchors", "pages", "-o", "anchors.sqlite")
    options = ("--pages", "pages", "--kb", "kb", "--anchors", "anchors.sqlite")
    run("dataset", *options, "--out", "dataset")

    # Narrow heads and few word vectors keep the archive small.
    texts = [record.text for record in linked_wikitext.read_corpus("dataset")]
    save_backbone(Path("backbone"), learned_tokenizer(texts, 400), 64)
    shape = Shape(word_width=8, hidden_width=8, layers=1, entity_width=4)
    HEAD_PRESETS["tiny"] = replace(HEAD_PRESETS["tiny"], shape=shape)
    header, vectors, _ = Weights.load(WEIGHTS)
    Weights(replace(header, words=header.words[:500]), vectors[:500], {}).save(Path("few.npz"))
    with patch("linked_wikitext.stated.builtin.weights.WEIGHTS", Path("few.npz")):
        options = ("--backbone", "backbone", "--preset", "tiny", "--states", "states")
        run("train", "dataset", *options, "--out", "run")
    Path("few.npz").unlink()


def store_everything():
    store_own_graph()
    store_backbone_run()
    questions = [
        ["kb", "show", "Mara Voss", "--kb", "own-kb"],
        ["kb", "show", "Mara Voss", "--kb", "own-dataset/kb"],
        *(["stats", name] for name in ("dataset", "own-dataset")),
        ["evaluate", "run", "--split", "train", "--backbone", "backbone"],
        ["evaluate", "run", "--split", "train", "--backbone", "backbone", "--states", "states"],
        ["complete", "run", PROMPT, "--max-tokens", "6", "--backbone", "backbone"],
    ]
    expected = {
        "commands": dict(surface(main)),
        "api": signatures(),
        "answers": [[each, json.loads(run(*each, "--json"))] for each in questions],
    }
    Path("expected.json").write_text(json.dumps(expected))


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    archive = Path(sys.argv[1]).absolute()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["LINKED_WT2_CACHE"] = "cache"
        store_everything()
        with tarfile.open(archive, "w:xz") as stream:
            for path in sorted(Path().iterdir()):
                stream.add(path, filter=anonymous)
