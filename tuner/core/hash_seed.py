"""One order for sets of texts in every worker. By default each Python process draws its own."""

import os
import sys

VARIABLE, SEED = "PYTHONHASHSEED", "6640"
"""Dask starts its workers with this one too."""

_at_start = os.environ.get(VARIABLE)


def is_ours() -> bool:
    """Tell whether this process started with our hash seed."""
    return _at_start == SEED and not sys.flags.ignore_environment


def hand_down() -> None:
    """Give it to the processes that this one starts from now on."""
    os.environ[VARIABLE] = SEED
