"""What Event-Pg's decoding costs, batched against one story at a time, and a GPU against the CPU if there is one.

    python benchmarks/generator.py LANGUAGE FILE...

The files are stories or pairs, as `gistline train generator` takes them.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch

from gistline.runtime.settings import Settings
from gistline.summaries.writers.event_pg.beam_search import Beam
from gistline.summaries.writers.event_pg.generator import Generator
from gistline.training.generator.trainer import make_dataset

STORIES = 1024


def timed(work: Callable[[], list[list[Beam]]], clock: Callable[[], float]) -> tuple[list[list[Beam]], float]:
    """The beams, and milliseconds a story."""
    start = clock()
    found = work()
    return found, 1000 * (clock() - start) / len(found)


def main(language: str, files: list[Path]) -> None:
    torch.set_num_threads(1)
    dataset = make_dataset(files, language, Settings.from_environment())
    graphs = [example.graph for example in dataset.validation[:STORIES]]
    cpu = Generator(Generator.load(language).network.cpu())
    cpu.generate(graphs[:8])
    expected, batched = timed(lambda: cpu.generate(graphs), time.process_time)
    _, single = timed(lambda: [cpu.generate([graph])[0] for graph in graphs[:100]], time.process_time)
    print(f"{language}, {len(graphs)} stories: {batched:.1f} CPU ms a story batched, {single:.1f} one at a time")
    if not torch.cuda.is_available():
        print("No CUDA device.")
        return

    gpu = Generator.load(language)
    gpu.generate(graphs)
    torch.cuda.reset_peak_memory_stats()
    found, cost = timed(lambda: gpu.generate(graphs * 4), time.perf_counter)
    pairs = [(dict(ours), dict(theirs)) for ours, theirs in zip(found, expected, strict=False)]
    same = sum(list(ours) == list(theirs) for ours, theirs in pairs)
    gap = max(abs(ours[text] - theirs[text]) for ours, theirs in pairs for text in ours.keys() & theirs.keys())
    print(f"{torch.cuda.get_device_name()}: {1000 / cost:.0f} stories a second, {batched / cost:.1f} times one thread")
    print(f"Peak GPU memory in tensors: {torch.cuda.max_memory_allocated() >> 20} MiB")
    print(f"The same beams in the same order as on the CPU: {same} of {len(pairs)}; log-probabilities within {gap:.0e}")


if __name__ == "__main__":
    main(sys.argv[1], [Path(file) for file in sys.argv[2:]])
