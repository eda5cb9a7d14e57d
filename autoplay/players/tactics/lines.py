"""The lines of a tactics file: an action, a condition, and a way to pick or score the target."""

# Compiled by mypyc.

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Action, Option
from autoplay.engine.dice import uniform_die
from autoplay.engine.expressions import Clause, Expression, Number, Test, all_hold


@final
class Switch(Test):
    """A condition that is set from outside, so that training can try lines without reseating."""

    def __init__(self, on: bool) -> None:
        self.on = on

    def holds(self, me: Actor, target: object) -> bool:
        return self.on


@final
class Line:
    """Its condition narrows the legal targets, and it then picks one of those."""

    def __init__(
        self,
        action: Action[Any, Any],
        general: list[Expression],
        specific: list[Expression],
        base: Expression | None,
        highest: Expression | None,
        at_random: bool,
        label: tuple[str, str, int, str],
    ) -> None:
        """Only a scored line has a `base`. Its score is that plus `highest`."""
        self.action: Final = action
        self._tests: Final = general, specific
        self.general: Final = [Clause(test) for test in general]
        self.specific: Final = vec[Clause]([Clause(test) for test in specific])
        self.highest = highest  # without it, and unless at random, the first-listed target
        self.at_random: Final = at_random
        self.scored: Final = base is not None
        self.base: Expression = base or Number(0.0)
        self.label: Final = label  # strategy, decision, number and text
        self.best_score = 0.0  # of the target that `target_beating` last gave
        self.fired: i64 = 0
        self.weighed: i64 = 0  # the targets that it has rated, which is most of the cost of play
        self._option: Final = Option(action, None)  # reused: the rules read it at once

    def behind(self, switch: Switch) -> "Line":
        """A copy that applies only while the switch is on."""
        general, specific = self._tests
        strategy, decision, number, text = self.label
        return Line(
            self.action,
            [switch, *general],
            specific,
            self.base if self.scored else None,
            self.highest,
            self.at_random,
            (strategy, decision, number, f"{text}, if switched on"),
        )

    def may_apply_to(self, me: Actor) -> bool:
        if self._never_scores():
            return False  # it is there to switch off an inherited line
        return all(clause.holds(me, me) for clause in self.general if clause.is_fixed(me))

    def _never_scores(self) -> bool:
        base, fixed = self.base, self.scored and isinstance(self.highest, Number)
        return fixed and isinstance(base, Number) and base.number <= 0.0

    def overrides(self, inherited: "Line") -> bool:
        """A scored line replaces its action's. Any other could never fire after its double."""
        if self._never_scores() and not self.general and len(self.specific) == 0:
            return self.action is inherited.action  # scored or not
        if self.scored or inherited.scored:
            return self.scored and inherited.scored and self.action is inherited.action
        return self.label[-1] == inherited.label[-1] and "chance(" not in self.label[-1].lower()

    def option_for(self, me: Actor) -> Option | None:
        """None if no target suits. The caller has tested the general clauses."""
        target = self._any_target(me) if self.at_random else self._best_target(me)
        return None if target is None else self.fire_at(target)

    def fire_at(self, target: object) -> Option:
        self.fired += 1
        self._option.target = target
        return self._option

    def target_beating(self, me: Actor, score: float) -> object:
        """The best target, if it scores more than this."""
        if isinstance(self.highest, Number):  # most such lines need not list their targets
            base = self.base.value(me, me)
            target = self._best_target(me) if base > score else None
        else:
            target = self._best_target(me)
            base = 0.0 if target is None else self.base.value(me, me)
        self.best_score = 0.0 if target is None else base + self.best_score
        return target if self.best_score > score else None

    def _best_target(self, me: Actor) -> object:
        best: object = None
        best_score = 0.0
        for target in self.action.targets(me):
            if self._suits(me, target):
                if self.highest is None:
                    return target
                self.weighed += 1
                score = self.highest.value(me, target)
                tied = score == best_score and _wins_tie(target, best)
                if best is None or score > best_score or tied:
                    best, best_score = target, score
                if isinstance(self.highest, Number) and not isinstance(target, Actor):
                    break
        self.best_score = best_score
        return best

    def _suits(self, me: Actor, target: object) -> bool:
        return self.action.allows(me, target) and all_hold(self.specific, me, target)

    def _any_target(self, me: Actor) -> object:
        targets = [target for target in self.action.targets(me) if self._suits(me, target)]
        return (
            targets[me.scene().dice.roll(uniform_die(len(targets)), me.strategy_rng)]
            if targets
            else None
        )


def _wins_tie(target: object, other: object) -> bool:
    """Characters go by a hash of their names, so that allies agree and file order is no matter."""
    if isinstance(target, Actor) and isinstance(other, Actor):
        return target.dice_rng.key < other.dice_rng.key
    return False


def in_playing_order(lines: list[Line], me: Actor) -> list[Line]:
    """The lines that can ever apply to `me`. The scored ones stand where the last of them does."""
    end = max([0, *[place + 1 for place, line in enumerate(lines) if line.scored]])
    before = [line for line in lines[:end] if not line.scored]
    ordered = before + [line for line in lines if line.scored] + lines[end:]
    return [line for line in ordered if line.may_apply_to(me)]
