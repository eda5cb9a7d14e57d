"""How a Shadow Vale character carries out the orders on its sheet. All of it is ours."""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Option
from autoplay.engine.orders import Orders
from autoplay.games.vale.rules.intents import TURN, useful_attack, usual_attack
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import MELEE

ATTACK: Final = TURN.action_named("attack")
STRIKE: Final = TURN.action_named("strike")
FIGHT: Final = TURN.action_named("melee")
APPROACH: Final = TURN.action_named("approach")
MOVE: Final = TURN.action_named("move")


@final
class ValeOrders(Orders):
    def __init__(self, me: Character) -> None:
        super().__init__(me, TURN)
        self._me: Final = me

    def attack_on(self, enemy: Actor) -> Option | None:
        return self.legal(STRIKE, enemy)

    def step_toward(self, zone: i64) -> Option | None:
        zones = self._me.game.setup.zones
        return self.legal(MOVE, zones[zones[self._me.zone].toward[zone]])

    def chase(self, enemy: Actor) -> Option | None:
        return self.legal(APPROACH, enemy)

    def moves(self, option: Option) -> bool:
        """Melee with somebody in the next zone begins with a step."""
        me, action, target = self._me, option.action, option.target
        if action is MOVE or action is APPROACH:
            return True
        if not isinstance(target, Character) or target.zone == me.zone:
            return False
        if action is ATTACK:
            return usual_attack(me, target) == MELEE
        return action is FIGHT or (action is STRIKE and useful_attack(me, target) == MELEE)

    def await_enemy(self, ranked: list[Actor]) -> Option | None:
        """Intents come before movement, so it means to fight whoever may step in."""
        for enemy in ranked:
            option = self.legal(FIGHT, enemy)
            if option is not None and self.is_at_post():
                return option
        return None
