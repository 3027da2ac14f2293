import logging
from typing import Any

import click

from linked_wikitext.cli.building.options import build_from, build_options, jobs_from
from linked_wikitext.cli.options import json_option

_log = logging.getLogger(__name__)


@click.command()
@build_options
@json_option
def plan(as_json: bool, **options: Any) -> None:
    """Predict the time, memory and disk of `dataset` with the same options.

    This builds a sample of the pages in a temporary folder, and writes nothing to --out. For a
    cluster, give its number of worker processes as --jobs.

    \b
    Examples:
      linked-wt2 plan --pages pages.tar.xz --kb kb --jobs 8
      linked-wt2 plan enwiki --pages enwiki.tar.gz --kb kb --jobs 256 --json
    """
    import msgspec
    from rich.filesize import decimal

    from linked_wikitext.run.plan import plan_build

    build = build_from(options)
    found = plan_build(build, jobs_from(options, build))
    if found.disk_bytes > found.free_disk_bytes:
        _log.warning("%s has too little free disk for this build.", build.out)
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    rows = {
        "Pages": f"{'' if found.pages_counted else 'about '}{found.pages:,}",
        "Documents": f"about {found.documents:,}",
        "Time": f"{_duration(found.hours)} with --jobs {found.jobs}, given a core for each",
        "CPU time": _duration(found.cpu_hours),
        "Memory": f"{decimal(found.memory_bytes)} ({decimal(found.memory_bytes_per_job)} a job)",
        "Disk": f"{decimal(found.disk_bytes)} ({decimal(found.dataset_bytes)} for the dataset), "
        f"with {decimal(found.free_disk_bytes)} free",
    }
    plural = "" if found.sampled_pages == 1 else "s"
    click.echo(f"Predicted from a sample of {found.sampled_pages:,} page{plural}:\n")
    for name, value in rows.items():
        click.echo(f"{name:10} {value}")


def _duration(hours: float) -> str:
    if hours >= 1:
        return f"{hours:,.1f} hours"
    return f"{hours * 60:.1f} minutes" if hours * 60 >= 1 else f"{hours * 3600:.1f} seconds"
