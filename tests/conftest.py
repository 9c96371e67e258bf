import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

# Set before Numba is imported. Commands that the tests start inherit it.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
# The tests already run side by side, so a study uses more cores only where a test asks for them.
os.environ["LOKY_MAX_CPU_COUNT"] = "1"

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from serving import Workbench

from tuner import games
from tuner.adapters import selection
from tuner.adapters.learner import cache, stages, survey
from tuner.cli import main
from tuner.runner.progress import Progress
from tuner.studies import bots

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Under xdist, compile each game once beforehand rather than in every worker."""
    if workers := getattr(session.config.option, "numprocesses", None):
        play = "import sys, tuner; tuner.load({'game': sys.argv[1]}).base.play(range(0))"
        with ThreadPoolExecutor(workers) as pool:
            list(
                pool.map(
                    subprocess.check_call, ([sys.executable, "-c", play, n] for n in games.names())
                )
            )


@pytest.fixture(autouse=True)
def no_notice_of_compiling(monkeypatch):
    """Which test would find it in its output depends on the cache."""
    monkeypatch.setattr(Progress, "compiling", lambda self: None)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_kept_training(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_path", lambda key: tmp_path / "learners" / key)


@pytest.fixture
def one_training(no_kept_training, monkeypatch):
    """For a test of how well the learner plays, rather than of a range."""
    monkeypatch.setattr(stages, "TRAININGS", 1)


@pytest.fixture
def self_play_alone(monkeypatch):
    """For a test of something other than practice against a designer's bots."""
    monkeypatch.setattr("tuner.adapters.learner.rounds.Coach.after", lambda *_: [])


@pytest.fixture
def brief_training(no_kept_training, self_play_alone, monkeypatch):
    """For a test of something other than how well bots play."""
    monkeypatch.setattr(survey, "MOST_GAMES", survey.BATCH)
    monkeypatch.setattr(survey, "MIXING_CHOICES", survey.BATCH)
    monkeypatch.setattr(survey, "FEWEST_GAMES", survey.BATCH)
    monkeypatch.setattr("tuner.adapters.python.self_play.SURVEY_GAMES", 8)
    monkeypatch.setattr(stages, "TRAININGS", 2)
    monkeypatch.setattr(selection, "MOVES", 17_000)
    monkeypatch.setattr(bots, "BOUT_GAMES", 8)


@pytest.fixture
def cli():
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("outside") / "served").mkdir()
    served = Workbench(folder)
    yield served
    served.stop()


@pytest.fixture
def user(browser, request):
    """A person at the workbench, who uses the mouse unless the test's parameter says otherwise."""
    from browsing import user_of

    with user_of(browser, getattr(request, "param", "mouse") == "mouse") as person:
        yield person


@pytest.fixture
def visit(browser):
    """Opens a report, and fails the test if it throws or asks the network for anything."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def open_report(folder):
        page.goto((folder / "report.html").resolve().as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []
