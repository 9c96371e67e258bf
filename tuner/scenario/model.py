"""The keys that every scenario has, joined to those of its game."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WrapSerializer, create_model
from pydantic.json_schema import GenerateJsonSchema

from tuner import games
from tuner.adapters import LIBRARIES
from tuner.core.errors import KeyPath
from tuner.core.expressions import Expression, Formula, parse
from tuner.core.game import PLAYER_KEYS, Game
from tuner.core.setting_types import (
    NAMED,
    OR_NULL,
    Anything,
    Number,
    Settings,
    Skill,
    Text,
    as_mapping,
    list_of,
    one_of,
    read_whole,
    typed,
    whole,
)

FORMAT = 1
MAX_GAMES = 10**10
MAX_SEED = 2**63 - 1
MAX_OWN_METRICS = 100

Loose = Annotated[dict[str, Anything], BeforeValidator(as_mapping)]


def _read_format(value: Any) -> int:
    if read_whole(value, 1, 10**6) > FORMAT:
        raise ValueError(f"this is format {value}, and this tuner reads up to {FORMAT}. Update it.")
    return FORMAT


def _positive(number: float) -> float:
    if number <= 0:
        raise ValueError(f"expected a number above 0, got `{number}`.")
    return number


class Tune(Settings):
    vary: Loose = Field({}, description="The paths that the search may change, and their ranges.")
    maximize: Annotated[Formula | None, OR_NULL] = Field(
        None, description="An expression of means."
    )
    minimize: Annotated[Formula | None, OR_NULL] = Field(
        None, description="An expression of means."
    )
    target: Loose = Field({}, description="Metrics, each with a number or a range to reach.")
    tolerance: Annotated[Annotated[Number, AfterValidator(_positive)] | None, OR_NULL] = Field(
        None, description="How near a single-number target must be: 0.01 for a rate, else 1%."
    )
    require: Annotated[list[Formula], list_of(0, 100, "conditions")] = Field(
        [], description="Conditions on the means that the winner must meet."
    )
    across: Loose = Field({}, description="Paths and values. The means are taken over them all.")
    matchups: Anything = Field(
        None, description="A seat's key, such as `faction`. Like `across`, over every pairing."
    )
    every: Annotated[list[Formula], list_of(0, 100, "conditions")] = Field(
        [], description="Conditions that must hold at each point of `across`, and at each style."
    )
    prefer: Annotated[Annotated[str, one_of("least_change")] | None, OR_NULL] = Field(
        None, description="`least_change`: of the designs that meet the goal, the nearest to yours."
    )
    designs: Annotated[Annotated[int, whole(1, 8)] | None, OR_NULL] = Field(
        None, description="How many good designs to give, that play differently."
    )
    budget: Annotated[int, whole(1000, MAX_GAMES)] = Field(
        2_000_000, description="Games for the search."
    )

    def formulas(self) -> Iterator[tuple[KeyPath, Expression]]:
        """Yield each formula with its path. An unreadable target is left for `read_tuning` to
        refuse."""
        for key in ("maximize", "minimize"):
            yield from [((key,), tree)] if (tree := getattr(self, key)) else []
        for key in ("require", "every"):
            yield from (((key, n), tree) for n, tree in enumerate(getattr(self, key)))
        for text in self.target:
            with contextlib.suppress(ValueError):
                yield ("target", text), parse(text)


class Season(Settings):
    games: Annotated[int, whole(1, 10_000)] = Field(30, description="Games in a season.")
    repeats: Annotated[int, whole(2, 10**7)] = Field(200, description="How many seasons to play.")
    ladder: Loose = Field(
        {}, description="A seat's key and its levels, in the order in which wins move it."
    )


class LogChoice(Settings):
    game: Text = Field(description="The title to pick, from a log of many games.")


class Common(Settings):
    format: Annotated[int, typed(_read_format, {"type": "integer"})] = Field(
        FORMAT, description="The version of the scenario format."
    )
    game: Text = Field(description="Which game to play.")
    name: Text = Field("Scenario", description="For reports. The default is the file's name.")
    about: Annotated[Text | None, OR_NULL] = Field(None, description="A line for reports.")
    extends: Annotated[Text | None, OR_NULL] = Field(
        None, description="A file or bundled scenario to build on."
    )
    games: Annotated[int, whole(1, MAX_GAMES)] = Field(
        10_000, title="Games", description="How many to play at each point."
    )
    seed: Annotated[int, whole(0, MAX_SEED)] = Field(
        1, title="Seed", description="A run repeats exactly unless this changes."
    )
    players: list[Any] = Field([])
    skill: Skill = Field("casual", title="Skill", description="For seats without their own.")
    rules: Any = None
    knobs: Annotated[dict[str, Number], NAMED] = Field(
        {}, description="Your own numbers, for use in any expression."
    )
    metrics: Annotated[dict[str, Formula], NAMED] = Field(
        {}, max_length=MAX_OWN_METRICS, description="Your own, computed for each game."
    )
    summary: Annotated[dict[str, Formula], NAMED] = Field(
        {}, max_length=MAX_OWN_METRICS, description="Your own, computed from the means."
    )
    show: Annotated[list[Text], list_of(0, 12, "metrics")] = Field(
        [], description="The metrics that the report leads with."
    )
    expect: Annotated[list[Formula], list_of(0, 100, "conditions")] = Field(
        [], description="Conditions on the means. If one fails, the exit code is 1."
    )
    sweep: Loose = Field({}, description="Paths and their values. Every combination is played.")
    variants: Loose = Field({}, description="Named sets of settings that change together.")
    tune: Annotated[Tune | None, OR_NULL] = Field(None, description="What `tuner tune` searches.")
    fairness: Loose = Field({}, description="A seat's key and its levels, for `tuner fairness`.")
    season: Annotated[Season | None, OR_NULL] = Field(
        None, description="What `tuner season` plays."
    )
    log: Annotated[LogChoice | None, OR_NULL] = Field(
        None, description="Which part of a log of real games to read."
    )


@lru_cache(maxsize=64)
def model_for(game: Game) -> type[Common]:
    return create_model(
        "Scenario",
        __base__=Common,
        players=(
            _players(game),
            Field(
                game.seats.usual,
                validate_default=True,
                title=f"Number of {game.seats.noun}",
                description="How many, or a list of seats.",
            ),
        ),
        games=(
            Annotated[int, whole(1, MAX_GAMES)],
            Field(game.default_games, title="Games", description="How many to play at each point."),
        ),
        rules=(game.rules, Field(default_factory=game.rules, description="The game's own keys.")),
        **_bot_key(game),
    )


def _bot_key(game: Game) -> dict[str, Any]:
    """Give the scenario a seat's `bot` or `style` key, with the usual bot in place of null."""
    if not (key := game.bots.key):
        return {}
    own, usual = game.seats.model.model_fields[key], game.bots.usual.name
    kind: Any = Annotated[own.annotation, *own.metadata, AfterValidator(lambda name: name or usual)]
    return {key: (kind, Field(usual, title=own.title, description="For seats without their own."))}


def _players(game: Game) -> Any:
    fewest, most = game.seats.counts[0], game.seats.counts[-1]

    def read(value: Any) -> Any:
        if not isinstance(value, list):
            try:
                return [{}] * read_whole(value, fewest, most)
            except ValueError as error:
                hint = "A list of seats will also do."
                if "players" in game.rules.model_fields:
                    hint = "Did you mean `rules.players`?"
                raise ValueError(f"{error} {hint}") from None
        if not fewest <= len(value) <= most:
            raise ValueError(f"expected {fewest} to {most} seats, got {len(value)}.")
        return value

    def write(seats: list[Settings], dump: Any) -> Any:
        written = [{k: v for k, v in seat.items() if v is not None} for seat in dump(seats)]
        return written if any(written) else len(seats)

    seats: Any = list.__class_getitem__(game.seats.model)
    reader = BeforeValidator(
        read, json_schema_input_type=Annotated[int, whole(fewest, most)] | seats
    )
    return Annotated[seats, reader, WrapSerializer(write)]


class ForEditors(GenerateJsonSchema):
    def default_schema(self, schema: Any) -> Any:
        """Leave defaults out, since they are held parsed, which is not how an editor should offer
        them."""
        return self.generate_inner(schema["schema"])


def json_schema() -> dict[str, Any]:
    """Build one schema for all games: `game` selects which `rules` and `players` apply."""
    definitions: dict[str, Any] = {}
    branches = []
    for name in games.names():
        schema = model_for(game := games.find(name)).model_json_schema(
            ref_template=f"#/$defs/{name}.{{model}}", schema_generator=ForEditors
        )
        definitions |= {f"{name}.{key}": part for key, part in schema.pop("$defs").items()}
        own = {key: schema["properties"][key] for key in ("players", "rules", *_bot_key(game))}
        chosen = {"properties": {"game": {"const": name}}, "required": ["game"]}
        branches.append({"if": chosen, "then": {"properties": own}})
    known = [*games.names(), *games.installed()]
    elsewhere = {"type": "string", "pattern": rf"\.py$|^({'|'.join(LIBRARIES)})"}
    shared = Common.model_json_schema()
    common, definitions = shared["properties"], definitions | shared["$defs"]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "tuner scenario",
        "type": "object",
        "properties": common
        | {"game": {"anyOf": [{"enum": known}, elsewhere]}, "players": {}, "rules": {}}
        | {key: {} for key in PLAYER_KEYS if key not in common}
        # A designer's own bots can have any name.
        | {"bot": {"anyOf": [{"enum": games.class_bots()}, {"type": ["string", "null"]}]}},
        "additionalProperties": False,
        "anyOf": [{"required": ["game"]}, {"required": ["extends"]}],
        "allOf": branches,
        "$defs": definitions,
    }
