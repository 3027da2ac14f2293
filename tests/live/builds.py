"""Comparing and interrupting builds that read the stand-in."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from linked_wikitext.dataset.folder import read_corpus
from tests.live.stand_in import Response, StandIn


def published(folder: Path) -> dict[str, bytes]:
    """A dataset's files, without the hidden layers that only resume a build."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(files.items())
        if path.is_file() and not name.startswith(".")
    }


def mentions(folder: Path, *sources: str) -> set[tuple[str, tuple[int, int], str]]:
    """The title, span and id of each mention from these sources."""
    return {
        (record.title, annotation.span, annotation.id)
        for record in read_corpus(folder)
        for annotation in record.annotations
        if annotation.source in sources
    }


def write_splits(folder: Path, **titles: list[str]) -> Path:
    folder.mkdir()
    for split in ("train", "valid", "test"):
        lines = "".join(f"{title}\n" for title in titles.get(split, []))
        (folder / f"{split}.txt").write_text(lines, encoding="utf-8")
    return folder


def run_and_kill(server: StandIn, after_requests: int, *arguments: object) -> None:
    """Run `linked-wt2`, and kill it and its workers while it waits for a reply."""

    def kill(right: Response) -> Response:
        os.killpg(process.pid, signal.SIGKILL)
        return right

    command = [sys.executable, "-m", "linked_wikitext", "--quiet", *map(str, arguments)]
    server.next_faults += [*[server.fail_by_chance] * after_requests, kill]
    with subprocess.Popen(command, start_new_session=True) as process:
        status = process.wait()
    assert status == -signal.SIGKILL, f"the build ended with {status} before it could be killed"
