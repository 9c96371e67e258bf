"""What a class game has dealt at random, and which seats' bots can see it.

A bot sees every attribute that `reshuffle` leaves as it is. So whatever holds luck must be hidden
by `reshuffle`, or be named in `public`.
"""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from tuner.adapters.python.contents import COLLECTIONS, PLAIN, contents, faces, unordered
from tuner.adapters.python.features import DEEPEST, attributes, is_machinery
from tuner.adapters.python.redealing import made_from
from tuner.adapters.python.state import State
from tuner.adapters.python.words import name_of
from tuner.core.contest import Sides
from tuner.core.errors import listed
from tuner.core.pile import Pile

_MOST_PLAYERS = 8


class Part(NamedTuple):
    """An attribute, or one seat's share of it."""

    shown: str
    """`players[1].hand`"""
    name: str
    """`players.hand`, as `public` would have it."""
    owner: int | None


def parts_of(state: State, read: Callable[[Pile], Any] = faces) -> dict[Part, Any]:
    """Return a game's attributes, split by seat, as plain data that can be compared."""
    return _parts(state, lambda thing, inside: contents(thing, inside, read))


def held_in(state: State) -> dict[Part, Any]:
    """Return a game's attributes, split by seat, as they are."""
    return _parts(state, lambda thing, _: thing)


def _parts(state: State, read: Callable[[Any, tuple[int, ...]], Any]) -> dict[Part, Any]:
    found: dict[Part, Any] = {}

    def split(thing: Any, part: Part, inside: tuple[int, ...]) -> None:
        if type(thing) in PLAIN:
            found[part] = thing
            return
        if is_machinery(thing) or id(thing) in inside:
            return
        inner = list(_inner(thing, part, len(state.barred))) if len(inside) < DEEPEST else []
        for each, value in inner:
            split(value, each, (*inside, id(thing)))
        if not inner:
            found[part] = read(thing, inside)

    for name, value in attributes(state.game).items():
        split(value, Part(name, name, None), (id(state.game),))
    return found


def _inner(thing: Any, part: Part, seats: int) -> Iterator[tuple[Part, Any]]:
    """Yield a thing's parts. A pile or a plain value has none, as it is hidden or seen whole."""
    shown, name, owner = part
    size = (
        len(thing) if isinstance(thing, COLLECTIONS) and getattr(thing, "shape", None) != () else 0
    )
    one_each = owner is None and size == seats > 1
    if isinstance(thing, dict):
        if one_each or any(isinstance(each, COLLECTIONS) for each in thing.values()):
            for place, (key, value) in enumerate(thing.items()):
                named = f"{name}.{key}" if isinstance(key, str) and not one_each else name
                seat = key if thing.keys() == set(range(seats)) else place
                yield Part(f"{shown}[{name_of(key)!r}]", named, seat if one_each else owner), value
    elif isinstance(thing, set | frozenset | Enum | Pile) or hasattr(thing, "to_numpy"):
        return
    elif one_each or (seats < size <= _MOST_PLAYERS and all(map(_holds_piles, thing))):
        for n, each in enumerate(thing):
            yield Part(f"{shown}[{n}]", name, n if one_each else owner), each
    elif not isinstance(thing, COLLECTIONS):
        for key, value in attributes(thing).items():
            yield Part(f"{shown}.{key}", f"{name}.{key}", owner), value


def _holds_piles(thing: Any) -> bool:
    """Tell whether a thing holds piles, as a player does and a card seldom."""
    return sum(isinstance(each, list | deque | Pile) for each in attributes(thing).values()) > 1


@dataclass(frozen=True)
class Secrets:
    lucky: tuple[Part, ...]
    hidden: tuple[frozenset[Part], ...]
    """From each seat."""
    replaced: tuple[frozenset[Part], ...]
    """Of those, the ones that `reshuffle` gives other contents, and not just another order."""

    def exposed(self, public: Sequence[str], sides: Sides) -> list[str]:
        """Name what holds luck, is not public, and is seen by seats that do not own it."""
        named = tuple(f"{name}." for name in public)
        open_ = (part for part in self.lucky if not self._is_hidden(part, sides))
        return list(dict.fromkeys(p.name for p in open_ if not f"{p.name}.".startswith(named)))

    def _is_hidden(self, part: Part, sides: Sides) -> bool:
        blind = {seat for seat, hidden in enumerate(self.hidden) if part in hidden}
        # What its owner cannot see is a draw pile, or a hand for the others' eyes, as in Hanabi.
        if part.owner is None or part.owner in blind or len(sides) == 1:
            return bool(blind)
        rivals = (seat for side in sides if part.owner not in side for seat in side)
        return all(part in self.replaced[seat] for seat in rivals)

    def described(self, names: Sequence[str], everything: Sequence[str]) -> list[str]:
        """Return a line for each seat. `everything` is the game's attributes."""
        lines, parts = [], sorted({*self.lucky}.union(*self.hidden), key=lambda part: part.shown)
        for who, hidden in zip(names, self.hidden, strict=True):
            split = {_attribute(part) for part in hidden}
            seen = [name for name in everything if name not in split]
            seen += (p.shown for p in parts if _attribute(p) in split and p not in hidden)
            unseen = [part.shown for part in parts if part in hidden]
            said = f"sees {', '.join(seen) or 'nothing'}. Hidden from it, in whole or in part:"
            said = f"{said} {', '.join(unseen)}" if unseen else "sees the whole game"
            lines.append(f"{who}'s bot {said}.")
        return lines


def _attribute(part: Part) -> str:
    return part.name.partition(".")[0]


class Deal(NamedTuple):
    """One move that changed some piles, as made several times over with other luck."""

    before: dict[Part, Any]
    after: Sequence[State]
    shuffled: bool
    """It called the dice's `shuffle` or `sample`."""

    def lucky(self) -> Iterator[Part]:
        """Yield the piles of cards that hold luck. A number, or a rolled die, is in plain view."""
        for part, values in _differing(self.after):
            if all(isinstance(value, MadeFrom) and value.sets for value in values):
                yield part
            elif all(type(value) is tuple for value in values):
                drawn = part.owner is not None and len(values[0]) > len(self.before.get(part) or ())
                mixed = len(values[0]) > 2 and len({*map(unordered, values)}) == 1
                yield from [part] if self.shuffled or drawn or mixed else []


class MadeFrom(NamedTuple):
    """The sets of cards from which a `Pile`'s secret ones come."""

    sets: tuple[tuple[str, ...], ...]


def open_parts(state: State) -> dict[Part, Any]:
    """Return the parts that could give luck away. A `Pile` does so only by how it was made."""
    return parts_of(state, lambda pile: MadeFrom(made_from(pile, len(state.barred))))


def _differing(states: Sequence[State]) -> Iterator[tuple[Part, list[Any]]]:
    each = list(map(open_parts, states))
    for part in {part: None for parts in each for part in parts}:
        if len({*(values := [parts.get(part) for parts in each])}) > 1:
            yield part, values


def find(
    set_ups: Sequence[State], deals: Sequence[Deal], answers: Iterable[Part], later: Iterable[State]
) -> Iterator[Secrets]:
    """Yield what is known after each look at a game, so that a caller may stop early.

    `answers` are the parts that keep a secret answer after its turn.
    """
    seats = len(set_ups[0].barred)
    dealt = (part for deal in deals for part in deal.lucky())
    lucky = tuple(dict.fromkeys([*(part for part, _ in _differing(set_ups)), *dealt, *answers]))
    hidden, replaced = ([frozenset[Part]()] * seats for _ in range(2))
    yield Secrets(lucky, tuple(hidden), tuple(replaced))
    looks = chain(set_ups, *(deal.after for deal in deals), later)
    for number, state in enumerate(looks if set_ups[0].has_secrets else ()):
        real = parts_of(state)
        for seat in range(seats):
            guess = parts_of(state.as_seen_by(seat, Random(number * seats + seat)))
            changed = {part for part in real | guess if real.get(part) != guess.get(part)}
            hidden[seat] |= changed
            replaced[seat] |= {
                p for p in changed if unordered(real.get(p)) != unordered(guess.get(p))
            }
        yield Secrets(lucky, tuple(hidden), tuple(replaced))


def public_in(game: Any) -> list[str]:
    """Return the names that the class says every seat may see. `("deck")` counts as one."""
    given = getattr(type(game), "public", getattr(game, "public", ()))
    given = [given] if isinstance(given, str) else given
    return (
        [name for name in given if isinstance(name, str)] if isinstance(given, COLLECTIONS) else []
    )


COUNTED = (
    "the number of cards in `{}` is a secret answer, and every bot can count a pile. To keep a "
    "number secret, give the seat a card for each number, and move the one that it picks to a "
    'pile of its own. If all may know it, add "{}" to `public`.'
)


def refusal(exposed: Sequence[str], public: Sequence[str], has_reshuffle: bool) -> str:
    names, one = listed((f"`{name}`" for name in exposed), "and"), len(exposed) == 1
    line = ", ".join(json.dumps(name, ensure_ascii=False) for name in (*public, *exposed))
    line += "," if one and not public else ""
    where = "in `reshuffle`" if has_reshuffle else "in a method `reshuffle(self, seat, rng)`"
    them = "it" if one else "them"
    return (
        f"{names} {'is' if one else 'are'} dealt at random or chosen in secret, and every bot "
        f"could see {them}. Keep secret cards in a `tuner.Pile` that is dealt from a whole deck, "
        f"and deal any other secret afresh {where}. If all may see {them}, give the class this "
        f"line:\n    public = ({line})"
    )
