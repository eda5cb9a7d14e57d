"""The facts that every game has: the round, and who stands on which side."""

# Compiled by mypyc.

from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision
from autoplay.engine.vocabulary import CHARACTER, Fact, Subject, Vocabulary


class Ally(Fact[Actor, Actor]):
    about = "It is on your side, and is not you."

    def read(self, me: Actor, it: Actor) -> i64:
        return it.side == me.side and it is not me


class Enemy(Fact[Actor, Actor]):
    about = "It is on the other side."

    def read(self, me: Actor, it: Actor) -> i64:
        return it.side != me.side


class First(Fact[object, Actor]):
    about = "It is the first-listed of its side who still stands."

    def read(self, me: object, it: Actor) -> i64:
        return it.index == it.allies.first


class Round(Fact[Actor, object]):
    about = "The number of the round or exchange, from 1."

    def read(self, me: Actor, it: object) -> i64:
        return me.scene().round_number()


class AlliesStanding(Fact[Actor, object]):
    about = "Your allies who still stand, you apart. A mob or horde counts once."

    def read(self, me: Actor, it: object) -> i64:
        return me.allies.standing - 1


class EnemiesStanding(Fact[Actor, object]):
    about = "Your enemies who still stand. A mob or horde counts once."

    def read(self, me: Actor, it: object) -> i64:
        return me.enemies.standing


_OF_CHARACTERS: Final[dict[str, Fact[Any, Any]]] = {
    "ally": Ally(),
    "enemy": Enemy(),
    "first": First(),
}
_GROUPS: Final[dict[str, dict[str, Fact[Any, Any]]]] = {
    "": {"round": Round()},
    "allies": {"standing": AlliesStanding()},
    "enemies": {"standing": EnemiesStanding()},
}


def with_shared_facts(
    decisions: list[Decision],
    subjects: dict[str, Subject],
    groups: dict[str, dict[str, Fact[Any, Any]]],
) -> Vocabulary:
    """A game's vocabulary: its own decisions and facts, and those above."""
    own = subjects[CHARACTER]
    characters = Subject(_OF_CHARACTERS | own.facts, own.pickers)
    merged = {prefix: facts | groups.get(prefix, {}) for prefix, facts in _GROUPS.items()}
    return Vocabulary(decisions, subjects | {CHARACTER: characters}, groups | merged)
