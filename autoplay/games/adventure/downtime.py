"""What a game supplies so that its party can go from scene to scene."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Any, Final, Generic, TypeVar

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, PARTY, STANDING, Actor
from autoplay.engine.decisions import Decision
from autoplay.engine.game import Game
from autoplay.engine.state_codec import StateCodec

A = TypeVar("A", bound=Actor)


class Member(Generic[A]):
    """One of the party between scenes. Each scene has an `actor` of its own for the character."""

    def enter_scene(self, actor: A) -> None:
        """Gives the actor of a scene that was just reset all that the member carries."""
        raise NotImplementedError

    def show_in(self, actor: A) -> None:
        """Makes the actor of a scene that is not in play look as the member does now."""
        raise NotImplementedError

    def leave_scene(self, actor: A) -> None:
        """The reverse, once the scene is over. It must set all that `serialize_character` saves."""
        raise NotImplementedError

    def serialize_character(self, codec: StateCodec) -> None:
        """Left out while the member is in a scene, so that how it came there leaves no trace."""
        raise NotImplementedError

    def is_fit(self) -> bool:
        """Whether it could take part in a scene."""
        raise NotImplementedError

    def supply(self, actor: A) -> i64:
        """What the actor has left of the tally that is merged as SUPPLY."""
        raise NotImplementedError


class Council:
    """Puts the choices between scenes to the party's strategies."""

    def is_asked(self, decision: Decision, member: Actor) -> bool:
        """Whether its strategy answers that, so that the details are worth working out."""
        return False

    def ask(self, decision: Decision, member: Actor, details: dict[str, int]) -> object:
        """The action chosen."""
        raise NotImplementedError


class Downtime:
    """The time between scenes, which the party spends in `party_game`: foeless, and never played.

    `members` are in the order of that game's actors. A `stop` is a place in the adventure's list.
    """

    def __init__(self, party_game: Game, members: Sequence[Member[Any]]) -> None:
        self.members: Final = list(members)
        self.party_game: Final = party_game
        self.council = Council()

    def is_settled(self, stop: i64) -> bool:
        """Whether earlier scenes have done this one's work, so that it is passed as won."""
        return False

    def open_scene(self, scene: Game, stop: i64) -> None:
        """After every member has entered it."""

    def can_play(self, scene: Game) -> bool:
        return any(a.side == PARTY and a.status in (STANDING, ABSENT) for a in scene.actors)

    def close_scene(self, scene: Game, stop: i64) -> None:
        """After every member has left it."""

    def pause(self, stop: i64, step: i64) -> bool:
        """Does one piece of a pause, and says whether it was the last. Steps count from 0."""
        raise NotImplementedError

    def serialize(self, codec: StateCodec) -> None:
        """All that can change, apart from what `Member.serialize_character` saves."""
        raise NotImplementedError

    def write_gauges(self, member: Actor, row: vec[i64]) -> vec[i64]:
        """Appends the resources that it has left, in the order of the game's gauges."""
        raise NotImplementedError
