"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from linked_wikitext.core.engines import JUDGES, LINKERS, RESOLVERS
from linked_wikitext.core.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
SETTING_NAMES = tuple(Settings.__dataclass_fields__)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")


anchors_option = click.option(
    "--anchors",
    type=PATH,
    metavar="PATH",
    help="An anchor table for the linker, or a dataset that keeps one.  [default: none]",
)


def with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    """Decorators apply from the last, so this keeps the given order in the help."""
    for option in reversed(options):
        command = option(command)
    return command


def kb_option(help_text: str) -> Callable[[Command], Command]:
    return click.option("--kb", type=PATH, metavar="DIR", help=help_text)


def settings_options(command: Command) -> Command:
    """Add an option for each setting. Each is None unless given, so that a recipe can fill it."""
    default = Settings()
    options = (
        click.option(
            "--linker",
            type=click.Choice(LINKERS),
            help=f"Who proposes unlinked names.  [default: {default.linker}]",
        ),
        click.option(
            "--coref",
            type=click.Choice(RESOLVERS),
            help=f"Who resolves pronouns and nominals.  [default: {default.coref}]",
        ),
        click.option(
            "--threshold",
            type=click.FloatRange(0, 1),
            metavar="SCORE",
            help=f"The lowest linker score to keep.  [default: {default.threshold}]",
        ),
        click.option(
            "--window",
            type=click.IntRange(1),
            metavar="N",
            help="Admit only parents mentioned in the last N tokens.  [default: all]",
        ),
        click.option(
            "--max-incoming",
            type=click.IntRange(0),
            metavar="N",
            help="Follow a relation backwards only where at most N edges of it arrive.  "
            f"[default: {default.max_incoming}]",
        ),
        click.option(
            "--judge",
            type=click.Choice(JUDGES),
            help=f"Who says which facts the text states.  [default: {default.judge}]",
        ),
        click.option(
            "--fact-threshold",
            type=click.FloatRange(0, 1),
            metavar="SCORE",
            help=f"The lowest score of a stated fact.  [default: {default.fact_threshold}]",
        ),
    )
    return with_options(command, options)


def given_settings(options: dict[str, Any]) -> dict[str, Any]:
    """The settings that the user gave on the command line."""
    return {name: options[name] for name in SETTING_NAMES if options.get(name) is not None}


def _columns(given: tuple[str, ...]) -> dict[str, str]:
    from linked_wikitext.inputs.tables import KEYS

    pairs = [each.partition("=") for each in given]
    if any(
        key not in KEYS or not sign or (key == "text" and not name) for key, sign, name in pairs
    ):
        raise click.BadParameter(
            f"write KEY=NAME, such as text=Body. The keys are {', '.join(KEYS)}."
        )
    return {key: name for key, _, name in pairs}


columns_option = click.option(
    "--column",
    "columns",
    multiple=True,
    callback=lambda _context, _option, given: _columns(given) if given else {},
    metavar="KEY=NAME",
    help="The column of a CSV, TSV or Parquet file that holds text, title, id or links.",
)
