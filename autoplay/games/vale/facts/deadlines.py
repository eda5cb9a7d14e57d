"""How soon an objective decides the scene, whoever still stands. The estimates are ours."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.objective import NOWHERE
from autoplay.engine.zones import FAR
from autoplay.games.vale.facts.odds import chance_to_pass
from autoplay.games.vale.rules.checks import modifier_for
from autoplay.games.vale.rules.fight import Fight
from autoplay.games.vale.rules.numen import most_to_burn
from autoplay.games.vale.rules.objectives import tasks_left
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.setup import Task

NO_END: Final = 999.0


def task_chance(me: Character, task: Task) -> float:
    """With all that it can burn."""
    needed = task.check.difficulty - modifier_for(me, task.check) - most_to_burn(me)
    return chance_to_pass(me, needed)


def share_of_work(me: Character) -> float:
    """Its chance at the tasks that are left, on average."""
    tasks = tasks_left(me)
    return sum([task_chance(me, task) for task in tasks]) / len(tasks) if tasks else 0.0


def rounds_of_work(game: Fight) -> float:
    """For the tasks that are left and the way to the zone to reach, if all hands turn to them."""
    objective = game.setup.objective
    hands = [each for each in game.party.members if each.status == STANDING]
    rounds = 0.0
    walk: i64 = 0
    for task in objective.tasks:
        if not game.tasks_done & task.bit:
            passes = 0.0
            nearest: i64 = FAR if task.zone != NOWHERE else 0
            for me in hands:
                passes += task_chance(me, task)
                if task.zone != NOWHERE:
                    nearest = min(nearest, me.route_to(task.zone).distance)
            if task.zone != NOWHERE and objective.reach != NOWHERE:
                nearest += game.routes.between(task.zone, objective.reach).distance
            rounds += 1.0 / min(max(passes, 1.0 / NO_END), 1.0)
            walk = max(walk, nearest)
    for me in hands:
        if objective.must_reach(me):
            walk = max(walk, me.route_to(objective.reach).distance)
    return rounds + float(walk)


def rounds_to_decide(game: Fight) -> float:
    """This one included."""
    objective = game.setup.objective
    rounds = NO_END
    if objective.given and not objective.take_out:
        rounds = max(rounds_of_work(game), float(objective.hold_out - game.rounds + 1))
    clock = min(objective.rounds_to_deadline(game), objective.rounds_to_last(game))
    return max(min(rounds, float(clock)), 1.0)
