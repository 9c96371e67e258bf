"""A robot's decisions as things to click, and the path that a program would give."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from tuner.core.choices import Choice, Offer, Path, Plan, Pose, Target, Waypoint, capital, count
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.engine.tasks import NO_MOVE, OVER
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import AGAIN, WAIT
from tuner.games.roborally.decisions import (
    BUY,
    DETAIL,
    FACE,
    LAY,
    PASS,
    PRIORITY,
    RETURN,
    STACK,
    Question,
)
from tuner.games.roborally.happenings import Happening as H
from tuner.games.roborally.setup import square_of
from tuner.games.roborally.state import BETWEEN_REGISTERS
from tuner.games.roborally.view import Viewer

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal

_FATES = {
    H.FALLS_IN: "fall into a pit",
    H.FALLS_OFF: "go over the edge",
    H.CRUSHED: "be crushed",
}


def choice(
    viewer: Viewer, state: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
) -> Choice:
    board, robot = viewer.narrator.board, state["robots"][state["seat"]]
    here = square_of(board, int(robot["cell"])) if robot["cell"] else None
    flag = min(int(robot["reached"]), len(board.flags) - 1)
    goal = square_of(board, int(state["flag_cells"][flag]))
    if state["question"] == Question.CARD and not trial.setup["entries"][state["seat"]]["scripted"]:
        return _programming(viewer, state, laid, trial, here, goal)
    offers = [_offer(viewer, state, words, move, here) for words, move in legal.items()]
    return Choice(viewer.prompt(state), offers, piece=here, goal=goal)


def _offer(viewer: Viewer, state: Any, words: str, move: int, here: Square | None) -> Offer:
    deed, detail = move & ~DETAIL, move & DETAIL
    click: Target | None = None
    if deed == RETURN:
        click = square_of(viewer.narrator.board, detail)
    elif deed == FACE and here:
        click = Pose(here, FACINGS[detail])
    elif deed == BUY:
        click = viewer.shop(state)[detail].place
    elif deed == STACK:
        click = next(p for p, face in viewer.held(state, state["seat"]).items() if face == detail)
    verb, clicks = {BUY: "Buy", STACK: "Put back"}.get(deed, ""), (click,) if click else ()
    return Offer(capital(words), (words,), clicks, button=deed == FACE, verb=verb)


def _programming(
    viewer: Viewer,
    state: Any,
    laid: Sequence[str],
    trial: "Rehearsal",
    here: Square | None,
    goal: Square,
) -> Choice:
    seat = int(state["seat"])
    robot, held = state["robots"][seat], viewer.held(state, seat)
    first, in_time = int(robot["laid"]), state["register"] != BETWEEN_REGISTERS
    registers = range(first, first + 1 if in_time else viewer.first_locked(state, seat))
    plan = Plan([f"register {n + 1}" for n in registers], list(held))
    faces = [held[place] for place in takewhile(held.__contains__, laid[: len(registers)])]
    moves, refusal = _moves(viewer, faces, trial)
    whole = len(faces) == len(registers) and not refusal
    program = [face % PRIORITY for face in faces]
    if not in_time:
        locked = robot["program"][registers.stop :].tolist() if whole else []
        program = [*robot["program"][:first].tolist(), *program, *locked]
    # A lone card is tried in the first register, where a timed floor would act otherwise.
    known = not (refusal or (in_time and first and trial.setup["floor"]["timed"]))
    waypoints, fate = _path(viewer, state, program if known else [], trial.reset())
    which = f"register {first + 1}" if len(registers) == 1 else count(len(registers), "register")
    prompt = f"Click cards to fill {which}, and head for flag {robot['reached'] + 1}."
    if faces:
        deed = "Confirm" if whole else f"Lay {len(registers) - len(faces)} more"
        prompt = f"{fate} {deed}, or click a laid card to take it back."
    offers = viewer.confirmations(state, moves) if whole else []
    return Choice(refusal or prompt, offers, plan, here, goal, [Path(seat + 1, waypoints)])


def _moves(viewer: Viewer, faces: Sequence[int], trial: "Rehearsal") -> tuple[list[str], str]:
    """Return the moves that lay these cards, or why they cannot be laid.

    A register with only one card to choose from fills itself, and so has no move.
    """
    moves = []
    for face in faces:
        if LAY | face not in (legal := trial.legal_moves()):
            register = trial.state["robots"][trial.seat]["laid"] + 1
            return [], f"{viewer.title(face)} cannot go in register {register}. Click it to undo."
        if len(legal) > 1:
            moves.append(viewer.say(trial.state, LAY | face))
        trial.step(LAY | face)
    return moves, ""


def _path(
    viewer: Viewer, state: Any, program: Sequence[int], trial: "Rehearsal"
) -> tuple[list[Waypoint], str]:
    """Return where a program leads with no other robot on the board, and what comes of it."""
    known = list(takewhile(lambda action: action <= AGAIN, program))
    known = [] if known[:1] == [AGAIN] else known
    robot, board = state["robots"][state["seat"]], viewer.narrator.board
    waypoints = [Waypoint(square_of(board, int(robot["cell"])), FACINGS[robot["facing"]])]
    fate = "The line is your path, if no robot gets in the way."
    for event in _run_alone(state, known, trial) if known else ():
        register, alone = int(event["register"]), event["robots"][0]
        if register >= len(known) or (register == BETWEEN_REGISTERS and len(known) < REGISTERS):
            continue
        if event["kind"] in _FATES:
            waypoints.append(Waypoint(square_of(board, int(event["detail"])), None, "✕"))
            return waypoints, f"You would {_FATES[event['kind']]} in register {register + 1}."
        if event["kind"] == H.FLAG:
            fate = f"With no robot in the way, you would reach flag {event['amount']}!"
        if alone["cell"]:
            ends = event["kind"] == H.SETTLED and register != BETWEEN_REGISTERS
            at, facing = square_of(board, int(alone["cell"])), FACINGS[alone["facing"]]
            waypoints.append(Waypoint(at, facing, str(register + 1) if ends else ""))
    if len(known) < len(program):
        fate = "The line stops at the first card that could do anything."
    return waypoints, fate


def _run_alone(state: Any, program: Sequence[int], trial: "Rehearsal") -> list[Any]:
    """Play a race of one turn, in which this robot alone follows the program as a script."""
    seat, setup = int(state["seat"]), trial.setup
    robot, entry = state["robots"][seat], setup["entries"][0]
    setup["seats"], setup["max_turns"], setup["entrants"][0] = 1, 1, setup["entrants"][seat]
    entry["start"], entry["facing"], entry["scripted"] = robot["cell"], robot["facing"], 1
    trial.begin()
    alone = trial.state["robots"][0]
    alone["reached"] = robot["reached"]
    for name in ("flag_cells", "flags_at"):
        trial.state[name] = state[name]
    if "upgrades" in state["players"].dtype.names:
        for name in ("upgrades", "held"):
            trial.state["players"][0][name] = state["players"][seat][name]
    cards, events = iter(program), []
    while trial.seat != OVER:
        question = trial.state["question"] if trial.seat >= 0 else None
        if question in (Question.SQUARE, Question.FACING):
            break
        move = LAY | next(cards, WAIT) if question == Question.CARD else PASS
        events += [event for event in trial.step(move if question else NO_MOVE) if event["turn"]]
    return events
