"""The `linked-wt2` command. A subcommand's module is imported only when it is used."""

import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.printable import printable, printable_lines
from linked_wikitext.version import __version__

# The summaries stand here so that `--help` imports no command.
_SECTIONS = {
    "Build a corpus": {
        "kb": "Build a knowledge base from Wikidata dumps, or look into one.",
        "annotate": "Annotate an article, a file or a folder.",
        "check": "Say which claims of a text the graph supports, contradicts or lacks.",
        "dataset": "Build a dataset folder: all seven stages.",
        "anchors": "Count what editors mean by each name, for the linker.",
        "status": "Show what a build has done, and what is stale or failed.",
        "plan": "Predict a build's time, memory and disk from a sample.",
    },
    "Run one stage": {
        "fetch": "Gather the pages.",
        "extract": "Take the prose and the links from each page.",
        "link": "Find unlinked names.",
        "coref": "Resolve pronouns and nominals.",
        "expand": "List the edges that lead to each mention.",
        "judge": "Find the facts that the text states.",
        "emit": "Write the dataset folder.",
    },
    "Look at a corpus": {
        "stats": "Count documents, tokens, mentions, relations and facts.",
        "search": "Find the sentences about an entity, of a relation, or with some words.",
        "verify": "Replay every annotation and fact against the knowledge base.",
        "explain": "Show why some words were annotated, or were not.",
        "view": "Write a corpus as one interactive HTML file.",
        "diff": "List the annotations and facts that differ between two builds.",
        "export": "Convert a dataset to Parquet, triples, spaCy or the 2019 bundle.",
    },
    "Train and use a model": {
        "embed": "Train TransE vectors.",
        "train": "Train KGLM or a baseline.",
        "evaluate": "Measure perplexity or fact completion.",
        "complete": "Continue a prompt with facts from the graph.",
    },
}
_COMMANDS = [name for section in _SECTIONS.values() for name in section]
_MODULES = {
    **{name: f"building.{name}" for name in _SECTIONS["Build a corpus"]},
    **dict.fromkeys(_SECTIONS["Run one stage"], "building.stages"),
    **{name: f"reporting.{name}" for name in _SECTIONS["Look at a corpus"]},
    **{name: f"modelling.{name}" for name in _SECTIONS["Train and use a model"]},
    "annotate": "annotate",
    "check": "check",
    "explain": "explain",
}


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        heading = "Warning: " if record.levelno >= logging.WARNING else ""
        return heading + printable_lines(record.getMessage())


class _StderrHandler(logging.Handler):
    """It looks `sys.stderr` up for each message, because a progress bar replaces that."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr, flush=True)


def _be_quiet(_context: click.Context, _option: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("linked_wikitext").setLevel(logging.WARNING)


_QUIET = click.Option(
    ["-q", "--quiet"],
    is_flag=True,
    expose_value=False,
    callback=_be_quiet,
    help="Show no progress, only results, warnings and errors.",
)


def _with_quiet(command: click.Command) -> click.Command:
    if _QUIET not in command.params:
        command.params.append(_QUIET)
        for subcommand in getattr(command, "commands", {}).values():
            _with_quiet(subcommand)
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        return _with_quiet(getattr(module, cmd_name))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(f"{name:8}", text) for name, text in commands.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        handler = _StderrHandler()
        handler.setFormatter(_Formatter())
        logger = logging.getLogger("linked_wikitext")
        logger.handlers = [handler]
        logger.setLevel(logging.INFO)
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LinkedWikitextError as error:
            raise click.ClickException(printable_lines(str(error))) from error
        except click.ClickException as error:
            error.message = printable_lines(error.message)  # type: ignore[misc]
            raise
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe leaves.
        except OSError as error:
            place = f"{printable(os.fsdecode(error.filename))}: " if error.filename else ""
            raise click.ClickException(
                f"{place}{error.strerror or error}. Check the path, its permissions and the disk."
            ) from error


@click.group(
    "linked-wt2",
    cls=_LazyGroup,
    params=[_QUIET],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="linked-wt2")
def main() -> None:
    """Tie Wikipedia text to Wikidata, and train the Knowledge Graph Language Model on it.

    \b
    Examples:
      linked-wt2 annotate "Super Mario Land"
      linked-wt2 dataset && linked-wt2 stats
    """
