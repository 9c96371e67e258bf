"""A file of played games as a log of their results, for a game that cannot weigh moves."""

from pathlib import Path

import numpy as np

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.game import PLAYER_KEYS
from tuner.scenario.played import PlayedGame, read_games
from tuner.scenario.playtests.log import Log, LoggedGame
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import from_python


def log_of_played(path: Path, scenario: Scenario) -> Log:
    games, logged, left_out = read_games(path), [], []
    for game in games:
        where = f"line {game.place.line}"
        if reason := game.why_left_out(scenario):
            left_out.append((where, reason))
        else:
            logged.append(_logged(game, where, scenario))
    if not logged:
        message = f"there is no finished game of {scenario.game.title} here."
        raise InputError(Mistake(message, place=Place(str(path))))
    wanted = {*scenario.show, *(each.metric for each in scenario.base.match.outcomes), "turns"}
    known = wanted.intersection(name for game in logged for name in game.metrics)
    glossary = [metric for metric in scenario.base.metrics if metric.name in known]
    return Log(
        games=logged,
        glossary=glossary,
        values=np.array([[g.metrics.get(m.name, np.nan) for m in glossary] for g in logged]),
        any_seats=False,
        ignored=[],
        warnings=[],
        layout="games that were played at the screen",
        taken=[(", ".join(metric.name for metric in glossary), "the results")],
        left_out=left_out,
        assumed=["The seats that bots played keep their skill."],
        text="".join(game.line for game in games),
    )


def _logged(game: PlayedGame, where: str, scenario: Scenario) -> LoggedGame:
    played = game.scenario(scenario)
    settings = played.resolved()
    changes = {(key,): settings[key] for key in settings.keys() & {"players", "rules", "knobs"}}
    changes |= {(key,): settings[key] for key in PLAYER_KEYS[1:] if key in settings}
    skills = {
        ("players", index, "skill"): played.settings.skill if seat.skill is None else seat.skill
        for index, seat in enumerate(played.settings.players)
        if index + 1 not in game.people
    }
    pairs = [*sorted(changes.items()), *skills.items()]
    located = tuple((path, from_python(value, game.place)) for path, value in pairs)
    return LoggedGame(where, (), True, located, game.result or {})
