"""A priority list at play: the first line that is legal, and whose condition holds, is taken."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision, Option, Player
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
        self.option: Final = Option(action, None)  # reused: the rules read it at once
        self.fired: i64 = 0

    def may_apply_to(self, me: Actor) -> bool:
        return all(clause.holds(me, me) for clause in self.general if clause.is_fixed(me))

    def repeats(self, other: "Line") -> bool:
        """Whether it could never fire after `other` had not."""
        return self.label[-1] == other.label[-1] and "chance" not in self.label[-1].lower()

    def target(self, me: Actor) -> object:
        """None if no target suits. The caller has tested the general clauses."""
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
        return self.action.allows(me, target) and all_hold(self.specific, me, target)

    def _any_target(self, me: Actor) -> object:
        targets = [target for target in self.action.targets(me) if self._suits(me, target)]
        return targets[me.scene().dice.roll(lots(len(targets)), me.whim)] if targets else None


@final
class Entry:
    """A line for one character, without the clauses that always hold for it."""

    def __init__(self, line: Line, me: Actor) -> None:
        clauses = [clause for clause in line.general if not clause.is_fixed(me)]
        self.line: Final = line
        self.first: Final = clauses[0] if clauses else None
        self.rest: Final = vec[Clause](clauses[1:])
        self.alike: i64 = 0  # the next entries that open with the same clause, and fail with it

    def opens_as(self, other: "Entry") -> bool:
        if self.first is None or other.first is None:
            return False
        return self.first.terms() == other.first.terms()


@final
class Priorities:
    def __init__(self, lines: list[Line], me: Actor) -> None:
        entries = [Entry(line, me) for line in lines]
        for place in range(len(entries) - 2, -1, -1):
            if entries[place].opens_as(entries[place + 1]):
                entries[place].alike = entries[place + 1].alike + 1
        self._entries: Final = vec[Entry](entries)

    def choose(self, me: Actor) -> Option | None:
        place: i64 = 0
        tested: i64 = -1  # entries up to here share a first clause that has held
        while place < len(self._entries):
            entry = self._entries[place]
            if place > tested:
                if entry.first is not None and not entry.first.holds(me, me):
                    place += entry.alike + 1
                    continue
                tested = place + entry.alike
            target = entry.line.target(me) if all_hold(entry.rest, me, me) else None
            if target is not None:
                entry.line.fired += 1
                entry.line.option.target = target
                return entry.line.option
            place += 1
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
        live = [line for line in self._merged[decision.index] if line.may_apply_to(me)]
        place = me.index * self._decisions + decision.index
        while len(self._priorities) <= place:
            self._priorities = append(self._priorities, Priorities([], me))
        self._priorities[place] = Priorities(live, me)
        return (self._beyond is not None and self._beyond.prepare(decision, me)) or len(live) > 0

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = self._priorities[me.index * self._decisions + decision.index].choose(me)
        if option is None and self._beyond is not None:
            return self._beyond.choose(decision, me)
        return option
