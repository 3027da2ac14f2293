"""Made-up pages, and ways to look at what a build did with them."""

import json
import subprocess
import sys
import time

from linked_wikitext.run.folder import WORK


def page(title, revision=1, body=None):
    config = json.dumps({"wgPageName": title, "wgRevisionId": revision, "wgNamespaceNumber": 0})
    body = body or f'<b>{title}</b> is in <a href="/wiki/Japan">Japan</a>, says version {revision}.'
    return (
        f'<!DOCTYPE html><html lang="en"><head><script>RLCONF={config};</script></head><body>'
        f'<div id="mw-content-text"><div class="mw-parser-output"><p>{body}</p></div></div>'
        "</body></html>"
    )


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def write_pages(folder, count):
    return write_files(folder, {f"Town_{n:03}.html": page(f"Town {n:03}") for n in range(count)})


def write_splits(folder, train=(), valid=(), test=()):
    splits = {"train": train, "valid": valid, "test": test}
    return write_files(folder, {f"{name}.txt": "\n".join(each) for name, each in splits.items()})


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def titles(out, split="train"):
    return [record["title"] for record in lines(out / f"{split}.jsonl")]


def published(out):
    """Every file of a dataset folder, but for the layers."""
    paths = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    return {str(path): (out / path).read_bytes() for path in paths if WORK not in path.parts}


def receipts(out):
    """Each receipt's identity on disk, which changes whenever it is written."""
    found = {path: path.stat() for path in (out / WORK).glob("*/*.receipt")}
    return {(p.parent.name, int(p.stem)): (s.st_ino, s.st_mtime_ns) for p, s in found.items()}


def rewritten(before, out):
    return {place for place, stamp in receipts(out).items() if before.get(place) != stamp}


def start(*arguments, **keywords):
    command = [sys.executable, "-m", "linked_wikitext", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **keywords)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "what the test waited for never happened"
        time.sleep(0.002)
