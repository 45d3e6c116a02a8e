"""A linear layer that multiplies in whole numbers, with ONNX Runtime. On a CPU that is faster than float32."""

import os

import numpy as np
import onnx
import torch
from torch import Tensor, nn

# Unless it finds this as it loads, ONNX Runtime keeps an id of the machine and reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

# Each row has a scale of its own, so what comes out for a text does not depend on the others in its batch.
_GRAPH = """
<ir_version: 10, opset_import: ["": 21, "com.microsoft": 1]>
linear (float[rows, inputs] x) => (float[rows, outputs] y)
<int64[1] across = {1}, float steps = {127}, float tiny = {1e-9}, float one = {1}, uint8 zero = {128}>
{
    sizes = Abs(x)
    peaks = ReduceMax(sizes, across)
    limits = Max(peaks, tiny)
    scales = Div(limits, steps)
    scaled = Div(x, scales)
    whole = QuantizeLinear(scaled, one, zero)
    products = com.microsoft.MatMulIntegerToFloat(whole, weights, one, weight_scales, zero)
    unbiased = Mul(products, scales)
    y = Add(unbiased, bias)
}
"""
_WEIGHT_STEPS = 63
"""With more, the sum of two products would overflow on a processor that has only AVX2."""


class Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weights = layer.weight.detach().numpy()
        scales = np.maximum(abs(weights).max(1), 1e-9) / _WEIGHT_STEPS
        whole = np.rint(weights / scales[:, None]).astype(np.int8).T
        arrays = {"weights": whole, "weight_scales": scales, "bias": layer.bias.detach().numpy()}
        model = onnx.parser.parse_model(_GRAPH)
        model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in arrays.items())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Gistline scales by processes.
        # Each layer would keep memory for its largest batch, and a plan for every size of batch.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def forward(self, rows: Tensor) -> Tensor:
        return torch.from_numpy(self._session.run(None, {"x": rows.numpy()})[0])
