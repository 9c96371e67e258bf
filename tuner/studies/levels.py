"""What a game's handicap levels do, for any report that names them."""

from collections.abc import Collection

from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.game_features import ladder_of
from tuner.results.types import Meaning
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import locate
from tuner.scenario.vary.levels import Levels


def require_ladder(scenario: Scenario, example: str) -> Levels:
    if scenario.ladder is None:
        message = (
            f"{scenario.game.title} has no handicaps of its own. Name a seat's key and its "
            f"levels, kindest first: `season: {{ladder: {example}}}`."
        )
        path = ("season", "ladder")
        raise InputError(Mistake(message, path, locate(scenario.document, path)))
    return scenario.ladder


def does(scenario: Scenario, levels: Levels) -> list[str]:
    """For each level. They are empty unless the key is that of the game's own handicaps."""
    ladder = ladder_of(scenario.game, scenario.settings.rules)
    if ladder is None or levels.key != (ladder.key,):
        return [""] * len(levels.values)
    return [ladder.does(value) for value in levels.values]


def meanings(scenario: Scenario, levels: Levels | None) -> list[Meaning]:
    """A level that does the same at every point of the sweep is told once."""
    if levels is None:
        return []
    swept = scenario.combinations
    found, said = list[Meaning](), [does(scenario.alone(each), levels) for each in swept]
    for name, texts in zip(levels.names, zip(*said, strict=True), strict=True):
        points = [each.params for each in swept] if len(set(texts)) > 1 else [{}]
        found += (
            Meaning(params=params, level=name, does=text)
            for params, text in zip(points, texts, strict=False)
            if text
        )
    return found


def in_play(scenario: Scenario, varied: Collection[KeyPath]) -> list[Meaning]:
    """The levels that the seats have or may be given, unless the rules themselves vary."""
    ladder = ladder_of(scenario.game, scenario.settings.rules)
    if ladder is None or any(path[0] == "rules" for path in varied):
        return []
    held = {getattr(seat, ladder.key) for seat in scenario.settings.players}
    if any(path[0] == "players" and path[2:] == (ladder.key,) for path in varied):
        held.update(ladder.levels)
    said = {level: ladder.does(level) for level in sorted(held) if any(held)}
    return [Meaning(params={}, level=level, does=text) for level, text in said.items() if text]


def has_ladder(scenario: Scenario) -> bool:
    return scenario.ladder is not None
