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
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def opened(browser, file, width=1280):
    """Whatever is done with the page, it must report no error and ask for nothing but itself."""
    address, faults = Path(file).resolve().as_uri(), []
    context = browser.new_context(viewport={"width": width, "height": 900}, reduced_motion="reduce")
    page = context.new_page()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url == address or faults.append(f"asked for {request.url}"))
    page.goto(address)
    try:
        yield page
    finally:
        context.close()
    assert faults == []
