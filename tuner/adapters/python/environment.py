"""A PettingZoo environment as a class game.

Nothing says what an environment hides, so it cannot be dealt afresh and the search never plays it.
The learner sees each seat's own observation, and nothing else.
"""

import contextlib
import inspect
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

import numpy as np

from tuner.adapters.learner.survey import LONGEST_OBSERVATION, MOST_MOVES

PLAYERS = "num_players"
"""The keyword by which an environment takes its number of agents."""
_DRAWING = ("render", "screen")


def is_environment(found: Any) -> bool:
    """Tell whether a thing is an environment's class, without importing PettingZoo."""
    kinds = found.__mro__[1:] if inspect.isclass(found) else ()
    bases = {kind.__name__ for kind in kinds if kind.__module__.startswith("pettingzoo.")}
    return bool(bases & {"AECEnv", "ParallelEnv"})


class _Run:
    """An environment in play. A copy is made by playing its actions again."""

    def __init__(self, make: Callable[[], Any], seed: int) -> None:
        self._make, self._seed, self._actions = make, seed, list[int]()
        self.env = make()
        self.env.reset(seed=seed)
        self.agents = list(self.env.possible_agents)
        self.scores = [0.0] * len(self.agents)
        self._pass_the_dead()

    def step(self, action: int) -> None:
        self._actions.append(action)
        self.env.step(action)
        for agent, reward in self.env.rewards.items():
            self.scores[self.agents.index(agent)] += float(reward)
        self._pass_the_dead()

    def _pass_the_dead(self) -> None:
        env = self.env
        while self._is_out(env.agent_selection) and not self.is_over:
            env.step(None)

    def _is_out(self, agent: Any) -> bool:
        return bool(self.env.terminations.get(agent, True) or self.env.truncations.get(agent))

    @property
    def is_over(self) -> bool:
        return all(map(self._is_out, self.env.agents))

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Run":
        twin = _Run(self._make, self._seed)
        for action in self._actions:
            twin.step(action)
        return twin


class Environment:
    """The base of an environment's game class."""

    __slots__ = ("__run",)  # A name that no survey of a game's attributes looks into.

    players: ClassVar[int | range]
    make: ClassVar[Callable[..., Any]]
    obstacle: ClassVar[str]
    """Why the learner cannot play it, if so."""

    def __init__(self, rng: Random, players: int, **settings: Any) -> None:
        settings |= {PLAYERS: players} if isinstance(self.players, range) else {}
        self.__run = run = _Run(lambda: type(self).make(**settings), rng.getrandbits(31))
        if len(run.agents) != players:
            raise ValueError(f"it has {len(run.agents)} agents with these rules, and not {players}")

    def whose_turn(self) -> int | None:
        run = self.__run
        return None if run.is_over else run.agents.index(run.env.agent_selection)

    def legal_moves(self) -> list[int]:
        env = self.__run.env
        seen, space = env.observe(agent := env.agent_selection), env.action_space(agent)
        mask = (seen if isinstance(seen, dict) else {}).get("action_mask")
        mask = env.infos[agent].get("action_mask") if mask is None else mask
        places = range(space.n) if mask is None else np.flatnonzero(mask)
        return [int(space.start + place) for place in places]

    def play(self, move: int) -> None:
        self.__run.step(move)

    def scores(self) -> list[float]:
        return self.__run.scores

    def features(self, seat: int) -> list[float]:
        from gymnasium.spaces import flatten

        env, agent = self.__run.env, self.__run.agents[seat]
        found: list[float] = flatten(env.observation_space(agent), env.observe(agent)).tolist()
        return found

    def view(self, seat: int) -> str:
        env, agent = self.__run.env, self.__run.agents[seat]
        seen = env.observe(agent) if agent in env.agents else ""
        seen = seen.get("observation", seen) if isinstance(seen, dict) else seen
        return _drawn(seen) if isinstance(seen, np.ndarray) and seen.ndim == 3 else str(seen)


def _drawn(planes: Any) -> str:
    """Draw a board, whose planes come last. Two that mark different squares share one grid."""
    if planes.shape[2] != 2 or planes.min() < 0 or planes.sum(axis=2).max() > 1:
        return str(np.moveaxis(planes, -1, 0))
    rows = (" ".join("●" if own else "○" if other else "·" for own, other in row) for row in planes)
    return "\n".join([" ".join(str(n % 10) for n in range(planes.shape[1])), *rows])


@lru_cache(maxsize=32)
def as_game(kind: type) -> type[Environment]:
    """Make the game class of an environment's class. Raises ValueError."""
    from gymnasium.spaces import Discrete, flatdim
    from pettingzoo import ParallelEnv
    from pettingzoo.utils.conversions import parallel_to_aec

    def make(**settings: Any) -> Any:
        return (
            parallel_to_aec(kind(**settings)) if issubclass(kind, ParallelEnv) else kind(**settings)
        )

    own = inspect.signature(kind).parameters
    usual = make()
    actions = [usual.action_space(agent) for agent in usual.possible_agents]
    if not all(isinstance(space, Discrete) for space in actions):
        raise ValueError("its actions are not a numbered list, as a `Discrete` space's are")
    sizes = {flatdim(usual.observation_space(agent)) for agent in usual.possible_agents}
    obstacles = {
        f"it has over {MOST_MOVES} distinct moves": max(n.n for n in actions) > MOST_MOVES,
        "its observations are too large": max(sizes) > LONGEST_OBSERVATION,
        "its agents' observations differ in size": len(sizes) > 1,
    }
    with contextlib.suppress(Exception):
        usual.close()
    count, keyword = len(actions), inspect.Parameter.KEYWORD_ONLY
    settings = [
        inspect.Parameter(name, keyword, default=each.default)
        for name, each in own.items()
        if type(each.default) in (bool, int, float, str)
        and name not in (PLAYERS, "players", "seats", "rng")
        and not name.startswith(_DRAWING)
    ]
    given = [
        inspect.Parameter("rng", keyword),
        inspect.Parameter("players", keyword, default=count),
    ]
    members = {
        "__slots__": (),
        "__module__": kind.__module__,
        "__doc__": kind.__doc__ or "",
        "__signature__": inspect.Signature([*given, *settings]),
        "players": range(min(count, 2), 9) if PLAYERS in own else count,
        "make": staticmethod(make),
        "obstacle": next((cause for cause, holds in obstacles.items() if holds), ""),
    }
    members |= {n: getattr(kind, n) for n in ("training_games", "aim") if hasattr(kind, n)}
    return type(kind.__name__, (Environment,), members)
