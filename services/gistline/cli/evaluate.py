"""`gistline evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.table import Table

from gistline.cli.console import err, out
from gistline.cli.input_report import Encoding, Files, InputReport
from gistline.cli.summarize import mine_groups, read_groups
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings

app = typer.Typer(no_args_is_help=True, help="Measure quality on your own labelled files.")

_DEBIAN_WORDNET = Path("/usr/share/wordnet")


@app.command()
def chains(
    files: Files,
    gold: Annotated[Path, typer.Option(help='A JSON list of {"group", "chain": [{"text", "action"}, ...]}.')],
    wordnet: Annotated[
        Path | None, typer.Option(help=f"WordNet's dict folder. Default: {_DEBIAN_WORDNET}, if it is there.")
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Mine grouped articles as `summarize` would, and score the chains by ERouge-1, 2 and L.

    Events are compared by their verbs and by all their words: as strings, and with WordNet's hypernyms allowed.

    Example: gistline evaluate chains grouped.jsonl --gold chains.json
    """
    from gistline.evaluation.erouge import mean_erouge, read_references
    from gistline.evaluation.wordnet import WordNet

    settings, input_report, references = Settings.from_environment(), InputReport(), read_references(gold)
    hypernyms = WordNet(wordnet or _DEBIAN_WORDNET) if wordnet or _DEBIAN_WORDNET.is_dir() else None
    groups = read_groups(files, settings, input_report, encoding=encoding)
    groups = {name: articles for name, articles in groups.items() if name in references}
    if not groups:
        raise GistlineError(f"No article has a `group` that {gold} names.")
    stories = mine_groups(groups, settings, input_report)
    mined, languages = {one.group: one.chain for one in stories}, {one.group: one.language for one in stories}
    figures = {"strings": mean_erouge(mined, references, languages)}
    if hypernyms:
        figures["hypernyms"] = mean_erouge(mined, references, languages, hypernyms.alike)
    if as_json:
        print(json.dumps(figures))
    else:
        out.print(" " * 16 + "".join(f"{standard:>11}" for standard in figures))
        for name in figures["strings"]:
            out.print(f"{name:<16}" + "".join(f"{scores[name]:>11}" for scores in figures.values()))
    input_report.close()


@app.command()
def stories(
    files: Files,
    gold: Annotated[
        Path | None, typer.Option(help='A JSON list of {"articles": [ID, ...]}, in place of `group` fields.')
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Group labelled articles as `run` would, and score the stories by B-cubed, in order and shuffled. No database.

    Each article's `group` field names its true story. Articles without one are clustered, but not scored.

    Example: gistline evaluate stories labelled.jsonl
    """
    from gistline.domain.language_codes import is_language
    from gistline.evaluation.bcubed import evaluate_stories, labelled_by
    from gistline.ingest.file_reader import read_files
    from gistline.ingest.revisions import revise_all

    articles, rejects = revise_all(read_files(files, Settings.from_environment(), encoding=encoding))
    input_report = InputReport()
    input_report.note(rejects, [article for article in articles if not is_language(article.language)])
    figures = evaluate_stories(labelled_by(gold, articles) if gold else articles)
    if as_json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            out.print(f"{name:<20}{value:>8}")
    input_report.close()


@app.command()
def summaries(
    files: Annotated[list[Path], typer.Argument(help="JSON Lines of stories or pairs; with --answers, of articles.")],
    answers: Annotated[Path | None, typer.Option(help='A JSON list of {"group", "summary"}.')] = None,
    untitled: Annotated[bool, typer.Option("--untitled", help="Hide the titles.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each language.")] = False,
) -> None:
    """Score Gistline's summaries against your own: ROUGE-1, 2 and L, as F1 out of 100.

    A line is a story, {"summary", "articles": [{"title", "text"}]}, or a pair, {"source", "target"}.

    Example: gistline evaluate summaries stories.jsonl
    """
    from gistline.checker.checker import Checker
    from gistline.evaluation import examples as labelled
    from gistline.evaluation.proposals import proposals_of
    from gistline.evaluation.rouge import mean_rouge
    from gistline.summaries.engine import Summarizer

    settings, input_report = Settings.from_environment(), InputReport()
    if answers:
        examples = labelled.answered_groups(read_groups(files, settings, input_report), answers)
    else:
        examples = [example for path in files for example in labelled.read_examples(path)]
    if not examples:
        raise GistlineError("There is no story to score. Give a file with at least one.")
    table = Table("Language", "Stories", "ROUGE-1", "ROUGE-2", "ROUGE-L", box=None)
    for language in sorted({example.coverage.language for example in examples}):
        own = [labelled.untitled(one) if untitled else one for one in examples if one.coverage.language == language]
        with err.status(f"Summarising {len(own):,} stories"):
            chosen = Summarizer(Checker()).summarize(proposals_of(own, settings))
        scores = mean_rouge([summary.text for summary in chosen], [example.summary for example in own])
        table.add_row(language, f"{len(own):,}", *map(str, scores))
        if as_json:
            typer.echo(msgspec.json.encode({"language": language, "stories": len(own), **scores._asdict()}))
    if not as_json:
        out.print(table)
    input_report.close()
