"""Rates the log's players, designs a ladder, and evens out tonight's table: whichever are asked."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from tuner.commands.handicaps.advising import Advisor
from tuner.commands.handicaps.designing import Designer
from tuner.commands.handicaps.result import Handicaps, Recommended, Rung
from tuner.commands.request import Request
from tuner.core import contest
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.evaluate import Floats
from tuner.core.game_features import ladder_of
from tuner.core.match_features import board_of
from tuner.core.metrics import Metric
from tuner.core.setting_types import skill_level
from tuner.core.stats import Estimate
from tuner.results.ratings import Ratings
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.playtests import read_log
from tuner.scenario.scenario import Scenario
from tuner.studies.levels import does, has_ladder, meanings, require_ladder
from tuner.studies.skills import rating as ratings
from tuner.studies.skills.ranking import Ranking
from tuner.studies.skills.rating import FEWEST_GAMES, LOG, Rating
from tuner.studies.skills.tonight import tonight
from tuner.studies.study import Study, fewer
from tuner.studies.worth import WIN, is_a_contest, require_contest

FRESH_GAMES = 4000
MOST_FRESH_GAMES = 1_000_000
"""The fresh games are held in memory."""
MOST_LEVELS = 15
LADDER_GAMES = 1.2
"""A ladder's search plays this many times a ranking model's games, for each level."""
GUESS = 0.15
"""The standard deviation of a skill that is guessed, beside others that a log gives."""
BEFORE = Metric("before", "Chance before", "the chance before", "share", "As the scenario is.")
AFTER = Metric("after", "Chance after", "the chance after", "share", "With these handicaps.")


class HandicapsStudy(Study):
    """Runs whichever of the rating, the ladder's design and the advice are asked for."""

    def __init__(
        self,
        scenario: Scenario,
        paths: Sequence[Path],
        players: Sequence[str] | None,
        levels: int | None,
        budget: int | None,
        games: int | None,
    ) -> None:
        """`players` are tonight's. `budget` is for each model, or for the ladder's search."""
        require_contest(scenario, "handicaps")
        require_ladder(scenario, "{head_start: [8, 4, 0]}")
        if ratings.handicap_key(scenario) is None:
            raise InputError("a handicap must be one plain key of a seat, other than `skill`.")
        usual = ratings.usual_games(scenario)
        if budget is not None and budget < FEWEST_GAMES:
            message = f"expected at least {FEWEST_GAMES} games."
            raise InputError(Mistake(message, place=Place("--budget")))
        log = read_log(paths, scenario, by_name=True) if paths else None
        who = tonight(scenario, log, players)
        self._rating = Rating(scenario, log, paths[0], budget, needed=who.names) if log else None
        self._tonight, self._absent, self._budget = (
            who.seated(scenario),
            who.absent,
            budget or usual,
        )
        self._designer = None
        if levels:
            search = budget or int(LADDER_GAMES * usual * levels)
            self._designer = Designer(self._tonight, levels, search)
        least = usual * FRESH_GAMES // ratings.COMPILED_GAMES
        self._games = games or min(max(scenario.settings.games, least), MOST_FRESH_GAMES)
        flags: dict[str, object] = {"--ladder": levels, "--budget": budget, "--games": games}
        flags |= {"--tonight": ",".join(who.names)} if players else {}
        options = [word for flag, n in flags.items() if n for word in (flag, str(n))]
        warnings = [*scenario.warnings(False), *(self._rating.warnings if self._rating else ())]
        warnings += Advisor(scenario, self._tonight).table.warnings
        files = {LOG: log.text} if log else {}
        super().__init__("handicaps", [scenario], [*files, *options], warnings, files)

    @property
    def games_in_all(self) -> int:
        return (3 if self._rating else 2) * self._budget + 2 * self._games

    @property
    def quick(self) -> dict[str, int]:
        return {"budget": fewer(self._budget, 10 * FEWEST_GAMES)}

    def play(self, runner: Runner) -> Handicaps:
        rating, designer, laddered, tuned = (
            self._rating,
            self._designer,
            self.scenario,
            self._tonight,
        )
        runner.progress.stage("Judging how well each person plays")
        rankings = rating.learn(runner) if rating else []
        draws, skills, rated = self._skills(rankings)
        found: dict[str, Any] = {"fresh_games": self._games}
        played = rating.games_played if rating else 0
        if designer:
            runner.progress.stage("Designing the levels")
            skill = round(float(draws.mean()), 2) if rating else None
            tuned, worth = designer.design(skill, self._games, runner)
            laddered, played = tuned, played + designer.games_played
            assert tuned.ladder
            rungs = zip(tuned.ladder.names, does(tuned, tuned.ladder), worth.wins, strict=True)
            found |= {"worth": worth, "ladder": [Rung(level=n, does=d, win=w) for n, d, w in rungs]}
            points = [_rung_point(rung) for rung in found["ladder"]]
        if rating or not designer:
            runner.progress.stage("Trying handicaps")
            advisor = Advisor(laddered, tuned)
            known = rating.well_known(rankings) if rating and not designer else []
            ranking = next((model for table, model in known if advisor.adopt(table)), None)
            ranking = ranking or advisor.learn(draws, self._budget, runner)
            advice = advisor.advise(ranking, draws, skills, self._budget, self._games, runner)
            played += advisor.games_played
            tuned, points = advice.tuned, [_player_point(each) for each in advice.players]
            found |= {
                "recommended": advice.players,
                "absent": self._absent,
                "unchanged": advice.unchanged,
                "gap_before": advice.gap_before,
                "gap_after": advice.gap_after,
                "fresh_games": advice.fresh_games,
            }
        levels, own = laddered.ladder, ladder_of(tuned.game, tuned.settings.rules)
        assert levels
        glossary = ([BEFORE, AFTER] if "recommended" in found else []) + ([WIN] if designer else [])
        return Handicaps(
            **self.heading([tuned.base]) | {"glossary": glossary},
            **found,
            axes=[],
            points=points,
            key_title=levels.title,
            meanings=meanings(tuned, levels),
            ratings=rated,
            can_design=bool(own and own.effects),
            board=board_of(tuned.base.match),
            games_played=played,
            tuned=tuned.resolved() | _ladder_keys(laddered),
        )

    def _skills(self, rankings: list[Ranking]) -> tuple[Floats, list[Estimate], Ratings | None]:
        """Return draws of tonight's skills, and their estimates. With no log there is one draw."""
        usual, seats = self._tonight.settings.skill, self._tonight.settings.players
        guesses = [skill_level(usual if seat.skill is None else seat.skill) for seat in seats]
        skills = [Estimate(guess, None, None, 0) for guess in guesses]
        if (rating := self._rating) is None:
            return np.array([guesses]), skills, None
        found, rated = rating.rate(rankings)
        rng, _ = ratings.luck(self.scenario, 6)
        draws = rng.normal(0, GUESS, (len(found.draws), len(guesses)))
        for seat, name in enumerate(contest.seat_names(seats)):
            if name in rating.names:
                player = rating.names.index(name)
                draws[:, seat], skills[seat] = found.draws[:, player], rated.players[player].skill
            elif seats[seat].skill is None:
                draws[:, seat] += found.draws.mean(axis=1)
                skills[seat] = Estimate(round(float(found.draws.mean()), 2), None, None, 0)
            else:
                draws[:, seat] += guesses[seat]
        self.warnings = list(dict.fromkeys([*self.warnings, *rating.warnings]))
        return draws.clip(0, 1), skills, rated


def _ladder_keys(scenario: Scenario) -> dict[str, Any]:
    """Return the scenario's keys that may name the levels, which `tuned.yaml` then needs."""
    return {key: data for key, data in scenario.resolved().items() if key in ("fairness", "season")}


def _rung_point(rung: Rung) -> PointResult:
    params = {"level": rung.level, "does": rung.does}
    return PointResult(params=params, games=rung.win.n, metrics={WIN.name: rung.win})


def _player_point(player: Recommended) -> PointResult:
    return PointResult(
        params={"name": player.name, "handicap": player.handicap, "start": player.start},
        games=player.after.n,
        metrics={BEFORE.name: player.before, AFTER.name: player.after},
    )


def plan(request: Request) -> Study:
    log, tonight = request["log"], request["tonight"]
    return HandicapsStudy(
        request.load(),
        [Path(each) for each in ([log] if isinstance(log, str | PathLike) else log or ())],
        re.split("[,;]", tonight) if isinstance(tonight, str) else tonight,
        request.count("ladder", MOST_LEVELS, 2),
        request.count("budget"),
        request.count("games", MOST_FRESH_GAMES),
    )


def suits(scenario: Scenario) -> bool:
    return is_a_contest(scenario) and has_ladder(scenario)
