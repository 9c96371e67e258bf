"""Balancing sets many numbers so that a condition holds at many points, such as all matchups.

Evolution learns only which design is better. Here each point's figures are fitted to the parameters
that affect it, so that every game of every design helps to place the next.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import scipy  # which loads `special` only when it is used
from numpy.random import RandomState
from numpy.typing import NDArray

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.goal import room
from tuner.commands.tune.opponents import AS_WRITTEN
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, WithErrors, means_and_errors
from tuner.commands.tune.surface import Surface, height
from tuner.core.evaluate import Floats
from tuner.core.expressions import Expression
from tuner.scenario.experiment import known_mean
from tuner.scenario.vary.spaces import Numbers

Places = NDArray[np.int64]
"""A design is held as each parameter's place among its values."""

MOST_PARAMETERS, MOST_VALUES = 80, 21
MOST_DESIGNS, AT_ONCE, FINALISTS = 240, 4, 10
FEWEST_GAMES, MOST_GAMES, CHECKED_GAMES = 20, 500, 24
"""A design plays these numbers of games at each point of `across`."""
NEIGHBOURS, MOST_STEPS, STALLS = 400, 40, 4
PER_CHANGE = 0.05
"""One change fewer is worth this much of the log of the chance of passing."""
PATIENCE, LIKELY = 8, np.log(0.85)
"""It stops when the best design is this likely to pass, has led for so many rounds, and has passed
in its own games. It never stops early where a design with fewer changes would be better."""


def suits(evaluator: Evaluator) -> bool:
    tuning = evaluator.goal.tuning
    numbers = all(isinstance(parameter.variation, Numbers) for parameter in tuning.parameters)
    enough = evaluator.budget >= MOST_DESIGNS // 2 * FEWEST_GAMES * len(tuning.across)
    simple = not (tuning.objective or evaluator.opponents.styles or evaluator.tunes_summaries)
    many = len(tuning.across) > 1 and len(tuning.parameters) <= MOST_PARAMETERS
    return bool(tuning.every) and numbers and enough and simple and many


def balance(evaluator: Evaluator, budget: int, seed: int) -> list[Design]:
    """Search for `budget` games, and return the most promising designs played, best first."""
    return _Search(evaluator, budget, seed).run()


class _Search:
    def __init__(self, evaluator: Evaluator, budget: int, seed: int) -> None:
        self._evaluator, self._end = evaluator, evaluator.spent + budget
        tuning = evaluator.goal.tuning
        self._rng = RandomState(divmod(seed, 2**32))
        variations = (each.variation for each in tuning.parameters)
        numbers = [each for each in variations if isinstance(each, Numbers)]
        self._values = [each.spread(MOST_VALUES) for each in numbers]
        self._last = np.array([len(values) - 1 for values in self._values])
        pairs = zip(self._values, numbers, strict=True)
        self._start = np.array([values.index(each.start) for values, each in pairs])
        self._per_change = PER_CHANGE if tuning.least_change else PER_CHANGE / 10
        each = budget // (MOST_DESIGNS * len(tuning.across))
        self._games = min(max(each, FEWEST_GAMES), MOST_GAMES) * len(tuning.across)
        units = {metric.name: metric.unit for metric in evaluator.base.metrics}
        self._shares = np.array(
            [units.get(name, "number") != "number" for name in evaluator.inputs]
        )
        self._played: dict[tuple[int, ...], Candidate] = {}

    def run(self) -> list[Design]:
        evaluator, affects = self._evaluator, self._affects()
        first = self._scattered(2 * int(affects.sum(axis=1).max()) + AT_ONCE, self._start)
        self._play(np.vstack([self._start, first]))
        best, leaders = self._start, list[tuple[int, ...]]()
        while places := [key for key, each in self._played.items() if each.sums is not None]:
            known = np.array(places)
            chances = self._fitted(known, affects, best)
            likeliest = chances(0.0)
            order = np.argsort(self._cost(known) - likeliest(known), kind="stable")
            best = known[order[0]]
            leaders.append(places[order[0]])
            evaluator.note(leader := evaluator.rank([self._played[leaders[-1]]])[0])
            settled = len(set(leaders[-PATIENCE:])) == 1 and len(leaders) >= PATIENCE
            sure = settled and likeliest(best[None])[0] > LIKELY and not leader.shortfall
            if (sure and not evaluator.goal.tuning.least_change) or self._left < AT_ONCE:
                # A fit can be wrong, so those that did best in their own games are finalists too.
                proven = evaluator.rank([self._played[each] for each in places])[: FINALISTS // 2]
                finalists = [self._played[places[n]] for n in order[:FINALISTS]]
                finalists += (each.candidate for each in proven)
                return [each.design for each in dict.fromkeys(finalists)]
            doubts = np.linspace(0, 1, AT_ONCE)
            # Starting afresh from the designer's own finds designs with fewer changes.
            starts = [self._start if n % 2 else best for n in range(AT_ONCE)]
            climbs = zip(doubts, starts, strict=True)
            batch = np.array([self._climbed(chances(d), start) for d, start in climbs])
            # Where the fit keeps to a design that fails, only its neighbours can set it right.
            if settled and leader.shortfall:
                batch[1:] = self._scattered(AT_ONCE - 1, best)
            self._play(batch)
            # Fitting takes a while, so a search that has settled spends the rest in fewer rounds.
            self._games += self._games // 2 * settled
        return []

    @property
    def _left(self) -> int:
        """Count the designs that it can yet play."""
        return (self._end - self._evaluator.spent) // self._games

    def _design(self, places: Places) -> Design:
        return tuple(values[place] for values, place in zip(self._values, places, strict=True))

    def _play(self, designs: Places) -> None:
        """Play these designs. One that has been played before gets more games."""
        for places in designs[: self._left]:
            self._played.setdefault(tuple(places.tolist()), Candidate(self._design(places)))
        batch = [self._played[tuple(places.tolist())] for places in designs[: self._left]]
        spent = self._evaluator.spent
        self._evaluator.play(list(dict.fromkeys(batch)), self._evaluator.fresh(self._games))
        # Designs that cannot be played must use up the search too, or it would never end.
        self._end -= self._games * (self._evaluator.spent == spent)

    def _affects(self) -> NDArray[np.bool_]:
        """Find, for each point, the parameters whose far end changes any of its games."""
        far = np.where(self._start > self._last / 2, 0, self._last)
        moved = np.where(np.eye(len(far), dtype=bool), far, self._start)
        games = self._evaluator.fresh(CHECKED_GAMES * len(self._evaluator.goal.tuning.across))
        own, *others = self._evaluator.checksums([*map(self._design, [self._start, *moved])], games)
        unknown = np.ones(self._evaluator.points, bool)
        found = np.array([e != own if e.size and own.size else unknown for e in others]).T
        # A parameter that shows nowhere may yet matter beside other changes.
        return np.asarray(found | ~found.any(axis=0))

    def _scattered(self, count: int, centre: Places) -> Places:
        shape = count, len(self._start)
        steps = np.rint(self._rng.standard_normal(shape) * np.maximum(self._last / 5, 0.8))
        return np.asarray(np.clip(centre + steps.astype(np.int64), 0, self._last))

    def _cost(self, designs: Places) -> Floats:
        away = np.abs(designs - self._start)
        sizes = (away > 0) + away / np.maximum(self._last, 1)
        return np.asarray(self._per_change * sizes.sum(axis=1))

    @np.errstate(all="ignore")
    def _fitted(
        self, known: Places, affects: NDArray[np.bool_], centre: Places
    ) -> Callable[[float], Callable[[Places], Floats]]:
        """Fit a function from a doubt to the log of each design's chance of passing afresh."""
        records = [self._played[tuple(places)].sums for places in known.tolist()]
        sums = np.array(records)[:, :, AS_WRITTEN]
        (means, errors), games = means_and_errors(sums), sums[..., 0, :]
        spreads = np.nan_to_num(known_mean(errors * games**0.5, 0))
        luck = spreads / self._evaluator.base.games**0.5
        # A share levels off towards its ends, and its log odds do not.
        inside = (means * games + 0.5) / (games + 1)
        figures = np.where(self._shares, scipy.special.logit(inside), means)
        errors = np.where(self._shares, (errors + 0.5 / games) / (inside * (1 - inside)), errors)

        def scaled(designs: Places) -> Floats:
            return np.asarray((designs - centre) / np.maximum(self._last / 2, 1))

        surfaces = {
            (point, n): Surface(
                scaled(known)[has][:, affects[point]], figures[has, point, n], errors[has, point, n]
            )
            for point, n in np.ndindex(luck.shape)
            if (has := np.isfinite(figures[:, point, n])).any()
        }

        def chances(doubt: float) -> Callable[[Places], Floats]:
            drawn = {key: surface.drawn(self._rng, doubt) for key, surface in surfaces.items()}

            def chance(designs: Places) -> Floats:
                parameters, found = scaled(designs), np.full((len(designs), *luck.shape), np.nan)
                for (point, n), terms in drawn.items():
                    found[:, point, n] = height(parameters[:, affects[point]], *terms)
                return self._chance(np.where(self._shares, scipy.special.expit(found), found), luck)

            return chance

        return chances

    @np.errstate(all="ignore")
    def _chance(self, means: Floats, luck: Floats) -> Floats:
        evaluator, tuning, points = self._evaluator, self._evaluator.goal.tuning, len(luck)

        def holds(figures: Floats, errors: Floats, conditions: list[Expression]) -> Floats:
            known = WithErrors(figures, errors, evaluator.inputs, evaluator.base)
            by, doubt = known.of(partial(room, conditions), conditions)
            margins = np.nan_to_num(by / np.maximum(doubt, 1e-3 * np.abs(by) + 1e-12), nan=-1e3)
            return np.asarray(scipy.special.log_ndtr(margins))

        # The two sides of a matchup pass or fail together.
        found = holds(means, luck, tuning.every).mean(axis=1) * len(tuning.across)
        overall = means.mean(axis=1), luck.mean(axis=0) / points**0.5
        if tuning.requirements:
            found += holds(*overall, tuning.requirements)
        if tuning.targets:
            whole = WithErrors(*overall, evaluator.inputs, evaluator.base)
            score = whole.value(evaluator.goal.score)
            found += 10 * np.nan_to_num(score, nan=-1e3)
        return np.asarray(found)

    def _climbed(self, chance: Callable[[Places], Floats], design: Places) -> Places:
        """Two or three parameters often have to move together, where one undoes another."""
        rng, rows, stalls = self._rng, np.arange(NEIGHBOURS), 0
        for _ in range(MOST_STEPS):
            near = np.tile(design, (NEIGHBOURS, 1))
            for share in (1.0, 0.8, 0.4):
                parameter = rng.randint(len(design), size=NEIGHBOURS)
                stride = np.ceil(rng.random_sample(NEIGHBOURS) ** 2 * self._last[parameter] / 2)
                step = stride.astype(np.int64) * rng.choice((-1, 1), NEIGHBOURS)
                near[rows, parameter] += step * (rng.random_sample(NEIGHBOURS) < share)
            near = np.vstack([design, np.clip(near, 0, self._last)])
            design = near[best := np.argmax(chance(near) - self._cost(near))]
            if (stalls := (stalls + 1) * int(best == 0)) == STALLS:
                break
        return design
