"""Being targeted: conceding first, letting an ally step in, or rolling to defend."""

from typing import Final

from autoplay.engine.decisions import Decision
from autoplay.engine.vocabulary import CHARACTER, OPPONENT
from autoplay.systems.fate.rules.actions import OnSelf
from autoplay.systems.fate.rules.harm import CONCEDE
from autoplay.systems.fate.rules.rolling import oppose, stand_open
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import Roll
from autoplay.systems.fate.state.sheet import Method


class Defend(OnSelf):
    name = "defend"
    about = "Roll the best legal skill."


class Decline(OnSelf):
    name = "take it"
    about = "Do not defend: the opposition is 0."
    gives_up = True


class Intervene(OnSelf):
    name = "intervene"
    about = "Defend in the target's place, and suffer the failure."
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.game.threatened.alone


class StandBy(OnSelf):
    name = "stand by"
    about = "Let the ally defend."


class FullDefense(OnSelf):
    name = "full defense"
    about = "Give up the action for a bonus on every defense."

    def targets(self, me: Character) -> list[Character]:
        return me.alone_if(me.rules.full_defense)

    def perform(self, me: Character, target: Character) -> None:
        me.on_full_defense = True
        me.game.tell("full defense", me, None, me.rules.full_defense_bonus)


DEFEND: Final = Defend()
DECLINE: Final = Decline()
INTERVENE: Final = Intervene()
ATTACKED: Final = Decision(
    "attacked",
    "You are attacked, and no dice are rolled yet.",
    [CONCEDE, DECLINE],
    [DEFEND],
    (OPPONENT,),
)
PROTECT: Final = Decision(
    "protect", "An ally in your zone is attacked.", [INTERVENE], [StandBy()], (OPPONENT,)
)


def who_defends(attacker: Character, target: Character) -> Character:
    game = attacker.game
    if game.heeded & PROTECT.bit != 0 and game.rules.defend_others:
        game.threatened = target
        for ally in target.team.members:
            if target.beside(ally) and ally.heeds(PROTECT) and not caught_off_guard(ally):
                ally.opponent = attacker
                if game.decide(PROTECT, ally) is INTERVENE:
                    game.tell("intervene", ally, target, 0)
                    return ally
    return target


def will_defend(attacker: Character, defender: Character) -> bool:
    """Asked before any dice. The defender may concede here, and so no longer be standing."""
    if not defender.heeds(ATTACKED):
        return True
    defender.opponent = attacker
    return attacker.game.decide(ATTACKED, defender) is DEFEND


def caught_off_guard(me: Character) -> bool:
    return me.rules.surprise_exposes and me.game.is_surprised(me)


def defend(roll: Roll, defender: Character, method: Method, willing: bool) -> None:
    if willing and not caught_off_guard(defender):
        oppose(roll, defender, method.defenses)
    else:
        stand_open(roll, defender)


def lose_defense(defender: Character) -> None:
    """Only tasks ask who has failed a defense, so it is noted only where there are some."""
    if defender.game.setup.objective.tasks:
        defender.failed_defense = True
