"""Who played, in sentences."""

from collections.abc import Iterator

from tuner.core.errors import listed
from tuner.core.setting_types import SKILLS
from tuner.reporting import words
from tuner.results.bots import Bots, Bout, Exploit


def sentences(bots: Bots) -> Iterator[str]:
    trained = ""
    if bots.games_trained:
        rules = "each set of rules" if bots.rules > 1 else "these rules"
        trained = f", after about {round(bots.games_trained, -2):,} games of practice for {rules}"
    others = f", and so did the {listed(bots.others, 'and')}" if bots.others else ""
    yield f"The {bots.bot} played{trained}{others}. {bots.reason}".strip()
    if bots.bouts:
        yield _bouts(bots)
    if bots.exploit:
        yield _exploit(bots.exploit)
    if bots.trainings > 1:
        yield (
            f"It was trained {bots.trainings} times over, and each training played its share of "
            "the games. The likely ranges allow for how their styles differ."
        )


def _bouts(bots: Bots) -> str:
    skill = next((name for name, level in SKILLS.items() if level == bots.skill), None)
    opening = f"At {skill} skill" if skill else f"At skill {bots.skill:g}"
    opening += ", on one of those sets of rules," if bots.rules > 1 and bots.games_trained else ""
    opening += ", at one of the points," if bots.rules > 1 and not bots.games_trained else ""
    first, games = bots.bouts[0], words.count(bots.bouts[0].games, "game")
    if bots.shared == "won":
        theirs = (f"{_rival(b)} {b.theirs.mean:.0%}" for b in bots.bouts if b.theirs)
        return (
            f"{opening} {listed([f'it wins {first.ours.mean:.0%}', *theirs], 'and')}, in {games}."
        )
    if first.theirs is not None and bots.shared is None:
        pairs = (
            f"{b.ours.mean:.3g} to {b.theirs.mean:.3g} against {_rival(b)}"
            for b in bots.bouts
            if b.theirs
        )
        return f"{opening} it scores {listed(pairs, 'and')}, on average over {games}."
    if first.theirs is not None:
        theirs = (f"{_rival(b)} {b.theirs.mean:.3g}" for b in bots.bouts if b.theirs)
        scores = listed([f"it scores {first.ours.mean:.3g}", *theirs], "and")
        return f"{opening} {scores}, on average over {games}."
    shares = listed((f"{b.ours.mean:.0%} against {_rival(b)}" for b in bots.bouts), "and")
    even = f", where an even share is {1 / bots.seats:.0%}" if bots.seats > 2 else ""
    return f"{opening} it wins {shares} ({games} each, with draws split{even})."


def _rival(bout: Bout) -> str:
    return "random play" if bout.rival is None else f"`{bout.rival}`"


def _exploit(found: Exploit) -> str:
    gain, unit = found.gain, words.NUMBER if found.in_score else words.SHARE
    mean, low, high = (words.number(n, unit, gain.margin) for n in (gain.mean, gain.low, gain.high))
    rival = f"A rival that practised against our expert for {round(found.practice, -2):,} games"
    if not (gain.low or 0) > 0:
        most = (
            f"scores at most {high} more a game"
            if found.in_score
            else f"wins at most {high} points more often"
        )
        shown = f"{rival} gained nothing that shows"
        return f"{shown}: it {most} than the expert would." if (gain.high or 0) > 0 else f"{shown}."
    more = f"scores {mean} more a game" if found.in_score else f"wins {mean} points more often"
    return (
        f"{rival} {more} than the expert would (likely {low} to {high}). A player who learns our "
        "bot's habits could gain as much, so do not act on a smaller gap between the seats."
    )
