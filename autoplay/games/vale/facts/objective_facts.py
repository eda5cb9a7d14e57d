"""What a strategy may know about the objective and its tasks."""

# Compiled by mypyc.

from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import FOES, STANDING
from autoplay.engine.objective import NO_LIMIT
from autoplay.engine.vocabulary import Fact, Subject, facts_of
from autoplay.games.vale.facts.deadlines import rounds_of_work, task_chance
from autoplay.games.vale.facts.forecasts import forecast_for
from autoplay.games.vale.facts.odds import percent
from autoplay.games.vale.rules.checks import modifier_for
from autoplay.games.vale.rules.objectives import destination, tasks_left
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.dice import AVERAGE_ROLL
from autoplay.games.vale.state.setup import Task


class GoalFact(Fact[Character, Character]):
    def is_fixed(self, me: Character) -> bool:
        objective = me.game.setup.objective
        return not objective.given and objective.within == 0 and me.game.script is None


class GoalDistance(GoalFact):
    about = "Zones to where `press on` leads you."

    def read(self, me: Character, it: Character) -> i64:
        return me.route_to(destination(me)).distance


class GoalRunner(GoalFact):
    about = "You must reach the objective's zone."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.setup.objective.must_reach(me)


class GoalTasks(GoalFact):
    about = "The tasks that your side has yet to do."

    def read(self, me: Character, it: Character) -> i64:
        return len(tasks_left(me))


class GoalAbler(GoalFact):
    about = "The fewest allies who are free, and better than you, at a task that is left."

    def read(self, me: Character, it: Character) -> i64:
        return min([_abler(me, task) for task in tasks_left(me)], default=0)


class GoalHoldOut(GoalFact):
    about = "Rounds for which the party must still hold out, this one included."

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        rounds = objective.rounds_to_last(me.game)
        if rounds < NO_LIMIT:
            return rounds
        return max(objective.hold_out - me.game.rounds + 1, 0) if objective.hold_out else i64(0)


class GoalRoundsLeft(GoalFact):
    about = "Rounds until the deadline, this one included; 999 if there is none."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.setup.objective.rounds_to_deadline(me.game)


class GoalShortcut(GoalFact):
    about = "Rounds to beat the foes, in percent of those for the tasks and the walk; 0 if none."

    def read(self, me: Character, it: Character) -> i64:
        work = rounds_of_work(me.game)
        return percent(forecast_for(me).appraisal.lasts[FOES] / work) if work else i64(0)


def _abler(me: Character, task: Task) -> int:
    """Each earlier task takes the best who is still free. Equals go by name."""
    free: list[Character] = [ally for ally in me.team.by_name() if ally.status == STANDING]
    for each in tasks_left(me):
        ranked = _best_first(free, each)
        if each is task:
            return ranked.index(me) if me in ranked else max(len(ranked), 1)
        free = [ally for ally in free if ally is not ranked[0]]
    return 0


def _best_first(hands: list[Character], task: Task) -> list[Character]:
    return sorted(hands, key=lambda hand: -modifier_for(hand, task.check))


class IsObjective(Fact[Character, Character]):
    about = "The objective names it: a foe to take out, or one who must reach the zone."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        return it.index in objective.take_out or it.index in objective.runners


class IsWorker(Fact[Character, Character]):
    about = "It stands where a task is left, and is the best of its side who is free for it."

    def read(self, me: Character, it: Character) -> i64:
        at_hand = [task for task in tasks_left(it) if task.can_be_done_in(it.zone)]
        return any(_abler(it, task) == 0 for task in at_hand)


class TaskFact(Fact[Character, Task]):
    pass


class TaskEdge(TaskFact):
    about = "Your total on an average roll, less its difficulty."

    def read(self, me: Character, it: Task) -> i64:
        return AVERAGE_ROLL + modifier_for(me, it.check) - it.check.difficulty


class TaskPassChance(TaskFact):
    about = "Your percent chance of doing it, with all that you can burn."

    def read(self, me: Character, it: Task) -> i64:
        return percent(task_chance(me, it))


class TaskAbler(TaskFact):
    about = "Allies who are better at it than you, less those whom earlier tasks need."

    def read(self, me: Character, it: Task) -> i64:
        return _abler(me, it)


GOAL_FACTS: Final = facts_of(GoalFact)
OF_CHARACTERS: Final[dict[str, Fact[Any, Any]]] = {"objective": IsObjective(), "worker": IsWorker()}
TASKS: Final = Subject(facts_of(TaskFact), {"easiest": "highest edge"})
