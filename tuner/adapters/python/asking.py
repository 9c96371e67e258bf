"""`ask`, with which a designer's `turn` puts questions to the seats."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from tuner.adapters.python.state import listed
from tuner.core.errors import shorten
from tuner.core.pile import Pile, face_key

Offers = dict[int, list[Any]]
"""The options of each seat that is asked."""


class _Game(Protocol):
    def answer_one(self, seat: int, question: str, options: Iterable[Any], secret: bool) -> Any: ...
    def answer(
        self, question: str, offers: Callable[[], Offers], secret: bool
    ) -> dict[int, Any]: ...


class Ask:
    """The `ask` of a turn. A wrong call raises, so that the traceback shows the designer's line."""

    __slots__ = ("_game", "_seats")

    def __init__(self, game: _Game, seats: int) -> None:
        self._game, self._seats = game, range(seats)

    def __call__(
        self, seat: int, question: str, options: Iterable[Any], secret: bool = False
    ) -> Any:
        """Return the option that a seat picks. With `secret`, the others do not learn it."""
        if type(seat) is not int or seat not in self._seats or type(question) is not str:
            seat = self._checked(seat, question)
        return self._game.answer_one(seat, question, options, secret)

    def all(
        self, question: str, options: Mapping[int, Iterable[Any]], secret: bool = False
    ) -> dict[int, Any]:
        """Return the options that some seats pick at once, by seat."""
        if not isinstance(options, Mapping):
            raise TypeError(
                "`ask.all` takes a question and a dict of each seat's options, as in "
                '`ask.all("bid", {0: [1, 2], 1: [1, 2]})`'
            )
        seats = sorted(self._checked(seat, question) for seat in options)
        if not seats:
            return {}
        return self._game.answer(question, lambda: {n: distinct(options[n]) for n in seats}, secret)

    def _checked(self, seat: Any, question: Any) -> int:
        if isinstance(seat, bool) or seat not in self._seats:
            last = self._seats[-1]
            raise ValueError(f"expected a seat from 0 to {last} to ask, got {shorten(repr(seat))}")
        if not isinstance(question, str):
            raise TypeError(f'expected a question such as "play", got {shorten(repr(question))}')
        return int(seat)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Ask":
        return self


def distinct(options: Iterable[Any]) -> list[Any]:
    """List the options, each once."""
    if type(options) is Pile:
        options = options[:]
    elif type(options) is not list:
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(f"expected a list of options, got {shorten(repr(options))}")
        options = listed(options)
    if not options:
        raise ValueError("there is no option to pick. Offer a pass, or do not ask")
    try:
        return [*dict.fromkeys(options)] if len(options) > 1 else options.copy()
    except TypeError:
        return [each for place, each in enumerate(options) if each not in options[:place]]


def index_of(option: Any, options: list[Any]) -> int:
    """Find an option, which may have come from a copy of the game."""
    try:
        return options.index(option)
    except ValueError:
        return list(map(face_key, options)).index(face_key(option))
