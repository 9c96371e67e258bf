"""Any PettingZoo environment with numbered actions, played by our learner."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from warnings import catch_warnings

from tuner.adapters import PETTINGZOO
from tuner.core.errors import suggest
from tuner.core.game import Game

FAMILIES = ("atari", "butterfly", "classic", "sisl")


def game(name: str) -> Game:
    """Find one of PettingZoo's own, such as `classic/connect_four_v3`. Raises ValueError."""
    from tuner.adapters.python import installed_game

    if not (found := find_spec("pettingzoo")):
        raise ValueError("this needs PettingZoo. Install tuner with its `pettingzoo` extra.")
    known = [
        f"{family}/{each.name}"
        for family in FAMILIES
        for each in iter_modules(f"{n}/{family}" for n in found.submodule_search_locations or ())
        if "_v" in each.name
    ]
    if (path := name.replace("-v", "_v")) not in known:
        hint = suggest(path, known)
        hint = hint if hint.startswith("Did") else "Name one such as `classic/connect_four_v3`."
        raise ValueError(f"PettingZoo has no environment `{name}`. {hint}")
    module, (family, _, title) = f"pettingzoo.{path.replace('/', '.')}", path.partition("/")
    try:
        # Newer releases would rather have their registry used, which older ones lack.
        with catch_warnings(action="ignore", category=DeprecationWarning):
            import_module(module)
    except ImportError as error:
        raise ValueError(
            f"`{name}` needs `{error.name}`. Run: pip install 'pettingzoo[{family}]'"
        ) from None
    return installed_game(PETTINGZOO + name, f"{module}:raw_env", title.rpartition("_v")[0])
