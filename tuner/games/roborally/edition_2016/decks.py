"""Personal decks, and the damage cards that get into them."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally import piles
from tuner.games.roborally.cards import NO_CARD, SPAM, WORM
from tuner.games.roborally.edition_2016.state import DAMAGE_PLAYED, Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.state import DECKS


@rule
def top_card(race: Rally, seat: int) -> int:
    robot = race.robots[seat]
    if not robot.deck.count:
        piles.pour(robot.discards, robot.deck)
    return piles.draw(robot.deck, race.luck, DECKS + seat)


@rule
def draw_up_to(race: Rally, seat: int, size: int) -> None:
    hand = race.robots[seat].hand
    while hand.count < size:
        piles.add(hand, top_card(race, seat))


@rule
def take_damage(race: Rally, seat: int, kind: int, count: int) -> int:
    """With that pile empty, the victim picks the mildest that is left. Returns how many it took."""
    robot, taken = race.robots[seat], 0
    for other in range(SPAM - 1, WORM + 1):
        card, before = kind if other < SPAM else other, taken
        while taken < count and piles.take(race.stock, card) != NO_CARD:
            piles.add(robot.discards, card)
            taken += 1
        if taken > before:
            robot.damage += taken - before
            note(race, Happening.TAKES, seat, card, taken - before)
    robot.damage_taken += taken
    return taken


@inline
def hit(race: Rally, seat: int, kind: int, count: int, hits: int) -> None:
    taken = take_damage(race, seat, kind, count)
    if race.house.entrants[seat].damage_points:
        race.robots[seat].points += taken if race.house.points_per_card else hits


@inline
def shed(race: Rally, seat: int, card: int) -> None:
    """Return a damage card to its pile."""
    piles.add(race.stock, card)
    race.robots[seat].damage -= 1
    race.tallies[DAMAGE_PLAYED] += 1
