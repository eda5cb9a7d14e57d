"""How a Fate character carries out the orders on its sheet. All of it is ours."""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option
from autoplay.engine.orders import ANYWHERE, Orders
from autoplay.games.fate.rules.attacking import in_reach
from autoplay.games.fate.rules.defending import INTERVENE, PROTECT
from autoplay.games.fate.rules.moving import AFTER_ACTING, APPROACH, MOVE
from autoplay.games.fate.rules.turns import TURN
from autoplay.games.fate.state.character import Character

ATTACK: Final = TURN.action_named("attack")
CHARGE: Final = TURN.action_named("charge")
SPRINT: Final = TURN.action_named("sprint")


@final
class FateOrders(Orders):
    def __init__(self, me: Character) -> None:
        super().__init__(me, TURN)
        self._me: Final = me

    def attack_on(self, enemy: Actor) -> Option | None:
        return self.legal(ATTACK, enemy)

    def step_toward(self, zone: i64) -> Option | None:
        zones = self._me.game.zones
        walk = self.legal(MOVE, zones[self._me.route_to(zone).walk])
        return walk or self.legal(SPRINT, zones[zone])

    def chase(self, enemy: Actor) -> Option | None:
        """It sprints, unless the free move brings the enemy within reach."""
        me = self._me
        walk, run = self.legal(APPROACH, enemy), self.legal(CHARGE, enemy)
        near = me.route_to(enemy.zone).steps <= me.moves_left + me.profile.longest_range
        return (walk or run) if near else (run or walk)

    def moves(self, option: Option) -> bool:
        action = option.action
        return action is MOVE or action is APPROACH or action is SPRINT or action is CHARGE

    def decisions(self) -> i64:
        return PROTECT.bit if self.wards else i64(0)

    def enforce(self, decision: Decision, chosen: Option | None) -> Option | None:
        if decision is PROTECT:
            return self.legal(INTERVENE, self.ward()) or chosen
        if decision is AFTER_ACTING and self._must_stay():
            return None
        return super().enforce(decision, chosen)

    def _must_stay(self) -> bool:
        """Once it has acted: at its post, or within reach of whom it goes for."""
        if self.post() != ANYWHERE:
            return True
        characters = self._me.game.characters
        return any(in_reach(self._me, characters[each.index]) for each in self.quarries)
