"""Opening a report in headless Chromium. SKIRMISH_TEST_BROWSER names a browser, and makes its absence a failure."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

USUAL = (
    "chromium", "chromium-browser", "google-chrome", "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)  # fmt: skip
QUIET = ("--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync")


@contextmanager
def launched():
    named = os.environ.get("SKIRMISH_TEST_BROWSER")
    program = next(filter(None, map(shutil.which, [named] if named else USUAL)), None)
    if program is None and named:
        pytest.fail(f"SKIRMISH_TEST_BROWSER names {named}, which is not installed.")
    if program is None:
        pytest.skip("The report was not opened in a browser: install Chromium, Chrome or Edge to test it.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        browser.new_context(reduced_motion="reduce").new_page()
        yield browser


@contextmanager
def opened(browser, file, width=1280, apart=False):
    """Whatever is done with the page, it must report no error and ask for nothing but itself.

    A new tab costs more than most tests do, so they share one unless they would spoil it and ask to be `apart`.
    """
    address, faults = Path(file).resolve().as_uri(), []
    page = browser.new_page() if apart else browser.contexts[0].pages[0]
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(str(error)),
        "request": lambda request: request.url == address or faults.append(f"asked for {request.url}"),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(address)
    try:
        yield page
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        if apart:
            page.close()
    assert faults == []


def middle_of(locator):
    """An element that is drawn afresh while it is measured has no box."""
    box = locator.bounding_box() or locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def swipe(page, *fingers):
    """Each finger goes from one point to another. Playwright itself can only tap."""
    session = page.context.new_cdp_session(page)
    for kind, part in ("touchStart", 0), *(("touchMove", n / 4) for n in range(1, 5)):
        points = [{"x": x0 + part * (x1 - x0), "y": y0 + part * (y1 - y0)} for (x0, y0), (x1, y1) in fingers]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def pinch_open(page, board):
    x, y = middle_of(board)
    swipe(page, ((x - 20, y), (x - 60, y)), ((x + 20, y), (x + 60, y)))
