"""Which languages a clusterer leads. Each language is a lock, which its leader's session holds."""

import math
from collections.abc import Callable, Sequence

from gistline.languages import LANGUAGES, is_trained
from gistline.runtime.logs import log
from gistline.store import leaders
from gistline.store.database import Cursor

SILENCE_SECONDS = 15.0
"""A clusterer that does not use its connection for this long loses it, and its languages with it."""


class Leadership:
    """It lasts as long as its session."""

    def __init__(self, *, is_replica: bool) -> None:
        """The replicas share the languages out evenly. Any other clusterer takes all that it finds free."""
        self.languages: set[str] = set()
        self._is_replica, self._has_joined = is_replica, False

    def update(self, cursor: Cursor, waiting: Sequence[str], size_of: Callable[[str], int]) -> None:
        """A replica with more than its share gives up its second largest language, so that the two largest part."""
        if not self._has_joined:
            leaders.join(cursor, SILENCE_SECONDS, as_replica=self._is_replica)
            self._has_joined = True
        leaders.end_stuck(cursor, SILENCE_SECONDS)
        wanted = list(dict.fromkeys([*waiting, *filter(is_trained, LANGUAGES)]))
        replicas, languages = leaders.census(cursor, wanted)
        share = math.ceil(languages / replicas) if self._is_replica else languages
        if len(self.languages) > share:
            language = sorted(sorted(self.languages), key=size_of, reverse=True)[1]
            leaders.give_up(cursor, language)
            self.languages.remove(language)
            log("clusterer.gives_up", language=language)
        for language in wanted:
            if len(self.languages) < share and language not in self.languages and leaders.try_to_lead(cursor, language):
                self.languages.add(language)
                log("clusterer.leads", language=language)
