"""The workbench

This moves a slider in Chromium, and times how long the chart takes to be redrawn, against a warm
`tuner run stomper --no-report`. Memory is that of all the server's processes. The clicks are
those that do what the bots do in 200 games, less any shots at nothing and blocked moves.
"""

import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import psutil
from playwright.sync_api import Page, sync_playwright

import tuner
from benchmarks.clicks import clicks_to_play
from benchmarks.measuring import Figure, in_turns, python

RUN = ("-m", "tuner", "run", "stomper", "--no-report")
CHANGES = 500
MOVE = """([slider, value]) => new Promise((done) => {
  const start = performance.now(), chart = document.querySelector("[data-chart=rows]");
  new MutationObserver((_, watching) => {
    watching.disconnect();
    requestAnimationFrame(() => done((performance.now() - start) / 1000));
  }).observe(chart, { childList: true });
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
})"""


def _move(page: Page, settle: bool = True) -> float:
    slider = page.get_by_label("Robot hit points slider")
    took = page.evaluate(MOVE, [slider.element_handle(), int(slider.input_value()) % 15 + 6])
    if settle:
        page.wait_for_selector("#look[data-state=settled]")
    return took


def _megabytes(server: psutil.Process) -> float:
    return sum(p.memory_info().rss for p in (server, *server.children(recursive=True))) / 2**20


def figures() -> Iterator[Figure]:
    match = tuner.load("stomper").base.match
    clicks = statistics.fmean(clicks_to_play(match, 1, game) for game in range(1, 201))
    yield Figure("Clicks to play all four tanks against Stomper", clicks, "", None, 20)
    python(*RUN)
    command = [sys.executable, "-m", "tuner", "serve", "stomper", "--no-open", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.search(r"http\S+", server.stdout.readline())[0])
            page.wait_for_selector("#look[data-state=settled]", timeout=120_000)
            ratio, ours, run = in_turns(
                lambda: statistics.median(_move(page) for _ in range(3)), lambda: python(*RUN)[0]
            )
            note = f"{ours:.2f} s against {run:.2f} s"
            yield Figure(
                "Slider to redrawn chart, against a warm run", ratio, "x", None, 1 / 8, note
            )
            before = _megabytes(psutil.Process(server.pid))
            for change in range(CHANGES):
                _move(page, settle=change % 10 == 0)
            after = _megabytes(psutil.Process(server.pid))
            note = f"{after:.0f} MB against {before:.0f} MB, in all its processes"
            yield Figure(
                f"Memory after {CHANGES} changes, against before",
                after / before,
                "x",
                None,
                1.2,
                note,
            )
        finally:
            server.send_signal(signal.SIGINT)
