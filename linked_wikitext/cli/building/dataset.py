from typing import Any

import click

from linked_wikitext.cli.building.options import build_from, build_options, workers_from
from linked_wikitext.cli.live_options import refresh_cache, refresh_option


@click.command()
@build_options
@refresh_option
def dataset(**options: Any) -> None:
    """Build a dataset folder: fetch, extract, link, coref, expand, judge and emit.

    RECIPE is sample, wikitext-2, enwiki or a TOML file, and options override it. With no recipe
    and no pages or titles, this builds the sample. Run it again to resume: only the pages whose
    content or settings changed are redone.

    \b
    Examples:
      linked-wt2 dataset
      linked-wt2 dataset --pages pages.tar.xz --splits splits --kb kb --out corpus
      linked-wt2 dataset --pages enwiki.tar.gz --instance-of film --limit 2000 --kb kb
      linked-wt2 dataset wikitext-2 --contact YOUR_EMAIL
      linked-wt2 dataset enwiki --pages enwiki.tar.gz --kb kb --scheduler tcp://head:8786
    """
    run_through("emit", options, continuing=False)


def run_through(last: str, options: dict[str, Any], *, continuing: bool) -> None:
    from linked_wikitext.dataset.manifest import read_manifest
    from linked_wikitext.run.pipeline import discard_live_layers, run_build

    build = build_from(options, continuing=continuing)
    if options.get("refresh"):
        refresh_cache(build.live)
        discard_live_layers(build)
    run_build(build, workers_from(options, build), last)
    shown = click.format_filename(build.out)
    if last != "emit":
        click.echo(f"{shown} is up to date as far as {last}.")
        return
    documents = read_manifest(build.out).documents
    counts = ", ".join(f"{count:,} {split}" for split, count in documents.items())
    click.echo(f"{shown} holds {counts} documents.")
