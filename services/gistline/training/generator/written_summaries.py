"""Stories whose summary is one of their titles with words left out, as labels that point into a corpus."""

from pathlib import Path

import msgspec

from gistline.training.archive import Archive, Excerpt, Wording, spelled
from gistline.training.corpus import CorpusArticle, CorpusRecord
from gistline.training.json_lines import read_lines


class _SummaryLine(msgspec.Struct):
    articles: list[str]
    source: Excerpt
    summary: Wording


def read_labelled(path: Path, archive: Archive) -> list[CorpusRecord]:
    return [
        CorpusRecord(
            summary=spelled(line.summary, archive.text(line.source)),
            articles=tuple(CorpusArticle(archive[key].title, archive[key].text) for key in line.articles),
        )
        for line in read_lines(path, _SummaryLine)
    ]
