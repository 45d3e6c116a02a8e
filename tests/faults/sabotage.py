"""`gistline serve SERVICE`, with faults that a file in GISTLINE_HOME switches on."""

import os
import signal
import sys
import threading
from pathlib import Path

POISON = "Zzyzx"


def patch(owner, name, switch, replacement):
    original = getattr(owner, name)

    def either(*arguments):
        is_on = Path(os.environ["GISTLINE_HOME"], switch).exists()
        return replacement(original, *arguments) if is_on else original(*arguments)

    setattr(owner, name, either)


def die_on_poison(original, *arguments):
    if POISON in repr(arguments):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments)


def ingest():
    from gistline.ingest.intake import Receipt
    from gistline.ingest.receiver import Receiver
    from gistline.ingest.revisions import Outcome
    from gistline.ingest.validation import validate

    def acknowledge_first(accept, receiver, records):
        threading.Timer(3, accept, (receiver, records)).start()
        return [Receipt(validate(record, receiver._settings), Outcome.NEW, 0) for record in records]

    patch(Receiver, "accept", "acknowledge-first", acknowledge_first)


def clusterer():
    from gistline.stories.grouping import Grouper

    patch(Grouper, "handle", "poison-clusterer", die_on_poison)


def extractor():
    from gistline.extractor import service

    patch(service, "extract", "poison-extractor", die_on_poison)


def miner():
    from gistline.miner import service

    patch(service, "mine_chains", "poison-miner", die_on_poison)


def summarizer():
    from gistline.checker.checker import Checker
    from gistline.summaries.engine import Summarizer

    patch(Checker, "check", "summarizer-errors", lambda *_: 1 / 0)
    patch(Summarizer, "summarize", "summarizer-errors", lambda *_: 1 / 0)


if __name__ == "__main__":
    from gistline.cli.main import main

    globals()[sys.argv[-1]]()
    main()
