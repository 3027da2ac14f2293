"""`linked-wt2 export`."""

import logging
from pathlib import Path

import click

from linked_wikitext.cli.options import PATH, kb_option
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET

_NEEDS: dict[str, tuple[str, ...]] = {
    "parquet": ("export", "pyarrow"),
    "triples": (),
    "spacy": ("export", "spacy"),
    "kglm": ("train", "torch", "safetensors"),
}
_WITH_NAMES = ("parquet", "triples")

_log = logging.getLogger(__name__)


@click.command()
@click.argument("dataset", type=PATH, default=DEFAULT_DATASET)
@click.option("--to", type=click.Choice(list(_NEEDS)), required=True, help="The format to write.")
@click.option(
    "--out",
    type=PATH,
    metavar="DIR",
    required=True,
    help="A new or empty folder, or one that holds an earlier export in this format.",
)
@kb_option("The knowledge base that gives parquet and triples names.  [default: the dataset's own]")
@click.option(
    "--negatives",
    is_flag=True,
    help="Add to the triples each unstated edge, and each pair of mentions with no edge.",
)
def export(dataset: Path, to: str, out: Path, kb: Path | None, negatives: bool) -> None:
    """Convert a dataset to Parquet, triples, spaCy's DocBin or the KGLM authors' bundle.

    DATASET is output/dataset unless given. Except for kglm it may be any corpus file. Triples are
    JSONL, with a row for each stated fact and its sentence. The kglm bundle is explained anew
    within the authors' 30-token window, and has TransE vectors, which are trained first if the
    dataset has none of width 256.

    \b
    Examples:
      linked-wt2 export --to parquet --out parquet
      linked-wt2 export --to triples --negatives --out triples
      linked-wt2 export my-dataset --to kglm --out bundle && linked-wt2 train bundle
    """
    if kb and to not in _WITH_NAMES:
        raise click.UsageError(f"--to {to} takes no names from --kb. Leave it out.")
    if negatives and to != "triples":
        raise click.UsageError("--negatives is for --to triples. Leave it out.")
    if _NEEDS[to]:
        require_extra(*_NEEDS[to])
    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.reports.credit import credit_for
    from linked_wikitext.reports.export.folder import export_folder
    from linked_wikitext.reports.export.splits import export_splits

    opened = Dataset.open(dataset)
    splits, sample = export_splits(opened), opened.manifest.sample
    announce_sample(opened)
    written, notice = list(splits), f"\n{SAMPLE_NOTICE}\n" if sample else ""
    names = opened.names(kb) if to in _WITH_NAMES else None
    if negatives and names is None:
        raise click.UsageError(f"--negatives needs a graph, and {dataset} has none. Give --kb.")
    with export_folder(out, to, sample) as folder:
        if to == "parquet":
            from linked_wikitext.dataset.tables import Tables
            from linked_wikitext.reports.export.parquet import write_parquet

            write_parquet(splits, Tables(opened, names), folder, credit_for(names), notice)
        elif to == "triples":
            from linked_wikitext.reports.export.triples import write_triples
            from linked_wikitext.reports.labelled_facts import no_facts

            if not (written := write_triples(splits, names, folder, notice, negatives)):
                raise no_facts(opened)
        elif to == "spacy":
            from linked_wikitext.reports.export.docbin import write_docbins

            write_docbins(splits, folder)
        else:
            from linked_wikitext.reports.export.bundle import write_bundle

            write_bundle(opened, splits, folder)
    if to in _WITH_NAMES and names is None:
        _log.warning("%s has no graph, so ids stand in for labels. Name one with --kb.", dataset)
    click.echo(f"Wrote {', '.join(written)} to {click.format_filename(out)}")
