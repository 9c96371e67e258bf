"""Reading a game's features, by a function that is written and compiled for that game.

Walking the game for each decision would take far longer than playing it.
"""

import keyword
import struct
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from tuner.adapters.python import features
from tuner.adapters.python.features import Feature, Layout, Path
from tuner.adapters.python.words import ByName, name_of
from tuner.core.pile import known_faces

Placed = tuple[int, Feature]


Reader = Callable[[Any, Any], list[int]]


def reader(layout: Layout, seat: int) -> Reader:
    """Build a function that writes a seat's numbers into zeros. A missing one stays 0.

    It returns the places of the features that count things: one for each thing, or else -1.
    """
    writer = _Writer(seat, len(layout))
    body = "".join(f" {line}\n" for line in writer.lines(layout[seat]))
    exec(f"def read(game, inputs):\n held = []\n{body} return held", writer.names)
    read: Reader = writer.names["read"]
    return read


def _by_name(mapping: dict[Any, Any]) -> dict[Hashable, Any]:
    return {name_of(key): value for key, value in mapping.items()}


def _place(places: dict[Hashable, int], thing: Any) -> int:
    return places.get(name_of(thing), -1)


def _tried(*lines: str, otherwise: list[str] | None = None) -> list[str]:
    def inside(block: Any) -> Iterator[str]:
        return (f" {line}" for line in block)

    return ["try:", *inside(lines), "except Exception:", *inside(otherwise or ["pass"])]


def _run_of(counted: tuple[int, Placed]) -> object:
    """Return a key that is equal for neighbouring numbers of one list or dict."""
    number, (place, (path, kind, _)) = counted
    together = kind == features.NUMBER and path[-1][0] in (features.KEY, features.ITEM)
    return (path[:-1], place - number) if together else place


class _Writer:
    def __init__(self, seat: int, seats: int) -> None:
        self._seat, self._seats = seat, seats
        self.names: dict[str, Any] = {"by_name": _by_name, "known": known_faces}

    def _constant(self, value: object) -> str:
        self.names[name := f"c{len(self.names)}"] = value
        return name

    def _reached(self, path: Path, counting: bool = False) -> str:
        """Write the code that reaches a thing. For `counting`, its items may come in any order."""
        code = "game"
        for n, (step, key) in enumerate(path, 1):
            if step == features.ATTRIBUTE:
                plain = str(key).isidentifier() and not keyword.iskeyword(str(key))
                code = f"{code}.{key}" if plain else f"getattr({code}, {self._constant(key)})"
            elif step in (features.ITEM, features.SEAT) and isinstance(key, int):
                code += f"[{key if step == features.ITEM else (self._seat + key) % self._seats}]"
            elif step in (features.KEY, features.NAMED_KEY):
                code = code if step == features.KEY else f"by_name({code})"
                code += f".get({self._constant(key)}, 0)"
            elif step == features.KNOWN:
                code = (
                    f"known({code}, {self._seat})"
                    if counting and n == len(path)
                    else f"{code}.known_to({self._seat})"
                )
            elif step == features.TOGETHER and isinstance(key, tuple):
                code = f"[{', '.join(f'*{self._reached(pile)}' for pile in key)}]"
            elif step in (features.ITEM_AT, features.COUNT_OF) and isinstance(key, tuple):
                number = f"({self._reached(key[0])} + {key[1]})"
                counted = f"[*{code}].count({number})"
                code = counted if step == features.COUNT_OF else f"{code}[{number} % len({code})]"
            elif step == features.SCORES:
                code = "scores"
            else:
                rivals = [f"scores[{n}]" for n in range(self._seats) if n != self._seat] or ["0"]
                best = f"max({', '.join(rivals)})" if rivals[1:] else rivals[0]
                code = f"(scores[{self._seat}] - {best})"
        return code

    def lines(self, placed: tuple[Placed, ...]) -> Iterator[str]:
        if any(f.path[0][0] in (features.SCORES, features.LEAD) for _, f in placed):
            yield from _tried("scores = game.scores() if callable(game.scores) else game.scores")
        numbers = [each for each in placed if each[1].kind in (features.NUMBER, features.LENGTH)]
        for _, run in groupby(enumerate(numbers), _run_of):
            yield from self._numbers([each for _, each in run])
        labelled: dict[tuple[Path, int], dict[Hashable, int]] = {}
        for place, (path, kind, label) in placed:
            if kind in (features.IS, features.HOLDS):
                labelled.setdefault((path, kind), {})[label] = place
        for (path, kind), places in labelled.items():
            things, placed_at = (
                self._reached(path, kind == features.HOLDS),
                ByName(partial(_place, places)),
            )
            if kind == features.HOLDS:
                yield from _tried(f"held += {self._constant(placed_at.of_all)}({things})")
            else:
                known, named = self._constant(placed_at), self._constant(placed_at.number_of)
                slowly = _tried(f"held.append({named}({things}))")
                yield from _tried(f"held.append({known}[{things}])", otherwise=slowly)

    def _numbers(self, run: list[Placed]) -> list[str]:
        singly = []
        for place, (path, kind, _) in run:
            measure = "len" if kind == features.LENGTH else ""
            singly += _tried(f"inputs[{place}] = {measure}({self._reached(path, bool(measure))})")
        if len(run) == 1:
            return singly
        pack = self._constant(struct.Struct(f"{len(run)}f").pack_into)
        take = self._constant(itemgetter(*(feature.path[-1][1] for _, feature in run)))
        return _tried(
            f"holder = {self._reached(run[0][1].path[:-1])}",
            # Looking in a defaultdict would change it.
            "if type(holder) not in (dict, list): raise TypeError",
            f"{pack}(inputs, {4 * run[0][0]}, *{take}(holder))",
            otherwise=singly,
        )
