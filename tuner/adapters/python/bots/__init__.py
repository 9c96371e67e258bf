"""Our bots for class games. Each file here has a `BOT`, which every class game then offers."""

from importlib import import_module
from pkgutil import iter_modules

from tuner.core.bots import Bot


def our_bots() -> list[Bot]:
    names = sorted(each.name for each in iter_modules(__path__))
    return [import_module(f"{__name__}.{name}").BOT for name in names]
