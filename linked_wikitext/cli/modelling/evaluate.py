"""`linked-wt2 evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec
from click.core import ParameterSource

from linked_wikitext.cli.modelling.train import (
    device_option,
    moved_backbone_option,
    say_if_sample,
    states_option,
)
from linked_wikitext.cli.options import PATH, Command, anchors_option, json_option, kb_option
from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.kglm.presets import DEFAULT_BEAM, DEFAULT_SAMPLES, ESTIMATORS
from linked_wikitext.util.errors import require_extra

_PERPLEXITY_OPTIONS = ("split", "data", "estimator", "beam", "samples", "seed", "states")


def _number(name: str, default: int, limits: range, text: str) -> Callable[[Command], Command]:
    kind = click.IntRange(limits[0], limits[-1])
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=text)


@click.command()
@click.argument("run_folder", type=PATH, required=False, metavar="[RUN]")
@click.option("--split", type=click.Choice(SPLITS), default="test", show_default=True)
@click.option(
    "--data",
    type=PATH,
    metavar="PATH",
    help="A dataset folder, a corpus file or a .txt file.  [default: the run's dataset]",
)
@click.option(
    "--estimator",
    type=click.Choice(ESTIMATORS),
    default=ESTIMATORS[0],
    show_default=True,
    help="bound and importance read only the words; joint scores the annotations too.",
)
@_number("--beam", DEFAULT_BEAM, range(1, 4097), "The width of bound's search. Wider is tighter.")
@_number("--samples", DEFAULT_SAMPLES, range(1, 100_001), "Importance's draws for each document.")
@_number("--seed", 0, range(2**32), "For those draws.")
@_number("--batch-size", 32, range(1, 1025), "Documents scored at once. No result depends on it.")
@click.option("--facts", is_flag=True, help="Measure fact completion instead of perplexity.")
@click.option(
    "--claims",
    is_flag=True,
    help="Count the claims of free continuations that the graph supports and contradicts.",
)
@click.option(
    "--prompts",
    type=PATH,
    metavar="FILE",
    help="The prompts for --facts.  [default: made for items that training never mentions]",
)
@click.option(
    "--baseline",
    "baselines",
    multiple=True,
    metavar="MODEL",
    help="Add a Hugging Face model, or another run, to --facts or --claims.",
)
@kb_option("A knowledge base to use in place of the run's own.")
@moved_backbone_option
@states_option
@device_option
@anchors_option
@json_option
def evaluate(
    run_folder: Path | None,
    split: str,
    data: Path | None,
    facts: bool,
    claims: bool,
    prompts: Path | None,
    baselines: tuple[str, ...],
    kb: Path | None,
    backbone: str | None,
    states: Path | None,
    device: str | None,
    anchors: Path | None,
    as_json: bool,
    **method: Any,
) -> None:
    """Measure a run's perplexity or bits per byte, or how true its completions are.

    RUN is output/run, or else the model that ships.

    \b
    Examples:
      linked-wt2 evaluate
      linked-wt2 evaluate runs/kglm --split valid --estimator importance --json
      linked-wt2 evaluate runs/smol --claims --kb kb
      linked-wt2 evaluate --facts --baseline runs/awd-lstm --baseline openai-community/gpt2
    """
    facts = facts or bool(prompts or (baselines and not claims))
    if facts and claims:
        raise click.UsageError("--claims makes its own prompts. Leave --facts and --prompts out.")
    source_of = click.get_current_context().get_parameter_source
    for name in _PERPLEXITY_OPTIONS:
        is_unused = facts or (claims and name not in ("split", "data"))
        if is_unused and source_of(name) is not ParameterSource.DEFAULT:
            other = "--facts" if facts else "--claims"
            raise click.UsageError(f"--{name} is for perplexity, and has no effect on {other}.")
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.dataset.folder import open_anchors
    from linked_wikitext.kglm.devices import choose_device, suit_cpu_to
    from linked_wikitext.kglm.display import (
        show_claims,
        show_compression,
        show_facts,
        show_perplexity,
    )
    from linked_wikitext.kglm.evaluation.claims import claim_table
    from linked_wikitext.kglm.evaluation.compression import Compression
    from linked_wikitext.kglm.evaluation.fact_prompts import make_prompts, read_prompts
    from linked_wikitext.kglm.evaluation.fact_table import fact_table
    from linked_wikitext.kglm.evaluation.perplexity import Method
    from linked_wikitext.kglm.families import family_of, open_systems, writing_systems
    from linked_wikitext.kglm.ready import choose_run

    run = choose_run(run_folder, kb, backbone)
    suit_cpu_to(run.config.recipe)
    say_if_sample(run.config.sample)
    chosen, counted = choose_device(device), open_anchors(anchors) if anchors else None
    if facts:
        seen = set(run.lexicon.mentioned)
        asked = read_prompts(prompts) if prompts else make_prompts(run.world, seen)
        table = fact_table(run, asked, open_systems(run, baselines, chosen, counted), prompts)
        click.echo(msgspec.json.encode(table) if as_json else show_facts(table, bool(baselines)))
        return
    if claims:
        run = run.for_text(data)
        written = claim_table(run, writing_systems(run, baselines, chosen, counted), data, split)
        click.echo(msgspec.json.encode(written) if as_json else show_claims(written))
        return
    result = family_of(run, chosen, counted).evaluate(data, split, Method(**method), states)
    shown = show_compression(result) if isinstance(result, Compression) else show_perplexity(result)
    click.echo(msgspec.json.encode(result) if as_json else shown)
