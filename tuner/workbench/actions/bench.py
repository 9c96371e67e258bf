"""What every action is given, and how it reads the text that the page holds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tuner.core.errors import Place
from tuner.runner.pool import Runner
from tuner.runner.progress import Progress
from tuner.runner.workers import Processes, Threads
from tuner.scenario import sources
from tuner.scenario.own_game import game_of
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import read_text
from tuner.workbench.folder import SCENARIOS, Folder


class Bench:
    def __init__(
        self, folder: Folder, progress: Progress, tell: Callable[[Any], None], named: set[Path]
    ) -> None:
        """`tell` sends the page a part of the answer. `named` gathers the files that are read."""
        self.folder, self.progress, self.tell, self._named = folder, progress, tell, named

    def path(self, file: str) -> Path:
        return self.folder.inside(file, SCENARIOS).relative_to(self.folder.root)

    def place(self, file: str) -> Place:
        return Place(file, folder=self.path(file).parent)

    def load(self, file: str, text: str) -> Scenario:
        """As if the file held this text. Its sweep and its search are read only when used."""
        document = sources.as_if_in(self.path(file), read_text(text, self.place(file)))
        return Scenario(sources.with_files(document), game_of(document))

    def runner(self, scenario: Scenario) -> Runner:
        """A game in Python stays in this process, where it can be cancelled or ended."""
        return Runner(Processes(1) if scenario.cost.holds_the_gil else Threads(), self.progress)

    @property
    def files_read(self) -> list[str]:
        return sorted(path.relative_to(self.folder.root).as_posix() for path in self._named)
