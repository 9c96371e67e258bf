"""How likely each style and skill is to do as people did, found by asking the bots in their place.

A bot's go is a plan, made in one of three ways, and then its slips. Plans are sampled. How often
each way is used, and the slips, follow from the skill, and are worked out exactly.
"""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core.evaluate import Floats
from tuner.engine.match import CompiledMatch
from tuner.engine.tasks import NO_MOVE, OVER, Job
from tuner.engine.workspace import Workspace
from tuner.games.us_vs_it.bots.mind import NO_PLAN, habits
from tuner.games.us_vs_it.bots.styles import CODES
from tuner.games.us_vs_it.settings import STYLE_NAMES
from tuner.games.us_vs_it.state import BITS, MASK, Phase, TankAction

SAMPLES = 48
"""This many line-ups or plans are sampled, for each style and each way of thinking."""
FIRST_PLANS, FEW = 12, 2
"""If a style's first plans are of so few kinds, they stand for the rest. A rabble's vary."""
WAYS = ((0, 0), (1, 0), (1, 1))
"""Care and foresight: at a glance, with care, and by searching."""
UNSEEN = 0.01
"""The chance of any legal move at all, since the samples miss some and people are not bots."""


class MoveLikelihoods:
    """The chances of one game's moves under each style. Asking the bots draws on none of its
    dice."""

    def __init__(self, match: CompiledMatch, people: Collection[int], skills: Floats) -> None:
        self._match, self._people = match, people
        self._space = space = Workspace(match.game)
        space.lay_out(match.setup)
        self._crews = space.setup["crews"]
        self._crews["scripted"][list(people)], self._crews["slips"] = 0, 0
        self._slips, care, self._foresight = np.array([habits(skill) for skill in skills]).T
        self._ways = np.array([1 - care, care * (1 - self._foresight), care * self._foresight])
        self._tables = [self._sitters(style) for style in STYLE_NAMES]

    def _sitters(self, style: str) -> list[tuple[Any, np.uint64]]:
        """Draw some tables of this style, each with its luck."""
        self._crews["styles"], found = CODES[style], []
        for number in range(SAMPLES):
            self._do(Job.BEGIN, 0, number)
            found.append((self._space.mind["sitters"].copy(), self._space.state["table_luck"][0]))
        return found

    def _do(self, job: Job, seed: int = 0, game: int = 0) -> None:
        self._space.ask(job, seed, 0, game)
        self._space.run()

    def watch(self, seed: int, game: int, moves: Sequence[str]) -> Floats:
        space, found = self._space, []
        goes: list[tuple[NDArray[np.int64], Floats, list[int]]] = []
        self._do(Job.BEGIN, seed, game)
        for words in moves:
            while space.task["seat"] < 0 and space.task["seat"] != OVER:
                self._do(Job.STEP)
            seat, state = int(space.task["seat"]), space.named_state
            legal = {self._match.say(state, move): move for move in space.legal_moves()}
            move = legal[words]
            if seat in self._people and state.phase == Phase.LINING_UP:
                found.append(self._lined_up(move, len(legal)))
            elif seat in self._people and move != TankAction.LATER:
                if state.go.actions_left == space.setup["tank_actions"]:
                    goes.append((*self._plans(seat), []))
                goes[-1][2].append(move)
            space.task["move"] = move
            self._do(Job.STEP)
        found += (self._acted(*go) for go in goes)
        return np.reshape(found, (-1, len(STYLE_NAMES), len(self._slips)))

    def _asked(self, care: int, foresight: int, first: int = SAMPLES) -> NDArray[np.int64]:
        """Ask the bots, by style and sample, for their move and after it the rest of their plan."""
        space, mind, found = self._space, self._space.mind, []
        self._crews["care"], self._crews["foresight"] = care, foresight
        sitters, luck = mind["sitters"], space.state["table_luck"]
        any_order, space.setup["any_order"] = space.setup["any_order"], 0
        for tables in self._tables:
            plans: list[int] = []
            for sitters[:], luck[0] in tables:
                if len(plans) == first and len(set(plans)) <= FEW:
                    break
                sitters["slips"], mind["plan"], mind["lined_up"] = 0, NO_PLAN, 0
                space.task["move"] = NO_MOVE
                self._do(Job.CHOOSE)
                plans.append(space.task["move"] + (max(mind["plan"], 0) << BITS))
            found.append(plans * (SAMPLES // len(plans)))
        space.setup["any_order"] = any_order
        return np.array(found)

    def _lined_up(self, pose: int, squares: int) -> Floats:
        glanced, searched = ((self._asked(1, f) == pose).mean(axis=1) for f in (0, 1))
        meant = np.outer(glanced, 1 - self._foresight) + np.outer(searched, self._foresight)
        anywhere = self._slips + UNSEEN * (1 - self._slips)
        return np.asarray((1 - anywhere) * meant + anywhere / squares)

    def _plans(self, seat: int) -> tuple[NDArray[np.int64], Floats]:
        """Return the plans by way, style and sample; and the slips that are each sample's own."""
        own = [[sitters["slips"][seat] for sitters, _ in t] for t in self._tables]
        return np.array([self._asked(*way, FIRST_PLANS) for way in WAYS]), np.array(own)

    def _acted(self, plans: NDArray[np.int64], own_slips: Floats, actions: list[int]) -> Floats:
        choices = int(self._space.setup["choice_count"])
        slips = self._slips + own_slips[..., None] * (1 - self._slips)
        chance = np.ones((*plans.shape, len(self._slips)))
        for place, action in enumerate(actions):
            meant = (plans >> BITS * place & MASK == action)[..., None]
            made = meant * (1 - slips) + slips / choices * (action != TankAction.WAIT)
            chance *= (1 - UNSEEN) * made + UNSEEN / (choices + 1)
        return np.asarray(np.einsum("wtk,wk->tk", chance.mean(axis=2), self._ways))
