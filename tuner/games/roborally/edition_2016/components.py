"""What is in the box: the decks, the damage cards and the upgrades."""

import numpy as np

from tuner.games.roborally import cards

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
    "recharge": ("Recharge", 0),
    "recompile": ("Recompile", 1),
    "spam_blocker": ("SPAM Blocker", 3),
}
"""Each one's title, and its cost in energy."""
FIREWALL, DOUBLE_BARREL, HOVER_UNIT, MEMORY_STICK, RAIL_GUN, RAMMING_GEAR, REAR_LASER = range(7)
RECHARGE, RECOMPILE, SPAM_BLOCKER, UPGRADE_KINDS = range(7, 11)
FIRST_TEMPORARY = RECHARGE
COSTS = np.array([cost for _, cost in UPGRADES.values()])
COPIES = 2
SLOTS = 3
"""For permanent upgrades, and as many again for temporary ones."""

NOT_BUILT = (
    *("admin_privilege", "blue_screen_of_death", "brakes", "cache_memory", "corruption_wave"),
    *("crab_legs", "deflector_shield", "defrag_gizmo", "mini_howitzer", "modular_chassis"),
    *("pressor_beam", "scrambler", "side_arms", "teleporter", "tractor_beam", "trojan_needler"),
    *("virus_module", "boink", "hack", "manual_sort", "memory_swap", "reboot", "refresh", "zoop"),
    *(f"{name}_routine" for name in ("energy", "repeat", "speed", "weasel", "sandbox")),
    "spam_folder_routine",
)
