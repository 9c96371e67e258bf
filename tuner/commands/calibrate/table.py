"""Describes a table's style and skill, and writes the scenario that tunes a design for it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tuner.commands.calibrate.result import TableFit
from tuner.core.bots import MIXED
from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.evaluate import Floats
from tuner.core.match_features import HasLikelihoods
from tuner.core.stats import Estimate
from tuner.core.style_shares import write_shares
from tuner.results.folder import to_yaml
from tuner.scenario.played import PlayedGame
from tuner.scenario.scenario import Scenario
from tuner.studies.skills.fit import GRID, Posterior, fit
from tuner.studies.skills.moves import UNLIKE, MoveEvidence, game_log_likelihood

MOST_GAMES = 50
"""Only the latest games count, since players change and more would add little."""
NEAR = 0.15
"""Skills this near each other play alike, so a search across them would only take longer."""


def can_fit(scenario: Scenario) -> bool:
    """Whether the game can say how likely each of its bots is to make a given move."""
    return isinstance(scenario.base.match, HasLikelihoods)


@dataclass(frozen=True)
class UsableGame:
    """A recorded game that counts as evidence, with the match that it was played in."""

    game: PlayedGame
    match: HasLikelihoods
    seats: int

    def scored(self) -> Floats:
        """Return its log-likelihoods and then its number of decisions, flat for the runner."""
        game, people = self.game, [seat - 1 for seat in self.game.people]
        moves = [move for _, move in game.moves]
        chances = self.match.likelihoods(game.seed, game.number, moves, people, GRID)
        return np.append(game_log_likelihood(chances), len(chances))


def usable_games(
    scenario: Scenario, games: Sequence[PlayedGame]
) -> tuple[list[UsableGame], list[tuple[str, str]]]:
    """Return the games that count, and why each other is left out. Raise InputError if none do."""
    found: list[UsableGame] = []
    left_out = []
    for game in reversed(games):
        if len(found) == MOST_GAMES:
            left_out.append((game, f"as only the latest {MOST_GAMES} count"))
        elif reason := game.why_left_out(scenario):
            left_out.append((game, reason))
        else:
            played = game.scenario(scenario)
            assert isinstance(played.base.match, HasLikelihoods)
            found.append(UsableGame(game, played.base.match, len(played.settings.players)))
    said = [(str(game.place), reason) for game, reason in reversed(left_out)]
    if not found:
        why = "".join(f" {where} is left out, {reason}." for where, reason in said[:3])
        raise InputError(Mistake(f"there is no game of {scenario.game.title} to go by.{why}"))
    return found[::-1], said


def fit_table(scenario: Scenario, games: Sequence[PlayedGame]) -> TableFit:
    """Fit a table to its moves, in a scenario that `can_fit`."""
    found, left_out = usable_games(scenario, games)
    return from_moves(scenario, found, [each.scored() for each in found], left_out)


def from_moves(
    scenario: Scenario,
    found: Sequence[UsableGame],
    scored: Sequence[Floats],
    left_out: list[tuple[str, str]],
) -> TableFit:
    """Fit the table to its games, each of which has been `scored`."""
    evidence = MoveEvidence([each[:-1].reshape(len(UNLIKE), len(GRID), -1) for each in scored])
    posterior = fit(evidence)
    seats = len(scenario.settings.players)
    people = sorted({seat for each in found for seat in each.game.people})
    with_bots = len(people) < seats and all(each.seats == seats for each in found)
    return as_table(
        scenario,
        len(found),
        evidence.styles(posterior.weights),
        posterior,
        unlike=round(evidence.unlike(posterior.weights), 3),
        decisions=int(sum(each[-1] for each in scored)),
        people=people if with_bots else [],
        left_out=left_out,
        adopted=True,
    )


def as_table(
    scenario: Scenario,
    games: int,
    chances: Floats,
    skill: Posterior,
    unlike: float = 0,
    **more: Any,
) -> TableFit:
    """Describe a table, from each style's chance and the posterior of its skill."""
    named = scenario.game.bots.styles
    # The next game may be like none so far, so `mixed` gets the weight of one game.
    known = chances[:-1] * (1 - unlike) * games / (games + 1)
    percents = dict(zip(named, np.floor(100 * known + 0.2).astype(int).tolist(), strict=True))
    thirds = np.round([skill.quantile(share) for share in (1 / 6, 1 / 2, 5 / 6)], 2).tolist()
    low, high = np.round([*skill.low, *skill.high], 2).tolist()
    levels = thirds if thirds[2] - thirds[0] > NEAR else [round(20 * thirds[1]) / 20]
    ordered = sorted(zip([*named, MIXED], chances.round(4), strict=True), key=lambda c: -c[1])
    return TableFit(
        games=games,
        chances=dict(ordered),
        about=dict(named),
        unlike=unlike,
        style=write_shares(percents | {MIXED: max(100 - sum(percents.values()), 0)}),
        skill=Estimate(thirds[1], low, high, games),
        skills=sorted(set(levels)),
        likelihood=(skill.weights / skill.weights.max()).round(4).tolist(),
        **more,
    )


def at_the_table(scenario: Scenario, table: TableFit) -> Scenario:
    """Seat these players, and add a search for a design that suits them at any likely skill."""

    def seated(skill: float) -> Scenario:
        places: list[KeyPath] = [("players", seat - 1) for seat in table.people] or [()]
        own = {"style": table.style, "skill": skill}
        return scenario.alone().with_values({(*at, key): own[key] for at in places for key in own})

    tune = scenario.resolved().get("tune") or {}
    across = {
        path: values
        for path, values in tune.get("across", {}).items()
        if path.casefold().rpartition(".")[2] not in ("skill", "style")
    }
    if len(table.skills) > 1 and not table.people:
        across["skill"] = table.skills
    elif len(table.skills) > 1:
        across["players"] = {f"skill {s:g}": seated(s).resolved()["players"] for s in table.skills}
    middle = seated(table.skills[len(table.skills) // 2])
    return middle.with_values({("tune",): {**tune, "across": across}}).for_tuning().checked()


def scenario_for_table(scenario: Scenario, table: TableFit) -> str:
    """Return the text of a self-contained scenario for `tuner tune`."""
    said = (
        f"The players are fitted to {table.games} of your table's games. `mixed` stands for what "
        "is still in doubt, so its share falls as you play more. `tuner tune` on this file finds "
        "a design for them."
    )
    comment = textwrap.fill(said, 100, initial_indent="# ", subsequent_indent="# ")
    return f"{comment}\n{to_yaml(at_the_table(scenario, table).resolved())}"
