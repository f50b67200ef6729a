"""How long the app keeps a game master waiting, timed in Chromium from the key to the painted page."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# A control is a key or a button. The page marks what it shows on its body.
SHOWN = """async ([control, mark, wanted]) => {
    const began = performance.now();
    const before = document.body.dataset[mark];
    const done = () => (wanted ? document.body.dataset[mark] === wanted : document.body.dataset[mark] !== before);
    if (control.length > 1) document.querySelector(control).click();
    else if (control) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: control, bubbles: true }));
    while (!done()) await new Promise((go) => new MutationObserver(go).observe(document.body, { attributes: true }));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - began;
}"""


@contextmanager
def app():
    """A new one, on its first page."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "skirmish", "app", folder, "--port", "0", "--no-browser"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            origin, token = re.search(r"(http\S+)/\?(token=\S+)", server.stdout.readline()).groups()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{origin}/?{token}", wait_until="networkidle")
            yield page, origin, token
        finally:
            server.terminate()
            server.wait()


@contextmanager
def game_of(scenario):
    """A game in which everyone follows orders, with the odds on."""
    with app() as (page, origin, token):
        request = {"scenario": f"bundled/{scenario}", "seed": 1, "table": [], "dice": "none"}
        name = page.request.post(f"{origin}/api/games?{token}", data=request).json()["id"]
        page.goto(f"{origin}/game/{name}?{token}", wait_until="commit")
        page.wait_for_selector("body[data-revision]")
        yield page


def step(page):
    taken = page.evaluate(SHOWN, ["n", "revision", ""])
    page.wait_for_selector("body:not([aria-busy])")
    return taken


def steps(scenario, count):
    """Milliseconds for each, with a short pause between them while the odds are worked out."""
    with game_of(scenario) as page:
        return [(step(page), page.wait_for_timeout(250))[0] for _ in range(count)]


def odds(scenario, count):
    """Milliseconds to the first odds: from opening the game's page, and then from each step."""
    with game_of(scenario) as page:
        page.evaluate(SHOWN, ["", "odds", "current"])
        opening = page.evaluate("performance.now()")
        return opening, [step(page) + page.evaluate(SHOWN, ["", "odds", "current"]) for _ in range(count)]


def edits(scenario, count):
    """Milliseconds in the builder, from adding someone: to the edit's showing, and to its first odds."""
    with app() as (page, origin, token):
        key = page.request.post(f"{origin}/api/drafts/copy?{token}&id=bundled/{scenario}", data={}).json()["id"]
        page.goto(f"{origin}/build?{token}&id={key}")
        page.wait_for_selector("body[data-odds=current]")
        times = []
        for _ in range(count):
            shown = page.evaluate(SHOWN, [".type", "revision", ""])
            times.append((shown, shown + page.evaluate(SHOWN, ["", "odds", "current"])))
            page.wait_for_timeout(500)
        return times
