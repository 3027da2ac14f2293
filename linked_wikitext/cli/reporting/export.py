"""`linked-wt2 export`."""

from pathlib import Path

import click

from linked_wikitext.cli.options import PATH
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET

_NEEDS = {
    "parquet": ("export", "pyarrow"),
    "spacy": ("export", "spacy"),
    "kglm": ("train", "torch", "safetensors"),
}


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
def export(dataset: Path, to: str, out: Path) -> None:
    """Convert a dataset to Parquet, spaCy's DocBin or the KGLM authors' bundle.

    DATASET is output/dataset unless given. For parquet and spacy it may be any corpus file. The
    kglm bundle is explained anew within the authors' 30-token window, and has TransE vectors,
    which are trained first if the dataset has none of width 256.

    \b
    Examples:
      linked-wt2 export --to parquet --out parquet
      linked-wt2 export my-dataset --to kglm --out bundle && linked-wt2 train bundle
    """
    require_extra(*_NEEDS[to])
    from linked_wikitext.dataset.folder import Dataset, announce_sample
    from linked_wikitext.inputs.sample import SAMPLE_NOTICE
    from linked_wikitext.reports.export.folder import export_folder
    from linked_wikitext.reports.export.splits import export_splits

    opened = Dataset.open(dataset)
    splits, sample = export_splits(opened), opened.manifest.sample
    announce_sample(opened)
    with export_folder(out, to, sample) as folder:
        if to == "parquet":
            from linked_wikitext.reports.export.parquet import write_parquet

            write_parquet(splits, folder, f"\n{SAMPLE_NOTICE}\n" if sample else "")
        elif to == "spacy":
            from linked_wikitext.reports.export.docbin import write_docbins

            write_docbins(splits, folder)
        else:
            from linked_wikitext.reports.export.bundle import write_bundle

            write_bundle(opened, splits, folder)
    click.echo(f"Wrote {', '.join(splits)} to {click.format_filename(out)}")
