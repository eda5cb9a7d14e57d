"""Where a scene stands in its adventure, as facts for strategies. Played alone, all are 0."""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.vocabulary import Fact, facts_of


@final
class AdventureContext:
    """The defaults are for a scene played alone. An adventure sets them before play.

    The counts are of the scenes that follow if each is won. Rests are not counted.
    """

    def __init__(self) -> None:
        self.in_adventure = False
        self.goes_on = False  # something may follow, so more of the scene's state matters
        self.second_chance = False
        self.scenes_left: i64 = 0
        self.before_rest: i64 = 0
        self.before_refresh: i64 = 0


class AdventureActor(Actor):
    """An actor of a game that has adventures. Every copy of its scene shares one context."""

    def __init__(self, name: str, side: i64, stream_name: str, adventure: AdventureContext) -> None:
        super().__init__(name, side, stream_name)
        self.adventure: Final = adventure
        self.details: dict[str, int] = {}  # of the choice between scenes that it is asked


class AdventureFact(Fact[AdventureActor, AdventureActor]):
    fixed = True


class ScenesLeft(AdventureFact):
    about = "Scenes after this one, if each is won. Rests are not counted."

    def read(self, me: AdventureActor, it: AdventureActor) -> i64:
        return me.adventure.scenes_left


class BeforeRest(AdventureFact):
    about = "How many of those come before the next rest."

    def read(self, me: AdventureActor, it: AdventureActor) -> i64:
        return me.adventure.before_rest


class BeforeRefresh(AdventureFact):
    about = "How many of those come before the session ends."

    def read(self, me: AdventureActor, it: AdventureActor) -> i64:
        return me.adventure.before_refresh


class SecondChance(AdventureFact):
    about = "The adventure goes on even if this scene is lost."

    def read(self, me: AdventureActor, it: AdventureActor) -> i64:
        return me.adventure.second_chance


ADVENTURE_FACTS: Final = {"adventure": facts_of(AdventureFact)}
