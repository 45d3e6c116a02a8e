"""`gistline train`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistline.cli.console import err, out
from gistline.cli.input_report import Encoding, Files, InputReport
from gistline.domain.article import Article, Reject
from gistline.domain.errors import GistlineError
from gistline.languages import LANGUAGES, PackCode
from gistline.models.files import own_folder, write_table
from gistline.runtime.settings import Settings

if TYPE_CHECKING:
    from gistline.evaluation.examples import Example

app = typer.Typer(no_args_is_help=True, help="Build models from your own data.")

_FEWEST_ARTICLES = 200
Corpus = Annotated[list[Path], typer.Argument(help="JSON Lines of stories or pairs; may be gzipped.")]
LabelledFiles = Annotated[list[Path], typer.Argument(help="The JSON Lines that the labels point into.")]
_DEFAULT_OUT = "Default: the folder of your own models, which win over the shipped ones."
Folder = Annotated[Path | None, typer.Option("--out", file_okay=False, help=f"The folder to write to. {_DEFAULT_OUT}")]
File = Annotated[Path | None, typer.Option("--out", dir_okay=False, help=f"The file to write. {_DEFAULT_OUT}")]
_FEWEST_EXAMPLES = 20
_WORD_MODEL_STORIES = 1000


@app.command()
def background(
    files: Files,
    pairs: Annotated[list[Path] | None, typer.Option(help='A file of {"source", "target"} to count too.')] = None,
    folder: Folder = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Count how common each word is in your own articles. Salience, keywords and grouping weigh words by it.

    Give general news, thousands of articles if you can. Each language gets a file. Restart Gistline to use them.

    Example: gistline train background archive/
    """
    from gistline.evaluation.examples import read_examples
    from gistline.ingest.file_reader import read_files
    from gistline.lexicon.background import background_name
    from gistline.training.frequencies import Counts

    settings, input_report = Settings.from_environment(), InputReport()
    counts = {code: Counts(language) for code, language in LANGUAGES.items()}
    with err.status("Counting words"):
        for record in read_files(files, settings, encoding=encoding):
            if isinstance(record, Reject):
                input_report.note([record])
            elif isinstance(record, Article) and record.language in counts:
                counts[record.language].add(f"{record.title}\n{record.text}")
        for pair in (pair for path in pairs or () for pair in read_examples(path)):
            counts[pair.coverage.language].add(f"{pair.summary}\n{pair.coverage.documents[0].text}")
    if all(counted.documents < _FEWEST_ARTICLES for counted in counts.values()):
        raise GistlineError(f"A background needs at least {_FEWEST_ARTICLES} articles in one language. Give more.")
    for code, counted in counts.items():
        path = (folder or own_folder()) / background_name(code)
        if counted.documents >= _FEWEST_ARTICLES:
            write_table(path, counted.background())
            out.print(f"Wrote {path}, from {counted.documents:,} articles", soft_wrap=True)
        elif counted.documents:
            err.print(f"Wrote nothing for {code}: {counted.documents} articles are fewer than {_FEWEST_ARTICLES}.")
    input_report.close()


@app.command()
def block_pages(
    files: Annotated[list[Path], typer.Argument(help="JSON Lines of real news, with no such pages; may be gzipped.")],
    path: File = None,
) -> None:
    """Train the model that tells error, challenge, login and consent pages from news. Needs gistline[train].

    A line is {"title", "text"} or {"source", "target"}. The examples of such pages come with Gistline.

    Example: gistline train block-pages en.jsonl zh.jsonl
    """
    from gistline.boilerplate.classifier import CLASSIFIER_FILE

    path = _out_file(path, CLASSIFIER_FILE)
    with _needing_extra():
        from gistline.training.block_pages.fitting import train_classifier
        from gistline.training.block_pages.training_set import read_news

    with err.status("Training"):
        train_classifier([page for file in files for page in read_news(file)]).save(path)
    out.print(f"Wrote {path}", soft_wrap=True)


@app.command()
def generator(
    files: Corpus,
    language: Annotated[PackCode, typer.Option()],
    labels: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Learn from these labels, which point into the files.")
    ] = None,
    folder: Folder = None,
    epochs: Annotated[int, typer.Option(min=1, help="At most; it stops once validation no longer improves.")] = 30,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start from nothing, not from the shipped weights.")] = False,
) -> None:
    """Train Event-Pg on your own summaries, on a GPU if there is one. Repeat the command to resume.

    A line is a pair, {"source", "target"}, or a story, {"summary", "articles": [{"title", "text"}]}.
    Either may have an ISO "date". With --labels, the files are JSON Lines of articles.

    Example: gistline train generator stories.jsonl --language en
    """
    from gistline.summaries.writers.event_pg.storage import generator_name
    from gistline.training.generator.loop import best_epoch
    from gistline.training.generator.trainer import train_generator

    settings = Settings.from_environment()
    folder = _made(folder or own_folder())
    history = []
    with err.status("Parsing the examples") as status:
        for epoch in train_generator(
            files, language, settings, labels=labels, out=folder, epochs=epochs, seed=seed, fresh=fresh
        ):
            history.append(epoch)
            training = "" if epoch.training_loss is None else f", training loss {epoch.training_loss:.3f}"
            err.print(f"Epoch {epoch.number}: validation loss {epoch.validation_loss:.3f}{training}")
            status.update(f"Training epoch {epoch.number + 1}")
    if best := best_epoch(history).number:
        out.print(f"Epoch {best} was the best. Its weights are in {folder / generator_name(language)}", soft_wrap=True)
    else:
        out.print("No epoch beat the starting weights on validation, so none were written.")


@app.command()
def usage(files: Corpus, folder: Folder = None) -> None:
    """Rebuild the shipped tables of how editors use words. For contributors: it takes tens of thousands of headlines.

    Example: gistline train usage pairs.jsonl stories.jsonl --out tables
    """
    from gistline.evaluation.examples import stories_for_training
    from gistline.lexicon.usage import usage_name

    with _needing_extra():
        from gistline.training.usage_counts import count_usage, fit_models

    for language, examples in _by_language(files).items():
        with err.status(f"Counting the words of {len(examples):,} examples"):
            table = fit_models(count_usage(examples, language), stories_for_training(examples, _WORD_MODEL_STORIES))
        write_table(path := (folder or own_folder()) / usage_name(language), table)
        out.print(f"Wrote {path}", soft_wrap=True)


@app.command()
def checker(
    files: LabelledFiles,
    language: Annotated[PackCode, typer.Option()],
    labels: Annotated[Path, typer.Option(exists=True, file_okay=False, help="With chains/ and summaries/.")],
    folder: Folder = None,
) -> None:
    """Rebuild the checker, with the weights of chains and summaries. Needs gistline[train].

    It uses a GPU if there is one. Repeat the command to resume after the last finished round.

    Example: gistline train checker corpus/en-*.jsonl.gz --labels labels --language en
    """
    with _needing_extra():
        from gistline.training.checker.building import build_checker

    for path in build_checker(language, labels, files, _made(folder or own_folder()), err.print):
        out.print(f"Wrote {path}", soft_wrap=True)


@app.command()
def shortener(
    files: LabelledFiles,
    language: Annotated[PackCode, typer.Option()],
    labels: Annotated[Path, typer.Option(exists=True, file_okay=False, help="With summaries/ and shortener/.")],
    folder: Folder = None,
) -> None:
    """Rebuild the network that shortens titles. It uses a GPU if there is one.

    Example: gistline train shortener corpus/en-*.jsonl.gz --labels labels --language en
    """
    from gistline.training.shortener.building import build_shortener

    path = build_shortener(language, labels, files, _made(folder or own_folder()), err.print)
    out.print(f"Wrote {path}", soft_wrap=True)


@app.command()
def stories(
    files: Annotated[list[Path], typer.Argument(help="JSON Lines of labelled stories; may be gzipped.")],
    labels: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Also learn from these labelled pairs.")
    ] = None,
    stream: Annotated[list[Path] | None, typer.Option(help="The JSON Lines that the labels point into.")] = None,
    path: File = None,
) -> None:
    """Train the decision to join, start, merge or split stories. Needs gistline[train].

    A line is a story: {"summary", "articles": [{"title", "text"}]}, with an ISO "date" if it is known.
    With --labels, it also learns what makes a saga, and which articles are routine.

    Example: gistline train stories en.jsonl zh.jsonl
    """
    with _needing_extra():
        from gistline.training.stories.fitting import train_decision
        from gistline.training.stories.made_streams import made_streams
    from gistline.evaluation.examples import read_examples
    from gistline.stories.decision_file import DECISION_FILE, write_networks
    from gistline.training.archive import Archive
    from gistline.training.stories.labels import read_streams

    path = _out_file(path, DECISION_FILE)
    streams = list(made_streams([example for file in files for example in read_examples(file)]))
    streams += read_streams(labels, Archive(stream or [])) if labels else ()
    write_networks(path, train_decision(streams, err.print))
    out.print(f"Wrote {path}", soft_wrap=True)


@app.command()
def sections(
    files: LabelledFiles,
    labels: Annotated[Path, typer.Option(exists=True, file_okay=False, help="With a file for each language.")],
    path: File = None,
) -> None:
    """Train the classifier that gives each story its section. Needs gistline[train].

    Example: gistline train sections en.jsonl.gz zh.jsonl.gz --labels labels/sections
    """
    with _needing_extra():
        from gistline.training.sections import train_sections
    from gistline.sections.classifier_file import SECTIONS_FILE, write_classifier

    path = _out_file(path, SECTIONS_FILE)
    write_classifier(path, train_sections(labels, files, err.print))
    out.print(f"Wrote {path}", soft_wrap=True)


def _by_language(files: Sequence[Path]) -> "dict[str, list[Example]]":
    """The examples of each language, but for a stray few in a language that the files are not about."""
    from gistline.evaluation.examples import read_examples

    found = defaultdict(list)
    for path in files:
        for example in read_examples(path):
            found[example.coverage.language].append(example)
    least = max(_FEWEST_EXAMPLES, sum(map(len, found.values())) // 100)
    if enough := {language: examples for language, examples in found.items() if len(examples) >= least}:
        return enough
    raise GistlineError(f"Training needs at least {_FEWEST_EXAMPLES} examples in one language. Give more.")


def _out_file(given: Path | None, name: str) -> Path:
    return _made(given.parent) / given.name if given else _made(own_folder()) / name


def _made(folder: Path) -> Path:
    """Makes the folder, so that a wrong --out shows before the training and not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GistlineError(f"Cannot write to {folder}: {error.strerror}. Give another --out.") from error
    return folder


@contextmanager
def _needing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise GistlineError(f"{error.name} is missing. Run: pip install 'gistline[train]'") from error
