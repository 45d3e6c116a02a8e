"""The published encoders, which are too large to ship, and are fetched from Hugging Face on first use."""

from functools import partial
from pathlib import Path

from gistline.models.downloads import download
from gistline.models.files import find_own
from gistline.models.manifest import manifest

WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"

_REMEDY = "Run `gistline fetch` where huggingface.co can be reached, and copy that folder."


def folder_name(repository: str) -> str:
    """Also its name in the manifest."""
    return repository.partition("/")[2]


def hub_folder(repository: str) -> Path:
    name = folder_name(repository)
    return find_own(name) or download(name, partial(_fetch, repository), _REMEDY)


def _fetch(repository: str, scratch: Path) -> Path:
    from huggingface_hub import hf_hub_download

    name = folder_name(repository)
    for file in (TOKENIZER, WEIGHTS):
        hf_hub_download(repository, file, revision=manifest()[name].version, local_dir=scratch / name)
    return scratch / name
