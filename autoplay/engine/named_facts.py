"""The parts of a condition that are about somebody or something by name."""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import STANDING, Actor
from autoplay.engine.expressions import Expression, Test
from autoplay.engine.script import Script


def _script(me: Actor) -> Script:
    script = me.scene().script
    assert script is not None
    return script


@final
class Total(Expression):
    """What is said of `me`, added up over these actors, each as it sees itself."""

    def __init__(self, actors: list[int], of_each: Expression) -> None:
        self._actors: Final = vec[i64](actors)
        self._of_each: Final = of_each

    def value(self, me: Actor, target: object) -> float:
        actors, total = me.scene().actors, 0.0
        for index in self._actors:
            total += self._of_each.value(actors[index], actors[index])
        return total


@final
class IsStanding(Test):
    def holds(self, me: Actor, target: object) -> bool:
        return me.status == STANDING


@final
class IsOut(Test):
    def holds(self, me: Actor, target: object) -> bool:
        return me.is_out()


@final
class StandsIn(Test):
    def __init__(self, zone: i64) -> None:
        self._zone: Final = zone

    def holds(self, me: Actor, target: object) -> bool:
        return me.status == STANDING and me.zone == self._zone


@final
class InPhase(Test):
    """Whether its sheet is in one of these versions, a bit for each."""

    def __init__(self, phases: i64) -> None:
        self._phases: Final = phases

    def holds(self, me: Actor, target: object) -> bool:
        return self._phases >> me.phase & 1 == 1


@final
class HasFired(Test):
    def __init__(self, triggers: list[int]) -> None:
        self._triggers: Final = vec[i64](triggers)

    def holds(self, me: Actor, target: object) -> bool:
        for number in self._triggers:
            if _script(me).triggers[number].fired:
                return True
        return False


@final
class BoxesLeft(Expression):
    def __init__(self, trigger: i64) -> None:
        self._trigger: Final = trigger

    def value(self, me: Actor, target: object) -> float:
        state = _script(me).triggers[self._trigger]
        return float(state.trigger.boxes - state.ticks)


@final
class IsPresent(Test):
    def __init__(self, feature: i64) -> None:
        self._feature: Final = feature

    def holds(self, me: Actor, target: object) -> bool:
        return _script(me).is_present(self._feature)
