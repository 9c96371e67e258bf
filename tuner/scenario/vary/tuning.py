"""The `tune` key, checked: what may vary, what is wanted, and where it is measured."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from tuner.core import contest
from tuner.core.errors import InputError, KeyPath, Mistake, dotted
from tuner.core.expressions import Expression, check_words, is_yes_or_no, parse
from tuner.core.game import Game
from tuner.core.game_features import HasUsualTune, HasVariations
from tuner.core.match_features import implied_of
from tuner.core.quantiles import as_names
from tuner.core.setting_types import mismatch, plain_number, read_decimal
from tuner.core.variation import Choices, Variation
from tuner.scenario.matchups import pairings
from tuner.scenario.model import Common, Tune, model_for
from tuner.scenario.point import Point, build
from tuner.scenario.text.yaml_nodes import Entries, Node, Text, from_python, locate, plain
from tuner.scenario.vary import axes, usual
from tuner.scenario.vary.axes import Change, Combination
from tuner.scenario.vary.levels import Levels, read_levels
from tuner.scenario.vary.paths import EVERY, matching, title_of, value_at
from tuner.scenario.vary.ranges import around, is_relative, read_range, read_values
from tuner.scenario.vary.spaces import Cells, Numbers, Orders, holds_numbers

MAX_ACROSS, MAX_PAIRINGS, MAX_PARAMETERS = 150, 200, 300


@dataclass(frozen=True)
class Parameter:
    """A setting that the search may turn."""

    path: KeyPath
    title: str
    own: Any
    meant: Any
    """What `own` comes to, if it is left for the game to work out."""
    variation: Variation

    @property
    def name(self) -> str:
        return dotted(self.path)


@dataclass(frozen=True)
class Target:
    formula: Expression
    low: float
    high: float
    exact: bool
    """A single number with a tolerance, rather than a range."""


@dataclass(frozen=True)
class Tuning:
    parameters: list[Parameter]
    objective: Expression | None
    sign: int
    """1 to maximize the objective, -1 to minimize it."""
    targets: list[Target]
    requirements: list[Expression]
    every: list[Expression]
    limits: list[Expression]
    """Those of `requirements` and `every` that are the game's, and not the scenario's."""
    least_change: bool
    designs: int
    smallest_change_too: bool
    """Besides the best design, it gives one near the designer's own that has much of the gain."""
    across: list[Combination]
    """One with no changes, if there is no `across`. With `matchups`, each is a pairing."""
    idle: list[Mistake]
    """What `across` varies to no effect."""
    matchups: Levels | None
    sweep: Node | None
    """`across` as it was typed."""
    budget: int

    def without(self, limits: Sequence[Expression]) -> "Tuning":
        """The same, but free of these limits."""

        def rest(conditions: list[Expression]) -> list[Expression]:
            return [each for each in conditions if each not in limits]

        return replace(
            self,
            requirements=rest(self.requirements),
            every=rest(self.every),
            limits=rest(self.limits),
        )


@contextmanager
def _at(document: Entries, *path: str | int) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(Mistake(str(error), path, locate(document, path))) from None


def read_tuning(document: Entries, game: Game, settings: Common, base: Point) -> Tuning | None:
    if settings.tune is None:
        return None
    if (whole := usual.completed(document, game, settings, base)) is not document:
        document, (settings, base) = whole, build(whole, game)
    tune, section = settings.tune, document.find("tune")
    assert tune and isinstance(section, Entries)
    goals = [key for key in ("maximize", "minimize", "target") if getattr(tune, key)]
    with _at(document, "tune", *goals[1:2]):
        if len(goals) > 1 or not (goals or tune.require or tune.every):
            raise ValueError("expected one of `maximize`, `minimize` or `target`.")
    vary = section.find("vary")
    with _at(document, "tune", "vary"):
        if not isinstance(vary, Entries) or not vary:
            raise ValueError("expected the paths that the search may change, and their ranges.")
    parameters = _parameters(vary, document, game, settings, base)
    across_axes = axes.read_sweep(section.find("across"), document, game)
    varied = [parameter.name for parameter in parameters] + [axis.name for axis in across_axes]
    for parameter in parameters:
        with _at(document, "tune", "vary", parameter.name):
            if sum(f"{parameter.name}.".startswith(f"{name}.") for name in varied) > 1:
                raise ValueError(
                    "this is varied twice: once here, and once more as a whole or under `across`."
                )
    across = axes.combine(document, across_axes, game)
    with _at(document, "tune", "across"):
        if len(across) > MAX_ACROSS:
            raise ValueError(f"expected at most {MAX_ACROSS} points, got {len(across):,}.")
    plain_across, matchups = across, None
    if tune.matchups is not None:
        matchups = read_levels(document, game, settings, "tune", "matchups")
        with _at(document, "tune", "matchups"):
            across = _pairings(across, matchups, document, game)

    def formula(tree: Expression, *path: str | int) -> Expression:
        tree = as_names(tree)
        with _at(document, "tune", *path):
            for each in across:
                point = each.point
                check_words(
                    tree, [*(m.name for m in (*point.metrics, *point.summaries)), *point.knobs]
                )
            if moving := [n for n in tree.names() if f"knobs.{n}" in varied]:
                raise ValueError(f"`{moving[0]}` is varied. Use it through `metrics` instead.")
            if path[0] in ("require", "every") and not is_yes_or_no(tree, ()):
                raise ValueError(f"expected a comparison, such as `{tree.text} >= 0.5`.")
        return tree.given(base.knobs)

    objective, targets, first = tune.maximize or tune.minimize, [], across[0].point
    for text, wanted in tune.target.items():
        with _at(document, "tune", "target", text):
            targets.append(_target(formula(parse(text), "target", text), wanted, tune, first))
    require, every = list[Expression](), list[Expression]()
    # Scripted seats are no table, so there is nobody to keep the game lively for.
    if has_usual := isinstance(game, HasUsualTune) and bool(base.match.bot_seats):
        offered = usual.usual_for(game, settings)
        require, every = (usual.limits(each, settings) for each in (offered.require, offered.every))
    rewrites = any(parameter.variation.parts > 1 for parameter in parameters)
    return Tuning(
        parameters=parameters,
        objective=objective and formula(objective, goals[0]),
        sign=-1 if tune.minimize else 1,
        targets=targets,
        requirements=[formula(tree, "require", n) for n, tree in enumerate(tune.require)] + require,
        every=[formula(tree, "every", n) for n, tree in enumerate(tune.every)] + every,
        limits=require + every,
        least_change=tune.prefer is not None,
        designs=tune.designs or 1,
        smallest_change_too=bool(
            has_usual and rewrites and objective and not (tune.prefer or tune.designs)
        ),
        across=across,
        idle=axes.without_effect(across_axes, plain_across),
        matchups=matchups,
        sweep=section.find("across"),
        budget=tune.budget,
    )


def _pairings(
    across: list[Combination], levels: Levels | None, document: Entries, game: Game
) -> list[Combination]:
    if levels is None or len(levels.names) < 2:
        raise ValueError("expected a seat's key with at least two values, such as `faction`.")
    if any(len(contest.wins(each.point.match.outcomes)) < 2 for each in across):
        raise ValueError("this needs seats that play to beat each other, and there are none.")
    if (count := len(across) * math.comb(len(levels.names), 2)) > MAX_PAIRINGS:
        raise ValueError(f"expected at most {MAX_PAIRINGS} pairings in all, got {count:,}.")

    def changed(changes: Sequence[Change]) -> Point:
        return build(axes.varied(levels.taken_out(document), changes, game), game)[1]

    return [pairing for each in across for pairing in pairings(each, levels, changed)]


def _target(formula: Expression, wanted: Any, tune: Tune, base: Point) -> Target:
    if isinstance(wanted, str) and (span := read_range(wanted)):
        if span.first < span.last:
            return Target(formula, float(span.first), float(span.last), exact=False)
        wanted = span.first
    number = read_decimal(wanted)
    if number is None:
        raise mismatch("a number, or a range such as `10..14`", wanted)
    rates = [m.name for m in (*base.metrics, *base.summaries) if m.unit != "number"]
    is_rate = all(name in rates for name in formula.names())
    if formula.name in rates and abs(number) > 1:
        raise mismatch("a rate from 0 to 1, such as 0.5 or 50%", wanted)
    slack = tune.tolerance or (0.01 if is_rate or not number else abs(float(number)) / 100)
    return Target(formula, float(number) - slack, float(number) + slack, exact=True)


def _parameters(
    vary: Entries, document: Entries, game: Game, settings: Common, base: Point
) -> list[Parameter]:
    """A path that is written out wins over one with a `*`."""
    places = {text: locate(document, ("tune", "vary", text), key_itself=True) for text in vary}
    paths = {text: axes.variable_path(text, places[text], document, game) for text in vary}
    found: list[tuple[KeyPath, str, Node]] = []
    for text, how in vary.items():
        each = matching(paths[text], settings, places[text])
        if EVERY in paths[text]:
            numbers = [path for path in each if type(value_at(settings, path)) in (int, float)]
            each = (numbers or each) if is_relative(how) else each
            each = [path for path in each if path not in paths.values()]
        found += ((path, text, how) for path in each)
    with _at(document, "tune", "vary"):
        if len(found) > MAX_PARAMETERS:
            raise ValueError(f"expected at most {MAX_PARAMETERS} settings, got {len(found):,}.")
    return [_parameter(*each, document, game, settings, base) for each in found]


def _parameter(
    path: KeyPath,
    text: str,
    how: Node,
    document: Entries,
    game: Game,
    settings: Common,
    base: Point,
) -> Parameter:
    place = locate(document, ("tune", "vary", text), key_itself=True)

    def written(value: Any) -> Any:
        """A value as the schema would write it back. Raises InputError if it is not allowed."""
        try:
            changed = axes.varied(document, [(path, from_python(value, place))], game)
            return value_at(build(changed, game)[0], path)
        except InputError as error:
            raise InputError(*(replace(m, place=place) for m in error.mistakes)) from None

    with _at(document, "tune", "vary", text):
        if path[0] in ("games", "seed"):
            raise ValueError("this is not part of the design, so it cannot be tuned.")
        try:
            own = value_at(settings, path)
        except (IndexError, AttributeError, TypeError):
            raise ValueError("the scenario has no such setting.") from None
        meant = implied_of(base.match).get(path) if own is None else own
        if is_relative(how):
            how = Text(_allowed(around(meant, how), meant, written), how.place)
        variation = None
        if isinstance(game, HasVariations):
            variation = game.variation(settings.rules, path, plain(how))
        variation = variation or _general(how, meant)
        if variation is None:
            values = [written(value.node) for value in read_values(how)]
            variation = Choices(list({repr(value): value for value in values}.values()), meant)
        for sample in variation.samples():
            written(sample)
    return Parameter(path, title_of(path, model_for(game)), own, meant, variation)


def _allowed(text: str, own: Any, written: Callable[[Any], Any]) -> str:
    """A range round a setting's own value, without the ends that the game refuses."""
    span = read_range(text)
    assert span

    def furthest(values: list[Decimal]) -> str:
        for value in values:
            with suppress(InputError):
                written(plain_number(value))
                return f"{value:f}"
        return str(own)

    values = span.values()
    first = furthest([value for value in values if value < own])
    last = furthest([value for value in reversed(values) if value > own])
    return f"{first}..{last} by {span.step:f}" if span.step else f"{float(first)}..{last}"


def _general(how: Node, own: Any) -> Variation | None:
    word = how.strip().casefold() if isinstance(how, Text) else ""
    if word == "any":
        raise ValueError("`any` is not available for this setting. Give a range or a list.")
    if word == "order":
        if not isinstance(own, list):
            raise ValueError("`order` is for a list, and this setting is not one.")
        return Orders(own)
    span = read_range(word)
    if span is None:
        return None
    return Cells(span, own) if holds_numbers(own) else Numbers(span, own)
