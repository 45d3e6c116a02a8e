"""The steps of mining on written mentions, so that each is tested without a model's opinion."""

from datetime import date, timedelta

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gistline.chains.merging import merge
from gistline.chains.mining import mine_chain, mine_chains
from gistline.chains.ordering import arrange
from gistline.chains.reports import compare
from gistline.chains.retelling import mark_retold
from gistline.chains.weights import UNCHECKED
from gistline.chains.wording import tell
from gistline.domain.events import Chain, HiddenEvent, Mention, Period, Timing
from gistline.domain.verdict import Verdict
from tests.mining import WEDNESDAY

QUAKE, ARREST = "Strong quake strikes Velora", "Police arrest builder over collapsed school"


def title(text, article, hours=0, **fields):
    defaults = {"outlet": f"outlet {article}", "place": 0, "span": (0, len(text)), "verbs": (text.split()[-2],)}
    return Mention(sentence=text, article=article, published_at=WEDNESDAY + timedelta(hours=hours), **defaults | fields)


def twice(text, article, hours=0, **fields):
    return [title(text, article + n, hours, **fields) for n in range(2)]


def on(day, minute=None):
    return Timing(Period(date(2024, 3, day), date(2024, 3, day)), minute)


def mine(*mentions):
    return mine_chain(mentions, "en", [])


def texts(chain):
    return [event.text for event in chain.events]


def arrows(chain):
    return [(edge.earlier, edge.later) for edge in chain.order]


def test_a_hidden_event_is_known_in_other_words_but_not_with_another_toll():
    def retold(text, hidden):
        mentions = [*twice(text, 1), *twice("Velora quake: aid arrives by sea", 3)]
        chain = mark_retold(
            mine(*mentions), mentions, "en", [HiddenEvent(7, hidden, "kill", WEDNESDAY)], lambda _: None
        )
        return [event.text for event in chain.events if event.retells == (7,)], text in texts(chain)

    told = "Strong Velora quake kills 12 people"
    assert retold(told, "12 people killed in strong quake in Velora") == ([told], True)
    assert retold(told, "Strong Velora quake kills 500 people") == ([], True)
    assert retold(told, ARREST) == ([], True)


def test_dates_overrule_first_reports():
    chain = mine(*twice(ARREST, 1, timing=on(5)), *twice(QUAKE, 3, hours=9, timing=on(1)))
    assert [(event.text, event.date.day) for event in chain.events] == [(QUAKE, 1), (ARREST, 5)]
    assert arrows(chain) == [(0, 1)]


def test_clock_times_order_the_events_of_one_day():
    chain = mine(*twice(ARREST, 1, timing=on(5, 900)), *twice(QUAKE, 3, hours=9, timing=on(5, 300)))
    assert (texts(chain), arrows(chain)) == ([QUAKE, ARREST], [(0, 1)])


def test_background_comes_first_and_a_year_is_no_date():
    last_year = Timing(Period(date(2023, 1, 1), date(2023, 12, 31)))
    chain = mine(*twice(QUAKE, 1), *twice(ARREST, 3, hours=9, timing=last_year))
    assert [(event.text, event.date) for event in chain.events] == [(ARREST, None), (QUAKE, None)]


def test_without_dates_what_was_reported_first_comes_first():
    chain = mine(*twice(ARREST, 1), *twice(QUAKE, 3, hours=30))
    assert (texts(chain), arrows(chain)) == ([ARREST, QUAKE], [(0, 1)])
    assert [event.reported_at for event in chain.events] == [WEDNESDAY, WEDNESDAY + timedelta(hours=30)]


def test_a_headline_that_tells_two_things_is_placed_by_the_later():
    def first_report(*others):
        toll = title("Strong Velora quake kills 61", 1, verbs=("kill",), place=1, verdict=Verdict(whole=0))
        both = title("Strong Velora quake kills 61 as road reopens", 2, hours=1, verbs=("kill", "reopen"))
        return tell([0, 1], compare([toll, both, *others], "en", UNCHECKED)).first_report

    assert first_report() == WEDNESDAY
    reopening = twice("Engineers reopen coastal route", 3, hours=2, verbs=("reopen",))
    assert first_report(*reopening) == WEDNESDAY + timedelta(hours=1)


def test_close_reports_or_mere_arrivals_draw_no_arrow():
    for later in (twice(ARREST, 3, hours=1), twice(ARREST, 3, hours=30, dated=False)):
        chain = mine(*twice(QUAKE, 1), *later)
        assert (len(chain.events), arrows(chain)) == (2, [])


def test_a_toll_is_one_event_with_its_newest_figure():
    chain = mine(*twice("Velora quake kills 32", 1), title("Velora quake death toll rises to 61", 3, hours=5))
    assert texts(chain) == ["Velora quake death toll rises to 61"]


def test_a_part_of_the_toll_does_not_replace_it():
    chain = mine(*twice("Velora quake kills 61", 1), title("Two rescuers killed in Velora quake", 3, hours=5))
    assert "Velora quake kills 61" in texts(chain)


def test_a_state_and_its_end_are_two_events_however_alike_their_words():
    held, freed = (
        f"Velora harbour master Ida Brandvold {word} after port inquiry" for word in ("arrested", "released")
    )
    assert texts(mine(*twice(held, 1), *twice(freed, 3, hours=5))) == [held, freed]


def test_outlets_count_and_repeats_do_not():
    chain = mine(*(title(QUAKE, n, outlet="one") for n in range(3)), *(title(ARREST, n) for n in range(3, 6)))
    events = {event.text: event for event in chain.events}
    assert events[ARREST].salience > 1.3 * events[QUAKE].salience
    assert len(events[QUAKE].evidence) == 1


def test_a_paraphrase_lends_its_day_and_becomes_evidence_unless_another_disputes_it():
    plain, dated = twice(QUAKE, 1), title(f"{QUAKE} on Monday", 3, timing=on(4))
    [event] = mine(*plain, dated).events
    assert event.date == date(2024, 3, 4)
    assert dated.sentence in [quote.sentence for quote in event.evidence]
    [event] = mine(*plain, dated, title(f"{QUAKE} on Tuesday", 4, timing=on(5))).events
    assert event.date is None or f"{event.date:%A}" in event.text


def test_another_actors_or_another_days_report_is_no_evidence():
    told = "{} condemns overnight raid on Velora harbour and demands release of crew"
    reports = [*twice(told.format("Avon"), 1), title(told.format("Kell"), 3)]
    [event] = mine(*reports).events
    assert {quote.sentence for quote in event.evidence} == {event.text}
    [event] = mine(title(QUAKE, 1), title(f"{QUAKE} again", 2, hours=13)).events
    assert len(event.evidence) == 1


def test_mentions_merge_by_their_chance_of_being_one_event_and_not_by_shared_words():
    bags = [["police", "arrest", "suspect"], ["police", "release", "suspect"], ["man", "detain"]]
    sameness = np.array([[1, 0.2, 0.9], [0.2, 1, 0.1], [0.9, 0.1, 1]])
    assert sorted(merge(bags, sameness)) == [[0, 2], [1]]


def test_a_story_with_no_mentions_asks_nothing_and_is_not_redone():
    assert mine_chains([((), "en")], lambda _: 1 / 0) == [Chain()]


@given(st.permutations(range(7)), st.integers(0, 99))
def test_votes_that_agree_are_all_followed(ranks, seed):
    strengths = np.random.default_rng(seed).random((7, 7)) + 0.01
    pairs = np.sign(np.array(ranks) - np.array(ranks)[:, None]) * (strengths + strengths.T)
    assert arrange(pairs) == list(np.argsort(ranks))
