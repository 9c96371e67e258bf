"""A user's source: running it, finding the game in it, and saying where it went wrong."""

import contextlib
import hashlib
import inspect
import io
import linecache
import pkgutil
import sys
import traceback
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from tuner.adapters.python.environment import as_game, is_environment
from tuner.adapters.python.folder import Folder
from tuner.adapters.python.set_order import sets_of_objects
from tuner.core import source_hash
from tuner.core.errors import InputError, Mistake, Place, RunFailed, listed
from tuner.core.game_files import GameFiles

GAME = "__game__"
"""A file's name for a game that it did not define itself."""
METHODS = ("whose_turn", "legal_moves", "play", "scores")
TURN_METHODS = ("turn", "over", "scores")
_OURS = str(Path(__file__).parents[2])


@dataclass(frozen=True)
class Program:
    """A game's code. It holds the text, so that a worker needs no file and no edit is missed."""

    file: str
    files: GameFiles
    entry: str = ""
    """For an installed game, `module:name` in place of a source."""

    @property
    def source(self) -> str | None:
        return self.files.source

    @cached_property
    def digest(self) -> str:
        """Hash the game's text, wherever that is kept. The files that it reads have their own
        hash."""
        if self.source is not None:
            return hashlib.sha256(self.source.encode()).hexdigest()
        top = sys.modules[self.load().__module__.partition(".")[0]]
        alone = "" if hasattr(top, "__path__") else Path(top.__file__ or "").read_bytes().hex()
        return source_hash.digest(*map(Path, getattr(top, "__path__", ())), salt=self.entry + alone)

    def running(self) -> contextlib.AbstractContextManager[None]:
        """Return the context outside which the game's code cannot find its files."""
        return _folder(self).entered()

    def load(self) -> Any:
        """Return the game's function or class."""
        return _loaded(self)

    def refusal(self, message: str, line: int | None = None) -> InputError:
        lines = (self.source or "").split("\n")
        text = lines[line - 1] if line and line <= len(lines) else ""
        return InputError(Mistake(message, place=Place(self.file, line, text)))

    def refusal_at(self, function: Any, message: str) -> InputError:
        code = getattr(function, "__code__", None)
        here = code and code.co_filename == self.file
        return self.refusal(message, code.co_firstlineno if code and here else None)

    def traceback(self, error: BaseException) -> str:
        """Write a traceback of the user's frames, with the lines that ran, whatever the file holds
        now."""
        if self.source is not None:
            lines = self.source.splitlines(keepends=True)
            linecache.cache[self.file] = (len(self.source), None, lines, self.file)
        told = traceback.TracebackException.from_exception(error)
        theirs = [frame for frame in told.stack if not frame.filename.startswith(_OURS)]
        told.stack = traceback.StackSummary.from_list(theirs)
        text = "".join(told.format()).rstrip()
        return self.as_named(text)

    def as_named(self, text: str) -> str:
        """Write the folder's path in some text as the user gave it."""
        home = _folder(self).path
        shown = str(Path(self.file).parent / "_")[:-1]
        return text.replace(str(home / "_")[:-1], shown) if home else text


_folders = WeakKeyDictionary[Program, Folder]()


def _folder(program: Program) -> Folder:
    return _folders.get(program) or _folders.setdefault(program, Folder(program.files))


@lru_cache(maxsize=32)
def _loaded(program: Program) -> Any:
    found = _found(program)
    if not is_environment(found):
        return found
    try:
        with program.running():
            return as_game(found)
    except ValueError as error:
        raise program.refusal(f"this environment cannot be played: {error}.") from None
    except Exception as error:
        raise program.refusal(
            f"this environment cannot be set up.\n{program.traceback(error)}"
        ) from None


def _found(program: Program) -> Any:
    if program.source is None:
        with program.running():
            return pkgutil.resolve_name(program.entry)
    module = ModuleType(f"own_game_{program.digest[:12]}")
    module.__file__ = str(Path(_folder(program).path or "", program.files.game))
    # Dataclasses and annotations look their module up by name.
    sys.modules[module.__name__] = module
    try:
        with program.running(), contextlib.redirect_stdout(io.StringIO()):
            exec(compile(program.source, program.file, "exec", dont_inherit=True), vars(module))
    except InputError as error:
        # A sheet of cards names its own row and column.
        raise InputError(program.as_named(str(error))) from None
    except RunFailed:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename in (program.file, None):
            raise program.refusal(f"this is not valid Python: {error.msg}.", error.lineno) from None
        hint = "\nA game can import installed packages, and the modules in its own folder."
        hint *= isinstance(error, ModuleNotFoundError)
        raise program.refusal(
            f"this file does not run.\n{program.traceback(error)}{hint}"
        ) from None
    for name in sets_of_objects(module):
        raise program.refusal(
            f"`{name}` is a set of objects, whose order differs from run to run. Make it a list."
        )
    return _game_in(program, module)


def _is_in_moves(kind: type) -> bool:
    return all(hasattr(kind, name) for name in METHODS[:3])


@lru_cache(maxsize=256)
def is_in_turns(kind: type) -> bool:
    """Tell whether a class is a game that plays a whole turn at a time."""
    return not _is_in_moves(kind) and all(
        callable(getattr(kind, n, None)) for n in TURN_METHODS[:2]
    )


def _is_a_game(kind: type) -> bool:
    return _is_in_moves(kind) or is_in_turns(kind) or is_environment(kind)


def _game_in(program: Program, module: ModuleType) -> Any:
    if hasattr(module, GAME):
        return getattr(module, GAME)
    classes = list(filter(inspect.isclass, vars(module).values()))
    own = [c for c in classes if c.__module__ == module.__name__]
    games = [c for c in own if _is_a_game(c)]
    if not games and not hasattr(module, "play"):
        games = [c for c in classes if _is_a_game(c)]
    games = [c for c in dict.fromkeys(games) if not any(c in other.__mro__[1:] for other in games)]
    if len(games) > 1:
        names = listed((f"`{each.__name__}`" for each in games), "and")
        raise program.refusal(f"a file holds one game, but this has {names}.")
    if games:
        return games[0]
    if inspect.isfunction(play := getattr(module, "play", None)):
        return play
    ways = [listed((f"`{name}`" for name in way), "and") for way in (TURN_METHODS, METHODS)]
    methods, hint = ", or one with ".join(ways), ""
    for way in (TURN_METHODS, METHODS):
        for nearly in (c for c in own if sum(hasattr(c, name) for name in way) > 1):
            missing = listed(f"`{name}`" for name in way if not callable(getattr(nearly, name, 0)))
            hint = f" `{nearly.__name__}` has no {missing}."
    raise program.refusal(f"expected a function `play(rng)`, or a class with {methods}.{hint}")
