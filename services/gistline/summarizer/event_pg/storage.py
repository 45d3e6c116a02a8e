"""A network on disk: half-precision safetensors, with the vocabulary in the header."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from gistline.domain.errors import GistlineError
from gistline.summarizer.event_pg.network import EventPg
from gistline.summarizer.event_pg.vocabulary import Vocabulary

SHIPPED = Path(__file__).with_name("weights")
Header = TypeVar("Header")


class _Header(msgspec.Struct):
    language: str
    forms: list[str]
    spoken: int


def weights_path(folder: Path, language: str) -> Path:
    return folder / f"generator-{language}.safetensors"


def save_network(network: EventPg, folder: Path) -> None:
    vocabulary = network.vocabulary
    header = _Header(vocabulary.language, list(vocabulary.forms), vocabulary.spoken)
    tensors = {name: tensor.half() for name, tensor in network.state_dict().items()}
    write_tensors(weights_path(folder, vocabulary.language), tensors, header)


def load_network(folder: Path, language: str) -> EventPg:
    """On the CPU, in single precision, ready to decode."""
    path = weights_path(folder, language)
    try:
        tensors, header = read_tensors(path, _Header)
        if header.language != language:
            raise ValueError(f"it is for {header.language}")
        network = EventPg(Vocabulary(language, header.forms, header.spoken))
        network.load_state_dict(tensors)
    except (ValueError, RuntimeError) as error:
        raise GistlineError(f"{path} is not a generator for {language}. Remove it, or train it again.") from error
    return network.eval()


def write_tensors(path: Path, tensors: Mapping[str, Tensor], header: object) -> None:
    """A reader, or a run that is killed, never meets half a file."""
    metadata = {"header": msgspec.json.encode(header).decode()}
    content = save({name: tensor.cpu() for name, tensor in tensors.items()}, metadata)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


def read_tensors(path: Path, header_type: type[Header]) -> tuple[dict[str, Tensor], Header]:
    try:
        with safe_open(path, "pt") as file:
            header = msgspec.json.decode((file.metadata() or {}).get("header", ""), type=header_type)
            return {name: file.get_tensor(name) for name in file.keys()}, header  # noqa: SIM118
    except (OSError, SafetensorError, msgspec.DecodeError) as error:
        raise GistlineError(f"Cannot read {path}: {error}. Remove it, or train it again.") from error
