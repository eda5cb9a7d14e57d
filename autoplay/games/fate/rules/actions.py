"""The shapes that many actions share."""

# Compiled by mypyc.

from autoplay.engine.actions import AllyAction, EnemyAction, SelfAction
from autoplay.engine.actors import CONCEDED
from autoplay.games.fate.state.character import Character


class OnSelf(SelfAction[Character]):
    pass


class LetBe(OnSelf):
    """A fallback that is always legal and does nothing."""

    idle = True


class Withdraw(OnSelf):
    """Leaving a scene that is no conflict, which pays nothing. Its name is also the event's."""

    gives_up = True

    def perform(self, me: Character, target: Character) -> None:
        me.game.log_event(self.name, me, None, 0)
        me.leave(CONCEDED)


class OnEnemy(EnemyAction[Character]):
    pass


class OnAlly(AllyAction[Character]):
    pass
