"""`gistline up`, `serve` and `fetch`."""

from importlib import import_module
from typing import Annotated, Literal

import typer

from gistline.cli.console import complain
from gistline.languages import LANGUAGES, PackCode
from gistline.runtime.logs import configure_logs
from gistline.runtime.settings import Settings
from gistline.runtime.shutdown import stop_signal, stop_with_parent
from gistline.runtime.system import announce, open_database

app = typer.Typer()


@app.command()
def up() -> None:
    """Run every service on this machine, each as its own process, until Ctrl-C or SIGTERM.

    Example: GISTLINE_WEB_PORT=8080 gistline up
    """
    from gistline.pipeline.supervisor import sole_system, supervise

    settings, stop = Settings.from_environment(), stop_signal()
    configure_logs("up")
    announce("up")
    with sole_system(settings), open_database(settings):
        host = f"[{settings.web_host}]" if ":" in settings.web_host else settings.web_host
        complain(f"Gistline is starting at http://{host}:{settings.web_port}/")
        complain("Send it articles with `gistline feeds add URL` or `gistline publish FILE`. Ctrl-C stops it.")
        supervise(settings, stop)


@app.command()
def serve(
    service: Literal["ingest", "clusterer", "extractor", "miner", "summarizer", "web", "feeds"],
    supervised: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run one service, as a container does.

    Example: gistline serve extractor
    """
    from gistline.pipeline import services

    if supervised:
        stop_with_parent()
    services.serve(service, Settings.from_environment())


@app.command()
def fetch(
    language: Annotated[
        list[PackCode] | None, typer.Option(help="Only this pack's. Languages with no pack use the encoder of zh.")
    ] = None,
) -> None:
    """Download the parsers and encoders now and not on first use, as for an image or a machine with no internet.

    Example: GISTLINE_MODEL_DIR=/opt/models gistline fetch
    """
    from gistline.models.hub import hub_folder
    from gistline.parsing import load_parser

    settings = Settings.from_environment()
    for code in language or LANGUAGES:
        load_parser(code, settings)
        for repository in filter(None, (LANGUAGES[code].encoder, LANGUAGES[code].shortener_base)):
            hub_folder(repository)
    import_module("gistline.stories.grouping")  # Its loops are compiled once, on the first import.
