"""`gistline evaluate chains`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from gistline.cli.console import out
from gistline.cli.intake import Account, Encoding, Files, progress_bars
from gistline.cli.summarize import read_groups
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings

app = typer.Typer()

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
    from gistline.pipeline.grouped import summarize_groups

    settings, account, references = Settings.from_environment(), Account(), read_references(gold)
    hypernyms = WordNet(wordnet or _DEBIAN_WORDNET) if wordnet or _DEBIAN_WORDNET.is_dir() else None
    groups = read_groups(files, settings, account, encoding=encoding)
    groups = {name: articles for name, articles in groups.items() if name in references}
    if not groups:
        raise GistlineError(f"No article has a `group` that {gold} names.")
    with progress_bars() as progress:
        stories = progress.track(summarize_groups(groups, settings), len(groups), description="Mining stories")
        mined = {story.group: story.chain for story in stories}
    figures = {"strings": mean_erouge(mined, references)}
    if hypernyms:
        figures["hypernyms"] = mean_erouge(mined, references, hypernyms.alike)
    if as_json:
        print(json.dumps(figures))
    else:
        out.print(" " * 16 + "".join(f"{standard:>11}" for standard in figures))
        for name in figures["strings"]:
            out.print(f"{name:<16}" + "".join(f"{scores[name]:>11}" for scores in figures.values()))
    account.close()
