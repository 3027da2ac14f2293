"""Where the measurements find their data, and where they keep what they make of it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import click

GRAPH = "wikidata/graph.json.gz"
PAGES = "wikipedia/pages.tar.xz"
SPLITS = "wikipedia/splits"

_chosen = [Path(__file__).parents[2] / "shared" / "data"]

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    expose_value=False,
    callback=lambda _context, _option, folder: _chosen.extend(
        [folder.absolute()] if folder else []
    ),
    help="The folder of data that docs/data.md describes.",
)
scratch_option = click.option(
    "--scratch", type=click.Path(path_type=Path), help="Keep the inputs here, for the next run."
)


def data(name: str = "") -> Path:
    if not (path := _chosen[-1] / name).exists():
        raise click.ClickException(f"{path} is missing. Give --data a folder as in docs/data.md.")
    return path


@contextmanager
def scratch_folder(given: Path | None) -> Iterator[Path]:
    with nullcontext(given) if given else TemporaryDirectory() as folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        yield Path(folder)
