"""`linked-wt2 kb`: build a knowledge base, or look into one."""

import logging
from pathlib import Path
from typing import Any

import click

from linked_wikitext.cli.building.graph_options import graph_options, graph_options_from
from linked_wikitext.cli.options import PATH, json_option, kb_option
from linked_wikitext.cli.outputs import check_output
from linked_wikitext.core.formats import STORE
from linked_wikitext.util.paths import default_kb

_USUAL_JOBS = 8


@click.group()
def kb() -> None:
    """Build a knowledge base from Wikidata or from your own graph, or look into one.

    \b
    Examples:
      linked-wt2 kb build latest-all.json.gz --kb kb --jobs 8
      linked-wt2 kb show "Douglas Adams" --kb kb
    """


@kb.command()
@click.argument("dumps", metavar="FILE...", nargs=-1, required=True, type=PATH)
@kb_option("The folder to build it in.  [default: kb/ in the cache folder]")
@click.option(
    "--redirects",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Wikipedia's redirects: an XML dump, page.sql and redirect.sql, or a TSV. Repeatable.",
)
@click.option(
    "--only-reachable",
    is_flag=True,
    help="Keep only items with an English article, the items they point at, and their units.",
)
@graph_options
@click.option("--overwrite", is_flag=True, help="Replace a store that was built from other files.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help=f"How many processes decode the dumps.  [default: one a core, up to {_USUAL_JOBS}]",
)
@json_option
def build(
    dumps: tuple[Path, ...],
    kb: Path | None,
    redirects: tuple[Path, ...],
    only_reachable: bool,
    overwrite: bool,
    jobs: int | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Build a knowledge base from Wikidata JSON dumps, or from your own graph.

    A dump is an array or JSONL with one entity a line. Where an entity is in several, the last
    wins, and a build that is stopped resumes when it is run again. A graph is tables of things,
    edges or triples (CSV, TSV, Parquet), RDF (Turtle, RDF/XML, JSON-LD) or an ontology (OWL, OBO).
    Any file may be gzip, bzip2, xz or zstd. An earlier store stays until the new one is whole.

    \b
    Examples:
      linked-wt2 kb build latest-all.json.gz --kb kb --jobs 8
      linked-wt2 kb build products.csv --kb kb --split material=, --leave-out margin
      linked-wt2 kb build nodes.csv edges.csv ontology.obo --kb kb
      linked-wt2 kb build latest-all.json.bz2 --kb kb --only-reachable \\
          --redirects enwiki-latest-page.sql.gz --redirects enwiki-latest-redirect.sql.gz
    """
    from linked_wikitext.cli.building.kb_report import dump_report, graph_report
    from linked_wikitext.store.origin import check_replaceable, origin_of
    from linked_wikitext.triples.build import build_graph
    from linked_wikitext.triples.files.forms import syntax_of
    from linked_wikitext.util.pool import available_cores
    from linked_wikitext.wikidata.build import build_store

    folder = kb or default_kb()
    check_output(folder / STORE.header_file, replaces=STORE)
    graphs = {file: syntax for file in dumps if (syntax := syntax_of(file))}
    if graphs and len(graphs) < len(set(dumps)):
        raise click.UsageError(
            f"{next(iter(graphs))} holds your own graph, and a Wikidata dump cannot be in the same "
            "store. Build each in a folder of its own."
        )
    if graphs and (redirects or only_reachable):
        raise click.UsageError("--redirects and --only-reachable are for Wikidata dumps alone.")
    if not graphs and (misplaced := [name for name, value in given.items() if value]):
        option = misplaced[0].replace("_", "-")
        raise click.UsageError(f"--{option} is for your own graph, such as graph.tsv.")
    origin = origin_of(dumps, given.pop("name"), given.pop("license"))
    if not overwrite:
        check_replaceable(folder, origin)
    if graphs:
        built = build_graph(graphs, folder, graph_options_from(given), origin)
        click.echo(graph_report(built, folder, as_json))
        return
    jobs = jobs or min(available_cores(), _USUAL_JOBS)
    report = build_store(
        dumps, folder, redirects=redirects, jobs=jobs, only_reachable=only_reachable, origin=origin
    )
    click.echo(dump_report(report, folder, as_json))


@kb.command()
@click.argument("wanted", metavar="ID_OR_NAME")
@kb_option("The knowledge base.  [default: the one built with no --kb, or else the sample's]")
@json_option
def show(wanted: str, kb: Path | None, as_json: bool) -> None:
    """Show an entity's names, facts and incoming edges.

    \b
    Examples:
      linked-wt2 kb show "Super Mario Land"
      linked-wt2 kb show Q42 --kb kb --json
    """
    import msgspec

    from linked_wikitext.store.describe import describe, description_lines, look_up
    from linked_wikitext.store.reader import holds_store, open_store
    from linked_wikitext.util.printable import printable

    folder = kb or default_kb()
    if kb is None and not holds_store(folder):
        from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_kb_path

        logging.getLogger(__name__).warning(SAMPLE_NOTICE)
        folder = sample_kb_path()
    store = open_store(folder)
    description = describe(store, look_up(store, wanted))
    if as_json:
        click.echo(msgspec.json.encode(description))
    else:
        click.echo("\n".join(map(printable, description_lines(description))))
