"""The moments of a class game as one seat sees them: each move, and what it changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tuner.adapters.python.layout import Spot, Thing
from tuner.adapters.python.state import State
from tuner.adapters.python.table import Seen, Table
from tuner.core.errors import listed
from tuner.core.views import Die, Frame, Gauge, View, Zone

MOST_DICE = 8
_NUMBERS = ("tallies", "other")


class Witness:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self.views: list[View] = []
        self._last: Seen | None = None
        self._at_once: list[str] = []
        """Moves that are told once everybody has chosen."""

    def look(self, state: State, rolls: Sequence[int] = (), mover: int | None = None) -> None:
        """Tell what has changed since the last look, and any dice that may now be shown."""
        last, self._last = self._last, self._table.seen_by(self._seat, state)
        said = []
        if not state.chosen:
            said, self._at_once = self._at_once, []
        if rolls := rolls[-MOST_DICE:]:
            whose = "this" if mover is None else f"{self._table.names[mover]}'s"
            said.append(f"Rolled in {whose} turn: {', then '.join(map(str, rolls))}.")
        said += self._changes(last.things, self._last.things) if last else ["The game is set up."]
        if said or (last and last.text != self._last.text):
            self._show(state, said, mover, [Die(face, "") for face in rolls])

    def hear(self, state: State, seat: int, said: str, unsaid: str | None) -> None:
        """Tell a move that is about to be made. If it is secret, the others hear `unsaid`."""
        self.look(state)
        name, own = self._table.names[seat], seat == self._seat
        told = f"{name}: {said if own or unsaid is None else unsaid}"
        if state.waiting and not own and unsaid is None:
            self._at_once.append(told)
            told = f"{name} has chosen."
        self._show(state, [told], seat, [])

    def _show(self, state: State, said: list[str], mover: int | None, dice: list[Die]) -> None:
        assert self._last
        view = self._table.view(self._seat, self._last, Frame(state.next_turn, said, {}), mover)
        self.views.append(replace(view, dice=dice))

    def _changes(self, before: dict[Spot, Thing], now: dict[Spot, Thing]) -> Iterator[str]:
        # Cards are told first, since it is usually they that change the numbers.
        for spot, thing in sorted(now.items(), key=lambda each: each[0].kind in _NUMBERS):
            was = before.get(spot)
            title = spot.title
            if spot.owner is not None:
                whose = "Your" if spot.owner == self._seat else f"{self._table.names[spot.owner]}'s"
                title = f"{whose} {title.lower()}"
            if isinstance(thing, Gauge) and isinstance(was, Gauge) and thing != was:
                is_text = str(thing.value)[:1].isalpha()
                yield f"{title}: {'' if is_text else f'{was.value} → '}{thing.value}."
            elif isinstance(thing, Zone) and isinstance(was, Zone) and spot.kind == "tallies":
                old = {card.name: card.sign for card in was.cards}
                for card in (c for c in thing.cards if old.get(c.name, c.sign) != c.sign):
                    yield f"{title}, {card.name}: {old[card.name]} → {card.sign}."
            elif isinstance(thing, Zone) and isinstance(was, Zone):
                shared = spot.owner is None and spot.kind == "pile"
                if (shared or spot.kind == "hand") and (new := _names(thing) - _names(was)):
                    cards = (f"a {name}" if name.isdigit() else name for name in new.elements())
                    place = title.lower() if spot.kind == "hand" else title
                    yield f"Added to {place}: {listed(cards, 'and')}."


def _names(zone: Zone) -> Counter[str]:
    return Counter(card.name for card in zone.cards for _ in range(card.count or 1))
