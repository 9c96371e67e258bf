"""The thirty upgrades beyond `basic`, each against its card. `test_rally_2016` has the ten."""

from random import Random

import pytest
from rally_positions import FAR, Race, bot, cards, match_of, pose, position, robot, wall

import tuner
from tuner.core import conformance
from tuner.games.roborally.cards import TITLES
from tuner.games.roborally.edition_2016.components import BASIC, UPGRADES
from tuner.games.roborally.edition_2016.texts import TEXTS

NO_SHOP = {"upgrades": "none"}
PASSES = (
    "use no upgrade",
    "buy nothing",
    "keep this",
    "put no more",
    "move as usual",
    "push ahead",
)
HAND = ["move1", "move2", "left", "right", "back", *["power_up"] * 4]


class Person:
    """Plays A, at [2, 2] facing east. It declines every offer until it has a move to make."""

    def __init__(self, upgrades, *rivals, rows="", deck=HAND, turns=1, energy=5, **board):
        seat = bot(2, 2, "east", upgrades=upgrades.split(), deck=deck, energy=energy)
        self.match = match_of(
            position("2016", rows, seat, *rivals, rules=NO_SHOP, turns=turns, flags=FAR, **board)
        )
        self.race = self.match.start(1, 1)

    def until(self, move):
        """The choices that come with this move, or None if the game ends without it."""
        while self.race.seat is not None:
            moves = self.race.legal_moves()
            if self.race.seat == 0 and move in moves:
                return moves
            idle = [m for m in moves if m.startswith(PASSES) or m == "play Power Up"]
            self.race.play(idle[0] if idle and self.race.seat == 0 else self.race.bots_move())
        return None

    def does(self, *moves):
        for move in moves:
            assert self.until(move), move
            self.race.play(move)
        return self

    def end(self):
        self.until(None)
        return Race.told(self.match, self.race.story())

    @property
    def hand(self):
        return cards(self.race)


def rally(rows, *players, **keys):
    return Race("2016", rows, *players, rules=NO_SHOP, **keys)


def once(*first, **more):
    """A rival that is shot in register 1, and then leaves the row."""
    return robot(*first, "north", "wait move1", **more)


def test_admin_privilege_acts_first_in_one_register_a_round():
    person = Person("admin_privilege", robot(2, 7), turns=2)
    person.does("use no upgrade", "use Admin Privilege")
    person.until("use Admin Privilege")
    assert person.race.view(0).frame.turn == 2
    order = "".join(event[0] for event in person.end().said(" plays "))
    assert order[:10] == "BAABBABABA"


def test_manual_sort_acts_first_once_and_beats_admin_privilege():
    seats = bot(2, 2, upgrades=["manual_sort"]), bot(2, 7, upgrades=["admin_privilege"])
    race = match_of(position("2016", "", *seats, rules=NO_SHOP)).start(1, 1)
    for move in ("use Manual Sort", "use Admin Privilege"):
        while move not in race.legal_moves():
            race.play(race.bots_move())
        race.play(move)
    race.let_bots_play()
    frames = race.story().frames
    plays = [event[0] for frame in frames for event in frame.events if " plays " in event]
    assert plays[:2] == ["A", "B"]
    assert frames[-1].status == ["B has Admin Privilege"]


def test_blue_screen_of_death_may_give_an_adjacent_robot_a_worm_for_a_spam():
    use = "use Blue Screen of Death"
    race = Person("blue_screen_of_death double_barrel_laser", once(3, 2)).does(use).end()
    assert race.said("B takes") == ["B takes 1 SPAM.", "B takes 1 Worm."]
    assert Person("blue_screen_of_death", once(3, 2)).end().said("B takes") == ["B takes 1 SPAM."]
    assert not Person("blue_screen_of_death", once(4, 2)).until(use)
    race = Person("blue_screen_of_death", once(3, 2)).does("play Move 1", use).end()
    assert race.said("B takes") == ["B takes 1 Worm.", "B takes 1 SPAM."]


def test_brakes_may_make_a_move_1_nothing():
    assert Person("brakes").does("play Move 1", "use Brakes").end().pose() == (2, 2, "east")
    assert Person("brakes").does("play Move 1").end().pose() == (3, 2, "east")
    assert not Person("brakes", deck=["move2"] * 9).until("use Brakes")


def test_cache_memory_puts_cards_on_the_deck_and_draws_none():
    deck = ["spam", *["power_up"] * 4, "move3", "back", "left", "left", "uturn"]
    person = Person("cache_memory", deck=deck).does("play SPAM")
    person.does(*(f"use Cache Memory to put {card} on the deck" for card in ("Back Up", "Move 3")))
    assert (person.hand, cards(person.race, "Your registers")[0]) == (["Left", "Left"], "SPAM")
    assert person.end().pose() == (5, 2, "east")


def test_corruption_wave_may_put_spam_on_top_of_the_deck():
    def top_cards(*moves):
        rival = robot(4, 2, "north", "wait spam", deck=["move1"])
        return Person("corruption_wave", rival).does(*moves).end().said("top card")

    assert [said[28:] for said in top_cards("use Corruption Wave")] == ["SPAM.", "Move 1."]
    assert [said[28:] for said in top_cards()] == ["Move 1."]


@pytest.mark.parametrize(("side", "row"), [("north", 1), ("south", 3)])
def test_crab_legs_go_forward_sideways_and_forward(side, row):
    race = Person("crab_legs").does("play Move 1", f"use Crab Legs to sidestep {side}").end()
    assert race.pose() == (4, row, "east")


def test_deflector_shield_pays_to_ignore_robot_lasers_for_a_register():
    rival, board = robot(2, 5, "north"), {"lasers": [pose(2, 1, "south")], "deck": ["left"] * 9}
    race = Person("deflector_shield", rival, **board).does("use Deflector Shield").end()
    assert [race.each("damage", register)[0] for register in (1, 2)] == [1, 3]
    assert race.each("energy")[0] == 4
    assert not Person("deflector_shield", rival, energy=0, **board).until("use Deflector Shield")


def test_defrag_gizmo_removes_one_damage_card_a_round_and_draws_one():
    person = Person("defrag_gizmo", deck=["spam", "worm", *["left"] * 7, "move3"])
    person.does("use Defrag Gizmo to remove Worm")
    assert person.hand == ["Move 3", *["Left"] * 7, "SPAM"]
    assert not person.until("use Defrag Gizmo to remove SPAM")


def test_a_card_that_is_removed_for_good_does_not_return_to_its_pile():
    """A holds all six Worms, so B's Blue Screen of Death finds none."""
    rival = robot(2, 3, "north", "wait back", upgrades=["blue_screen_of_death"])
    person = Person("defrag_gizmo", rival, deck=["worm", *["power_up"] * 9, *["worm"] * 5])
    race = person.does("use Defrag Gizmo to remove Worm").end()
    assert race.said("Blue Screen") and not race.said("takes 1 Worm")


def test_mini_howitzer_pays_once_a_register_for_two_more_spam_and_a_push():
    rivals, deck = (robot(4, 2), robot(7, 2)), ["power_up"] * 9
    race = Person("mini_howitzer rail_gun", *rivals, deck=deck).does("use Mini Howitzer").end()
    assert race.each("damage", 1) == [0, 3, 1]
    assert (race.pose("B", 1), race.each("energy", 1)[0]) == ((5, 2, "north"), 5 + 1 - 1)
    armed = robot(2, 2, "east", upgrades=["mini_howitzer", "rail_gun"])
    assert rally("", armed, *rivals).each("damage", 1) == [0, 3, 1]


def test_modular_chassis_is_traded_for_an_upgrade_of_the_robot_that_it_pushes():
    rival = robot(3, 2, upgrades=["double_barrel_laser", "firewall", "zoop"])
    person = Person("modular_chassis firewall", rival).does("play Move 1")
    take = "use Modular Chassis to take {}".format
    assert person.until(take("Zoop")) == [
        "use no upgrade",
        take("Double Barrel Laser"),
        take("Zoop"),
    ]
    race = person.does(take("Double Barrel Laser")).end()
    has = ["A has Firewall, Double Barrel Laser", "B has Firewall, Zoop, Modular Chassis"]
    assert (race.frames[-1].status, race.each("damage", 1)) == (has, [0, 2])


def test_pressor_beam_may_push_the_robot_that_it_shoots():
    race = Person("pressor_beam", robot(4, 2)).does("use Pressor Beam").end()
    assert race.pose("B", 1)[0] == 5
    assert Person("pressor_beam", robot(4, 2), deck=["power_up"] * 9).end().pose("B")[0] == 4
    race = Person("pressor_beam", robot(4, 2), rows="/ . . . . O").does("use Pressor Beam").end()
    assert race.metrics["deaths_2"] == 1


def test_tractor_beam_may_pull_a_robot_that_is_not_adjacent():
    person = Person("tractor_beam", robot(4, 2), deck=["power_up"] * 9).does("use Tractor Beam")
    assert not person.until("use Tractor Beam")
    assert person.end().pose("B") == (3, 2, "north")


def test_scrambler_replaces_the_next_register_but_not_after_the_fifth():
    armed = robot(2, 2, "east", upgrades=["scrambler"])
    race = rally("", armed, robot(4, 2, "south", "wait left left", deck=["move2"]))
    assert [race.pose("B", n) for n in (2, 3)] == [(4, 4, "south"), (4, 4, "east")]
    late = robot(4, 1, "south", "wait wait wait wait move1", "back", deck=["move2"])
    race = rally("", armed, late, turns=2)
    assert race.said("A shoots B") and race.pose("B") == (4, 1, "south")


def test_side_arms_may_push_a_robot_to_a_side_that_is_open():
    person = Person("side_arms", robot(3, 2), walls=[wall(3, 2, "north")]).does("play Move 2")
    assert person.until("push ahead") == ["push ahead", "use Side Arms to push south"]
    race = person.does("use Side Arms to push south").end()
    assert (race.pose("A", 1), race.pose("B", 1)) == ((4, 2, "east"), (3, 3, "north"))
    assert Person("side_arms", robot(3, 2)).does("play Move 2").end().pose("B", 1)[:2] == (5, 2)


def test_teleporter_pays_to_pass_obstacles_and_swaps_with_a_robot():
    board = {"rows": "/ . . O", "walls": [wall(2, 2, "east")]}
    race = Person("teleporter", robot(4, 2), **board).does("play Move 2", "use Teleporter").end()
    assert (race.pose("A", 1), race.pose("B", 1)) == ((4, 2, "east"), (2, 2, "north"))
    assert race.each("energy", 1)[0] == 4


@pytest.mark.parametrize("board", [{"rows": "/ . . O"}, {"antenna": pose(3, 2)}])
def test_teleporter_cannot_end_on_a_pit_or_the_antenna(board):
    assert not Person("teleporter", deck=["move1"] * 9, **board).until("use Teleporter")


def test_trojan_needler_gives_a_trojan_for_a_spam_on_a_shot_or_a_push():
    def taken(turn, *upgrades):
        armed = robot(2, 2, "east", turn, upgrades=["trojan_needler", *upgrades])
        return [said[8:-1] for said in rally("", armed, once(3, 2)).said("B takes")]

    assert taken("wait") == ["1 Trojan"]
    assert taken("wait", "double_barrel_laser") == ["1 SPAM", "1 Trojan"]
    assert taken("move1") == taken("move1", "ramming_gear") == ["1 Trojan"] * 2


def test_virus_module_gives_a_virus_to_a_robot_that_it_pushes():
    race = rally("", robot(2, 2, "east", "move2", upgrades=["virus_module"]), once(3, 2))
    assert race.said("B takes") == ["B takes 1 Virus.", "B takes 1 SPAM."]
    assert race.metrics["dealt_1"] == 2


def test_boink_steps_to_an_adjacent_square_with_the_same_facing():
    person = Person("boink", walls=[wall(2, 2, "north")])
    assert "use Boink to step north" not in person.until("use Boink to step south")
    assert not person.does("use Boink to step south").until("use Boink to step south")
    assert person.end().pose(register=1) == (2, 3, "east")


def test_hack_runs_the_register_once_more():
    assert Person("hack").does("play Move 2", "use Hack").end().pose(register=1) == (6, 2, "east")


def test_memory_swap_draws_three_and_puts_three_on_the_deck():
    deck = ["spam", "move3", "back", *["power_up"] * 6, "left", "right", "uturn"]
    person = Person("memory_swap", deck=deck).does("use Memory Swap")
    assert len(person.hand) == 12
    person.does(*(f"put {card} on the deck" for card in ("Left", "Back Up", "Move 3")))
    assert person.hand == ["Right", "U-Turn", *["Power Up"] * 6, "SPAM"]
    assert person.does("play SPAM").end().pose() == (5, 2, "east")


def test_reboot_costs_no_damage():
    race = Person("reboot", reboots=[pose(6, 6)]).does("use Reboot", "face south").end()
    assert (race.pose(), race.each("damage")[0]) == ((6, 6, "south"), 0)
    assert len(race.said("A plays")) == 1


def test_refresh_changes_the_register_and_removes_a_damage_card():
    person = Person("refresh", deck=["worm", *["power_up"] * 8]).does("play Worm")
    cards = ["Move 1", "Move 2", "Move 3", "Back Up", "Left", "Right", "U-Turn"]
    assert person.until("keep this card")[1:] == [f"use Refresh to play {c}" for c in cards]
    race = person.does("use Refresh to play Move 3").end()
    assert (race.pose(), race.each("damage")[0]) == ((5, 2, "east"), 0)
    assert Person("refresh").does("play Move 2", "use Refresh to play Again").end().pose()[0] == 6


def test_zoop_faces_any_way():
    assert Person("zoop").does("use Zoop to face west").end().pose(register=1) == (2, 2, "west")


@pytest.mark.parametrize(
    ("name", "card", "usual"),
    [
        ("energy", "Power Up", 1),
        ("repeat", "Again", 2),
        ("speed", "Move 3", 1),
        ("weasel", "Weasel Routine", 0),
        ("sandbox", "Sandbox Routine", 0),
        ("spam_folder", "SPAM Folder Routine", 0),
    ],
)
def test_a_routine_adds_its_card_to_the_discard_pile_for_good(name, card, usual):
    person = Person(f"{name}_routine", deck=[], turns=3)
    state = person.race._state["robots"][0]
    assert state["discards"]["count"] == 1
    damage = person.end().each("damage")[0]
    piles = [state[pile]["cards"][: state[pile]["count"]] for pile in ("deck", "discards")]
    titles = [list(TITLES.values())[each] for pile in piles for each in pile]
    assert (len(titles), titles.count(card)) == (21 + damage, usual + 1)


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("Weasel", "Left|Right|U-Turn"),
        ("Sandbox", "Move 1|Move 2|Move 3|Back Up|Left|Right|U-Turn"),
    ],
)
def test_a_wild_routine_is_chosen_as_it_runs_and_afresh_for_an_again(name, ways):
    person = Person("", deck=[f"{name.lower()}_routine", "again", *["power_up"] * 7])
    person.does(f"play {name} Routine", "play Again")
    assert person.until("play it as Left") == [f"play it as {way}" for way in ways.split("|")]
    race = person.does("play it as Left", "play it as U-Turn").end()
    assert [race.pose(register=n)[2] for n in (1, 2)] == ["north", "south"]


def test_spam_folder_routine_returns_one_spam_from_the_discard_pile():
    person = Person("", deck=["spam_folder_routine", "spam", "spam", *["power_up"] * 6])
    race = person.does("play SPAM Folder Routine").end()
    assert (race.pose(), race.each("damage", 1)[0]) == ((2, 2, "east"), 1)


def test_a_rebooted_robot_uses_no_upgrade():
    rival = robot(5, 2, "west")
    person = Person("deflector_shield zoop", rival, rows="/ . . O", deck=["move1"] * 9)
    race = person.does("use Deflector Shield", "face east")
    assert not person.until("use Zoop to face north")
    assert race.end().each("damage", 1)[0] == 2 + 1


def test_all_forty_are_in_the_shop_at_the_prices_on_their_cards():
    by_cost = {
        0: "recharge",
        1: "hover_unit modular_chassis boink hack manual_sort memory_swap reboot recompile zoop",
        2: """deflector_shield double_barrel_laser mini_howitzer rail_gun ramming_gear rear_laser
            virus_module refresh spam_folder_routine""",
        3: """firewall admin_privilege brakes memory_stick pressor_beam scrambler side_arms
            teleporter tractor_beam trojan_needler spam_blocker energy_routine repeat_routine
            speed_routine weasel_routine""",
        4: "blue_screen_of_death cache_memory corruption_wave",
        5: "crab_legs defrag_gizmo sandbox_routine",
    }
    costs = {name: cost for cost, names in by_cost.items() for name in names.split()}
    assert {name: cost for name, (_, cost) in UPGRADES.items()} == costs
    assert len(costs) == 40


ALL = {"game": "roborally-2016", "style": "mixed", "rules": {"upgrades": "all"}}
SILENT = BASIC[:7]
"""These work of themselves, and a replay does not name them."""


@pytest.mark.parametrize("name", UPGRADES)
def test_bots_buy_and_use_it(name):
    """A routine's use is to be played. One that is silent has to change how some game goes."""
    shop = {"rules.upgrades": [name, "firewall"] if name == "modular_chassis" else [name]}
    title, match = UPGRADES[name][0], match_of(ALL, **shop)
    if name in SILENT:
        barred = {f"players.{seat}.barred": ["buy *"] for seat in range(1, 5)}
        ours, theirs = (
            each.play(1, range(1, 41)).columns for each in (match, match_of(ALL, **shop, **barred))
        )
        assert ours["upgrades_bought"].min() > 0 == theirs["upgrades_bought"].max()
        assert (ours["damage_1"] != theirs["damage_1"]).any()
        return
    cards = {"energy_routine": "Power Up", "repeat_routine": "Again", "speed_routine": "Move 3"}
    used = f"plays {cards.get(name, title)}" if "routine" in name else f"uses {title}"
    for game in range(1, 9):
        said = Race.told(match, match.retell(1, game)).events
        buyers = [
            (n, each.split(" buys")[0]) for n, each in enumerate(said) if f"buys {title}" in each
        ]
        if any(later.startswith(f"{who} {used}") for n, who in buyers for later in said[n:]):
            return
    pytest.fail(f"no bot {used}")


STEERING = {
    "crab_legs": (["move1", *["left"] * 8], [4, 3], ""),
    "teleporter": (["move2", *["left"] * 8], [4, 2], "/ . . O"),
}
"""Cards, a flag and a floor, where only that upgrade wins in the first turn."""


@pytest.mark.parametrize("name", STEERING)
def test_an_expert_plans_its_program_round_an_upgrade_that_steers(name):
    deck, flag, rows = STEERING[name]

    def wins(*held):
        seat = bot(2, 2, "east", upgrades=held, deck=deck)
        scenario = position("2016", rows, seat, flags=[flag], rules=NO_SHOP)
        return match_of(scenario).play(1, range(1, 11)).columns["win_1"].mean()

    assert (wins(), wins(name)) == (0, 1)


def test_a_wall_ends_a_crabs_walk_and_a_bot_knows_it():
    walls = [wall(2, 2, "east")]
    person = Person("crab_legs", walls=walls).does("play Move 1", "use Crab Legs to sidestep south")
    assert person.end().pose() == (2, 2, "east")
    seat = bot(2, 2, "east", upgrades=["crab_legs"], deck=["move1", *["power_up"] * 8])
    assert not rally("", seat, flags=[[3, 3]], walls=walls).said("uses Crab Legs")


def test_a_bot_brakes_before_a_pit():
    seat = bot(2, 2, "east", upgrades=["brakes"], deck=["move1"] * 9)
    race = rally("/ . . . O", seat, flags=[[3, 1]], reboots=[pose(8, 8)])
    assert race.said("uses Brakes") and race.metrics["deaths_1"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", [*STEERING, "boink", "zoop", "hack", "refresh"])
def test_a_bot_gains_by_an_upgrade_that_steers(name):
    """A wall across most of the board gives a Teleporter something to jump."""

    def turns(*held):
        copies = 1 if name in STEERING else 3
        seat = bot(4, 4, skill="casual", upgrades=held * copies)
        walls = [wall(4, row, "east") for row in range(2, 9)]
        scenario = position("2016", "", seat, flags=FAR, turns=60, rules=NO_SHOP, walls=walls)
        return match_of(scenario).play(1, range(1, 801)).columns["turns"]

    gain = turns() - turns(name)
    assert gain.mean() > 3 * gain.std() / len(gain) ** 0.5


def test_a_person_is_told_what_each_upgrade_on_offer_does():
    assert TEXTS.keys() == UPGRADES.keys()
    seats = [{"energy": 40}] * 4
    race = match_of({**ALL, "players": seats}, **{"rules.max_turns": 4}).start(1, 1)
    rng, offered = Random(1), set()
    while race.seat is not None:
        moves = race.legal_moves()
        view = race.view(race.seat)
        told = [card.name for zone in (*view.zones, *view.hand) for card in zone.cards if card.text]
        for title, _ in UPGRADES.values():
            if any(f"{move} to".startswith((f"buy {title} ", f"use {title} ")) for move in moves):
                assert title in told
                offered.add(title)
        race.play(rng.choice(moves))
    assert len(offered) > 8


@pytest.mark.slow
def test_cards_tries_each_upgrade_in_the_shop():
    """Across a moat, nobody without a Hover Unit takes the short way."""
    rows = "/".join([". . . ."] + [". . . O"] * 7)
    seats = bot(1, 6, "east"), bot(2, 7, "east")
    shop = {"upgrades": ["hover_unit", "spam_blocker"]}
    scenario = position("2016", rows, *seats, flags=[[6, 7]], turns=20, rules=shop)
    cards = tuner.cards(scenario, games=200, jobs=1).data["cards"]
    assert [card["move"] for card in cards] == ["buy hover unit", "buy spam blocker"]
    assert cards[0]["worth"]["low"] > 0.2 > cards[1]["worth"]["high"]


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["random", "casual", "expert"])
def test_a_mixed_table_with_every_upgrade_conforms(skill):
    seats = [{"handicap": level, "energy": 40} for level in range(-2, 4)]
    match = match_of({**ALL, "players": seats, "skill": skill}, **{"rules.max_turns": 8})
    assert conformance.faults(match) == []
    assert conformance.stepping_faults(match, len(seats)) == []
