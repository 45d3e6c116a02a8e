"""`gistline evaluate`."""

import typer

from gistline.cli.evaluate import chains, stories, summaries

app = typer.Typer(no_args_is_help=True, help="Measure quality on your own labelled files.")
for module in (chains, stories, summaries):
    app.add_typer(module.app)
