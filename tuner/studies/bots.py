"""Every figure is a statement about bots. Where they learn or search, this tests them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tuner.core import contest
from tuner.core.errors import GameFault
from tuner.core.evaluate import Floats
from tuner.core.game import Played, Player
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.core.training import Exploitable, Reseatable, trainings_of
from tuner.results.bots import Bots, Bout, Exploit
from tuner.runner.pool import Runner
from tuner.scenario.experiment import Batch, experiment
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE, Rotation, Seating, rotate
from tuner.studies.estimates import cut, per_game
from tuner.studies.measuring import measure

BOUT_GAMES, FEWEST_GAMES, ENOUGH_GAMES = 400, 8, 100
"""For each rival. With fewer than enough, a lack of difference says nothing."""
EXPLOIT_GAMES = 6000


def _bout(point: Point, match: Reseatable, ours: Player, rival: Player, games: int) -> Point:
    """Seat our bot on each side in turn. If there is only one side, ours plays, then the rival."""

    def seated(seating: Seating) -> Point:
        return replace(point, match=match.reseated([ours if own else rival for own in seating]))

    metrics = (Metric(name, "", "", "number") for name in ("ours", "theirs", "edge"))
    if match.scoring.together:
        tables = [seated((own,) * len(match.players)) for own in (True, False)]
        return experiment(tables, _by_score, metrics, games=games)
    rotated = rotate(seated, match.scoring.sides)
    if match.scoring.for_score:
        return experiment(
            rotated.parts, partial(_by_own_score, rotated.observe), metrics, games=games
        )
    return experiment([rotated], _by_share, metrics, games=games)


def _by_score(batch: Batch) -> Played:
    return _edge(*(each.columns[batch.experiment.match.metrics[0].name] for each in batch.played))


def _by_own_score(rotation: Rotation, batch: Batch) -> Played:
    seats = np.array(rotation.seatings)
    names = [f"score_{seat + 1}" for seat in range(seats.shape[1])]
    scores = np.array([[each.columns[name] for name in names] for each in batch.played])
    return _edge(scores[seats].mean(axis=0), scores[~seats].mean(axis=0))


def _by_share(batch: Batch) -> Played:
    even = np.full(len(batch.games), 1 / batch.experiment.games_each)
    return _edge(batch.played[0].columns[ITS_SHARE], even)


def _gain(in_score: bool, batch: Batch) -> Played:
    """Set each seat's result with the exploiter in it against the same seat's in the first part."""

    def result(played: Played, seat: int) -> Floats:
        if in_score:
            return played.columns[f"score_{seat + 1}"]
        return np.asarray(contest.shares(played.columns, batch.experiment.match.outcomes)[seat])

    usual, *others = batch.played
    gains = [result(each, seat) - result(usual, seat) for seat, each in enumerate(others)]
    return Played({"gain": np.mean(gains, axis=0)}, {})


def _edge(ours: Floats, theirs: Floats) -> Played:
    return Played({"ours": ours, "theirs": theirs, "edge": ours - theirs}, {})


class Review:
    """Of the points that a study has played."""

    def __init__(self, points: Sequence[Point], runner: Runner) -> None:
        self._runner = runner
        self.warnings: list[str] = []
        self._seats = [
            (point, match, seat)
            for point in points
            if isinstance(match := point.match, Reseatable)
            for seat in match.skilled_seats
        ]

    def bots(self) -> Bots | None:
        """None unless one of our bots made choices."""
        if not self._seats:
            return None
        self._runner.train([point for point, _, _ in self._seats])
        selections = [match.selection(point.seed, seat) for point, match, seat in self._seats]
        self.warnings += dict.fromkeys(each.obstacle for each in selections if each.obstacle)
        skills = [match.players[seat].skill for _, match, seat in self._seats]
        best = skills.index(max(skills))
        (point, match, _), selection = self._seats[best], selections[best]
        rules = {match.rules_played: None for _, match, _ in self._seats}
        bouts = list(self._bouts(point, match, Player(skills[best], bot=selection.bot)))
        return Bots(
            bot=selection.bot.name,
            skill=skills[best],
            seats=len(match.scoring.sides),
            games_trained=selection.games_trained,
            reason=selection.reason,
            others=sorted({each.bot.name for each in selections} - {selection.bot.name}),
            rules=len(rules),
            bouts=bouts,
            trainings=trainings_of(match),
            exploit=self._exploit(point, match, Player(1.0, bot=selection.bot)),
            shared=match.metrics[0].name if match.scoring.together else None,
        )

    def _exploit(self, point: Point, match: Reseatable, ours: Player) -> Exploit | None:
        """Measure how far an expert's bluffs can be read, by training a rival against them."""
        experts = match.reseated([ours] * len(match.players))
        if not isinstance(experts, Exploitable) or not experts.with_exploiter(point.seed, 0):
            return None
        usual, seats = replace(point, match=experts.trained_once()), range(len(match.players))
        found = [each for seat in seats if (each := experts.with_exploiter(point.seed, seat))]
        tables = [usual, *(replace(point, match=each) for each, _ in found)]
        observe = partial(_gain, match.scoring.for_score)
        games = min(
            max(3 * point.games, BOUT_GAMES), EXPLOIT_GAMES, match.affordable(ours) // len(tables)
        )
        trial = experiment(tables, observe, [Metric("gain", "", "", "number")], games=games)
        (tally,) = measure([[trial]], self._runner)
        gain = per_game(trial, tally.sums[0])["gain"]
        return Exploit(practice=found[0][1], gain=gain, in_score=match.scoring.for_score)

    def _bouts(self, point: Point, match: Reseatable, ours: Player) -> Iterator[Bout]:
        rivals = [None, *match.named_bots]
        sides, by_score = match.scoring.sides, match.scoring.together or match.scoring.for_score
        wanted = BOUT_GAMES if ours.bot.learns else min(point.games, BOUT_GAMES)
        games = min(wanted, match.affordable(ours) // len(rivals))
        for bot in rivals if games >= FEWEST_GAMES else ():
            rival, name = Player(0.0, bot=bot or ours.bot), bot.name if bot else None
            each = len(sides)
            bout = _bout(point, match, ours, rival, -(-games // each))
            try:
                (tally,) = measure([[bout]], self._runner)
            except GameFault as fault:
                # The study's own games went well, and its figures stand.
                who = "random play" if name is None else f"`{name}`"
                self.warnings.append(f"Our bot could not be measured against {who}: {fault}")
                continue
            found = per_game(bout, tally.sums[0])
            self.warnings += _doubts(name, ours, found["edge"], bout.games * each)
            yield Bout(
                rival=name,
                games=bout.games * each,
                ours=found["ours"] if by_score else cut(found["ours"], 0.0, 1.0),
                theirs=found["theirs"] if by_score else None,
            )


def _doubts(rival: str | None, ours: Player, edge: Estimate, games: int) -> Iterator[str]:
    if rival is None and games >= ENOUGH_GAMES and not (edge.low or 0) > 0:
        yield (
            f"Skill makes no difference that shows: in {games:,} games, the {ours.bot.name} does "
            "no better than random play. Either luck decides this game, or our bot has not "
            "found how to play it."
        )
    if rival is not None and (edge.high or 0) < 0:
        advice = "`skill: expert`, or " * (ours.skill < 1)
        yield (
            f"Your bot `{rival}` beats our {ours.bot.name}, so these figures may not hold for good "
            f"players. Try {advice}`bot: {rival}`."
        )
