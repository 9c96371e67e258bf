"""A class game at the workbench's table: what a seat sees, is asked, and is told of the rules."""

import inspect
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from tuner.adapters.python import viewing
from tuner.adapters.python.environment import Environment
from tuner.adapters.python.layout import Layout, Spot, Thing, in_common, name_of_card
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import State
from tuner.adapters.python.words import defines
from tuner.core.choices import Choice, Guide, Offer, capital
from tuner.core.errors import listed
from tuner.core.setting_types import printable
from tuner.core.views import Frame, Gauge, Panel, View, Zone


class Seen(NamedTuple):
    """All that one seat sees of a game."""

    things: dict[Spot, Thing]
    text: list[str]
    """The game's own picture of itself."""


class Table:
    def __init__(
        self, setup: Setup, names: Sequence[str], exposed: bool, lacks_reshuffle: bool
    ) -> None:
        """`exposed` says that the game has secrets which nothing hides."""
        self._setup, self.names = setup, names
        self.exposed, self._lacks_reshuffle = exposed, lacks_reshuffle

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return settings_of(self._setup.program).arguments(self._setup.rules)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self._settings, len(self.names))

    def seen_by(self, seat: int, state: State) -> Seen:
        """Return the game's own `view`, or else whatever no fresh deal changes."""
        if callable(getattr(state.game, "view", None)):
            return Seen({}, viewing.own_view(seat, state))
        if self._lacks_reshuffle:
            return Seen({}, [viewing.NOT_SHOWN])
        has_text = defines(state.game, "__str__")
        piles_hide_all = not (hasattr(state.game, "reshuffle") or state.follows_a_secret)
        with state.keeping_luck():
            if piles_hide_all and not (has_text and state.has_secrets):
                return Seen(self._layout.of(state.game, seat), viewing.shown(state) * has_text)
            guesses = [state.as_seen_by(seat, Random(n)) for n in range(viewing.GUESSES)]
        things = [self._layout.of(each.game, seat) for each in guesses if not self.exposed]
        text = viewing.in_common([*map(viewing.shown, guesses)]) if has_text else []
        return Seen(in_common(things) if things else {}, text)

    def view(self, seat: int, seen: Seen, frame: Frame, mover: int | None = None) -> View:
        """Put each thing in its place: a player's panel, this seat's hand, or the middle."""
        panels = [Panel(name, each) for each, name in enumerate(self.names)]
        # A picture of one line has no more to say than the numbers that are on the table.
        drawn = seen.things and not any(isinstance(each, list) for each in seen.things.values())
        text = [] if drawn and len(seen.text) == 1 else [*seen.text]
        view = View(replace(frame, status=text), panels=panels, mover=mover)
        for spot, thing in seen.things.items():
            holder = view if spot.owner is None else panels[spot.owner]
            if isinstance(thing, Gauge):
                holder.gauges.append(thing)
            elif isinstance(thing, Zone) and spot.kind == "hand":
                view.hand.append(replace(_placed(spot, thing), title=f"Your {thing.title.lower()}"))
            elif isinstance(thing, Zone):
                holder.zones.append(_placed(spot, thing) if spot.owner is None else thing)
            elif not seen.text:
                whose = "" if spot.owner is None else f" of {self.names[spot.owner]}"
                view.frame.status.extend([f"{spot.title}{whose}:", *thing])
        return view

    def choice(self, seen: Seen, question: str, moves: Mapping[str, Any]) -> Choice:
        """Offer each move on the card that it names, or else as a button."""
        by_verb: dict[str, dict[str, str]] = {}
        for words, move in moves.items():
            *first, last = _flat(move)
            verb_said = " ".join(filter(None, map(name_of_card, first)))
            by_verb.setdefault(verb_said, {})[words] = name_of_card(last)
        offers = []
        for verb_said, named in by_verb.items():
            spot = _spot_of(seen, set(named.values()))
            verb = verb_said * verb_said.isalpha()
            for words, name in named.items():
                clicks = (_place(spot, name),) if spot else ()
                offers.append(Offer(capital(words), (words,), clicks, verb=capital(verb)))
        asked = printable(question).strip()
        if asked.isalpha() and all(offer.clicks for offer in offers):
            asked = ""  # It is a verb, and is said with the click.
        verbs = dict.fromkeys(o.verb.lower() for o in offers if o.clicks and o.verb)
        others = [offer.moves[0] for offer in offers if not offer.clicks]
        how = "choose your move"
        if len(others) < len(offers):
            how = "click a marked card" + (f" to {listed(verbs)} it" if verbs and not asked else "")
            how += f", or {'choose another move' if others[1:] else others[0]}" if others else ""
        if not asked:
            return Choice(f"{capital(how)}.", offers)
        asks = {offer.moves[0].removeprefix(f"{asked} ") for offer in offers} == {"yes", "no"}
        if asks or asked.endswith("?"):
            short = [
                replace(o, label=capital(o.moves[0].removeprefix(f"{asked} "))) for o in offers
            ]
            return Choice(f"{capital(asked.removesuffix('?'))}?", short)
        return Choice(f"{capital(asked)}: {how}.", offers)

    def guide(self) -> Guide:
        """Take the aim from the first line of the game's docstring, and the rules from the rest."""
        game = self._setup.program.load()
        module = getattr(inspect.getattr_static(game, "__init__"), "__globals__", None)
        module = module or getattr(sys.modules.get(game.__module__), "__dict__", {})
        about = "" if issubclass(game, Environment) else game.__doc__ or module.get("__doc__")
        written = inspect.cleandoc(about or "").split("\n\n")
        aim, *paragraphs = (printable(" ".join(each.split())) for each in written)
        settings = [
            f"{capital(name.replace('_', ' '))}: {printable(str(value))}"
            for name, value in self._settings.items()
            if isinstance(value, str | int | float)
        ]
        rules = {"How to play": paragraphs, "Settings": settings}
        aim = capital(re.sub(rf"^{re.escape(game.__name__)}: ", "", aim))
        return Guide(aim, {heading: lines for heading, lines in rules.items() if lines})


def _flat(move: Any) -> list[Any]:
    if type(move) is str:
        verb, _, rest = move.partition(" ")
        return [verb, rest] if rest else [move]
    if type(move) is not tuple or not move:
        return [move]
    return [*move[:-1], *move[-1]] if type(move[-1]) is tuple else list(move)


def _place(spot: Spot, name: str) -> str:
    return f"{spot.owner} {spot.title} {name}"


def _placed(spot: Spot, zone: Zone) -> Zone:
    return replace(
        zone, cards=[replace(card, place=_place(spot, card.name)) for card in zone.cards]
    )


def _spot_of(seen: Seen, names: set[str]) -> Spot | None:
    """Find the cards that some options name: those that are just these, or else that hold them."""
    found = []
    for spot, thing in seen.things.items():
        if isinstance(thing, Zone) and (spot.owner is None or spot.kind == "hand"):
            there = {card.name for card in thing.cards}
            # A number may be a bid or a count, and only by chance a card.
            if names == there or (names < there and not any(map(str.isdigit, names))):
                found.append(((names != there, spot.kind != "hand", spot.kind == "pile"), spot))
    return min(found, key=lambda each: each[0])[1] if found else None
