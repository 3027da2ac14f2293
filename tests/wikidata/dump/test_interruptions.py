"""Builds that are killed, run twice at once, or run out of disk."""

import bz2
import gzip
import logging
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from linked_wikitext.store.layout import WORK_FOLDER
from linked_wikitext.store.reader import open_store
from linked_wikitext.store.workspace import Workspace, building
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.wikidata.build import build_store
from linked_wikitext.wikidata.dump import reading
from linked_wikitext.wikidata.dump.checkpoint import load_checkpoint
from tests.wikidata.dump_files import dump_bytes, web

DUMP = dump_bytes(web(900))
KILLED_BUILD = """
import itertools, os, signal, sys
from pathlib import Path
from linked_wikitext.store import loading, runs
from linked_wikitext.wikidata import build
from linked_wikitext.wikidata.dump import blocks

blocks.BLOCK_BYTES, runs.RUN_BYTES, loading._BATCH_BYTES = 5000, 6000, 4000
write, calls = runs.Sorter._write, itertools.count(1)

def write_then_die(*arguments):
    write(*arguments)
    if next(calls) == int(sys.argv[3]):
        os.kill(os.getpid(), signal.SIGKILL)

runs.Sorter._write = write_then_die
build.build_store([Path(sys.argv[1])], Path(sys.argv[2]), jobs=2)
"""
LIMITED_BUILD = """
import resource, sys
from linked_wikitext.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
main()
"""


def stop_at_checkpoint(monkeypatch, number, dumps, folder):
    save, saved = reading.save_checkpoint, []

    def save_then_stop(workspace, checkpoint):
        save(workspace, checkpoint)
        saved.append(checkpoint)
        if len(saved) == number:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(reading, "save_checkpoint", save_then_stop)
        build_store(dumps, folder)


@pytest.mark.parametrize("runs_written", [1, 9, 45])
def test_a_killed_build_resumes_to_the_same_bytes(build, write, tmp_path, runs_written):
    dump, folder = write(DUMP), tmp_path / "kb"
    command = [sys.executable, "-c", KILLED_BUILD, dump, folder, str(runs_written)]
    # The pipe closes only when the orphaned workers have ended too.
    killed = subprocess.run(command, stdout=subprocess.PIPE, timeout=120)
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(LinkedWikitextError, match="not finished"):
        open_store(folder)
    FileLock(folder / WORK_FOLDER / "lock").acquire(timeout=60).lock.release()
    build_store([dump], folder)
    expected = (build(DUMP).path / "data.mdb").read_bytes()
    assert [file.read_bytes() for file in folder.iterdir()] == [expected]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lambda data: bz2.compress(data, 1)])
def test_a_resumed_build_decodes_only_the_rest(
    build, write, tmp_path, shrink, monkeypatch, caplog, compress
):
    expected = build(DUMP).summary
    shrink()
    dumps = [write(web(5)), write(compress(DUMP.replace(b"[\n", b"[\nbad\n", 1)))]
    for _ in range(2):
        stop_at_checkpoint(monkeypatch, 2, dumps, tmp_path / "kb")
    decode, sizes = reading.decode_lines, []
    monkeypatch.setattr(
        reading, "decode_lines", lambda task: sizes.append(len(task.parcel)) or decode(task)
    )
    with caplog.at_level(logging.INFO, "linked_wikitext"):
        report = build_store(dumps, tmp_path / "kb")
    assert (report.summary, report.bad_lines, report.left_out) == (expected, 1, 5)
    assert 0 < sum(sizes) < 0.9 * len(DUMP)
    assert "Resuming" in caplog.text


def test_a_changed_dump_is_read_from_its_start(build, write, tmp_path, shrink, monkeypatch):
    shrink()
    dump = write(DUMP)
    stop_at_checkpoint(monkeypatch, 3, [dump], tmp_path / "kb")
    dump.write_bytes(dump_bytes(web(20)))
    assert build_store([dump], tmp_path / "kb").summary == build(web(20)).summary


def test_a_bad_redirect_file_does_not_cost_the_checkpoint(write, tmp_path, shrink, monkeypatch):
    shrink()
    dumps = [write(DUMP)]
    stop_at_checkpoint(monkeypatch, 3, dumps, tmp_path / "kb")
    with pytest.raises(LinkedWikitextError, match="TSV"):
        build_store(dumps, tmp_path / "kb", redirects=[write("no tabs")])
    assert load_checkpoint(Workspace(tmp_path / "kb"), dumps).runs == 3


@pytest.mark.parametrize("damage", [Path.unlink, lambda run: os.truncate(run, 0)])
def test_damaged_runs_fail_once(write, tmp_path, shrink, monkeypatch, damage):
    shrink()
    dumps = [write(DUMP)]
    stop_at_checkpoint(monkeypatch, 3, dumps, tmp_path / "kb")
    damage(Workspace(tmp_path / "kb").entity_runs / "run-1")
    with pytest.raises(LinkedWikitextError, match="run-1 was removed or changed"):
        build_store(dumps, tmp_path / "kb")
    assert build_store(dumps, tmp_path / "kb").summary.counts.items == 900


def die(_task):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_dead_worker_fails_the_build_and_keeps_the_earlier_store(build, write, monkeypatch):
    earlier = build(web(3))
    monkeypatch.setattr(reading, "decode_lines", die)
    with pytest.raises(LinkedWikitextError, match="A worker process died"):
        build_store([write(DUMP)], earlier.path, jobs=2)
    assert open_store(earlier.path).entity_count == 3


def test_a_second_build_of_a_folder_is_refused_and_disturbs_nothing(write, tmp_path):
    with building(tmp_path / "kb") as workspace:
        workspace.data_file.write_bytes(b"the first build's")
        with pytest.raises(LinkedWikitextError, match="Another process is writing"):
            build_store([write(DUMP)], tmp_path / "kb")
    assert (tmp_path / "kb" / "data.mdb").read_bytes() == b"the first build's"


def test_a_small_disk_is_refused_at_the_first_checkpoint(write, tmp_path, shrink, monkeypatch):
    shrink()
    dumps, usage = [write(DUMP)], shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=100_000))
    with pytest.raises(LinkedWikitextError, match=r"needs at least .* has 0\.1 MB free"):
        build_store(dumps, tmp_path / "kb")
    assert load_checkpoint(Workspace(tmp_path / "kb"), dumps).runs == 1


@pytest.mark.parametrize("file_limit", [1000, 30_000, 150_000])
def test_a_failed_write_ends_cleanly_and_keeps_the_earlier_store(build, write, file_limit):
    earlier, dump = build(web(3)), write(DUMP)
    arguments = [str(file_limit), "kb", "build", dump, "--kb", earlier.path, "--overwrite"]
    failed = subprocess.run([sys.executable, "-c", LIMITED_BUILD, *arguments], capture_output=True)
    assert failed.returncode == 1
    assert failed.stderr.decode().startswith(f"Error: Cannot write {earlier.path}")
    assert open_store(earlier.path).entity_count == 3
    assert build_store([dump], earlier.path).summary.counts.items == 900
