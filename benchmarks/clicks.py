"""Counts the clicks with which people at the workbench's table could play as the tanks' bots do."""

from tuner.core.game import Match, Position

_ABOUT_TURN = {("right", "right"): ("left", "left")}


def clicks_to_play(match: Match, seed: int, game: int) -> int:
    """A go takes one click if an offer does the same, and otherwise a button for each action."""
    position, clicks = match.start(seed, game), 0
    position.watch([0])
    while position.seat is not None:
        offers = position.choice().offers
        actions = max(len(offer.moves) for offer in offers)
        deeds = _go(position, actions)
        go = (*_ABOUT_TURN.get(deeds, deeds), *["wait"] * (actions - len(deeds)))
        # The shot that ends a game leaves the rest of its go unplayed.
        played = len(deeds) if position.seat is None else actions
        in_one = any(offer.moves[:played] == go[:played] for offer in offers)
        clicks += 1 if in_one else len(deeds) + (len(deeds) < actions)
    return clicks


def _go(position: Position, actions: int) -> tuple[str, ...]:
    """Let the bot play one go, and list its actions, but for those that come to nothing."""
    seat, seen, deeds = position.seat, position.seen(0), []
    for _ in range(actions):
        if position.seat != seat:
            break
        before = len(seen)
        position.play(move := position.bots_move())
        said = seen[before].frame.events[0] if seen[before:] else ""
        if move != "wait" and not said.endswith(("at nothing.", "but cannot.")):
            deeds.append(move)
    return tuple(deeds)
