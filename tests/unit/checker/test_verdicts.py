"""The shipped checker's verdicts on events."""

import random
from dataclasses import astuple

import numpy as np
import pytest
import torch

from gistline.checker.checker import checker_name
from gistline.checker.model import CheckerModel
from gistline.domain.verdict import Phrase
from gistline.models.files import find
from gistline.models.logistic import as_rows, cosines
from tests import news
from tests.mining import checker

REPORTS = {"en": news.QUAKE + news.STRIKE + news.MARKETS, "zh": news.ZH_QUAKE + news.ZH_MARKETS + news.ZH_PERU_QUAKE}


def phrases(language):
    """Whole titles, and cuts of every length."""
    cuts = [(text[:end], text[:200]) for _, text in REPORTS[language] for end in range(10, 90, 16)]
    pairs = [(title, title) for title, _ in REPORTS[language]] + cuts
    return [Phrase(language=language, text=text, source=source) for text, source in pairs]


def model(language):
    return CheckerModel.read(find(checker_name(language)), language)


def assert_alike(ours, theirs, tolerance):
    chances = [np.array([astuple(verdict)[:-1] for verdict in own]) for own in (ours, theirs)]
    assert chances[0] == pytest.approx(chances[1], abs=tolerance)
    for one, other in zip(ours, theirs, strict=True):
        assert cosines(as_rows([one.vector, other.vector]))[0, 1] > 0.999


@pytest.mark.parametrize("language", REPORTS)
def test_verdicts_do_not_depend_on_the_batch(language):
    own, asked = model(language), phrases(language)
    random.Random(0).shuffle(asked)
    assert_alike(own.check(asked), [own.check([phrase])[0] for phrase in asked], 0.0011)  # The last digit's rounding.
    served = own.hastened()
    assert_alike(served.check(asked), [served.check([phrase])[0] for phrase in asked], 0.01)


def test_languages_may_be_mixed_and_phrases_repeated():
    english, chinese = phrases("en")[0], phrases("zh")[0]
    [first], [second] = checker().check([english]), checker().check([chinese])
    assert checker().check([chinese, english, chinese]) == [second, first, second]


@pytest.mark.parametrize("language", REPORTS)
@pytest.mark.parametrize("text", ["", " ", "…", "\x00\u200b", "🙂" * 9, "word " * 400, "字" * 2000], ids=len)
def test_any_text_gets_a_verdict(language, text):
    pairs = [(text, text), (text, "A source."), ("A phrase", text)]
    for verdict in checker().check([Phrase(language=language, text=one, source=other) for one, other in pairs]):
        assert 0 <= verdict.sound <= 1 and 0 <= verdict.happening <= 1


@pytest.mark.parametrize(
    ("language", "source", "fragment"),
    [
        ("en", "Police arrested the owner of the Westmark mill on Monday.", "Police arrested the owner of the"),
        ("zh", "云江警方周一在机场逮捕了市长之子。", "云江警方周一在机场逮捕了"),
    ],
)
def test_a_whole_report_passes_and_a_fragment_does_not(language, source, fragment):
    whole, cut = checker().check([Phrase(language=language, text=text, source=source) for text in (source, fragment)])
    assert whole.sound > 0.7 > cut.sound


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("language", REPORTS)
def test_the_gpu_is_used_and_agrees_with_the_cpu(language):
    on_gpu, on_cpu = model(language), model(language)
    on_cpu.network.cpu()
    assert on_gpu.device.type == "cuda"
    assert_alike(on_gpu.check(phrases(language)), on_cpu.check(phrases(language)), 0.02)
