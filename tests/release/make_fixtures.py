"""Store one of everything with a release, for later releases to open.

Run it with that release's code, from a folder that holds no other:

    git archive RELEASE | tar -x -C /tmp/release
    PYTHONPATH=/tmp/release python -P tests/release/make_fixtures.py tests/release/1.0.0.tar.xz

It imports the modules of 1.0.0. An archive is never made again: a new release adds its own.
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
from tests.live.saved_pages import serve, title_of
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki

SPLITS = {
    "train": ["Ada Lovelace", "Charles Babbage", "London", "Nintendo", "Game Boy", "Kyoto"],
    "valid": ["Super Mario Land"],
    "test": ["Tim Berners-Lee"],
}
MODELS = ("kglm", "awd-lstm", "entity-nlm", "entity-copynet")
PROMPT = "Ada Lovelace was born in"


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


def write_inputs():
    sample = Path(linked_wikitext.__file__).parent / "data" / "sample"
    shutil.copy(sample / "wikidata.json", "dump.json")
    for folder in ("pages", "splits"):
        Path(folder).mkdir()
    for split, titles in SPLITS.items():
        Path("splits", f"{split}.txt").write_text("\n".join(titles))
        for title in titles:
            shutil.copy(sample / "pages" / f"{title.replace(' ', '_')}.html", "pages")
    Path("redirects.tsv").write_text("Ada Byron\tAda Lovelace\n")


def store_live():
    wiki = Wiki.from_dump(Path("dump.json"))
    for page in sorted(Path("pages").iterdir()):
        serve(wiki, page, title_of(page))
    with StandIn(wiki) as server, patch.dict(os.environ, server.environment):
        run("dataset", "--splits", "splits", "--out", "live-dataset")
        record = run("annotate", "Ada Lovelace", "--format", "jsonl")
    sites = {name: url for name, url in server.environment.items() if name.endswith("_URL")}
    return {"sites": sites, "record": json.loads(record)}


def store_runs():
    from linked_wikitext.kglm.trainer import Trainer

    from linked_wikitext.kglm.presets import PRESETS, Shape

    run("train", "dataset", "--preset", "tiny", "--passes", "2", "--out", "runs/tiny")
    # A narrow network keeps the archive small.
    shape = Shape(word_width=8, hidden_width=8, layers=1, entity_width=4, adapters=True)
    PRESETS["tiny"] = replace(PRESETS["tiny"], shape=shape, passes=4)
    for model in MODELS:
        run("train", "dataset", "--preset", "tiny", "--model", model, "--out", f"runs/{model}")
    run("evaluate", "runs/kglm", "--estimator", "importance", "--samples", "2")
    run("train", "bundle", "--preset", "tiny", "--out", "runs/bundle")
    run("train", "live-dataset", "--preset", "tiny", "--out", "runs/live")

    one_pass = Trainer._one_pass

    def two_passes(trainer):
        if trainer._progress.passes == 2:
            raise KeyboardInterrupt
        one_pass(trainer)

    with patch.object(Trainer, "_one_pass", two_passes):
        CliRunner().invoke(main, ["train", "dataset", "--preset", "tiny", "--out", "runs/killed"])


def store_everything():
    write_inputs()
    live = store_live()
    run("kb", "build", "dump.json", "--redirects", "redirects.tsv", "--kb", "kb")
    run("dataset", "--pages", "pages", "--splits", "splits", "--kb", "kb", "--out", "dataset")
    Path("recipe.toml").write_text('[output]\ncompression = "zstd"\ndocuments_per_file = 4\n')
    run("dataset", "recipe.toml", "--pages", "pages", "--kb", "kb", "--out", "zstd-dataset")
    run("embed", "dataset", "--dimension", "4")
    run("export", "dataset", "--to", "parquet", "--out", "parquet")
    run("export", "dataset", "--to", "kglm", "--out", "bundle")
    Path("dataset/vectors/transe-256.safetensors").unlink()
    store_runs()
    questions = [
        ["kb", "show", "Ada Byron", "--kb", "kb"],
        ["kb", "show", "Q84", "--kb", "dataset/kb"],
        *(["stats", name] for name in ("dataset", "zstd-dataset", "live-dataset", "bundle")),
        ["diff", "dataset", "live-dataset"],
        *(["evaluate", f"runs/{name}"] for name in (*MODELS, "tiny", "bundle", "killed")),
        ["evaluate", "runs/kglm", "--estimator", "joint"],
        ["evaluate", "runs/kglm", "--estimator", "importance", "--samples", "2"],
        ["evaluate", "runs/tiny", "--facts", "--baseline", "runs/awd-lstm"],
        *(["complete", f"runs/{name}", PROMPT] for name in (*MODELS, "tiny", "bundle")),
    ]
    expected = {
        "commands": dict(surface(main)),
        "api": signatures(),
        "live": live,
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
