"""Fit the judge: `python -m fitting.stated DATA SCRATCH`. Run it again to go on after a stop."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import click
import torch

from fitting.stated.base_model import load_base_model
from fitting.stated.calibrating import write_calibration
from fitting.stated.examples import Mixer, is_held_back, is_left_out, relation_of
from fitting.stated.export import export
from fitting.stated.labelled import FOLDS, Judgment, folds_of, read_judgments
from fitting.stated.labels import Example
from fitting.stated.network import Network
from fitting.stated.real import CORPORA, build_corpus, read_model_labels
from fitting.stated.scores import best_scores, calibration, summary
from fitting.stated.screening import answered, write_screen
from fitting.stated.training import fit, probabilities
from linked_wikitext.stated.builtin import FOLDER
from linked_wikitext.stated.model import TOKENIZER
from linked_wikitext.stated.question import Question


class Stages:
    """Each stage goes on from the network that the one before it left in the scratch folder."""

    def __init__(self, scratch: Path) -> None:
        base = load_base_model()
        self.network, self.tokenizer, self._scratch = Network(base), base.tokenizer, scratch
        self._split = cache(lambda text: base.tokenizer.encode(text).ids)

    def fit(self, name: str, examples: Sequence[Example], rate: float) -> None:
        fit(self.network, examples, self._split, rate, self._scratch / f"{name}.pt")

    def load_mean(self, names: Sequence[str]) -> None:
        states = [torch.load(self._scratch / f"{name}.pt") for name in names]
        self.network.load_state_dict(
            {key: torch.stack([each[key] for each in states]).mean(0) for key in states[0]}
        )

    def answer(self, questions: list[Question]) -> list[float]:
        return probabilities(self.network, questions, self._split)

    def report(self, name: str, judgments: Sequence[Judgment]) -> None:
        scores = best_scores(judgments, self.answer)
        print(f"{name}: {summary(judgments, scores)}", *calibration(judgments, scores), sep="\n  ")


def fit_without_left_out(stages: Stages, extra: list[Judgment], articles: list[Judgment]) -> None:
    mixer = Mixer(lambda relation: not is_left_out(relation), seed=1)
    examples = mixer.balanced(extra, 130) + mixer.some(mixer.balanced(extra, 30), 7_000)
    examples += mixer.made(12_000) + mixer.of_meanings(6_000)
    # These are few, so each is drawn twice, under another name for its relation.
    for _ in range(2):
        examples += mixer.all_of(articles) + mixer.of_passages()
    stages.fit("first", examples, 8e-5)


def fit_to_all(
    stages: Stages, dev: list[Judgment], extra: list[Judgment], articles: list[Judgment]
) -> list[float]:
    """Returns each fact of `dev`'s score from the fold that did not see it.

    The network is left as the mean of the folds, which share all but their last steps.
    """
    mixer = Mixer(lambda _: True, seed=2)

    def rehearsed(count: int) -> list[Example]:
        """Examples of every earlier kind, so that none is forgotten."""
        people = mixer.some(mixer.balanced(extra, 40), count)
        made = mixer.made(count // 2) + mixer.of_meanings(count // 2)
        passages = mixer.some(mixer.of_passages(), count // 2)
        return people + mixer.some(mixer.all_of(articles), count) + made + passages

    unseen = [each for each in extra + articles if is_left_out(relation_of(each))]
    stages.fit("second", mixer.balanced(unseen, 130) + rehearsed(1_000), 4e-5)

    folds, scores = folds_of(dev), dict[int, float]()
    for fold in range(FOLDS):
        stages.load_mean(["second"])
        seen = [each for each, its_fold in zip(dev, folds, strict=True) if its_fold != fold]
        stages.fit(f"fold-{fold}", mixer.all_of(seen) + rehearsed(600), 3e-5)
        numbers = [number for number, its_fold in enumerate(folds) if its_fold == fold]
        scores |= zip(numbers, best_scores([dev[n] for n in numbers], stages.answer), strict=True)
    stages.load_mean([f"fold-{fold}" for fold in range(FOLDS)])
    return [score for _, score in sorted(scores.items())]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("scratch", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, scratch: Path) -> None:
    torch.set_num_threads(1)
    scratch.mkdir(parents=True, exist_ok=True)
    dev, extra = (read_judgments(data, part, scratch) for part in ("dev", "extra"))
    corpora = {name: build_corpus(data, name, scratch) for name in CORPORA}
    real = [each for corpus in corpora.values() for each in read_model_labels(corpus)]
    articles = [each for each in real if not is_held_back(each)]
    held_back = [each for each in real if is_held_back(each)]

    stages = Stages(scratch)
    fit_without_left_out(stages, extra, articles)
    stages.report("Left-out properties", [each for each in dev if is_left_out(relation_of(each))])

    scores = fit_to_all(stages, dev, extra, articles)
    print(f"Cross-validated: {summary(dev, scores)}", *calibration(dev, scores), sep="\n  ")
    for source in dict.fromkeys(each.source for each in dev):
        numbers = [number for number, each in enumerate(dev) if each.source == source]
        print(f"  {source}: {summary([dev[n] for n in numbers], [scores[n] for n in numbers])}")
    stages.report("Held-back articles", held_back)

    export(stages.network, FOLDER)
    stages.tokenizer.save(str(FOLDER / TOKENIZER), pretty=False)
    write_calibration(held_back)
    write_screen(answered(corpora["pages"]))


if __name__ == "__main__":
    main()
