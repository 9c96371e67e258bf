"""What is in the box: the decks, the damage cards and the upgrades."""

import numpy as np

from tuner.games.roborally import cards
from tuner.games.roborally.decisions import Question

DECK = {
    cards.MOVE1: 5,
    cards.MOVE2: 3,
    cards.MOVE3: 1,
    cards.BACK: 1,
    cards.LEFT: 3,
    cards.RIGHT: 3,
    cards.UTURN: 1,
    cards.POWER_UP: 1,
    cards.AGAIN: 2,
}
DAMAGE_CARDS = {cards.WORM: 6, cards.TROJAN: 12, cards.VIRUS: 18, cards.SPAM: 38}
HAND = 9
VIRUS_RANGE = 6

UPGRADES = {
    "firewall": ("Firewall", 3),
    "double_barrel_laser": ("Double Barrel Laser", 2),
    "hover_unit": ("Hover Unit", 1),
    "memory_stick": ("Memory Stick", 3),
    "rail_gun": ("Rail Gun", 2),
    "ramming_gear": ("Ramming Gear", 2),
    "rear_laser": ("Rear Laser", 2),
    "admin_privilege": ("Admin Privilege", 3),
    "blue_screen_of_death": ("Blue Screen of Death", 4),
    "brakes": ("Brakes", 3),
    "cache_memory": ("Cache Memory", 4),
    "corruption_wave": ("Corruption Wave", 4),
    "crab_legs": ("Crab Legs", 5),
    "deflector_shield": ("Deflector Shield", 2),
    "defrag_gizmo": ("Defrag Gizmo", 5),
    "mini_howitzer": ("Mini Howitzer", 2),
    "modular_chassis": ("Modular Chassis", 1),
    "pressor_beam": ("Pressor Beam", 3),
    "scrambler": ("Scrambler", 3),
    "side_arms": ("Side Arms", 3),
    "teleporter": ("Teleporter", 3),
    "tractor_beam": ("Tractor Beam", 3),
    "trojan_needler": ("Trojan Needler", 3),
    "virus_module": ("Virus Module", 2),
    "recharge": ("Recharge", 0),
    "recompile": ("Recompile", 1),
    "spam_blocker": ("SPAM Blocker", 3),
    "boink": ("Boink", 1),
    "hack": ("Hack", 1),
    "manual_sort": ("Manual Sort", 1),
    "memory_swap": ("Memory Swap", 1),
    "reboot": ("Reboot", 1),
    "refresh": ("Refresh", 2),
    "zoop": ("Zoop", 1),
    "energy_routine": ("Energy Routine", 3),
    "repeat_routine": ("Repeat Routine", 3),
    "speed_routine": ("Speed Routine", 3),
    "weasel_routine": ("Weasel Routine", 3),
    "sandbox_routine": ("Sandbox Routine", 5),
    "spam_folder_routine": ("SPAM Folder Routine", 2),
}
"""Each one's title, and its cost in energy."""
FIREWALL, DOUBLE_BARREL, HOVER_UNIT, MEMORY_STICK, RAIL_GUN, RAMMING_GEAR, REAR_LASER = range(7)
ADMIN_PRIVILEGE, BLUE_SCREEN, BRAKES, CACHE_MEMORY, CORRUPTION_WAVE, CRAB_LEGS = range(7, 13)
DEFLECTOR_SHIELD, DEFRAG_GIZMO, HOWITZER, MODULAR_CHASSIS, PRESSOR_BEAM = range(13, 18)
SCRAMBLER, SIDE_ARMS, TELEPORTER, TRACTOR_BEAM, TROJAN_NEEDLER, VIRUS_MODULE = range(18, 24)
RECHARGE, RECOMPILE, SPAM_BLOCKER, BOINK, HACK, MANUAL_SORT, MEMORY_SWAP = range(24, 31)
REBOOT, REFRESH, ZOOP, FIRST_ROUTINE = range(31, 35)
FIRST_TEMPORARY, UPGRADE_KINDS = RECHARGE, len(UPGRADES)
ROUTINE_CARDS = np.array(
    [cards.POWER_UP, cards.AGAIN, cards.MOVE3, cards.WEASEL, cards.SANDBOX, cards.SPAM_FOLDER]
)
BASIC = (*list(UPGRADES)[:ADMIN_PRIVILEGE], *list(UPGRADES)[RECHARGE:BOINK])
"""Those that need no choice while the registers run."""
COSTS = np.array([cost for _, cost in UPGRADES.values()])
COPIES = 2
SLOTS = 3
"""For permanent upgrades, and as many again for temporary ones."""


def group(*upgrades: int) -> int:
    """Return a bit for each of these upgrades."""
    return sum(1 << upgrade for upgrade in upgrades)


PERMANENT = group(*range(FIRST_TEMPORARY))
ROUTINES = group(*range(FIRST_ROUTINE, UPGRADE_KINDS))
PAID_FOR = group(DEFLECTOR_SHIELD, HOWITZER, TELEPORTER)
"""Each use costs 1 energy."""
ONCE_A_ROUND = group(ADMIN_PRIVILEGE, DEFRAG_GIZMO)
ONCE_A_REGISTER = group(DEFLECTOR_SHIELD, HOWITZER)
ONCE_A_STRIKE = group(BLUE_SCREEN, CORRUPTION_WAVE, PRESSOR_BEAM, TRACTOR_BEAM)
ON_A_SHOT = ONCE_A_STRIKE | group(HOWITZER, SCRAMBLER, TROJAN_NEEDLER)
ON_A_PUSH = group(RAMMING_GEAR, BLUE_SCREEN, MODULAR_CHASSIS, TROJAN_NEEDLER, VIRUS_MODULE)
USED_AT = {
    Question.SHOP: group(RECHARGE),
    Question.NEW_HAND: group(RECOMPILE, SPAM_BLOCKER, DEFRAG_GIZMO, MEMORY_SWAP),
    Question.CACHE: group(CACHE_MEMORY),
    Question.BEFORE_REGISTER: group(DEFLECTOR_SHIELD, ADMIN_PRIVILEGE, MANUAL_SORT),
    Question.BEFORE_CARD: group(REFRESH),
    Question.BEFORE_MOVE: group(BRAKES, CRAB_LEGS, TELEPORTER),
    Question.BEFORE_PUSH: group(SIDE_ARMS),
    Question.AFTER_CARD: group(HACK, BOINK, ZOOP, REBOOT),
    Question.STRIKE: ONCE_A_STRIKE | group(HOWITZER, MODULAR_CHASSIS),
}
"""Those that can answer each question."""
