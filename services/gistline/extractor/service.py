"""The extractor's step: a batch of changed stories in, their extractions out."""

import logging
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, partial
from operator import attrgetter
from zoneinfo import ZoneInfo

from gistline.domain.coverage import Coverage, Document, Member
from gistline.domain.errors import ModelError
from gistline.extractor.extract import Request, extract
from gistline.extractor.peers import Peers
from gistline.languages import LANGUAGES
from gistline.parsing import load_parser
from gistline.runtime.logs import log
from gistline.runtime.metrics import ERRORS
from gistline.runtime.settings import Settings
from gistline.store import extractions
from gistline.store.database import Database
from gistline.store.jobs import Job, JobQueue, waiting_languages
from gistline.stories.sampling import READ_CHARACTERS, sample, sample_reprints

_BATCH_ARTICLES = 64
_LOOK_SECONDS = 5
"""Between looks for a new language while there is work, since a look reads the whole backlog."""
_RETRY_SECONDS = 60


class Extractor:
    def __init__(self, database: Database, settings: Settings, *, waits_for_models: bool = False) -> None:
        """With `waits_for_models`, a language whose models cannot be loaded is tried again later, and is no error."""
        self._waits_for_models = waits_for_models
        self._database = database
        self._zone = ZoneInfo(settings.timezone)
        self._jobs = JobQueue(database, "extractor", batch_articles=_BATCH_ARTICLES)
        self._ahead = JobQueue(database, "extractor", batch_articles=_BATCH_ARTICLES, after="miner", coldest_first=True)
        self._parser_of = cache(partial(load_parser, settings=settings))
        self._peers = Peers(database)
        self._loaded: set[str] = set()
        self._next_look = 0.0
        self._next_tries: dict[str, float] = {}

    def step(self) -> int:
        return self._take(self._jobs)

    def step_ahead(self) -> int:
        """For use before mining starts. It takes each story once, and first those that are least likely to grow."""
        return self._take(self._ahead)

    def _take(self, jobs: JobQueue) -> int:
        """A language's jobs are taken only once its models are loaded, so no lease runs out meanwhile."""
        if time.monotonic() >= self._next_look:
            for language in set(waiting_languages(self._database)) - self._loaded:
                if time.monotonic() >= self._next_tries.get(language, 0):
                    self._load(language)
            self._next_look = time.monotonic() + _LOOK_SECONDS
        if not (finished := jobs.work(self._extract, self._loaded)):
            self._next_look = 0
        return finished

    def _load(self, language: str) -> None:
        """Extracts a made-up story, which loads all that the language needs."""
        text, now = LANGUAGES[language].rehearsal, datetime.now(UTC)
        documents = tuple(Document(key=key, title=text, text=text, published_at=now, outlet="") for key in (0, 1))
        try:
            extract([Request(Coverage(language=language, documents=documents), True, {})], self._parser_of)
        except ModelError as error:
            if not self._waits_for_models:
                raise
            ERRORS.labels("extractor").inc()
            log("model.unavailable", level=logging.ERROR, language=language, error=str(error))
            self._next_tries[language] = time.monotonic() + _RETRY_SECONDS
        else:
            self._loaded.add(language)

    def _extract(self, jobs: Sequence[Job]) -> None:
        story_ids = [job.story_id for job in jobs]
        members = extractions.members(self._database, story_ids)
        samples = {job: _sample(members.get(job.story_id, []), job) for job in jobs}
        keys = [member.key for own, copies in samples.values() for member in (*own, *copies)]
        documents = extractions.documents(self._database, keys, READ_CHARACTERS)
        parsers = {job.story_id: self._parser_of(job.language).version for job in jobs}
        known = extractions.cached_parses(self._database, parsers)
        meanings = extractions.meanings(self._database, story_ids)
        peers = {language: self._peers.of(language) for language in {job.language for job in jobs}}

        requests = {}
        for job, parts in samples.items():
            own, copies = (tuple(documents[one.key] for one in part if one.key in documents) for part in parts)
            if own:
                coverage = Coverage(
                    language=job.language,
                    documents=own,
                    reprints=copies,
                    peers=peers[job.language],
                    meaning=meanings.get(job.story_id),
                )
                requests[job] = Request(coverage, len(members[job.story_id]) > 1, known.get(job.story_id, {}))
            else:  # merged away or retracted since the job was queued; the clusterer has the last word on it
                extractions.skip(self._database, job)

        extracted = extract(list(requests.values()), self._parser_of, self._zone)
        extractions.save_extractions(self._database, dict(zip(requests, extracted, strict=True)), parsers)
        log("stories.extracted", stories=story_ids)


def _sample(members: Sequence[Member], job: Job) -> tuple[list[Member], list[Member]]:
    trusted = job.trusted(sorted(members, key=attrgetter("key")))
    return sample(trusted), sample_reprints(trusted)
