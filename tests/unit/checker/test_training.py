"""`gistline train checker` on invented labels. A tiny untrained encoder stands in for the published one."""

import gzip
import json
import re
from itertools import product

import msgspec
import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from typer.testing import CliRunner

from gistline.chains.weights import ChainWeights
from gistline.checker.inputs import Encoder
from gistline.checker.model import CheckerModel
from gistline.checker.network import LONGEST_INPUT, CheckerNetwork
from gistline.cli.train import app as train
from gistline.domain.errors import GistlineError
from gistline.domain.verdict import Phrase
from gistline.models.checkpoint import Shape
from gistline.summaries.signals import SummaryWeights
from gistline.training.archive import Archive, ArchivedArticle
from gistline.training.checker import rounds
from gistline.training.checker.fine_tuning import fine_tune
from gistline.training.checker.labels import read_sources, read_stories
from gistline.training.checker.losses import event_loss, summary_loss

TOWNS, PLACES = "Avon Kell Dorn Tarn Mars Elm".split(), "harbour bridge school road market park mill".split()
UNSEEN, *SUBJECTS = product(TOWNS, PLACES)
CLOSURE = "{0} council closes the old {1} after a week of storms"
TITLES = {  # The verdict as an event, the event, and the verdict as a headline.
    CLOSURE: ("g", 1, "n"),
    "{0} council shuts the {1} after storms": ("g", 1, "n"),
    "{0} workers reopen the {1} after repairs": ("g", 2, "n"),
    "Why {0} should sell its {1}": ("c", 0, "t"),
    "Police arrest two men in {0} bank raid": ("g", -1, "m"),
}
NEWS, TOPIC, BROKEN = "{0} council closes {1} after storms", "old {1}", "closes the old"


def tiny_model(*_):
    words = re.findall(r"[a-z]+", " ".join([*TITLES, *TOWNS, *PLACES]).lower())
    vocabulary = {word: number for number, word in enumerate(dict.fromkeys(["[UNK]", "[CLS]", "[SEP]", "_", *words]))}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    torch.manual_seed(0)
    shape = Shape(vocabulary=len(vocabulary), positions=LONGEST_INPUT, layers=1, width=64, heads=2)
    return CheckerModel(CheckerNetwork(shape), Encoder(tokenizer, "en"))


def digest(title):
    return ArchivedArticle(title=title).digest


def story_line(subject):
    labels = [
        [digest(title), 0, [0, len(title)], [0, len(title)], letter, event]
        for template, (letter, event, _) in TITLES.items()
        if (title := template.format(*subject))
    ]
    return {"main": 1, "labels": labels, "articles": [label[0] for label in labels]}


def source_line(template, subject, letter, summaries=()):
    """Each summary is given as a span for its first word, and the rest written out."""
    title = template.format(*subject)
    labels = [[[[0, len(title)]], letter]]
    for summary, own in summaries:
        first, _, rest = summary.format(*subject).partition(" ")
        labels.append([[[title.index(first), title.index(first) + len(first)], f" {rest}"], own])
    return {"source": [digest(title), 0, len(title)], "labels": labels}


def judged_line(subject):
    sources = [source_line(template, subject, letter) for template, (*_, letter) in TITLES.items()]
    return {"articles": [source["source"][0] for source in sources], "titled": True, "sources": sources}


def lines(rows):
    return "\n".join(map(json.dumps, rows)).encode()


def write_corpus(path, subjects):
    titles = [template.format(*subject) for subject in subjects for template in TITLES]
    path.write_bytes(gzip.compress(lines({"title": title} for title in titles)))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checker")
    write_corpus(folder / "corpus.jsonl.gz", SUBJECTS)
    sources = [source_line(CLOSURE, one, "n", [(NEWS, "n"), (TOPIC, "t"), (BROKEN, "b")]) for one in SUBJECTS]
    for name, rows in {
        "chains/en-round-1": map(story_line, SUBJECTS * 2),
        "summaries/en-round-1": sources * 8,
        "summaries/en-round-2": sources * 4,
        "chains/en-weights": map(story_line, SUBJECTS[:3]),
        "summaries/en-weights": map(judged_line, SUBJECTS[:3]),
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.jsonl").write_bytes(lines(rows))
    return folder


def run(corpus, labels, out):
    return CliRunner().invoke(train, ["checker", str(corpus), "--language=en", f"--labels={labels}", f"--out={out}"])


@pytest.fixture(scope="module")
def built(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rounds, "pretrained", tiny_model)
        result = run(folder / "corpus.jsonl.gz", folder, folder / "out")
    assert result.exit_code == 0, result.exception
    return folder / "out"


def phrases(*templates):
    return [Phrase(language="en", text=one.format(*UNSEEN), source=CLOSURE.format(*UNSEEN)) for one in templates]


def test_the_loss_falls(folder):
    archive = Archive([folder / "corpus.jsonl.gz"])
    stories = read_stories(folder / "chains/en-round-1.jsonl", archive)
    sources = read_sources(folder / "summaries/en-round-1.jsonl", archive)
    model = tiny_model()

    def losses():
        return event_loss(model, [one.examples for one in stories[:4]]).item(), summary_loss(model, sources[:7]).item()

    before = losses()
    assert [share for share, _ in fine_tune(model, stories * 3, sources, seed=0)][-1] == 1
    assert all(now < then / 2 for now, then in zip(losses(), before, strict=True))


def test_it_learns_the_verdicts_of_its_labels(built):
    model = CheckerModel.read(built / "checker-en.safetensors", "en")
    news, topic, broken = model.check(phrases(NEWS, TOPIC, BROKEN))
    assert min(news.fair, topic.fair) > 0.5 > broken.fair
    assert news.news > 0.5 > topic.news


def test_the_weights_of_summaries_and_chains_are_fitted_with_it(built):
    summaries = msgspec.json.decode((built / "summaries-en.json").read_bytes(), type=SummaryWeights)
    chains = msgspec.json.decode((built / "chains-en.json").read_bytes(), type=ChainWeights)
    assert summaries.fair["words"] > 0  # The only unfair title is the one that shares few words with the rest.
    assert all(any(weights.values()) for weights in (summaries.news, chains.same, chains.fit, chains.earlier))


def test_a_saved_model_reads_back_with_the_same_verdicts(tmp_path):
    model, asked = tiny_model(), phrases(CLOSURE, NEWS, TOPIC, BROKEN)
    model.network.eval()
    model.save(tmp_path / "saved")
    read = CheckerModel.read(tmp_path / "saved", "en")
    assert read.network.shape == model.network.shape
    assert read.encoder.phrase(asked[1].text, asked[1].source) == model.encoder.phrase(asked[1].text, asked[1].source)
    for name, weights in model.network.state_dict().items():
        assert (read.network.state_dict()[name].cpu() - weights).abs().max() <= weights.abs().max() / 250, name
    for ours, theirs in zip(read.check(asked), model.check(asked), strict=True):
        assert (ours.fair, ours.news, ours.sound) == pytest.approx((theirs.fair, theirs.news, theirs.sound), abs=0.01)


def test_an_interrupted_run_goes_on_from_its_last_round_to_the_same_model(folder, built, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "pretrained", lambda *_: pytest.fail("The first round was trained again."))
    (tmp_path / "checker-en.round-1").write_bytes((built / "checker-en.round-1").read_bytes())
    resumed = rounds.train_checker("en", folder, Archive([folder / "corpus.jsonl.gz"]), tmp_path, print)
    assert resumed.read_bytes() == (built / "checker-en.safetensors").read_bytes()


def test_a_labelled_article_that_the_corpus_lacks_is_named(folder, tmp_path):
    error = run(write_corpus(tmp_path / "part.jsonl.gz", SUBJECTS[1:]), folder, tmp_path / "out").exception
    assert isinstance(error, GistlineError)
    assert digest(CLOSURE.format(*SUBJECTS[0])) in str(error)


def test_a_folder_with_no_labels_and_a_corpus_that_is_not_json_are_named(folder, tmp_path):
    (tmp_path / "plain.jsonl").write_text("Dam bursts")
    for corpus, named in ((folder / "corpus.jsonl.gz", "en-round-1.jsonl"), (tmp_path / "plain.jsonl", "plain.jsonl")):
        error = run(corpus, tmp_path, tmp_path / "out").exception
        assert isinstance(error, GistlineError) and named in str(error)
