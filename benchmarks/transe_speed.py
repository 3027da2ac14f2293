"""TransE's triples a second beside PyKEEN's: same graph, width, batch and thread.

Needs PyKEEN, which the package does not: pip install pykeen
"""

import time
from collections.abc import Callable
from functools import partial

import torch
from pykeen.losses import MarginRankingLoss
from pykeen.models import TransE
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory
from torch import Tensor

from linked_wikitext.transe.model import Training, train_transe

ENTITIES, RELATIONS, TRIPLES, DIMENSION, BATCH = 50_000, 200, 200_000, 256, 1024


def train_pykeen(triples: Tensor, optimizer: str) -> None:
    factory = CoreTriplesFactory(triples, num_entities=ENTITIES, num_relations=RELATIONS)
    model = TransE(
        triples_factory=factory,
        embedding_dim=DIMENSION,
        scoring_fct_norm=2,
        loss=MarginRankingLoss(margin=1.0),
        random_seed=0,
    )
    loop = SLCWATrainingLoop(
        model=model,
        triples_factory=factory,
        optimizer=optimizer,
        automatic_memory_optimization=False,
    )
    loop.train(factory, num_epochs=1, batch_size=BATCH, use_tqdm=False, pin_memory=False)


def rate(train: Callable[[Tensor], object], triples: Tensor) -> float:
    """Triples a CPU second over one epoch, set-up included, after a warm-up."""
    train(triples[: 2 * BATCH])
    start = time.process_time()
    train(triples)
    return len(triples) / (time.process_time() - start)


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    sizes = (ENTITIES, RELATIONS, ENTITIES)
    triples = torch.stack([torch.randint(size, (TRIPLES,)) for size in sizes], 1)
    ours = partial(train_transe, entity_count=ENTITIES, relation_count=RELATIONS)
    trainers: dict[str, Callable[[Tensor], object]] = {
        f"PyKEEN, margin, {optimizer}": partial(train_pykeen, optimizer=optimizer)
        for optimizer in ("Adam", "Adagrad", "SGD")
    }
    for loss in ("margin", "softmax"):
        training = Training(dimension=DIMENSION, epochs=1, loss=loss)
        trainers[f"linked-wt2, {loss}"] = partial(ours, training=training)
    rates = {name: rate(train, triples) for name, train in trainers.items()}
    fastest_peer = max(value for name, value in rates.items() if name.startswith("PyKEEN"))
    for name, value in rates.items():
        print(f"{name:24} {value:9,.0f} triples/s  {value / fastest_peer:5.1f} x PyKEEN's fastest")


if __name__ == "__main__":
    main()
