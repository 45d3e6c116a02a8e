"""Starts the checker from a published encoder."""

import json
from collections.abc import Iterable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from gistline.checker.inputs import Encoder
from gistline.checker.model import CheckerModel
from gistline.checker.network import LONGEST_INPUT, CheckerNetwork
from gistline.models.bert import Bert
from gistline.models.checkpoint import Checkpoint, Shape
from gistline.models.tensors import best_device


def pretrained(name: str, language: str, texts: Iterable[str]) -> CheckerModel:
    """The first layers of a BERT model on Hugging Face. A multilingual vocabulary keeps what `texts` use of it."""
    tokenizer, kept = _vocabulary(Path(hf_hub_download(name, "tokenizer.json")), texts)
    network = CheckerNetwork(Shape(vocabulary=len(kept), positions=LONGEST_INPUT))
    path = Path(hf_hub_download(name, "model.safetensors"))
    weights = Bert.published(Checkpoint(path, positions=LONGEST_INPUT, layers=network.shape.layers)).state_dict()
    weights |= {
        "words.weight": weights["words.weight"][kept],
        "capitals.weight": torch.zeros_like(network.capitals.weight),
        "event.weight": torch.eye(network.shape.width),
        "event.bias": torch.zeros(network.shape.width),
    }
    network.load_state_dict(weights, strict=False)
    return CheckerModel(network.to(best_device()), Encoder(tokenizer, language))


def _vocabulary(path: Path, texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The tokenizer, and the old number of each of its tokens."""
    layout = json.loads(path.read_text(encoding="utf-8")) | {"padding": None, "truncation": None}
    whole = Tokenizer.from_str(json.dumps(layout))
    if layout["model"]["type"] != "Unigram":
        return whole, list(range(whole.get_vocab_size()))
    used, letters = set[int](), set[str]()
    for text in texts:
        used.update(whole.encode(text).ids)
        letters.update(text)
    pieces = layout["model"]["vocab"]
    # The special tokens come first, and so keep their numbers. The mask comes last, and is not needed.
    layout["added_tokens"] = [token for token in layout["added_tokens"] if token["id"] <= layout["model"]["unk_id"]]
    used.update(token["id"] for token in layout["added_tokens"])
    kept = [number for number, (piece, _) in enumerate(pieces) if number in used or piece in letters]
    layout["model"]["vocab"] = [pieces[number] for number in kept]
    return Tokenizer.from_str(json.dumps(layout)), kept
