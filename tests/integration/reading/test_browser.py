"""The pages in real Chromium."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.commands import wait_for
from tests.integration.reading.archive import add_story, ago, merge, rows, set_sagas, update

MARKUP = "<img src=x onerror=alert(1)> & \"'</title><b>"


@pytest.fixture(scope="module")
def chromium():
    driver = shutil.which("chromedriver")
    if not driver:
        pytest.skip("needs a browser: apt-get install chromium chromium-driver")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture
def browser(chromium, site):
    chromium.get_log("browser")
    yield chromium
    chromium.get("about:blank")
    assert chromium.get_log("browser") == []


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector
    )


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def test_the_empty_page_says_what_to_do_and_fills_by_itself(browser, site, database):
    browser.get(site)
    assert "gistline publish" in texts(browser, ".empty")[0]
    add_story(database, "Ferry strike ends", hours=(20, 1), source="Coastal Wire")
    assert wait_for(lambda: texts(browser, ".stories h2"), 30) == ["Ferry strike ends"]
    assert texts(browser, ".sources")[0].startswith("Coastal Wire")
    assert len(texts(browser, ".chart rect:not(.none)")) == 2


def test_an_open_story_follows_a_merge_and_keeps_the_focus(browser, site, database):
    first, second = add_story(database, "Ferry strike"), add_story(database, "Strike", keywords=["ferry"])
    browser.get(f"{site}/stories/{second}")
    browser.execute_script("document.querySelector('.chips a').focus()")
    update(database, first, "Ferry strike ends", keywords=["crews", "ferry"])
    merge(database, second, into=first)
    wait_for(lambda: texts(browser, "h1") == ["Ferry strike ends"], 30)
    assert (browser.current_url, browser.switch_to.active_element.text) == (f"{site}/stories/{first}", "ferry")


def test_search_by_keyboard(browser, site, database):
    add_story(database, "Ferry strike ends", keywords=["ferry", "Calder"])
    add_story(database, "台风登陆澜州", language="zh", keywords=["台风", "澜州"])
    browser.get(site)
    press(browser, "/", "fer")
    assert wait_for(lambda: texts(browser, "[role=option]"), 30) == ["ferry", "Ferry strike ends"]
    press(browser, Keys.DOWN, Keys.DOWN, Keys.ENTER)
    wait_for(lambda: texts(browser, "h1") == ["Ferry strike ends"], 30)
    browser.get(site)
    press(browser, "/", "颱風", Keys.ENTER)
    wait_for(lambda: texts(browser, ".stories h2") == ["台风登陆澜州"], 30)
    assert texts(browser, ".chips a") == ["澜州"]


def test_the_language_filter_and_looking_back(browser, site, database):
    add_story(database, "Today", hours=(1,))
    add_story(database, "今天", hours=(1,), language="zh")
    add_story(database, "昨天", hours=(30,), language="zh")
    browser.get(site)
    browser.find_element(By.LINK_TEXT, "中文").click()
    wait_for(lambda: texts(browser, ".stories h2") == ["今天", "昨天"], 30)
    browser.execute_script("document.querySelector('[name=at]').value = arguments[0]", f"{ago(29):%Y-%m-%dT%H:%M}")
    browser.find_element(By.CSS_SELECTOR, ".when button").click()
    wait_for(lambda: texts(browser, ".stories h2") == ["昨天"], 30)
    assert (texts(browser, ".trend"), texts(browser, ".score b")) == (["new"], ["0.9"])


def test_a_saga_is_one_row_that_leads_to_its_timeline(browser, site, database):
    for summary, hours in {"Dam inquiry opens": [1], "Engineer arrested": [30], MARKUP: [60, 61]}.items():
        set_sagas(database, {add_story(database, summary, hours=hours): 7})
    browser.get(f"{site}/?at={ago(20):%Y-%m-%dT%H:%M}")
    assert texts(browser, ".stories h2, .more") == ["Engineer arrested", "+1 more story"]
    browser.find_element(By.LINK_TEXT, "Show every story").click()
    wait_for(lambda: texts(browser, ".stories h2, .more") == ["Engineer arrested", MARKUP], 30)
    browser.get(site)
    assert texts(browser, ".stories h2") == ["Dam inquiry opens"]
    browser.find_element(By.LINK_TEXT, "+2 more stories").click()
    wait_for(lambda: texts(browser, "h1") == [MARKUP], 30)
    assert texts(browser, ".timeline h3") == texts(browser, ".stories h2")[::-1] != []
    browser.find_element(By.CSS_SELECTOR, ".timeline li:last-child a").click()
    wait_for(lambda: texts(browser, ".part-of") == [f"One of 3 stories in {MARKUP}"], 30)


def test_the_filters_add_up_and_outlast_a_search(browser, site, database):
    stories = [("Final won", "sport", "Wire"), ("Final lost", "sport", "Post"), ("Final vote", "politics", "Wire")]
    for summary, section, source in [*stories, ("Coach quits", "sport", "Wire")]:
        add_story(database, summary, source=source, chosen={"subject": {"section": section}})
    browser.get(site)
    browser.find_element(By.LINK_TEXT, "Sport").click()
    wait_for(lambda: texts(browser, ".stories h2") == ["Final won", "Final lost", "Coach quits"], 30)
    browser.find_element(By.CSS_SELECTOR, ".options summary").click()
    browser.find_element(By.CSS_SELECTOR, ".filters [name=source]").send_keys("wire", Keys.ENTER)
    wait_for(lambda: texts(browser, ".stories h2") == ["Final won", "Coach quits"], 30)
    press(browser, "/", "final zebra", Keys.ENTER)
    wait_for(lambda: texts(browser, ".stories h2") == ["Final won"], 30)
    assert "These are the nearest" in texts(browser, ".since")[0]


def test_the_headline_is_shown_whole_and_nothing_twice(browser, site, database):
    shown = {
        ("Ferry strike ends", "Crews go back to work"): "Ferry strike ends Crews go back to work",
        ("Quake kills 12", "Peru: Quake kills 12, officials say"): "Peru: Quake kills 12, officials say",
        ("Choir wins prize", "Choir Wins Prize!"): "Choir wins prize",
        ("Zoo opens", "Zoo opens"): "Zoo opens",
    }
    for hours, (summary, headline) in enumerate(shown):
        add_story(database, summary, hours=[hours], title=headline)

    def headings(path):
        browser.get(site + path)
        return [" ".join(group.text.split()) for group in browser.find_elements(By.TAG_NAME, "hgroup")]

    assert headings("/") == list(shown.values())
    assert texts(browser, ".stories h2") == [summary for summary, _ in shown]
    assert [headings(f"/stories/{id}")[0] for id in range(1, 5)] == list(shown.values())


def test_a_story_page_tells_a_date_from_a_first_report_and_draws_only_stored_arrows(browser, site, database):
    add_story(database, "Ferry strike ends", events=["a", "b", "c"], chosen={"confidence": 0.9})
    rows(database, "delete from event_order where earlier = 0")
    browser.get(f"{site}/stories/1")
    assert texts(browser, ".timeline li > :first-child")[:2] == ["1 Mar 2026", "First reported 2 Mar 2026, 08:30"]
    assert "confidence 0.90" in texts(browser, ".lede .facts span")
    assert (len(texts(browser, ".graph circle")), len(texts(browser, ".graph .arrow"))) == (3, 1)
    rows(database, "delete from event_order")
    browser.get(f"{site}/stories/1")
    assert texts(browser, ".graph") == []


def test_a_story_page_keeps_article_text_as_text(browser, site, database):
    hostile = {"title": MARKUP, "source": MARKUP, "url": "javascript:alert(1)//https://a.example"}
    hostile["chosen"] = {"headline": f"{MARKUP}1{MARKUP}"}
    first = add_story(database, MARKUP, hours=(1, 2), keywords=[MARKUP], events=[MARKUP, "two"], **hostile)
    other = add_story(database, MARKUP, url='https://news.example/?a="><b>')
    rows(database, "insert into related_story values (%s, %s, 'continues', 1)", first, other)
    browser.get(f"{site}/stories/{first}")
    assert texts(browser, "h1, .chips a, #event-0 h3, #event-0 cite, aside .rows a") == [MARKUP] * 5
    assert texts(browser, "hgroup") == [f"{MARKUP}1{MARKUP}"]
    assert texts(browser, "#event-0 blockquote p") == [f"So {MARKUP}."]
    assert (len(texts(browser, ".graph circle")), len(texts(browser, ".graph .arrow"))) == (2, 1)
    assert texts(browser, "main img, main b, a[href^=javascript]") == []
    browser.get(f"{site}/stories/{other}")
    assert len(texts(browser, "a[href^='https://news.example/']")) == 1
    assert texts(browser, "main b") == []
    browser.get(f"{site}/?q={MARKUP.replace('&', '%26')}")
    assert texts(browser, ".stories h2") == [MARKUP] * 2
    assert texts(browser, "main img") == []


def test_the_pages_fit_a_phone_in_light_and_dark(browser, site, database):
    add_story(database, "W" * 80, hours=(1, 2), keywords=["k" * 90], events=["地震" * 60], source="s" * 200)
    size = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    backgrounds = set()
    for scheme, path in (("light", "/"), ("dark", "/stories/1")):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        browser.get(site + path)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        backgrounds.add(browser.execute_script("return getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
