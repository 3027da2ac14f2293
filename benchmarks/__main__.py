"""`make bench`: run the benchmarks, and print each figure beside its baseline."""

import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import SHARED_DATA, Figure

_MODULES = ("dataset", "dataset_hub", "judge", "kb_build", "triples", "extraction", "tokens")
_ON_REQUEST = ("training",)
_HEADER = "| Figure | Value | Baseline | Value | Unit | Ratio | Bound | Peak MB |"


@click.command()
@click.argument("modules", nargs=-1, type=click.Choice(_MODULES + _ON_REQUEST))
@click.option("--workers", is_flag=True, help="Time one worker against two. Needs two idle cores.")
@click.option("--scaling", is_flag=True, help="Run ten times the input, and a hub. Takes longer.")
@click.option(
    "--scratch", type=click.Path(path_type=Path), help="Keep the inputs here, for the next run."
)
def main(modules: tuple[str, ...], workers: bool, scaling: bool, scratch: Path | None) -> None:
    """With no flag, measure CPU time against each baseline. Exits with 1 if a bound is missed."""
    if not SHARED_DATA.is_dir():
        raise click.ClickException(f"The benchmarks need the real data in {SHARED_DATA}.")
    groups = ["worker_figures"] * workers + ["scaling_figures"] * scaling or ["figures"]
    loaded = [import_module(f"benchmarks.{name}") for name in modules or _MODULES]
    runs = [getattr(each, group) for group in groups for each in loaded if hasattr(each, group)]
    if not runs:
        raise click.UsageError("These modules have no such figures. Try another flag.")
    click.echo(f"{_HEADER}\n|---|--:|---|--:|---|--:|---|--:|")
    missed = False
    with nullcontext(scratch) if scratch else TemporaryDirectory() as folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for run in runs:
            for figure in run(Path(folder)):
                click.echo(_row(figure))
                missed |= not figure.holds
    sys.exit(missed)


def _row(figure: Figure) -> str:
    bounds = [f"≥ {figure.at_least}"] if figure.at_least is not None else []
    bounds += [f"≤ {figure.at_most}"] if figure.at_most is not None else []
    cells = (
        figure.name,
        _number(figure.value),
        figure.baseline_name,
        _number(figure.baseline),
        figure.unit,
        f"{figure.ratio:.3f}",
        ", ".join(bounds) + ("" if figure.holds else " **missed**"),
        f"{figure.peak_mb:,.0f}" if figure.peak_mb else "",
    )
    return f"| {' | '.join(cells)} |"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
