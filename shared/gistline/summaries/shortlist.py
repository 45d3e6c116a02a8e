"""Narrows the writers' drafts down to those that are worth the checker's time, with the shortener's help."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scipy.special import expit

from gistline.domain.summary import Proposal
from gistline.domain.verdict import CutVerdict, Phrase, Verdict
from gistline.languages import LANGUAGES
from gistline.languages.grams import expected_rouge, grams
from gistline.languages.length import fits
from gistline.models.logistic import TINY, logit
from gistline.shortener.loading import load_shortener
from gistline.summaries.checking import supported
from gistline.summaries.cuts import cut_of
from gistline.summaries.topics import naming
from gistline.summaries.updates import Updates
from gistline.summaries.writers import Draft, Form
from gistline.summaries.writers.llm import LLM, llm_drafts

_MOST_CUTS, _MOST_TOPICS = 7, 3
"""That the checker reads, at two cuts and a topic for each article. It has read the whole titles already."""
_SURPRISE_COST, _NEWS_WORTH = 0.04, 0.2
_VAGUE_FOR_ONE, _VAGUE_FOR_SEVERAL = 0.5, 0.8
"""The chance that an editor would print a vague topic, for a story of one article and of several."""
_SHORTENERS_SAY = 0.7
"""Its share of the opinion on a cut. It knows the language better, but only the checker reads the cut by itself."""


def admitted(drafts: Iterable[Draft], proposal: Proposal) -> list[Draft]:
    """Each with its source, once. The summary on show and the language model's are among them."""
    updates, found = Updates(proposal), dict[tuple[str, ...], Draft]()
    for draft in _sourced([*drafts, *([Draft(proposal.current)] if proposal.current else [])], proposal):
        if draft.source and fits(draft.text) and not updates.overturn(draft.text, draft.source):
            found.setdefault(tuple(grams(draft.text)), draft)  # A title loses no mark or space for nothing.
    return [*found.values(), *llm_drafts(proposal)]


def phrase_of(draft: Draft, language: str) -> Phrase:
    """A whole title is read as it was published, with its marks."""
    source = draft.source.text if draft.source else draft.text
    return Phrase(language=language, text=source if draft.form is Form.WHOLE else draft.text, source=source)


def cut_verdicts(drafts: Iterable[Draft], language: str) -> dict[Draft, CutVerdict]:
    """None, if the language has no shortener. Unlike the checker, it reads a title with its label."""
    phrases = {
        draft: replace(phrase_of(draft, language), source=draft.source.labelled)
        for draft in drafts
        if draft.source and LANGUAGES[language].shortener_base
    }
    return dict(zip(phrases, load_shortener(language).judge(list(phrases.values())), strict=True)) if phrases else {}


def shortlist(drafts: Sequence[Draft], cuts: Mapping[Draft, CutVerdict], proposal: Proposal) -> list[Draft]:
    """All whole ones, the one on show, the language model's, and the most promising cuts and topics."""

    def prospect(draft: Draft) -> float:
        agreement = expected_rouge(grams(draft.text), proposal.weights, proposal.language)
        soundness = _fair(cut, proposal) + _NEWS_WORTH * cut.news if (cut := cuts.get(draft)) else 0
        return agreement + soundness - _SURPRISE_COST * draft.surprise

    always = [one for one in drafts if one.form is Form.WHOLE or one.text == proposal.current or one.method == LLM]
    others = sorted((one for one in drafts if one not in always), key=prospect, reverse=True)
    articles = len({sentence.article for sentence in proposal.sentences})
    return [
        *always,
        *[one for one in others if one.form is not Form.TOPIC][: min(2 * articles, _MOST_CUTS)],
        *[one for one in others if one.form is Form.TOPIC][: min(articles, _MOST_TOPICS)],
    ]


def second_opinion(draft: Draft, verdict: Verdict, cut: CutVerdict | None, proposal: Proposal) -> Verdict:
    """The checker's verdict, blended with the shortener's. On a whole title they have an equal say."""
    if not cut:
        return verdict
    fair, say = _fair(cut, proposal), 0.5 if draft.form is Form.WHOLE else _SHORTENERS_SAY
    odds = say * logit([fair, cut.news / (fair + TINY)])
    fair, news = expit(odds + (1 - say) * logit([verdict.fair, verdict.news])).tolist()
    return replace(verdict, fair=fair, news=news)


def _fair(cut: CutVerdict, proposal: Proposal) -> float:
    """What is vague for one title may be just what several have in common."""
    is_wide = proposal.sentences[0].article != proposal.sentences[-1].article
    return cut.news + cut.topic + cut.vague * (_VAGUE_FOR_SEVERAL if is_wide else _VAGUE_FOR_ONE)


def _sourced(drafts: Iterable[Draft], proposal: Proposal) -> Iterator[Draft]:
    """A draft that was written freely must pass the gate, and takes its source's spelling."""
    for draft in drafts:
        if draft.source:
            yield draft
        elif spellings := supported(draft.text, proposal):
            source = min(spellings, key=lambda sentence: (not sentence.is_title, len(sentence.text)))
            if draft.text == proposal.current or cut_of(draft.text, source, proposal.language):
                yield draft._replace(text=spellings[source], source=source)
        elif draft.text == proposal.current and (named := next(naming(draft.text, proposal), None)):
            yield draft._replace(source=named, form=Form.TOPIC)
