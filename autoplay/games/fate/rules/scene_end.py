"""What the end of a scene, and the start of a session, do to a character."""

# Compiled by mypyc.

from autoplay.engine.actors import FOES, PARTY
from autoplay.games.fate.state.aspects import Aspects
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import gain_point


def clear_stress(me: Character) -> None:
    """Fate Core, "Stress and Consequences"."""
    me.body.marked = me.mind.marked = 0


def collect_payout(me: Character) -> None:
    """Fate Core, "Ending a Conflict": the points for conceding and for hostile invokes."""
    for _ in range(int(me.payout)):
        gain_point(me)
    me.payout = 0


def forget_scene(aspects: Aspects) -> None:
    """Advantages end with the scene. Ours: so do the free invokes on consequences."""
    for aspect in aspects.gained():
        if aspect.is_consequence:
            aspect.grant(PARTY, -aspect.party_invokes)
            aspect.grant(FOES, -aspect.foe_invokes)
            aspect.treated = aspect.negated = False
        else:
            aspects.remove(aspect)


def end_scene(me: Character) -> None:
    clear_stress(me)
    collect_payout(me)
    forget_scene(me.aspects)
    me.keep_boosts(0)
    me.advantages_left, me.ideas_used = me.rules.advantages, 0
    for held in me.stunts:
        held.next_scene()


def begin_session(me: Character) -> None:
    """Fate Core, "Refresh"."""
    gained = max(me.sheet.refresh - me.fate_points, 0)
    if gained > 0:
        me.fate_points += gained
        me.points_gained += gained
        me.game.log_event("refresh", me, None, gained)
    for held in me.stunts:
        held.next_session()
