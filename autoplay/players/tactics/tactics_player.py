"""A priority list at play: the first line that is legal, and whose condition holds, is taken."""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.expressions import Clause
from autoplay.players.tactics.lines import Line, in_playing_order

MAX_NODES: Final = 500  # past these it forgets its answers, so that the paths merge again
MAX_TREES: Final = 500

Answers = frozenset[tuple[tuple[object, ...], bool]]


@final
class Node:
    """A position in the list: one clause of one line.

    Expanded, it has a test, a line or neither.
    """

    def __init__(self, place: i64, clause: i64, answers: Answers) -> None:
        self.place = place
        self.clause: Final = clause
        self.answers: Final = answers
        self.expanded = False
        self.test: Clause | None = None
        self.line: Line | None = None
        self.yes = self
        self.no = self


@final
class DecisionTree:
    """A priority list, as a tree of tests that grows along the paths played.

    It remembers the answers on the way down, so that a clause which lines share is worked out once
    for a decision.
    """

    def __init__(self, lines: list[Line], clauses: list[list[Clause]]) -> None:
        """`clauses` holds, for each line, those of its general clauses that can change."""
        self._lines: Final = lines
        self._clauses: Final = clauses
        self._last_scored: Final[i64] = max([-1, *[n for n, ln in enumerate(lines) if ln.scored]])
        self._last_use: Final = {
            clause.terms(): place for place, each in enumerate(clauses) for clause in each
        }
        self._nodes: Final[dict[tuple[int, int, Answers], Node]] = {}
        self._root: Final = Node(0, 0, frozenset())

    def choose(self, me: Actor) -> Option | None:
        node = self._root
        best: Line | None = None  # of the scored lines so far
        best_target: object = None
        best_score = 0.0
        while best_score == 0.0 or node.place <= self._last_scored:
            test = node.test
            if test is not None:
                node = node.yes if test.holds(me, me) else node.no
                continue
            line = node.line
            if line is None:
                if node.expanded:
                    return None
                self._expand(node)
            elif line.scored:
                target = line.target_beating(me, best_score)
                if target is not None:
                    best, best_target, best_score = line, target, line.best_score
                node = node.no
            else:
                option = line.option_for(me)
                if option is not None:
                    return option
                node = node.no
        assert best is not None
        return best.fire_at(best_target)

    def _expand(self, node: Node) -> None:
        """Skips to the next test whose answer is unknown, or the next line that passes all."""
        number, answers = node.clause, node.answers
        node.expanded = True
        while node.place < len(self._lines):
            place, clauses = node.place, self._clauses[node.place]
            if number == len(clauses):
                node.line, node.no = self._lines[place], self._node_at(place + 1, 0, answers)
                return
            terms = clauses[number].terms()
            if (terms, True) in answers:
                number += 1
            elif (terms, False) in answers:
                node.place, number = place + 1, 0
            else:
                node.test = clauses[number]
                node.yes = self._node_at(place, number + 1, answers | {(terms, True)})
                node.no = self._node_at(place + 1, 0, answers | {(terms, False)})
                return

    def _node_at(self, place: i64, clause: i64, answers: Answers) -> Node:
        """Paths merge once they differ only in answers that no later line needs."""
        room = len(self._nodes) < MAX_NODES
        answers = frozenset([a for a in answers if room and self._last_use[a[0]] >= place])
        key = int(place), int(clause), answers
        if key not in self._nodes:
            self._nodes[key] = Node(place, clause, answers)
        return self._nodes[key]


@final
class TacticsPlayer(Player):
    def __init__(self, name: str, lines: list[list[Line]], parent: Player | None) -> None:
        """`lines` holds a list for each decision, in the vocabulary's order."""
        super().__init__(name, parent)
        self.lines: Final = lines
        # The lines of the tactics that it extends are run from here, as one list.
        inherited = parent._merged if isinstance(parent, TacticsPlayer) else [[] for _ in lines]
        self._merged: Final[list[list[Line]]] = [
            own + [line for line in more if not any(each.overrides(line) for each in own)]
            for own, more in zip(lines, inherited, strict=True)
        ]
        self._fallback: Final[Player | None] = (
            parent._fallback if isinstance(parent, TacticsPlayer) else parent
        )
        self._decisions: Final[i64] = len(lines)
        self._trees = vec[DecisionTree]()  # for each character, for each decision
        # Characters with the same lines share a tree, and so do the tactics that extend these.
        self._grown: Final[dict[tuple[object, ...], DecisionTree]] = (
            parent._grown if isinstance(parent, TacticsPlayer) else {}
        )

    def prepare(self, decision: Decision, me: Actor) -> bool:
        live = in_playing_order(self._merged[decision.index], me)
        clauses = [[each for each in line.general if not each.is_fixed(me)] for line in live]
        key = (*live, *[clause for each in clauses for clause in each])
        if key not in self._grown:
            if len(self._grown) > MAX_TREES:
                self._grown.clear()
            self._grown[key] = DecisionTree(live, clauses)
        place = me.index * self._decisions + decision.index
        while len(self._trees) <= place:
            self._trees = append(self._trees, self._grown[key])
        self._trees[place] = self._grown[key]
        inherits = self._fallback is not None and self._fallback.prepare(decision, me)
        return inherits or len(live) > 0

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = self._trees[me.index * self._decisions + decision.index].choose(me)
        if option is None and self._fallback is not None:
            return self._fallback.choose(decision, me)
        return option
