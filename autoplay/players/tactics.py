"""A priority list at play: the first line that is legal, and whose condition holds, is taken."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision, Option, Player
from autoplay.engine.dice import lots
from autoplay.engine.expressions import All, Clause, Expression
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
        self.gate: Final = Clause(general[0]) if general else None
        self.general: Final = All(general[1:])
        self.specific: Final = All(specific)
        self.lowest: Final = lowest  # without it, and unless at random, the first-listed target
        self.at_random: Final = at_random
        self.label: Final = label  # strategy, decision, number and text
        self.option: Final = Option(action, None)  # reused: the rules read it at once
        self.fired: i64 = 0

    def may_apply_to(self, me: Actor) -> bool:
        clauses = [*([self.gate] if self.gate else []), *self.general.clauses]
        return not any(clause.never_holds(me) for clause in clauses)

    def repeats(self, other: "Line") -> bool:
        """Whether it could never fire after `other` had not."""
        return self.label[-1] == other.label[-1] and "chance" not in self.label[-1].lower()

    def target(self, me: Actor) -> object:
        """None if the line does not apply. The caller has tested its gate."""
        if len(self.general.clauses) > 0 and not self.general.holds(me, me):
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
        return self.action.allows(me, target) and self.specific.holds(me, target)

    def _any_target(self, me: Actor) -> object:
        targets = [target for target in self.action.targets(me) if self._suits(me, target)]
        return targets[me.scene().dice.roll(lots(len(targets)), me.whim)] if targets else None


@final
class Passage:
    """Neighbouring lines whose conditions open with the same clause, which is tested once."""

    def __init__(self, first: Line) -> None:
        self.gate: Final = first.gate
        self.lines = vec[Line]([first])

    def takes(self, line: Line) -> bool:
        if self.gate is None or line.gate is None:
            return self.gate is line.gate
        return self.gate.terms() == line.gate.terms()


@final
class Priorities:
    def __init__(self, lines: list[Line]) -> None:
        passages: list[Passage] = []
        for line in lines:
            if passages and passages[-1].takes(line):
                passages[-1].lines = append(passages[-1].lines, line)
            else:
                passages.append(Passage(line))
        self._passages: Final = vec[Passage](passages)

    def choose(self, me: Actor) -> Option | None:
        for passage in self._passages:
            if passage.gate is None or passage.gate.holds(me, me):
                for line in passage.lines:
                    target = line.target(me)
                    if target is not None:
                        line.fired += 1
                        line.option.target = target
                        return line.option
        return None


@final
class Tactician(Player):
    def __init__(self, name: str, lines: list[list[Line]], parent: Player | None) -> None:
        """`lines` holds a list for each decision, in the vocabulary's order."""
        super().__init__(name, parent)
        self.lines: Final = lines
        # The lines of the tactics that it extends are run from here, as one list.
        inherited = parent._merged if isinstance(parent, Tactician) else [[] for _ in lines]
        self._merged: Final[list[list[Line]]] = [
            own + [line for line in more if not any(line.repeats(each) for each in own)]
            for own, more in zip(lines, inherited, strict=True)
        ]
        self._beyond: Final[Player | None] = (
            parent._beyond if isinstance(parent, Tactician) else parent
        )
        self._decisions: Final[i64] = len(lines)
        self._priorities = vec[Priorities]()  # for each character, for each decision

    def prepare(self, decision: Decision, me: Actor) -> bool:
        """Leaves out the lines that can never apply to this character in this scenario."""
        live = [line for line in self._merged[decision.index] if line.may_apply_to(me)]
        place = me.index * self._decisions + decision.index
        while len(self._priorities) <= place:
            self._priorities = append(self._priorities, Priorities([]))
        self._priorities[place] = Priorities(live)
        return (self._beyond is not None and self._beyond.prepare(decision, me)) or len(live) > 0

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = self._priorities[me.index * self._decisions + decision.index].choose(me)
        if option is None and self._beyond is not None:
            return self._beyond.choose(decision, me)
        return option
