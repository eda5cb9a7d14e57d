"""Declaring a fact, which Dungeon of Fate's "Boons" names but gives no rule for.

Ours: it takes no action, each fact has one try, and a success is an advantage on the scene.
"""

# Compiled by mypyc.

from typing import Final

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.objective import NOWHERE
from autoplay.games.fate.rules.actions import LetBe
from autoplay.games.fate.rules.advantages import give_invokes
from autoplay.games.fate.rules.overcoming import TASK
from autoplay.games.fate.rules.overcoming_skill import use_field
from autoplay.games.fate.rules.rolling import act, best_skill, set_difficulty, settle_for
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.roll import CREATE_ADVANTAGE, DISCOVER
from autoplay.games.fate.state.setup import Task
from autoplay.games.fate.state.stress import bit, has


def offer_declarations(me: Character) -> None:
    while any(DECLARE.allows(me, each) for each in DECLARE.targets(me)):
        if me.game.decide(DECLARATION, me).action.idle:
            return


class Declare(Action[Character, Task]):
    name = "declare"
    about = "Roll to make it true: an aspect on the scene, with a free invoke."
    aims_at = TASK
    free = True

    def targets(self, me: Character) -> list[Task]:
        return me.game.setup.declarations

    def allows(self, me: Character, target: Task) -> bool:
        at_hand = target.zone == NOWHERE or target.zone == me.zone
        return me.side == PARTY and at_hand and not has(me.game.declared, target.index)

    def perform(self, me: Character, target: Task) -> None:
        game = me.game
        game.declared |= bit(target.index)
        game.log_event("declare", me, None, 0, target.name)
        skill = best_skill(me, DISCOVER, [target.skill], me)
        roll = act(me, CREATE_ADVANTAGE, skill)
        roll.actor.action = DISCOVER  # boons treat assessments and declarations alike
        roll.actor.bonus += use_field(me, skill, target.field)
        set_difficulty(roll, target.difficulty)
        shifts = settle_for(roll, 0, 1)
        if shifts >= 0:
            aspect = game.scene_aspects.gain_advantage(me)
            give_invokes(me, aspect, me.side, me.rules.advantage_invokes)
        else:
            game.log_event("fail", me, None, -shifts)


class DeclareNothing(LetBe):
    name = "pass"
    about = "Leave it for later, or for somebody else."


DECLARE: Final = Declare()
DECLARATION: Final = Decision(
    "declaration",
    "As your turn starts, one of the scene's `declarations` has yet to be tried.",
    [DECLARE],
    [DeclareNothing()],
)
