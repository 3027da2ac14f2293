"""`linked-wt2 kb`: build a knowledge base, or look into one."""

import logging
from pathlib import Path

import click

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
@click.option(
    "--roles",
    type=PATH,
    metavar="FILE",
    help="A TOML file that names the relations of your graph that mean type, gender and name.",
)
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
    roles: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Build a knowledge base from Wikidata JSON dumps, or from your own graph.

    A dump is an array or JSONL with one entity a line. Where an entity is in several, the last
    wins, and a build that is stopped resumes when it is run again. A graph is triples in .tsv,
    .csv, .nt or .ttl files. Any file may be gzip, bzip2, xz or zstd. An earlier store in the folder
    stays until the new one is whole.

    \b
    Examples:
      linked-wt2 kb build latest-all.json.gz --kb kb --jobs 8
      linked-wt2 kb build catalogue.tsv ontology.ttl.gz --kb kb
      linked-wt2 kb build latest-all.json.bz2 --kb kb --only-reachable \\
          --redirects enwiki-latest-page.sql.gz --redirects enwiki-latest-redirect.sql.gz
    """
    from linked_wikitext.cli.building.kb_report import dump_report, graph_report
    from linked_wikitext.triples.build import build_graph, holds_triples
    from linked_wikitext.util.pool import available_cores
    from linked_wikitext.wikidata.build import build_store

    folder = kb or default_kb()
    check_output(folder / STORE.header_file, replaces=STORE)
    graphs = list(filter(holds_triples, dumps))
    if graphs and len(graphs) < len(dumps):
        raise click.UsageError(
            f"{graphs[0]} holds triples, and a Wikidata dump cannot be in the same store. "
            "Build each in a folder of its own."
        )
    if graphs and (redirects or only_reachable):
        raise click.UsageError("--redirects and --only-reachable are for Wikidata dumps alone.")
    if roles and not graphs:
        raise click.UsageError("--roles is for a graph of triples, such as graph.tsv.")
    if graphs:
        click.echo(graph_report(build_graph(graphs, folder, roles), folder, as_json))
        return
    jobs = jobs or min(available_cores(), _USUAL_JOBS)
    report = build_store(
        dumps, folder, redirects=redirects, jobs=jobs, only_reachable=only_reachable
    )
    click.echo(dump_report(report, folder, as_json))


@kb.command()
@click.argument("wanted", metavar="ID_OR_TITLE")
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

    from linked_wikitext.reports.terminal import printable
    from linked_wikitext.store.describe import describe, description_lines, look_up
    from linked_wikitext.store.reader import holds_store, open_store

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
