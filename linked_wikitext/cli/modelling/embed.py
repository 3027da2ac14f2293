"""`linked-wt2 embed`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from linked_wikitext.cli.options import PATH, json_option
from linked_wikitext.cli.outputs import check_output
from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.util.errors import require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET


@click.command()
@click.argument("dataset", type=PATH, default=DEFAULT_DATASET)
@click.option(
    "--dimension",
    type=click.IntRange(1, 4096),
    metavar="N",
    help="The vectors' width. `train` takes those of its preset's width.  [default: 256]",
)
@click.option(
    "--loss",
    type=click.Choice(["softmax", "margin"]),
    help="`margin` is the paper's, and `softmax` ranks better.  [default: softmax]",
)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    metavar="N",
    help="Passes over the triples.  [default: 60, falling to 10 for a large graph]",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="The random seed.  [default: 0]"
)
@click.option(
    "--max-entities",
    type=click.IntRange(1),
    metavar="N",
    help="Stop adding a dataset's neighbours at this many entities.  [default: 500000]",
)
@click.option(
    "--out", type=PATH, metavar="FILE", help="The safetensors file.  [default: in DATASET/vectors]"
)
@json_option
def embed(
    dataset: Path, max_entities: int | None, out: Path | None, as_json: bool, **training: Any
) -> None:
    """Train TransE vectors, and print their filtered MRR and Hits@k.

    DATASET is a dataset folder, a file with a head, a relation and a tail on each line, or a folder
    with train.txt, valid.txt and test.txt in that form. Give --out to keep such files' vectors.

    \b
    Examples:
      linked-wt2 embed
      linked-wt2 embed output/dataset --loss margin
      linked-wt2 embed codex-s/ --out codex.safetensors
    """
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.transe.model import Training
    from linked_wikitext.transe.report import embed_and_score

    beside = dataset.iterdir() if dataset.is_dir() else ()
    triples = [file for file in beside if file.name.lower().partition(".")[0] in SPLITS]
    check_output(out, triples if dataset.is_dir() else [dataset])
    given = {name: value for name, value in training.items() if value is not None}
    report = embed_and_score(dataset, Training(**given), out, max_entities)
    if as_json:
        click.echo(msgspec.json.encode(report))
        return
    click.echo(
        f"{report.entities:,} entities, {report.relations:,} relations, {report.triples:,} triples"
    )
    for split, scores in report.scores.items():
        count = scores.pop("triples")
        figures = "  ".join(f"{name} {value:.3f}" for name, value in scores.items())
        click.echo(f"{split:8}  {figures}  (filtered, {count:,} triples)")
    if not report.scores:
        click.echo("There are too few triples to score any.")
    click.echo(f"Vectors: {report.path or 'not kept; name a file with --out'}")
