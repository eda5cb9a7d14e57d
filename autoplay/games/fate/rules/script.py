"""What triggers do in a Fate conflict. All of it is ours."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, CONCEDED, FLED, STANDING, Actor
from autoplay.engine.script import Script
from autoplay.engine.triggers import Feature
from autoplay.games.fate.rules.harm import concede
from autoplay.games.fate.rules.moving import arrive
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.rules.stunt_effects import clear_highest_box, hit
from autoplay.games.fate.state.aspects import Aspect
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import gain_point
from autoplay.games.fate.state.sheet import Sheet
from autoplay.games.fate.state.stress import bit, has


@final
class FateScript(Script):
    def __init__(self, scene: Scene, phases: dict[int, list[Sheet]]) -> None:
        """`phases` holds the versions of each sheet that can change, by its character's index."""
        super().__init__(scene)
        self._scene: Final = scene
        self._phases: Final = phases

    def _character(self, actor: Actor) -> Character:
        return self._scene.characters[actor.index]

    def wear(self, actor: Actor, phase: i64) -> None:
        actor.phase = phase
        self._character(actor).wear(self._phases[int(actor.index)][phase])

    def change(self, actor: Actor, phase: i64) -> None:
        """The actions that it has taken in this exchange stay taken."""
        me = self._character(actor)
        taken = me.sheet.actions - me.actions_left
        self.wear(actor, phase)
        me.actions_left = max(me.sheet.actions - taken, 0)

    def bring_in(self, actor: Actor) -> None:
        self._scene.bring_in(self._character(actor))

    def move(self, actor: Actor, zone: i64) -> None:
        arrive(self._character(actor), zone)

    def heal(self, actor: Actor, amount: i64) -> None:
        for _ in range(amount):
            clear_highest_box(self._character(actor))

    def hit(self, actor: Actor, amount: i64) -> None:
        me = self._character(actor)
        hit(me, amount, self._scene.setup.harm, me)

    def give_points(self, actor: Actor, amount: i64) -> None:
        for _ in range(amount):
            gain_point(self._character(actor))
        self._scene.log_event("gains points", actor, None, amount)

    def give_up(self, actor: Actor, status: i64) -> None:
        me = self._character(actor)
        if status == CONCEDED and not me.nameless:
            concede(me)
        else:
            me.leave(FLED)
            self._scene.log_event("flee", me, None, 0)


@final
class AspectFeature(Feature):
    """A written aspect. Whenever it comes into play, it has the free invokes that it began with."""

    def __init__(self, aspect: Aspect) -> None:
        self._aspect: Final = aspect
        self._invokes: Final = aspect.party_invokes, aspect.foe_invokes
        self._hidden: Final = aspect.hidden
        self._present = True

    def is_present(self) -> bool:
        return self._present

    def set_present(self, present: bool) -> None:
        aspect, self._present = self._aspect, present
        if present:
            aspect.party_invokes, aspect.foe_invokes = self._invokes
            aspect.hidden, aspect.compelled = self._hidden, False
            aspect.holder.put_back(aspect)
        else:
            aspect.holder.set_aside(aspect)


@final
class ObstacleFeature(Feature):
    def __init__(self, scene: Scene, index: i64) -> None:
        self._scene: Final = scene
        self._index: Final = index

    def is_present(self) -> bool:
        return not has(self._scene.cleared, self._index)

    def set_present(self, present: bool) -> None:
        self._scene.set_cleared(self._scene.cleared ^ bit(self._index))


@final
class HazardFeature(Feature):
    def __init__(self, hazard: Character) -> None:
        self._hazard: Final = hazard
        hazard.on_call = True

    def is_present(self) -> bool:
        return self._hazard.standing

    def set_present(self, present: bool) -> None:
        self._hazard.status = STANDING if present else ABSENT
        self._hazard.actions_left = 0
