"""The party's best chance to win against given foes, between proven bounds.

Even a duel can have endless states, since failed advantages stack free invokes. So an unexplored
state counts as a win for the optimistic bound and as a loss for the pessimistic one. The search
expands the states that the optimistic policy reaches, until it hardly reaches an unexplored one.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Player
from autoplay.engine.game import Game
from autoplay.engine.journal import Move
from autoplay.players.solver.expansion import ChoicePoint, Expander, Step
from autoplay.players.solver.game_graph import (
    CHANCE,
    DECISION,
    ROUND,
    ROUNDING,
    UNEXPLORED,
    NodeBounds,
    Outcomes,
    Policy,
)
from autoplay.players.solver.markov_chain import memory_of, require_unchanged

MOVE_TOLERANCE = 1e-4
GROWTH = 0.2  # of the work so far, done between one plan and the next
EDGES_PER_UNIT = 3  # how many edges a sweep follows for one unit of the budget


@dataclass(frozen=True)
class ValuedChoice:
    """A choice, with bounds on the chance to win after each move, given best play from there."""

    choice_point: ChoicePoint
    move_bounds: list[NodeBounds]


class _DetailSeenError(Exception):
    """The rules or a strategy read a detail that the state keys had left out."""


class Search:
    def __init__(
        self, game: Game, free: Collection[Actor], budget: int, payoff: Callable[[], float]
    ) -> None:
        """It chooses for the `free` actors, for the most `payoff`. Others keep their players."""
        self._game, self._payoff = game, payoff
        self._players: dict[Actor, Player] = {a: a.player for a in game.actors if a not in free}
        self._allowed = self._budget = budget
        self._held_back = 0
        self._begin()

    def _begin(self) -> None:
        self._expander = Expander(self._game, self._players, self._payoff, self._allowed)
        self._memory, self._seen = memory_of(self._game), self._game.details_seen
        self._choice_points: dict[object, list[ChoicePoint]] = {}
        self._too_large: set[int] = set()

    @property
    def peeked(self) -> bool:
        return self._expander.peeked

    @property
    def states(self) -> int:
        return len(self._expander.states)

    @property
    def edges(self) -> int:
        return len(self._expander.graph.targets)

    def bounds(self, tolerance: float, share: float = 1.0) -> tuple[float, float]:
        """The payoff of the best play that it finds, and one that no play can pass.

        It stops at a `share` of its budget, and goes on from there if asked again with more.
        """
        self._held_back = int(self._allowed * (1 - share))
        start = NodeBounds(0, self._game.round_limit + 1)
        while True:
            try:
                self._policy, self._optimistic_policy = self._tighten([start], tolerance)
                return start.least, start.most
            except _DetailSeenError:
                self._budget -= self._expander.spent
                self._begin()

    def outcomes(self) -> Outcomes:
        """The chance of each ending under the best policy found."""
        return self._policy.outcomes({0: 1.0}, self._game.round_limit, ROUNDING)

    def opening(self) -> ValuedChoice | None:
        """The widest choice of the first round that has one, along the likeliest rolls."""
        expander, node, rounds_left = self._expander, 0, self._game.round_limit + 1
        turns: list[ChoicePoint] = []
        while (kind := expander.graph.kinds[node]) in (CHANCE, DECISION, ROUND) and rounds_left > 0:
            if kind == ROUND and turns:
                break
            rounds_left -= kind == ROUND
            if node in expander.states:
                found = expander.choice_points_in(Step(expander.states[node]))
                found = [each for each in found if each.is_turn and len(set(each.nodes)) > 1]
                turns += sorted(found, key=lambda each: -each.chance)[:1]
            node = self._policy.likeliest_after(node)
        turns = [turn for turn in turns if turn.chooser == turns[0].chooser]
        widest = max(turns, key=lambda each: len(each.nodes), default=None)
        return None if widest is None else _valued_choice(widest, rounds_left)

    def known_bounds(self, step: Step) -> list[tuple[Move, float, float]]:
        """Each move of a step's next choice, with the bounds that are known without exploring."""
        found = self._expander.choice_points_in(step)[:1]
        self._game.details_seen = self._seen  # so that no answer depends on earlier questions
        return [
            (move, self._policy.value_of(node), self._optimistic_policy.value_of(node))
            for choice_point in found
            for move, node in zip(choice_point.moves, choice_point.nodes, strict=True)
        ]

    def choice_at(self, step: Step, rounds_left: int) -> ValuedChoice | None:
        """The choice that comes next in a step that is partly played, unless it is too large."""
        self._game.restore(step.state)
        moves = [(move.action, move.place) for move in step.moves]
        place = (self._game.key(), step.steps, *step.faces, *moves)
        if place not in self._choice_points:
            self._choice_points[place] = self._expander.choice_points_in(step)[:1]
        return next(
            (_valued_choice(each, rounds_left) for each in self._choice_points[place]), None
        )

    def evaluate(self, choices: list[ValuedChoice]) -> bool:
        """Tightens each move's bounds, on half a budget more. False if the keys were too coarse."""
        self._budget = self._expander.spent + self._allowed // 2
        try:
            self._tighten([p for each in choices for p in each.move_bounds], MOVE_TOLERANCE)
        except _DetailSeenError:
            return False
        return True

    @property
    def _limit(self) -> int:
        return self._budget - self._held_back

    def _tighten(self, move_bounds: list[NodeBounds], tolerance: float) -> tuple[Policy, Policy]:
        """Explores until the bounds meet. Returns the pessimistic and the optimistic policy."""
        graph, limit = self._expander.graph, self._game.round_limit
        sources = dict.fromkeys([p.node for p in move_bounds], 1 / len(move_bounds))
        rough = True  # sweeps stop early for as long as there is plenty to explore
        while True:
            policy = Policy(graph, move_bounds, True)
            precision = 1e-4 if rough else ROUNDING
            policy.solve(precision)
            frontier = policy.outcomes(sources, limit, precision).unexplored
            self._budget -= policy.work // EDGES_PER_UNIT
            frontier = {
                node: reach for node, reach in frontier.items() if node not in self._too_large
            }
            if sum(frontier.values()) > tolerance and self._expander.spent < self._limit:
                self._explore(frontier, tolerance)
            elif rough:
                rough = False
            else:
                break
        pessimistic = Policy(graph, move_bounds, False)
        pessimistic.solve(ROUNDING)
        return pessimistic, policy

    def _explore(self, frontier: dict[int, float], tolerance: float) -> None:
        """Expands unexplored states and their successors, the likeliest to be reached first."""
        expander = self._expander
        queue = [(-reach, node) for node, reach in frontier.items()]
        heapify(queue)
        allowance = min(int(expander.spent) * (1 + GROWTH) + self._allowed / 1000, self._limit)
        while queue and int(expander.spent) < allowance:
            reach, node = heappop(queue)
            if expander.graph.kinds[node] != UNEXPLORED or node in self._too_large:
                continue
            expander.explore(node)
            if self._game.details_seen != self._seen:
                raise _DetailSeenError
            require_unchanged(self._memory, self._game)
            if expander.graph.kinds[node] == UNEXPLORED:
                self._too_large.add(node)
                continue
            for found, chance in expander.found.items():
                if -reach * chance > tolerance / 1000:
                    heappush(queue, (reach * chance, found))


def _valued_choice(choice_point: ChoicePoint, rounds_left: int) -> ValuedChoice:
    return ValuedChoice(
        choice_point, [NodeBounds(node, rounds_left) for node in choice_point.nodes]
    )
