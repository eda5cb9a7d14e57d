"""Those who take turns in any game, and the two sides that they are on."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.decisions import Decision, Player
from autoplay.engine.dice import RandomStream

if TYPE_CHECKING:
    from autoplay.engine.game import Game
    from autoplay.engine.orders import Orders

PARTY: Final = 0
FOES: Final = 1
SIDES: Final = ("party", "foes")

STANDING: Final = 0
ABSENT: Final = 1
TAKEN_OUT: Final = 2
CONCEDED: Final = 3
FLED: Final = 4
MERGED: Final = 5
ATTACHED: Final = 6
STATUSES: Final = ("standing", "absent", "taken out", "conceded", "fled", "merged", "attached")

Member = TypeVar("Member", bound="Actor")


class Side(Generic[Member]):
    """Its members in the order listed. Call `count_heads` whenever one's status changes."""

    def __init__(self) -> None:
        self.members: Final[list[Member]] = []
        self.standing: i64 = 0
        self.absent: i64 = 0  # those who are sure to arrive
        self.first: i64 = -1  # the `index` of the first-listed who stands, if any does
        self._by_name: list[Member] = []

    def by_name(self) -> list[Member]:
        """Ours: the order in which they are asked, so that the order of the file is no help."""
        if len(self._by_name) != len(self.members):
            self._by_name = sorted(self.members, key=_name_order)
        return self._by_name

    def count_heads(self) -> None:
        self.standing = self.absent = 0
        self.first = -1
        for member in self.members:
            if member.status == STANDING:
                if self.standing == 0:
                    self.first = member.index
                self.standing += 1
            elif member.status == ABSENT and not member.on_call:
                self.absent += 1


def _name_order(actor: Actor) -> tuple[str, int, str]:
    return actor.name.rstrip("0123456789"), len(actor.name), actor.name  # 9 comes before 10


class Actor:
    """A character or a mob: whatever takes turns."""

    def __init__(self, name: str, side: i64, stream_name: str) -> None:
        self.name: Final = name
        self.side: Final = side
        self.index: i64 = 0
        self.status: i64 = STANDING
        self.zone: i64 = 0
        self.allies: Side[Any] = Side()  # its own side, itself included
        self.enemies: Side[Any] = self.allies
        self.alone: Final[list[Any]] = []  # the targets of an action aimed at oneself
        self.alone.append(self)
        self.opponent: Actor | None = None  # whom the decision at hand is about
        self.player = Player("nobody")
        self.answered: i64 = 0
        self.orders: Orders | None = None
        self.on_call = False  # while absent, it waits for a trigger or a stunt and not for a round
        self.changeable = False  # a trigger can change its sheet, so no fact about it is fixed
        self.phase: i64 = 0  # the version of its sheet that is in force
        # Three streams, so that neither the fiction nor a strategy moves anybody's dice.
        self.dice_rng: Final = RandomStream(f"dice/{stream_name}")
        self.fiction_rng: Final = RandomStream(f"fiction/{stream_name}")
        self.strategy_rng: Final = RandomStream(f"strategy/{stream_name}", True)

    @property
    def standing(self) -> bool:
        return self.status == STANDING

    def is_out(self) -> bool:
        return self.status in (TAKEN_OUT, CONCEDED, FLED)

    def take_sides(self, allies: Side[Any], enemies: Side[Any]) -> None:
        self.allies, self.enemies = allies, enemies

    def leave(self, status: i64) -> None:
        self.status = status
        self.allies.count_heads()

    def answers(self, decision: Decision) -> bool:
        return self.answered & decision.bit != 0

    def scene(self) -> Game:
        raise NotImplementedError

    def skill_named(self, folded_name: str) -> i64:
        """The rank on the sheet, for conditions such as `me.skills.fight`."""
        raise NotImplementedError

    def harm(self) -> float:
        """The share that it has lost of what outlasts a scene, such as HEALTH: from 0 to 1."""
        raise NotImplementedError

    def toughness(self) -> i64:
        """How much more it can take in this scene, in a unit of its game's choosing."""
        return i64(100.0 * (1.0 - self.harm()))

    def points(self) -> i64:
        """The fate points that it holds, in a game where they are spent."""
        return 0

    def clear_tallies(self) -> None:
        raise NotImplementedError

    def write_tallies(self, row: vec[i64]) -> vec[i64]:
        """Appends this run's numbers, in the order of the game's `tally_names`."""
        raise NotImplementedError
