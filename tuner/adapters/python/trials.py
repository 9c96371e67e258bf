"""Experiments on a class game, which show where it deals cards and whether it can be copied."""

import contextlib
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.python import features
from tuner.adapters.python.contents import contents
from tuner.adapters.python.copying import copied
from tuner.adapters.python.secrets import Deal, Part, open_parts, parts_of
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.state import Moves, State
from tuner.core.pile import Pile

IMAGINED_MOVES = 30
DEALS, OTHER_DICE, LONGEST_LOOK = 2, 4, 60
LONGEST_GAME, MOST_PROBES = 1000, 8


class Dealer(Random):
    """A generator that notes being used as a pack of cards would be."""

    dealt = False

    def shuffle(self, *arguments: Any, **keywords: Any) -> None:
        self.dealt = True
        super().shuffle(*arguments, **keywords)

    def sample(self, *arguments: Any, **keywords: Any) -> Any:
        self.dealt = True
        return super().sample(*arguments, **keywords)


def imagine(state: State, seat: int) -> None:
    """Play on in a copy, as a bot does. A fault in that is left for the bot to meet."""
    with state.keeping_luck(), contextlib.suppress(Exception):
        state.as_seen_by(seat, rng := Random(state.moves)).play_at_random(rng, IMAGINED_MOVES)


def deals(setup: Setup, game: int) -> Iterator[Deal]:
    """Make the first few moves that change each pile in a random game again, with other luck."""
    dice, rng = Dealer(game), Random(game)
    state, times = setup.deal(dice), Counter[object]()
    state.to_move()
    before = open_parts(state)
    while state.moves < LONGEST_LOOK and (seat := state.to_move()) is not None:
        move, memo = rng.choice(state.legal_moves(seat)), dict[int, Any]()
        earlier, its_move = state.copy(Random(0), memo), copied(move, memo)
        dice.dealt = False
        state.play(move)
        now = open_parts(state)
        piles = [
            (p, dice.dealt) for p in now if isinstance(now[p], tuple) and now[p] != before.get(p)
        ]
        if any(times[pile] < DEALS for pile in piles):
            times.update(piles)
            after = [_after(earlier, seat, its_move, Random(luck)) for luck in range(OTHER_DICE)]
            yield Deal(before, [each for each in after if each], dice.dealt)
        before = now


def _after(state: State, seat: int, move: Any, dice: Random) -> State | None:
    """Play a move with other dice, and another deal of all that this seat cannot see."""
    try:
        if state.answers_are_public:
            after = state.as_seen_by(seat, dice)
        else:
            memo: dict[int, Any] = {}
            after, move = state.copy(dice, memo), copied(move, memo)
            if hasattr(after.game, "reshuffle"):
                after.game.reshuffle(seat, dice)
        after.play(move)
    except Exception:  # The move may name a card that is no longer there.
        return None
    return after


def _asks_in_secret(setup: Setup, game: int) -> bool:
    """Play one quick game, to spare most games the slow search for a secret answer."""
    state, rng, secrets = setup.deal(Random(game)), Random(game), list[bool]()

    def decide(seat: int) -> Any:
        secrets.append(state.stays_secret)
        return rng.choice(state.legal_moves(seat))

    if state.answers_are_public:
        state.run(Moves(decide), LONGEST_GAME, copies=False)
    return any(secrets)


def kept_answers(
    setup: Setup, game: int, read: Callable[[Pile], Any] = lambda _: None
) -> Iterator[Part]:
    """Yield the parts that still hold a secret answer when its turn is over.

    `read` gives what every seat can tell of a pile.
    """
    if not _asks_in_secret(setup, game):
        return
    state, rng, kept = setup.deal(Random(game)), Random(game), dict[str, set[Part]]()
    probes = Counter[str]()
    while state.turns < LONGEST_GAME and (seat := state.to_move()) is not None:
        moves = state.legal_moves(seat)
        key = f"{seat} {moves[0][0]}"
        if state.stays_secret and len(moves) > 1 and probes[key] < MOST_PROBES:
            probes[key] += 1
            pair = rng.sample(moves, 2)
            one, other = (_after_turn(state, move, read) for move in pair)
            first, second = (contents(option) for _, option in pair)
            holding = {
                part
                for part in one.keys() & other.keys()
                if _times(first, one[part]) > _times(first, other[part])
                and _times(second, other[part]) > _times(second, one[part])
            }
            # A score may equal an answer once, by chance.
            kept[key] = kept.get(key, holding) & holding
        state.play(rng.choice(moves))
    yield from sorted(set().union(*kept.values()), key=lambda part: part.shown)


def _after_turn(state: State, move: Any, read: Callable[[Pile], Any]) -> dict[Part, Any]:
    after, given = state.copy(Random(0)), [move]
    after.run(Moves(lambda seat: given.pop() if given else after.offered(seat)[0]), after.turns)
    return {} if after.is_over else parts_of(after, read)


def _times(answer: Any, held: Any) -> int:
    if type(held) is type(answer) and held == answer:
        return 1
    return sum(_times(answer, each) for each in held) if type(held) is tuple else 0


def in_play(setup: Setup, games: int) -> Iterator[State]:
    """Yield random games, each stopped after a different number of moves."""
    for game in range(games):
        state = setup.deal(dice := Random(game))
        state.play_at_random(dice, 1 + game * game // 4)
        if state.to_move() is not None:
            yield state


def shared_state(state: State) -> str:
    """Say what changes in this game when a copy of it is played."""
    names: dict[str, None] = {}
    for _ in range(IMAGINED_MOVES):
        if names or (seat := state.to_move()) is None:
            break
        before = dict(_everything(state.game))
        imagine(state, seat)
        names |= {n: None for n, now in _everything(state.game) if now != before.get(n)}
        if not names:
            state.play(state.legal_moves(seat)[0])
    held = [f"`{name}`" for name, part in features.attributes(state.game).items() if _closes(part)]
    said = ", ".join(f"`{name}`" for name in list(names)[:4]) or "some of its state"
    if held and any(name.startswith("self.") for name in names):
        return (
            f"{said}, since the functions in {', '.join(held)} still act on the real game. "
            "Use methods, or plain data, in their place"
        )
    return f"{said}. Keep all that changes in attributes of `self`, set in `__init__`"


def _everything(game: Any) -> Iterator[tuple[str, Any]]:
    """Yield the attributes of the game, its class and its module, in a form that can be
    compared."""
    kind = type(game)
    module = vars(sys.modules[kind.__module__]) if kind.__module__ in sys.modules else {}
    homes = {"self.": features.attributes(game), f"{kind.__name__}.": vars(kind), "": module}
    for prefix, home in homes.items():
        for name in (name for name in home if not name.startswith("__")):
            yield prefix + name, features.sight(SimpleNamespace(it=home[name]), 0, 1, None)


def _closes(part: Any) -> bool:
    """Tell whether a part is, or holds, a function that remembers where it was made."""
    parts = (
        part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ()
    )
    return (inspect.isfunction(part) and bool(part.__closure__)) or any(
        inspect.isfunction(each) and each.__closure__ for each in parts
    )
