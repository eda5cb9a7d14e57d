"""Going for an objective: its tasks, and the way to its zones. All of it is ours."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action
from autoplay.engine.game import WORK_UNIT
from autoplay.engine.objective import NOWHERE
from autoplay.games.vale.rules.actions import OnSelf
from autoplay.games.vale.rules.checks import attempt
from autoplay.games.vale.rules.moving import declare_move
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import WORK, WORKING
from autoplay.games.vale.state.setup import Task

TASK: Final = "task"
TASK_STAKE: Final = 300  # in `check.worth` and `work`, a task counts as this many tenths of HEALTH


def tasks_left(me: Character) -> list[Task]:
    tasks = me.game.setup.objective.tasks if me.side == PARTY else []
    return [task for task in tasks if not me.game.tasks_done & task.bit]


def destination(me: Character) -> i64:
    """The zone of the nearest task that is left, or else the one to reach, or else its own."""
    objective = me.game.setup.objective
    zones = [me.zone if task.zone == NOWHERE else task.zone for task in tasks_left(me)]
    if zones:
        return min(zones, key=lambda zone: me.route_to(zone).distance)
    return objective.reach if objective.must_reach(me) else me.zone


def work(me: Character) -> None:
    """After the round's hits. One whom they felled, held or threw elsewhere makes no check."""
    game = me.game
    if me.intent.kind == WORK:
        task = game.setup.objective.tasks[me.intent.aim]
        if WORK_ON_TASK.allows(me, task):
            done = attempt(me, task.check, TASK_STAKE)
            if done:
                game.tasks_done |= task.bit
                me.work += TASK_STAKE * WORK_UNIT // 10
            game.log_event("succeeds" if done else "fails", me, None, 0)


class WorkOnTask(Action[Character, Task]):
    name = "work"
    about = "Only defend yourself, and then make the check for one of the objective's tasks."
    aims_at = TASK

    def targets(self, me: Character) -> list[Task]:
        return me.game.setup.objective.tasks

    def allows(self, me: Character, target: Task) -> bool:
        left = not me.game.tasks_done & target.bit
        return me.side == PARTY and left and target.can_be_done_in(me.zone) and me.can_attack()

    def perform(self, me: Character, target: Task) -> None:
        me.intent.kind, me.intent.aim = WORK, target.index
        me.schedule(WORKING)
        me.game.log_event("means to work", me, None, 0, target.name)


class PressOn(OnSelf):
    name = "press on"
    about = "Move one zone toward the nearest task that is left, or else the zone to reach."

    def allows(self, me: Character, target: Character) -> bool:
        return me.effects.held == 0 and destination(me) != me.zone

    def perform(self, me: Character, target: Character) -> None:
        zones = me.game.setup.zones
        declare_move(me, zones[zones[me.zone].toward[destination(me)]])


WORK_ON_TASK: Final = WorkOnTask()
