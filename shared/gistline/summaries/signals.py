"""What bears on whether a text may stand for a story: how it reads, and how well it agrees with the story's reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from gistline.domain.summary import KeySentence, Proposal
from gistline.domain.verdict import Verdict
from gistline.languages import LANGUAGES
from gistline.languages.grams import expected_rouge, grams
from gistline.languages.punctuation import QUESTION_MARKS
from gistline.lexicon.background import background
from gistline.models.logistic import TINY, Numbers, Signals, as_rows, cosines, incidence, load_weights, logit
from gistline.summaries.writers import Draft, Form

_FEW = 0.15
"""A word that a smaller share of the other articles has belongs to one outlet's own angle."""
_SAME_HOURS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryWeights:
    fair: dict[str, float]
    """For the chance that a text is neither broken nor misleading."""
    news: dict[str, float]
    """Given that, for the chance that it gives the story's news."""


UNCHECKED = SummaryWeights(fair={"bias": -1, "source's share of words": 4}, news={"bias": 2, "question": -4})
"""For headlines that the checker has not read. Set by hand."""


def summary_weights_name(language: str) -> str:
    return f"summaries-{language}.json"


@cache
def summary_weights(language: str) -> SummaryWeights:
    return load_weights(summary_weights_name(language), SummaryWeights)


def draft_signals(
    drafts: Sequence[Draft], verdicts: Sequence[Verdict], reports: Mapping[KeySentence, Verdict], proposal: Proposal
) -> Signals:
    """A number for each draft and signal. `reports` holds the story's sentences, and so each draft's source."""
    language, sentences, count = LANGUAGES[proposal.language], list(reports), len(drafts)
    places = {sentence: place for place, sentence in enumerate(sentences)}
    sources = np.array([places[draft.source] for draft in drafts if draft.source])
    articles, hours = np.array([one.article for one in sentences]), np.array([one.hours for one in sentences])
    votes = (articles[:, None] != articles) * np.array([1 if one.is_title else 0.5 for one in sentences])
    # Later reports have more say on how the story now stands.
    late_votes = votes * np.exp(4 * (hours - hours.max()) / (np.ptp(hours) + 6))
    is_wide = float(len(set(articles)) > 1)

    signals = {
        "bias": np.ones(count),
        "articles": np.full(count, np.log(len(set(articles)))),
        "several": np.full(count, is_wide),
        **{form.value: _column([draft.form is form for draft in drafts]) for form in Form if form is not Form.WHOLE},
        "own title": _column([draft.form is Form.WHOLE for draft in drafts]) * (1 - is_wide),
        "generated": _column([draft.method != "extractive" for draft in drafts]),
        "surprise": _column([min(draft.surprise, 8) * (draft.form is not Form.TOPIC) for draft in drafts]),
        "topic's surprise": _column([min(draft.surprise, 8) * (draft.form is Form.TOPIC) for draft in drafts]),
        "from a body": _column([not one.is_title for one in sentences])[sources],
        "question": _column([draft.text.endswith(QUESTION_MARKS) for draft in drafts]),
        "length": np.log(_column([language.length.width(draft.text) + 1 for draft in drafts]) / language.length.limit),
        "agreement": _column([expected_rouge(grams(one.text), proposal.weights, language.code) for one in drafts]),
        "age": np.log1p(hours.max() - hours)[sources],
        "later reports": (hours > hours[:, None] + _SAME_HOURS).mean(axis=1)[sources],
    }
    for name in ("fair", "news", "sound", "happening"):
        signals[name] = logit([getattr(verdict, name) for verdict in verdicts])
        signals[f"source's {name}"] = logit([getattr(verdict, name) for verdict in reports.values()])[sources]

    # Of several articles, the checker cannot know which tells a side matter.
    signals["fair among several"] = signals["fair"] * is_wide

    terms, held = incidence(list(map(language.terms, [one.text for one in sentences] + [one.text for one in drafts])))
    rows = {
        "words": held * _column(list(map(background(language.code).idf, terms))),
        "meaning": as_rows([verdict.vector for verdict in (*reports.values(), *verdicts)]),
    }
    for name, vectors in rows.items():
        of_sources, of_drafts = np.split(cosines(vectors)[:, : len(sentences)], [len(sentences)])
        central = _mean(of_sources, votes)
        signals |= {
            name: _mean(of_drafts, votes[sources]),
            f"latest {name}": _mean(of_drafts, late_votes[sources]),
            f"{name} of its source": of_drafts[np.arange(count), sources],
            f"source's {name}": central[sources],
            f"source's share of {name}": central[sources] / (central.max() + TINY),
        }
    # By draft and term, the share of the other articles that have the term.
    backing = (votes[sources] @ held[: len(sentences)]) / (votes[sources].sum(axis=1, keepdims=True) + TINY)
    said, whole = rows["words"][len(sentences) :], rows["words"][sources]
    return signals | {
        "unbacked": _mean((backing < _FEW) * is_wide, said),
        "backing lost": _mean(backing**2 * (said == 0), whole),
    }


def _column(values: Sequence[float]) -> Numbers:
    return np.array(values, np.float64)


def _mean(values: Numbers, weights: Numbers) -> Numbers:
    means: Numbers = (values * weights).sum(axis=1) / (weights.sum(axis=1) + TINY)
    return means
