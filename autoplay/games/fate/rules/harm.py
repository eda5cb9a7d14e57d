"""Taking a hit: stress, consequences, being taken out, and conceding before it comes to that."""

# Compiled by mypyc.

from typing import Final, cast

from mypy_extensions import i64

from autoplay.engine.actors import ATTACHED, CONCEDED
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.game import WORK_UNIT
from autoplay.engine.vocabulary import OPPONENT
from autoplay.games.fate.rules.actions import OnSelf
from autoplay.games.fate.rules.consequences import take_consequence, take_out
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import durability, durability_against
from autoplay.games.fate.state.questions import Hit
from autoplay.games.fate.state.sheet import EXTREME, MENTAL, PHYSICAL
from autoplay.games.fate.state.stress import Absorption, has

ABSORPTION: Final = "absorption"


def suffer(victim: Character, shifts: i64, harm: i64, by: Character) -> None:
    """Fate Core, "Stress and Consequences". That attached minions take a hit first is ours."""
    game = victim.game
    if by.side != victim.side:
        by.shifts_dealt += shifts
        by.work += shifts * WORK_UNIT
    for follower in victim.followers:
        if follower.status == ATTACHED and follower.nameless and shifts > 0:
            _note_hit(follower, shifts, harm, by)
            shifts = _hit_mob(follower, shifts)
    if shifts == 0:
        return
    _note_hit(victim, shifts, harm, by)
    if victim.nameless:
        _hit_mob(victim, shifts)
    else:
        ways = durability_against(victim, harm).ways_to_absorb(shifts)
        game.ask(ABSORB, victim, by, Hit(shifts, harm, by.side != victim.side, ways))


def _note_hit(victim: Character, shifts: i64, harm: i64, by: Character) -> None:
    victim.game.log_event("hit", victim, by, shifts, "mental" if harm == MENTAL else "physical")
    victim.shifts_taken += shifts


def _hit_mob(mob: Character, shifts: i64) -> i64:
    """Fate Core, "Hits and Overflow".

    Returns the shifts that are left once the whole mob is out. Ours: a member costs one shift more
    than its boxes can take.
    """
    before = mob.members
    while mob.members > 0 and shifts > mob.body.capacity():
        shifts = shifts - mob.body.capacity() - 1 if mob.rules.overflow else i64(0)
        mob.body.marked = 0
        mob.resize(mob.members - 1)
    if mob.members == 0:
        take_out(mob)
        return shifts
    if mob.members < before:
        mob.game.log_event("thinned", mob, None, before - mob.members, str(mob.members))
    _mark(mob, PHYSICAL, mob.body.boxes_for(shifts))
    return 0


def _mark(victim: Character, harm: i64, boxes: i64) -> None:
    track = victim.track(harm)
    track.marked |= boxes
    if boxes and victim.game.log is not None:
        victim.game.log_event("stress", victim, None, track.total(boxes), track.describe(boxes))


def concede(me: Character) -> None:
    """Fate Core, "Conceding the Conflict"."""
    consequences = durability(me).new_consequences
    points = me.rules.concession_points + me.rules.points_per_consequence * consequences
    me.payout += points
    me.game.log_event("concede", me, None, points)
    me.leave(CONCEDED)


class Concede(OnSelf):
    name = "concede"
    about = "Leave the conflict, for a fate point and one more for each consequence taken in it."
    gives_up = True

    def targets(self, me: Character) -> list[Character]:
        return me.alone_if(not me.nameless)

    def perform(self, me: Character, target: Character) -> None:
        concede(me)


class Absorb(Action[Character, Absorption]):
    """Fate Core, "Stress and Consequences"."""

    name = "absorb"
    about = "Mark stress and consequences. The least total of consequences is listed first."
    aims_at = ABSORPTION

    def targets(self, me: Character) -> list[Absorption]:
        return cast(Hit, me.game.question).ways

    def allows(self, me: Character, target: Absorption) -> bool:
        return target.worst != EXTREME

    def perform(self, me: Character, target: Absorption) -> None:
        hit = cast(Hit, me.game.question)
        _mark(me, hit.harm, target.boxes)
        place: i64 = 0
        while target.slots >> place:
            if has(target.slots, place):
                take_consequence(me, place, hit.harm, hit.by_enemy)
            place += 1


class TakeExtreme(Absorb):
    """Fate Core, "Extreme Consequences"."""

    name = "take extreme"
    about = "Absorb the hit with an extreme consequence, and whatever else it needs."

    def allows(self, me: Character, target: Absorption) -> bool:
        # A Bayern casting's consequences are Harmonics, of the three ordinary grades.
        return target.worst == EXTREME and me.game.kind != "casting"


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
