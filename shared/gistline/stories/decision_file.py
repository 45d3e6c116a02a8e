"""The file of the decisions' networks. A user's own may hold only some of them, and the shipped one has the rest."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from gistline.languages import LANGUAGES
from gistline.models.files import load, read, write
from gistline.models.hub import folder_name
from gistline.models.manifest import manifest
from gistline.stories.decision import Matcher
from gistline.stories.networks import Network

DECISION_FILE = "decision.safetensors"
STORY, SAGA = "story", "saga"


def kinds_name(language: str) -> str:
    return f"kinds of {folder_name(LANGUAGES[language].encoder)}"


def load_matcher(language: str) -> Matcher:
    networks = read(manifest()[DECISION_FILE].path, read_networks) | load(DECISION_FILE, read_networks)
    return Matcher(language=language, kinds=networks[kinds_name(language)], story=networks[STORY], saga=networks[SAGA])


def read_networks(path: Path) -> dict[str, Network]:
    arrays = load_file(path)
    names = {key.rpartition(".")[0] for key in arrays}
    return {name: Network(*(arrays[f"{name}.{part.name}"] for part in fields(Network))) for name in names}


def write_networks(path: Path, networks: Mapping[str, Network]) -> None:
    arrays = {f"{name}.{part}": array for name, one in networks.items() for part, array in asdict(one).items()}
    write(path, save({name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}))
