"""One fully decided set of settings, ready to play: a game's match, and the user's own metrics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tuner.core.bots import SCRIPT, Catalogue
from tuner.core.bounds import ANY, ZERO_TO_ONE, Bounds, bounds_of
from tuner.core.errors import InputError, KeyPath, Mistake, suggest
from tuner.core.evaluate import evaluate
from tuner.core.expressions import Expression, check_new_name, check_words, is_yes_or_no
from tuner.core.game import Columns, Game, Match, Played, Player, Seat
from tuner.core.game_features import HasExpressions
from tuner.core.metrics import Metric
from tuner.core.quantiles import Quantile, as_names, quantiles_in
from tuner.core.setting_types import skill_level
from tuner.scenario.model import Common, model_for
from tuner.scenario.sources import with_files
from tuner.scenario.text.yaml_nodes import Entries, locate
from tuner.scenario.vary.paths import validate


@dataclass(frozen=True, eq=False)
class Point:
    match: Match
    games: int
    seed: int
    skills: tuple[str | float, ...]
    """Of the seats that bots play."""
    styles: tuple[str | None, ...]
    knobs: dict[str, float]
    metrics: tuple[Metric, ...]
    """Those that each game has: the game's own, then the user's."""
    summaries: tuple[Metric, ...]
    formulas: dict[str, Expression]
    """The user's metrics and summaries, each after those that it uses."""
    expectations: tuple[Expression, ...]
    warnings: tuple[Mistake, ...]
    quantiles: tuple[Quantile, ...]
    """Those that its expressions or its `tune` key use. Each has a column, and is a summary."""

    def play(self, games: range) -> Played:
        played = self.match.play(self.seed, games)
        return Played(self.with_own_metrics(played.columns), played.counts)

    @property
    def games_each(self) -> int:
        """Count the games that `play` plays for each number. An `Experiment` may play several."""
        return 1

    @property
    def matches(self) -> Sequence[Match]:
        """Return all that `play` plays, so that their bots can be trained first."""
        return [self.match]

    @property
    def sides(self) -> Sequence["Point"]:
        """Return the point as each side sees it. Only a matchup has two."""
        return (self,)

    @property
    def columns(self) -> list[str]:
        """Return what `play` gives for each game."""
        return [*(m.name for m in self.metrics), *(q.name for q in self.quantiles)]

    @cached_property
    def bounds(self) -> dict[str, Bounds]:
        """Bound its metrics and summaries. A study's own, which have no label, have no bounds."""
        known = self.match.bounds()
        known |= {each.name: ZERO_TO_ONE for each in self.match.metrics if each.unit == "rate"}
        found = {each.name: known.get(each.name, ANY) for each in self.metrics if each.label}
        for each in (*self.metrics, *self.summaries):
            quantile = next((q.of for q in self.quantiles if q.name == each.name), None)
            if each.name in self.formulas and each.label:
                found[each.name] = bounds_of(quantile or self.formulas[each.name], found)
        return found

    def with_own_metrics(self, columns: Columns) -> Columns:
        shape = next(iter(columns.values())).shape
        for metric in (metric for metric in self.metrics if metric.name in self.formulas):
            value = evaluate(self.formulas[metric.name], columns)
            columns = {**columns, metric.name: np.broadcast_to(value, shape)}
        of = {q.name: np.broadcast_to(evaluate(q.of, columns), shape) for q in self.quantiles}
        return columns | of

    def same_as(self, other: "Point") -> bool:
        """Tell whether the two are certain to give the same figures."""
        return self._identity() == other._identity()

    def _identity(self) -> tuple[Any, ...]:
        return (self.match.fingerprint, self.games, self.seed, self.formulas, self.expectations)


def build(document: Entries, game: Game) -> tuple[Common, Point]:
    """Check everything about a scenario but its sweep."""
    document = with_files(document)
    settings = validate(document, model_for(game))
    try:
        return settings, point_of(settings, game, document)
    except InputError as error:
        raise InputError(*(_placed(mistake, document) for mistake in error.mistakes)) from None


def _placed(mistake: Mistake, document: Entries) -> Mistake:
    return replace(mistake, place=mistake.place or locate(document, mistake.path))


def _player(seat: Seat, settings: Common, bots: Catalogue) -> Player:
    """Find who sits in a seat, by its own keys or else by the scenario's."""
    skill = skill_level(settings.skill if seat.skill is None else seat.skill)
    name = (getattr(seat, bots.key) or getattr(settings, bots.key)) if bots.key else ""
    scripted = SCRIPT in bots and getattr(seat, "script", None) is not None
    bot = SCRIPT if scripted else bots.named.get(name, bots.usual)
    return Player(skill, name if bots.key == "style" else None, bot)


def point_of(settings: Common, game: Game, document: Entries, style: str | None = None) -> Point:
    """Build a point. The document only places warnings. Any `style`, even held out, is every
    seat's."""
    skills = tuple(
        settings.skill if seat.skill is None else seat.skill for seat in settings.players
    )
    players = [_player(seat, settings, game.bots) for seat in settings.players]
    players = [replace(each, style=style) for each in players] if style else players
    match = game.prepare(settings.rules, settings.players, players, settings.knobs)
    names = _Names(settings, match, game)
    metrics = (*match.metrics, *names.define("metrics", settings.metrics))
    summaries = names.define(
        "summary", {n: names.of_means(tree, ("summary", n)) for n, tree in settings.summary.items()}
    )
    expectations = tuple(
        names.condition(tree, ("expect", index)) for index, tree in enumerate(settings.expect)
    )
    for path, tree in settings.tune.formulas() if settings.tune else ():
        names.of_means(tree, ("tune", *path))
    for index, name in enumerate(settings.show):
        if name.casefold() not in names.units:
            names.mistakes.append(
                Mistake(f"unknown metric `{name}`. {suggest(name, names.units)}", ("show", index))
            )
    if names.mistakes:
        raise InputError(*names.mistakes)
    return Point(
        match=match,
        games=settings.games,
        seed=settings.seed,
        skills=tuple(skills[seat] for seat in match.bot_seats),
        styles=tuple(players[seat].style for seat in match.bot_seats),
        knobs=settings.knobs,
        metrics=metrics,
        summaries=(*names.quantile_metrics(), *summaries),
        formulas=names.formulas,
        expectations=expectations,
        quantiles=tuple(names.quantiles.values()),
        warnings=tuple(_placed(warning, document) for warning in match.warnings),
    )


class _Names:
    """The names that a scenario's expressions may use, as the user adds to them."""

    def __init__(self, settings: Common, match: Match, game: Game) -> None:
        self.mistakes: list[Mistake] = []
        self.formulas: dict[str, Expression] = {}
        self.units: dict[str, str] = {metric.name: metric.unit for metric in match.metrics}
        self.quantiles: dict[str, Quantile] = {}
        self._each_game = list(self.units)
        self._knobs = settings.knobs
        reserved = game.reserved if isinstance(game, HasExpressions) else ()
        for name in self._knobs:
            self._check_name(name, {*reserved, *self.units}, ("knobs", name))

    def define(self, key: str, formulas: dict[str, Expression]) -> list[Metric]:
        # Each metric has columns of these names in a table.
        columns = ["games", "game", "variant", "scenario", "skill", "players", "seed"]
        columns += [f"{n}_{end}" for n in (*self.units, *formulas) for end in ("low", "high", "n")]
        for name, tree in formulas.items():
            self._check_name(name, {*self.units, *self._knobs, *columns}, (key, name))
            self._check_words(tree, [*self.units, *formulas], (key, name))
        defined, waiting = [], dict(formulas)
        while waiting:
            ready = [name for name, tree in waiting.items() if not waiting.keys() & tree.names()]
            if not ready:
                message = (
                    f"these are defined by each other, or by themselves: {', '.join(waiting)}."
                )
                self.mistakes.append(Mistake(message, (key, next(iter(waiting)))))
                self.units |= dict.fromkeys(waiting, "number")
                break
            defined.append(self._metric(ready[0], waiting.pop(ready[0]), key == "metrics"))
        if key == "metrics":
            self._each_game = list(self.units)
        return defined

    def of_means(self, tree: Expression, path: KeyPath) -> Expression:
        """Note an expression's quantiles, which are then names like any other."""
        try:
            for each in quantiles_in(tree):
                self._check_words(each.of, self._each_game, path)
                self.quantiles[each.name] = replace(each, of=each.of.given(self._knobs))
                self.units[each.name] = "number" if each.of.kind != "name" else self._unit(each)
            return as_names(tree)
        except ValueError as error:
            self.mistakes.append(Mistake(str(error), path))
            return Expression("number", tree.text)

    def _unit(self, quantile: Quantile) -> str:
        return "share" if self.units.get(quantile.of.name) == "share" else "number"

    def quantile_metrics(self) -> list[Metric]:
        found = []
        for name, each in self.quantiles.items():
            self.formulas[name] = Expression("name", name, name=name)
            said = f"{each.label} of {each.of.text.replace('_', ' ')}"
            meaning = f"The least value that {each.share:.0%} of games do not pass."
            unit: Any = self.units[name]
            found.append(
                Metric(name, said, f"the {said[0].lower()}{said[1:]}", unit, meaning, False)
            )
        return found

    def condition(self, tree: Expression, path: KeyPath) -> Expression:
        tree = self.of_means(tree, path)
        self._check_words(tree, list(self.units), path)
        if not is_yes_or_no(tree, ()):
            message = f"expected a comparison, such as `{tree.text} >= 0.5`."
            self.mistakes.append(Mistake(message, path))
        return tree.given(self._knobs)

    def _metric(self, name: str, tree: Expression, each_game: bool) -> Metric:
        self.formulas[name] = tree.given(self._knobs)
        words = name.replace("_", " ")
        rates = [known for known, unit in self.units.items() if unit != "number"]
        if each_game and is_yes_or_no(tree, rates):
            metric = Metric(name, words.capitalize(), f"“{words}” happens", "rate", tree.text)
        else:
            unit: Any = "share" if not each_game and _is_share(tree, rates) else "number"
            metric = Metric(name, words.capitalize(), f"“{words}”", unit, tree.text, each_game)
        self.units[name] = metric.unit
        return metric

    def _check_name(self, name: str, taken: set[str], path: KeyPath) -> None:
        try:
            check_new_name(name, taken)
        except ValueError as error:
            self.mistakes.append(Mistake(str(error), path))

    def _check_words(self, tree: Expression, names: list[str], path: KeyPath) -> None:
        try:
            if inner := next(quantiles_in(tree), None):
                raise ValueError(f"`{inner.name}` is of all the games, so it goes under `summary`.")
            if summed := [n for n in tree.names() if n in self.units and n not in names]:
                raise ValueError(f"expected something that each game has, not `{summed[0]}`.")
            check_words(tree, [*names, *self._knobs])
        except ValueError as error:
            self.mistakes.append(Mistake(str(error), path))


def _is_share(tree: Expression, rates: list[str]) -> bool:
    """Tell whether a summary is a sum or difference of rates, which reads best as a percentage."""
    return bool(tree.names()) and all(
        node.kind in ("+", "-", "call")
        or (node.kind == "name" and node.name in rates)
        or (node.kind == "number" and 0 <= node.value <= 1)
        for node in tree.walk()
    )
