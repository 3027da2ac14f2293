"""`linked-wt2 complete`."""

import logging
import os
from pathlib import Path

import click
import msgspec

from linked_wikitext.cli.modelling.train import say_if_sample
from linked_wikitext.cli.options import anchors_option, json_option, kb_option
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.paths import DEFAULT_RUN

_log = logging.getLogger(__name__)


@click.command()
@click.argument("arguments", nargs=-1, metavar="[RUN] PROMPT")
@click.option("--entity", metavar="ID", help="The item that the prompt names, such as Q76.")
@click.option(
    "--set",
    "edits",
    multiple=True,
    metavar='"ID PROPERTY VALUE"',
    help="Replace a property's value for this call. VALUE is an id, a name, a date or a number.",
)
@kb_option("A knowledge base to use in place of the run's own.")
@anchors_option
@json_option
def complete(
    arguments: tuple[str, ...],
    entity: str | None,
    edits: tuple[str, ...],
    kb: Path | None,
    anchors: Path | None,
    as_json: bool,
) -> None:
    """Continue a prompt, and show the fact behind each mention and the likeliest next tokens.

    With no prompt, it makes one about an entity that the model never saw in training.

    \b
    Examples:
      linked-wt2 complete "Barack Obama was born on"
      linked-wt2 complete "Barack Obama was born on" --set "Q76 P569 21 March 2013"
      linked-wt2 complete runs/kglm "Obama was born in" --entity Q76 --json
    """
    if len(arguments) > 2:
        raise click.UsageError("Give a prompt, or a run and a prompt. Put the prompt in quotes.")
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.dataset.folder import open_anchors
    from linked_wikitext.kglm.display import show_completion
    from linked_wikitext.kglm.evaluation.fact_prompts import make_prompts
    from linked_wikitext.kglm.generation.completion import complete_prompt, fact_text, join_tokens
    from linked_wikitext.kglm.generation.edits import apply_edits
    from linked_wikitext.kglm.generation.prompts import link_prompt
    from linked_wikitext.kglm.run import CONFIG, open_run

    texts = list(arguments)
    names_run = len(texts) == 2 or (len(texts) == 1 and os.access(Path(texts[0], CONFIG), os.F_OK))
    run = open_run(Path(texts.pop(0)) if names_run else DEFAULT_RUN, kb)
    say_if_sample(run.config.sample)
    world, name = run.world, run.config.recipe.model
    if edits and name != "kglm":
        raise LinkedWikitextError(
            f"{run.folder} holds {name}, which follows no edges, so --set would change nothing. "
            "Use a run of kglm."
        )
    if not texts:
        made = make_prompts(world, set(run.lexicon.mentioned))
        if not made:
            raise click.UsageError('Give a prompt, such as "Ada Lovelace was born in".')
        example = next((prompt for prompt in made if prompt.relation == "P19"), made[0])
        texts, entity = [join_tokens(example.prefix)], entity or example.entity_id

    table = open_anchors(anchors) if anchors else None
    prompt = link_prompt(texts[0], world, run.config.settings, entity, table)
    if name == "kglm" and not prompt.mentions:
        _log.warning(
            "No entity was found in the prompt, so no fact can be used. "
            "Name one with --entity, or a larger knowledge base with --kb."
        )
    for fact in apply_edits(world, edits):
        _log.info("For this call: %s", fact_text(world.graph.kb, *fact))
    completion = complete_prompt(run.model(), world.graph.kb, prompt)
    if as_json:
        about = {"prompt": texts[0], "model": name, "sample": run.config.sample}
        click.echo(msgspec.json.encode({**about, **msgspec.structs.asdict(completion)}))
    else:
        click.echo(show_completion(texts[0], completion))
