"""Patterns for the words of a move, such as `buy *`."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def fits(pattern: str, words: str) -> bool:
    """Tell whether some words match a pattern, in which `*` stands for any text."""
    wanted = ".*".join(map(re.escape, pattern.split("*")))
    return bool(re.fullmatch(wanted, " ".join(words.casefold().split())))
