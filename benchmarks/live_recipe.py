"""The wikitext-2 recipe through the stand-in server, and its rebuild from the same revisions.

The 720 saved pages are served under WikiText-2's titles, some moved, gone or disambiguated.
"""

import json
import os
import sys
from pathlib import Path

import click

from benchmarks.data import data_option
from benchmarks.live_pages import count_requests, finish, same_bytes, workbench
from benchmarks.measure import measure, measure_wt2
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.inputs.title_lists import read_splits
from linked_wikitext.util.paths import PACKAGE_DATA
from tests.live.saved_pages import serve_as, version

STAGES = Path(__file__).parents[1] / "pipeline" / "stages.mk"


def make_dataset(*variables: str) -> None:
    """The rule behind `make dataset`, without the one that sets up a virtual environment."""
    command = f"WT2={sys.executable} -m linked_wikitext --quiet"
    recipe = ("RECIPE=wikitext-2", "CONTACT=tester@example.org")
    measure("make", "--file", STAGES, "dataset", command, *recipe, *variables)


@click.command()
@data_option
def main() -> None:
    splits = read_splits(PACKAGE_DATA / "wikitext-2")
    titles = [title for listed in splits.values() for title in listed]
    with workbench() as (scratch, server):
        del os.environ["LINKED_WT2_CONTACT"]
        fates = serve_as(server.wiki, sorted((scratch / "pages").iterdir()), titles, every=60)
        print("Served:", {fate: len(chosen) for fate, chosen in fates.items()})
        first, second = scratch / "first", scratch / "second"
        make_dataset(f"OUT={first}")
        count_requests(server, len(titles))
        print(" ", measure_wt2("verify", first).output.strip())
        built = {record.title for record in read_corpus(first)}
        errors = [json.loads(line) for line in (first / "errors.jsonl").read_bytes().splitlines()]
        print(f"  {len(built)} documents, {len(errors)} reported")

        print("Rebuilt with an empty cache, after every page was edited:")
        for number, (title, history) in enumerate(server.wiki.pages.items()):
            history.append(version(title, 10**12 + number))
        os.environ["LINKED_WT2_CACHE"] = str(scratch / "second cache")
        make_dataset(f"OUT={second}", f"REVISIONS={first / 'revisions.jsonl'}")
        count_requests(server, len(titles))

        lost = {*fates["gone"], *fates["disambiguated"]}
        finish(
            {
                "moved pages are followed": {f"{old} (moved)" for old in fates["moved"]} <= built,
                "the others are reported": {error["title"] for error in errors} == lost,
                "the rest are built": len(built) == len(titles) - len(lost),
                "the rebuild has the same bytes": same_bytes(first, second),
            }
        )


if __name__ == "__main__":
    main()
