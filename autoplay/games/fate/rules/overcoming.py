"""The overcome action, its costs, and what it is used for in a conflict apart from moving."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.objective import NOWHERE
from autoplay.engine.vocabulary import CHARACTER
from autoplay.games.fate.rules.actions import LetBe, OnSelf
from autoplay.games.fate.rules.advantages import give_invokes
from autoplay.games.fate.rules.consequences import NO_SLOT, free_slot, take_consequence, take_out
from autoplay.games.fate.rules.defending import win_defense
from autoplay.games.fate.rules.invoking import ASPECT
from autoplay.games.fate.rules.overcoming_skill import overcoming_skill
from autoplay.games.fate.rules.rolling import (
    act,
    methods_that_fit,
    oppose,
    set_difficulty,
    settle_for,
)
from autoplay.games.fate.rules.stunt_effects import (
    after_success,
    hit,
    hostile_advantages,
    stunt_replaces_boost,
)
from autoplay.games.fate.state.aspects import ADVANTAGE, Aspect
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import count_work
from autoplay.games.fate.state.roll import OVERCOME, Roll
from autoplay.games.fate.state.setup import Obstacle, Task
from autoplay.games.fate.state.sheet import MILD, SEVERE, Method, Skill
from autoplay.games.fate.state.stress import bit, has

OBSTACLE: Final = "obstacle"
TASK: Final = "task"


def against(me: Character, skills: list[Skill], difficulty: i64, field: str = "") -> Roll:
    """Sets up an overcome with the best of `skills`, against a difficulty."""
    skill, bonus = overcoming_skill(me, skills, field)
    roll = act(me, OVERCOME, skill)
    roll.actor.bonus += bonus
    set_difficulty(roll, difficulty)
    return roll


def overcome(roll: Roll, may_pay: bool = True) -> bool:
    """Fate Core, "Overcome". Says whether the actor gets its way, at any cost, and still stands."""
    me, rules = roll.actor.who, roll.actor.who.rules
    rival = roll.opposition.who if roll.personal else me
    needs: i64 = 1 if rules.ties_meet_difficulty and roll.personal else 0
    shifts = settle_for(roll, needs, 1 - needs)
    me.channel = None
    if shifts > 0:
        if shifts >= rules.style and not stunt_replaces_boost(roll.actor, rival):
            me.gain_boost()
        after_success(roll.actor, rival, shifts)
    elif shifts == 0 and not tie_succeeds(me, roll):
        return False
    elif shifts < 0:
        if roll.personal and rules.overcome_is_defended:
            win_defense(roll, -shifts)
        if not (may_pay and me.standing and me.game.decide(COST, me).action is PAY):
            me.game.log_event("fail", me, None, -shifts)
            return False
    return me.standing


def tie_succeeds(me: Character, roll: Roll) -> bool:
    """Fate Core, "Overcome": a tie succeeds at a minor cost, which is paid here.

    Failing for a boost is from Fate Condensed's "Actions".
    """
    rules, rival = me.rules, roll.opposition.who
    if rules.ties_meet_difficulty and not roll.personal:
        return True
    if rules.ties_meet_difficulty or (
        rules.tie_may_fail and me.game.decide(TIED, me).action is GIVE_WAY
    ):
        me.game.log_event("tie", me, None, 0)
        me.gain_boost()
        return False
    me.game.log_event("minor cost", me, None, 0)
    if rules.minor_cost == "stress":
        hit(me, 1, me.game.setup.harm, me)
    elif rules.minor_cost == "enemy boost" and rival is not me:
        rival.gain_boost()
    return True


def _lowest_free_slot(me: Character) -> i64:
    return free_slot(me, me.game.setup.harm, MILD, SEVERE)


class PaySeriousCost(OnSelf):
    """Fate Core, "The Four Outcomes"."""

    name = "succeed at a cost"
    about = "Get your way for a serious cost: by default, a consequence for you and each helper."

    def allows(self, me: Character, target: Character) -> bool:
        if me.rules.serious_cost == "consequence":
            return _lowest_free_slot(me) != NO_SLOT
        return me.rules.serious_cost == "enemy advantage"

    def perform(self, me: Character, target: Character) -> None:
        me.game.log_event("serious cost", me, None, 0)
        if me.rules.serious_cost == "consequence":
            for each in [me, *me.effort.helpers]:
                if _lowest_free_slot(each) != NO_SLOT:
                    take_consequence(each, _lowest_free_slot(each), me.game.setup.harm, False)
        else:
            give_invokes(me, me.aspects.gain(ADVANTAGE + 1 - me.side), 1 - me.side, 1)


class AcceptFailure(LetBe):
    name = "fail"
    about = "Go without."


PAY: Final = PaySeriousCost()
COST: Final = Decision("cost", "Your overcome has failed.", [PAY], [AcceptFailure()], ("roll",))


class GiveWay(OnSelf):
    name = "fail for a boost"
    about = "Go without, and gain a boost."


class PayMinorCost(LetBe):
    name = "succeed"
    about = "Get your way at a minor cost."


GIVE_WAY: Final = GiveWay()
TIED: Final = Decision(
    "tied",
    "Your overcome ties, where that gives a choice.",
    [GIVE_WAY],
    [PayMinorCost()],
    ("roll",),
)


def _general_methods(me: Character) -> list[Method]:
    """Ours: where the fiction names no skill, any that could create an advantage will do."""
    return [method for method in me.profile.advantage_methods if method.stunt is None]


class RemoveAspect(Action[Character, Aspect]):
    """Fate Core, "Overcome"."""

    name = "overcome"
    about = "Remove an enemy's advantage from the scene or from anyone in your zone."
    aims_at = ASPECT

    def targets(self, me: Character) -> list[Aspect]:
        found = hostile_advantages(me)
        return found if found and _general_methods(me) else []

    def perform(self, me: Character, target: Aspect) -> None:
        """An enemy who is close enough to interfere opposes it."""
        method = methods_that_fit(me, _general_methods(me), me.zone)[0]
        me.game.log_event("remove", me, None, 0, target.describe_with_side())
        roll = against(me, [method.skill], me.rules.removal_difficulty)
        rival = me.game.interferer(me, method)
        if rival is not None:
            oppose(roll, rival, method.defenses, rival)
        if overcome(roll) and target in target.holder.all:
            target.holder.remove(target)
            me.game.log_event("advantage removed", me, None, 0, target.describe_with_side())


class DisableHazard(Action[Character, Character]):
    """Ours."""

    name = "disable"
    about = "Overcome the rating of a hazard in your zone, to put an end to it."
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.game.hazards if me.side == PARTY and me.can_stay_put() else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return me.beside(target) and len(me.game.setup.hazard_skills[target.name]) > 0

    def perform(self, me: Character, target: Character) -> None:
        me.stay_put()
        me.game.log_event("remove", me, None, 0, target.name)
        skills = me.game.setup.hazard_skills[target.name]
        if overcome(against(me, skills, target.profile.best_attack)):
            take_out(target)


class ClearObstacle(Action[Character, Obstacle]):
    """Fate Core, "Movement" has obstacles. The difficulty of clearing one is ours."""

    name = "clear"
    about = "Remove an obstacle at the edge of your zone, for everybody."
    aims_at = OBSTACLE

    def targets(self, me: Character) -> list[Obstacle]:
        return me.game.setup.obstacles if me.can_stay_put() else []

    def allows(self, me: Character, target: Obstacle) -> bool:
        return not has(me.game.cleared, target.index) and me.zone in target.ends

    def perform(self, me: Character, target: Obstacle) -> None:
        me.stay_put()
        me.game.log_event("remove", me, None, 0, target.name)
        difficulty = target.difficulty + me.rules.clearing_difficulty
        if overcome(against(me, target.skills, difficulty)):
            me.game.set_cleared(me.game.cleared | bit(target.index))
            me.game.log_event("done", me, None, 0, target.name)


def _is_at_hand(task: Task, me: Character) -> bool:
    is_here = task.zone == NOWHERE or task.zone == me.zone
    return me.side == PARTY and is_here and not has(me.game.tasks_done, task.index)


def tell_if_kept_from_work(me: Character) -> None:
    """Or else a reader would take its other action for a choice."""
    for task in me.game.setup.objective.tasks:
        if _is_at_hand(task, me):
            me.game.log_event("kept from work", me, None, 0)
            return


class WorkOnTask(Action[Character, Task]):
    """Fate Core, "Other Actions in a Conflict"."""

    name = "work"
    about = "Attempt one of the objective's tasks, unless you failed a defense in this exchange."
    aims_at = TASK

    def targets(self, me: Character) -> list[Task]:
        return me.game.setup.objective.tasks

    def allows(self, me: Character, target: Task) -> bool:
        return not me.failed_defense and me.can_stay_put() and _is_at_hand(target, me)

    def perform(self, me: Character, target: Task) -> None:
        me.stay_put()
        me.game.log_event("work", me, None, 0, target.name)
        if overcome(against(me, [target.skill], target.difficulty, target.field)):
            me.game.tasks_done |= bit(target.index)
            count_work(me.game.roll.actor, max(target.difficulty, 1))
            me.game.log_event("done", me, None, 0, target.name)
