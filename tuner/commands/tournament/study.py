"""`tournament`: who beats whom?"""

from dataclasses import replace

from tuner.commands.request import Request
from tuner.commands.tournament.result import Entrant, Tournament
from tuner.core.contest import AGAINST, SHARE
from tuner.core.errors import InputError
from tuner.core.game import PLAYER_KEYS
from tuner.core.match_features import remarks_of
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.entrants import arena_for, with_entrants
from tuner.scenario.experiment import Experiment, games_of
from tuner.scenario.matchups import TIMEOUT, UNDECIDED
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.levels import choices
from tuner.studies.estimates import per_game
from tuner.studies.measuring import measure
from tuner.studies.players import HUMAN_SKILLS
from tuner.studies.round_robin import RoundRobin, among_equals, who_beats_whom
from tuner.studies.study import Study
from tuner.studies.worth import is_a_contest, require_contest

SKILL_CHECK_GAMES = 500


class TournamentStudy(Study):
    def __init__(self, scenario: Scenario) -> None:
        require_contest(scenario, "tournament")
        if (levels := scenario.fairness) is None or len(levels.names) < 2:
            raise InputError("a tournament needs at least two entrants.")
        self._all, self._unlike = among_equals(scenario, levels)
        self._tables = self._all.tables
        found = (str(warning) for table in self._tables for warning in table.warnings)
        super().__init__("tournament", [scenario], [], list(found))
        self._other_skills: dict[str, Experiment[RoundRobin]] = {}
        if levels.key != ("skill",) and not scenario.cost.slow:
            for skill in HUMAN_SKILLS:
                other, _ = among_equals(scenario.with_values({("skill",): skill}), levels)
                if not other.same_as(self._all):
                    games = min(other.games, SKILL_CHECK_GAMES)
                    self._other_skills[skill] = replace(other, games=games)

    @property
    def games_in_all(self) -> int:
        return sum(e.games * games_of([e]) for e in (self._all, *self._other_skills.values()))

    def play(self, runner: Runner) -> Tournament:
        points = [self._all, *self._other_skills.values()]
        tallies = measure([[point] for point in points], runner)
        names = [self.name, *self._other_skills]
        tables = [
            who_beats_whom(point, name, tally.sums[0])
            for name, point, tally in zip(names, points, tallies, strict=True)
        ]
        table, found = tables[0], per_game(self._all, tallies[0].sums[0])
        standings = [
            Entrant(name=name, share=found[f"entrant_{n}"]) for n, name in enumerate(table.entrants)
        ]
        heading = self.heading(self._tables)
        heading.update(glossary=[SHARE], show=[SHARE.name], sheet=None)
        remarks = remarks_of(self._tables[0].match, {"timeout": found[TIMEOUT].mean or 0})
        keys = choices(self.scenario.game)
        return Tournament(
            **heading,
            axes=[],
            points=[
                PointResult(
                    params={"entrant": one, AGAINST: other},
                    games=table.games,
                    metrics={SHARE.name: share},
                    skills=list(self._tables[0].skills) * (table.key not in ("skill", "bot")),
                )
                for one, row in zip(table.entrants, table.shares, strict=True)
                for other, share in zip(table.entrants, row, strict=True)
                if one != other
            ],
            matchups=tables,
            standings=sorted(standings, key=lambda each: -(each.share.mean or 0)),
            undecided=found[UNDECIDED],
            advice="".join(f" {each[0].upper()}{each[1:]}." for each in remarks),
            unlike=self._unlike,
            other_keys=[key for key in keys if key not in (*PLAYER_KEYS, table.key)],
        )


def plan(request: Request) -> Study:
    source, entrants = arena_for(request["scenario"], request["entrants"] or ())
    return TournamentStudy(with_entrants(request.load(source), entrants))


def suits(scenario: Scenario) -> bool:
    return is_a_contest(scenario)
