"""A command as the user can paste it."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    """Join words into a command, in double quotes if all shells agree. cmd.exe keeps single
    ones."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if shlex.quote(word) == word:
        return word
    if not re.search(r'["$`\\!%\n]', word):
        return f'"{word}"'
    # The space makes it quote even a word that it would leave bare.
    return (
        subprocess.list2cmdline([f" {word}"]).replace(" ", "", 1)
        if os.name == "nt"
        else shlex.quote(word)
    )
