import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.viewer_open import find_chromium, launch

SIZES = {"desktop": {"width": 1400, "height": 900}, "phone": {"width": 320, "height": 640}}
# Debian's Firefox is driven through WebDriver BiDi, which cannot emulate these.
UNEMULATED = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package", params=["chromium", "firefox"])
def browser(request, playwright):
    is_firefox = request.param == "firefox"
    if not (path := shutil.which("firefox-esr") if is_firefox else find_chromium()):
        pytest.skip(f"{request.param} is not on PATH")
    if is_firefox:
        # Back then loads the page anew, which is when a browser restores its controls.
        no_cache = {"browser.sessionhistory.max_total_viewers": 0}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=path, firefox_user_prefs=no_cache
        )
    return launch(playwright, path)


@pytest.fixture(scope="package", params=SIZES)
def tab(request, browser):
    with browser.new_page(viewport=SIZES[request.param], **UNEMULATED) as page:
        page.set_default_timeout(10_000)
        yield page


@pytest.fixture
def show(tab, tmp_path):
    """Opens HTML from a file. Any script error, console message or request fails the test."""
    faults, path = [], tmp_path / "page.html"
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message),
        "request": lambda sent: sent.url.startswith(("file:", "data:")) or faults.append(sent),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(html, address=""):
        path.write_text(html, encoding="utf-8")
        tab.goto(path.as_uri() + address)
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
