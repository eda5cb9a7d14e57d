"""The Statement of Intent (Shadow Vale, "Combat"). Which actions may be declared is ours."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY, STANDING
from autoplay.engine.decisions import Decision
from autoplay.games.vale.rules.actions import OnEnemy, OnSelf
from autoplay.games.vale.rules.hits import is_useless
from autoplay.games.vale.rules.moving import Approach, Move
from autoplay.games.vale.rules.numen import (
    EFFORT,
    SHAPE_CHANGES,
    ShrugOff,
    can_add_bonus,
    change_shape,
    shrug_off,
)
from autoplay.games.vale.rules.objectives import WORK_ON_TASK, PressOn
from autoplay.games.vale.rules.shooting import can_shoot, is_marksman
from autoplay.games.vale.rules.wills import can_contest
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.dice import roll_sum
from autoplay.games.vale.state.effects import BEAST
from autoplay.games.vale.state.intent import (
    CHANGE_SHAPE,
    CONTEST,
    DRINK,
    FLEE,
    MELEE,
    PREPARING,
    SHOOT,
    SHOOTING,
    WAIT,
)
from autoplay.games.vale.state.sheet import FOLK


def state_intent(me: Character) -> None:
    game = me.game
    game.turns += 1
    me.turns += 1
    if not _goes_for_objective(me):
        while game.decide(TURN, me).action.free:
            pass
    _count_intent(me)
    if me.answers(EFFORT) and can_add_bonus(me):
        while game.decide(EFFORT, me).action.free:
            pass


def _goes_for_objective(me: Character) -> bool:
    """Orders on its sheet come first, and they bear on `turn`."""
    if not me.game.setup.objective.given or me.side != PARTY or me.orders is not None:
        return False
    while (action := me.game.decide(OBJECTIVE, me).action).free:
        pass
    return not action.idle


def _count_intent(me: Character) -> None:
    kind = me.intent.kind
    if kind == CONTEST and me.sheet.power is None and not me.target().sheet.incorporeal:
        me.illusions += 1
    elif kind in (MELEE, SHOOT, CONTEST):
        me.attacks_made += 1


def prepare(me: Character) -> None:
    """Once all intents are stated."""
    if me.intent.kind == CHANGE_SHAPE:
        change_shape(me, me.intent.aim)
    elif me.intent.kind == DRINK:
        drink_elixir(me)
    if me.intent.shrug:
        shrug_off(me)
    me.refresh_after_using_things()


def drink_elixir(me: Character) -> None:
    me.elixirs -= 1
    healed = min(roll_sum(me.game.dice, me.rules.elixir_dice, me.dice_rng), me.healable())
    me.health += healed
    me.game.log_event("elixir", me, None, healed, str(me.health))


def can_melee(me: Character, target: Character) -> bool:
    """One may move a zone and still fight."""
    if me.sheet.incorporeal or target.sheet.incorporeal:
        return False
    return me.zone == target.zone or me.route_to(target.zone).distance == 1


def usual_attack(me: Character, target: Character) -> i64:
    """By the highest-rated skill that reaches from here, or else melee after a move, or WAIT."""
    if me.sheet.incorporeal or target.sheet.incorporeal:
        return CONTEST if can_contest(me, target) else WAIT
    if can_shoot(me, target) and (me.zone != target.zone or is_marksman(me)):
        return SHOOT
    return MELEE if can_melee(me, target) else WAIT


def relies_on_bow(me: Character, target: Character) -> bool:
    """As `usual_attack` chooses, unless only one of its two weapons can harm the target."""
    bow = me.sheet.bow
    if bow is None or not me.loaded():
        return False
    futile = is_useless(bow, target)
    if futile != is_useless(me.weapon(), target):
        return not futile
    return can_shoot(me, target) and (me.zone != target.zone or is_marksman(me))


def useful_attack(me: Character, target: Character) -> i64:
    """`usual_attack`, with the weapon that works. WAIT if that one does not reach."""
    if me.sheet.bow is None or me.sheet.incorporeal or target.sheet.incorporeal:
        return usual_attack(me, target)
    if relies_on_bow(me, target):
        return SHOOT if can_shoot(me, target) else WAIT
    return MELEE if can_melee(me, target) else WAIT


def needs_no_move(me: Character, kind: i64, target: Character) -> bool:
    """Whether an attack that `usual_attack` or `useful_attack` chose is made from here."""
    return me.zone == target.zone if kind == MELEE else kind != WAIT


def _open_to_attack(me: Character, target: Character) -> bool:
    return target.status == STANDING and me.can_attack()


def _declare_attack(me: Character, kind: i64, target: Character) -> None:
    me.intent.kind, me.intent.aim = kind, target.index
    if kind == MELEE:
        me.game.log_event("means to melee", me, target, 0)
    elif kind == SHOOT:
        me.schedule(SHOOTING)
        me.game.log_event("means to shoot", me, target, 0)
    else:
        me.game.log_event("means to contest", me, target, 0)


class Attack(OnEnemy):
    name = "attack"
    about = "Melee or shoot, by your higher skill that reaches. With a spirit, contest wills."

    def allows(self, me: Character, target: Character) -> bool:
        return _open_to_attack(me, target) and usual_attack(me, target) != WAIT

    def perform(self, me: Character, target: Character) -> None:
        _declare_attack(me, usual_attack(me, target), target)


class Strike(OnEnemy):
    name = "strike"
    about = "As `attack`, but if only one of your weapons can harm the enemy, with that one."

    def allows(self, me: Character, target: Character) -> bool:
        return _open_to_attack(me, target) and useful_attack(me, target) != WAIT

    def perform(self, me: Character, target: Character) -> None:
        _declare_attack(me, useful_attack(me, target), target)


class Melee(OnEnemy):
    name = "melee"
    about = "Fight an enemy in your zone or the next, following it one zone if need be."

    def allows(self, me: Character, target: Character) -> bool:
        return _open_to_attack(me, target) and can_melee(me, target)

    def perform(self, me: Character, target: Character) -> None:
        _declare_attack(me, MELEE, target)


class Shoot(OnEnemy):
    name = "shoot"
    about = "Stand and use your ranged weapon on an enemy in sight."

    def allows(self, me: Character, target: Character) -> bool:
        return _open_to_attack(me, target) and can_shoot(me, target)

    def perform(self, me: Character, target: Character) -> None:
        _declare_attack(me, SHOOT, target)


class ContestWills(OnEnemy):
    name = "contest wills"
    about = "Psychic combat, by NUMEN: dispel a spirit, or beset a living mind with illusions."

    def allows(self, me: Character, target: Character) -> bool:
        return _open_to_attack(me, target) and can_contest(me, target)

    def perform(self, me: Character, target: Character) -> None:
        _declare_attack(me, CONTEST, target)


class Drink(OnSelf):
    name = "drink"
    about = "As one of the Folk, drink an Elixir in place of attacking."

    def allows(self, me: Character, target: Character) -> bool:
        if me.elixirs == 0 or me.sheet.kind != FOLK:
            return False
        return me.healable() > 0 and me.effects.held == 0 and me.effects.shape != BEAST

    def perform(self, me: Character, target: Character) -> None:
        me.intent.kind = DRINK
        me.schedule(PREPARING)


class Flee(OnSelf):
    name = "flee"
    about = "Leave the fight, if you still stand after this round's attacks."
    gives_up = True

    def allows(self, me: Character, target: Character) -> bool:
        return me.effects.held == 0 and me.enemy.standing > 0

    def perform(self, me: Character, target: Character) -> None:
        me.intent.kind = FLEE
        me.game.log_event("means to flee", me, None, 0)


class Wait(OnSelf):
    name = "wait"
    about = "Only defend yourself."

    def perform(self, me: Character, target: Character) -> None:
        me.game.log_event("wait", me, None, 0)


class FightOn(OnSelf):
    name = "fight on"
    about = "Leave your intent to the `turn` decision."
    idle = True


OBJECTIVE: Final = Decision(
    "objective",
    "Asked of the party before `turn`, in a fight with an objective: an intent that serves it.",
    [WORK_ON_TASK, PressOn(), Strike(), Approach(), Drink(), ShrugOff(), Wait()],
    [FightOn()],
)
TURN: Final = Decision(
    "turn",
    "Your intent for the round. After shrugging off you are asked again.",
    [
        Attack(),
        Strike(),
        Melee(),
        Shoot(),
        ContestWills(),
        Approach(),
        Move(),
        WORK_ON_TASK,
        Drink(),
        ShrugOff(),
        *SHAPE_CHANGES,
        Flee(),
    ],
    [Wait()],
)
