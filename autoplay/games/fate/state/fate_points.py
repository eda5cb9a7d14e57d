"""Spending and earning fate points: a character's own, and the game master's pool."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.games.fate.state.durability import durability_against
from autoplay.games.fate.state.sheet import NO_HARM, SEVERE

if TYPE_CHECKING:
    from autoplay.games.fate.state.character import Character


def spare_points(me: Character) -> i64:
    """Fate Core, "The GM and Fate Points": foes share a pool. The party's reserve is ours."""
    kept = i64(0) if me.game.bidding and _needs_reserve(me) else me.reserve
    return max(me.fate_points - kept, 0) + me.team.pool


def _needs_reserve(me: Character) -> bool:
    """Whether the roll, as it stands, is a grave hit, or gets nowhere as time runs out."""
    effort, roll = me.effort, me.game.roll
    is_rolling = effort.who is me and (effort is roll.actor or effort is roll.opposition)
    if not is_rolling or not me.reserve > 0 or me.fate_points == 0:
        return False
    if effort.risks != NO_HARM:
        return _is_grave(me, -effort.margin(), effort.risks)
    if effort.acting:
        return effort.margin() <= 0 and me.game.setup.objective.rounds_to_deadline(me.game) <= 2
    return _is_grave(me, roll.likely_hit(), roll.harm)


def _is_grave(me: Character, hit: i64, harm: i64) -> bool:
    """Whether it takes the character out, or needs a severe consequence."""
    if hit <= 0:
        return False
    left = durability_against(me, harm)
    return hit > left.capacity or left.ways_to_absorb(hit)[0].worst >= SEVERE


def spend_point(me: Character) -> None:
    if me.fate_points > me.reserve or me.team.pool == 0:
        me.fate_points -= 1
    else:
        me.team.pool -= 1
        me.pool_spent += 1
    me.points_spent += 1


def gain_point(me: Character) -> None:
    """Fate Core, "The GM and Fate Points": what a foe earns goes to the pool."""
    if me.side != PARTY and me.rules.gm_points_per_player > 0:
        me.team.pool += 1
    else:
        me.fate_points += 1
    me.points_gained += 1
