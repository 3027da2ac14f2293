"""Fit the judge: `python -m fitting.stated DATA SCRATCH`. Run it again to go on after a stop."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import click
import torch

from fitting.stated.base_model import load_base_model
from fitting.stated.examples import Mixer, is_held_back, is_left_out, relation_of
from fitting.stated.labelled import Judgment, read_judgments
from fitting.stated.network import Network
from fitting.stated.real import CORPORA, build_corpus, read_model_labels
from fitting.stated.scores import best_scores, summary
from fitting.stated.training import fit, probabilities


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("scratch", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, scratch: Path) -> None:
    torch.set_num_threads(1)
    scratch.mkdir(parents=True, exist_ok=True)
    dev, extra = (read_judgments(data, part, scratch) for part in ("dev", "extra"))
    corpora = [build_corpus(data, name, scratch) for name in CORPORA]
    real = [each for corpus in corpora for each in read_model_labels(corpus)]
    articles = [each for each in real if not is_held_back(each)]
    held_back = [each for each in real if is_held_back(each)]

    base = load_base_model()
    network = Network(base)
    split = cache(lambda text: base.tokenizer.encode(text).ids)
    answer = partial(probabilities, network, split=split)

    def report(name: str, judgments: Sequence[Judgment]) -> None:
        print(f"{name}: {summary(judgments, best_scores(judgments, answer))}")

    mixer = Mixer(lambda relation: not is_left_out(relation), seed=1)
    examples = mixer.balanced(extra, 130) + mixer.balanced(extra, 30) + mixer.made(15_000)
    fit(network, examples + mixer.all_of(articles), split, 8e-5, scratch / "first.pt")
    report("Left-out properties", [each for each in dev if is_left_out(relation_of(each))])


if __name__ == "__main__":
    main()
