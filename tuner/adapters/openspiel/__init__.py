"""Any game of Google DeepMind's OpenSpiel, played by OpenSpiel's own search or by our learner."""

import zlib
from functools import partial
from importlib.metadata import version
from typing import Annotated, Any

from pydantic import Field, create_model

from tuner.adapters import OPENSPIEL, OWN_STARTER
from tuner.core.bots import PERSON, Catalogue
from tuner.core.errors import suggest
from tuner.core.game import Game, Seat, Seats
from tuner.core.metrics import SEAT_TONES
from tuner.core.setting_types import OR_NULL, Flag, Number, Settings, Text, one_of, whole

GAMES = 1000
_KINDS: dict[type, Any] = {
    bool: Flag,
    int: Annotated[int, whole(-(2**31), 2**31 - 1)],
    float: Number,
    str: Text,
}


def game(name: str) -> Game:
    try:
        import pyspiel
    except ImportError:
        raise ValueError(
            "this needs OpenSpiel. Install tuner with its `openspiel` extra."
        ) from None
    from tuner.adapters.openspiel.bots import SEARCH
    from tuner.adapters.openspiel.loading import loaded, register
    from tuner.adapters.openspiel.seating import LEARNER, prepare
    from tuner.adapters.selection import AUTO

    register(name)
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games() if kind.default_loadable}
    if name not in kinds:
        hint = suggest(name, kinds)
        hint = hint if hint.startswith("Did") else "Give its short name, such as `connect_four`."
        raise ValueError(f"OpenSpiel has no game `{name}` that stands alone. {hint}")
    kind = kinds[name]
    if kind.dynamics == kind.Dynamics.MEAN_FIELD:
        raise ValueError(f"`{name}` is a mean-field game, which has no seats to fill.")
    if kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC:
        raise ValueError(f"`{name}` rolls dice of its own, so its games could not be replayed.")
    fields: dict[str, Any] = {}
    for key, usual in kind.parameter_specification.items():
        if type(usual) in _KINDS:
            # An empty text is a setting that was left out.
            setting = Annotated[Text | None, OR_NULL] if usual == "" else _KINDS[type(usual)]
            title = key.replace("_", " ").capitalize()
            fields[key.casefold()] = (setting, Field(None if usual == "" else usual, title=title))
    seats = loaded(name, ()).num_players()
    if seats > len(SEAT_TONES):
        raise ValueError(f"`{name}` has {seats} players, and tuner seats {len(SEAT_TONES)}.")
    fewest, most = max(kind.min_num_players, 1), min(kind.max_num_players, len(SEAT_TONES))
    bots = Catalogue(AUTO, LEARNER, SEARCH, PERSON, usual=AUTO.name)
    named = Annotated[str, one_of(*bots.named)]
    bot: Any = Annotated[named | None, OR_NULL], Field(None, title="Bot")
    return Game(
        name=OPENSPIEL + name,
        title=f"{kind.long_name} (OpenSpiel)",
        about="",
        version=zlib.crc32(version("open_spiel").encode()),
        rules=create_model("Rules", __base__=Settings, **fields),
        seats=Seats(range(fewest, most + 1), seats, create_model("Seat", __base__=Seat, bot=bot)),
        bots=bots,
        starter=OWN_STARTER / "scenario.yaml",
        prepare=partial(prepare, name),
        default_games=GAMES,
    )
