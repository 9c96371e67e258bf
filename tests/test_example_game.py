"""The game in docs/internals/adding-a-game.md is small, whole and right."""

from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import tuner
from tuner import games
from tuner.core import conformance
from tuner.core.game import IllegalMove

FOLDER = Path(__file__).parents[1] / "examples/pig"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    entry = EntryPoint("pig", "pig:GAME", games.ENTRY_POINTS)
    monkeypatch.setattr(games, "installed", lambda: {"pig": entry})


def test_it_is_at_most_250_lines():
    files = [*FOLDER.rglob("*.py"), *FOLDER.rglob("*.yaml")]
    assert 100 < sum(len(file.read_text().splitlines()) for file in files) <= 250


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["random", "expert"])
def test_it_conforms(skill):
    match = tuner.load(FOLDER / "starter.yaml", set={"skill": skill, "players": 3}).base.match
    assert conformance.faults(match) == conformance.stepping_faults(match, 3) == []


def test_its_first_seat_wins_as_often_as_the_exact_odds():
    @cache
    def banks(pot, needed):
        """The chance of each pot with which a turn ends, other than nothing."""
        if pot >= needed:
            return {pot: 1.0}
        after = [banks(pot + rolled, needed) for rolled in range(2, 7)]
        return {k: sum(each.get(k, 0) for each in after) / 6 for k in set().union(*after)}

    @cache
    def wins(mine, theirs):
        """For the seat to move. If both bank nothing, the position repeats."""
        own, other = (banks(0, min(20, 30 - score)) for score in (mine, theirs))
        now = sum(p * (mine + k >= 30 or 1 - wins(theirs, mine + k)) for k, p in own.items())
        then = sum(p * (theirs + k < 30 and wins(mine, theirs + k)) for k, p in other.items())
        bust, busts_too = 1 - sum(own.values()), 1 - sum(other.values())
        return (now + bust * then) / (1 - bust * busts_too)

    scenario = {"game": "pig", "skill": "expert", "rules": {"goal": 30}}
    played = tuner.load(scenario).base.play(range(1, 200_001)).columns
    assert played["win_1"].mean() == pytest.approx(wins(0, 0), abs=0.004)


def test_a_person_can_take_a_seat():
    position = tuner.load({"game": "pig"}).base.match.start(1, 1)
    position.let_bots_play(people=[1])
    assert (position.seat, position.legal_moves()) == (1, ["roll"])
    with pytest.raises(IllegalMove, match="`hold` is not a legal move"):
        position.play("hold")
    position.play("roll")
    position.let_bots_play()
    assert (position.seat, position.legal_moves()) == (None, [])
    assert position.story().metrics["turns"] > 2
