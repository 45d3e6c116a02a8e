"""Trains the classifier of sections. shared/gistline/sections/MODEL_CARD.md gives the method."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from scipy import sparse
from scipy.special import softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from gistline.domain.errors import GistlineError
from gistline.domain.language_codes import is_language
from gistline.domain.subject import SECTIONS, Section
from gistline.languages import LANGUAGES
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.models.encoder import load_encoder
from gistline.models.networks import Network
from gistline.sections.classifier import SectionClassifier, WordModel
from gistline.stories.meaning import stored_input
from gistline.training.archive import Archive, ArchivedArticle
from gistline.training.json_lines import read_lines

_UNITS, _PASSES, _PENALTY = 192, 12, 0.3
_GAIN = 8
"""The numbers of a unit vector are small, and a network learns faster from larger ones."""
_SLACK = 0.4
_LEAST_ARTICLES = 2
_UNLABELLED_WEIGHT = 0.3

Labels = Mapping[str, int]
"""The place of each article's section in `SECTIONS`, by its hash."""


class _Label(msgspec.Struct):
    article: str
    section: Section


def train_sections(folder: Path, corpus: Sequence[Path], report: Callable[[str], None]) -> SectionClassifier:
    labels = {path.stem: _read_labels(path) for path in sorted(folder.glob("*.jsonl")) if is_language(path.stem)}
    if not labels:
        raise GistlineError(f"{folder} has no labels. Name each file for its language, as in en.jsonl.")
    archive, words, lessons = Archive(corpus), {}, dict[str, list[tuple[str, int]]]()
    for language, own in labels.items():
        labelled = [(_text(archive[digest], language), section) for digest, section in own.items()]
        for encoder in dict.fromkeys((LANGUAGES[language].encoder, MULTILINGUAL_ENCODER)):
            lessons.setdefault(encoder, []).extend(labelled)
        if language in LANGUAGES:
            report(f"Weighing the words of {language}")
            words[language] = _fit_words(archive, own, language)
    networks = {}
    for encoder, pairs in lessons.items():
        report(f"Encoding {len(pairs):,} articles with {encoder}")
        networks[encoder] = _fit_network(encoder, pairs)
    return SectionClassifier(networks, words)


def _read_labels(path: Path) -> Labels:
    labels = read_lines(path, _Label, '{"article", "section"}')
    if missing := set(SECTIONS) - {one.section for one in labels}:
        raise GistlineError(f"{path} has no article in {', '.join(sorted(missing))}. Each section needs some.")
    return {one.article: SECTIONS.index(one.section) for one in labels}


def _text(article: ArchivedArticle, language: str) -> str:
    title, _, text = article.content.partition("\n")
    return stored_input(title, text, language)


def _fit_network(encoder: str, lessons: Sequence[tuple[str, int]]) -> Network:
    vectors = load_encoder(encoder).encode([text for text, _ in lessons])
    network = MLPClassifier((_UNITS,), alpha=_PENALTY, learning_rate_init=0.002, max_iter=_PASSES, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(vectors * _GAIN, [section for _, section in lessons])
    return Network(network.coefs_[0] * _GAIN, network.intercepts_[0], network.coefs_[1], network.intercepts_[1])


def _fit_words(archive: Archive, labels: Labels, language: str) -> WordModel:
    """The labelled outlets' other articles teach too, once a model that also sees their URLs has judged them."""
    labelled, known = [archive[digest] for digest in labels], slice(len(labels))
    outlets = {one.source for one in labelled}
    articles = labelled + [one for one in archive if one.url and one.source in outlets and one.digest not in labels]
    vectorizer = TfidfVectorizer(analyzer=LANGUAGES[language].terms, binary=True, min_df=_LEAST_ARTICLES)
    terms = vectorizer.fit_transform(_text(one, language) for one in articles)
    places = TfidfVectorizer(analyzer=_places, use_idf=False).fit_transform(articles)

    seen = sparse.hstack([terms, 0.7 * places]).tocsr()
    scores = LinearSVC(C=_SLACK, random_state=0).fit(seen[known], list(labels.values())).decision_function(seen)
    sections, weights = scores.argmax(1), _UNLABELLED_WEIGHT * softmax(5 * scores, axis=1).max(1)
    sections[known], weights[known] = list(labels.values()), 1

    model = LinearSVC(C=_SLACK, random_state=0).fit(terms, sections, weights)
    return WordModel(vectorizer.vocabulary_, vectorizer.idf_, model.coef_.T, model.intercept_)


def _places(article: ArchivedArticle) -> list[str]:
    """The site, and the folders in which it filed the article."""
    url = urlsplit(article.url)
    folders = [folder for folder in url.path.split("/")[1:-1] if not any(map(str.isdigit, folder))]
    return [url.netloc, *folders, "/".join([url.netloc, *folders[:2]])]
