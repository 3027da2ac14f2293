"""Writing the fitted network for onnxruntime: two graphs that share one file of 8-bit weights."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto, ValueInfoProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from fitting.stated.network import EPSILON, FARTHEST, HEADS, SCALE, WIDTH, Layer, Network, by_head
from linked_wikitext.stated.model import CPU_GRAPH, GPU_GRAPH, WEIGHTS

_STEPS = 63
"""A processor without VNNI adds two products in 16 bits, which a larger weight could overflow."""
_ALIGNMENT, _SMALL = 64, 256
_CONTRIBUTED = "com.microsoft"


@torch.no_grad()
def export(network: Network, folder: Path) -> None:
    """The CPU's graph multiplies whole numbers. The GPU's has floats, and so may take a batch."""
    for name, is_quantised in ((CPU_GRAPH, True), (GPU_GRAPH, False)):
        graph = _Graph(is_quantised)
        _classify(graph, network)
        (folder / name).write_bytes(graph.serialised())
        (folder / WEIGHTS).write_bytes(graph.weights)


class _Graph:
    def __init__(self, is_quantised: bool) -> None:
        self._is_quantised = is_quantised
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self.weights = bytearray()

    def node(self, operator: str, *inputs: str | Sequence[int] | int, **attributes: Any) -> str:
        names = [
            each if isinstance(each, str) else self.constant(np.array(each)) for each in inputs
        ]
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, values: Tensor | NDArray[Any]) -> str:
        array = values.numpy() if isinstance(values, Tensor) else values
        tensor = numpy_helper.from_array(array, f"c{len(self._constants)}")
        if array.size > _SMALL:
            self.weights += bytes(-len(self.weights) % _ALIGNMENT)
            set_external_data(tensor, WEIGHTS, len(self.weights), array.nbytes)
            self.weights += tensor.raw_data
            tensor.ClearField("raw_data")
        self._constants.append(tensor)
        return str(tensor.name)

    def halved(self, values: Tensor) -> str:
        return self.node("Cast", self.constant(values.half().contiguous()), to=TensorProto.FLOAT)

    def linear(self, states: str, layer: nn.Linear, factor: float = 1.0) -> str:
        step = layer.weight.abs().amax(1) / _STEPS
        whole = self.constant((layer.weight.T / step).round().to(torch.int8).contiguous())
        scale, bias = self.constant(step * factor), self.constant(layer.bias * factor)
        if self._is_quantised:
            inputs = states, whole, scale, "", bias
            return self.node("DynamicQuantizeMatMul", *inputs, domain=_CONTRIBUTED)
        weight = self.node("Mul", self.node("Cast", whole, to=TensorProto.FLOAT), scale)
        return self.node("Add", self.node("MatMul", states, weight), bias)

    def norm(self, states: str, layer: nn.LayerNorm) -> str:
        weight, bias = self.constant(layer.weight.data), self.constant(layer.bias.data)
        return self.node("LayerNormalization", states, weight, bias, epsilon=EPSILON)

    def serialised(self) -> bytes:
        self._nodes[-1].output[0] = "probabilities"
        pieces = _value("pieces", TensorProto.INT64, ["inputs", "length"])
        probabilities = _value("probabilities", TensorProto.FLOAT, ["inputs", 3])
        graph = helper.make_graph(self._nodes, "judge", [pieces], [probabilities], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIBUTED, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        return bytes(model.SerializeToString())


def _value(name: str, kind: int, shape: list[str | int]) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, shape)


def _classify(graph: _Graph, network: Network) -> None:
    node = graph.node
    low, high = network.embeddings.chunk(2, 1)
    packed = node(
        "Cast", node("Gather", graph.constant(high * 16 + low), "pieces"), to=TensorProto.INT64
    )
    high_half = node("Div", packed, 16)
    halves = node("Concat", node("Sub", packed, node("Mul", high_half, 16)), high_half, axis=2)
    states = graph.norm(node("Cast", halves, to=TensorProto.FLOAT), network.norm)

    shape = node("Shape", "pieces")
    place = node("Range", 0, node("Gather", shape, 1), 1)
    distance = node("Sub", node("Unsqueeze", place, [1]), place)
    distance = node("Add", node("Clip", distance, -FARTHEST, FARTHEST), FARTHEST)
    heads = node("Concat", node("Slice", shape, [0], [1]), [HEADS, 1, 1], axis=0)
    forwards = node("Expand", distance, heads)
    backwards = node("Transpose", forwards, perm=[0, 1, 3, 2])
    for layer in network.layers:
        assert isinstance(layer, Layer)
        asking = states
        if layer is network.layers[-1]:  # Only the first piece's last state is read.
            asking = node("Slice", states, [0], [1], [1])
            forwards = node("Slice", forwards, [0], [1], [2])
            backwards = node("Slice", backwards, [0], [1], [3])
        heard = _attend(graph, layer, network.distances, (asking, states), (forwards, backwards))
        states = graph.norm(node("Add", asking, heard), layer.attention_norm)
        hidden = node("Gelu", graph.linear(states, layer.up), domain=_CONTRIBUTED)
        states = graph.norm(
            node("Add", states, graph.linear(hidden, layer.down)), layer.output_norm
        )

    pooled = node("Gelu", _exact(graph, node("Flatten", states), network.pool), domain=_CONTRIBUTED)
    node("Softmax", _exact(graph, pooled, network.classify))


def _attend(
    graph: _Graph, layer: Layer, distances: Tensor, states: tuple[str, str], far: tuple[str, str]
) -> str:
    """DeBERTa's attention: content to content, content to distance, and distance to content."""
    node, (asking, asked) = graph.node, states

    def heads(vectors: str) -> str:
        split = node("Reshape", vectors, [0, 0, HEADS, WIDTH // HEADS])
        return node("Transpose", split, perm=[0, 2, 1, 3])

    query = heads(graph.linear(asking, layer.query, SCALE))
    key, value = heads(graph.linear(asked, layer.key)), heads(graph.linear(asked, layer.value))
    from_query = node("MatMul", query, graph.halved(by_head(layer.key(distances)).mT))
    from_key = node("MatMul", key, graph.halved(by_head(layer.query(distances)).mT * SCALE))
    from_query = node("GatherElements", from_query, far[0], axis=3)
    from_key = node("GatherElements", from_key, far[1], axis=3)
    scores = node("FusedMatMul", query, key, transB=1, domain=_CONTRIBUTED)
    scores = node("Add", scores, from_query)
    scores = node("Add", scores, node("Transpose", from_key, perm=[0, 1, 3, 2]))
    heard = node("Transpose", node("MatMul", node("Softmax", scores), value), perm=[0, 2, 1, 3])
    return graph.linear(node("Reshape", heard, [0, 0, WIDTH]), layer.mix)


def _exact(graph: _Graph, states: str, layer: nn.Linear) -> str:
    product = graph.node("MatMul", states, graph.halved(layer.weight.T))
    return graph.node("Add", product, graph.constant(layer.bias.data))
