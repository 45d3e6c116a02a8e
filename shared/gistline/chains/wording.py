"""Chooses the mention that is shown for an event, the sentences that back it, and its day."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from gistline.chains.reports import Reports
from gistline.chains.tolls import TollState
from gistline.domain.events import Mention, Timing
from gistline.domain.verdict import Verdict
from gistline.languages import LANGUAGES

_SOUND_TITLE, _SOUND_SENTENCE = 0.9, 0.95
"""The least chance of being whole, true and clear that is shown. A title was written to be read by itself."""
_SURE = 0.97
"""The same for a cut, which is ours, and for a wording that needs the chief news above it."""
_ALONE = 0.9
_HAPPENING = 0.7
_PARAPHRASE, _PARAPHRASE_WORDS = 0.9, 0.5
"""What makes another outlet's mention evidence. An event may gather looser ones."""
_PARAPHRASE_GAP = timedelta(hours=12)
"""The next day's report in the same words may be of the next day's event."""
SAME_EVENT = 0.6
_MOST_EVIDENCE = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Telling:
    """An event, and how it is told."""

    members: Sequence[int]
    shown: int
    evidence: Sequence[int]
    """The shown mention first."""
    timing: Timing
    first_report: datetime
    verb: str


def tell(members: Sequence[int], reports: Reports) -> Telling | None:
    """None for an event that has no safe wording."""
    mentions = reports.mentions
    safe = [number for number in members if is_safe(mentions[number].verdict, _least_sound(mentions[number]))]
    if not safe:
        return None
    current = [number for number in safe if reports.tolls[number] is not TollState.OUTDATED] or safe
    shown = max(current, key=lambda number: (stands_alone(mentions[number].verdict), _worth(number, members, reports)))
    likeness = reports.sameness[shown]
    close = sorted((number for number in members if likeness[number] > SAME_EVENT), key=lambda n: -likeness[n])
    paraphrases = [number for number in close if _is_paraphrase(number, shown, reports)]
    first_report = min(_reported(mentions, close), default=mentions[shown].published_at)
    first_report = max([first_report, *_first_reports_of_parts(mentions[shown], members, mentions)])
    dating = _dating(shown, paraphrases, mentions)
    return Telling(
        members=members,
        shown=shown,
        evidence=_evidence([shown, dating], paraphrases, mentions),
        timing=mentions[dating].timing,
        first_report=first_report,
        verb=max(mentions[shown].verbs, key=reports.verbs.__getitem__),
    )


def is_safe(verdict: Verdict, least_sound: float = _SURE) -> bool:
    least_sound = least_sound if stands_alone(verdict) else _SURE
    return verdict.sound >= least_sound and verdict.happening >= _HAPPENING


def stands_alone(verdict: Verdict) -> bool:
    return verdict.alone >= _ALONE


def _least_sound(mention: Mention) -> float:
    return _SURE if not mention.is_whole else _SOUND_SENTENCE if mention.place else _SOUND_TITLE


def _is_paraphrase(number: int, shown: int, reports: Reports) -> bool:
    """It must have the shown wording's first word, or "Avon condemns raid" would back "Kell condemns raid"."""
    return bool(
        reports.sameness[shown, number] > _PARAPHRASE
        and reports.overlap[shown, number] > _PARAPHRASE_WORDS
        and set(reports.terms[shown][:1]) <= set(reports.terms[number])
        and abs(reports.mentions[number].published_at - reports.mentions[shown].published_at) <= _PARAPHRASE_GAP
        and reports.tolls[number] is not TollState.OUTDATED
    )


def _worth(number: int, members: Sequence[int], reports: Reports) -> float:
    """The best wording is sure to read well, typical of the event, and short."""
    mention, language = reports.mentions[number], LANGUAGES[reports.language]
    length = language.size(mention.text) / language.tuning.event_lengths[1]
    typical = reports.sameness[number, members].mean()
    extras = 0.1 * bool(mention.timing.day) + 0.3 * reports.tolls[number] - 0.2 * length
    return float(reports.fitness[number] * mention.verdict.sound * (0.7 + typical + extras))


def _reported(mentions: Sequence[Mention], numbers: Sequence[int]) -> list[datetime]:
    return [mentions[number].published_at for number in numbers if mentions[number].dated]


def _first_reports_of_parts(shown: Mention, members: Sequence[int], mentions: Sequence[Mention]) -> list[datetime]:
    """A further verb, as in "Quake kills 61 as road reopens", tells a second thing if it leads another event."""
    leading = Counter(mention.verbs[0] for number, mention in enumerate(mentions) if number not in members)
    parts = [verb for verb in shown.verbs[1:] if shown.dated and leading[verb] > 1]
    return [min(one.published_at for one in mentions if one.dated and verb in one.verbs) for verb in parts]


def _dating(shown: int, paraphrases: Sequence[int], mentions: Sequence[Mention]) -> int:
    """The mention that says when: the shown one, or else a paraphrase, if all that name a day agree on it."""
    dated = [number for number in paraphrases if mentions[number].timing.day]
    days = {day for number in dated if (day := mentions[number].timing.day)}
    if mentions[shown].timing.period or len(days) != 1:
        return shown
    # No report comes before its event, though it may be filed where the day has yet to turn.
    return dated[0] if (days.pop() - mentions[shown].published_at.date()).days <= 0 else shown


def _evidence(needed: Sequence[int], paraphrases: Sequence[int], mentions: Sequence[Mention]) -> list[int]:
    """Those `needed`, then the likest from other outlets."""
    chosen = list({mentions[number].sentence: number for number in reversed(needed)}.values())[::-1]
    for number in paraphrases:
        mention = mentions[number]
        if all(mention.outlet != mentions[n].outlet and mention.sentence != mentions[n].sentence for n in chosen):
            chosen.append(number)
    return chosen[:_MOST_EVIDENCE]
