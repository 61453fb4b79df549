"""Opens ONNX graphs."""

import os
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

import onnxruntime

Arrays = Mapping[str, NDArray[Any]]


class Session:
    """One graph on one thread: a question is too small to share out, and its result must not vary."""

    def __init__(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        # The last level is for convolutions, and only makes a graph slower to open.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.enable_mem_pattern = False  # it would keep a plan for every shape of question
        options.enable_cpu_mem_arena = False  # the system's allocator is quicker for arrays this small
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self.shapes: dict[str, list[int | str]] = {
            given.name: given.shape for given in self._session.get_inputs()
        }
        """Of each input. An axis that varies has a name for its size."""
        self._outputs = [given.name for given in self._session.get_outputs()]

    def __call__(self, inputs: Arrays) -> dict[str, NDArray[Any]]:
        """The exporter leaves out inputs that a graph does not use, so any extra ones are ignored."""
        results = self._session.run(self._outputs, {name: inputs[name] for name in self.shapes})
        return dict(zip(self._outputs, results, strict=True))
