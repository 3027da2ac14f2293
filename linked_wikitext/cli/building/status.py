from typing import Any

import click

from linked_wikitext.cli.building.options import build_from, build_options, out_from
from linked_wikitext.cli.options import json_option
from linked_wikitext.util.errors import LinkedWikitextError

_STATES = {
    "finished": "The dataset is finished and up to date.",
    "running": "A build is running.",
    "failed": "The last build failed. Once the cause is mended, the same command resumes it.",
    "stale": "Inputs, settings or files have changed. Building again redoes what is stale.",
    "unfinished": "The build is not finished. `linked-wt2 emit` with the same --out finishes it.",
}


@click.command()
@build_options
@json_option
def status(as_json: bool, **options: Any) -> None:
    """Show how many shards of each stage are done, stale or missing, and the failed pages.

    With only --out, this looks at the folder's last build. With a recipe or other options, it
    shows what `dataset` would have to redo with those.

    \b
    Examples:
      linked-wt2 status
      linked-wt2 status --out corpus --window 500 --json
    """
    import msgspec

    from linked_wikitext.run.folder import load_build
    from linked_wikitext.run.status import build_status

    out = out_from(options)
    if load_build(out) is None:
        raise LinkedWikitextError(
            f"No build has run in {out}. Name its folder with --out, "
            "or start one with: linked-wt2 dataset"
        )
    build = build_from(options, continuing=True)
    found = build_status(build)
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    click.echo(f"{click.format_filename(build.out)}\n")
    row = "{:8} {:>7} {:>7} {:>8} {:>13}".format
    click.echo(row("stage", "done", "stale", "missing", "failed pages"))
    for name, stage in found.stages.items():
        click.echo(row(name, stage.done, stage.stale, stage.missing, stage.failed_pages))
    click.echo(f"\n{_STATES[found.state]}")
    if pages := found.pages:
        click.echo(
            f"Pages: {pages.new:,} new or edited, {pages.gone:,} gone or replaced, and "
            f"{pages.unchanged:,} unchanged. Those keep their results unless a setting has changed."
        )
    if found.error:
        click.echo(found.error)
