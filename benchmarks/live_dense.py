"""Articles through the stand-in server with the dense graph behind it, each from an empty cache."""

import json
import os
from collections import Counter
from pathlib import Path
from statistics import mean, median

import click

from benchmarks.data import SPLITS, data, data_option, scratch_folder, scratch_option
from benchmarks.dataset_inputs import dense_dump, dense_kb, real_pages
from benchmarks.live_pages import finish
from benchmarks.measure import measure_wt2
from linked_wikitext.inputs.title_lists import read_titles
from tests.live.saved_pages import serve, title_of
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki

_ARTICLES = 720


@click.command()
@data_option
@scratch_option
def main(scratch: Path | None) -> None:
    titles = read_titles(data(SPLITS) / "test.txt")
    requests, wanted, agreeing = list[Counter[str]](), 0, 0
    whole, seconds = list[int](), list[float]()
    with scratch_folder(scratch) as folder, StandIn(Wiki.from_dump(dense_dump(folder))) as server:
        os.environ.pop("LINKED_WT2_TOKEN", None)
        for path in sorted(real_pages(folder).iterdir()):
            if (title := title_of(path)) not in titles:
                continue
            serve(server.wiki, path, title)
            with scratch_folder(None) as cache:
                os.environ.update(server.environment, LINKED_WT2_CACHE=str(cache))
                live, dump = _mentions(title), _mentions(path, "--kb", dense_kb(folder))
            requests.append(Counter(request.kind for request in server.requests))
            whole.append(sum(request.whole_entities for request in server.requests))
            seconds.append(server.real_seconds)
            server.requests.clear()
            server.real_seconds = 0
            wanted, agreeing = wanted + len(dump), agreeing + len(dump & live)
    totals = [each.total() for each in requests]
    kinds = {
        kind: median(each[kind] for each in requests) for kind in sorted(set().union(*requests))
    }
    print(f"{len(totals)} articles. Requests: median {median(totals)}, most {max(totals)}, {kinds}")
    print(f"Whole entities: median {median(whole)}, most {max(whole)}.")
    hours = _ARTICLES * mean(seconds) / 3600
    print(f"At real sizes: {mean(seconds):.0f} s an article, {hours:.0f} h for {_ARTICLES}.")
    print(f"{agreeing:,} of the dump's {wanted:,} mentions agree ({agreeing / wanted:.1%}).")
    finish({"at most 80 requests": median(totals) <= 80, "97% agree": agreeing >= 0.97 * wanted})


def _mentions(*arguments: object) -> set[tuple[int, int, str]]:
    record = json.loads(
        measure_wt2("annotate", *arguments, "--judge", "none", "--format", "jsonl").output
    )
    return {(*each["span"], each["id"]) for each in record["annotations"]}


if __name__ == "__main__":
    main()
