"""The options of `kb build` that are about a user's own graph."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from linked_wikitext.cli.options import PATH, with_options

if TYPE_CHECKING:
    from linked_wikitext.triples.options import GraphOptions


def graph_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--id-column", metavar="NAME", help="The column of a table's ids."),
        click.option("--name-column", metavar="NAME", help="The column of a table's names."),
        click.option(
            "--split",
            metavar="COLUMN[=SEPARATOR]",
            multiple=True,
            help="A column whose cells are lists, parted by commas unless given. Repeatable.",
        ),
        click.option(
            "--leave-out",
            metavar="NAME",
            multiple=True,
            help="A column or a relation that is not to be read. Repeatable.",
        ),
        click.option(
            "--date-order",
            type=click.Choice(["dmy", "mdy"]),
            help="How to read 01/02/2024.  [default: as the other dates show]",
        ),
        click.option(
            "--decimal-mark",
            type=click.Choice(["point", "comma"]),
            help="How to read 1.250.  [default: as the other numbers show]",
        ),
        click.option(
            "--roles",
            type=PATH,
            metavar="FILE",
            help="A TOML file that names the relations that mean type, gender and name.",
        ),
        click.option("--name", help="What cards call your graph.  [default: its files' names]"),
        click.option("--license", help="The licence that cards give your graph.  [default: none]"),
    )
    return with_options(command, options)


def graph_options_from(given: dict[str, Any]) -> "GraphOptions":
    from linked_wikitext.triples.options import GraphOptions
    from linked_wikitext.triples.roles import Roles, read_roles

    lists = (each.partition("=") for each in given["split"])
    own: dict[str, Any] = {
        "roles": read_roles(given["roles"]) if given["roles"] else Roles(),
        "split": {column: separator or "," for column, _, separator in lists},
    }
    return GraphOptions(**given | own)
