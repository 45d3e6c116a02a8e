"""The published encoders, in torch and in whole numbers."""

import random

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from gistline.languages import LANGUAGES
from gistline.models.bert import Bert
from gistline.models.checkpoint import Checkpoint
from gistline.models.hub import TOKENIZER, WEIGHTS, hub_folder
from gistline.models.int8 import Int8Bert
from gistline.models.recent import RecentTexts
from gistline.models.tensors import serving
from gistline.models.tokens import read_tokenizer
from tests import news

TEXTS = ["Avon council closes Kell harbour after a week of storms", "云江市关闭跨海大桥", "Dam bursts", ""]
SMALL = LANGUAGES["en"].encoder


def tokens(repository):
    tokenizer = Tokenizer.from_file(str(hub_folder(repository) / TOKENIZER))
    tokenizer.no_padding()
    return [tokenizer.encode(text).ids for text in TEXTS]


def first_layers(path):
    return Checkpoint(path, positions=32, layers=2)


@pytest.mark.parametrize("repository", [SMALL, LANGUAGES["en"].shortener_base, LANGUAGES["zh"].shortener_base])
def test_whole_numbers_are_close_to_floats_and_never_depend_on_the_batch(repository):
    checkpoint, texts = first_layers(hub_folder(repository) / WEIGHTS), tokens(repository)
    served = Int8Bert(checkpoint)
    exact, together = Bert.published(checkpoint).read(texts, [1, 2]), served.read(texts, [1, 2])
    for text, floats, whole in zip(texts, exact, together, strict=True):
        assert whole.shape == (len(text), 2 * checkpoint.shape.width)
        assert torch.cosine_similarity(floats, torch.from_numpy(whole)).min() > 0.99
        assert np.array_equal(served.read([text], [1, 2])[0], whole)


def test_a_checkpoint_gives_the_rows_of_its_file_in_either_precision_and_a_cut_one_is_refused(tmp_path):
    stored = {name: one.astype(np.float16) for name, one in load_file(hub_folder(SMALL) / WEIGHTS).items()}
    save_file(stored, half := tmp_path / "half")
    words = stored["embeddings.word_embeddings.weight"]
    for path in (hub_folder(SMALL) / WEIGHTS, half):
        rows = [len(words) - 1, 0, 7, 7]
        assert np.array_equal(first_layers(path).words(rows).astype(np.float16), words[rows])
    half.write_bytes(half.read_bytes()[:-1])
    with pytest.raises(Exception, match="header"):
        first_layers(half)


def test_multilingual_tokens_are_the_librarys():
    path, chance = hub_folder(LANGUAGES["zh"].encoder) / TOKENIZER, random.Random(0)
    ours, theirs = read_tokenizer(path, 64), Tokenizer.from_file(str(path))
    theirs.no_padding()
    theirs.enable_truncation(64)
    texts = [*TEXTS, *(text for report in news.QUAKE + news.ZH_QUAKE for text in report), "Ｆｕß ½ Ёж\tالسد 𓀀𓀀x\x00🙂"]
    words = " ".join(texts).split() + [chr(chance.randrange(0x3000)) for _ in range(200)]
    texts += [chance.choice(["", " "]).join(chance.choices(words, k=length)) for length in range(1, 100)]
    assert [ours(text) for text in texts] == [theirs.encode(text).ids for text in texts]


def test_only_texts_that_are_not_among_the_latest_are_read():
    read = []
    recent = RecentTexts(lambda texts: read.append(texts) or map(str.upper, texts), remembered=2)
    assert recent(["bb", "a", "bb"]) == ["BB", "A", "BB"]
    assert recent(["a", "c"]) == ["A", "C"]
    assert recent(["a", "c", "bb"]) == ["A", "C", "BB"]
    assert read == [["a", "bb"], ["c"], ["bb"]]


def test_serving_leaves_torch_as_it_was():
    with serving():
        assert not torch.backends.mkldnn.enabled
    assert torch.backends.mkldnn.enabled and torch.is_grad_enabled()
