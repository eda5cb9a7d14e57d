"""The shapes that many actions share."""

from autoplay.engine.decisions import Action
from autoplay.engine.vocabulary import CHARACTER
from autoplay.systems.fate.state.character import Character


class OnSelf(Action[Character, Character]):
    def targets(self, me: Character) -> list[Character]:
        return me.alone


class LetBe(OnSelf):
    """A fallback that is always legal and does nothing."""

    idle = True


class OnEnemy(Action[Character, Character]):
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.enemy.members


class OnAlly(Action[Character, Character]):
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.team.members
