"""One line of a tactics file: an action, a condition, and a way to pick the target."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.decisions import Action, Option
from autoplay.engine.dice import lots
from autoplay.engine.expressions import Clause, Expression, all_hold
from autoplay.engine.game import Actor


@final
class Line:
    """Its condition narrows the legal targets, and it then picks one of those."""

    def __init__(
        self,
        action: Action[Any, Any],
        general: list[Expression],
        specific: list[Expression],
        lowest: Expression | None,
        at_random: bool,
        label: tuple[str, str, int, str],
    ) -> None:
        self.action: Final = action
        self.general: Final = [Clause(test) for test in general]
        self.specific: Final = vec[Clause]([Clause(test) for test in specific])
        self.lowest: Final = lowest  # without it, and unless at random, the first-listed target
        self.at_random: Final = at_random
        self.label: Final = label  # strategy, decision, number and text
        self._option: Final = Option(action, None)  # reused: the rules read it at once
        self.fired: i64 = 0

    def may_apply_to(self, me: Actor) -> bool:
        return all(clause.holds(me, me) for clause in self.general if clause.is_fixed(me))

    def repeats(self, other: "Line") -> bool:
        """Whether it could never fire after `other` had not."""
        return self.label[-1] == other.label[-1] and "chance" not in self.label[-1].lower()

    def option_for(self, me: Actor) -> Option | None:
        """None if no target suits. The caller has tested the general clauses."""
        target = self._any_target(me) if self.at_random else self._best_target(me)
        if target is None:
            return None
        self.fired += 1
        self._option.target = target
        return self._option

    def _best_target(self, me: Actor) -> object:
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
        return self.action.allows(me, target) and all_hold(self.specific, me, target)

    def _any_target(self, me: Actor) -> object:
        targets = [target for target in self.action.targets(me) if self._suits(me, target)]
        return targets[me.scene().dice.roll(lots(len(targets)), me.whim)] if targets else None
