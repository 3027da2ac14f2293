"""The options that `dataset`, its stages, `status` and `plan` share."""

from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linked_wikitext.cli.live_options import live_options, pop_live_options
from linked_wikitext.cli.options import (
    PATH,
    Command,
    columns_option,
    given_settings,
    kb_option,
    settings_options,
    with_options,
)
from linked_wikitext.util.paths import DEFAULT_DATASET

if TYPE_CHECKING:
    from linked_wikitext.run.recipe.build import Build
    from linked_wikitext.run.shards.executors import Workers

_SOURCES = ("pages", "splits", "revisions")


def build_options(command: Command) -> Command:
    """Add the argument and the options that `build_from` and `workers_from` read."""
    options = (
        click.argument("recipe", required=False),
        click.option(
            "--pages",
            type=PATH,
            metavar="PATH",
            help="A file, a folder or a tar archive of pages, or an Enterprise snapshot.",
        ),
        columns_option,
        click.option(
            "--instance-of",
            metavar="CLASS",
            help="Take only pages about this class or a subclass, by its name or id. Without "
            "--pages, the store lists their titles, and these are fetched.",
        ),
        click.option(
            "--limit", type=click.IntRange(1), metavar="N", help="Take at most this many pages."
        ),
        click.option(
            "--splits",
            type=PATH,
            metavar="DIR",
            help="Holds train.txt, valid.txt and test.txt, a title a line. Without --pages, "
            "these are fetched.  [default: every page is train]",
        ),
        click.option(
            "--revisions",
            type=PATH,
            metavar="FILE",
            help="Fetch the revisions that another dataset's revisions.jsonl lists.",
        ),
        kb_option("The knowledge base.  [default: the one that `kb build` made, else live]"),
        click.option(
            "--anchors",
            type=PATH,
            metavar="PATH",
            help="An anchor table for the linker, a dataset that keeps one, or @train to count "
            "the train split's links.  [default: none]",
        ),
        click.option(
            "--out",
            type=PATH,
            metavar="DIR",
            help=f"The dataset folder.  [default: {DEFAULT_DATASET}]",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1),
            metavar="N",
            help="Worker processes.  [default: one a core; 1 with a neural engine or "
            "live Wikidata]",
        ),
        click.option(
            "--scheduler", metavar="ADDRESS", help="Run the shards on this Dask scheduler."
        ),
        settings_options,
        live_options,
    )
    return with_options(command, options)


def build_from(options: dict[str, Any], *, continuing: bool = False) -> "Build":
    """With no input named, this is the sample or, if `continuing`, the folder's last build."""
    from msgspec import structs

    from linked_wikitext.run.folder import check_holds_no_other_pages, load_build
    from linked_wikitext.run.recipe.build import prepare
    from linked_wikitext.run.recipe.definition import (
        CHOICES,
        PLACES,
        Recipe,
        load_recipe,
        with_flags,
    )

    _check_usage(options)
    live = pop_live_options(options)
    paths: dict[str, Path] = {key: options[key] for key in PLACES if options[key] is not None}
    if options["recipe"] is not None:
        recipe = load_recipe(options["recipe"])
    elif paths.keys() & _SOURCES or options["instance_of"]:
        recipe = Recipe()
    elif continuing and (saved := load_build(paths.get("out", DEFAULT_DATASET))):
        paths.setdefault("out", DEFAULT_DATASET)
        recipe, live = saved.recipe, replace(live, as_of=live.as_of or saved.as_of)
    else:
        if "out" in paths:
            check_holds_no_other_pages(paths["out"])
        recipe = load_recipe("sample")
    choices = {key: options[key] for key in CHOICES if options[key]}
    recipe = structs.replace(recipe, **choices)
    return prepare(with_flags(recipe, paths, given_settings(options)), live)


def out_from(options: dict[str, Any]) -> Path:
    from linked_wikitext.run.recipe.definition import load_recipe

    in_recipe = load_recipe(options["recipe"]).out if options["recipe"] is not None else None
    return Path(options["out"] or in_recipe or DEFAULT_DATASET)


def jobs_from(options: dict[str, Any], build: "Build") -> int:
    """More workers only share the live site's rate limit, and a neural model takes gigabytes."""
    from linked_wikitext.run.recipe.definition import LIVE
    from linked_wikitext.util.pool import available_cores

    engines = build.recipe.settings.engines().values()
    gains_nothing = build.recipe.kb == LIVE or any(engine.is_heavy for engine in engines)
    return options["jobs"] or (1 if gains_nothing else available_cores())


def workers_from(options: dict[str, Any], build: "Build") -> AbstractContextManager["Workers"]:
    from linked_wikitext.run.shards.executors import cluster_workers, local_workers

    if options["scheduler"] is not None:
        return cluster_workers(options["scheduler"])
    return local_workers(jobs_from(options, build))


def _check_usage(options: dict[str, Any]) -> None:
    for first, second in (("pages", "revisions"), ("pages", "as_of"), ("revisions", "as_of")):
        if options[first] is not None and options[second] is not None:
            flag = second.replace("_", "-")
            raise click.UsageError(f"--{first} and --{flag} each choose the pages. Give only one.")
    if options["scheduler"] is not None and not options["scheduler"].strip():
        raise click.UsageError("--scheduler is empty. Give an address, such as tcp://HOST:8786.")
