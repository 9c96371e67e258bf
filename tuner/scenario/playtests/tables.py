"""The scenario with other people at its table, or another number of them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.expressions import Expression
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, Items


def for_seats(scenario: Scenario, count: int | None) -> Scenario:
    """Return the scenario alone, less the formulas that were written for another number of seats.

    A metric of each game stays while its seats are there, since a log may have a column for it.
    A `count` of None is for any number.
    """
    alone, settings = scenario.alone(), scenario.settings
    if count in (0, len(settings.players)):
        return alone
    seats = {
        metric.name: int(found[1])
        for metric in scenario.base.match.metrics
        if (found := re.fullmatch(r".+_([1-9])", metric.name))
    }
    absent = _using(settings.metrics, [name for name, seat in seats.items() if seat > (count or 0)])
    of_seats = _using(settings.metrics | settings.summary, seats)
    document = alone.document
    for key, dropped in (("metrics", absent), ("summary", of_seats)):
        if isinstance(section := document.find(key), Entries):
            kept = (
                (name, each) for name, each in section.items() if name.casefold() not in dropped
            )
            document = document.with_entry(key, Entries(kept, section.place))
    document = document.without("expect")
    if isinstance(show := document.find("show"), Items) and of_seats.isdisjoint(
        str(name).casefold() for name in show
    ):
        return Scenario(document, scenario.game)
    return Scenario(document.without("show"), scenario.game)


def _using(formulas: dict[str, Expression], names: Iterable[str]) -> set[str]:
    """Return these names, and the formulas that depend on any of them."""
    found = set(names)
    while more := {n for n, tree in formulas.items() if not found.isdisjoint(tree.names())} - found:
        found |= more
    return found


def sides_at(scenario: Scenario, count: int) -> contest.Sides | None:
    """Return the sides at a table of so many. None if the rules have no room, as with too few
    starts."""
    seats = seats_for(scenario, [""] * count)
    try:
        point = for_seats(scenario, count).with_values({("players",): seats}).base
    except InputError:
        return None
    return contest.sides(point.match.outcomes)


def can_seat(scenario: Scenario, count: int) -> bool:
    return sides_at(scenario, count) is not None


def seats_for(
    scenario: Scenario, names: Sequence[str], without: Iterable[str] = ("name", "skill")
) -> list[dict[str, Any]]:
    """Return each seat's keys. A person's settings go with them, and a seat's own stay."""
    places, own_names = scenario.game.seats.places, [s.name for s in scenario.settings.players]
    given = [seat.model_dump(exclude=set(without)) for seat in scenario.settings.players]
    seats = []
    for number, name in enumerate(names):
        there = given[number] if number < len(given) else {}
        own = {} if any(own_names[number : number + 1]) else there
        if name and name in own_names:
            own = given[own_names.index(name)]
        keys = {key: value for key, value in own.items() if key not in places}
        keys |= {key: there[key] for key in places if key in there}
        seats.append({key: value for key, value in keys.items() if value is not None})
    return seats
