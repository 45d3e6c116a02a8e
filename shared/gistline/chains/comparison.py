"""How alike the mentions of a story are, and how close each is to the story as a whole."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from gistline.chains.tolls import tolls_of
from gistline.domain.events import Mention, Timing
from gistline.languages import LANGUAGES
from gistline.languages.grams import grams
from gistline.languages.scripts import plain
from gistline.lexicon.background import background
from gistline.models.logistic import TINY, Numbers, Signals, as_rows, cosines, incidence, logit


def pair_signals(mentions: Sequence[Mention], code: str) -> Signals:
    """A symmetric matrix for each signal."""
    language = LANGUAGES[code]
    terms, held = incidence([language.terms(mention.text) for mention in mentions])
    weighted = held * np.array(list(map(background(code).idf, terms)))
    shared, totals = weighted @ held.T, weighted.sum(axis=1) + TINY
    # The words that most of a story's mentions have name its subject, and say little about which event is meant.
    telling = weighted * np.log((len(mentions) + 1) / held.sum(axis=0))
    vectors = as_rows([mention.verdict.vector for mention in mentions])
    meaning = cosines(vectors)
    centrality = meaning.mean(axis=1)
    hours = np.array([mention.published_at.timestamp() / 3600 for mention in mentions])
    starts, ends = np.array([_stated_hours(mention.timing) for mention in mentions]).T
    _, tolls = incidence([[toll.kind for toll in tolls_of(mention, code) if not toll.who] for mention in mentions])
    return {
        "bias": np.ones_like(meaning),
        "meaning": meaning,
        "own meaning": cosines(vectors - vectors.sum(axis=0) / (len(mentions) + 3)),
        "same neighbours": cosines(meaning - meaning.mean()),
        "stages apart": abs(np.subtract.outer(*2 * [[mention.verdict.stage for mention in mentions]])),
        "centrality": np.minimum.outer(centrality, centrality),
        "words": cosines(weighted),
        "telling words": cosines(telling),
        "contained": shared / np.minimum.outer(totals, totals),
        "grams": cosines(incidence([grams(mention.text) for mention in mentions])[1]),
        "same verb": _equal([mention.verbs[0] for mention in mentions]),
        "same article": _equal([mention.article for mention in mentions]),
        "same sentence": _equal([mention.sentence for mention in mentions]),
        "both open": np.outer(*2 * [np.array([mention.place <= 1 for mention in mentions], np.float64)]),
        "hours apart": np.log1p(np.minimum(abs(hours[:, None] - hours), 100)),
        "days differ": ((ends[:, None] < starts) | (starts[:, None] > ends)).astype(np.float64),
        "same toll": np.minimum(tolls @ tolls.T, 1),
    }


def either_side_of_a_turn(mentions: Sequence[Mention], code: str) -> NDArray[np.bool_]:
    """For each pair, whether one gives a state and the other its end. Their other words may all be the same."""
    texts = [plain(mention.text) for mention in mentions]
    titles = [(mention.article, text) for mention, text in zip(mentions, texts, strict=True) if not mention.place]
    apart = np.zeros((len(texts), len(texts)), np.bool_)
    for turn in (turn for turn in LANGUAGES[code].turns if turn.has_happened(titles)):
        before, after = (np.array([bool(pattern.search(text)) for text in texts]) for pattern in turn)
        apart |= np.outer(before & ~after, after)
    return apart | apart.T


def mention_signals(mentions: Sequence[Mention], pairs: Signals, sameness: Numbers, code: str) -> Signals:
    """A number for each mention and signal: how well it reads, and how close it is to the rest of the story."""
    language = LANGUAGES[code]
    _, owners = incidence([[mention.article] for mention in mentions])
    others, articles = 1 - owners, owners.shape[1]
    places = np.array([mention.place for mention in mentions])

    def nearest(likeness: Numbers) -> Numbers:
        """For each mention and article, its likeness to the closest of that article's mentions."""
        return np.stack([likeness[:, own].max(axis=1) for own in owners.T > 0], axis=1)

    def best_of_article(values: Numbers) -> Numbers:
        best: Numbers = owners @ (owners * values[:, None]).max(axis=0)
        return best

    echoes = (nearest(sameness) * others).sum(axis=1)
    chief = sameness[(echoes * np.where(places > 1, 0.5, 1)).argmax()] ** 2
    signals = {
        "bias": np.ones(len(mentions)),
        "articles": np.full(len(mentions), np.log(articles)),
        "echoes": np.log1p(echoes),
        "article's echoes": best_of_article(echoes) / max(articles - 1, 1),
        "story's unity": np.full(len(mentions), chief.mean()),
        "title": (places == 0).astype(np.float64),
        "place": np.log1p(places),
        "clause": np.array([not mention.is_whole for mention in mentions], np.float64),
        "dated": np.array([bool(mention.timing.day) for mention in mentions], np.float64),
        "length": np.array([language.size(one.text) for one in mentions]) / language.tuning.event_lengths[1],
        "paraphrases' happening": sameness @ [mention.verdict.happening for mention in mentions] / sameness.sum(axis=1),
    }
    for name in ("sound", "happening", "alone", "fair", "news"):
        signals[name] = logit([getattr(mention.verdict, name) for mention in mentions])
    for name in ("meaning", "words"):
        likeness = (nearest(pairs[name]) * others).sum(axis=1) / max(articles - 1, 1)
        to_chief = (pairs[name] - np.diag(np.diag(pairs[name]))) @ chief / (chief.sum() - chief + TINY)
        signals |= {
            name: likeness,
            f"article's {name}": best_of_article(likeness),
            f"article's share of {name}": best_of_article(likeness) / (likeness.max() + TINY),
            f"{name} of the chief news": to_chief,
            f"article's {name} of the chief news": best_of_article(to_chief),
        }
    return signals


def _stated_hours(timing: Timing) -> tuple[float, float]:
    """The first and last hour that the text allows. Clocks differ a little between reports of one event."""
    if not timing.period:
        return np.nan, np.nan
    first, last = (24 * day.toordinal() for day in timing.period)
    if timing.day and timing.minute is not None:
        return first + timing.minute / 60 - 2, first + timing.minute / 60 + 2
    return first, last + 23


def _equal(values: Sequence[Hashable]) -> Numbers:
    _, held = incidence([[value] for value in values])
    return held @ held.T
