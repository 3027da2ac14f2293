"""The head that reweighs the backbone's next pieces, and whose hidden layer the others read."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu

from linked_wikitext.kglm.presets import Preset
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States


class WordHead(nn.Module):
    """It reweighs the likeliest pieces, and all others as one, so it needs no whole softmax."""

    def __init__(self, backbone: FrozenBackbone, preset: Preset, width: int) -> None:
        super().__init__()
        inputs, rank = sum(backbone.widths), preset.shape.word_width
        self._dropout, self._vectors = preset.regularisation.outputs, backbone.piece_vectors
        self.mean, self.scale = nn.Buffer(torch.zeros(inputs)), nn.Buffer(torch.ones(inputs))
        self.directions = nn.Buffer(torch.zeros(backbone.widths[1], rank))
        self.trunk = nn.Linear(inputs, width)
        self.reweigh = zeroed(nn.Linear(width, rank + 2))

    @torch.no_grad()
    def calibrate(self, states: States) -> None:
        """A few of a backbone's numbers dwarf the rest, so each is brought to one scale."""
        inputs = torch.cat([states.middle, states.last], 1).float()
        self.mean.copy_(inputs.mean(0))
        self.scale.copy_(1 / (inputs.std(0, correction=0) + 1e-2))
        vectors = self._vectors[states.likeliest.unique()].float()
        variances, axes = torch.linalg.eigh(vectors.T.cov())
        rank = min(self.directions.shape[1], len(axes))
        self.directions[:, :rank] = (
            axes[:, -rank:] * (variances[-rank:].clamp(min=1e-3 * variances[-1]) * rank).rsqrt()
        )

    def hidden(self, states: States) -> Tensor:
        inputs = (torch.cat([states.middle, states.last], 1).float() - self.mean) * self.scale
        hidden = gelu(self.trunk(dropout(inputs, self._dropout, self.training)))
        return dropout(hidden, self._dropout, self.training)

    def forward(self, hidden: Tensor, states: States) -> Tensor:
        """Return the log shift of each likeliest piece, and last that of any other."""
        distinct, numbers = states.likeliest.unique(return_inverse=True)
        keys = self._vectors[distinct].float() @ self.directions
        query, sharpen, others = self.reweigh(hidden).split([keys.shape[1], 1, 1], 1)
        shifts: Tensor = (query @ keys.T).gather(1, numbers) + sharpen * states.log_probs[
            :, :-2
        ] / 8
        shifts = torch.cat([shifts, others], 1)
        return shifts - (shifts + states.log_probs[:, :-1]).logsumexp(1, keepdim=True)

    def log_probs(self, hidden: Tensor, states: States, pieces: Tensor) -> Tensor:
        """Return the log probability of each piece of the text that these states were read from."""
        return states.log_probs[:, -1] + self.forward(hidden, states)[columns_of(pieces, states)]


def columns_of(pieces: Tensor, states: States) -> Tensor:
    """Mark each row's piece among its likeliest, or else the last column, which is any other."""
    is_own = states.likeliest == pieces[:, None]
    return torch.cat([is_own, ~is_own.any(1, keepdim=True)], 1)


def zeroed(layer: nn.Linear) -> nn.Linear:
    for weights in layer.parameters():
        nn.init.zeros_(weights)
    return layer
