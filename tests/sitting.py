"""People at the workbench's table, with no page between: the requests that it would make."""

import json
import uuid
from pathlib import Path

from pydantic_core import to_json

from tuner.runner.progress import Progress
from tuner.workbench.actions import playing
from tuner.workbench.actions.bench import Bench
from tuner.workbench.folder import Folder


def start_game(folder, file, text, people, number):
    """Start a game as `deal` does, but with known luck."""
    game = {"key": str(uuid.uuid4()), "file": file, "text": text, "people": people}
    Folder(folder).start_game(game | {"number": number})


class Sitting:
    def __init__(self, text, people=(0,), number=1, file="game.yaml"):
        self.bench, self.file = Bench(Folder(Path.cwd()), Progress(), print, set()), file
        start_game(Path.cwd(), file, text, list(people), number)
        self.ask(playing.look)

    def ask(self, action, **asked):
        self.now = json.loads(to_json(action(self.bench, self.file, **asked)))
        return self.now

    @property
    def labels(self):
        return [offer["label"] for offer in self.now["choice"]["offers"]]

    @property
    def story(self):
        return [event for moment in self.now["story"] for event in moment["events"]]

    def play(self, *labels):
        for label in labels:
            self.ask(playing.move, step=self.now["step"], offer=self.labels.index(label))
        return self

    def click(self, *targets):
        found = [offer["clicks"] for offer in self.now["choice"]["offers"]].index(list(targets))
        return self.ask(playing.move, step=self.now["step"], offer=found)

    def plan(self, laid):
        return playing.plan(self.bench, self.file, self.now["step"], tuple(laid))

    def confirm(self, laid):
        return self.ask(playing.move, step=self.now["step"], offer=0, laid=tuple(laid))

    def take_back(self):
        return self.ask(playing.take_back, step=self.now["step"])

    def pass_the_screen(self):
        return self.ask(playing.look, seat=self.now["pass_to"])
