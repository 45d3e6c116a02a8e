from datetime import UTC, datetime

import pytest

from gistline.domain.errors import GistlineError
from gistline.domain.events import Event
from gistline.evaluation.erouge import ReferenceEvent, erouge
from gistline.evaluation.wordnet import WordNet

WANTED = [
    ReferenceEvent("quake hit Mexico", "hit"),
    ReferenceEvent("damaged buildings", "damaged"),
    ReferenceEvent("killed people", "killed"),
]


def told(*texts):
    verbs = [text.split()[-2] for text in texts]
    return [
        Event(text=t, verb=verb, salience=-n, date=None, reported_at=datetime.now(UTC), evidence=())
        for n, (t, verb) in enumerate(zip(texts, verbs, strict=True))
    ]


def test_order_counts_in_2_and_l_but_not_in_1():
    scores = erouge(told("kills people", "a quake hits Mexico", "damages houses"), WANTED, "en")
    assert [scores[f"verbs_erouge_{n}"] for n in "12l"] == pytest.approx([1, 1 / 2, 2 / 3])
    assert scores["words_erouge_1"] == pytest.approx(2.5 / 3)


def test_only_the_most_salient_count_and_each_matches_once():
    assert (
        erouge(told("kills people", "kills cows", "kills pigs", "hits Mexico"), WANTED, "en")["verbs_erouge_1"] == 1 / 3
    )
    assert set(erouge([], WANTED, "en").values()) == {0}


def test_hypernyms(tmp_path):
    (tmp_path / "index.noun").write_text("  a licence\nbuilding n 1 0 1 0 01\nhouse n 1 1 @ 1 0 02\n")
    (tmp_path / "data.noun").write_text(
        "01 06 n 01 building 0 000 | gloss\n02 06 n 01 house 0 001 @ 01 n 0000 | gloss\n"
    )
    with pytest.raises(GistlineError, match="WordNet"):
        WordNet(tmp_path)
    for name in ("index.verb", "data.verb"):
        (tmp_path / name).touch()
    wanted = [ReferenceEvent("damaged building", "damaged")]
    assert erouge(told("damages houses"), wanted, "en")["words_erouge_1"] == 0.5
    assert erouge(told("damages houses"), wanted, "en", WordNet(tmp_path).alike)["words_erouge_1"] == 1
