"""Creating an advantage: a new aspect, or free invokes on one that is already there."""

from mypy_extensions import i64

from autoplay.engine.decisions import Action
from autoplay.systems.fate.rules.actions import OnAlly, OnEnemy
from autoplay.systems.fate.rules.defending import defend, lose_defense
from autoplay.systems.fate.rules.invoking import ASPECT, serves
from autoplay.systems.fate.rules.rolling import act, choose_method, set_difficulty, settle
from autoplay.systems.fate.state.aspects import ADVANTAGE, Aspect, Aspects
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import CREATE_ADVANTAGE


def _roll(me: Character, holder: Aspects) -> i64:
    """An enemy defends against it. Anything else is a matter of difficulty."""
    target = holder.bearer
    if target is None or target.side == me.side:
        roll = act(me, CREATE_ADVANTAGE, me.profile.ploys[0].skill)
        set_difficulty(roll, me.rules.advantage_difficulty)
        return settle(roll)
    method = choose_method(me, me.profile.ploys, target)
    roll = act(me, CREATE_ADVANTAGE, method.skill)
    defend(roll, target, method, True)
    shifts = settle(roll)
    if shifts > 0:
        lose_defense(target)
    elif shifts <= -me.rules.style:
        target.gain_boost()
    return shifts


def _earn(me: Character, aspect: Aspect, shifts: i64) -> None:
    invokes = me.rules.style_invokes if shifts >= me.rules.style else me.rules.advantage_invokes
    me.advantages_left -= 1
    give_invokes(me, aspect, me.side, invokes)


def give_invokes(me: Character, aspect: Aspect, side: i64, invokes: i64) -> None:
    aspect.grant(side, invokes)
    if me.game.log is not None:
        kind = "free invokes" if side == me.side else "backfire"
        me.game.tell(kind, me, None, invokes, aspect.describe())


def create_aspect(me: Character, holder: Aspects) -> None:
    me.game.tell("create advantage", me, holder.bearer, 0, holder.place)
    shifts = _roll(me, holder)
    if shifts > 0:
        _earn(me, holder.gain(ADVANTAGE + me.side), shifts)
    elif shifts == 0:
        me.gain_boost()
    elif me.rules.failed_advantage_backfires:
        give_invokes(me, holder.gain(ADVANTAGE + 1 - me.side), 1 - me.side, 1)
    else:
        me.game.tell("fail", me, None, -shifts)


def exploit_aspect(me: Character, aspect: Aspect) -> None:
    if me.game.log is not None:
        me.game.tell("exploit", me, aspect.holder.bearer, 0, aspect.describe())
    shifts = _roll(me, aspect.holder)
    if shifts >= 0:
        aspect.hidden = False
        _earn(me, aspect, shifts)
    else:
        give_invokes(me, aspect, 1 - me.side, 1)


def can_set_up(me: Character) -> bool:
    return me.advantages_left > 0 and len(me.profile.ploys) > 0


def _within_ploy(me: Character, target: Character) -> bool:
    return target.standing and me.best_reaching(me.profile.ploys, target.zone) is not None


class CreateAdvantage(OnEnemy):
    name = "create advantage"
    about = "Put a new aspect on an enemy, who defends."

    def targets(self, me: Character) -> list[Character]:
        return me.enemy.members if can_set_up(me) else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return _within_ploy(me, target)

    def perform(self, me: Character, target: Character) -> None:
        create_aspect(me, target.aspects)


class Prepare(OnAlly):
    name = "prepare"
    about = "Put a new aspect on yourself, or on an ally in your zone, against a difficulty."

    def targets(self, me: Character) -> list[Character]:
        return me.team.members if can_set_up(me) else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return target is me or me.beside(target)

    def perform(self, me: Character, target: Character) -> None:
        create_aspect(me, target.aspects)


class ShapeScene(Action[Character, Character]):
    name = "shape scene"
    about = "Put a new aspect on the scene, which any ally can invoke, against a difficulty."

    def targets(self, me: Character) -> list[Character]:
        return me.alone_if(can_set_up(me))

    def perform(self, me: Character, target: Character) -> None:
        create_aspect(me, me.game.scene_aspects)


class Exploit(Action[Character, Aspect]):
    name = "exploit"
    about = "Gain free invokes on an aspect of the scene, your zone or an enemy; or discover one."
    aims_at = ASPECT

    def targets(self, me: Character) -> list[Aspect]:
        if not can_set_up(me):
            return []
        holders = [me.game.scene_aspects, me.here.aspects]
        holders += [enemy.aspects for enemy in me.enemy.members if _within_ploy(me, enemy)]
        return [
            each for holder in holders for each in holder.all if each.hidden or serves(each, me)
        ]

    def perform(self, me: Character, target: Aspect) -> None:
        exploit_aspect(me, target)
