"""What a game puts in a `tune` key, wherever the scenario does not say."""

from collections.abc import Iterable, Sequence
from typing import Any

from tuner.core.expressions import Expression, parse
from tuner.core.game import Game
from tuner.core.game_features import HasUsualTune
from tuner.core.setting_types import is_nothing
from tuner.core.variation import UsualTune
from tuner.scenario.model import Common, Tune
from tuner.scenario.point import Point
from tuner.scenario.text.yaml_nodes import Entries, Node, from_python


def completed(document: Entries, game: Game, settings: Common, base: Point) -> Entries:
    """Return the document, with what may vary, the goal and the skills filled in.

    It is the same object if nothing was missing, or if the game has no usual search.
    """
    if not isinstance(game, HasUsualTune):
        return document
    usual, tune = usual_for(game, settings), settings.tune or Tune()
    typed = document.find("tune")
    section = typed if isinstance(typed, Entries) else Entries([], document.place)
    added: dict[str, Any] = {}
    if not tune.vary:
        added["vary"] = {path: how for path, how in usual.vary.items() if path not in tune.across}
        if is_nothing(section.find("budget")):
            added["budget"] = usual.budget
    # Conditions are a whole goal for one who also says what may change.
    has_conditions = tune.vary and (tune.require or tune.every)
    if not (tune.maximize or tune.minimize or tune.target or has_conditions):
        added["maximize"] = usual.maximize
    if base.match.bot_seats and not _names_a_skill(document, section):
        across = section.find("across")
        added["across"] = {**(across if isinstance(across, Entries) else {}), "skill": usual.skills}
    for key, value in added.items():
        section = section.with_entry(key, from_python(value, section.place))
    return document.with_entry("tune", section) if added else document


def usual_for(game: Game, settings: Common) -> UsualTune:
    """Return the game's usual search, for this scenario's rules and goal. The game must have
    one."""
    assert isinstance(game, HasUsualTune)
    return game.usual_tune(settings.rules, _spoken_of(settings))


def _spoken_of(settings: Common) -> set[str]:
    formulas = settings.tune.formulas() if settings.tune else ()
    return {name for _, tree in formulas for name in tree.names()}


def _names_a_skill(document: Entries, section: Entries) -> bool:
    parts = (document.find("players"), section.find("across"), section.find("vary"))
    keys = (key for part in parts if part is not None for key in _keys(part))
    named = any(key.casefold().rpartition(".")[2] == "skill" for key in keys)
    return named or document.find("skill") is not None


def _keys(node: Node) -> Iterable[str]:
    if isinstance(node, Entries):
        yield from node
    for part in (
        node.values() if isinstance(node, Entries) else () if isinstance(node, str) else node
    ):
        yield from _keys(part)


def limits(offered: Sequence[str], settings: Common) -> list[Expression]:
    """Return the game's limits, less those on a metric that the scenario's own goal speaks of."""
    return [tree for tree in map(parse, offered) if _spoken_of(settings).isdisjoint(tree.names())]
