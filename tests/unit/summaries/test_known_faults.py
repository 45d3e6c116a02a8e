"""Invented titles, each with a way to cut it badly.

In the two tables, `fault` is a regular expression for that cut. `good` lists the wordings that an editor would publish:
first those that give the news, then true topics.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from gistline.summaries.choosing import PASS
from tests.unit.summaries.stories import is_one_of, options_of, summary_of

CASES = {
    f"{language}: {name}": case
    for language in ("en", "zh")
    for name, case in tomllib.loads(Path(__file__).with_name(f"faults-{language}.toml").read_text("utf-8")).items()
}


shown = cache(summary_of)


@pytest.mark.parametrize("name", CASES)
def test_the_known_fault_is_not_shown(name):
    assert not re.search(CASES[name]["fault"], shown(CASES[name]["title"]))


@pytest.mark.parametrize(("language", "least"), [("en", 0.8), ("zh", 0.65)])
def test_most_summaries_are_good_ones(language, least):
    """Any nonsense avoids a known fault. The titles are hard ones, and a close choice differs from CPU to CPU."""
    cases = [case for name, case in CASES.items() if name.startswith(language)]
    others = [shown(case["title"]) for case in cases if not is_one_of(shown(case["title"]), *case["good"])]
    assert len(others) <= (1 - least) * len(cases), others


@pytest.mark.parametrize("name", CASES)
def test_no_draft_with_the_fault_passes(name):
    """Beside other articles, any draft that passes may win."""
    options, fault = options_of(CASES[name]["title"]), CASES[name]["fault"]
    assert options
    assert not [one.draft.text for one in options if one.confidence >= PASS and re.search(fault, one.draft.text)]
