"""What a user's class says of its seats: how many, their keys, and their named bots."""

import inspect
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from tuner.adapters.python.bots import auto, learner, our_bots, search
from tuner.adapters.python.environment import Environment
from tuner.adapters.python.named_bot import named_bots
from tuner.adapters.python.program import Program, is_in_turns
from tuner.adapters.python.signature import Keywords, keywords
from tuner.adapters.python.state import parameters
from tuner.core.bots import PERSON, Catalogue
from tuner.core.game import Seat
from tuner.core.metrics import SEAT_TONES
from tuner.core.setting_types import OR_NULL, Text, list_of, one_of


@dataclass(frozen=True)
class Shape:
    players: range
    usual: Any
    seat: Any
    own_keys: Keywords
    bots: Catalogue
    given: list[str]
    """Which of `rng`, `players` and `seats` the class takes."""


@lru_cache(maxsize=32)
def shape_of(program: Program) -> Shape:
    game = program.load()
    # `players=3` in its signature says that it takes a number, and which is usual.
    usual = getattr(inspect.signature(game).parameters.get("players"), "default", None)
    open_ended = range(min(usual, 2), len(SEAT_TONES) + 1) if type(usual) is int else 2
    players = getattr(game, "players", open_ended)
    players = range(players, players + 1) if type(players) is int else players
    if (
        not isinstance(players, range)
        or not players
        or not 1 <= players[0] <= players[-1] <= len(SEAT_TONES)
    ):
        raise program.refusal("expected `players` from 1 to 8, as in `2` or `range(2, 5)`.")
    if is_in_turns(game):
        _check_signatures(program, game)
    bots = _catalogue(game)
    kinds = Annotated[list[Annotated[Text, AfterValidator(str.casefold)]], list_of(0, 100, "kinds")]
    bot = Annotated[str, one_of(*bots.named)]
    base = create_model(
        "Seat",
        __base__=Seat,
        bot=(Annotated[bot | None, OR_NULL], Field(None, title="Bot")),
        barred=(kinds, Field([], title="Barred moves")),
    )
    own = getattr(game, "Seat", object)
    try:
        hints, empty = inspect.get_annotations(own, eval_str=True), inspect.Parameter.empty
        names = dict.fromkeys([*hints, *(name for name in vars(own) if not name.startswith("_"))])
        keys = keywords(((n, hints.get(n, empty), getattr(own, n, empty)) for n in names), base)
    except (ValueError, NameError) as error:
        raise program.refusal(f"in `Seat`, {error}") from None
    given = [
        name for name in inspect.signature(game).parameters if name in ("rng", "players", "seats")
    ]
    usual = usual if usual in players else players[0]
    return Shape(players, usual, keys.model, keys, bots, given)


def _check_signatures(program: Program, game: Any) -> None:
    """Refuse a method of a game with `turn` that could not be called as we call it."""
    wanted = {"turn": (["seat", "ask"], ["rng"]), "over": ([], [])}
    wanted |= {bot.method: (["seat", "question", "options"], ["rng"]) for bot in named_bots(game)}
    for name, (needed, optional) in wanted.items():
        own = parameters(method := getattr(game, name))
        names, ours = [each.name for each in own], [*needed, *optional]
        misplaced = any(n in ours and ours.index(n) != place for place, n in enumerate(names))
        extra = any(each.default is each.empty for each in own[len(ours) :])
        if misplaced or extra or len(own) < len(needed):
            rng = " `rng` may be left out." if optional else ""
            line = f"def {name}({', '.join(['self', *ours])})"
            raise program.refusal_at(method, f"expected `{line}`.{rng}")


def _catalogue(game: type) -> Catalogue:
    """Gather our bots and the designer's, which take the place of any of ours of the same name."""
    if issubclass(game, Environment):
        return Catalogue(PERSON, learner.BOT, usual=learner.BOT.name)
    own = named_bots(game)
    # A designer's own `bot_search` takes the default's place, and `bot_auto` must not.
    usual = search.BOT if {bot.name for bot in own} & {auto.BOT.name, search.BOT.name} else auto.BOT
    return Catalogue(PERSON, *our_bots(), *own, usual=usual.name)
