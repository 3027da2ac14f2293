"""The softmax over the vocabulary, tied to the word embeddings, and adaptive if it has clusters."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from linked_wikitext.kglm.presets import Shape


def zipf_bias(count: int) -> Tensor:
    """Log probabilities by Zipf's law: where a softmax over entries in frequency order starts."""
    return (-torch.arange(3.0, count + 3).log()).log_softmax(0)


class WordSoftmax(nn.Module):
    """The head has an entry for each frequent word, and one for each cluster of rarer words.

    It returns the head's normaliser too, so that a caller can add entries of its own to the head.
    """

    def __init__(self, word_count: int, shape: Shape) -> None:
        super().__init__()
        self.edges = [0, *(rank for rank in shape.clusters if rank < word_count), word_count]
        self.sizes = [end - start for start, end in pairwise(self.edges)]
        self.bias = nn.Parameter(zipf_bias(word_count))
        masses = [float(part.logsumexp(0)) for part in self.bias.detach().split(self.sizes)[1:]]
        self.cluster_bias = nn.Parameter(torch.tensor(masses))
        self.cluster_vectors = nn.Parameter(torch.zeros(len(masses), shape.word_width))

    def _layers(self, embedding: Tensor) -> list[tuple[Tensor, Tensor]]:
        """The weights and biases of the head, and then of each cluster."""
        (vectors, bias), *clusters = zip(
            embedding.split(self.sizes), self.bias.split(self.sizes), strict=True
        )
        head = torch.cat([vectors, self.cluster_vectors]), torch.cat([bias, self.cluster_bias])
        return [head, *clusters]

    def forward(self, embedding: Tensor, hidden: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """The log probability of each row's word, and the log of each row's normaliser."""
        head, *clusters = self._layers(embedding)
        cluster_of = torch.bucketize(words, words.new_tensor(self.edges[1:]), right=True)
        entries = words.where(cluster_of == 0, self.sizes[0] + cluster_of - 1)
        logits = functional.linear(hidden, *head).float()
        normaliser = logits.logsumexp(1)
        log_probs = logits.gather(1, entries[:, None])[:, 0] - normaliser
        for number, cluster in enumerate(clusters, 1):
            rows = (cluster_of == number).nonzero()[:, 0]
            if not rows.numel() and not self.training:
                continue
            logits = functional.linear(hidden.index_select(0, rows), *cluster).float()
            within = words[rows] - self.edges[number]
            losses = functional.cross_entropy(logits, within, reduction="none")
            log_probs = log_probs.index_add(0, rows, -losses)
        return log_probs, normaliser

    def distribution(self, embedding: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log probability of every word at each row, and the log of each normaliser."""
        head, *clusters = (functional.linear(hidden, *layer) for layer in self._layers(embedding))
        frequent, masses = head.log_softmax(1).split([self.sizes[0], len(clusters)], 1)
        rare = [masses[:, [n]] + logits.log_softmax(1) for n, logits in enumerate(clusters)]
        return torch.cat([frequent, *rare], 1), head.logsumexp(1)
