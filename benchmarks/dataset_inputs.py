"""The inputs of the `dataset` benchmarks, each made once in the scratch folder."""

import re
import sys
import tarfile
from pathlib import Path

import msgspec
from isal import igzip

from benchmarks.data import GRAPH, PAGES, data
from benchmarks.measure import measure, measure_wt2

_PAGE_NAME = re.compile(rb'wgPageName"?\s*[:=]\s*"(?:[^"\\]|\\.)*')


def real_pages(scratch: Path) -> Path:
    if not (folder := scratch / "pages").exists():
        with tarfile.open(data(PAGES)) as archive:
            archive.extractall(scratch, filter="data")
    return folder


def real_kb(scratch: Path) -> Path:
    if not (folder := scratch / "graph-kb").exists():
        measure_wt2("kb", "build", data(GRAPH), "--kb", folder)
    return folder


def dense_dump(scratch: Path) -> Path:
    """The same graph with false facts added, until an article has as many as in Wikidata."""
    if not (path := scratch / "dense.json.gz").exists():
        measure(sys.executable, data("../tools/densify.py"), data(GRAPH), "dense", path)
    return path


def dense_kb(scratch: Path) -> Path:
    if not (folder := scratch / "dense-kb").exists():
        measure_wt2("kb", "build", dense_dump(scratch), "--kb", folder)
    return folder


def snapshot(scratch: Path) -> Path:
    """The pages four times over, packed as Wikimedia Enterprise packs them."""
    if not (path := scratch / "snapshot.tar.gz").exists():
        with (lines := scratch / "snapshot.ndjson").open("wb") as stream:
            for page in sorted(real_pages(scratch).iterdir()) * 4:
                article = {"name": page.stem, "article_body": {"html": page.read_text("utf-8")}}
                stream.write(msgspec.json.encode(article) + b"\n")
        packed = igzip.open(path, "wb")
        with packed, tarfile.open(fileobj=packed, mode="w|") as archive:
            archive.add(lines, lines.name)
        lines.unlink()
    return path


def repeated_pages(scratch: Path, copies: int) -> Path:
    """Every page so many times, each time under a title of its own."""
    if not (folder := scratch / f"pages-{copies}-times").exists():
        for copy in range(copies):
            (folder / str(copy)).mkdir(parents=True)
            for page in real_pages(scratch).iterdir():
                renamed = _PAGE_NAME.sub(rb"\g<0>_(copy_%d)" % copy, page.read_bytes(), count=1)
                (folder / str(copy) / page.name).write_bytes(renamed)
    return folder
