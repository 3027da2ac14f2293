import hashlib
import json
import os
import shlex
import subprocess
import sys
import tarfile

import pytest

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.dataset.manifest import StageCounts, read_manifest
from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_kb_path
from linked_wikitext.mentions.coref.builtin import BuiltinResolver
from linked_wikitext.run.folder import WORK
from linked_wikitext.run.shards import job
from linked_wikitext.run.shards.rows import STAGES
from linked_wikitext.run.stages import emit
from linked_wikitext.util.errors import LinkedWikitextError
from tests.run.builds import (
    lines,
    page,
    published,
    receipts,
    rewritten,
    titles,
    write_files,
    write_splits,
)


def layers(places):
    return {layer for layer, _ in places}


def fail_on(monkeypatch, title, error):
    real = BuiltinResolver.clusters

    def clusters(self, document, mentions):
        if title in document.title:
            raise error
        return real(self, document, mentions)

    monkeypatch.setattr(BuiltinResolver, "clusters", clusters)


def test_with_no_input_the_sample_is_built(cli, sample_dataset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("dataset", "--jobs", 1, "--quiet")
    assert SAMPLE_NOTICE in result.stderr
    assert published(tmp_path / "output" / "dataset") == published(sample_dataset)
    assert read_manifest(sample_dataset).sample


def test_the_manifest_vouches_for_each_file_and_names_no_path(build, pages, out, tmp_path):
    build("--pages", pages)
    files, manifest = published(out), read_manifest(out)
    assert {"train.jsonl", "errors.jsonl", "kb/data.mdb"} < manifest.files.keys()
    for name, entry in manifest.files.items():
        assert entry.sha256 == hashlib.sha256(files[name]).hexdigest()
    assert not any(bytes(tmp_path) in content for content in files.values())
    assert not manifest.sample


def test_the_manifests_command_rebuilds_the_dataset(build, cli, pages, out, tmp_path):
    splits = write_splits(tmp_path / "s", ["Town 001"], ["Town 002"], ["Town 003"])
    build("--pages", pages, "--splits", splits, "--window", 3, "--coref", "none")
    places = {"PAGES": pages, "SPLITS": splits, "KB": sample_kb_path(), "OUT": tmp_path / "again"}
    _, *words = shlex.split(read_manifest(out).command)
    cli(*(places.get(word, word) for word in words), "--jobs", 1)
    assert published(tmp_path / "again") == published(out)


def test_stage_by_stage_gives_the_same_folder(cli, sample_dataset, out):
    for stage in STAGES:
        before = receipts(out)
        cli(stage, "--out", out, "--jobs", 1)
        assert layers(rewritten(before, out)) & set(STAGES) == {stage}
    assert published(out) == published(sample_dataset)


def test_a_stage_continues_the_folders_build(build, cli, pages, out):
    build("--pages", pages, "--window", 9, command="fetch")
    cli("emit", "--out", out, "--jobs", 1)
    assert len(titles(out)) == 40
    assert read_manifest(out).settings.window == 9


@pytest.mark.parametrize(
    ("options", "redone"),
    [
        ([], set()),
        (["--fact-threshold", 0.9], {"judge", "emit"}),
        (["--judge", "none"], {"judge", "emit"}),
        (["--window", 2], {"expand", "judge", "emit"}),
        (["--threshold", 0.9], {"expand", "judge", "emit"}),
        (["--max-incoming", 0], {"expand", "judge", "emit"}),
        (["--coref", "none"], {"coref", "expand", "judge", "emit"}),
        (["--linker", "none"], {"link", "coref", "expand", "judge", "emit"}),
    ],
)
def test_a_setting_redoes_just_the_stages_that_it_affects(build, pages, out, options, redone):
    build("--pages", pages)
    before = receipts(out)
    build("--pages", pages, *options)
    assert layers(rewritten(before, out)) == redone


def test_a_new_matching_rule_does_not_rerun_coreference(build, pages, out, monkeypatch):
    build("--pages", pages)
    before = receipts(out)
    monkeypatch.setattr(job, "EXPAND_VERSION", job.EXPAND_VERSION + 1)
    build("--pages", pages)
    assert layers(rewritten(before, out)) == {"expand", "judge", "emit"}


def test_only_the_shard_of_a_changed_page_is_extracted_again(build, pages, out):
    build("--pages", pages)
    before = receipts(out)
    os.utime(pages / "Town_000.html", ns=(1, 1))
    old = (pages / "Town_020.html").stat()
    write_files(pages, {"Town_020.html": page("Town 020", 2)})
    os.utime(pages / "Town_020.html", ns=(old.st_atime_ns, old.st_mtime_ns))
    build("--pages", pages)
    assert {number for layer, number in rewritten(before, out) if layer == "extract"} == {1}
    assert lines(out / "train.jsonl")[20]["revision"] == 2


def test_a_smaller_input_leaves_nothing_of_the_larger(build, pages, out):
    build("--pages", pages)
    for path in sorted(pages.iterdir())[5:]:
        path.unlink()
    build("--pages", pages)
    assert len(titles(out)) == 5
    assert {number for _, number in receipts(out)} == {0}


@pytest.mark.parametrize(
    "name",
    ["train.jsonl", "kb/data.mdb", f"{WORK}/fetch/00001.rows.zst", f"{WORK}/link/00002.receipt"],
)
def test_a_damaged_file_is_made_again(build, pages, out, name):
    build("--pages", pages)
    whole = published(out)
    (out / name).unlink()
    (out / name).write_bytes(b"damaged")
    build("--pages", pages)
    assert (out / name).read_bytes() != b"damaged"
    assert published(out) == whole


def test_a_bad_page_is_recorded_and_the_rest_go_on(build, pages, out):
    write_files(pages, {"Empty.html": ""})
    assert "Empty.html" in build("--pages", pages).stderr
    [error] = lines(out / "errors.jsonl")
    assert (error["stage"], error["origin"]) == ("extract", "Empty.html")
    assert "empty" in error["reason"]
    assert len(titles(out)) == 40


def test_an_unexpected_error_loses_only_that_page_and_is_retried(build, pages, out, monkeypatch):
    with monkeypatch.context() as patch:
        fail_on(patch, "Town 001", ValueError("a span at a sentence's edge"))
        for _ in range(2):
            assert "tries these again" in build("--pages", pages, code=1).stderr
    [error] = lines(out / "errors.jsonl")
    assert (error["stage"], error["title"]) == ("coref", "Town 001")
    assert error["reason"] == "ValueError: a span at a sentence's edge"
    assert titles(out)[:2] == ["Town 000", "Town 002"]
    assert read_manifest(out).stages["coref"] == StageCounts(39, {"unexpected": 1})
    status = json.loads(build("--json", command="status").stdout)
    assert (status["state"], status["stages"]["coref"]["failed_pages"]) == ("failed", 1)

    before = receipts(out)
    build("--pages", pages)
    assert rewritten(before, out) == {("coref", 0), ("expand", 0), ("judge", 0), ("emit", 0)}
    assert (len(titles(out)), lines(out / "errors.jsonl")) == (40, [])
    assert json.loads(build("--json", command="status").stdout)["state"] == "finished"


def test_annotate_keeps_the_other_pages_and_fails_too(cli, pages, tmp_path, monkeypatch):
    fail_on(monkeypatch, "Town 001", ValueError("a span at a sentence's edge"))
    result = cli("annotate", pages, "--kb", sample_kb_path(), "-o", tmp_path / "a.jsonl", code=1)
    assert "Town_001.html: ValueError" in result.stderr
    assert len(lines(tmp_path / "a.jsonl")) == 39


def test_a_fault_of_the_set_up_stops_the_build_and_it_resumes(build, pages, out, monkeypatch):
    with monkeypatch.context() as patch:
        fail_on(patch, "Town 035", LinkedWikitextError("The site is down."))
        assert "The site is down." in build("--pages", pages, code=1).stderr
    assert published(out) == {}
    before = receipts(out)
    build("--pages", pages)
    assert {number for layer, number in rewritten(before, out) if layer != "emit"} == {2}
    assert lines(out / "errors.jsonl") == []


@pytest.mark.parametrize("stage", ["extract", "coref"])
def test_a_run_where_most_pages_fail_keeps_the_old_dataset(build, pages, out, monkeypatch, stage):
    build("--pages", pages, "--coref", "none")
    old = published(out)
    if stage == "extract":
        write_files(pages, {f"Town_{number:03}.html": "" for number in range(21)})
    else:
        fail_on(monkeypatch, "Town", KeyError("x"))
    assert "of 40 pages failed" in build("--pages", pages, code=1).stderr
    assert published(out) == old
    assert {error["stage"] for error in lines(out / WORK / "errors.jsonl")} == {stage}


def test_pages_that_mostly_failed_in_annotation_are_tried_again(build, pages, out, monkeypatch):
    with monkeypatch.context() as patch:
        fail_on(patch, "Town", RuntimeError("CUDA out of memory"))
        build("--pages", pages, code=1)
    build("--pages", pages)
    assert len(titles(out)) == 40


def test_what_a_killed_worker_left_is_not_published(build, pages, out, monkeypatch):
    monkeypatch.setattr(
        emit, "write_card", lambda folder, _: (folder / ".train.jsonl.7.partial").touch()
    )
    build("--pages", pages)
    assert published(out).keys() == {*read_manifest(out).files, "manifest.json"}


def test_a_truncated_archive_keeps_the_old_dataset(build, pages, out, tmp_path):
    with tarfile.open(path := tmp_path / "pages.tar", "w") as archive:
        archive.add(pages, "pages")
    build("--pages", path)
    old = published(out)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    for _ in range(2):
        assert "cut short" in build("--pages", path, code=1).stderr
    assert published(out) == old


def test_a_missing_knowledge_base_is_found_before_any_work(cli, pages, out):
    assert "--kb" in cli("dataset", "--pages", pages, "--out", out, code=1).stderr
    assert not out.exists()
    cli("extract", "--pages", pages, "--out", out, "--jobs", 1)


def test_a_knowledge_base_that_resolves_no_link_is_pointed_out(build, tmp_path):
    pages = write_files(tmp_path / "p", {"A.html": page("A", 1, 'See <a href="/wiki/Mu">Mu</a>.')})
    assert "knows none of the" in build("--pages", pages).stderr


def test_a_path_that_is_not_utf_8_is_refused(build, tmp_path):
    assert "not UTF-8" in build("--pages", tmp_path / os.fsdecode(b"caf\xe9"), code=1).stderr


def test_a_build_imports_no_heavy_library(out):
    script = (
        "import sys; from linked_wikitext.cli import main\n"
        "main(['dataset', '--jobs', '1', '--out', sys.argv[1]], standalone_mode=False)\n"
        "assert not {'torch', 'stanza', 'distributed', 'spacy', 'pyarrow'} & {*sys.modules}"
    )
    assert subprocess.run([sys.executable, "-c", script, out], check=False).returncode == 0


def test_real_pages_give_a_corpus_that_verifies(cli, shared, unpacked, real_kb, out, tmp_path):
    pages = sorted((unpacked("wikipedia/pages.tar.xz") / "pages").iterdir())
    files = sorted(pages, key=lambda path: path.stat().st_size)[:400:20]
    # This one is in the test split, and states an amount.
    files[-1] = next(path for path in pages if path.stem == "Central_Java")
    with tarfile.open(tmp_path / "pages.tar", "w") as archive:
        for file in files:
            archive.add(file, file.name)
    options = ("--pages", tmp_path / "pages.tar", "--splits", shared / "wikipedia" / "splits")
    cli("dataset", *options, "--kb", real_kb, "--out", out, "--jobs", 1)
    cli("verify", out)
    cli("annotate", tmp_path / "pages.tar", "--kb", real_kb, "-o", tmp_path / "alone.jsonl")
    assert set(read_corpus(tmp_path / "alone.jsonl")) == set(read_corpus(out))
    documents = read_manifest(out).documents
    assert sum(documents.values()) == len(files) == 20
    assert all(documents.values())
    annotations = [annotation for record in read_corpus(out) for annotation in record.annotations]
    assert {annotation.source for annotation in annotations} == {"WIKI", "NEL", "COREF", "KG"}
    assert {annotation.id[0] for annotation in annotations} == {"Q", "T", "V"}
