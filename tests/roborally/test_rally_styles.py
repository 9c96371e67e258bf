"""Bots that see each other, and flags that ride the belts."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from rally_positions import FAR, Race, bot, match_of, mistakes, position, robot, wall

both = pytest.mark.parametrize("edition", ["classic", "2016"])


@cache
def among_standard_bots(edition, style):
    seats = [{"style": style}, {}, {}, {}]
    match = match_of({"game": f"roborally-{edition}", "players": seats})
    return match.play(1, range(1, 801)).columns


def exceeds(edition, metric, style, other):
    gap = among_standard_bots(edition, style)[metric] - among_standard_bots(edition, other)[metric]
    return gap.mean() > 3 * gap.std() / np.sqrt(len(gap))


@both
def test_the_brawler_deals_more_than_the_racer_and_the_careful_player_takes_less(edition):
    assert exceeds(edition, "dealt_1", "brawler", "racer")
    assert exceeds(edition, "damage_1", "racer", "careful")


@both
def test_brawlers_push_more_than_racers(edition):
    brawlers, racers = (
        match_of({"game": f"roborally-{edition}", "style": style}).play(1, range(1, 801)).columns
        for style in ("brawler", "racer")
    )
    gap = brawlers["pushes"] / brawlers["turns"] - racers["pushes"] / racers["turns"]
    assert gap.mean() > 3 * gap.std() / np.sqrt(len(gap))


def test_the_shopper_buys_more_and_the_classic_game_has_none():
    assert exceeds("2016", "upgrades_bought", "shopper", "standard")
    assert "style: expected standard" in mistakes({"game": "roborally-classic", "style": "shopper"})


@both
def test_damage_dealt_is_what_robots_do_and_not_the_board(edition):
    seats = robot(1, 1, "east"), robot(3, 1, "north")
    race = Race(edition, "", *seats, lasers=[{"at": [1, 1], "facing": "south"}])
    assert [race.metrics[f"{m}_{n}"] for m in ("dealt", "damage") for n in (1, 2)] == [5, 0, 5, 5]


@both
def test_mixed_is_the_default_and_a_seats_own_style_wins(edition):
    def fingerprint(**keys):
        return match_of({"game": f"roborally-{edition}", **keys}).fingerprint

    assert fingerprint() == fingerprint(style="mixed") != fingerprint(style="standard")
    assert fingerprint(style="racer", players=[{"style": "mixed"}] * 4) == fingerprint()


def test_mixed_draws_each_seats_style_afresh_and_a_replay_names_it():
    match = match_of(position("2016", "", bot(1, 1, style="mixed"), bot(5, 5, style="mixed")))
    tables = [tuple(match.retell(1, game).frames[0].events[1:]) for game in range(1, 81)]
    styles = Counter(said.split()[-1] for table in tables for said in table)
    assert styles.keys() == {"racer.", "brawler.", "careful.", "shopper."}
    assert min(styles.values()) > 25 and len(set(tables)) > 12


@both
def test_playing_among_tables_gives_each_tables_own_games(edition):
    def match(style):
        return match_of({"game": f"roborally-{edition}", "style": style})

    games, tables = range(1, 61), ["mixed", "brawler", 7]
    columns, which = match("mixed").play_among(1, games, tables)
    alone = [match(style).play(1, games).columns for style in tables[:2]]
    alone.append(match("mixed").play_among(1, games, [7])[0])
    assert set(which) == {0, 1, 2}
    for number, own in enumerate(alone):
        assert (columns["damage_1"] == own["damage_1"])[which == number].all()
    assert (alone[0]["damage_1"] != alone[2]["damage_1"]).any()


@pytest.mark.slow
@both
@pytest.mark.parametrize("style", ["racer", "brawler", "careful"])
def test_a_style_minds_where_a_rival_stands_but_not_its_cards(edition, style):
    def programs(row, cards):
        seats = robot(5, row, "west", cards), bot(2, 4, "east", style=style)
        races = (Race(edition, "", *seats, flags=[[8, 4], *FAR], game=n) for n in range(1, 9))
        return [race.said("B programs") for race in races]

    assert programs(4, "move3 left") == programs(4, "back wait") != programs(1, "back wait")


@both
def test_dropping_hopeless_lines_changes_no_game_of_a_style(edition, monkeypatch):
    rules = {"board": {"flags_ride": True, "flags": [[6, 2], [9, 9]]}}
    match = match_of({"game": f"roborally-{edition}", "style": "mixed", "rules": rules})
    pruned, fill = match.play(1, range(1, 201)).counts["traffic"], match.fill_mind

    def with_no_bound(mind):
        fill(mind)
        mind["atlas"]["at_best"] = -(2**30)

    monkeypatch.setattr(type(match), "mind_key", "no bound")
    monkeypatch.setattr(match, "fill_mind", with_no_bound)
    assert (match.play(1, range(1, 201)).counts["traffic"] == pruned).all()


def track(edition, rows, **board):
    """Where flag 1, from [1, 1], is after each register."""
    race = Race(edition, rows, robot(8, 8), flags=[[1, 1]], flags_ride=True, **board)
    ends = {frame.register: frame.marks for frame in race.frames}
    return [tuple(ends[register][0]["at"]) for register in range(1, 6)]


@both
def test_a_riding_flag_goes_at_its_belts_speed_until_it_stops_or_falls(edition):
    rows = "> >> >> v / . . . v"
    rider = Race(edition, rows, robot(1, 1))
    assert track(edition, rows) == [rider.pose(register=n)[:2] for n in range(1, 6)]
    assert track(edition, rows)[::4] == [(2, 1), (4, 3)]
    assert track(edition, "> > >", walls=[wall(2, 1, "east")]) == [(2, 1)] * 5
    assert track(edition, "> > O") == [(2, 1), (1, 1), (2, 1), (1, 1), (2, 1)]


@pytest.mark.parametrize(("rides", "flags"), [(True, [1, 0]), (False, [0, 1])])
def test_a_flag_counts_where_it_now_is(rides, flags):
    seats = robot(4, 1), robot(1, 1)
    race = Race("2016", "> > > .", *seats, flags=[[2, 1], [8, 8]], flags_ride=rides)
    assert race.each("flags", 2) == flags


@both
def test_bots_catch_a_flag_that_goes_round(edition):
    """Only a robot that gets on ahead of the flag, or cuts across, can catch it."""
    rows = "/ . > > > > v / . ^ . . . v / . ^ . . . v / . ^ < < < <"
    scenario = position(edition, rows, bot(8, 8), flags=[[2, 2]], flags_ride=True, turns=30)
    columns = match_of(scenario).play(1, range(1, 201)).columns
    assert columns["win_1"].mean() > 0.98 and columns["turns"].mean() < 3.5
