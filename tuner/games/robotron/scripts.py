"""A seat that follows a script. An order that the rules forbid when its time comes is skipped."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.rules.launching import landing, launch, may_launch, wait
from tuner.games.robotron.rules.merging import merge
from tuner.games.robotron.rules.moving import move
from tuner.games.robotron.rules.table import beside, corner_at, note, roll
from tuner.games.robotron.state import LAUNCH, MOVE, WAIT, Command, Happening, Setup, War


@rule
def follow_script(setup: Setup, war: War) -> None:
    player = setup.seats[war.seat]
    for index in range(player.first_order, player.end_order):
        command = setup.commands[index]
        if command.turn == war.turn and war.standing > 1 and not _obey(setup, war, command):
            note(war, Happening.REFUSED, index - player.first_order, 0, 0, 0)


@inline
def _obey(setup: Setup, war: War, command: Command) -> bool:
    corner, who = corner_at(setup, command.square), war.occupant[command.square]
    if command.verb == WAIT:
        return wait(setup, war, corner)
    if command.verb == LAUNCH:
        if not may_launch(setup, war, corner, command.kind):
            return False
        rolled = roll(setup, war)
        square = landing(setup, war, corner, command.path, rolled)
        launch(setup, war, corner, command.kind, rolled, square)
        return True
    if who < 0:
        return False
    if command.verb == MOVE:
        return move(setup, war, who, command.path, command.steps)
    return merge(setup, war, who, beside(command.square, command.path))
