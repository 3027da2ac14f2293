"""How long Chromium takes to open the viewer and its graph, beside a static page of the text.

Run as: python -m benchmarks.viewer_open CORPUS
"""

import html
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Browser, Playwright, sync_playwright

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.viewer.page import render_viewer

_OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_RUNS = 5
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright: Playwright, chromium: str) -> Browser:
    return playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)


def open_once(browser: Browser, path: Path) -> tuple[float, float]:
    """Wall seconds to the first frame after loading, and the page's process's CPU seconds."""
    with browser.new_page() as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        start = time.perf_counter()
        page.goto(path.as_uri())
        page.evaluate(_NEXT_FRAME)
        wall = time.perf_counter() - start
        metrics = devtools.send("Performance.getMetrics")["metrics"]
    return wall, next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def graph_once(browser: Browser, path: Path, document: int) -> float:
    """Wall seconds from the key to the first frame with a document's graph."""
    with browser.new_page() as page:
        page.goto(f"{path.as_uri()}#{document}")
        page.evaluate(_NEXT_FRAME)
        start = time.perf_counter()
        page.keyboard.press("g")
        page.wait_for_selector("#graph .node")
        page.evaluate(_NEXT_FRAME)
        return time.perf_counter() - start


@click.command()
@click.argument("corpus")
def main(corpus: str) -> None:
    chromium = find_chromium() or sys.exit("Chromium is not on PATH.")
    records = list(read_corpus(corpus))
    paragraphs = (f"<p>{html.escape(' '.join(record.tokens))}" for record in records)
    pages = {
        "viewer": render_viewer(records, None),
        "static text": "<!doctype html><meta charset=utf-8>" + "".join(paragraphs),
    }
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright, chromium)
        for name, content in pages.items():
            path = Path(folder, f"{name}.html")
            megabytes = path.write_bytes(content.encode()) / 1e6
            walls, cpus = zip(*(open_once(browser, path) for _ in range(_RUNS)), strict=True)
            print(
                f"{name:12} {len(records)} documents, {megabytes:.1f} MB: "
                f"{median(walls):.2f} s, {median(cpus):.2f} CPU s"
            )
        number, longest = max(enumerate(records, 1), key=lambda pair: len(pair[1].tokens))
        walls = tuple(
            graph_once(browser, Path(folder, "viewer.html"), number) for _ in range(_RUNS)
        )
        print(
            f"The graph of the longest, with {len(longest.tokens):,} tokens: {median(walls):.2f} s"
        )


if __name__ == "__main__":
    main()
