"""Ways to work the game master's page: by mouse, by touch, and by the keyboard alone."""

import re
from contextlib import contextmanager

from browser import drag, middle_of, swipe

from skirmish.ground.squares import column_name

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 700}
METRES = 2
"""To a square of the yard."""
ON_SCREEN = """([x, y]) => {
    const zoom = JSON.parse(document.querySelector('#given').textContent).ground.zoom;
    const ground = document.querySelector('[data-layer=ground]');
    const point = new DOMPoint(x * zoom, y * zoom).matrixTransform(ground.getScreenCTM());
    return [point.x, point.y];
}"""


@contextmanager
def window(browser, served, size=LAPTOP, touch=False, may_say=()):
    """Its pages must log nothing, and ask nothing of any other server."""
    context = browser.new_context(viewport=size, has_touch=touch, is_mobile=touch, reduced_motion="reduce")
    faults = []
    context.on(
        "console", lambda message: any(words in message.text for words in may_say) or faults.append(message.text)
    )
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on(
        "request", lambda request: request.url.startswith((served.origin, "data:")) or faults.append(request.url)
    )
    # The odds would take a core from the other tests.
    context.add_init_script("if (location.port && !localStorage.odds) localStorage.odds = 'hidden'")
    try:
        yield context
    finally:
        context.close()
    assert faults == [], faults


def cell(square):
    letter, row = re.search(r"([A-Z])(\d+)", square).groups()
    return next(n for n in range(26) if column_name(n) == letter), int(row) - 1


class Mouse:
    def __init__(self, context, served, name):
        self.page, self.served, self.name = context.new_page(), served, name
        self.page.goto(f"{served.origin}/game/{name}?token={served.token}")
        self.page.wait_for_selector("body[data-revision]")

    @property
    def screen(self):
        return self.served.json(f"/api/games/{self.name}")

    @contextmanager
    def step(self):
        """What is done within must be carried out once, and be shown."""
        revision = int(self.page.get_attribute("body", "data-revision"))
        yield
        self.page.wait_for_selector(f"body[data-revision='{revision + 1}']:not([aria-busy])")

    def token(self, who):
        return self.page.locator(f".board .token[data-name='{who}'] .shape").first

    def square(self, name):
        return self.page.evaluate(ON_SCREEN, [METRES * (n + 0.5) for n in cell(name)])

    def button(self, words):
        within = self.page.locator("dialog") if self.page.locator("dialog").count() else self.page
        return within.get_by_role("button", name=words).first

    def press(self, words):
        self.button(words).click()

    def choose(self, who):
        self.page.mouse.click(*middle_of(self.token(who)))

    def move(self, who, square):
        drag(self.page, middle_of(self.token(who)), self.square(square))

    def attack(self, target):
        self.choose(target)
        self.press(f"Attack {target}")

    def throw(self, asked):
        for row in self.page.locator(".pad").all():
            row.locator("button").last.click() if asked["purpose"] != "wound" else row.locator("button").first.click()

    def end_turn(self):
        self.press("End the turn")

    def follow_orders(self):
        self.press("Play their turn")


class Touch(Mouse):
    def press(self, words):
        self.button(words).tap()

    def choose(self, who):
        self.page.touchscreen.tap(*middle_of(self.token(who)))

    def move(self, who, square):
        swipe(self.page, (middle_of(self.token(who)), self.square(square)))


class Keys(Mouse):
    def press(self, words):
        wanted = self.button(words).element_handle()
        for _ in range(80):
            if wanted.evaluate("button => button === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never comes to {words}")

    def move(self, who, square):
        self.page.keyboard.press("k")
        for _ in range(30):
            here = self.page.inner_text(".tip")
            (x, y), (to_x, to_y) = cell(here), cell(square)
            if (x, y) == (to_x, to_y):
                break
            across = "ArrowRight" if x < to_x else "ArrowLeft"
            self.page.keyboard.press(across if x != to_x else "ArrowDown" if y < to_y else "ArrowUp")
        self.page.keyboard.press("Enter")
        self.press("Move to")

    def attack(self, target):
        self.page.keyboard.press("a")
        self.press(f"Attack {target}")

    def throw(self, asked):
        self.page.keyboard.type(" ".join("1" if asked["purpose"] == "wound" else str(die) for die in asked["dice"]))
        self.page.keyboard.press("Enter")

    def end_turn(self):
        self.page.keyboard.press("e")

    def follow_orders(self):
        self.page.keyboard.press("t")


def play(hands, most=200):
    """The raiders make for the store and shoot whoever they see. Returns each kind of thing that was done."""
    done = set()
    for _ in range(most):
        screen = hands.screen
        if not (asked := screen["question"]):
            break
        with hands.step():
            done.add(_one_step(hands, screen, asked))
    return done


def _one_step(hands, screen, asked):
    if asked["kind"] == "dice":
        hands.throw(asked)
        return asked["purpose"]
    if asked["who"] not in screen["table"]:
        hands.follow_orders()
        return "orders"
    offered = [(each["verb"], each["target"]) for each in asked["choices"]]
    targets = [target for verb, target in offered if verb == "attack" and target.startswith("guard")]
    squares = [target for verb, target in offered if verb == "move" and re.fullmatch(r"[A-Z]\d+", target)]
    if targets:
        hands.attack(targets[0])
    elif squares:
        hands.move(asked["who"], min(squares, key=lambda square: abs(cell(square)[0] - 10) + abs(cell(square)[1] - 3)))
    else:
        hands.end_turn()
    return "shot" if targets else "move" if squares else "hold"
