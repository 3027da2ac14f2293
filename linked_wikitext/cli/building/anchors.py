"""`linked-wt2 anchors`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from linked_wikitext.cli.options import PATH
from linked_wikitext.cli.outputs import check_output
from linked_wikitext.util.errors import LinkedWikitextError


@click.command()
@click.argument("pages", type=PATH)
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="FILE", help="The table to write."
)
@click.option("--splits", type=PATH, metavar="DIR", help="Count only the pages in its train.txt.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Worker processes.  [default: one a core]"
)
def anchors(pages: Path, output: Path, splits: Path | None, jobs: int | None) -> None:
    """Count what the editors of some pages meant by each name that they linked.

    Give the table to any command that annotates, with --anchors. PAGES is as for `dataset --pages`.

    \b
    Examples:
      linked-wt2 anchors pages.tar.xz --splits splits -o anchors.sqlite
    """
    from linked_wikitext.live.options import LiveOptions
    from linked_wikitext.run.pipeline import make_anchors
    from linked_wikitext.run.recipe.build import prepare
    from linked_wikitext.run.recipe.definition import Recipe, with_flags
    from linked_wikitext.run.shards.executors import local_workers
    from linked_wikitext.util.pool import available_cores

    if output.exists() and not output.is_file():
        raise LinkedWikitextError(f"{output} is no file. Name a file to write.")
    check_output(output, [pages, splits])
    with TemporaryDirectory(prefix="linked-wt2-anchors-") as scratch:
        given = {"pages": pages, "splits": splits, "out": Path(scratch)}
        paths = {key: path for key, path in given.items() if path}
        build = prepare(with_flags(Recipe(), paths, {}), LiveOptions())
        count = make_anchors(build, local_workers(jobs or available_cores()), output)
    click.echo(f"{click.format_filename(output)} holds the anchors of {count:,} pages.")
