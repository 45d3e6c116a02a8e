"""What is kept of a language model's reply, and how it takes the place of the built-in text.

The model may only choose a sentence and leave words out, because that is what the checker can judge. This also limits
the harm of an article that holds instructions for the model.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gistline.chains.mining import Check
from gistline.chains.wording import is_safe, stands_alone
from gistline.domain.events import Chain, Event
from gistline.domain.summary import KeySentence, Proposal, Summary
from gistline.domain.verdict import Phrase, Verdict
from gistline.figures import toll_counts
from gistline.languages import LANGUAGES
from gistline.languages.grams import grams
from gistline.languages.length import fits
from gistline.llm.prompt import Reply
from gistline.llm.questions import Question
from gistline.summaries.choosing import PASS
from gistline.summaries.cuts import cut_of
from gistline.summaries.writers.llm import LLM

_SAME_WORDS = 0.6
"""The least share of a wording's grams that the built-in one has too. A sentence may tell several events."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """Phrases that have passed the gate, each with the sentence that it cites. The checker has yet to read them."""

    summary: Phrase | None = None
    events: tuple[Phrase, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.summary or self.events)


def admit(reply: Reply, question: Question) -> Answer:
    """Holds only the articles' own words, so nothing that the model made up is stored or shown."""

    def phrase(text: str, sentence: KeySentence) -> Phrase | None:
        cut = cut_of(text, sentence, question.language)
        return Phrase(language=question.language, text=cut, source=sentence.text) if cut else None

    reports, line = dict(enumerate(question.reports, 1)), reply.summary
    summary = phrase(line.text, reports[line.id]) if line and line.id in reports else None
    given = {line.id: line.text for line in reply.events}
    # An event's sentence may be a title, where a change of tense makes "Man killed" say "Man kills".
    events = (
        found
        for number, event in enumerate(question.events, len(reports) + 1)
        if (found := phrase(given.get(number, ""), KeySentence(article=0, text=event.source, is_title=True)))
        and found != event
    )
    return Answer(summary=summary if summary and fits(summary.text) else None, events=tuple(events))


def resummarize(
    proposals: Sequence[Proposal],
    summaries: Sequence[Summary],
    answers: Sequence[Answer],
    summarize: Callable[[Sequence[Proposal]], list[Summary]],
) -> list[Summary]:
    """Chooses again where an answer has a summary. The built-in one stands unless that one wins."""
    given = {
        place: replace(proposals[place], llm_summary=one.summary) for place, one in enumerate(answers) if one.summary
    }
    won = {place: one for place, one in zip(given, summarize(list(given.values())), strict=True) if one.method == LLM}
    return [won.get(place, summary) for place, summary in enumerate(summaries)]


def reword(chains: Sequence[Chain], answers: Sequence[Answer], check: Check) -> list[Chain]:
    """Each chain with those wordings of its answer that the checker finds sound. It is asked once, about them all."""
    phrases = [phrase for answer in answers for phrase in answer.events]
    if (verdicts := check(phrases) if phrases else []) is None:
        return [replace(one, provisional=True) if own.events else one for one, own in zip(chains, answers, strict=True)]
    safe = {phrase for phrase, verdict in zip(phrases, verdicts, strict=True) if _is_sound(verdict)}
    return [
        _reworded(chain, [phrase for phrase in answer.events if phrase in safe])
        for chain, answer in zip(chains, answers, strict=True)
    ]


def _is_sound(verdict: Verdict) -> bool:
    """A cut with gaps in it must pass as a summary too, which is where the checker has seen most of those."""
    return is_safe(verdict) and stands_alone(verdict) and verdict.fair >= PASS


def _reworded(chain: Chain, phrases: Sequence[Phrase]) -> Chain:
    events = list(chain.events)
    for place, event in enumerate(chain.events):
        for phrase in phrases:
            if _tells(phrase, event) and all(phrase.text != other.text for other in events):
                events[place] = replace(event, text=phrase.text)
    return replace(chain, events=tuple(events))


def _tells(phrase: Phrase, event: Event) -> bool:
    """Whether it is cut from the event's own sentence, keeps its verb and its tolls, and brings in little else."""
    if phrase.source != event.evidence[0].sentence:
        return False
    language, said, own = LANGUAGES[phrase.language], grams(phrase.text), grams(event.text)
    return (
        set(grams(event.verb)) <= {*said, *map(language.term, language.words(phrase.text))}
        and toll_counts(phrase.text, phrase.language) == toll_counts(event.text, phrase.language)
        and sum(gram in own for gram in said) >= _SAME_WORDS * len(said)
        and language.length.width(phrase.text) <= language.tuning.event_lengths[2]
    )
