"""What triggers do in a Shadow Vale fight. They come between rounds, and all of it is ours."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.script import Script
from autoplay.engine.triggers import Feature
from autoplay.games.vale.rules.end_of_round import wound_at_once
from autoplay.games.vale.rules.fight import Fight
from autoplay.games.vale.rules.moving import enter
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.sheet import Sheet


@final
class ValeScript(Script):
    def __init__(self, fight: Fight, phases: dict[int, list[Sheet]]) -> None:
        """`phases` holds the versions of each sheet that can change, by its character's index."""
        super().__init__(fight)
        self._fight: Final = fight
        self._phases: Final = phases

    def _character(self, actor: Actor) -> Character:
        return self._fight.characters[actor.index]

    def wear(self, actor: Actor, phase: i64) -> None:
        actor.phase = phase
        self._fight.fact_cache = None
        self._character(actor).wear(self._phases[int(actor.index)][phase])

    def change(self, actor: Actor, phase: i64) -> None:
        """Gear that it is given is not worn by what happened to the old."""
        me = self._character(actor)
        old = me.sheet
        self.wear(actor, phase)
        if me.sheet.weapon.name != old.weapon.name or me.sheet.weapon.bonus != old.weapon.bonus:
            me.effects.weapon_wear = 0
        if me.sheet.armor is None or old.armor is None or me.sheet.armor.most != old.armor.most:
            me.effects.armor_wear = 0

    def bring_in(self, actor: Actor) -> None:
        self._fight.admit(self._character(actor))

    def move(self, actor: Actor, zone: i64) -> None:
        enter(self._character(actor), zone)
        self._fight.log_event("move", actor, None, 0, self._fight.setup.zones[zone].name)

    def heal(self, actor: Actor, amount: i64) -> None:
        me = self._character(actor)
        healed = min(amount, me.healable())
        me.health += healed
        self._fight.log_event("regains", me, None, healed, str(me.health))

    def hit(self, actor: Actor, amount: i64) -> None:
        me = self._character(actor)
        if not me.sheet.incorporeal:
            wound_at_once(me, amount)

    def give_up(self, actor: Actor, status: i64) -> None:
        actor.leave(status)
        self._fight.log_event("gives up", actor, None, 0)


@final
class ObstacleFeature(Feature):
    def __init__(self, fight: Fight, index: int) -> None:
        self._fight: Final = fight
        self._bit: Final[i64] = 1 << index

    def is_present(self) -> bool:
        return self._fight.cleared & self._bit == 0

    def set_present(self, present: bool) -> None:
        fight = self._fight
        fight.cleared ^= self._bit
        fight.routes = fight.setup.zone_map.routes(fight.cleared)


@final
class HazardFeature(Feature):
    def __init__(self, fight: Fight, bit: i64) -> None:
        self._fight: Final = fight
        self._bit: Final = bit

    def is_present(self) -> bool:
        return self._fight.spent_hazards & self._bit == 0

    def set_present(self, present: bool) -> None:
        self._fight.spent_hazards ^= self._bit
        self._fight.sprung_hazards = self._fight.spent_hazards
