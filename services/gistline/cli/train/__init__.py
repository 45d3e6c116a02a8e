"""`gistline train`."""

import typer

from gistline.cli.train import background, generator, ranker, stories, vectors

app = typer.Typer(no_args_is_help=True, help="Build models from your own data.")
for module in (background, generator, ranker, stories, vectors):
    app.add_typer(module.app)
