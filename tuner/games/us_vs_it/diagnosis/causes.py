"""What the counts of a robot's steps say of it, in sentences."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tuner.core.diagnosis import Evidence
from tuner.core.errors import listed
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.checks import robot_start
from tuner.games.us_vs_it.settings import Rules

OFTEN = 0.2
"""Of its turns, or of its actions: enough to be worth a sentence."""
MOST_NAMED = 3
_MISSES = "hurts no tank"
_IN_VAIN = {"mine": "finds a mine there already", "repair": "has nothing to repair"}


def _share(part: float, whole: float) -> str:
    """Write a share, never rounded to none or to all."""
    share = part / whole
    return "over 99%" if 0.99 < share < 1 else "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def _numbered(steps: Sequence[int]) -> str:
    return f"step{'s' * (len(steps) > 1)} {listed([str(n + 1) for n in steps], 'and')}"


class Record:
    """One robot's steps, and what came of each in some games. Steps count from 0."""

    def __init__(self, rules: Rules, knobs: Mapping[str, float], evidence: Evidence) -> None:
        self.rules, self.robot, self.knobs = rules, rules.robot, knobs
        self._games, self._means, counts = evidence.games, evidence.means, evidence.counts
        sheet = view.sheet(rules.robot, knobs)
        self._plain, self._formal, self._blocks = sheet.plain, sheet.steps, counts["blocks"]
        self.reached, self.fired = counts["steps_reached"], counts["steps_fired"]
        self.actions, self.missed = counts["steps_actions"], counts["steps_missed"]
        self.blocked, self.unturned = counts["steps_blocked"], counts["steps_unturned"]
        self.cut_off = counts["steps_cut_off"]
        self.moves = self.doing("move")
        killed = self._means["last_row"] + self._means["died_early"]
        self._turns = self._games * (self._means["turns"] - killed * (rules.first == "tanks"))
        self._turns = max(round(self._turns), int(self.cut_off.max(initial=1)))

    def doing(self, action: str) -> list[int]:
        steps = enumerate(self.robot.program)
        return [n for n, step in steps if any(each.action == action for each in step.clauses)]

    def named(self, step: int) -> str:
        return f"step {step + 1} (“{self._plain[step].removesuffix('.')}”)"

    @property
    def starved(self) -> bool:
        return bool(self.moves) and self.cut_off[self.moves[0]] >= OFTEN * self._turns

    @property
    def erratic(self) -> bool:
        return min(self._means["escaped"], self._means["died_early"]) >= OFTEN

    def flaws(self) -> Iterator[str]:
        """Say what holds the robot back, other than being too weak."""
        if not self.moves:
            yield f"No step moves it, so it never leaves row {robot_start(self.rules)[1]}."
        elif self.starved:
            yield self._starving()
        elif not (self.fired + self.blocked)[self.moves].any() and self.reached.any():
            yield "It never moves: the condition of a move never holds."
        yield from self._blocking()
        program = enumerate(self.robot.program)
        turns = [n for n, step in program if all(clause.turns for clause in step.clauses)]
        if not self.starved and self.actions[turns].sum() > 2 * OFTEN * self.actions.sum():
            share = _share(self.actions[turns].sum(), self.actions.sum())
            yield f"It spends {share} of its actions on turning, in {_numbered(turns)}."

    def _starving(self) -> str:
        first = self.moves[0]
        share = _share(self.cut_off[first], self._turns)
        if not (spenders := sorted(self._busiest(range(first), MOST_NAMED + 1))):
            return f"It has no actions in {share} of its turns, so it cannot move."
        on_a_hit = [n for n in spenders if "damage_last_turn >" in self._formal[n]]
        flinches = self.actions[on_a_hit].sum() >= self.cut_off[first]
        opening = "It flinches when it is hit, and in" if flinches else "In"
        mostly = "mostly " * bool(self.actions[spenders].sum() < self.actions[:first].sum())
        return (
            f"{opening} {share} of its turns its actions are used up before any move. "
            f"They go {mostly}on {listed([self.named(n) for n in spenders], 'and')}. "
            f"Its first move is step {first + 1}."
        )

    def _busiest(self, steps: Sequence[int], most: int = MOST_NAMED) -> list[int]:
        used = [n for n in steps if self.actions[n]]
        return sorted(used, key=lambda n: -self.actions[n])[:most]

    def _blocking(self) -> Iterator[str]:
        blocks, (width, height) = self._blocks, self.rules.board.size
        walls = {wall: blocks[wall[1], wall[0]] for wall in sorted(self.rules.board.walls)}
        inside = blocks[1 : height + 1, 1 : width + 1].sum()
        found = {
            "It walks into the edge of the board, which stops": blocks.sum() - inside,
            "Tanks stand in its way, and stop": inside - sum(walls.values()),
        }
        for wall in sorted(walls, key=lambda wall: -walls[wall])[:2]:
            verb = "is stuck behind" if walls[wall] >= 2 * self._games else "runs into"
            found[f"It {verb} the block at {list(wall)}, which stops"] = walls[wall]
        # A few games that run on to the turn limit could account for many blocked moves.
        stalled = self._means["timeout"] * (self._means["timeout"] < OFTEN)
        rare = stalled * self._games * self.rules.max_turns * len(self.moves)
        for said, times in sorted(found.items(), key=lambda each: -each[1]):
            if times - rare >= max(OFTEN * self._turns, self._games):
                yield f"{said} it {times / self._games:.1f} times a game."

    def too_slow(self) -> str:
        row, turns = self._means["final_row"], self._means["turns"]
        return (
            f"On average it lasts {turns:.1f} turns, and gets from row "
            f"{robot_start(self.rules)[1]} to row {row:.1f} of {self.rules.board.size[1]}."
        )

    def too_strong(self) -> str:
        # Only a robot that is not destroyed has any hit points left.
        left = self._means["robot_hp"] / (self._means["escaped"] + self._means["timeout"])
        return (
            f"When it survives, it still has {left:.1f} of its {self.robot.hp:,} hit points on "
            f"average. A game takes {self._means['turns']:.1f} turns."
        )

    def spending(self, strong: bool) -> Iterator[str]:
        total, steps = self.actions.sum(), range(len(self.actions))
        if not total:
            return
        if (strong or not self.starved) and np.count_nonzero(self.actions) > 1:
            said = [
                f"{self.named(n)} {_share(self.actions[n], total)}" for n in self._busiest(steps)
            ]
            said[0] = said[0].replace("”) ", "”) uses ", 1)
            yield f"Of its actions, {listed(said, 'and')}."
        wasted = np.minimum(self.missed, self.actions)
        wasteful = [n for n in steps if wasted[n] >= OFTEN / 2 * total and not strong]
        for step in sorted(self._busiest(wasteful)):
            ways = {_IN_VAIN.get(c.action, _MISSES) for c in self.robot.program[step].clauses}
            way = "achieves nothing" if len(ways) > 1 else ways.pop()
            share = _share(self.missed[step], self.fired[step])
            yield f"Step {step + 1} {way} {share} of the times that it fires."

    def never_fired(self) -> Iterator[str]:
        why: dict[str, list[int]] = {}
        for step in map(int, np.flatnonzero(self.fired == 0)):
            if not self.reached[step]:
                reason = (
                    "no action is left by then" if self.cut_off[step] else "the game is over first"
                )
            elif self.blocked[step]:
                reason = "the way is always blocked"
            elif self.unturned[step]:
                reason = "there is never anything new to turn to or aim at"
            else:
                reason = "the condition never holds" + " while an action is left" * bool(
                    self.cut_off[step]
                )
            why.setdefault(reason, []).append(step)
        for reason, steps in why.items():
            who = _numbered(steps) if steps[1:] else self.named(steps[0])
            yield f"S{who[1:]} never fire{'s' * (not steps[1:])} in these games: {reason}."
