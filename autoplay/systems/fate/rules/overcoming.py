"""The overcome action, its costs, and what it is used for in a conflict apart from moving."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.game import PARTY
from autoplay.systems.fate.rules.actions import OnSelf
from autoplay.systems.fate.rules.advantages import give_invokes
from autoplay.systems.fate.rules.harm import hit, lowest_free_slot, take_consequence
from autoplay.systems.fate.rules.invoking import ASPECT
from autoplay.systems.fate.rules.rolling import act, oppose, set_difficulty, settle
from autoplay.systems.fate.state.aspects import ADVANTAGE, Aspect
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import OVERCOME, Roll
from autoplay.systems.fate.state.setup import NOWHERE, Obstacle, Task
from autoplay.systems.fate.state.sheet import Skill
from autoplay.systems.fate.state.stress import bit, has

OBSTACLE: Final = "obstacle"
TASK: Final = "task"


def against(me: Character, skill: Skill, difficulty: i64) -> Roll:
    roll = act(me, OVERCOME, skill)
    set_difficulty(roll, difficulty)
    return roll


def overcome(roll: Roll, may_pay: bool = True) -> bool:
    """Whether the actor gets its way, at whatever cost, and is still there to enjoy it."""
    me = roll.actor.who
    shifts = settle(roll)
    if shifts >= me.rules.style:
        me.gain_boost()
    elif shifts == 0:
        _pay_minor_cost(me, roll)
    elif shifts < 0 and not (may_pay and me.game.decide(COST, me) is PAY):
        me.game.tell("fail", me, None, -shifts)
        return False
    return me.standing


def _pay_minor_cost(me: Character, roll: Roll) -> None:
    me.game.tell("minor cost", me, None, 0)
    rival = roll.opposition.who
    if me.rules.minor_cost == "stress":
        hit(me, 1, me.game.setup.harm, me)
    elif me.rules.minor_cost == "enemy boost" and rival is not me:
        rival.gain_boost()


class PaySeriousCost(OnSelf):
    name = "succeed at a cost"
    about = "Get your way for a serious cost: by default, your lowest free consequence."

    def allows(self, me: Character, target: Character) -> bool:
        if me.rules.serious_cost == "consequence":
            return lowest_free_slot(me) >= 0
        return me.rules.serious_cost == "enemy advantage"

    def perform(self, me: Character, target: Character) -> None:
        me.game.tell("serious cost", me, None, 0)
        if me.rules.serious_cost == "consequence":
            take_consequence(me, lowest_free_slot(me))
        else:
            give_invokes(me, me.aspects.gain(ADVANTAGE + 1 - me.side), 1 - me.side, 1)


class AcceptFailure(OnSelf):
    name = "fail"
    about = "Go without."


PAY: Final = PaySeriousCost()
COST: Final = Decision("cost", "Your overcome has failed.", [PAY], [AcceptFailure()], ("roll",))


class RemoveAspect(Action[Character, Aspect]):
    name = "overcome"
    about = "Remove an enemy's advantage from the scene or from anyone in your zone."
    aims_at = ASPECT

    def targets(self, me: Character) -> list[Aspect]:
        if not me.profile.ploys:
            return []
        holders = [me.aspects, me.game.scene_aspects]
        holders += [other.aspects for other in me.game.characters if me.beside(other)]
        hostile = 1 - me.side
        return [each for holder in holders for each in holder.all if each.is_advantage_for(hostile)]

    def perform(self, me: Character, target: Aspect) -> None:
        """An enemy who is close enough to interfere opposes it."""
        method = me.profile.ploys[0]
        me.game.tell("remove", me, None, 0, target.describe())
        roll = against(me, method.skill, me.rules.removal_difficulty)
        for enemy in me.enemy.members:
            if me.beside(enemy):
                oppose(roll, enemy, method.defenses)
                break
        if overcome(roll):
            target.holder.remove(target)
            me.game.tell("done", me, None, 0, target.describe())


class ClearObstacle(Action[Character, Obstacle]):
    name = "clear"
    about = "Remove an obstacle at the edge of your zone, for everybody."
    aims_at = OBSTACLE

    def targets(self, me: Character) -> list[Obstacle]:
        return me.game.setup.obstacles

    def allows(self, me: Character, target: Obstacle) -> bool:
        return not has(me.game.cleared, target.index) and me.zone in target.ends

    def perform(self, me: Character, target: Obstacle) -> None:
        me.game.tell("remove", me, None, 0, target.name)
        difficulty = target.difficulty + me.rules.clearing_difficulty
        if overcome(against(me, me.best_of(target.skills), difficulty)):
            me.game.set_cleared(me.game.cleared | bit(target.index))
            me.game.tell("done", me, None, 0, target.name)


class WorkOnTask(Action[Character, Task]):
    name = "work"
    about = "Attempt one of the objective's tasks, unless you failed a defense in this exchange."
    aims_at = TASK

    def targets(self, me: Character) -> list[Task]:
        return me.game.setup.objective.tasks

    def allows(self, me: Character, target: Task) -> bool:
        free_to_work = me.side == PARTY and not me.failed_defense
        at_hand = target.zone == NOWHERE or target.zone == me.zone
        return free_to_work and at_hand and not has(me.game.tasks_done, target.index)

    def perform(self, me: Character, target: Task) -> None:
        me.game.tell("work", me, None, 0, target.name)
        if overcome(against(me, target.skill, target.difficulty)):
            me.game.tasks_done |= bit(target.index)
            me.game.tell("done", me, None, 0, target.name)
