"""`make bench`: run the benchmarks, and print each figure beside its baseline."""

import sys
from importlib import import_module
from pathlib import Path

import click

from benchmarks.data import data_option, scratch_folder, scratch_option
from benchmarks.measure import Figure

_MODULES = (
    "dataset",
    "density",
    "rebuild",
    "hard_inputs",
    "dataset_hub",
    "judge",
    "kb_build",
    "triples",
    "extraction",
    "tokens",
)
_ON_REQUEST = ("training",)
_HEADER = "| Figure | Value | Baseline | Value | Unit | Ratio | Bound | Peak MB |"


@click.command()
@click.argument("modules", nargs=-1, type=click.Choice(_MODULES + _ON_REQUEST))
@click.option("--workers", is_flag=True, help="Time one worker against two. Needs two idle cores.")
@click.option("--scaling", is_flag=True, help="Run ten times the input, and a hub. Takes longer.")
@data_option
@scratch_option
def main(modules: tuple[str, ...], workers: bool, scaling: bool, scratch: Path | None) -> None:
    """With no flag, measure CPU time against each baseline. Exits with 1 if a bound is missed."""
    groups = ["worker_figures"] * workers + ["scaling_figures"] * scaling or ["figures"]
    loaded = [import_module(f"benchmarks.{name}") for name in modules or _MODULES]
    runs = [getattr(each, group) for group in groups for each in loaded if hasattr(each, group)]
    if not runs:
        raise click.UsageError("These modules have no such figures. Try another flag.")
    click.echo(f"{_HEADER}\n|---|--:|---|--:|---|--:|---|--:|")
    missed = False
    with scratch_folder(scratch) as folder:
        for run in runs:
            for figure in run(folder):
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
