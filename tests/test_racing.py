"""The one race, with entrants whose order is known."""

from tuner.studies.racing import Heat, race


def raced(entrants, heats, budget, **more):
    played = []

    def play(field, games):
        played.append((len(field), games))
        return sorted((each for each in field if each is not None), reverse=True)

    return race(entrants, heats, budget, play, **more), played


def test_each_heat_takes_the_best_so_far_and_its_share_of_the_games():
    ranked, played = raced([3, 8, None, 1, 5, 2], [Heat(6, 2), Heat(3), Heat(2)], 240)
    assert ranked == [8, 5, 3, 2, 1]
    assert played == [(6, 20), (3, 20), (2, 30)]


def test_a_race_ends_once_only_one_is_in_doubt():
    ranked, played = raced([1, 2, 3], [Heat(3)] * 3, 90, in_doubt=lambda ranked: ranked[:1])
    assert (ranked, played) == ([3, 2, 1], [(3, 10)])


def test_one_that_lasts_longer_ranks_higher():
    ranked, played = raced([1, 2, 3, 4], [Heat(4)] * 2, 80, in_doubt=lambda ranked: ranked[::2])
    assert (ranked, played) == ([4, 2, 3, 1], [(4, 10), (2, 20)])
