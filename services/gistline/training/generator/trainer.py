"""One training run, from files to weights. The same call made again goes on where it stopped.

It validates on a twentieth of each file, which is the latest if every record has a date. On a CPU, the same files, seed
and thread count give the same weights. Only weights are written, so that no copy of the user's text is left behind.
"""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import torch

from gistline.domain.errors import GistlineError
from gistline.languages import LANGUAGES, pieces
from gistline.languages.detection import detect_language
from gistline.models.encoder import load_encoder
from gistline.models.manifest import manifest
from gistline.models.tensors import best_device
from gistline.parsing import load_parser
from gistline.runtime.settings import Settings
from gistline.summaries.writers.event_pg.pointer_generator import EMBEDDING, EventPg
from gistline.summaries.writers.event_pg.storage import generator_name, read_network, save_network
from gistline.training.archive import Archive
from gistline.training.corpus import CorpusRecord, read_records, split
from gistline.training.generator.dataset import Dataset
from gistline.training.generator.loop import FRESH_RATE, TUNING_RATE, Epoch, train
from gistline.training.generator.preparation import make_cut_examples, make_examples
from gistline.training.generator.written_summaries import read_labelled


def train_generator(
    files: Sequence[Path],
    language: str,
    settings: Settings,
    *,
    labels: Path | None = None,
    out: Path,
    epochs: int,
    seed: int,
    fresh: bool,
) -> Iterator[Epoch]:
    if not fresh and generator_name(language) not in manifest():
        raise GistlineError(f"No generator is shipped for {language}, so there is none to tune. Add --fresh.")
    dataset = make_dataset(files, language, settings, labels)
    digest = hashlib.sha256(msgspec.msgpack.encode(dataset)).hexdigest()[:12]
    run = out / "generator-training" / f"{language}-{digest}" / f"{'fresh' if fresh else 'tuned'}-{seed}"
    try:
        run.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GistlineError(f"Cannot write to {out}: {error.strerror}. Give another --out.") from error
    name = generator_name(language)
    network = fresh_network(dataset, seed) if fresh else read_network(language, manifest()[name].path)
    yield from train(
        network.to(best_device()),
        dataset,
        checkpoint=run / "checkpoint.safetensors",
        out=run,
        epochs=epochs,
        rate=FRESH_RATE if fresh else TUNING_RATE,
        seed=seed,
    )
    if (run / name).exists():  # Only now, so that a half-trained network is never served.
        save_network(read_network(language, run / name), out)


def make_dataset(files: Sequence[Path], language: str, settings: Settings, labels: Path | None = None) -> Dataset:
    """With `labels`, the files are only the corpus that those point into."""
    if labels:
        records, examples_of = {labels: read_labelled(labels, Archive(files))}, make_cut_examples
    else:
        records, examples_of = {file: list(read_records(file)) for file in files}, make_examples
    for file, own in records.items():
        _check_language(language, file, own)
    parser, dataset = load_parser(language, settings), Dataset(language, [], [])
    for training, validation in map(split, records.values()):
        dataset.training += examples_of(language, training, parser)
        dataset.validation += examples_of(language, validation, parser)
    if not dataset.training or not dataset.validation:
        raise GistlineError(
            f"The files gave {len(dataset.training)} training and {len(dataset.validation)} validation examples. "
            "Give more records whose phrases use their articles' words, and check --language."
        )
    return dataset


def _check_language(language: str, file: Path, records: Sequence[CorpusRecord]) -> None:
    """Another language's records would train without complaint, and replace the weights that are served."""
    sample = records[:: len(records) // 100 + 1]
    if 2 * sum(detect_language(record.phrase, "", None) == language for record in sample) < len(sample):
        raise GistlineError(f"Most summaries in {file} are not in {language}. Check --language.")


def fresh_network(dataset: Dataset, seed: int) -> EventPg:
    """Random, except that words start from the encoder's vectors: few phrases cannot teach what words mean."""
    torch.manual_seed(seed)
    network = EventPg(vocabulary := dataset.vocabulary())
    terms = [pieces.term(dataset.language, form) for form in vocabulary.forms]
    vectors = torch.from_numpy(load_encoder(LANGUAGES[dataset.language].encoder).encode(terms))
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -EMBEDDING:]
    with torch.no_grad():
        network.embedding.weight[1 : len(terms)] = 0.15 * vectors[1:] / vectors.std()
    return network
