"""Who enters a tournament. They become the scenario's `fairness` key, so that a run stores them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tuner import games
from tuner.core import contest
from tuner.core.errors import InputError, Mistake, Place, listed, suggest
from tuner.core.game import Game
from tuner.core.game_features import references_of
from tuner.core.setting_types import SKILLS
from tuner.scenario import loading, sources
from tuner.scenario.playtests.tables import for_seats
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, from_python
from tuner.scenario.vary.levels import choices, without_key

_PLACE = Place("ENTRANT", folder=Path())


def arena_for(source: Source | Scenario, entrants: Sequence[str]) -> tuple[Any, list[str]]:
    """Find the arena in which a scenario's design is itself an entrant, if another game can seat
    it."""
    game = loading.load(source).game.name if entrants and not isinstance(source, Scenario) else ""
    for name in games.names() if game else ():
        if any(each.game == game for each in references_of(games.find(name))):
            starter = sources.read(games.find(name).starter)
            document = starter.without("sweep").with_entry("name", Text("Tournament", _PLACE))
            return Scenario(document, games.find(name)), [str(source), *entrants]
    return source, list(entrants)


def with_entrants(scenario: Scenario, entrants: Sequence[str]) -> Scenario:
    """Write the entrants into the scenario's `fairness` key. Raises InputError."""
    document, game = scenario.document, scenario.game
    named = [Text(str(each), _PLACE) for each in entrants]
    if not named and scenario.settings.fairness:
        return scenario
    levels: object
    if design := _design_key(game):
        key, levels = design, _designs(scenario, design, named)
        count = game.seats.counts[0]
        if count != len(scenario.settings.players):
            document = for_seats(scenario, count).document
        document = document.with_entry("players", Text(str(count), _PLACE))
    else:
        key, levels = _named(scenario, named) if named else _all_the_bots(game)
        document = without_key(document, key)
    section = Entries([(Text(key, _PLACE), from_python(levels, _PLACE))], _PLACE)
    return Scenario(document.with_entry("fairness", section), game, scenario.fixed).checked()


def _design_key(game: Game) -> str | None:
    """Return the seat's key that takes a design from another scenario."""
    settings = (each.setting for each in references_of(game))
    return next((path[2] for path in settings if path[:2] == ("players", "*")), None)


def _designs(scenario: Scenario, key: str, named: Sequence[Text]) -> dict[str, Any]:
    """Return the designs that are named, or else those in the scenario's own seats."""
    if named:
        found = [_design(scenario, key, name) for name in named]
        names = [design.find("taken_from") or n for design, n in zip(found, named, strict=True)]
    else:
        seats = scenario.settings.players
        found = [from_python(seat.model_dump()[key], _PLACE) for seat in seats]
        names = [
            seat.name or getattr(getattr(seat, key), "taken_from", None) or name
            for seat, name in zip(seats, contest.seat_names(seats), strict=True)
        ]
    # Groups who start from one file often keep its name.
    if len(set(names)) < len(names):
        names = list(named) if len(set(named)) == len(names) else names
        names = [f"{n} ({i})" if names.count(n) > 1 else n for i, n in enumerate(names, 1)]
    return dict(zip(map(str, names), found, strict=True))


def _design(scenario: Scenario, key: str, name: Text) -> Any:
    seat = from_python([{key: name}], _PLACE)
    seats = sources.with_files(scenario.document.with_entry("players", seat)).find("players")
    assert isinstance(seats, Items) and isinstance(seats[0], Entries)
    return seats[0].find(key)


def _named(scenario: Scenario, named: Sequence[Text]) -> tuple[str, Any]:
    options: dict[str, dict[str, Node | str]] = {}
    if scenario.settings.fairness and (levels := scenario.fairness):
        key = next(iter(scenario.settings.fairness))
        options[key] = dict(zip(map(str, levels.names), levels.nodes, strict=True))
    for key, values in choices(scenario.game).items():
        options[key] = {value: value for value in values} | options.get(key, {})
    if len(named) == 1 and named[0].casefold() in options:
        return named[0].casefold(), options[named[0].casefold()]
    folded = {key: {_folded(name): name for name in own} for key, own in options.items()}
    for key, own in folded.items():
        if all(_folded(name) in own for name in named):
            if twice := [n for n in named if [*map(_folded, named)].count(_folded(n)) > 1]:
                raise InputError(f"`{twice[0]}` is entered twice.")
            return key, {own[_folded(name)]: options[key][own[_folded(name)]] for name in named}
    known = [name for own in options.values() for name in own]
    for name in (name for name in named if _folded(name) not in map(_folded, known)):
        raise InputError(
            Mistake(f"nobody is called `{name}`. {suggest(name, known)}", place=_PLACE)
        )
    kinds = (f"`{n}` is a {next(k for k in folded if _folded(n) in folded[k])}" for n in named)
    raise InputError(f"entrants must be of one kind, but {listed(kinds, 'and')}.")


def _folded(name: str) -> str:
    return name.casefold().replace("_", " ")


def _all_the_bots(game: Game) -> tuple[str, list[str]]:
    """Choose the default entrants: the game's bots if it has several, and otherwise the skills."""
    if game.bots.key and len(game.bots.entrants) > 1:
        return game.bots.key, game.bots.entrants
    return "skill", list(SKILLS)
