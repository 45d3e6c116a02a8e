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
from gistline.models.networks import Network
from gistline.stories.decision import LOG_HOURS, SIGNALS, Matcher

DECISION_FILE = "decision.safetensors"
STORY, SAGA = "story", "saga"

_OLD_SIGNALS = {
    **{place: place for place in range(24)},
    **{24 + field: 40 + field for field in range(8)},
    **{32 + field: field for field in range(8)},
    **{7: 2, 15: 10, 31: 42, 40: 48, 41: 49, 42: 51, 43: 52, 44: 61},
    **{46: 25, 47: 24, 48: 16, 49: 17, 50: 18, 52: 37, 53: 36},
}
"""For each of the first release's signals that differs between two single articles, its place among today's."""
_OLD_CONSTANTS = {45: 1, 51: 1, 54: 0.2, 55: 0.2, 56: 0.2}


def kinds_name(language: str) -> str:
    return f"kinds of {folder_name(LANGUAGES[language].encoder)}"


def load_matcher(language: str) -> Matcher:
    networks = read(manifest()[DECISION_FILE].path, read_networks) | load(DECISION_FILE, read_networks)
    return Matcher(language=language, kinds=networks[kinds_name(language)], story=networks[STORY], saga=networks[SAGA])


def read_networks(path: Path) -> dict[str, Network]:
    arrays = load_file(path)
    if "hidden" in arrays:
        return {STORY: _from_first_release(Network(**arrays))}
    names = {key.rpartition(".")[0] for key in arrays}
    return {name: Network(*(arrays[f"{name}.{part.name}"] for part in fields(Network))) for name in names}


def _from_first_release(old: Network) -> Network:
    """Version 0.1.0's network read 57 signals, and a set term for time was added to its answer."""
    hidden = np.zeros((SIGNALS, len(old.hidden_bias) + 1), np.float32)
    np.add.at(hidden[:, :-1], list(_OLD_SIGNALS.values()), old.hidden[list(_OLD_SIGNALS)])
    bias = old.hidden_bias + np.array(list(_OLD_CONSTANTS.values())) @ old.hidden[list(_OLD_CONSTANTS)]
    hidden[LOG_HOURS, -1] = 1
    return Network(hidden, np.append(bias, -0.5), np.append(old.output, -4.6)[:, None], old.output_bias.reshape(1))


def write_networks(path: Path, networks: Mapping[str, Network]) -> None:
    arrays = {f"{name}.{part}": array for name, one in networks.items() for part, array in asdict(one).items()}
    write(path, save({name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}))
