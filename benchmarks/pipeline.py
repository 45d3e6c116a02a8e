"""The whole pipeline against BERTopic, and through each way of running it, on one file. Linux only.

    python benchmarks/pipeline.py news.jsonl.gz --articles 2000

BERTopic is installed on first use into an environment of its own, and uses its default encoder for the file's language.
Its time is `fit` alone, warm, while `run` is a whole command from a cold start on an empty home. The figures for
BERTopic, `run` and `up` are medians of `--runs`.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

import psycopg2

from gistline.client import Client
from gistline.clusterer.service import Clusterer
from gistline.ingest.file_reader import read_files
from gistline.ingest.intake import store_all
from gistline.runtime.process import tune_process
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import monitoring

GISTLINE = str(Path(sys.executable).with_name("gistline"))
ROOT = Path(__file__).parent.parent
TRICKLE_ARTICLES, TRICKLE_SECONDS, PATIENCE_SECONDS = 600, 60, 120
PROGRESS = """
    select article.id, story.id as story, story.version, result.version as mined
    from article left join membership on article_key = key left join story on story.id = story_id
    left join result on result.story_id = story.id and summary_method <> 'fallback'
    where hashtext(article.id) = any(array(select hashtext(unnest(%s::text[])))) and not retracted
        and not exists (select from arrival where article_key = key)"""


class Bench:
    def __init__(self, articles, folder, runs):
        self.articles, self.folder, self.runs = articles, folder, runs
        self.file = self.write("all", articles)

    def write(self, name, articles):
        path = self.folder / f"{name}.jsonl"
        path.write_text("".join(f"{json.dumps(article, default=str)}\n" for article in articles))
        return path

    def new_home(self):
        os.environ |= {"GISTLINE_HOME": tempfile.mkdtemp(dir=self.folder), "GISTLINE_WEB_PORT": "0"}
        return Settings.from_environment()

    def rate(self, label, seconds, note=""):
        print(f"{label:26} {len(self.articles) / seconds:7.1f} articles/s  {note}", flush=True)
        return seconds


def timed(*arguments):
    started = time.perf_counter()
    done = subprocess.run([GISTLINE, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started, done.stdout


@contextmanager
def peak_memory(settings):
    """The highest summed proportional set size, in GB, of this process's descendants and the home's Postgres."""
    peak, done = [0.0], threading.Event()

    def family(pid):
        children = [
            pid for task in Path(f"/proc/{pid}/task").iterdir() for pid in (task / "children").read_text().split()
        ]
        return [pid, *(member for child in children for member in family(child))]

    def watch():
        while not done.wait(3):  # A look costs 50 ms of the cores that are being measured.
            with suppress(OSError, IndexError):
                postmaster = (settings.home / "postgres/data/postmaster.pid").read_text().split()[0]
                rollups = [Path(f"/proc/{pid}/smaps_rollup") for pid in family(os.getpid())[1:] + family(postmaster)]
                peak[0] = max(
                    peak[0], sum(int(path.read_text().split("Pss:")[1].split()[0]) for path in rollups) / 2**20
                )

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peak
    finally:
        done.set()


@contextmanager
def system_up(bench):
    """`gistline up`, with every model loaded."""
    settings = bench.new_home()
    with subprocess.Popen([GISTLINE, "up"], stderr=subprocess.DEVNULL) as process:
        try:
            timed("publish", ROOT / "samples/invented-news.jsonl", "--wait")
            yield settings
        finally:
            process.terminate()


def bertopic(bench, environment, language):
    python = environment / "bin/python"
    if not list(environment.glob("lib/*/site-packages/bertopic")):
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "torch==2.13.0", "bertopic"], check=True)
    threads = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [python, "-P", ROOT / "benchmarks/bertopic_rate.py", bench.file, language, str(bench.runs)]
    times = subprocess.check_output(command, env=threads).splitlines()[-1].split()
    return bench.rate("BERTopic, median", statistics.median(bench.rate("BERTopic", float(one)) for one in times))


def run(bench):
    """The median seconds, the most memory, and the stories."""
    times, peaks, found = zip(*(run_once(bench) for _ in range(bench.runs)), strict=True)
    return bench.rate("run, median", statistics.median(times)), max(peaks), found[0]


def run_once(bench):
    with peak_memory(bench.new_home()) as peak:
        seconds, output = timed("run", bench.file, "--json")
    stories = [json.loads(line) for line in output.splitlines()]
    several, chains = sum(len(s["articles"]) > 1 for s in stories), sum(bool(s["chain"]) for s in stories)
    bench.rate(
        "run", seconds, f"{peak[0]:.2f} GB; {len(stories)} stories, {several} of several articles, {chains} chains"
    )
    return seconds, peak[0], stories


def clustering(bench):
    settings = bench.new_home()
    with open_database(settings) as database, closing(Clusterer(database)) as clusterer:
        list(store_all(database, read_files([bench.file], settings)))
        started = time.perf_counter()
        while clusterer.step():
            pass
        return bench.rate("clustering alone", time.perf_counter() - started)


def through_up(bench):
    """The median articles a second."""
    rates, slowest = map(statistics.median, zip(*(up_once(bench) for _ in range(bench.runs)), strict=True))
    print(f"{'up, median':26} {rates:7.1f} articles/s  95th percentile at half that: {slowest:.2f} s")
    return rates


def up_once(bench):
    """A burst gives the top rate. The last articles then come singly at half of it, and join the burst's stories."""
    start = len(bench.articles) - min(len(bench.articles) // 4, TRICKLE_ARTICLES)
    with system_up(bench) as settings, peak_memory(settings) as peak:
        rate = start / timed("publish", bench.write("burst", bench.articles[:start]), "--wait")[0]
        waits = sorted(latencies(bench.articles[start:][: int(rate / 2 * TRICKLE_SECONDS)], rate / 2, settings))
        trending = statistics.median(timed("trending")[0] for _ in range(5))
    median, slowest = (waits[math.ceil(share * len(waits)) - 1] for share in (0.5, 0.95))
    print(
        f"{'up':26} {rate:7.1f} articles/s  {peak[0]:.2f} GB; trending takes {trending:.2f} s; from publishing to "
        f"summary, of {len(waits)}: median {median:.2f} s, 95th percentile {slowest:.2f} s",
        flush=True,
    )
    return rate, slowest


def latencies(articles, rate, settings):
    """From when each article is due until its story has a checked summary of a version that holds it.

    One that never gets it waits for ever. One that is refused, or that is no news, does not count.
    """
    started, wanted, waits = time.perf_counter(), {}, []
    due = {article["id"]: started + number / rate for number, article in enumerate(articles)}
    deadline = max(due.values()) + PATIENCE_SECONDS

    def publish():
        with Client() as client:
            for number, article in enumerate(articles):
                time.sleep(max(started + number / rate - time.perf_counter(), 0))
                if client.publish([article])[0].outcome != "new":
                    due.pop(article["id"], None)

    with open_database(settings) as database, ThreadPoolExecutor() as pool:
        publishing = pool.submit(publish)
        while due and time.perf_counter() < deadline:
            time.sleep(0.05)
            with database.transaction() as cursor:
                cursor.execute(PROGRESS, ([id for id, at in list(due.items()) if at < time.perf_counter()],))
                for id, story, version, mined in cursor.fetchall():
                    if story is None:
                        due.pop(id, None)
                    elif wanted.setdefault((id, story), version) <= (mined or 0) and id in due:
                        waits.append(time.perf_counter() - due.pop(id))
        publishing.result()
    return waits + [math.inf] * len(due)


def extractors(bench, count):
    """Stories a second, from when all the workers have loaded their models."""
    settings = bench.new_home()
    with open_database(settings) as database:
        list(store_all(database, read_files([bench.file], settings)))
        with closing(Clusterer(database)) as clusterer:
            while clusterer.step():
                pass
        with closing(psycopg2.connect(database.url)) as gate:
            gate.cursor().execute("lock table gistline.job")
            command = [GISTLINE, "serve", "extractor"]
            workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(count)]
            while _ask(database, "select count(*) from pg_locks where not granted") < count:
                time.sleep(0.1)
        started = time.perf_counter()
        while any(backlog.waiting for backlog in monitoring.backlogs(database) if backlog.stage == "extractor"):
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        for worker in workers:
            worker.terminate()
            worker.wait()
    return bench.rate(f"{count} extractor{'s' * (count > 1)}", seconds)


def _ask(database, query):
    with database.transaction() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def summarize(bench, stories):
    small = set(min(stories, key=lambda story: abs(len(story["articles"]) - 4))["articles"])
    for label, articles in (
        ("small", [a for a in bench.articles if a["id"] in small]),
        ("large", bench.articles[:2000]),
    ):
        seconds, _ = timed(
            "summarize", bench.write(label, [article | {"group": "one"} for article in articles]), "--json"
        )
        print(f"summarize one story of {len(articles)} articles, cold: {seconds:.1f} s")
    groups = {id: story["id"] for story in stories for id in story["articles"]}
    grouped = [article | {"group": groups[article["id"]]} for article in bench.articles if article["id"] in groups]
    bench.rate("summarize, run's stories", timed("summarize", bench.write("grouped", grouped), "--json")[0])


def main():
    parts = ("bertopic", "clustering", "up", "extractors", "summarize", "growth")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--articles", type=int, help="only the first so many")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts, help="what to compare with `run`")
    parser.add_argument("--bertopic", type=Path, default=ROOT / "build/bertopic", help="BERTopic's environment")
    options = parser.parse_args()
    for name in ("GISTLINE_DATABASE_URL", "GISTLINE_BROKER_URL", "GISTLINE_INGEST_ADDRESS"):
        os.environ.pop(name, None)
    fields = ("id", "title", "text", "source", "url", "published_at")
    records = [one for one in islice(read_files([options.file], Settings()), options.articles) if hasattr(one, "text")]
    articles = [{name: getattr(record, name) for name in fields} for record in records]
    language = statistics.mode(record.language for record in records)

    with tempfile.TemporaryDirectory() as folder:
        bench, ratios = Bench(articles, Path(folder), options.runs), {}
        whole, memory, stories = run(bench)
        theirs = bertopic(bench, options.bertopic, language) if "bertopic" in options.parts else None
        alone = clustering(bench) if "clustering" in options.parts else None
        if theirs:
            ratios["run against BERTopic"] = theirs / whole
        if theirs and alone:
            ratios["clustering against BERTopic"] = theirs / alone
        if "up" in options.parts:
            ratios["up against run"] = through_up(bench) / (len(articles) / whole)
        if "extractors" in options.parts:
            ratios["two extractors against one"] = extractors(bench, 1) / extractors(bench, 2)
        if "summarize" in options.parts:
            summarize(bench, stories)
        if "growth" in options.parts:
            tenth = articles[: len(articles) // 10]
            seconds, tenth_memory, _ = run(Bench(tenth, Path(folder), options.runs))
            ratios["time an article, all against the first tenth"] = whole / len(articles) / (seconds / len(tenth))
            ratios["memory, all against the first tenth"] = memory / tenth_memory
    for label, ratio in ratios.items():
        print(f"{label}: {ratio:.2f}")


if __name__ == "__main__":
    tune_process()
    main()
