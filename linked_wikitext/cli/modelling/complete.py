"""`linked-wt2 complete`."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from linked_wikitext.cli.modelling.train import device_option, moved_backbone_option, say_if_sample
from linked_wikitext.cli.options import PATH, anchors_option, json_option, kb_option
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.paths import default_kb

if TYPE_CHECKING:
    from linked_wikitext.kglm.run import Run

_PROMPTS_AT_ONCE = 512

_log = logging.getLogger(__name__)


@click.command()
@click.argument("arguments", nargs=-1, metavar="[RUN] PROMPT")
@click.option("--entity", metavar="ID", help="The item that the prompt names, such as Q76.")
@click.option(
    "--set",
    "edits",
    multiple=True,
    metavar='"SUBJECT RELATION VALUE"',
    help="Replace a fact for this call, by ids or names. VALUE may be new, or `none` to remove it.",
)
@click.option(
    "--prompts",
    type=PATH,
    metavar="FILE",
    help='Complete each line of {"prompt": ..., "entity": ..., "edits": [...]}, in order.',
)
@click.option(
    "--max-tokens",
    type=click.IntRange(1),
    metavar="N",
    help="Write this many, and finish a name that is being copied.  [default: one sentence]",
)
@click.option(
    "--temperature",
    type=click.FloatRange(0),
    default=0.0,
    metavar="T",
    help="Above 0, draw each token. 1 is the model's own distribution.  [default: 0]",
)
@click.option(
    "--top-p",
    type=click.FloatRange(0, 1, min_open=True),
    default=1.0,
    metavar="P",
    help="Draw among the likeliest tokens that have this much probability.  [default: 1]",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="[default: 0]")
@kb_option("A knowledge base to use in place of the run's own.")
@moved_backbone_option
@device_option
@anchors_option
@json_option
def complete(
    arguments: tuple[str, ...],
    entity: str | None,
    edits: tuple[str, ...],
    prompts: Path | None,
    seed: int,
    kb: Path | None,
    backbone: str | None,
    device: str | None,
    anchors: Path | None,
    as_json: bool,
    **sampling: Any,
) -> None:
    """Continue a prompt, and show the fact behind each mention and the likeliest next tokens.

    RUN is output/run, or else the model that ships. With no prompt, it makes one about an entity
    that the model never saw in training.

    \b
    Examples:
      linked-wt2 complete "Barack Obama was born on"
      linked-wt2 complete "Barack Obama was born in" --set "Barack Obama place of birth Oslo"
      linked-wt2 complete runs/kglm "Obama was born in" --entity Q76 --json
      linked-wt2 complete runs/smol --prompts prompts.jsonl --temperature 0.8 --seed 1
    """
    if len(arguments) > 2:
        raise click.UsageError("Give a prompt, or a run and a prompt. Put the prompt in quotes.")
    if prompts and (entity or len(arguments) == 2):
        raise click.UsageError("--prompts gives the prompts and their entities. Name only a run.")
    if sampling["top_p"] < 1 and not sampling["temperature"]:
        raise click.UsageError("--top-p has no effect at a temperature of 0. Add --temperature 1.")
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.kglm.api import Model
    from linked_wikitext.kglm.display import show_completion
    from linked_wikitext.kglm.generation.edits import apply_edits
    from linked_wikitext.kglm.generation.prompt_file import PromptLine, read_prompt_lines
    from linked_wikitext.kglm.generation.prompts import given_link
    from linked_wikitext.kglm.ready import choose_run
    from linked_wikitext.kglm.run import CONFIG

    texts = list(arguments)
    names_run = len(texts) == 2 or (
        texts and (prompts or os.access(Path(texts[0], CONFIG), os.F_OK))
    )
    run = choose_run(Path(texts.pop(0)) if names_run else None, kb, backbone)
    say_if_sample(run.config.sample)
    if run.is_ready and not kb:
        _log.info(
            "Its graph is that of %s. Name another with --kb.",
            "the sample" if run.graph_folder != default_kb() else run.graph_folder,
        )
    if prompts:
        lines = read_prompt_lines(prompts)
        for place, line in lines.items():
            try:
                given_link(line.prompt, run.world, line.entity)
                if line.own_edits:
                    apply_edits(run.world.for_edits(), (*edits, *line.own_edits))
            except LinkedWikitextError as error:
                raise LinkedWikitextError(f"{place}: {error}") from error
    else:
        lines = {
            "the prompt": PromptLine(*((texts[0], entity) if texts else _example(run, entity)))
        }

    model, name = Model(run, device, anchors), run.config.recipe.model
    given = [msgspec.structs.asdict(line) for line in lines.values()]
    completions = (
        done
        for first in range(0, len(given), _PROMPTS_AT_ONCE)
        for done in model.complete(
            [*given[first : first + _PROMPTS_AT_ONCE]], edits=edits, seed=seed + first, **sampling
        )
    )
    for (place, line), done in zip(lines.items(), completions, strict=True):
        if name == "kglm" and not done.prompt_mentions:
            _log.warning(
                "No entity was found in %s, so no fact can be used. "
                "Name one with --entity, or a larger knowledge base with --kb.",
                place,
            )
        about = {
            "prompt": line.prompt,
            "model": name,
            "model_name": model.name,
            "shipped": run.is_ready,
            "sample": run.config.sample,
        }
        fields = {**about, **msgspec.structs.asdict(done)}
        click.echo(
            msgspec.json.encode(fields)
            if as_json
            else show_completion(done, with_tokens=not prompts)
        )


def _example(run: "Run", entity: str | None) -> tuple[str, str]:
    from linked_wikitext.kglm.evaluation.fact_prompts import make_prompts
    from linked_wikitext.kglm.generation.completion import join_tokens

    made = make_prompts(run.world, set(run.lexicon.mentioned))
    if not made:
        raise click.UsageError('Give a prompt, such as "Ada Lovelace was born in".')
    example = next((prompt for prompt in made if prompt.relation == "P19"), made[0])
    return join_tokens(example.prefix), entity or example.entity_id
