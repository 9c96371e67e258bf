"""Loading a scenario, with the changes that flags and arguments make to its text."""

from collections.abc import Mapping
from typing import Any

from tuner.core.errors import InputError, Mistake, Place, dotted
from tuner.core.game_features import HasSource
from tuner.scenario import sources
from tuner.scenario.model import model_for
from tuner.scenario.own_game import game_of
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, from_python
from tuner.scenario.vary import axes
from tuner.scenario.vary.paths import parse_path, with_value


def load(
    source: "sources.Source | Scenario",
    changes: Mapping[str, Any] | None = None,
    vary: Mapping[str, Any] | None = None,
) -> Scenario:
    """Load a scenario. `changes` are set in order, and `vary` takes the place of its sweep."""
    if isinstance(source, Scenario) and not changes and not vary:
        files = source.game.files if isinstance(source.game, HasSource) else None
        if not files or files is files.as_they_were():
            return source
    document = source.document if isinstance(source, Scenario) else sources.read(source)
    fixed = dict(source.fixed) if isinstance(source, Scenario) else {}
    game = game_of(document)
    model = model_for(game)
    pinned: dict[str, Node] = {}
    for text, given in (changes or {}).items():
        value = _located(text, given, "set")
        path = parse_path(text, model, value.place)
        if path[0] in ("game", "extends", "sweep", "variants"):
            raise InputError(Mistake("this can only be set in the file.", path, value.place))
        axes.check_knobs(path, value, document)
        document = sources.with_files(with_value(document, path, value, model))
        fixed |= axes.leaves(path, value)
        pinned[dotted(path)] = Items([value], value.place)
    sweep = document.find("sweep")
    if vary:
        given_axes = {text: _located(text, values, "vary") for text, values in vary.items()}
        entries = [(Text(text, node.place), node) for text, node in given_axes.items()]
        document = document.without("sweep").with_entry(
            "sweep", Entries(entries, entries[0][1].place)
        )
    elif isinstance(sweep, Entries):
        # A setting that was fixed by hand stays fixed.
        kept = ((text, pinned.get(text.casefold(), values)) for text, values in sweep.items())
        document = document.with_entry("sweep", Entries(kept, sweep.place))
    return Scenario(sources.with_files(document), game, fixed).checked()


def _located(path: str, value: Any, argument: str) -> Node:
    return from_python(value, Place(f"{argument}={{{path!r}: …}}"))
