"""The gate for a topic: stretches of one sentence in their order, with only the language's small links added."""

from collections.abc import Iterator, Mapping, Sequence

from gistline.domain.summary import KeySentence, Proposal
from gistline.languages import LANGUAGES
from gistline.languages.grams import GRAM
from gistline.languages.punctuation import tidy
from gistline.languages.units import Units, units_of
from gistline.lexicon.usage import usage
from gistline.shortener.alignment import cut_for
from gistline.summaries.checking import SourceSentence
from gistline.summaries.updates import Updates

_MOST_STRETCHES = 3
_VERB = 40
"""A word counts as a verb if it is one in more than this many of a hundred uses."""


def is_fit_topic(units: Units, kept: Sequence[int], links: Mapping[int, int], source: SourceSentence) -> bool:
    """A mere word is none, nor are marks. One with a verb and no link is held to the rules for claims."""
    runs, language, table = units.runs(kept), LANGUAGES[units.language], usage(units.language)
    if len(runs) > _MOST_STRETCHES or sum(units.sizes[index] for index in kept) < units.limit / 4:
        return False
    if not any(GRAM.search(units.text, *run) for run in runs):
        return False
    words = (word for run in runs for word in language.words(units.text[slice(*run)]))
    may_claim = not links and any(table.of(language.term(word)).verb > _VERB for word in words)
    return source.allows(runs) if may_claim else source.allows_topic(runs)


def naming(topic: str, proposal: Proposal) -> Iterator[KeySentence]:
    """The sentences that spell the topic, and let it through the gate, unless later reports overturn it."""
    updates = Updates(proposal)
    for sentence in proposal.sentences if LANGUAGES[proposal.language].unit_rules else ():
        units = units_of(sentence.labelled, proposal.language)
        cut = cut_for(units, topic)
        if (
            tidy(units.spell(list(cut.kept), units.linked(cut.links))) == topic
            and is_fit_topic(units, list(cut.kept), cut.links, SourceSentence(units.text, units.language))
            and not updates.overturn(topic, sentence)
        ):
            yield sentence
