"""`linked-wt2 explain`."""

from pathlib import Path
from typing import Any

import click

from linked_wikitext.cli.annotate import KB_HELP, open_annotator
from linked_wikitext.cli.live_options import live_options
from linked_wikitext.cli.options import anchors_option, kb_option, settings_options
from linked_wikitext.util.errors import LinkedWikitextError


@click.command()
@click.argument("article")
@click.argument("text")
@kb_option(KB_HELP)
@anchors_option
@settings_options
@live_options
def explain(article: str, text: str, kb: Path | None, anchors: Path | None, **options: Any) -> None:
    """Show why some words were annotated, or were not.

    For each place where TEXT occurs in ARTICLE: what was proposed and by whom, what won, the facts
    behind it, and the rule that dropped each of the rest. ARTICLE is as for `annotate`.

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
    stories, found = PageResults(article, opened.pages, annotator.tell), False
    for told in stories:
        for paragraph in explain_text(*told, text, opened.kb):
            click.echo(paragraph)
            found = True
    stories.check()
    if not found:
        raise LinkedWikitextError(
            f"{text!r} does not occur in the prose of {article}. "
            "Give whole words, as `linked-wt2 annotate` prints them."
        )
