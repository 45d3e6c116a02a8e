"""`gistline evaluate`."""

import importlib
import pkgutil

import typer

app = typer.Typer(no_args_is_help=True, help="Measure quality on your own labelled files.")
for module in pkgutil.iter_modules(__path__):
    app.add_typer(importlib.import_module(f"{__name__}.{module.name}").app)
