"""Taking a hit: stress, consequences, being taken out, and conceding before it comes to that."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.game import CONCEDED, TAKEN_OUT
from autoplay.engine.vocabulary import OPPONENT
from autoplay.systems.fate.rules.actions import OnSelf
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.sheet import EXTREME, MENTAL
from autoplay.systems.fate.state.stress import Absorption, bit, has

ABSORPTION: Final = "absorption"


def hit(victim: Character, shifts: i64, harm: i64, by: Character) -> None:
    game = victim.game
    game.tell("hit", victim, by, shifts, "mental" if harm == MENTAL else "physical")
    victim.shifts_taken += shifts
    if by.side != victim.side:
        by.shifts_dealt += shifts
    if victim.nameless:
        _thin_out(victim, shifts)
    else:
        game.hit_shifts, game.hit_harm = shifts, harm
        game.hit_ways = victim.health(harm).ways_to_absorb(shifts)
        victim.opponent = by
        game.decide(ABSORB, victim)


def _thin_out(mob: Character, shifts: i64) -> None:
    """Each member costs one shift more than its boxes can take, and the rest passes to the next."""
    before = mob.members
    while mob.members > 0 and shifts > mob.body.capacity():
        shifts = shifts - mob.body.capacity() - 1 if mob.rules.overflow else i64(0)
        mob.body.marked = 0
        mob.resize(mob.members - 1)
    if mob.members == 0:
        take_out(mob)
        return
    if mob.members < before:
        mob.game.tell("thinned", mob, None, before - mob.members, str(mob.members))
    _mark(mob, 0, mob.body.boxes_for(shifts))


def _mark(victim: Character, harm: i64, boxes: i64) -> None:
    track = victim.track(harm)
    track.marked |= boxes
    if boxes and victim.game.log is not None:
        victim.game.tell("stress", victim, None, track.total(boxes), track.describe(boxes))


def take_consequence(victim: Character, place: i64) -> None:
    """The other side gets its free invoke."""
    slot = victim.sheet.slots[place]
    victim.taken |= bit(place)
    victim.aspects.gain(place).grant(1 - victim.side, victim.rules.consequence_invokes)
    victim.game.tell("consequence", victim, None, slot.shifts, slot.name)


def lowest_free_slot(me: Character) -> i64:
    """Its place on the sheet, or -1. An extreme consequence is never offered as a cost."""
    for place, slot in me.condition().free:
        if slot.severity != EXTREME:
            return place
    return -1


def take_out(victim: Character) -> None:
    victim.leave(TAKEN_OUT)
    victim.game.tell("taken out", victim, None, 0)


def concede(me: Character) -> None:
    consequences = me.condition().new_consequences
    points = me.rules.concession_points + me.rules.points_per_consequence * consequences
    me.payout += points
    me.leave(CONCEDED)
    me.game.tell("concede", me, None, points)


class Concede(OnSelf):
    name = "concede"
    about = "Leave the conflict, for a fate point and one more for each consequence taken in it."
    gives_up = True

    def targets(self, me: Character) -> list[Character]:
        return me.alone_if(not me.nameless)

    def perform(self, me: Character, target: Character) -> None:
        concede(me)


class Absorb(Action[Character, Absorption]):
    name = "absorb"
    about = "Mark stress and consequences. The least total of consequences is listed first."
    aims_at = ABSORPTION

    def targets(self, me: Character) -> list[Absorption]:
        return me.game.hit_ways

    def allows(self, me: Character, target: Absorption) -> bool:
        return target.worst != EXTREME

    def perform(self, me: Character, target: Absorption) -> None:
        _mark(me, me.game.hit_harm, target.boxes)
        place: i64 = 0
        while target.slots >> place:
            if has(target.slots, place):
                take_consequence(me, place)
            place += 1


class TakeExtreme(Absorb):
    name = "take extreme"
    about = "Absorb the hit with an extreme consequence, and whatever else it needs."

    def allows(self, me: Character, target: Absorption) -> bool:
        return target.worst == EXTREME


class Fall(OnSelf):
    name = "be taken out"
    about = "Absorb nothing."
    gives_up = True

    def perform(self, me: Character, target: Character) -> None:
        take_out(me)


CONCEDE: Final = Concede()
ABSORB: Final = Decision(
    "absorb", "How to take a hit.", [TakeExtreme()], [Absorb(), Fall()], (OPPONENT, "hit")
)
