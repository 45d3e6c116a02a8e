"""Finds a spaCy model, and fetches it on first use."""

import importlib.util
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from gistline.models.downloads import download
from gistline.models.files import find_own


def spacy_model(name: str) -> Path:
    """The folder of a model such as `en_core_web_sm-3.8.0`, which is fetched if need be."""
    remedy = f"Run `{sys.executable} -m spacy download {name.partition('-')[0]}`."
    return find_spacy_model(name) or download(name, partial(_fetch, name), remedy)


def find_spacy_model(name: str) -> Path | None:
    """The user's, else one that was fetched, else an installed package's."""
    if folder := find_own(name):
        return folder
    spec = importlib.util.find_spec(name.partition("-")[0])
    return installed if spec and spec.origin and (installed := Path(spec.origin).with_name(name)).exists() else None


def _fetch(name: str, scratch: Path) -> Path:
    if shutil.which("micromamba"):
        package = f"spacy-model-{name.replace('-', '=')}"
        command = ["micromamba", "create", "-y", "--no-deps", "-c", "conda-forge", package, "-p"]
    else:
        command = [sys.executable, "-m", "spacy", "download", "-d", name, "--no-deps", "--target"]
    if subprocess.run([*command, scratch / "model"], capture_output=True, timeout=900).returncode:
        raise OSError(f"{Path(command[0]).name} could not download it")
    return next(scratch.rglob(f"{name}/config.cfg")).parent
