"""Companions and minions, who can be attached to a leader in place of acting."""

# Compiled by mypyc.

from mypy_extensions import i64

from autoplay.engine.actors import ATTACHED, STANDING
from autoplay.engine.decisions import Action
from autoplay.engine.vocabulary import CHARACTER
from autoplay.games.fate.rules.actions import OnSelf
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import spare_points, spend_point
from autoplay.games.fate.state.sheet import Skill


def minions_bonus(leader: Character) -> i64:
    """Ours: attached minions lend their group bonus."""
    bonus: i64 = 0
    for follower in leader.followers:
        if follower.status == ATTACHED and follower.nameless:
            bonus = max(bonus, follower.profile.group_bonus)
    return bonus


def amplified(leader: Character, skill: Skill) -> bool:
    """Ours, after Dungeon of Fate, "Skill Interactions".

    Attached companions add 1 to a skill that one of them has higher.
    """
    for follower in leader.followers:
        companion = follower.status == ATTACHED and not follower.nameless
        if companion and follower.rank(skill) > leader.rank(skill):
            return True
    return False


class Detach(Action[Character, Character]):
    """Dungeon of Fate, "Boons", on companions."""

    name = "detach"
    about = (
        "Let an attached follower act on its own. That costs a fate point if it is not independent."
    )
    aims_at = CHARACTER
    free = True

    def targets(self, me: Character) -> list[Character]:
        return me.followers

    def allows(self, me: Character, target: Character) -> bool:
        return target.status == ATTACHED and (target.sheet.independent or spare_points(me) > 0)

    def perform(self, me: Character, target: Character) -> None:
        if not target.sheet.independent:
            spend_point(me)
        me.release(target)
        me.game.log_event("detach", me, target, not target.sheet.independent)


class Attach(OnSelf):
    """Ours."""

    name = "attach"
    about = "Rejoin your leader, in the same zone, and lend it your skills from safety."

    def allows(self, me: Character, target: Character) -> bool:
        return me.leader is not None and me.status == STANDING and me.beside(me.leader)

    def perform(self, me: Character, target: Character) -> None:
        me.game.log_event("attach", me, me.leader, 0)
        me.leave(ATTACHED)
