"""Proposes the likeliest shortenings and topics of a story's best sentences, among those that pass the gate."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise

from gistline.domain.summary import KeySentence
from gistline.languages import LANGUAGES
from gistline.languages.grams import GRAM
from gistline.languages.length import fits
from gistline.languages.punctuation import LABEL_BAR, tidy
from gistline.languages.units import Units
from gistline.shortener.lattice import Lattice, Shortening, shortenings, topics
from gistline.shortener.loading import load_shortener
from gistline.summaries.checking import SourceSentence
from gistline.summaries.topics import is_fit_topic
from gistline.summaries.writers import Brief, Draft, Form

_SHORTENINGS, _TOPICS = 7, 7
_MOST_TRIES = 40


class ShortenerWriter:
    def write(self, stories: Sequence[Brief], language: str) -> list[list[Draft]]:
        texts = list(dict.fromkeys(sentence.labelled for story in stories for sentence in story.best))
        if not texts or not LANGUAGES[language].shortener_base:
            return [[] for _ in stories]
        lattices = dict(zip(texts, load_shortener(language).lattices(texts), strict=True))
        return [
            [draft for one in story.best for draft in _drafts(one, lattices[one.labelled], story.proposal.weights)]
            for story in stories
        ]


def _drafts(sentence: KeySentence, lattice: Lattice, weights: Mapping[str, float]) -> Iterator[Draft]:
    """The shortenings lean to the grams of most weight."""
    units, source = lattice.units, SourceSentence(sentence.labelled, lattice.units.language)
    present = {} if sentence.is_title else _present_verbs(lattice)
    cuts = islice(shortenings(units, lattice.news, _gains(lattice, present, weights)), _MOST_TRIES)
    allowed = (one for one in cuts if source.allows(units.runs(one.kept)))
    for text, cut in islice(_spelled(allowed, lattice, present), _SHORTENINGS):
        yield Draft(text, sentence, Form.CLAUSE if len(units.runs(cut.kept)) == 1 else Form.SHORTENING, cut.surprise)
    found = topics(lattice, _gains(lattice, {}, weights))
    named = (one for one in found if is_fit_topic(units, one.kept, one.links, source))
    for text, topic in islice(_spelled(named, lattice, {}), _TOPICS):
        yield Draft(text, sentence, Form.TOPIC, topic.surprise)


def _present_verbs(lattice: Lattice) -> dict[int, str]:
    """By unit, the verbs that a headline would put in the present, where that leaves them true."""
    lowered, present_tenses = lattice.units.plain, LANGUAGES[lattice.units.language].present_tenses
    return {
        index: forms[tense - 1]
        for index, tense in enumerate(lattice.tenses)
        if tense and (forms := present_tenses(lowered, lattice.units.spans[index]))
    }


def _gains(lattice: Lattice, present: Mapping[int, str], weights: Mapping[str, float]) -> list[float]:
    lowered, pull = lattice.units.plain, LANGUAGES[lattice.units.language].tuning.pull
    said = (GRAM.findall(present.get(index) or lowered[slice(*span)]) for index, span in enumerate(lattice.units.spans))
    return [pull * sum(weights.get(gram, 0) for gram in own) for own in said]


def _in_tense(kept: Sequence[int], units: Units, present: Mapping[int, str]) -> dict[int, str]:
    """A verb keeps its form after a light one ("have ended"), or if it might not agree with the word before it."""
    language = LANGUAGES[units.language]
    light = language.grammar.light_verbs if present and language.grammar else frozenset[str]()

    def suits(word: str, verb: str) -> bool:
        is_plural, is_singular = (language.term(one) != one.lower() for one in (word, verb))
        return language.term(word) not in light and is_plural != is_singular

    changed = ((before, index) for before, index in pairwise(kept) if index in present)
    return {index: present[index] for before, index in changed if suits(units.words[before], present[index])}


def _spelled(
    phrases: Iterable[Shortening], lattice: Lattice, present: Mapping[int, str]
) -> Iterator[tuple[str, Shortening]]:
    units = lattice.units
    for phrase in phrases:
        text = tidy(units.spell(phrase.kept, _in_tense(phrase.kept, units, present) | units.linked(phrase.links)))
        is_clean = GRAM.search(text) and LABEL_BAR not in text
        if fits(text) and is_clean and not units.rules.splits_a_word(units, phrase.kept):
            yield text, phrase
