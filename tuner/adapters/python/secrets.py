"""What a class game has dealt at random, and which seats' bots can see it.

A bot sees every attribute that `reshuffle` leaves as it is. So whatever holds luck must be hidden
by `reshuffle`, or be named in `public`.
"""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tuner.adapters.python.features import DEEPEST, attributes, is_machinery
from tuner.adapters.python.state import State
from tuner.adapters.python.words import name_of
from tuner.core.contest import Sides
from tuner.core.errors import listed

_PILES = (list, tuple, deque, set, frozenset, dict, np.ndarray)
_DEEPEST = 3 * DEEPEST


class Part(NamedTuple):
    """An attribute, or one seat's share of it."""

    shown: str
    """`players[1].hand`"""
    name: str
    """`players.hand`, as `public` would have it."""
    owner: int | None


def _parts(game: Any, seats: int) -> dict[Part, Any]:
    found: dict[Part, Any] = {}

    def split(thing: Any, part: Part, inside: tuple[int, ...]) -> None:
        if is_machinery(thing) or id(thing) in inside:
            return
        inner = list(_inner(thing, part, seats)) if len(inside) < DEEPEST else []
        for each, value in inner:
            split(value, each, (*inside, id(thing)))
        if not inner:
            found[part] = _contents(thing, inside)

    for name, value in attributes(game).items():
        split(value, Part(name, name, None), (id(game),))
    return found


def _inner(thing: Any, part: Part, seats: int) -> Iterator[tuple[Part, Any]]:
    """Nothing for a pile of cards or a plain value, which is hidden or seen whole."""
    shown, name, owner = part
    one_each = owner is None and seats > 1 and isinstance(thing, _PILES) and _size(thing) == seats
    if isinstance(thing, dict):
        if one_each or any(isinstance(each, _PILES) for each in thing.values()):
            by_seat = one_each and thing.keys() == set(range(seats))
            for key, value in thing.items():
                named = f"{name}.{key}" if isinstance(key, str) and not one_each else name
                yield Part(f"{shown}[{name_of(key)!r}]", named, key if by_seat else owner), value
    elif one_each and not isinstance(thing, set | frozenset):
        yield from ((Part(f"{shown}[{n}]", name, n), each) for n, each in enumerate(thing))
    elif not isinstance(thing, (*_PILES, Enum)):
        for key, value in attributes(thing).items():
            yield Part(f"{shown}.{key}", f"{name}.{key}", owner), value


def _size(pile: Any) -> int:
    return len(pile) if getattr(pile, "ndim", 1) else 0


def _contents(thing: Any, inside: tuple[int, ...]) -> Any:
    """Plain data that is equal for two things if they hold the same. A pile is a tuple."""
    if type(thing) in (str, int, bool) or thing is None:
        return thing
    if is_machinery(thing) or id(thing) in inside or len(inside) > _DEEPEST:
        return None
    inside = (*inside, id(thing))
    if isinstance(thing, np.ndarray):
        return _contents(thing.tolist(), inside)
    if isinstance(thing, dict):
        pairs = ((_contents(k, inside), _contents(v, inside)) for k, v in thing.items())
        return tuple(sorted(pairs, key=repr))
    if isinstance(thing, _PILES):
        items = [_contents(each, inside) for each in thing]
        return tuple(sorted(items, key=repr) if isinstance(thing, set | frozenset) else items)
    own = {} if isinstance(thing, Enum) else attributes(thing)
    return repr((type(thing).__name__, _contents(own, inside)) if own else name_of(thing))


@dataclass(frozen=True)
class Secrets:
    lucky: tuple[Part, ...]
    hidden: tuple[frozenset[Part], ...]
    """From each seat."""

    def exposed(self, public: Sequence[str], sides: Sides) -> list[str]:
        """The names of what holds luck, is not public, and is seen by seats that do not own it."""
        named = tuple(f"{name}." for name in public)
        open_ = (part for part in self.lucky if not self._is_hidden(part, sides))
        return list(dict.fromkeys(p.name for p in open_ if not f"{p.name}.".startswith(named)))

    def _is_hidden(self, part: Part, sides: Sides) -> bool:
        blind = {seat for seat, hidden in enumerate(self.hidden) if part in hidden}
        # A hand that its owner cannot see, as in Hanabi, is meant for the others' eyes.
        if part.owner is None or part.owner in blind or len(sides) == 1:
            return bool(blind)
        return blind >= {seat for side in sides if part.owner not in side for seat in side}

    def described(self, names: Sequence[str], everything: Sequence[str]) -> list[str]:
        """A line for each seat. `everything` is the game's attributes."""
        lines, parts = [], sorted({*self.lucky}.union(*self.hidden), key=lambda part: part.shown)
        for who, hidden in zip(names, self.hidden, strict=True):
            split = {_attribute(part) for part in hidden}
            seen = [name for name in everything if name not in split]
            seen += (
                part.shown for part in parts if _attribute(part) in split and part not in hidden
            )
            unseen = [part.shown for part in parts if part in hidden]
            said = f"sees {', '.join(seen) or 'nothing'}. Hidden from it, in whole or in part:"
            said = f"{said} {', '.join(unseen)}" if unseen else "sees the whole game"
            lines.append(f"{who}'s bot {said}.")
        return lines


def _attribute(part: Part) -> str:
    return part.name.partition(".")[0]


def find(
    set_ups: Sequence[State], deals: Sequence[Sequence[State]], later: Iterable[State]
) -> Iterator[Secrets]:
    """What is known after each look at a game, so that a caller may stop once it knows enough.

    Each of `deals` is one move that shuffles cards, made with different dice. Of what such a move
    changes only piles count, since a number that it changes is in plain view.
    """
    seats = len(set_ups[0].barred)
    lucky: dict[Part, None] = {}
    for states in (set_ups, *deals):
        each = [_parts(state.game, seats) for state in states]
        for part in {part: None for parts in each for part in parts}:
            values = [parts.get(part) for parts in each]
            counts = states is set_ups or all(type(value) is tuple for value in values)
            if counts and any(value != values[0] for value in values):
                lucky[part] = None
    hidden = [frozenset[Part]()] * seats
    yield Secrets(tuple(lucky), tuple(hidden))
    looks = chain(set_ups, *deals, later) if hasattr(set_ups[0].game, "reshuffle") else ()
    for number, state in enumerate(looks):
        real = _parts(state.game, seats)
        for seat in range(seats):
            guess = _parts(state.as_seen_by(seat, Random(number * seats + seat)).game, seats)
            hidden[seat] |= {part for part in real | guess if real.get(part) != guess.get(part)}
        yield Secrets(tuple(lucky), tuple(hidden))


def public_in(game: Any) -> list[str]:
    """The names that the class says every seat may see. `("deck")` counts as one."""
    given = getattr(game, "public", ())
    given = [given] if isinstance(given, str) else given
    return [name for name in given if isinstance(name, str)] if isinstance(given, _PILES) else []


def refusal(exposed: Sequence[str], public: Sequence[str], has_reshuffle: bool) -> str:
    names, one = listed((f"`{name}`" for name in exposed), "and"), len(exposed) == 1
    line = ", ".join(json.dumps(name, ensure_ascii=False) for name in (*public, *exposed))
    line += "," if one and not public else ""
    where = "in `reshuffle`" if has_reshuffle else "in a method `reshuffle(self, seat, rng)`"
    return (
        f"{names} {'is' if one else 'are'} dealt at random, and every bot could see "
        f"{'it' if one else 'them'}. Whatever a seat may not see, deal afresh {where}. If all "
        f"may see {'it' if one else 'them'}, give the class this line:\n    public = ({line})"
    )
