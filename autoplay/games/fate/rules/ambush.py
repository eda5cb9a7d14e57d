"""Reappearing to attack (the Adversary Toolkit's "Ninja Vanish").

Ours: it comes as the exchange ends, and falls on the enemy who can take the least.
"""

# Compiled by mypyc.

from autoplay.engine.actors import FLED, STANDING
from autoplay.games.fate.rules.attacking import attack
from autoplay.games.fate.rules.rolling import choose_method
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import spare_points, spend_point
from autoplay.games.fate.state.roll import ATTACK
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.skills import best_reaching


def spring_ambushes(game: Scene) -> bool:
    """Says whether there were any."""
    lurking = [each for each in game.characters if each.ambush != NOBODY]
    for me in lurking:
        _reappear(me)
    return len(lurking) > 0


def _reappear(me: Character) -> None:
    game, cost = me.game, me.stunts[me.ambush].stunt.cost
    me.ambush = NOBODY
    if spare_points(me) < cost:
        me.leave(FLED)
        game.log_event("flee", me, None, 0)
        return
    for _ in range(cost):
        spend_point(me)
    enemies = [each for each in me.enemy.by_name() if each.standing]
    if me.orders is not None:
        enemies = [each for each in enemies if each in me.orders.quarries] or enemies
    enemies.sort(key=lambda each: int(each.toughness()))
    me.zone, me.status = enemies[0].zone if enemies else me.zone, STANDING
    me.team.count_heads()
    game.log_event("reappear", me, None, cost, me.here.name)
    if enemies and best_reaching(me, me.profile.attacks, me.zone) is not None:
        attack(me, enemies[0], choose_method(me, ATTACK, me.profile.attacks, enemies[0]))
