"""Stunts that bring allies in, or take their owner away.

Fate Core's and the Adversary Toolkit's "Ninja Vanish", and the Toolkit's "Connected" and
"Contingency Plan".
"""

# Compiled by mypyc.

from autoplay.engine.actors import ABSENT, FLED
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import spare_points
from autoplay.games.fate.state.stunts import Stunt


def _waiting(me: Character, stunt: Stunt) -> list[Character]:
    called = [me.game.characters[index] for index in stunt.summoned]
    return [each for each in called if each.status == ABSENT and each.ambush < 0]


def can_come_and_go(me: Character, stunt: Stunt) -> bool:
    """Ours: nobody leaves for an ambush without the points to come back."""
    if (stunt.summon or stunt.vanish) and me.game.kind != "conflict":
        return False
    if stunt.summon and not _waiting(me, stunt):
        return False
    if stunt.vanish == "ambush":
        return spare_points(me) >= 2 * stunt.cost
    return stunt.vanish != "hidden" or not me.is_hidden()


def come_and_go(me: Character, stunt: Stunt) -> None:
    for ally in _waiting(me, stunt):
        ally.zone = me.zone
        me.game.bring_in(ally)
    if stunt.vanish == "" or not me.standing:
        return
    me.game.log_event("vanish", me, None, 0)
    if stunt.vanish == "hidden":
        me.gain_boost_or_spin()
        me.vanished = me.boosts() > 0
    elif stunt.vanish == "ambush":
        me.ambush, me.status = stunt.index, ABSENT
        me.team.count_heads()
    else:
        me.leave(FLED)
