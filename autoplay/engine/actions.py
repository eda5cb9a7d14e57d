"""Actions by whom they aim at: oneself, an enemy or an ally."""

# Compiled by mypyc.

from typing import TypeVar

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Action
from autoplay.engine.vocabulary import CHARACTER

Me = TypeVar("Me", bound=Actor)


class SelfAction(Action[Me, Me]):
    def targets(self, me: Me) -> list[Me]:
        return me.alone


class EnemyAction(Action[Me, Me]):
    """Its targets include the fallen, whom `allows` must refuse."""

    aims_at = CHARACTER

    def targets(self, me: Me) -> list[Me]:
        return me.enemies.members


class AllyAction(Action[Me, Me]):
    """Its targets include oneself and the fallen."""

    aims_at = CHARACTER

    def targets(self, me: Me) -> list[Me]:
        return me.allies.members
