"""Aspects in play, and the free invokes that each side holds on them."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY, SIDES
from autoplay.engine.dice import Die
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.wording import possessive
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.sheet import Slot, WrittenAspect

if TYPE_CHECKING:
    from autoplay.games.fate.state.character import Character
    from autoplay.games.fate.state.settings import Rules

# Where an aspect came from. A consequence's origin is its slot's number, below all of these.
ADVANTAGE: Final = 100  # plus the side that it favours
WRITTEN: Final = 102
BOOST: Final = 103

# Dungeon of Fate allows one tag from each scope on a roll. A bit for each.
OWN: Final = 0
OPPONENTS: Final = 1
ALLIES: Final = 2
ZONES: Final = 4
SCENE: Final = 8
CAMPAIGN: Final = 16


@final
class Aspect:
    def __init__(self, name: str, origin: i64, holder: Aspects, fit: Die, bonus: i64) -> None:
        self.name: Final = name
        self.title = ""  # in a narration, an advantage goes by who made it
        self.origin: Final = origin
        self.holder: Final = holder
        self.fit: Final = fit
        self.bonus: Final = bonus
        self.party_invokes: i64 = 0
        self.foe_invokes: i64 = 0
        self.barred: i64 = NOBODY
        self.hazard: Character | None = None  # the one whose name it is
        self.personal = False
        self.hidden = False
        self.compelled = False
        self.mental = False  # these three describe consequences
        self.treated = False
        self.negated = False
        self.makers: Final[list[Character]] = []  # who earned each free invoke; only for tallies
        self._party_tried: i64 = 0  # the last roll on which a side paid for it, or it did not fit
        self._foes_tried: i64 = 0

    @property
    def is_consequence(self) -> bool:
        return self.origin < ADVANTAGE

    def has_ended(self) -> bool:
        return self.hazard is not None and not self.hazard.standing

    def is_on_enemy_of(self, me: Character) -> bool:
        bearer = self.holder.bearer
        return bearer is not None and bearer.side != me.side

    def rarely_helps(self, me: Character) -> bool:
        return self.personal and self.is_on_enemy_of(me)

    def is_advantage_for(self, side: i64) -> bool:
        return self.origin == ADVANTAGE + side

    def free_invokes(self, side: i64) -> i64:
        return self.party_invokes if side == PARTY else self.foe_invokes

    def grant(self, side: i64, invokes: i64) -> None:
        if side == PARTY:
            self.party_invokes += invokes
            self.holder.party_invokes += invokes
        else:
            self.foe_invokes += invokes
            self.holder.foe_invokes += invokes

    def was_tried(self, side: i64, roll_id: i64) -> bool:
        return roll_id == (self._party_tried if side == PARTY else self._foes_tried)

    def note_tried(self, side: i64, roll_id: i64) -> None:
        if side == PARTY:
            self._party_tried = roll_id
        else:
            self._foes_tried = roll_id

    def forget_tried(self, side: i64) -> None:
        self.note_tried(side, 0)

    def describe(self) -> str:
        place = self.holder.place
        if self.origin >= WRITTEN:
            return self.name
        if self.is_consequence:
            return f"{possessive(place)} {self.name}"
        return f"{self.title or self.name} on {place}"

    def describe_with_side(self) -> str:
        """Says whose it is, if it is an advantage."""
        if self.title or not ADVANTAGE <= self.origin < WRITTEN:
            return self.describe()
        return f"the {possessive(SIDES[self.origin - ADVANTAGE])} advantage on {self.holder.place}"

    def serialize(self, codec: StateCodec) -> None:
        self.grant(PARTY, codec.field(self.party_invokes) - self.party_invokes)
        self.grant(FOES, codec.field(self.foe_invokes) - self.foe_invokes)
        self.compelled = codec.flag(self.compelled)
        if codec.restoring and self.makers:
            self.makers.clear()
        if self.is_consequence:
            self.mental = codec.flag(self.mental)
            self.treated = codec.flag(self.treated)
            self.negated = codec.flag(self.negated)
        else:
            self.hidden = codec.flag(self.hidden)


@final
class Aspects:
    """The aspects on one character, one zone or the scene: those written, then those gained."""

    def __init__(
        self, place: str, written: list[WrittenAspect], slots: list[Slot], rules: Rules
    ) -> None:
        self.place: Final = place
        self.bearer: Character | None = None
        self.scope: i64 = SCENE
        self.all: list[Aspect] = []
        self.party_invokes: i64 = 0  # summed over them all
        self.foe_invokes: i64 = 0
        self._written: i64 = len(written)  # those that are in play
        self._slots: Final = slots
        self._rules: Final = rules
        for each in written:
            aspect = Aspect(each.name, WRITTEN, self, each.fit, rules.invoke_bonus)
            aspect.hidden, aspect.barred, aspect.personal = each.hidden, each.barred, each.personal
            aspect.grant(PARTY, each.free_invokes[PARTY])
            aspect.grant(FOES, each.free_invokes[FOES])
            self.all.append(aspect)
        self._as_written: Final = list(self.all)
        self.strengths: Final = [aspect for aspect in self.all if aspect.personal]

    def expose(self, count: i64) -> None:
        """The last `count` of the bearer's own strengths serve its enemies as well."""
        for place, aspect in enumerate(reversed(self.strengths)):
            aspect.personal = place >= count

    def gain(self, origin: i64) -> Aspect:
        """Keeps gained aspects in order of origin, so that the order of events leaves no trace."""
        place: i64 = len(self.all)
        while place > self._written and self.all[place - 1].origin > origin:
            place -= 1
        aspect = self._make(origin)
        self.all.insert(place, aspect)
        return aspect

    def gain_advantage(self, maker: Character) -> Aspect:
        aspect = self.gain(ADVANTAGE + maker.side)
        if maker.game.log is not None:
            first, taken = f"{possessive(maker.name)} advantage", [each.title for each in self.all]
            titles = [first, *[f"{first} #{number + 2}" for number in range(len(taken))]]
            aspect.title = next(title for title in titles if title not in taken)
        return aspect

    def free_invokes(self, side: i64) -> i64:
        return self.party_invokes if side == PARTY else self.foe_invokes

    def scope_for(self, me: Character) -> i64:
        if self.bearer is None:
            return self.scope
        return OWN if self.bearer is me else ALLIES if self.bearer.side == me.side else OPPONENTS

    def remove(self, aspect: Aspect) -> None:
        self.party_invokes -= aspect.party_invokes
        self.foe_invokes -= aspect.foe_invokes
        if aspect is self.all[-1]:  # as on every reset, where a search would be slow
            self.all.pop()
        else:
            self.all.remove(aspect)

    def set_aside(self, aspect: Aspect) -> None:
        """Takes a written aspect out of play."""
        self.remove(aspect)
        self._written -= 1

    def put_back(self, aspect: Aspect) -> None:
        earlier = self._as_written[: self._as_written.index(aspect)]
        self.all.insert(len([each for each in earlier if each in self.all]), aspect)
        self.party_invokes += aspect.party_invokes
        self.foe_invokes += aspect.foe_invokes
        self._written += 1

    def gained(self) -> list[Aspect]:
        return self.all[self._written :]

    def serialize(self, codec: StateCodec) -> None:
        count = codec.field(len(self.all))
        if codec.restoring:
            while len(self.all) > self._written:
                self.remove(self.all[-1])
        for place in range(count):
            if place == len(self.all):
                self.all.append(self._make(codec.field(0)))
            elif place >= self._written:
                codec.field(self.all[place].origin)
            self.all[place].serialize(codec)

    def _make(self, origin: i64) -> Aspect:
        fit = self._rules.aspect_fit
        if origin >= ADVANTAGE:
            name = "a twist" if origin == WRITTEN else "an advantage"
            return Aspect(name, origin, self, fit, self._rules.invoke_bonus)
        slot = self._slots[origin]
        return Aspect(slot.name, origin, self, fit, slot.bonus)


@final
class Zone:
    def __init__(self, index: i64, aspects: Aspects) -> None:
        self.index: Final = index
        self.name: Final = aspects.place
        self.aspects: Final = aspects
        aspects.scope = ZONES
