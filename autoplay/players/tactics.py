"""A priority list at play: the first line that is legal, and whose condition holds, is taken."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision, Option, Player
from autoplay.engine.dice import lots
from autoplay.engine.expressions import Expression
from autoplay.engine.game import Actor


@final
class Line:
    """Its condition narrows the legal targets, and it then picks one of those."""

    def __init__(
        self,
        action: Action[Any, Any],
        general: Expression | None,
        specific: Expression | None,
        lowest: Expression | None,
        at_random: bool,
        label: tuple[str, str, int, str],
    ) -> None:
        self.action: Final = action
        self.general: Final = general
        self.specific: Final = specific
        self.lowest: Final = lowest  # without it, and unless at random, the first-listed target
        self.at_random: Final = at_random
        self.label: Final = label  # strategy, decision, number and text
        self.fired: i64 = 0

    def target(self, me: Actor) -> object:
        """None if the line does not apply."""
        if self.general is not None and not self.general.holds(me, me):
            return None
        if self.at_random:
            return self._any_target(me)
        best: object = None
        best_score = 0.0
        for target in self.action.targets(me):
            if self._suits(me, target):
                if self.lowest is None:
                    return target
                score = self.lowest.value(me, target)
                if best is None or score < best_score:
                    best, best_score = target, score
        return best

    def _suits(self, me: Actor, target: object) -> bool:
        if not self.action.allows(me, target):
            return False
        return self.specific is None or self.specific.holds(me, target)

    def _any_target(self, me: Actor) -> object:
        targets = [target for target in self.action.targets(me) if self._suits(me, target)]
        return targets[me.scene().dice.roll(lots(len(targets)), me.whim)] if targets else None


@final
class Priorities:
    def __init__(self, lines: list[Line]) -> None:
        self.lines: Final = vec[Line](lines)


@final
class Tactician(Player):
    def __init__(self, name: str, lines: list[list[Line]], parent: Player | None) -> None:
        """`lines` holds a list for each decision, in the vocabulary's order."""
        super().__init__(name, parent)
        self.lines: Final = lines
        self._priorities: Final = vec[Priorities]([Priorities(each) for each in lines])

    def answers(self, decision: Decision) -> bool:
        return len(self.lines[decision.index]) > 0 or super().answers(decision)

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        for line in self._priorities[decision.index].lines:
            target = line.target(me)
            if target is not None:
                line.fired += 1
                return Option(line.action, target)
        return super().choose(decision, me)
