"""Finds the events of a chain that tell again, in any words, what an editor has hidden."""

from collections.abc import Sequence
from dataclasses import replace

from gistline.chains.mining import Check, happenings, phrases_of
from gistline.chains.reports import compare
from gistline.chains.weights import UNCHECKED, chain_weights
from gistline.chains.wording import SAME_EVENT
from gistline.domain.events import Chain, Event, HiddenEvent, Mention
from gistline.figures import toll_counts
from gistline.languages.punctuation import trim


def mark_retold(
    chain: Chain, mentions: Sequence[Mention], language: str, hidden: Sequence[HiddenEvent], check: Check
) -> Chain:
    """Each hidden wording is compared as one more mention of the story, since its own article may be gone."""
    if not hidden or not chain.events:
        return chain
    count, told = len(hidden), [*map(_as_mention, hidden), *mentions]
    phrases = phrases_of(told, language)
    verdicts = check(phrases) if phrases and not chain.provisional else None
    if verdicts:
        told = [replace(mention, verdict=verdict) for mention, verdict in zip(told[:count], verdicts, strict=False)]
        told += happenings(mentions, verdicts[count:])
    sameness = compare(told, language, chain_weights(language) if verdicts else UNCHECKED).sameness

    def marked(event: Event) -> Event:
        shown = [number for number in range(count, len(told)) if trim(told[number].text) == event.text]
        chances = sameness[:count, shown].max(axis=1, initial=0)
        same = (one for one, chance in zip(hidden, chances, strict=True) if chance > SAME_EVENT)
        return replace(event, retells=tuple(one.edit for one in same if not _has_new_toll(event, one, language)))

    return replace(chain, events=tuple(map(marked, chain.events)), provisional=bool(phrases) and not verdicts)


def _as_mention(hidden: HiddenEvent) -> Mention:
    return Mention(
        sentence=hidden.text,
        span=(0, len(hidden.text)),
        verbs=(hidden.verb,),
        article=-hidden.edit,
        outlet="",
        published_at=hidden.reported_at,
        place=0,
    )


def _has_new_toll(event: Event, hidden: HiddenEvent, language: str) -> bool:
    """An editor who hides a wrong toll does not mean to hide the right one."""
    now, before = toll_counts(event.text, language), toll_counts(hidden.text, language)
    return bool(now and before and now.isdisjoint(before))
