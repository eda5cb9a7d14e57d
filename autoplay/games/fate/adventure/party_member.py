"""One of the party between scenes: what it takes from one to the next, and what it gets over."""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import FOES, MERGED, TAKEN_OUT
from autoplay.engine.state_codec import StateCodec
from autoplay.games.adventure.downtime import Member
from autoplay.games.fate.adventure.downtime_rules import DowntimeRules
from autoplay.games.fate.adventure.recovery import NO_ROLL, Calendar, RecoveryClock
from autoplay.games.fate.rules.consequences import NO_SLOT, free_slot, take_consequence, wounds
from autoplay.games.fate.rules.scene_end import clear_stress
from autoplay.games.fate.sorcery.casting import Casting
from autoplay.games.fate.state.aspects import ADVANTAGE, Aspect
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import stress_taken
from autoplay.games.fate.state.sheet import MENTAL, MILD, SEVERE
from autoplay.games.fate.state.stress import bit, has

GAUGES: Final = {
    "fate_points": "fate points",
    "stress": "stress",
    "consequences": "consequences",
}
HARMONICS: Final = 1
WILD: Final = 2
SIDE_EFFECTS: Final = {HARMONICS: "Harmonics", WILD: "Wild Spell"}


def copy_lasting_state(giver: Character, taker: Character) -> None:
    """Free invokes, boosts and advantages stay behind. So do a scene's own modifiers."""
    taker.fate_points = giver.fate_points
    taker.set_scars(giver.scars)
    taker.resize(min(giver.members, taker.sheet.members))
    taker.body.marked, taker.mind.marked = giver.body.marked, giver.mind.marked
    for wound in wounds(taker):
        taker.aspects.remove(wound)
    for wound in wounds(giver):
        taker.aspects.gain(wound.origin).mental = wound.mental
    taker.taken = taker.old = giver.taken
    for given in giver.stunts:
        for held in taker.stunts:
            if given.stunt.listed and held.stunt.listed and held.name == given.name:
                held.uses_left, held.used_earlier = given.uses_left, given.used_earlier
                held.fired_this_run = given.fired_this_run


@final
class PartyMember(Member[Character]):
    def __init__(self, me: Character, rules: DowntimeRules) -> None:
        self.me: Final = me
        self.fallen = False
        self.side_effects: i64 = 0  # of its Bayern spells in this session, a bit for each kind
        self._rationed: Final = rules.rationed
        self._held_back: i64 = 0  # fate points kept out of the scene at hand
        self.clocks: Final = [
            RecoveryClock(rules.recovery_rules[slot.severity - 1]) for slot in me.sheet.slots
        ]

    def show_in(self, actor: Character) -> None:
        copy_lasting_state(self.me, actor)
        if self.fallen:
            actor.leave(TAKEN_OUT)

    def enter_scene(self, actor: Character) -> None:
        self.show_in(actor)
        if self._rationed:
            self._held_back = max(actor.fate_points - actor.sheet.fate_points, 0)
            actor.fate_points -= self._held_back
        actor.opening_points = actor.fate_points

    def leave_scene(self, actor: Character) -> None:
        me = self.me
        copy_lasting_state(actor, me)
        me.fate_points += self._held_back
        self._held_back = 0
        self.fallen = actor.status == TAKEN_OUT
        if actor.status == MERGED:  # the mobs part again
            me.resize(me.sheet.members)
        if me.nameless:
            clear_stress(me)
        if actor.payout > 0:
            me.fate_points += actor.payout
            me.game.log_event("paid out", me, None, actor.payout)
        for held in me.stunts:
            held.next_scene()
        for place, clock in enumerate(self.clocks):
            if not has(actor.old & actor.taken, place):
                clock.stop()

    def get_up(self) -> None:
        self.fallen = False
        self.me.resize(self.me.sheet.members)

    def wound_in(self, place: i64) -> Aspect | None:
        for wound in wounds(self.me):
            if wound.origin == place:
                return wound
        return None

    def untreated(self, place: i64) -> Aspect | None:
        return None if self.clocks[place].running else self.wound_in(place)

    def move_recovery(self, place: i64, to_slots: i64, calendar: Calendar) -> None:
        """An eased consequence that was recovering goes on, with its milder grade's wait."""
        if self.clocks[place].running:
            self.clocks[place].stop()
            for milder, clock in enumerate(self.clocks):
                if has(to_slots, milder):
                    clock.start(calendar)

    def start_what_needs_no_roll(self, calendar: Calendar) -> None:
        for place, clock in enumerate(self.clocks):
            if clock.rule.difficulty == NO_ROLL and self.untreated(place) is not None:
                clock.start(calendar)

    def note_end(self, span: i64, calendar: Calendar) -> None:
        for clock in self.clocks:
            clock.note_end(span, calendar)
        self.clear_what_is_over()

    def clear_what_is_over(self) -> None:
        me = self.me
        for wound in wounds(me):
            if self.clocks[wound.origin].is_up:
                self.clocks[wound.origin].stop()
                me.taken = me.old = me.taken & ~bit(wound.origin)
                me.aspects.remove(wound)
                me.game.log_event("gets over", me, None, 0, wound.name)
                if self.clocks[wound.origin].rule.becomes_aspect:
                    self._scar()

    def _scar(self) -> None:
        """Dungeon of Fate, "Consequences". Which aspect it is, and what that does, are ours."""
        me, strengths = self.me, self.me.aspects.strengths
        if me.scars < len(strengths):
            me.set_scars(me.scars + 1)
            me.game.log_event("scarred", me, None, 0, strengths[len(strengths) - me.scars].name)

    def suffer_side_effects(self, casting: Casting) -> None:
        """Ours: Bayern leaves what harmonics and a wild spell do to the Host."""
        me = self.me
        self.side_effects |= HARMONICS * i64(casting.has_harmonics) | WILD * i64(casting.is_wild)
        place = free_slot(me, MENTAL, MILD, SEVERE) if casting.is_wild else NO_SLOT
        if place != NO_SLOT:
            take_consequence(me, place, MENTAL, forced=False)
            me.old = me.taken

    def bring_side_effects(self, actor: Character) -> None:
        """Each is an aspect on the caster, with a free invoke for the other side."""
        for effect, name in SIDE_EFFECTS.items():
            if self.side_effects & effect:
                actor.aspects.gain(ADVANTAGE + FOES).grant(FOES, 1)
                actor.game.log_event("lingers", actor, None, 0, name)

    def is_fit(self) -> bool:
        return not self.fallen

    def supply(self, actor: Character) -> i64:
        return actor.fate_points

    def serialize_character(self, codec: StateCodec) -> None:
        self.me.serialize(codec)
        self.me.old = self.me.taken

    def serialize(self, codec: StateCodec) -> None:
        """What lasts through a scene. The character itself is saved apart from this."""
        self.fallen = codec.flag(self.fallen)
        self.side_effects = codec.field(self.side_effects)
        self._held_back = codec.field(self._held_back)
        for clock in self.clocks:
            clock.serialize(codec)

    def write_gauges(self, row: vec[i64]) -> vec[i64]:
        me = self.me
        return append(append(append(row, me.fate_points), stress_taken(me)), len(wounds(me)))
