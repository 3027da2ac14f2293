"""`linked-wt2 explain`."""

from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from linked_wikitext.cli.annotate import KB_HELP, open_annotator
from linked_wikitext.cli.live_options import live_options
from linked_wikitext.cli.options import (
    anchors_option,
    columns_option,
    given_settings,
    kb_option,
    settings_options,
)
from linked_wikitext.core.settings import Settings
from linked_wikitext.util.errors import LinkedWikitextError


@click.command()
@click.argument("article")
@click.argument("text")
@kb_option(KB_HELP)
@columns_option
@anchors_option
@settings_options
@live_options
def explain(article: str, text: str, kb: Path | None, anchors: Path | None, **options: Any) -> None:
    """Show why some words were annotated, or were not.

    For each place where TEXT occurs in ARTICLE: what was proposed and by whom, what won, its edges,
    the facts that it takes part in with their scores, the rule that dropped each of the rest, and
    the features that the linker or the resolver weighed. ARTICLE is as for `annotate`.

    \b
    Examples:
      linked-wt2 explain "Super Mario Land" 1989
      linked-wt2 explain page.html "the city" --kb kb
    """
    from linked_wikitext.reports.explain import explain_text
    from linked_wikitext.run.articles import PageResults

    if not text.strip():
        raise click.BadParameter("it is empty. Give some words of the article.", param_hint="TEXT")
    opened, annotator = open_annotator(article, kb, anchors, options)
    threshold = Settings(**given_settings(options)).fact_threshold
    explain_page = partial(explain_text, annotator=annotator, words=text, fact_threshold=threshold)
    pages, found = PageResults(article, opened.pages, explain_page), False
    for paragraph in chain.from_iterable(pages):
        click.echo(paragraph)
        found = True
    pages.check()
    if not found:
        raise LinkedWikitextError(
            f"{text!r} does not occur in the prose of {article}. "
            "Give whole words, as `linked-wt2 annotate` prints them."
        )
