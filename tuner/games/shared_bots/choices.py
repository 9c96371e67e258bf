"""A player's decision as a card to click and then a slot, and where the programs would lead."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tuner.core.choices import Choice, Offer, Path, Waypoint, capital, count
from tuner.games.shared_bots import cards, state, view
from tuner.games.shared_bots.moments import square_of
from tuner.games.shared_bots.moves import Play, play_of
from tuner.games.shared_bots.script_syntax import LETTERS
from tuner.games.shared_bots.words import card_name, slot_name

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal

_MOST_STEPS = 5000
"""Beyond this, working out where each play would lead takes too long to wait for."""
_MARKS = {state.TOOK: "⊕", state.PUT_DOWN: "⊖", state.STASHED: "⊖", state.CRASHED: "✕"}


def place_of(card: int) -> str:
    return f"hand {cards.NAMES[card]}"


def has_slot(play: Play) -> bool:
    """Tell whether a play is aimed at one slot."""
    whole = (cards.DUAL_CORE, cards.FLUSH, *cards.SPECIALS["firewall"])
    return play.card == cards.MARKER or (play.card < cards.KINDS and play.card not in whole)


def choice(setup: Any, game: Any, legal: Mapping[str, int], trial: "Rehearsal") -> Choice:
    turn = game["table"]["turn"]
    if game["table"]["phase"] == state.DISCARDING:
        prompt = "A new round. Keep your hand, or discard: whoever holds the fewest plays first."
        return Choice(prompt, [_offer(words, play_of(move)) for words, move in legal.items()])
    offers, saved = [], trial.save()
    for words, move in legal.items():
        play, path = play_of(move), None
        if play.card < cards.NOOP and len(legal) * setup["robots"] * setup["slots"] < _MOST_STEPS:
            trial.restore(saved)
            trial.step(move)
            path = _paths(setup, trial)[play.robot]
        offers.append(_offer(words, play, path))
    if turn["markers"]:
        prompt = (
            f"Click a slot to guard it. You have {count(int(turn['markers']), 'firewall')} left."
        )
    elif turn["begun"]:
        prompt = f"You may play {count(int(turn['plays_left']), 'more card')}."
    else:
        drew = f"You drew {card_name(turn['drew'])}. " if turn["drew"] != cards.EMPTY else ""
        prompt = f"{drew}Click a card in your hand, and then a robot's slot for it."
    trial.restore(saved)
    then = "Now click a marked slot. Point at one to see where that robot would go."
    return Choice(prompt, offers, paths=_paths(setup, trial), then=then)


def _offer(words: str, play: Play, path: Path | None = None) -> Offer:
    label, moves = capital(words), (words,)
    if play.card == cards.PASS:
        return Offer(label, moves)
    if play.card == cards.DISCARD:
        return Offer(label, moves, (place_of(play.detail),), verb="Discard")
    if play.card == cards.MARKER:
        return Offer(label, moves, (slot_name(play),))
    if has_slot(play):
        return Offer(label, moves, (place_of(play.card), slot_name(play)), path=path)
    if play.card == cards.FLUSH:
        return Offer(label, moves, (place_of(play.card), f"{LETTERS[play.robot]}1"))
    return Offer(label, moves, (place_of(play.card),), verb="Play")


def _paths(setup: Any, trial: "Rehearsal") -> list[Path]:
    """Run the programs as they stand, with NoOps in the empty slots."""
    table = trial.state["table"]
    slots, robots = table["programs"]["slots"], table["floor"]["robots"][: setup["robots"]]
    for field in ("action", "card"):
        slots[field][slots["card"] == cards.EMPTY] = cards.NOOP
    found = [[Waypoint(square_of(at))] for at in robots["square"]]
    table["phase"] = state.RUNNING
    trial.withdraw_the_question()
    while table["phase"] == state.RUNNING:
        for _, move, result in trial.step().tolist():
            robot = play_of(move).robot
            at = square_of(robots["square"][robot])
            found[robot].append(Waypoint(at, None, _MARKS.get(result, "")))
    return [Path(view.robot_colour(robot), each) for robot, each in enumerate(found)]
