"""The stages of `dataset`, each as a command."""

from typing import Any

import click

from linked_wikitext.cli.building.dataset import run_through
from linked_wikitext.cli.building.options import build_options

_HELP = """{summary}

This takes the options of `dataset`. {default}

\b
Examples:
  linked-wt2 {name} --pages pages --splits splits --kb kb --out corpus
  linked-wt2 {name} {example}
"""
_CONTINUES = (
    "It first runs what is missing or stale of the stages before it. With no recipe and no pages "
    "or titles, it continues the build in --out."
)


def _stage(name: str, summary: str, example: str = "--out corpus") -> click.Command:
    continuing = name != "fetch"
    default = _CONTINUES if continuing else "With none, it gathers the sample."

    @click.command(
        name, help=_HELP.format(name=name, summary=summary, default=default, example=example)
    )
    @build_options
    def command(**options: Any) -> None:
        run_through(name, options, continuing=continuing)

    return command


fetch = _stage(
    "fetch",
    "Gather the pages of files, archives or the live site into shards.",
    "wikitext-2 --contact YOUR_EMAIL",
)
extract = _stage("extract", "Take the prose and the links from each page, and give it its split.")
link = _stage("link", "Resolve the editors' links, and find unlinked names.")
coref = _stage("coref", "Resolve pronouns and nominals.", "--out corpus --coref stanza")
expand = _stage("expand", "List the edges that lead to each mention.", "--out corpus --window 500")
judge = _stage("judge", "Find the facts that the text states.", "--out corpus --fact-threshold 0.8")
emit = _stage("emit", "Write the splits, the knowledge base's slice, the manifest and the card.")
