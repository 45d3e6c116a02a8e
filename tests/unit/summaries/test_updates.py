"""A summary and a headline tell the story as it now stands."""

from dataclasses import replace

import pytest

from gistline.summaries.choosing import choose_unchecked
from gistline.summaries.updates import Updates
from tests.unit.summaries.stories import assert_one_of, proposal_of, proposed, summarized, summary_of

TURNS = {
    "en death": (
        (
            "Cyclist injured in Kell bus crash",
            "Kell bus crash leaves cyclist badly injured",
            "Cyclist hurt in Kell crash",
        ),
        "Cyclist dies after Kell bus crash",
    ),
    "en toll": (
        ("Kell warehouse fire kills 12", "Fire at Kell warehouse kills 12 workers", "12 dead in Kell warehouse fire"),
        "Kell warehouse fire kills 15",
    ),
    "en rescue": (
        ("Two hikers missing on Mount Dorn", "Crews search Mount Dorn for two hikers"),
        "Two hikers found alive on Mount Dorn",
    ),
    "en plan": (
        ("Kell ferry crews to strike on Monday", "Kell ferry crews plan Monday strike"),
        "Kell ferry crews call off strike",
    ),
    "zh death": (
        ("雲江單車男遭巴士撞傷", "雲江巴士撞單車 男子重傷", "單車男被巴士撞至昏迷"),
        "雲江單車男遭巴士撞後不治",
    ),
    "zh toll": (("云江火灾致3人死亡", "云江仓库火灾3人死亡"), "云江火灾已致5人死亡"),
    "zh rescue": (("云江两名登山者失踪", "云江搜救两名失联登山者"), "云江两名登山者获救"),
    "zh arrest": (("云江金店劫匪在逃", "云江警方追缉金店劫匪"), "云江金店劫匪落网"),
}


@pytest.mark.parametrize(("earlier", "latest"), TURNS.values(), ids=TURNS)
def test_one_later_report_overturns_the_summary_and_the_headline_at_once(earlier, latest):
    before = summarized(*earlier)
    assert before.text in earlier and before.headline in earlier
    after = summarized(*earlier, latest, current=before.text, current_headline=before.headline)
    assert after.text == after.headline == latest


@pytest.mark.parametrize(("earlier", "latest"), TURNS.values(), ids=TURNS)
def test_it_does_so_with_no_checker_too(earlier, latest):
    proposal = replace(proposed(*earlier, latest)[1], current=earlier[0], current_headline=earlier[0])
    summary = choose_unchecked(proposal, "fallback")
    assert summary.text == summary.headline == latest


@pytest.mark.parametrize(
    "titles",
    [
        pytest.param(("Kell warehouse fire spreads to docks", "Crews fight Kell warehouse fire"), id="retracted"),
        pytest.param(("Mayor did not start Kell warehouse fire", "Crews fight Kell warehouse fire"), id="corrected"),
    ],
)
def test_a_summary_goes_when_no_article_says_it_any_longer(titles):
    assert summary_of(*titles, current="Mayor did start Kell warehouse fire") in titles


def overturned(*titles):
    proposal = proposal_of(*titles)
    return [one.text for one in proposal.sentences if Updates(proposal).overturn(one.text, one)]


@pytest.mark.parametrize(
    "titles",
    [
        pytest.param(("Driver dies in Kell crash", "Passenger injured in Kell crash"), id="the end came first"),
        pytest.param(("Driver dead, passenger injured in Kell crash", "Driver dies in Kell crash"), id="both at once"),
        pytest.param(("Cyclist injured in Kell crash", "Police question Kell bus driver"), id="no turn"),
        pytest.param(("Kell fire kills 61", "Kell fire kills more than 60"), id="a rough toll"),
        pytest.param(("云江车祸司机身亡", "云江车祸乘客受伤"), id="zh, the end came first"),
    ],
)
def test_a_later_report_that_ends_nothing_overturns_nothing(titles):
    assert overturned(*titles) == []


@pytest.mark.parametrize("early", ["Several killed in Kell fire", "‘Several’ people killed in Kell fire"])
def test_a_count_overturns_a_vague_toll(early):
    assert overturned(early, "Kell fire kills 40") == [early]


LEAD_CUT = "[The] Tarn dam (collapses|collapsed) [on Friday] [[and] (floods|flooded) Elmwick] [killing {} [people]]"


def dam(title, toll):
    return (
        title,
        f"The Tarn dam collapsed on Friday and flooded Elmwick, killing {toll} people. Crews searched the valley.",
    )


@pytest.mark.parametrize(
    ("articles", "good"),
    [
        pytest.param(
            [
                dam("Tarn dam collapse kills 14 in Elmwick", 14),
                dam("Tarn dam collapse kills 15 in Elmwick", 15),
                dam("Tarn dam collapse kills 14 in Elmwick", 14),
                dam("Elmwick dam collapse: toll rises to 17", 17),
            ],
            [
                "Elmwick dam collapse: toll rises to 17",
                LEAD_CUT.format(17),
                "Tarn dam collapse [in Elmwick]|Elmwick dam collapse",
            ],
            id="kills",
        ),
        pytest.param(
            [
                dam("Rescuers search Elmwick as Tarn dam toll hits 14", 14),
                dam("Rescuers search Elmwick as Tarn dam toll hits 14", 14),
                dam("16 dead after Tarn dam bursts near Elmwick", 16),
            ],
            [
                "[16 dead after] Tarn dam bursts [near Elmwick]",
                LEAD_CUT.format(16),
            ],
            id="toll hits",
        ),
        pytest.param(
            [
                dam("Tarn dam collapse kills 14 in Elmwick", 14),
                dam("Tarn dam collapse kills 14 in Elmwick", 14),
                dam("Death toll from the collapse of the Tarn dam above Elmwick rises to 17", 17),
            ],
            [
                "[Death] toll [from [the] [collapse of] [the] [Tarn] dam|from [the] collapse] rises to 17",
                LEAD_CUT.format(17),
                "Tarn dam collapse [in Elmwick]|[The] collapse of the Tarn dam [above Elmwick]",
            ],
            id="the new toll does not fit",
        ),
        pytest.param(
            [
                "云江水库溃坝致14人死亡",
                "云江水库溃坝致15人死亡",
                "云江水库溃坝致14人死亡",
                "云江水库溃坝事故死亡人数已上升至17人",
            ],
            ["云江水库溃坝[事故|事件]", "[云江][水库]溃坝[事故]死亡[人数][已][上升至]17人"],
            id="Chinese",
        ),
    ],
)
def test_an_old_toll_is_not_mended_by_dropping_its_number(articles, good):
    on_show = summary_of(*articles[:-1])
    assert_one_of(summary_of(*articles), *good)
    assert_one_of(summary_of(*articles, current=on_show), *good)
