"""Fit the built-in judge: python -m fitting.stated.builtin --data DIR [--cross-validate]"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from zlib import crc32

import click
import torch
from torch import Tensor

from fitting.stated.examples import Example, Reader
from fitting.stated.labelled import folds_of, read_judgments, score_dev
from fitting.stated.real import CORPORA, build_corpus, read_model_labels
from fitting.stated.training import Material, log_odds, train
from fitting.stated.word_vectors import ENCODER, commonest_words, distil
from linked_wikitext.stated.builtin.lexicon import Lexicon
from linked_wikitext.stated.builtin.weights import VECTOR_STEPS, WEIGHTS, WeightsHeader, save

FITTED_ON = (
    "WebRED (Ormandi et al., CC BY 4.0), Re-DocRED (Tan et al., MIT), FREDA (Strobl et al., "
    "Apache-2.0), KnowledgeNet (Mesquita et al., CC BY-SA 4.0), FewRel (Han et al., MIT), and "
    "English Wikipedia (its editors, CC BY-SA) with Wikidata's edges and model-labelled judgments. "
    f"Word vectors from {ENCODER} (Apache-2.0)."
)
SHARPNESS = 1.0
"""Calibrates the log-odds. `--cross-validate` prints the best value on texts that were left out."""

_PROPERTY_FOLDS = 3
_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--data", type=_PATH, required=True, help="Holds stated/, leads/ and wikipedia/.")
@click.option("--scratch", type=_PATH, default="output/fitting", help="For stores and corpora.")
@click.option("--out", type=_PATH, default=WEIGHTS, help="The weights to write.")
@click.option("--cross-validate", is_flag=True, help="Print scores, and write no weights.")
def main(data: Path, scratch: Path, out: Path, cross_validate: bool) -> None:
    torch.set_num_threads(1)
    words, material = gather(data, scratch)
    if cross_validate:
        click.echo("\n".join(_report(data, scratch, material)))
        return
    relations = [
        name for name, known in zip(material.relations, material.known(), strict=True) if known
    ]
    header = WeightsHeader(fitted_on=FITTED_ON, relations=relations, words=words)
    save(out, header, material.vectors, train(material).export(SHARPNESS))


def gather(data: Path, scratch: Path) -> tuple[list[str], Material]:
    corpora = [build_corpus(data, name, scratch) for name in CORPORA]
    dev, extra = (read_judgments(data, part, scratch) for part in ("dev", "extra"))
    records = [each.record for each in extra]
    records += (record for corpus in corpora for record in corpus.dataset.records("train"))
    tokens = [token for record in records for token in record.tokens]
    for entity in takewhile(lambda each: each.id[0] == "P", corpora[0].store.entities()):
        tokens += re.findall("[a-z]+", " ".join(entity.names)) * 3
    words = commonest_words(tokens)
    vectors = ((distil(words) * VECTOR_STEPS).round() / VECTOR_STEPS).astype("float32")
    reader = Reader(Lexicon(words, vectors))
    unlabelled = [example for corpus in corpora for example in reader.unlabelled(corpus)]
    judged = [*reader.judged(dev, "dev"), *reader.judged(extra, "extra")]
    judged += (
        each for corpus in corpora for each in reader.judged(read_model_labels(corpus), "real")
    )
    relations = dict(zip(reader.numbers, reader.words, strict=True))
    return words, Material(vectors, relations, judged, unlabelled)


def _report(data: Path, scratch: Path, material: Material) -> Iterator[str]:
    judgments = read_judgments(data, "dev", scratch)
    dev, names = material.judged[: len(judgments)], list(material.relations)
    fold_of = dict(zip((each.document for each in dev), folds_of(judgments), strict=True))

    def by_text(example: Example) -> int:
        return fold_of.get(example.document, -1) if example.source.startswith("dev") else -1

    def by_property(example: Example) -> int:
        return crc32(names[example.relation].encode()) % _PROPERTY_FOLDS

    for title, split in (("Texts left out", by_text), ("Properties left out", by_property)):
        found = _left_out(material, dev, split)
        yield title
        for source, scores in score_dev(data, judgments, (found >= 0).tolist()).items():
            yield f"  {source}: {scores}"
        yield from _calibration(found, torch.tensor([bool(each.stated) for each in dev]).float())


def _left_out(
    material: Material, dev: Sequence[Example], fold_of: Callable[[Example], int]
) -> Tensor:
    """Each example's log-odds, by a network that was trained without its fold."""
    found = torch.empty(len(dev))
    for fold in sorted(set(map(fold_of, dev))):
        judged, unlabelled = (
            [each for each in part if fold_of(each) != fold]
            for part in (material.judged, material.unlabelled)
        )
        rows = [row for row, example in enumerate(dev) if fold_of(example) == fold]
        network = train(replace(material, judged=judged, unlabelled=unlabelled))
        found[rows] = log_odds(network, [dev[row] for row in rows])
    return found


def _calibration(found: Tensor, stated: Tensor) -> Iterator[str]:
    loss = torch.nn.functional.binary_cross_entropy_with_logits
    best = min(
        (step / 20 for step in range(1, 31)), key=lambda value: float(loss(found * value, stated))
    )
    yield f"  The best sharpness is {best}. With it:"
    scores = (found * best).sigmoid()
    for fifth in range(5):
        among = (scores * 5).long().clamp(max=4) == fifth
        mean, share = scores[among].mean(), stated[among].mean()
        yield f"    {among.sum()} have a mean score of {mean:.2f}, and {share:.2f} are stated"


if __name__ == "__main__":
    main()
