"""Event mentions: which sentences to parse, and what happened in them."""

from collections.abc import Mapping

from gistline.domain.coverage import Coverage
from gistline.domain.events import Mention, Mood
from gistline.domain.parse import Parse
from gistline.extractor.events.mentions import sentence_mentions
from gistline.extractor.events.reading import chosen, echo_counter, read

_MOST_MENTIONS = 1200


def sentences_to_parse(coverage: Coverage) -> list[str]:
    return chosen(read(coverage), coverage.language)


def find_mentions(coverage: Coverage, parses: Mapping[str, Parse]) -> tuple[Mention, ...]:
    """The mentions of every sentence that has a parse, whoever asked for it, in reading order."""
    reading = read(coverage)
    echoes = echo_counter(reading)
    mentions = [
        mention
        for document, sentences in reading
        for sentence in sentences
        if sentence.text in parses
        for mention in sentence_mentions(parses[sentence.text], sentence.place, document, coverage.language, echoes)
        if mention.mood is not Mood.SUPPOSED
    ]
    kept = sorted(range(len(mentions)), key=lambda n: (not mentions[n].clarity, mentions[n].place))[:_MOST_MENTIONS]
    return tuple(mentions[number] for number in sorted(kept))
