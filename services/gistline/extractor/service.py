"""The extractor's step: a batch of changed stories in, their extractions out."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from zoneinfo import ZoneInfo

from gistline.domain.coverage import Coverage
from gistline.extractor.extract import Request, extract
from gistline.extractor.parsers import load_parser
from gistline.extractor.sample import sample, sample_reprints
from gistline.runtime.logs import log
from gistline.runtime.settings import Settings
from gistline.store import extractions
from gistline.store.database import Database
from gistline.store.jobs import Job, JobQueue

_BATCH_ARTICLES = 128


class Extractor:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._parser_name = settings.parser
        self._zone = ZoneInfo(settings.timezone)
        self._jobs = JobQueue(database, "extractor", batch_articles=_BATCH_ARTICLES)
        self.parser_of = cache(partial(load_parser, settings=settings))

    def step(self) -> int:
        return self._jobs.work(self._extract)

    def _extract(self, jobs: Sequence[Job]) -> None:
        story_ids = [job.story_id for job in jobs]
        members = extractions.members(self._database, story_ids)
        keys = {story_id: [member.key for member in sample(found)] for story_id, found in members.items()}
        reprints = {story_id: [member.key for member in sample_reprints(found)] for story_id, found in members.items()}
        documents = extractions.documents(self._database, list(chain(*keys.values(), *reprints.values())))
        known = extractions.cached_parses(self._database, story_ids, self._parser_name)

        requests = {}
        for job in jobs:
            if found := tuple(documents[key] for key in keys.get(job.story_id, ()) if key in documents):
                copies = tuple(documents[key] for key in reprints[job.story_id] if key in documents)
                coverage = Coverage(language=job.language, documents=found, reprints=copies)
                requests[job] = Request(coverage, len(members[job.story_id]) > 1, known.get(job.story_id, {}))
            else:  # merged away or retracted since the job was queued; the clusterer has the last word on it
                extractions.skip(self._database, job)

        extracted = extract(list(requests.values()), self.parser_of, self._zone)
        for job, (extraction, parses) in zip(requests, extracted, strict=True):
            extractions.save_extraction(self._database, job, extraction, parses, self._parser_name)
        log("stories.extracted", stories=story_ids)
