"""CPU seconds for the shipped model to write and to score, beside transformers on its backbone.

Run as: python -m benchmarks.completion PROMPTS KB
"""

import time
from collections.abc import Callable
from pathlib import Path

import click
import torch

from benchmarks.bare_backbone import NEW_PIECES, BareBackbone
from linked_wikitext.kglm.api import Model
from linked_wikitext.kglm.generation.prompt_file import read_prompt_lines
from linked_wikitext.kglm.ready import ready_run

_CONTINUATION = " the United Kingdom"


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


@click.command()
@click.argument("prompts", type=click.Path(path_type=Path))
@click.argument("kb", type=click.Path(path_type=Path))
@click.option("--limit", default=1000, show_default=True)
def main(prompts: Path, kb: Path, limit: int) -> None:
    torch.set_num_threads(1)
    texts = [line.prompt for line in read_prompt_lines(prompts).values()][:limit]
    run = ready_run(kb, None)
    model, peer = Model(run, "cpu"), BareBackbone(run.config.recipe.backbone)
    model.complete("Ada", max_tokens=1)  # Neither side is timed while it loads.
    wholes = [each + _CONTINUATION for each in texts]
    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "generate": (
            lambda: model.complete([*texts], max_tokens=NEW_PIECES),
            lambda: peer.generate(texts),
        ),
        "forward pass": (
            lambda: model.score([*texts], [_CONTINUATION] * len(texts)),
            lambda: peer.forward(wholes),
        ),
    }
    for name, (ours, theirs) in pairs.items():
        own, bare = seconds(ours), seconds(theirs)
        print(f"{len(texts):,} prompts: {own:.1f} s, {own / bare:.2f} times transformers' {name}")


if __name__ == "__main__":
    main()
