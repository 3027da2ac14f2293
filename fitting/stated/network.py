"""DeBERTa in torch, cut down to what the judge needs, so that two cores can fit all its weights."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from fitting.stated.base_model import BaseModel

WIDTH, HEADS, LAYERS, EPSILON = 384, 6, 12, 1e-7
FROZEN_LAYERS = 3
FARTHEST = 63
"""Pieces that are farther apart count as this far."""
SCALE = (3 * WIDTH // HEADS) ** -0.5

_IN_LAYER = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.attention_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.output_norm = nn.LayerNorm(WIDTH, EPSILON)

    def forward(
        self, states: Tensor, wanted: int, distances: Tensor, distance: Tensor, padding: Tensor
    ) -> Tensor:
        """The next states of the first `wanted` pieces."""
        asking, distance = states[:, :wanted], distance[:wanted]
        query, key = by_head(self.query(asking)), by_head(self.key(states))
        shape = (len(states), HEADS, -1, -1)
        from_query = (query @ by_head(self.key(distances)).mT).gather(-1, distance.expand(shape))
        from_key = (key @ by_head(self.query(distances)).mT).gather(-1, distance.T.expand(shape))
        bias = (from_query + from_key.mT) * SCALE + padding.to(query.dtype)
        value = by_head(self.value(states))
        heard = scaled_dot_product_attention(query, key, value, bias, scale=SCALE)
        states = self.attention_norm(asking + self.mix(heard.transpose(1, 2).flatten(2)))
        output: Tensor = self.output_norm(states + self.down(gelu(self.up(states))))
        return output


class Network(nn.Module):
    """Gives the logits of denied, stated and unstated, which are the base model's three classes."""

    def __init__(self, base: BaseModel) -> None:
        super().__init__()
        self.embeddings = base.embeddings
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.pool, self.classify = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 3)
        names = {"norm": "deberta.embeddings.LayerNorm", "pool": "pooler.dense"}
        names["classify"] = "classifier"
        for number in range(LAYERS):
            for ours, theirs in _IN_LAYER.items():
                names[f"layers.{number}.{ours}"] = f"deberta.encoder.layer.{number}.{theirs}"
        self.load_state_dict(
            {
                f"{ours}.{part}": base.weights[f"{theirs}.{part}"]
                for ours, theirs in names.items()
                for part in ("weight", "bias")
            }
        )
        distances = base.weights["deberta.encoder.rel_embeddings.weight"]
        middle = len(distances) // 2
        self.distances = nn.functional.layer_norm(
            distances[middle - FARTHEST : middle + FARTHEST + 1],
            (WIDTH,),
            base.weights["deberta.encoder.LayerNorm.weight"],
            base.weights["deberta.encoder.LayerNorm.bias"],
            EPSILON,
        )
        for frozen in (self.norm, *self.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)

    def forward(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        pieces = pad_sequence([torch.tensor(each) for each in inputs], batch_first=True)
        padding = torch.where(pieces == 0, -torch.inf, 0.0)[:, None, None]
        place = torch.arange(pieces.shape[1])
        distance = (place[:, None] - place).clamp(-FARTHEST, FARTHEST) + FARTHEST
        states = self.norm(self.embeddings[pieces].float())
        for layer in self.layers:
            wanted = 1 if layer is self.layers[-1] else len(place)
            states = layer(states, wanted, self.distances, distance, padding)
        logits: Tensor = self.classify(gelu(self.pool(states[:, 0])))
        return logits.float()


def by_head(vectors: Tensor) -> Tensor:
    heads: Tensor = vectors.unflatten(-1, (HEADS, -1))
    return heads.transpose(-2, -3)
