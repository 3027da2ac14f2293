"""Fit the neural judge's head, and print how it scores on what it was not fitted on.

    python -m fitting.stated.neural --data DIR --scratch DIR

The head takes three lessons: `extra` less some properties, then all properties and real articles,
then `dev`. The third is also given once for each fold, without that fold.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import click
import torch
from safetensors.torch import load_file, save_file

from fitting.stated.labelled import FOLDS, Judgment, folds_of, read_judgments, score_dev
from fitting.stated.neural import examples as lessons
from fitting.stated.neural.examples import Example, examples_of, is_held_back, is_left_out
from fitting.stated.neural.scores import calibration, probabilities, summary
from fitting.stated.neural.training import start_head, train
from fitting.stated.real import CORPORA, LABELS, build_corpus, read_model_labels
from linked_wikitext.stated.neural.judge import HEAD_FILE
from linked_wikitext.stated.neural.loading import (
    MODEL,
    HeadHeader,
    pretrained,
    save_head,
)
from linked_wikitext.stated.neural.network import Entailer
from linked_wikitext.util.hub import model_digest

FITTED_ON = (
    "WebRED (Ormandi et al., CC BY 4.0), Re-DocRED (Tan et al., after Yao et al.'s DocRED, MIT), "
    "FREDA (Strobl et al., Apache-2.0), KnowledgeNet (Mesquita et al., CC BY-SA 4.0), FewRel "
    "(Han et al., MIT), and model-labelled sentences of Wikipedia (by its editors, CC BY-SA)."
)
RATE, LAST_RATE = 1e-3, 6e-4
REAL_IN_LAST_LESSON = 400
MODEL_LABELS_USED = 2385
"""The first rows of their file, which is all that it had when the shipped head was fitted."""

_PATH = click.Path(path_type=Path)


def fit(
    data: Path,
    dev: Sequence[Judgment],
    extra: Sequence[Judgment],
    real: Sequence[Judgment],
    scratch: Path,
    out: Path,
) -> None:
    model, tokenizer = pretrained(None)
    header = HeadHeader(
        model=MODEL, model_digest=model_digest(model, tokenizer), fitted_on=FITTED_ON
    )
    network = Entailer(model, tokenizer)
    split, taught = network.split, [each for each in real if not is_held_back(each)]

    def learn(name: str, seed: int, rate: float, lesson: Callable[[Random], list[Example]]) -> None:
        """Go on from the head as it is, or take up what an earlier run left."""
        if not (path := scratch / f"{name}.safetensors").exists():
            random = Random(seed)
            train(network, lesson(random), rate, random)
            save_file({key: each.data for key, each in network.head().items()}, path)
        network.load_head(load_file(path))

    def learn_dev(name: str, part: Sequence[Judgment]) -> None:
        def lesson(random: Random) -> list[Example]:
            reminder = random.sample(lessons.short(taught), REAL_IN_LAST_LESSON)
            misses = lessons.near_misses(extra, split, random)
            return examples_of([*lessons.short(part), *reminder], split) + misses

        network.load_head(load_file(scratch / "second.safetensors"))
        learn(name, 3, LAST_RATE, lesson)

    start_head(network)
    learn("first", 1, RATE, lambda random: examples_of(lessons.first_lesson(extra, random), split))
    left_out = [each for each in dev if each.candidates and is_left_out(each)]
    print("Properties left out:", summary(left_out, probabilities(network, left_out)), flush=True)

    learn(
        "second",
        2,
        RATE,
        lambda random: examples_of(lessons.second_lesson(extra, taught, random), split),
    )
    learn_dev("all", dev)
    save_head(network, header, out)
    for corpus in CORPORA:
        held = [each for each in real if is_held_back(each) and each.source == corpus]
        print(f"Held-back {corpus}:", summary(held, probabilities(network, held)), flush=True)

    folds, scores = folds_of(dev), [0.0] * len(dev)
    for fold in range(FOLDS):
        inside = [number for number, other in enumerate(folds) if other == fold]
        learn_dev(f"fold-{fold}", [dev[n] for n, other in enumerate(folds) if other != fold])
        found = probabilities(network, [dev[number] for number in inside])
        for number, score in zip(inside, found, strict=True):
            scores[number] = score
    for source, row in score_dev(data, dev, [score >= 0.5 for score in scores]).items():
        print(f"Cross-validated, {source}:", row)
    again = [scores[n] for n, each in enumerate(dev) if each.candidates and is_left_out(each)]
    print("The properties left out, once taught:", summary(left_out, again))
    print("Calibration:", *calibration(dev, scores), sep="\n  ")


@click.command(help=__doc__)
@click.option("--data", type=_PATH, required=True, help="Holds stated/, leads/ and wikipedia/.")
@click.option("--scratch", type=_PATH, required=True, help="Keeps each lesson; empty it to refit.")
@click.option("--out", type=_PATH, default=HEAD_FILE, help="The head to write.")
def main(data: Path, scratch: Path, out: Path) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # Sums round alike only on the same number of threads.
    dev, extra = (read_judgments(data, part, scratch) for part in ("dev", "extra"))
    labels = scratch / LABELS.name
    labels.write_bytes(b"".join(LABELS.read_bytes().splitlines(True)[: 1 + MODEL_LABELS_USED]))
    corpora = (build_corpus(data, name, scratch) for name in CORPORA)
    real = [each for corpus in corpora for each in read_model_labels(corpus, labels)]
    fit(data, dev, extra, real, scratch, out)


if __name__ == "__main__":
    main()
