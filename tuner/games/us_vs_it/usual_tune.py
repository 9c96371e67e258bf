"""What `tune` does with a robot, wherever the scenario does not say."""

from collections.abc import Collection
from typing import Any

from tuner.core.variation import UsualTune
from tuner.games.us_vs_it.program.vocabulary import usual_actions
from tuner.games.us_vs_it.settings import MAX_POINTS, Rules


def usual_tune(rules: Rules, metrics: Collection[str]) -> UsualTune:
    """The search for a goal on these metrics. No weapon need do more than destroy a tank."""
    robot, damage = rules.robot, f"0..{rules.tanks.hp}"
    lays_mines = any(c.action == "mine" for step in robot.program for c in step.clauses)
    # A hunter needs shields to outlive three tanks. For any other goal they only lead to a robot
    # that keeps to a timetable, which one well-placed ambush beats every time.
    shielded = {"actions": list(dict.fromkeys([*usual_actions(robot), "shield"]))}
    vary: dict[str, Any] = {
        "program": shielded if "hollywood" in metrics else "any",
        "hp": f"1..{min(max(20, 3 * robot.hp // 2), MAX_POINTS)}",
        "max_actions": "2..10",
        **({"laser": damage} if robot.laser else {}),
        "fist": damage,
        **({"mine.explodes": "any"} if lays_mines else {}),
    }
    return UsualTune(
        vary={f"rules.robot.{key}": values for key, values in vary.items()},
        maximize="brink",
        skills=("novice", "casual", "expert"),
        budget=4_500_000,
        require=("turns >= 4", "escaped >= 0.1", "idle <= 0.1", "staged <= 0.1"),
        every=("idle <= 0.25", "staged <= 0.25"),
    )
