"""Fit the built-in judge: python -m fitting.stated.builtin --data DIR"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, takewhile
from pathlib import Path
from zlib import crc32

import click
import numpy as np
import torch

from fitting.stated.builtin.denials import denials
from fitting.stated.builtin.examples import Example, Reader
from fitting.stated.builtin.training import Material, hardly_ever_stated, train
from fitting.stated.builtin.word_vectors import ENCODER, commonest_words, distil
from fitting.stated.labelled import FOLDS, Judgment, folds_of, read_judgments, score_dev
from fitting.stated.real import CORPORA, build_corpus, read_model_labels
from linked_wikitext.stated.builtin.judge import NEVER, FittedModel, caution
from linked_wikitext.stated.builtin.lexicon import Floats, KnownWords
from linked_wikitext.stated.builtin.network import sigmoid
from linked_wikitext.stated.builtin.weights import VECTOR_STEPS, WEIGHTS, Weights, WeightsHeader
from linked_wikitext.stated.candidates import find_candidates

FITTED_ON = (
    "WebRED (Ormandi et al., CC BY 4.0), Re-DocRED (Tan et al., MIT), FREDA (Strobl et al., "
    "Apache-2.0), KnowledgeNet (Mesquita et al., CC BY-SA 4.0), FewRel (Han et al., MIT), and "
    "English Wikipedia (its editors, CC BY-SA) with Wikidata's edges and model-labelled judgments. "
    f"Word vectors from {ENCODER} (Apache-2.0)."
)
SHARPNESS = 0.3
"""Calibrates the log-odds. `--leave-out texts` prints the best value."""

_PROPERTY_FOLDS = 2
_MISSED_SHARE = 0.05
_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--data", type=_PATH, required=True, help="Holds stated/, leads/ and wikipedia/.")
@click.option("--scratch", type=_PATH, default="output/fitting", help="For stores and corpora.")
@click.option("--out", type=_PATH, default=WEIGHTS, help="The weights to write.")
@click.option(
    "--leave-out",
    type=click.Choice(["texts", "properties"]),
    help="Cross-validate and print the scores. No weights are written.",
)
def main(data: Path, scratch: Path, out: Path, leave_out: str | None) -> None:
    torch.set_num_threads(1)
    material, dev, real = gather(data, scratch)
    if leave_out is None:
        fit(material).save(out)
        return
    found = left_out(material, dev, real, by_property=leave_out == "properties")
    click.echo("\n".join(report(data, dev, real, found)))


def gather(data: Path, scratch: Path) -> tuple[Material, list[Judgment], list[Judgment]]:
    """All that is trained on. Its first examples are those of `dev`, and then the real ones."""
    corpora = [build_corpus(data, name, scratch) for name in CORPORA]
    dev, extra = (read_judgments(data, part, scratch) for part in ("dev", "extra"))
    real = [each for corpus in corpora for each in read_model_labels(corpus)]
    records = [each.record for each in extra]
    records += (record for corpus in corpora for record in corpus.dataset.records("train"))
    tokens = [token for record in records for token in record.tokens]
    for entity in takewhile(lambda each: each.id[0] == "P", corpora[0].store.entities()):
        tokens += re.findall("[a-z]+", " ".join(entity.names)) * 3
    words = commonest_words(tokens)
    vectors = ((distil(words) * VECTOR_STEPS).round() / VECTOR_STEPS).astype("float32")
    reader = Reader(KnownWords(words, vectors))
    unlabelled = [example for corpus in corpora for example in reader.unlabelled(corpus)]
    denied = list(denials([*real, *extra], set(words)))
    parts = {"dev": dev, "real": real, "extra": extra, "denied": denied}
    judged = [example for name, part in parts.items() for example in reader.judged(part, name)]
    relations = dict(zip(reader.numbers, reader.words, strict=True))
    return Material(words, vectors, relations, judged, unlabelled), dev, real


def fit(material: Material) -> Weights:
    network = train(material)
    header = WeightsHeader(
        fitted_on=FITTED_ON,
        relations=list(compress(material.relations, material.known())),
        needing_cues=hardly_ever_stated(network, material),
        words=material.words,
    )
    return Weights(header, material.vectors, network.export(SHARPNESS))


def left_out(
    material: Material, dev: list[Judgment], real: list[Judgment], *, by_property: bool
) -> Floats:
    """The log-odds of each judgment, by the package's own code and weights fitted without it."""
    names, scored = list(material.relations), [*dev, *real]
    by_document = dict(zip((each.record.title for each in dev), folds_of(dev), strict=True))
    by_document |= {each.record.title: crc32(each.record.title.encode()) % FOLDS for each in real}

    def fold_of(example: Example) -> int:
        if by_property:
            return crc32(names[example.relation].encode()) % _PROPERTY_FOLDS
        return by_document.get(example.document, -1)

    found = np.full(len(scored), NEVER, np.float32)
    for fold in range(_PROPERTY_FOLDS if by_property else FOLDS):
        judged, unlabelled = (
            [each for each in part if fold_of(each) != fold]
            for part in (material.judged, material.unlabelled)
        )
        model = FittedModel(fit(replace(material, judged=judged, unlabelled=unlabelled)))
        for row, (each, example) in enumerate(zip(scored, material.judged, strict=False)):
            if each.candidates and fold_of(example) == fold:
                candidates = list(find_candidates(each.record, each.graph))
                is_own = [candidate in each.candidates for candidate in candidates]
                found[row] = model.log_odds(each.record, candidates, each.graph)[is_own].max()
    return found


def report(data: Path, dev: list[Judgment], real: list[Judgment], found: Floats) -> Iterator[str]:
    judgments = [*dev, *real]
    stated = np.array([each.stated for each in judgments])
    scores = sigmoid(found - np.array([caution(each.record) for each in judgments], np.float32))
    for source, figures in score_dev(data, dev, (scores[: len(dev)] >= 0.5).tolist()).items():
        yield f"{source}: {figures}"
    signed = np.where(stated, found, -found)[found > NEVER]
    best = min(np.arange(1, 41) / 20, key=lambda factor: np.logaddexp(0, -factor * signed).sum())
    yield f"The best sharpness is {best * SHARPNESS:.2f}."
    lowest = np.quantile(found[stated & (found > NEVER)], _MISSED_SHARE)
    yield f"{_MISSED_SHARE:.0%} of the stated facts have log-odds below {lowest:.1f}."
    for name, part in (("dev", slice(len(dev))), ("real", slice(len(dev), None))):
        for fifth in range(5):
            among = (scores[part] * 5).astype(int).clip(max=4) == fifth
            mean, share = scores[part][among].mean(), stated[part][among].mean()
            yield f"{name}: {among.sum()} score {mean:.2f} on average, and {share:.2f} are stated"


if __name__ == "__main__":
    main()
