"""Link prediction: filtered mean reciprocal rank and Hits@k, over heads and tails alike."""

from collections import defaultdict

import torch
from torch import Tensor

from linked_wikitext.transe.model import reversed_triples, squared_distances
from linked_wikitext.util.progress import track

HITS_AT = (1, 3, 10)

_DISTANCES_AT_ONCE = 1 << 23


def filtered_ranks(entities: Tensor, relations: Tensor, asked: Tensor, known: Tensor) -> Tensor:
    """The rank of each asked triple's tail, then of each one's head, among all entities.

    The other answers that `known` or `asked` gives are no rivals. A tie counts as half a rival.
    """

    def both_ways(triples: Tensor) -> Tensor:
        return torch.cat([triples, reversed_triples(triples, len(relations) // 2)])

    questions = both_ways(asked)
    wanted = {(head, relation) for head, relation, _ in questions.tolist()}
    answers: dict[tuple[int, int], list[int]] = defaultdict(list)
    for head, relation, tail in torch.cat([both_ways(known), questions]).tolist():
        if (head, relation) in wanted:
            answers[head, relation].append(tail)
    ranks = []
    with track("Ranking", len(questions)) as advance:
        for batch in torch.split(questions, max(_DISTANCES_AT_ONCE // len(entities), 1)):
            heads, relation_rows, tails = batch.T
            distances = squared_distances(entities[heads] + relations[relation_rows], entities)
            true = distances.gather(1, tails[:, None])
            for row, (head, relation, _) in zip(distances, batch.tolist(), strict=True):
                row[answers[head, relation]] = torch.inf
            ranks.append(1 + (distances < true).sum(1) + (distances == true).sum(1) / 2)
            advance(len(batch))
    return torch.cat(ranks)


def rank_metrics(ranks: Tensor) -> dict[str, float]:
    hits = {f"hits@{k}": (ranks <= k).double().mean().item() for k in HITS_AT}
    return {"mrr": ranks.double().reciprocal().mean().item(), **hits}
