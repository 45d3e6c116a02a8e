import dataclasses
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from gistline.boilerplate.classifier import classifier
from gistline.chains.weights import chain_weights
from gistline.checker.checker import Checker
from gistline.domain.errors import ModelError
from gistline.lexicon.background import background
from gistline.lexicon.usage import usage
from gistline.models import files
from gistline.models.downloads import download
from gistline.models.manifest import checksum, manifest, shipped_folders
from gistline.sections.classifier_file import load_classifier
from gistline.stories.decision_file import load_matcher
from gistline.summaries.signals import summary_weights
from gistline.summaries.writers.event_pg.generator import Generator

ROOT = Path(__file__).parents[3]
SHIPPED = {name: entry for name, entry in manifest().items() if isinstance(entry.sha256, str)}
LOADERS = {
    "background-en.json.gz": lambda: background.__wrapped__("en"),
    "usage-zh.json.gz": lambda: usage.__wrapped__("zh"),
    "checker-zh.safetensors": Checker,
    "chains-en.json": lambda: chain_weights.__wrapped__("en"),
    "summaries-zh.json": lambda: summary_weights.__wrapped__("zh"),
    "generator-en.safetensors": lambda: Generator.load("en"),
    "decision.safetensors": lambda: load_matcher("en"),
    "sections.safetensors": load_classifier.__wrapped__,
    "block_pages.safetensors": classifier.__wrapped__,
}


def test_the_manifest_and_the_shipped_files_agree():
    found = {path for folder in shipped_folders() for path in folder.iterdir() if path.is_file()}
    found = {path for path in found if path.suffix not in (".py", ".md", ".toml")}
    for pattern in ("*.safetensors", "*.gz", "*.onnx", "*.npz", "*.pt"):
        found |= {*(ROOT / "shared").rglob(pattern), *(ROOT / "services").rglob(pattern)}
    assert {path: checksum(path) for path in found} == {entry.path: entry.sha256 for entry in SHIPPED.values()}


def test_no_name_is_listed_twice():
    parts = [part for folder in shipped_folders() for part in folder.glob("manifest.toml")]
    assert [name for part in parts for name in tomllib.loads(part.read_text())] == list(manifest())


def test_the_shipped_files_stay_under_80_megabytes():
    assert sum(entry.path.stat().st_size for entry in SHIPPED.values()) < 80e6


@pytest.mark.parametrize("name", LOADERS)
def test_a_users_own_file_wins_and_a_damaged_one_is_named(name, own_models):
    content = manifest()[name].path.read_bytes()
    (own_models / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(ModelError, match=re.escape(f"Cannot read {own_models / name}")):
        LOADERS[name]()
    (own_models / name).write_bytes(content)
    assert LOADERS[name]()


@pytest.mark.parametrize("name", ["decision.safetensors", "en_core_web_sm-3.8.0"])
def test_a_users_own_model_has_a_version_of_its_own(name, own_models):
    entry = manifest()[name]
    parts = [own_models / name] if name in SHIPPED else [own_models / name / file for file in entry.sha256]
    versions = [files.version.__wrapped__(name)]
    for content in (b"one", b"two", b"one"):
        for part in parts:
            files.write(part, content)
        versions.append(files.version.__wrapped__(name))
    assert versions[0] == entry.version and versions[1] == versions[3] and len(set(versions)) == 3


def test_a_copy_of_a_shipped_file_has_its_version(own_models):
    entry = manifest()["decision.safetensors"]
    shutil.copy(entry.path, own_models)
    assert files.version.__wrapped__("decision.safetensors") == entry.version


def test_a_model_that_is_nowhere_is_named(own_models):
    with pytest.raises(ModelError, match="There is no usage-xx"):
        usage("xx")


def test_own_models_outlive_the_cache_and_the_home(tmp_path, monkeypatch):
    monkeypatch.delenv("GISTLINE_MODEL_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    files.write(files.download_folder() / "decision.safetensors", b"older")
    files.write(files.own_folder() / "decision.safetensors", b"newer")
    assert files.load("decision.safetensors", Path.read_bytes) == b"newer"
    shutil.rmtree(tmp_path / "cache")
    assert not (tmp_path / "data" / "gistline").exists()
    assert files.load("decision.safetensors", Path.read_bytes) == b"newer"


def test_a_download_is_kept_only_if_its_checksums_are_right(own_models, tmp_path, monkeypatch):
    def fetch(content, scratch):
        files.write(scratch / "got" / "weights", content)
        return scratch / "got"

    right = checksum(fetch(b"right", tmp_path) / "weights")
    entry = dataclasses.replace(manifest()["decision.safetensors"], sha256={"weights": right})
    monkeypatch.setitem(manifest(), "large", entry)
    with pytest.raises(ModelError, match=r"Cannot fetch large .*checksums.* Try later\."):
        download("large", lambda scratch: fetch(b"wrong", scratch), "Try later.")
    assert [path.name for path in own_models.iterdir() if not path.is_symlink()] == ["download.lock"]
    folder = download("large", lambda scratch: fetch(b"right", scratch), "")
    assert (folder / "weights").read_bytes() == b"right"
    assert download("large", pytest.fail, "") == folder
