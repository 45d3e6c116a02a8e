"""The pages in real Chromium and Firefox."""

import shutil
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.integration.reading.archive import add_article, add_story, ago, merge, rows, set_sagas, update, write_result
from tests.integration.reading.conftest import serving

MARKUP = "<img src=x onerror=alert(1)> & \"'</title><b>"


def chromium():
    driver = shutil.which("chromedriver")
    if not driver:
        pytest.skip("needs a browser: scripts/install-program chromium")
    options = webdriver.ChromeOptions()
    options.enable_bidi = True
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which(Path(sys.prefix, "geckodriver/bin/geckodriver")) or shutil.which("geckodriver")
    if not program or not driver:
        pytest.skip("needs a browser: scripts/install-program firefox")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("fission.autostart", False)  # One process for all pages halves the time.
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@pytest.fixture(scope="module", params=[chromium, firefox])
def started(request):
    with request.param() as browser:
        yield browser


@pytest.fixture
def browser(started, site):
    """No script may fail, and nothing that a page asks for may be missing or refused."""
    faults = []
    handler = started.script.add_javascript_error_handler(faults.append)
    resize(started, 1100)
    yield started
    started.get("about:blank")
    started.script.remove_javascript_error_handler(handler)
    assert faults == []
    if started.name == "chrome":  # Firefox keeps no such log.
        # Tests remove this story, and stop its server.
        assert [entry for entry in started.get_log("browser") if "/stories/1 - Failed" not in entry["message"]] == []


def resize(browser, width):
    browser.browsing_context.set_viewport(
        context=browser.current_window_handle, viewport={"width": width, "height": 600}
    )


def texts(browser, selector):
    return browser.execute_script(
        r"return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim().replace(/\s+/g, ' '))",
        selector,
    )


def on(browser, selector, expression):
    """The value of a script in which `e` is the element."""
    return browser.execute_script(f"const e = document.querySelector(arguments[0]); return {expression}", selector)


def until(browser, condition):
    """Waits for the condition, and for the rest of its page. A script fails if the page is left while it runs."""

    def met(_):
        return (result := condition()) and browser.execute_script("return document.readyState") == "complete" and result

    return WebDriverWait(browser, 30, poll_frequency=0.02, ignored_exceptions=[WebDriverException]).until(met)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def refreshed(browser, condition):
    """Waits for the page to update, which it does at once when the reader comes back to its tab."""
    browser.execute_script("document.dispatchEvent(new Event('visibilitychange'))")
    return until(browser, condition)


def test_the_empty_page_says_what_to_do_and_fills_by_itself(browser, site, database):
    browser.get(site)
    assert "gistline publish" in texts(browser, ".empty")[0]
    add_story(database, "Ferry strike ends", hours=(20, 1), source="Coastal Wire")
    assert until(browser, lambda: texts(browser, ".stories h2")) == ["Ferry strike ends"]
    assert texts(browser, ".sources")[0].startswith("Coastal Wire")
    assert len(texts(browser, ".chart rect:not(.none)")) == 2


def test_an_open_story_follows_a_merge_and_keeps_the_focus(browser, site, database):
    first, second = add_story(database, "Ferry strike"), add_story(database, "Strike", keywords=["ferry"])
    browser.get(f"{site}/stories/{second}")
    browser.execute_script("document.querySelector('.chips a').focus()")
    update(database, first, "Ferry strike ends", keywords=["crews", "ferry"])
    merge(database, second, into=first)
    refreshed(browser, lambda: texts(browser, "h1") == ["Ferry strike ends"])
    assert (browser.current_url, browser.switch_to.active_element.text) == (f"{site}/stories/{first}", "ferry")


def test_search_by_keyboard(browser, site, database):
    add_story(database, "Ferry strike ends", keywords=["ferry", "Calder"])
    add_story(database, "台风登陆澜州", language="zh", keywords=["台风", "澜州"])
    browser.get(site)
    press(browser, "/", "fer")
    assert until(browser, lambda: texts(browser, "[role=option]")) == ["ferry", "Ferry strike ends"]
    press(browser, Keys.DOWN, Keys.DOWN, Keys.ENTER)
    until(browser, lambda: texts(browser, "h1") == ["Ferry strike ends"])
    browser.get(site)
    press(browser, "/", "颱風", Keys.ENTER)
    until(browser, lambda: texts(browser, ".stories h2") == ["台风登陆澜州"])
    assert texts(browser, ".chips a") == ["澜州"]


def test_the_language_filter_and_looking_back(browser, site, database):
    add_story(database, "Today", hours=(1,))
    add_story(database, "今天", hours=(1,), language="zh")
    add_story(database, "昨天", hours=(30,), language="zh")
    browser.get(site)
    browser.find_element(By.LINK_TEXT, "中文").click()
    until(browser, lambda: texts(browser, ".stories h2") == ["今天", "昨天"])
    browser.execute_script("document.querySelector('[name=at]').value = arguments[0]", f"{ago(29):%Y-%m-%dT%H:%M}")
    browser.find_element(By.CSS_SELECTOR, ".when button").click()
    until(browser, lambda: texts(browser, ".stories h2") == ["昨天"])
    assert (texts(browser, ".trend"), texts(browser, ".score b")) == (["new"], ["0.9"])


def test_a_saga_is_one_row_that_leads_to_its_timeline(browser, site, database):
    for summary, hours in {"Dam inquiry opens": [1], "Engineer arrested": [30], MARKUP: [60, 61]}.items():
        set_sagas(database, {add_story(database, summary, hours=hours): 7})
    browser.get(f"{site}/?at={ago(20):%Y-%m-%dT%H:%M}")
    assert texts(browser, ".stories h2, .more") == ["Engineer arrested", "+1 more story"]
    browser.find_element(By.LINK_TEXT, "Show every story").click()
    until(browser, lambda: texts(browser, ".stories h2, .more") == ["Engineer arrested", MARKUP])
    browser.get(site)
    assert texts(browser, ".stories h2") == ["Dam inquiry opens"]
    browser.find_element(By.LINK_TEXT, "+2 more stories").click()
    until(browser, lambda: texts(browser, "h1") == [MARKUP])
    assert texts(browser, ".timeline h3") == texts(browser, ".stories h2")[::-1] != []
    browser.find_element(By.CSS_SELECTOR, ".timeline li:last-child a").click()
    until(browser, lambda: texts(browser, ".part-of") == [f"One of 3 stories in {MARKUP}"])


def test_the_filters_add_up_and_outlast_a_search(browser, site, database):
    stories = [("Final won", "sport", "Wire"), ("Final lost", "sport", "Post"), ("Final vote", "politics", "Wire")]
    for summary, section, source in [*stories, ("Coach quits", "sport", "Wire")]:
        add_story(database, summary, source=source, chosen={"subject": {"section": section}})
    browser.get(site)
    browser.find_element(By.LINK_TEXT, "Sport").click()
    until(browser, lambda: texts(browser, ".stories h2") == ["Final won", "Final lost", "Coach quits"])
    browser.find_element(By.CSS_SELECTOR, ".options summary").click()
    browser.find_element(By.CSS_SELECTOR, ".filters [name=source]").send_keys("wire", Keys.ENTER)
    until(browser, lambda: texts(browser, ".stories h2") == ["Final won", "Coach quits"])
    press(browser, "/", "final")
    until(browser, lambda: texts(browser, "[role=option]"))
    press(browser, " zebra", Keys.ENTER)
    until(browser, lambda: texts(browser, ".stories h2") == ["Final won"])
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


def test_a_list_holds_its_rows_under_a_reader_who_has_scrolled(browser, site, database):
    for number in range(1, 15):
        add_story(database, f"Story {number}", hours=[number])
    browser.get(site)
    row = "[data-key='9'] a"
    top = on(browser, row, "e.scrollIntoView({block: 'center'}), e.focus(), e.getBoundingClientRect().top")
    add_story(database, "Newcomer", hours=[0])
    with database.transaction() as cursor:
        add_article(cursor, 10, 0)
    update(database, 9, "Story 9, corrected")
    rows(database, "delete from story where id = 2")
    merge(database, 3, into=1)
    refreshed(browser, lambda: texts(browser, ".behind") == ["↑ 1 new story"] and len(texts(browser, ".rank")) == 12)
    assert texts(browser, ".stories h2")[5:8] == ["Story 8", "Story 9, corrected", "Story 10"]
    assert on(browser, row, "[e === document.activeElement, e.getBoundingClientRect().top]") == [
        True,
        pytest.approx(top, abs=1),
    ]
    browser.find_element(By.CSS_SELECTOR, ".behind").click()
    until(browser, lambda: texts(browser, ".stories h2")[:3] == ["Story 1", "Story 10", "Newcomer"])
    assert (texts(browser, ".behind"), browser.execute_script("return scrollY")) == ([], 0)


def test_fractions_of_a_pixel_do_not_add_up_over_many_updates(browser, site, database):
    for number in range(1, 17):
        add_story(database, f"Story {number}", hours=[number])
    browser.get(site)
    browser.execute_script("document.styleSheets[0].insertRule('.stories li { height: 80.4px }')")
    top = on(browser, "[data-key='11']", "e.scrollIntoView({block: 'center'}), e.getBoundingClientRect().top")
    for gone in range(2, 7):
        rows(database, "delete from story where id = %s", gone)
        refreshed(browser, lambda gone=gone: not texts(browser, f"[data-key='{gone}']"))
        assert on(browser, "[data-key='11']", "e.getBoundingClientRect().top") == pytest.approx(top, abs=0.55)


def test_a_story_keeps_place_focus_and_open_reports_and_a_selection_stops_nothing(browser, site, database):
    def write(*events):
        with database.transaction() as cursor:
            write_result(cursor, 1, "Ferry strike", events=events)
            cursor.execute("insert into evidence select 1, position, 1, 9, 'Also ' || text from event")

    add_story(database, "Ferry strike", hours=range(1, 10), title="A report")
    write("b", "c", "d", "wrong")
    browser.get(f"{site}/stories/1")
    more = "[data-key=c] summary"
    top = on(browser, more, "e.scrollIntoView({block: 'center'}), e.focus(), e.click(), e.getBoundingClientRect().top")
    on(browser, "[data-key=d] h3", "getSelection().selectAllChildren(e)")
    write("a", "also new", "b", "c", "d")
    refreshed(browser, lambda: texts(browser, ".timeline h3") == ["a", "also new", "b", "c", "d"])
    assert texts(browser, "details[open] p") == ["Also c"]
    assert on(browser, more, "[e === document.activeElement, `${getSelection()}`.toLowerCase()]") == [True, "d"]
    assert on(browser, more, "e.getBoundingClientRect().top") == pytest.approx(top, abs=1)
    rows(database, "delete from story")
    refreshed(browser, lambda: texts(browser, "h1") == ["Nothing here"])


def test_any_page_can_be_morphed_into_any_other(browser, site):
    browser.get(site)
    unequal = browser.execute_async_script(
        """
        const { morph, remember } = await import("/static/morph.js");
        let seed = 1;
        const draw = (count) => (seed = (seed * 48271) % 2147483647) % count;
        const html = (depth) => Array.from({ length: depth && draw(5) }, () => {
          const tag = ["div", "span"][draw(2)];
          const attribute = ["", `data-key="${draw(4)}"`, `class="${draw(2)} ${draw(2)}"`, "hidden"][draw(4)];
          return draw(3) ? `<${tag} ${attribute}>${html(depth - 1)}</${tag}>` : draw(9);
        }).join("");
        const page = document.createElement("div");
        remember(page);
        arguments[0](Array.from({ length: 300 }, () => html(3)).filter((innerHTML) => {
          const fresh = Object.assign(document.createElement("div"), { innerHTML });
          morph(page, fresh.cloneNode(true));
          return !page.isEqualNode(fresh);
        }));
        """.join(["(async () => {", "})()"])
    )
    assert unequal == []


def test_a_scrolled_reader_is_told_when_the_server_hangs_or_is_gone(browser, settings, database, reader):
    def told():
        return on(browser, "#offline", "!e.hidden && scrollY > 0 && e.getBoundingClientRect().top > 0")

    add_story(database, "Ferry strike", hours=range(20), title="A report")
    with serving(settings, reader.url) as site:
        browser.get(f"{site}/stories/1")
        browser.execute_script("scrollTo(0, 500); window.patient = AbortSignal.timeout")
        with database.transaction() as cursor:
            cursor.execute("lock table result")
            browser.execute_script("AbortSignal.timeout = () => patient.call(AbortSignal, 100)")
            refreshed(browser, told)
        browser.execute_script("AbortSignal.timeout = patient")
        refreshed(browser, lambda: not told())
    refreshed(browser, told)


def test_a_translation_appears_while_the_page_is_open(browser, site, database):
    add_story(database, "Typhoon lands")
    add_story(database, "台风登陆", language="zh")
    browser.get(f"{site}/stories/1")
    rows(database, "insert into related_story values (2, 1, 'translation', 0.9)")
    assert refreshed(browser, lambda: texts(browser, "#related .facts span"))[0] == "In another language"
    browser.find_element(By.CSS_SELECTOR, "#related a[lang=zh]").click()
    until(browser, lambda: texts(browser, "h1, #related a") == ["台风登陆", "Typhoon lands"])


def test_looking_back_and_the_language_outlast_a_search_and_lead_to_the_story_of_then(browser, site, database):
    add_story(database, "Thieves steal crown", hours=[50], title="Thieves steal crown", source="Wire")
    with database.transaction() as cursor:
        add_article(cursor, 1, 2, title="Police recover crown", source="Post")
    update(database, 1, "Police recover crown", events=["Stolen", "Recovered"], articles=[2], headline_articles=[2])
    add_story(database, "Crown 王冠", hours=[50], language="zh")
    browser.get(f"{site}/?language=en&at={ago(40):%Y-%m-%dT%H:%M}")
    press(browser, "/", "crown")
    browser.find_element(By.CSS_SELECTOR, ".search button").click()
    until(browser, lambda: "crown" in "".join(texts(browser, "h1")))
    assert texts(browser, ".stories h2, .sources") == ["Thieves steal crown", "Wire"]
    browser.find_element(By.LINK_TEXT, "Thieves steal crown").click()
    until(browser, lambda: texts(browser, "h1, .timeline h3") == ["Thieves steal crown", "Stolen"])
    assert "1 source 1 article" in texts(browser, ".lede")[0] and "ecover" not in browser.page_source
    browser.find_element(By.LINK_TEXT, "See it now").click()
    until(browser, lambda: texts(browser, "h1") == ["Police recover crown"])


def test_a_story_of_a_quiet_archive_has_one_trend_everywhere(browser, site, database):
    set_sagas(database, {add_story(database, "Ferry strike", hours=[99, *[80] * 12]): 7})
    set_sagas(database, {add_story(database, "Zoo opens", hours=[200]): 7})
    for path, trends in {"/": ["rising"], "/?q=ferry": ["rising"], "/sagas/7": ["rising"], "/stories/1": []}.items():
        browser.get(site + path)
        assert texts(browser, ".trend")[:1] == trends, path


def test_every_article_can_be_reached_and_says_what_it_is_and_when(browser, site, database):
    text = "We use cookies to improve your experience.\nCrews walked out at dawn. They want more pay."
    add_story(database, "Ferry strike", hours=range(1, 103), text=text, events=["a"], source="Wire")
    rows(database, "update article set dated = false where key = 102")
    browser.get(f"{site}/stories/1")
    assert texts(browser, "#event-0 .dated") == [f"{ago(1):%-d %b %Y, %H:%M}"]
    assert texts(browser, ".lede figcaption") == ["Articles over 4 days"]
    browser.find_element(By.LINK_TEXT, "Next →").click()
    until(browser, lambda: texts(browser, "#articles h2") == ["Articles 101 to 102 of 102"])
    assert texts(browser, "#articles li") == [
        f"Crews walked out at dawn. Wire {ago(101):%-d %b %Y, %H:%M}",
        f"Crews walked out at dawn. Wire undated, received {ago(102):%-d %b %Y, %H:%M}",
    ]
    add_story(database, "Crews walked out at dawn", text=text)
    browser.get(f"{site}/stories/2")
    assert texts(browser, ".opening p") == ["They want more pay."]


@pytest.mark.parametrize("typed", ["r", "ry s"], ids=["which has it too", "which lacks it"])
def test_the_chosen_suggestion_outlasts_a_late_answer(browser, site, database, typed):
    add_story(database, "Ferry strike ends", keywords=["ferry"])
    browser.get(site)
    press(browser, "/", "fer")
    until(browser, lambda: texts(browser, "[role=option]"))
    browser.execute_script(
        "const json = Response.prototype.json;"
        "Response.prototype.json = function () { return json.call(this).finally(() => window.answered = true) }"
    )
    with database.transaction() as cursor:
        cursor.execute("lock table search_entry")
        press(browser, typed, Keys.DOWN)
    until(browser, lambda: browser.execute_script("return window.answered"))
    assert texts(browser, "[aria-selected=true]") == ["ferry"]


def test_the_pages_fit_a_phone_and_a_finger(browser, site, database):
    article = {"title": "A", "url": "https://a.example", "source": "s" * 200}
    add_story(database, "W" * 80, hours=(1, 2), keywords=["k" * 90, "a"], events=["地震" * 60, "b"], **article)
    add_story(database, "Telecommunications minister resigns", hours=[3], keywords=["telecommunications"])
    rows(
        database,
        "insert into evidence values (1, 0, 1, 2, 'x'); insert into related_story values (2, 1, 'continues', 1)",
    )
    set_sagas(database, {1: 7, 2: 7})
    resize(browser, 320)
    for path in (f"/?tag=x&at={ago(0):%Y-%m-%dT%H:%M}", "/stories/1", "/sagas/7", "/"):
        browser.get(site + path)
        assert on(browser, "html", "e.scrollWidth") <= 320
        small = """[...e.querySelectorAll('a, button, input, summary')].filter(target => {
            const { width, height } = target.getBoundingClientRect();
            return width && Math.min(width, height) < 31.9;
        }).map(target => target.outerHTML)"""
        assert on(browser, "body", small) == [], path
    press(browser, "/", "tele")
    until(browser, lambda: texts(browser, "[role=option]")[:1] == ["telecommunications"])
    lines = "(range => (range.selectNodeContents(e), range.getClientRects().length))(new Range())"
    assert on(browser, "[role=option]", lines) == 1


@pytest.mark.parametrize("started", [chromium], indirect=True)
def test_the_theme_follows_the_system(browser, site):
    backgrounds = set()
    browser.get(site)
    for scheme in ("light", "dark"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        backgrounds.add(on(browser, "body", "getComputedStyle(e).backgroundColor"))
    assert len(backgrounds) == 2
