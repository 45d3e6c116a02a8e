"""The extractor's step: a batch of changed stories in, their extractions out."""

from collections.abc import Sequence
from functools import cache, partial
from operator import attrgetter
from zoneinfo import ZoneInfo

from gistline.domain.coverage import Coverage, Member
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
        samples = {job: _sample(members.get(job.story_id, []), job) for job in jobs}
        keys = [member.key for own, copies in samples.values() for member in (*own, *copies)]
        documents = extractions.documents(self._database, keys)
        known = extractions.cached_parses(self._database, story_ids, self._parser_name)

        requests = {}
        for job, parts in samples.items():
            own, copies = (tuple(documents[one.key] for one in part if one.key in documents) for part in parts)
            if own:
                coverage = Coverage(language=job.language, documents=own, reprints=copies)
                requests[job] = Request(coverage, len(members[job.story_id]) > 1, known.get(job.story_id, {}))
            else:  # merged away or retracted since the job was queued; the clusterer has the last word on it
                extractions.skip(self._database, job)

        extracted = extract(list(requests.values()), self.parser_of, self._zone)
        extractions.save_extractions(self._database, dict(zip(requests, extracted, strict=True)), self._parser_name)
        log("stories.extracted", stories=story_ids)


def _sample(members: Sequence[Member], job: Job) -> tuple[list[Member], list[Member]]:
    trusted = job.trusted(sorted(members, key=attrgetter("key")))
    return sample(trusted), sample_reprints(trusted)
