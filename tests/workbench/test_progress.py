"""One bar stands for a whole study."""

from unittest import mock

import pytest

from tuner import commands
from tuner.api.execute import carry_out
from tuner.commands.request import Request
from tuner.runner.progress import Overall


class Watched(Overall):
    def __init__(self):
        super().__init__()
        self.seen = []

    def changed(self):
        self.seen.append((self.title, self.share, self.done))


def test_training_and_playing_are_each_timed_at_their_own_pace():
    watched = Watched()
    with mock.patch("tuner.runner.progress.time") as clock:
        clock.monotonic.side_effect = [0, 10, 11, 13]
        watched.preparing("Practice", 0, 400)
        watched.preparing("Practice", 100, 400)
        assert (watched.learning, watched.seconds_left) == (True, 30)
        watched.forecast(1000)
        watched.advance(0, None)
        watched.advance(500, None)
    assert (watched.learning, watched.seconds_left) == (False, pytest.approx(2.2))


@pytest.mark.slow
def test_a_searchs_bar_never_falls_back_and_keeps_step_with_its_games():
    tune = {"vary": {"rules.robot.hp": "1..30", "rules.robot.laser": "0..4"}, "budget": 20_000}
    scenario = {"extends": "stomper", "games": 300, "skill": "novice", "tune": tune}
    study = Request(commands.find("tune"), {"scenario": scenario}).plan()
    carry_out(study, 1, None, None, watched := Watched())
    titles, shares, done = zip(*watched.seen, strict=True)
    assert [title.split()[0] for title in dict.fromkeys(titles)] == [
        *("Measuring", "Searching", "Checking", "Writing")
    ]
    assert [*shares] == sorted(shares)
    assert shares[-1] < 1
    assert shares[:-1] == pytest.approx([games / max(done) for games in done[:-1]], abs=0.2)
