"""A table's style and skill from its moves, and the scenario that tunes a design for it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy  # which loads `special` only when it is used

from tuner.commands.calibrate.likelihood import FINE
from tuner.commands.calibrate.result import Table
from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.evaluate import Floats
from tuner.core.game import MIXED
from tuner.core.likeness import Recognising, write_shares
from tuner.core.stats import Estimate
from tuner.results.folder import to_yaml
from tuner.scenario.played import PlayedGame
from tuner.scenario.scenario import Scenario

MOST_GAMES = 50
"""The latest. Players change, and more would add little."""
NEAR = 0.15
UNLIKE = np.array([0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1])
"""The shares of decisions that may be made in no one style. Each is as likely beforehand."""


def can_fit(scenario: Scenario) -> bool:
    return isinstance(scenario.base.match, Recognising)


@dataclass(frozen=True)
class Sitting:
    """A game that can be weighed, with the match that it was played in."""

    game: PlayedGame
    match: Recognising
    seats: int

    def weighed(self) -> Floats:
        """Its log-likelihood by `UNLIKE`, skill and style, flattened; and then its decisions."""
        game, people = self.game, [seat - 1 for seat in self.game.people]
        moves = [move for _, move in game.moves]
        own = self.match.likelihoods(game.seed, game.number, moves, people, FINE)
        # Without this, a sound move that no bot of one style makes could only count as a slip.
        anyones = (own[:, :-1].mean(axis=1) + own[:, -1])[:, None] / 2
        logs = [np.log((1 - share) * own + share * anyones).sum(axis=0).T for share in UNLIKE]
        return np.append(logs, len(own))


def sittings(
    scenario: Scenario, games: Sequence[PlayedGame]
) -> tuple[list[Sitting], list[tuple[str, str]]]:
    """And the games that are left out, with the reason. Raises InputError if that is all."""
    found: list[Sitting] = []
    left_out = []
    for game in reversed(games):
        if len(found) == MOST_GAMES:
            left_out.append((game, f"as only the latest {MOST_GAMES} count"))
        elif reason := game.why_left_out(scenario):
            left_out.append((game, reason))
        else:
            played = game.scenario(scenario)
            assert isinstance(played.base.match, Recognising)
            found.append(Sitting(game, played.base.match, len(played.settings.players)))
    said = [(str(game.place), reason) for game, reason in reversed(left_out)]
    if not found:
        why = "".join(f" {where} is left out, {reason}." for where, reason in said[:3])
        raise InputError(Mistake(f"there is no game of {scenario.game.title} to go by.{why}"))
    return found[::-1], said


def fit_table(scenario: Scenario, games: Sequence[PlayedGame]) -> Table:
    """For a scenario that `can_fit`. Raises InputError if no game can be used."""
    found, left_out = sittings(scenario, games)
    return from_moves(scenario, found, [each.weighed() for each in found], left_out)


def from_moves(
    scenario: Scenario,
    found: Sequence[Sitting],
    weighed: Sequence[Floats],
    left_out: list[tuple[str, str]],
) -> Table:
    """Each game has one style, which is the likelier the more of their games have had it."""
    logs = np.array(weighed)[:, :-1].reshape(len(found), len(UNLIKE), len(FINE), -1)
    counts, evidence = np.zeros(logs.shape[1:]), np.zeros(logs.shape[1:3])
    for game in logs:
        joint = game + np.log(counts + 1 / counts.shape[-1])
        total = scipy.special.logsumexp(joint, axis=-1)
        counts, evidence = counts + np.exp(joint - total[..., None]), evidence + total
    belief = np.exp(evidence - scipy.special.logsumexp(evidence))
    chances = np.tensordot(belief, counts, 2) / len(found)
    seats = len(scenario.settings.players)
    people = sorted({seat for each in found for seat in each.game.people})
    with_bots = len(people) < seats and all(each.seats == seats for each in found)
    return as_table(
        scenario,
        len(found),
        chances,
        belief.sum(axis=0),
        unlike=round(float(belief.sum(axis=1) @ UNLIKE), 3),
        decisions=int(sum(each[-1] for each in weighed)),
        people=people if with_bots else [],
        left_out=left_out,
        adopted=True,
    )


def as_table(
    scenario: Scenario, games: int, chances: Floats, skills: Floats, unlike: float = 0, **more: Any
) -> Table:
    """From the belief in each style, and in each of `FINE`. The next game may be like no other."""
    named = scenario.game.styles.named
    known = chances[:-1] * (1 - unlike) * games / (games + 1)
    percents = dict(zip(named, np.floor(100 * known + 0.2).astype(int).tolist(), strict=True))
    shares = (0.025, 1 / 6, 1 / 2, 5 / 6, 0.975)
    low, *thirds, high = FINE[np.searchsorted(np.cumsum(skills), shares)].round(2).tolist()
    # Skills this near each other play alike, and a search across them only takes longer.
    levels = thirds if thirds[2] - thirds[0] > NEAR else [round(20 * thirds[1]) / 20]
    ordered = sorted(zip([*named, MIXED], chances.round(4), strict=True), key=lambda c: -c[1])
    return Table(
        games=games,
        chances=dict(ordered),
        about=dict(named),
        unlike=unlike,
        style=write_shares(percents | {MIXED: max(100 - sum(percents.values()), 0)}),
        skill=Estimate(thirds[1], low, high, games),
        skills=sorted(set(levels)),
        likelihood=(skills / skills.max()).round(4).tolist(),
        **more,
    )


def at_the_table(scenario: Scenario, table: Table) -> Scenario:
    """With these players, and a search for a design that suits them at any likely skill."""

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


def scenario_for_table(scenario: Scenario, table: Table) -> str:
    """The text of a file for `tuner tune`, which needs no other."""
    said = (
        f"The players are fitted to {table.games} of your table's games. `mixed` stands for what "
        "is still in doubt, so its share falls as you play more. `tuner tune` on this file finds "
        "a design for them."
    )
    comment = textwrap.fill(said, 100, initial_indent="# ", subsequent_indent="# ")
    return f"{comment}\n{to_yaml(at_the_table(scenario, table).resolved())}"
