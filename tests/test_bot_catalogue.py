"""Each game has one catalogue of bots, and everything that lists bots reads it."""

import sys
from pathlib import Path

import pytest
from own_games import own
from positions import write

import tuner
from tuner import games
from tuner.adapters.python import bots
from tuner.core.bots import PERSON, SCRIPT
from tuner.scenario.entrants import with_entrants
from tuner.scenario.vary.levels import choices
from tuner.workbench.actions.controls import controls

TOY = """
from tuner.adapters.python.referee import ClassBot

class Last(ClassBot):
    def choose(self, referee, seat, moves, watch):
        return moves[-1]

BOT = Last("last", "It takes the last move on offer.")
"""
BIDS = """
class Bids:
    players = 2
    def __init__(self): self.bids = []
    def whose_turn(self): return len(self.bids) if len(self.bids) < 2 else None
    def legal_moves(self): return [1, 2, 3]
    def play(self, move): self.bids.append(move)
    def scores(self): return self.bids
    def bot_modest(self): return 2
"""


@pytest.fixture
def toy_bot(monkeypatch):
    """Put one more file in the package of bots."""
    folder = Path(write("more/toy.py", TOY)).parent.resolve()
    monkeypatch.setattr(bots, "__path__", [*bots.__path__, str(folder)])
    yield
    del sys.modules[f"{bots.__name__}.toy"]


def test_a_bot_that_is_added_in_one_file_appears_wherever_bots_do(toy_bot):
    scenario = tuner.load(own(BIDS, bot="last", players=[{}, {"bot": "modest"}], games=5))
    table = tuner.run(scenario, jobs=1).table
    assert (table.score_1[0], table.score_2[0], table.win_1[0]) == (3, 2, 1)

    assert "last" in tuner.schema()["properties"]["bot"]["anyOf"][0]["enum"]
    (players,) = (group for group in controls(scenario) if group["path"] == ("players",))
    (choice,) = (part for part in players["parts"] if part["path"] == ("bot",))
    assert choice["options"] == ["auto", "learner", "search", "last", "modest"]
    assert with_entrants(scenario, []).fairness.names == ["modest", "auto", "last"]
    with pytest.raises(tuner.InputError, match="learner, search, last or modest"):
        tuner.load(own(BIDS, bot="nobody"))


@pytest.mark.parametrize("name", games.names())
def test_a_catalogue_has_what_a_games_seats_offer(name):
    game, match = games.find(name), tuner.load({"game": name}).base.match
    assert choices(game).get("style", []) == list(game.bots.named)
    assert (SCRIPT in game.bots) == ("script" in game.seats.model.model_fields)
    assert (PERSON in game.bots) == bool(match.bot_seats)
