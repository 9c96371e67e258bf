"""A class or function from a notebook, as the text of a game's file."""

import base64
import inspect
import sys
import textwrap
from typing import Any
from unittest import mock

import cloudpickle

from tuner.adapters.python.program import GAME
from tuner.core.errors import InputError


def source_of(game: Any) -> str:
    """It holds the code and all that the code uses of its own module, as they are now."""
    # Otherwise, loading it in this process would overwrite the user's own class with the copy.
    untracked = mock.patch("cloudpickle.cloudpickle._get_or_create_tracker_id", return_value=None)
    module = inspect.getmodule(game)
    by_value = module and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        with untracked:
            data = cloudpickle.dumps(game)
    except Exception as error:
        raise InputError(
            f"`{game.__name__}` cannot be copied: {error}. Put it in a file."
        ) from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    lines = "".join(
        f'    "{line}"\n' for line in textwrap.wrap(base64.b64encode(data).decode(), 92)
    )
    version = "{}.{}".format(*sys.version_info)
    return (
        f"# A game as it was given to `tuner.load`. It runs under Python {version}.\n"
        "import base64, pickle, sys\n\n"
        f'assert sys.version.startswith("{version}."), "this game needs Python {version}"\n'
        f"{GAME} = pickle.loads(base64.b64decode(\n{lines}))\n"
    )
