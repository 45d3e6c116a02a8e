"""From stories' articles to their extractions, with all their sentences parsed in one batch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo

from gistline.boilerplate import news_text
from gistline.chains import mentions
from gistline.domain.coverage import Coverage
from gistline.domain.extraction import Extraction
from gistline.domain.parse import Parse
from gistline.extractor.subjects import find_subjects
from gistline.parsing import Parser
from gistline.summaries import proposal as summary


@dataclass(frozen=True, slots=True)
class Request:
    coverage: Coverage
    wants_chain: bool
    known: Mapping[str, Parse]
    """Parses left from the story's last extraction."""


def extract(
    requests: Sequence[Request], parser_of: Callable[[str], Parser], zone: tzinfo = UTC
) -> list[tuple[Extraction, list[Parse]]]:
    """Each story's extraction, and the parses that it used. `zone` decides which day an article calls today."""
    requests = [replace(request, coverage=_as_read(request.coverage, zone)) for request in requests]
    needs = [_sentences_to_parse(request) for request in requests]
    missing: dict[str, dict[str, None]] = {}
    for request, sentences in zip(requests, needs, strict=True):
        for sentence in sentences:
            if sentence not in request.known:
                missing.setdefault(request.coverage.language, {})[sentence] = None
    fresh = {
        (language, parse.text): parse
        for language, sentences in missing.items()
        for parse in parser_of(language).parse(list(sentences))
    }

    parses = [
        {text: request.known.get(text) or fresh[request.coverage.language, text] for text in sentences}
        for request, sentences in zip(requests, needs, strict=True)
    ]

    results, subjects = [], find_subjects([request.coverage for request in requests])
    for request, own, subject in zip(requests, parses, subjects, strict=True):
        keywords, proposal = summary.propose(request.coverage, own)
        found = mentions.find_mentions(request.coverage, own) if request.wants_chain else ()
        extraction = Extraction(keywords=keywords, proposal=proposal, mentions=found, subject=subject)
        results.append((extraction, list(own.values())))
    return results


def _as_read(coverage: Coverage, zone: tzinfo) -> Coverage:
    """With local times, and without notices. Of a reprint, only the title is read."""
    local = (
        replace(
            document,
            text=news_text(document.title, document.text, coverage.language),
            published_at=document.published_at.astimezone(zone),
        )
        for document in coverage.documents
    )
    return replace(coverage, documents=tuple(local))


def _sentences_to_parse(request: Request) -> list[str]:
    for_chain = mentions.sentences_to_parse(request.coverage) if request.wants_chain else []
    return [*summary.sentences_to_parse(request.coverage), *for_chain]
