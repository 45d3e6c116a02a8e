"""The clusterer's work on articles that are all at hand, with no database."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gistline.domain.arrival import Arrival
from gistline.domain.article import Article
from gistline.domain.language_codes import is_language
from gistline.languages import LANGUAGES
from gistline.stories.decision_file import load_matcher
from gistline.stories.grouping import Grouper
from gistline.stories.meaning import ENCODER_BATCH


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    """A story that has not been mined yet."""

    id: int
    members: tuple[int, ...]
    """The places of its articles in the input, in order."""
    saga: int | None = None
    routine: bool = False
    meaning: bytes
    """As `Coverage` has it."""


def group(articles: Sequence[Article], advance: Callable[[int], None] = lambda _: None) -> list[Group]:
    """The stories that `run` finds on an empty home. `advance` hears of each number of articles that is done.

    An article that holds no news text is in no story.
    """
    arrivals: dict[str, list[Arrival]] = {}
    for position, (key, article) in enumerate((one for one in enumerate(articles) if is_language(one[1].language)), 1):
        arrivals.setdefault(article.language, []).append(arrival_of(article, key, position))
    groups = []
    for language, own in arrivals.items():
        grouper = _grouper(language)
        for start in range(0, len(own), ENCODER_BATCH):
            grouper.handle_all(batch := own[start : start + ENCODER_BATCH])
            advance(len(batch))
        for story in grouper.stories.values():
            sketch, saga = grouper.sagas.home_of(story.id)
            groups.append(
                Group(
                    id=story.id,
                    members=tuple(sorted(member.key for member in story.members)),
                    saga=saga.id if len(saga.members) > 1 else None,
                    routine=grouper.matcher.are_routine([sketch])[0],
                    meaning=sketch.features.meaning.tobytes(),
                )
            )
    return groups


def arrival_of(article: Article, key: int, position: int) -> Arrival:
    moment = article.published_at.timestamp()
    return Arrival(
        position=position,
        key=key,
        title=article.title,
        text=article.text,
        outlet=article.outlet,
        published=moment,
        arrived=moment,
    )


def _grouper(language: str) -> Grouper:
    from gistline.models.encoder import load_encoder  # ONNX Runtime is slow to import.

    return Grouper(language, load_matcher(language), load_encoder(LANGUAGES[language].encoder).encode)
