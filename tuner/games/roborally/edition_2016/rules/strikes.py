"""What upgrades add to a shot or a push."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally.cards import SPAM, TROJAN, VIRUS, WORM
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.rules.choices import beam_way, invite, still_there
from tuner.games.roborally.edition_2016.rules.decks import add_points, take_damage
from tuner.games.roborally.edition_2016.rules.holding import gain, works
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules.lasers import new_strike
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import push
from tuner.games.roborally.rules.packed import lowest
from tuner.games.roborally.state import LAST_REGISTER

HOWITZER_SPAM = 2


@rule
def ram(setup: Setup, state: State, seat: int, pushed: int, nearest: int) -> None:
    """Ram the robots in `pushed`, a bit for each that the card has now pushed for the first
    time."""
    for victim in range(setup.seats):
        if pushed >> victim & 1:
            strike = new_strike(state, seat, victim, works(state, seat, box.RAMMING_GEAR))
            strike.shot, strike.apart = 0, 1 if victim == nearest else 2


@rule
def deal_with_all(setup: Setup, state: State) -> bool:
    """Deal with the strikes in order of priority. Return False if a player has been asked
    something."""
    for place in range(setup.seats):
        seat = state.order[place]
        while state.robots[seat].struck:
            state.victim = lowest(state.robots[seat].struck)
            if invite(setup, state, seat, Question.STRIKE):
                return False
            land(setup, state, seat)
    state.striking = 0
    return True


@inline
def use(setup: Setup, state: State, seat: int, upgrade: int, option: int) -> None:
    """Blue Screen of Death and Corruption Wave wait for the damage."""
    if upgrade == box.MODULAR_CHASSIS:
        _hand_over(setup, state, seat, state.victim, upgrade)
        _hand_over(setup, state, state.victim, seat, option)
    if upgrade == box.HOWITZER:
        state.robots[seat].strikes[state.victim].cards += HOWITZER_SPAM
    moves = upgrade == box.HOWITZER or upgrade == box.PRESSOR_BEAM or upgrade == box.TRACTOR_BEAM
    if moves and still_there(state, seat):
        pushed = push(setup, state, state.victim, beam_way(state, seat, upgrade))
        if pushed and state.robots[state.victim].cell:
            note(state, Happening.MOVED, state.victim, 0, 0)


@inline
def _hand_over(setup: Setup, state: State, seat: int, to: int, upgrade: int) -> None:
    gain(setup, state, seat, upgrade, -1)
    gain(setup, state, to, upgrade, 1)
    note(state, Happening.TRADES, seat, to, upgrade)


@rule
def land(setup: Setup, state: State, seat: int) -> None:
    """Land a strike. A Worm and a Trojan each replace one SPAM, of which a push may have none."""
    robot, player, victim = state.robots[seat], state.players[seat], state.victim
    strike, worms = robot.strikes[victim], player.used >> box.BLUE_SCREEN & 1
    trojans = works(state, seat, box.TROJAN_NEEDLER) * (max(strike.cards, 1) > worms)
    viruses = works(state, seat, box.VIRUS_MODULE) * (1 - strike.shot)
    spam = max(strike.cards - worms - trojans, 0)
    if state.log.on:
        _tell(state, seat, box.TROJAN_NEEDLER, trojans)
        _tell(state, seat, box.VIRUS_MODULE, viruses)
    taken = take_damage(state, victim, SPAM, spam, player.used >> box.CORRUPTION_WAVE & 1 == 1)
    if viruses | trojans | worms:
        taken += take_damage(state, victim, VIRUS, viruses, False)
        taken += take_damage(state, victim, TROJAN, trojans, False)
        taken += take_damage(state, victim, WORM, worms, False)
    dealt = spam + viruses + trojans + worms
    robot.damage_dealt += dealt
    add_points(setup, state, victim, taken, min(dealt, 1))
    if strike.shot and works(state, seat, box.SCRAMBLER) and state.register < LAST_REGISTER:
        state.players[victim].scrambled = 1
        _tell(state, seat, box.SCRAMBLER, 1)
    if strike.shot:
        note(state, Happening.CHANGES, victim, 0, 0)
    robot.struck &= ~(1 << victim)
    player.used &= ~box.ONCE_A_STRIKE


@inline
def _tell(state: State, seat: int, upgrade: int, applies: int) -> None:
    if applies:
        note(state, Happening.APPLIES, seat, upgrade, 0)
