"""One of the party between fights: what it carries over, its Injuries' time, and its XP."""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import TAKEN_OUT
from autoplay.engine.state_codec import StateCodec
from autoplay.games.adventure.choices import Answer
from autoplay.games.adventure.downtime import Council, Member
from autoplay.games.vale.adventure.choices import HEALTH, PURCHASES, SAVE, XP
from autoplay.games.vale.adventure.downtime_rules import HOURS_A_DAY, DowntimeRules
from autoplay.games.vale.rules.harm import INCAPACITATED
from autoplay.games.vale.rules.opening import roll_character
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.effects import LASTING
from autoplay.games.vale.state.sheet import (
    HEALTH_ONLY,
    MORE_HEALTH,
    MORE_NUMEN,
    NEW_SPECIALTY,
    THRESHOLDS,
    Advance,
)

GAUGES: Final = {
    "health": "HEALTH",
    "injuries": "Injuries",
    "elixirs": "Elixirs",
    "fate": "FATE",
    "food": "shared food",
}


def copy_lasting_state(giver: Character, taker: Character) -> None:
    """Illusions, holds, common poison, Conditions and shrugging off all end with the fight."""
    taker.ready, taker.advances = giver.ready, giver.advances
    taker.max_health, taker.health = giver.max_health, giver.health
    taker.own_numen, taker.fate = giver.own_numen, giver.fate
    taker.ammo, taker.elixirs = giver.ammo, giver.elixirs
    taker.talismans_used = giver.talismans_used
    taker.food, taker.has_goods = giver.food, giver.has_goods
    for skill in range(i64(min(len(giver.ranks), len(taker.ranks)))):
        taker.ranks[skill] = giver.ranks[skill]
    old, new = giver.effects, taker.effects
    new.injuries, new.dark_wounds = old.injuries, old.dark_wounds
    new.weapon_wear, new.armor_wear = old.weapon_wear, old.armor_wear
    new.shape, new.shape_power = old.shape, old.shape_power
    new.poisoned = old.poisoned if old.poisoned == LASTING else i64(0)
    new.poison = old.poison if old.poisoned == LASTING else i64(0)
    new.marks = old.marks if giver.sheet.harm == THRESHOLDS else i64(0)
    new.forget_if_over()
    taker.refresh()


@final
class PartyMember(Member[Character]):
    def __init__(self, me: Character) -> None:
        self.me: Final = me
        self.xp: i64 = 0
        self.maimed = False  # a mortal without HEALTH, who was Incapacitated or worse
        self._kinds: Final[list[i64]] = []  # its Injuries, the oldest of each kind first
        self._hours: Final[list[i64]] = []  # that each still needs

    def is_fit(self) -> bool:
        me = self.me
        return not self.maimed and (me.health > 0 or me.sheet.harm > HEALTH_ONLY or not me.ready)

    def show_in(self, actor: Character) -> None:
        copy_lasting_state(self.me, actor)
        actor.note_arrival()
        if not self.is_fit():
            actor.leave(TAKEN_OUT)

    def enter_scene(self, actor: Character) -> None:
        self.show_in(actor)
        if not actor.ready:  # with the scene's own dice, as if it were played alone
            roll_character(actor)
            actor.note_arrival()
            self.leave_scene(actor)

    def leave_scene(self, actor: Character) -> None:
        copy_lasting_state(actor, self.me)
        self.maimed = self.maimed or actor.effects.worst_blow >= INCAPACITATED
        self.time_new_injuries()

    def time_new_injuries(self) -> None:
        me = self.me
        for kind in range(i64(len(me.rules.injuries))):
            timed = len([each for each in self._kinds if each == kind])
            for _ in range(me.effects.injuries_of(kind) - timed):
                self._kinds.append(kind)
                self._hours.append(me.rules.injuries[kind].days * HOURS_A_DAY)

    def mend_for(self, hours: i64) -> None:
        me = self.me
        for place in range(len(self._kinds) - 1, -1, -1):
            self._hours[place] -= hours
            if self._hours[place] <= 0:
                kind = self._kinds.pop(place)
                self._hours.pop(place)
                me.effects.remove_injury(kind)
                me.game.log_event("mended", me, None, 0, me.rules.injuries[kind].name)

    def supply(self, actor: Character) -> i64:
        return actor.health

    def serialize_character(self, codec: StateCodec) -> None:
        self.me.serialize(codec)

    def serialize(self, codec: StateCodec) -> None:
        """What lasts through a fight. The character itself is saved apart from this."""
        self.xp = codec.field(self.xp)
        self.maimed = codec.flag(self.maimed)
        count = codec.field(len(self._kinds))
        for numbers in (self._kinds, self._hours):
            carried = [
                codec.field(numbers[n] if n < len(numbers) else i64(0)) for n in range(int(count))
            ]
            numbers.clear()
            numbers.extend(carried)

    def write_gauges(self, row: vec[i64]) -> vec[i64]:
        me = self.me
        row = append(append(row, me.health), me.injury_count())
        return append(append(row, me.elixirs), me.fate)


def spend_xp(member: PartyMember, rules: DowntimeRules, council: Council) -> None:
    """Shadow Vale, "Experience". Ours: the sheet's `advances` in order, and then HEALTH."""
    me = member.me
    while member.xp > 0:
        answer = _choose_advance(member, rules, council)
        chosen = PURCHASES.get(answer) if isinstance(answer, Answer) else None
        planned = chosen is None and me.advances < len(me.sheet.advances)
        advance = me.sheet.advances[me.advances] if planned else chosen or HEALTH
        cost = _cost(me, advance, rules)
        if answer is SAVE or cost > member.xp:
            return
        member.xp -= cost
        me.advances += planned
        _gain(me, advance, rules)
        me.game.log_event("advance", me, None, cost, advance.name)


def _choose_advance(member: PartyMember, rules: DowntimeRules, council: Council) -> object:
    me = member.me
    if not council.is_asked(XP, me):
        return None
    known = {each.name: int(_cost(me, each, rules) <= member.xp) for each in PURCHASES.values()}
    known |= {"left": int(member.xp), "planned": int(len(me.sheet.advances) - me.advances)}
    return council.ask(XP, me, known)


def _cost(me: Character, advance: Advance, rules: DowntimeRules) -> i64:
    if advance.raises == MORE_HEALTH:
        return 1
    if advance.raises == NEW_SPECIALTY:
        return rules.specialty_xp
    if advance.raises == MORE_NUMEN:
        return rules.numen_xp * (me.own_numen + 1)
    return rules.rank_xp * max(me.ranks[advance.raises] + 1, 1)


def _gain(me: Character, advance: Advance, rules: DowntimeRules) -> None:
    """A Specialty needs nothing here: it counts from the moment that `advances` passes it."""
    if advance.raises == MORE_HEALTH:
        me.max_health += rules.health_per_xp
        me.health += rules.health_per_xp if me.health > 0 else i64(0)
    elif advance.raises == MORE_NUMEN:
        me.own_numen += 1
    elif advance.raises != NEW_SPECIALTY:
        me.ranks[advance.raises] += 1
