"""Takes the README's picture from the demo's home: the list, and beside it a story in the dark theme."""

from pathlib import Path

from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from tests.integration.reading.conftest import serving
from tests.integration.reading.test_browser import chromium

WIDTH, HEIGHT = 1060, 900
PAGES = {"/": "light", "/stories/2": "dark"}

settings = Settings(home=Path(".demo").absolute())
with open_database(settings) as database, serving(settings, database.url) as site, chromium() as browser:
    browser.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
    browser.browsing_context.set_viewport(browser.current_window_handle, {"width": WIDTH, "height": HEIGHT})
    images = ""
    for path, theme in PAGES.items():
        browser.execute_cdp_cmd(
            "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": theme}]}
        )
        browser.get(site + path)
        images += f'<img src="data:image/png;base64,{browser.get_screenshot_as_base64()}">'
    browser.get(f'data:text/html,<body style="margin: 0; display: flex">{images}')
    browser.browsing_context.set_viewport(browser.current_window_handle, {"width": 2 * WIDTH, "height": HEIGHT})
    browser.save_screenshot("docs/screenshot.png")
