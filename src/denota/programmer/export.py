"""Between the torch network and its two ONNX graphs, which also hold its weights by name."""

import copy
import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from denota.language.computer import MAX_VARIABLES
from denota.programmer.blueprint import Blueprint
from denota.programmer.features import WORD_SHAPES
from denota.programmer.folder import READER, WRITER
from denota.programmer.network import Encoded, Network, Reader, Writer

_VARYING = {
    "vectors": [0], "words": [1], "contextual": [1], "shapes": [1], "word_mask": [1], "phrases": [1],
    "samples": [1], "parents": [1], "item_mask": [1], "features": [1], "links": [1, 2], "explains": [1, 2],
    "cues": [2],
    "word_keys": [3], "word_values": [2], "word_gists": [1], "word_bias": [3], "nearness": [2, 3],
    "action_keys": [2], "action_feeds": [1], "pointers": [1, 2], "action_words": [1, 2], "families": [1],
    "hidden": [1], "last": [1], "slots": [1], "used": [1, 2], "memory": [1], "variables": [1],
    "next": [1], "logits": [1, 2],
}  # fmt: skip
"""The axes whose size depends on the question."""


class _NamedReader(nn.Module):
    """Under a prefix, no weight can have the name of an input or an output, and so be renamed."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, *tensors: Tensor) -> Encoded:
        encoded: Encoded = self.reader(*tensors)
        return encoded


class _FlatWriter(nn.Module):
    def __init__(self, writer: Writer) -> None:
        super().__init__()
        self.writer = writer

    def forward(self, *tensors: Tensor) -> tuple[Tensor, Tensor]:
        count = len(Encoded._fields)
        results: tuple[Tensor, Tensor] = self.writer(Encoded(*tensors[:count]), *tensors[count:])
        return results


def export(network: Network, blueprint: Blueprint) -> dict[str, bytes]:
    network = copy.deepcopy(network).cpu().eval()
    question = _any_question(blueprint)
    with torch.no_grad():
        encoded = network.reader(**question)
    drafts = torch.zeros(1, 2, dtype=torch.long)
    step = encoded._asdict() | {
        "hidden": torch.zeros(1, 2, blueprint.width),
        "last": drafts,
        "slots": drafts.clone(),
        "used": torch.zeros(1, 2, encoded.families.size(1)),
        "memory": torch.zeros(1, 3, blueprint.width),
        "variables": torch.zeros(1, 2, MAX_VARIABLES, dtype=torch.long),
    }
    return {
        READER: to_onnx(_NamedReader(network.reader), question, Encoded._fields, _VARYING),
        WRITER: to_onnx(_FlatWriter(network.writer), step, ["next", "logits"], _VARYING),
    }


def load_weights(network: nn.Module, graphs: Mapping[str, bytes]) -> None:
    """The inverse of `export`."""
    weights: dict[str, Tensor] = {}
    for data in (data for name, data in graphs.items() if name.endswith(".onnx")):
        graph = onnx.load_from_string(data).graph
        weights |= {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
        # The exporter keeps one copy of weights that are equal, as untrained ones can be.
        copies = [node for node in graph.node if node.op_type == "Identity" and node.input[0] in weights]
        weights |= {node.output[0]: weights[node.input[0]] for node in copies}
    network.load_state_dict({name: weights[name] for name in network.state_dict()})


def to_onnx(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    varying: Mapping[str, Sequence[int]],
    fold: bool = False,
) -> bytes:
    """Folding constants loses the weights' names."""
    file = io.BytesIO()
    axes = {name: {axis: f"{name}{axis}" for axis in varying.get(name, ())} for name in [*inputs, *outputs]}
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            do_constant_folding=fold,
            opset_version=18,
            dynamo=False,  # the newer exporter fixes a recurrent layer's length
        )
    return file.getvalue()


def _any_question(blueprint: Blueprint) -> dict[str, Tensor]:
    words, items = 5, 7
    shapes = {
        "vectors": (3, blueprint.embedding),
        "words": (1, words),
        "contextual": (1, words, blueprint.embedding * blueprint.contextual),
        "shapes": (1, words, WORD_SHAPES),
        "word_mask": (1, words),
        "phrases": (1, items),
        "samples": (1, items),
        "parents": (1, items),
        "item_mask": (1, items),
        "features": (1, items, len(blueprint.features)),
        "links": (1, items, words, len(blueprint.links)),
        "explains": (1, items, words),
        "cues": (1, len(blueprint.operators), words),
    }
    places = ("words", "phrases", "samples", "parents")
    return {
        name: torch.tensor(np.ones(shape, np.int64 if name in places else np.float32))
        for name, shape in shapes.items()
    }
