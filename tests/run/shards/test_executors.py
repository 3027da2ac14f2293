"""The same bytes, however the shards are run and whatever is killed meanwhile."""

import json
import os
import random
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import psutil
import pytest

from linked_wikitext.core.formats import DATASET
from linked_wikitext.run.folder import WORK
from linked_wikitext.run.shards import executors
from linked_wikitext.run.shards.executors import cluster_workers, local_workers
from linked_wikitext.util.errors import LinkedWikitextError
from tests.run.builds import published, start, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def receipt_count(out):
    return len(list(out.glob(f"{WORK}/*/*.receipt")))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("jobs", "seed"), [(1, "1"), (2, "2")])
def test_workers_and_hash_seeds_change_nothing(sample_dataset, out, jobs, seed):
    build = start(
        "dataset", "--out", out, "--jobs", jobs, env=os.environ | {"PYTHONHASHSEED": seed}
    )
    errors = build.communicate()[1]
    assert build.returncode == 0, errors
    assert published(out) == published(sample_dataset)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_killed_build_resumes(cli, sample_dataset, out, jobs):
    moment = random.randint(1, receipt_count(sample_dataset))
    print("killed at receipt", moment)
    with start("dataset", "--out", out, "--jobs", jobs) as build:
        wait_until(lambda: receipt_count(out) >= moment or build.poll() is not None)
        children = psutil.Process(build.pid).children() if build.returncode is None else []
        build.kill()
    wait_until(lambda: all(map(has_ended, children)) and not DATASET.is_locked(out))
    cli("dataset", "--out", out, "--jobs", 1)
    assert published(out) == published(sample_dataset)
    assert not list(out.rglob("*.partial"))


def test_a_dead_worker_fails_the_run_clearly():
    with pytest.raises(LinkedWikitextError, match="worker process died"), local_workers(2) as pool:
        list(pool.run([partial(os._exit, 9)]))


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands on 127.0.0.1, which find each other through a file."""
    pytest.importorskip("distributed")
    with ExitStack() as running:

        def launch(*arguments):
            options = (*LOOPBACK, "--scheduler-file", tmp_path / "scheduler.json")
            command = [sys.executable, "-m", "dask", *arguments, *options]
            process = running.enter_context(subprocess.Popen(command, cwd=tmp_path))
            running.callback(process.kill)
            return process

        yield launch


@pytest.fixture
def scheduler(dask, tmp_path):
    process, file = dask("scheduler", "--port", "0"), tmp_path / "scheduler.json"
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(dask, scheduler, sample_dataset, out):
    from distributed import Client

    _, address = scheduler
    workers = [dask("worker", "--no-nanny", "--nthreads", "1", "--name", n) for n in "ab"]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        known = client.scheduler_info()["workers"]
        [victim] = [place for place, worker in known.items() if worker["name"] == "a"]
        with start("dataset", "--out", out, "--scheduler", address) as build:
            wait_until(lambda: client.processing()[victim] or build.poll() is not None)
            workers[0].kill()
            assert not (out / "manifest.json").exists()
            errors = build.communicate()[1]
    assert build.returncode == 0, errors
    assert published(out) == published(sample_dataset)


def test_a_cluster_with_no_workers_or_no_scheduler_does_not_hang(scheduler, monkeypatch):
    process, address = scheduler
    monkeypatch.setattr(executors, "SECONDS_WITHOUT_WORKERS", 0)
    monkeypatch.setattr(executors, "SECONDS_BETWEEN_CHECKS", 0.01)
    with pytest.raises(LinkedWikitextError, match="no workers"), cluster_workers(address) as pool:
        list(pool.run([int]))
    monkeypatch.setattr(executors, "SECONDS_WITHOUT_WORKERS", 600)
    monkeypatch.setattr(executors, "SECONDS_TO_CONNECT", 10)
    with pytest.raises(LinkedWikitextError, match="is gone"), cluster_workers(address) as pool:
        wait = pool.start(int)
        process.kill()
        wait()


def test_an_address_where_no_scheduler_listens_is_named(cli, out, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = cli("dataset", "--out", out, "--scheduler", address, code=1)
    assert f"No Dask scheduler answers at {address}" in result.stderr
