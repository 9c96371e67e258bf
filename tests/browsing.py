"""A person at the workbench in Chromium: by mouse on a desktop, or by keyboard on a tablet."""

import contextlib
import re

from playwright.sync_api import expect

PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)
NOT_PLAIN = re.compile(r"[{}\[\]]|\bnull\b|--\w|\b(rules|players|tune)\.\w")
NASTY = "<img src=x onerror=alert(1)> $x^$ 龍"
ROBOT = f"""\
# Class 4b's robot
game: us-vs-it
name: "{NASTY}"
games: 600
players: 2
rules:
  robot:
    hp: 10  # Ann wants more
    program:
      - laser if would_hit  # first!
      - move
tune:
  vary: {{rules.robot.hp: 2..14}}
  maximize: escaped
  budget: 9000
skill: casual
"""


class User:
    def __init__(self, context, by_mouse):
        self.context, self.by_mouse, self.trouble = context, by_mouse, []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self.trouble.append)
        page.on("dialog", self.trouble.append)
        page.on("request", lambda r: "//127.0.0.1:" in r.url or self.trouble.append(r.url))
        return page

    def press(self, target, role="button"):
        if isinstance(target, str):
            target = self.page.get_by_role(role, name=target, exact=True)
        target.click() if self.by_mouse else target.press("Enter")

    def settle(self):
        expect(self.page.locator("#look")).to_have_attribute("data-state", "settled")

    def holds(self, text):
        expect(self.page.locator("#text")).to_have_value(re.compile(re.escape(text)))

    def figure(self, name):
        return self.page.locator(f"[data-metric={name}] b")

    def set(self, label, value):
        self.page.get_by_label(label, exact=True).fill(value)
        self.page.keyboard.press("Tab")

    def ask(self, command):
        self.press("Questions", "tab")
        self.press(self.page.locator(f"[data-command={command}]"))

    def answer(self):
        """Wait for the newest study's answer, which must be in plain words."""
        newest = self.page.locator(".answer").first
        newest.locator(".headline, .mistake").first.wait_for()
        assert newest.locator(".mistake").all_inner_texts() == []
        assert NOT_PLAIN.findall(self.page.inner_text("#bench")) == []
        return newest

    def take(self):
        """Take the newest answer into the design, and give what was said to change."""
        self.press(self.answer().get_by_role("button", name="Take it into my design"))
        said = self.page.get_by_role("dialog", name="What will change").inner_text()
        self.press("Make these changes")
        return said

    def printed(self, link):
        with self.context.expect_page() as opened:
            self.press(link, "link")
        return opened.value.locator("body")


@contextlib.contextmanager
def user_of(browser, by_mouse):
    width, height = (1360, 860) if by_mouse else (768, 1024)
    with browser.new_context(viewport={"width": width, "height": height}) as context:
        yield (user := User(context, by_mouse))
        assert user.page.evaluate("document.documentElement.scrollWidth") <= width
    assert user.trouble == []
