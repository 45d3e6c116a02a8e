"""What the workers' server does before it forks. No other process may import this."""

import atexit
import gc
import os
import signal
from importlib import import_module

from gistline.runtime.process import tune_process

signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command ends its workers itself.
tune_process()
gc.disable()
for module in ("clusterer.service", "extractor.service", "extractor.parsers.spacy_parser", "miner.service"):
    import_module(f"gistline.{module}")
import_module("gistline.summarizer.event_pg.generator")
gc.freeze()  # A collection would write to every object, and so copy the pages that the workers share.
gc.enable()
atexit.register(os._exit, 0)  # It has nothing to save, and whoever reads the command's output waits for it to end.
