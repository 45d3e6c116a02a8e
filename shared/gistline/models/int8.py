"""BERT for serving on a CPU, with no torch. ONNX Runtime multiplies in whole numbers, which is twice as fast."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx

from gistline.domain.arrays import Floats
from gistline.models.checkpoint import Checkpoint
from gistline.runtime.process import cores_to_use, return_freed_memory

# Unless it finds this as it loads, ONNX Runtime keeps an id of the machine and reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

# The steps of `bert.Layer`. `Linear` gives each token a scale of its own, since a few have far larger states.
# So have a few dimensions, which would leave the others few steps. `SplitLinear` multiplies those in floats.
_LAYER = """
<ir_version: 10, opset_import: ["": 21, "com.microsoft": 1, "own": 1]>
layer (float[tokens, width] states) => (float[tokens, width] result)
<int64[1] batch = {0}>
{
    projected = own.SplitLinear(states, attention_weight, attention_scale, attention_exact, outliers, ordinary)
    biased = Add(projected, attention_bias)
    batched = Unsqueeze(biased, batch)
    query, key, value = Split<axis = 2, num_outputs = 3>(batched)
    batch_attended = com.microsoft.MultiHeadAttention<num_heads = HEADS>(query, key, value)
    attended = Squeeze(batch_attended, batch)
    mixed = own.Linear(attended, mix_weight, mix_scale)
    middle = own.AddAndNorm(states, mixed, mix_bias, mix_norm_weight, mix_norm_bias)
    expanded = own.SplitLinear(middle, expand_weight, expand_scale, expand_exact, outliers, ordinary)
    active = com.microsoft.BiasGelu(expanded, expand_bias)
    contracted = own.Linear(active, contract_weight, contract_scale)
    result = own.AddAndNorm(middle, contracted, contract_bias, norm_weight, norm_bias)
}

<domain: "own", opset_import: ["": 21, "com.microsoft": 1]>
Linear (rows, weights, weight_scales) => (result)
{
    across = Constant<value_ints = [1]>()
    steps = Constant<value_float = 127.0>()
    one = Constant<value_float = 1.0>()
    zero = Constant<value = uint8 {128}>()
    tiny = Constant<value_float = 1e-9>()
    sizes = Abs(rows)
    peaks = ReduceMax<keepdims = 0>(sizes, across)
    limits = Max(peaks, tiny)
    scales = Div(limits, steps)
    count = Shape(scales)
    zeros = Expand(zero, count)
    whole = QuantizeLinear<axis = 0>(rows, scales, zeros)
    products = com.microsoft.MatMulIntegerToFloat(whole, weights, one, weight_scales, zero)
    column = Unsqueeze(scales, across)
    result = Mul(products, column)
}

<domain: "own", opset_import: ["": 21, "own": 1]>
SplitLinear (rows, weights, weight_scales, exact_weights, outliers, ordinary) => (result)
{
    small = Mul(rows, ordinary)
    rough = own.Linear(small, weights, weight_scales)
    large = Gather<axis = 1>(rows, outliers)
    result = Gemm(large, exact_weights, rough)
}

<domain: "own", opset_import: ["": 21]>
AddAndNorm (states, change, change_bias, weight, bias) => (result)
{
    biased = Add(change, change_bias)
    total = Add(states, biased)
    result = LayerNormalization<epsilon = 1e-12>(total, weight, bias)
}
"""
_OUTLIERS = 12
_WEIGHT_STEPS = 63
"""With more, the sum of two products would overflow on a processor that has only AVX2."""


class Int8Layers:
    def __init__(self, layers: Iterable[Mapping[str, Floats]], heads: int) -> None:
        self._sessions, self._threads = [_session(weights, heads) for weights in layers], cores_to_use()
        return_freed_memory()

    def __call__(self, texts: Sequence[Floats], kept: Collection[int] = ()) -> list[Floats]:
        """Each text's states after the `kept` layers, which count from 1, side by side. By default, after the last.

        The texts are dealt out to a thread for each core, so they are done soonest if they come in order of length.
        """
        results, threads = list(texts), max(min(self._threads, len(texts)), 1)

        def work(first: int) -> None:
            results[first::threads] = self._run(texts[first::threads], kept or [len(self._sessions)])

        with ThreadPoolExecutor(threads) as pool:
            others = pool.map(work, range(1, threads))
            work(0)
            list(others)
        return results

    def _run(self, texts: Sequence[Floats], kept: Collection[int]) -> list[Floats]:
        """Each text is read alone, so it needs no padding and cannot depend on the others.

        That is as fast as a batch, because a layer's weights stay in the processor's cache meanwhile.
        """
        wanted = []
        for number, session in enumerate(self._sessions, 1):
            texts = [session.run(None, {"states": states})[0] for states in texts]
            if number in kept:
                wanted.append(texts)
        return [np.hstack(own) for own in zip(*wanted, strict=True)]


class Int8Bert:
    """A published encoder. Its word embeddings stay on disk, since a language uses few of them."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self._embeddings, shape = checkpoint, checkpoint.embeddings(), checkpoint.shape
        self._layers = Int8Layers(map(checkpoint.layer, range(shape.layers)), shape.heads)

    def read(self, texts: Sequence[Sequence[int]], kept: Collection[int] = ()) -> list[Floats]:
        """For each text, a row for each token. `kept` is as for `Int8Layers`."""
        return self._layers(list(map(self._embed, texts)), kept)

    def _embed(self, tokens: Sequence[int]) -> Floats:
        weights = self._embeddings
        rows = self._checkpoint.words(tokens) + weights["positions.weight"][: len(tokens)] + weights["parts.weight"][0]
        rows = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + 1e-12)
        states: Floats = rows * weights["norm.weight"] + weights["norm.bias"]
        return states


def _session(weights: Mapping[str, Floats], heads: int) -> onnxruntime.InferenceSession:
    model = onnx.parser.parse_model(_LAYER.replace("HEADS", str(heads)))
    for name, array in _quantized(weights).items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(array, name.replace(".", "_")))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Each layer would keep memory for its longest text, and a plan for every length.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # The steps that it would fuse are slower fused.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    session._model_bytes = None  # It would keep this second copy of the weights.
    return session


def _quantized(weights: Mapping[str, Floats]) -> dict[str, np.ndarray]:
    """The constants of `_LAYER`. The outlying dimensions of the states show in the weights of the norms."""
    norms = np.array([array for name, array in weights.items() if "norm" in name])
    oddness = abs(norms - np.median(norms, 1, keepdims=True)) / (norms.std(1, keepdims=True) + 1e-9)
    outliers, ordinary = oddness.sum(0).argsort()[-_OUTLIERS:], np.ones_like(norms[0])
    ordinary[outliers] = 0
    arrays: dict[str, np.ndarray] = {**weights, "outliers": outliers, "ordinary": ordinary}
    for part in ("attention", "mix", "expand", "contract"):
        matrix = weights[f"{part}.weight"]
        if part in ("attention", "expand"):
            arrays[f"{part}.exact"], matrix = matrix[:, outliers].T, matrix * ordinary
        arrays[f"{part}.scale"] = scales = np.maximum(abs(matrix).max(1), 1e-9) / _WEIGHT_STEPS
        arrays[f"{part}.weight"] = np.rint(matrix / scales[:, None]).astype(np.int8).T
    return arrays
