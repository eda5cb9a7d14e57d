"""The party's best chance to win against given foes, between bounds that are proved.

Even a duel can have no end of states, since failed advantages stack free invokes. So a state that
is not yet explored counts as a win for the upper bound, and as a loss for the lower. The search
explores where the hopeful plan leads, until that plan no longer rests on hope.
"""

from collections.abc import Collection
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from autoplay.engine.decisions import Player
from autoplay.engine.errors import InputError
from autoplay.engine.game import Actor, Game
from autoplay.players import solver
from autoplay.players.branching import Brancher, Crossroads, Step
from autoplay.players.exploring import memory_of, require_unchanged
from autoplay.players.solver import Odds
from autoplay.players.web import ROUND, ROUNDING, UNEXPLORED, Plan, Prospect

CLOSE = 1e-7  # bounds as near as this are one number
WIDEST = 0.005  # bounds further apart are no answer
CLOSE_FOR_A_MOVE = 1e-4
GROWTH = 0.2  # of the work so far, done between one plan and the next
EDGES_A_UNIT = 3  # how many edges a sweep follows for one unit of the budget


@dataclass(frozen=True)
class Dilemma:
    """A choice, and the chance to win after each of its moves, with best play from there on."""

    crossroads: Crossroads
    prospects: list[Prospect]


class _DetailSeenError(Exception):
    """Play has looked at something that the keys so far had left out."""


class Search:
    def __init__(self, game: Game, free: Collection[Actor]) -> None:
        """It chooses for the `free` actors, and leaves the others their players."""
        self._game = game
        self._players: dict[Actor, Player] = {a: a.player for a in game.actors if a not in free}
        self._budget = solver.BUDGET
        self._begin()

    def _begin(self) -> None:
        self._brancher = Brancher(self._game, self._players)
        self._memory, self._seen = memory_of(self._game), self._game.details_seen
        self._crossroads: dict[object, list[Crossroads]] = {}
        self._too_large: set[int] = set()
        self._start = Prospect(0, self._game.round_limit + 1)

    @property
    def peeked(self) -> bool:
        return self._brancher.peeked

    def best(self) -> tuple[Odds, float]:
        """The odds of the best play that it found, and a chance to win that no play can pass."""
        while True:
            try:
                self._plan = self._narrow([self._start], CLOSE)
                break
            except _DetailSeenError:
                self._budget -= self._brancher.spent
                self._begin()
        least, most = self._start.least, self._start.most
        if most - least > WIDEST:
            known = f" (it wins from {least:.1%} to {most:.1%})" if most - least < 0.25 else ""
            raise InputError(
                f"this scenario is too large to solve for best play{known}. `autoplay stress "
                "--party lookahead` estimates strong play; or try fewer characters and options."
            )
        flow = self._plan.flow({0: 1.0}, self._game.round_limit, ROUNDING)
        return Odds.of(flow.ended, flow.rounds, len(self._brancher.states)), most

    def opening(self) -> Dilemma | None:
        """The party's first turn, after the likeliest rolls and its own best choices."""
        brancher, node, rounds_left = self._brancher, 0, self._game.round_limit + 1
        while brancher.web.kinds[node] in range(ROUND, 0) and rounds_left > 0:
            rounds_left -= brancher.web.kinds[node] == ROUND
            if node in brancher.states:
                found = brancher.crossroads_in(Step(brancher.states[node], 1, [], []))
                if turns := [each for each in found if each.is_turn and len(set(each.nodes)) > 1]:
                    return _dilemma(max(turns, key=lambda turn: turn.chance), rounds_left)
            node = self._plan.likeliest_after(node)
        return None

    def dilemma_at(self, step: Step, rounds_left: int) -> Dilemma | None:
        """The choice that comes next in a step that is partly played, unless it is too large."""
        self._game.restore(step.state)
        moves = [(move.action, move.place) for move in step.moves]
        place = (self._game.key(), step.steps, *step.faces, *moves)
        if place not in self._crossroads:
            self._crossroads[place] = self._brancher.crossroads_in(step)[:1]
        return next((_dilemma(each, rounds_left) for each in self._crossroads[place]), None)

    def weigh(self, dilemmas: list[Dilemma]) -> bool:
        """Narrows their prospects, on half a budget more. False if the keys proved too coarse."""
        self._budget = self._brancher.spent + solver.BUDGET // 2
        try:
            self._narrow([p for each in dilemmas for p in each.prospects], CLOSE_FOR_A_MOVE)
        except _DetailSeenError:
            return False
        return True

    def _narrow(self, prospects: list[Prospect], close: float) -> Plan:
        """Returns the plan that counts on nothing unexplored."""
        web, limit = self._brancher.web, self._game.round_limit
        sources = dict.fromkeys([p.node for p in prospects], 1 / len(prospects))
        rough = True  # sweeps stop early for as long as there is plenty to explore
        while True:
            plan = Plan(web, prospects, True)
            precision = 1e-4 if rough else ROUNDING
            plan.solve(precision)
            hopes = plan.flow(sources, limit, precision).unexplored
            self._budget -= plan.work // EDGES_A_UNIT
            hopes = {node: hope for node, hope in hopes.items() if node not in self._too_large}
            if sum(hopes.values()) > close and self._brancher.spent < self._budget:
                self._explore(hopes, close)
            elif rough:
                rough = False
            else:
                break
        plan = Plan(web, prospects, False)
        plan.solve(ROUNDING)
        return plan

    def _explore(self, hopes: dict[int, float], close: float) -> None:
        """The likeliest first, and on into whatever those lead to."""
        brancher = self._brancher
        queue = [(-hope, node) for node, hope in hopes.items()]
        heapify(queue)
        allowance = min(int(brancher.spent) * (1 + GROWTH) + solver.BUDGET / 1000, self._budget)
        while queue and int(brancher.spent) < allowance:
            hope, node = heappop(queue)
            if brancher.web.kinds[node] != UNEXPLORED or node in self._too_large:
                continue
            brancher.explore(node)
            if self._game.details_seen != self._seen:
                raise _DetailSeenError
            require_unchanged(self._memory, self._game)
            if brancher.web.kinds[node] == UNEXPLORED:
                self._too_large.add(node)
                continue
            for found, chance in brancher.found.items():
                if -hope * chance > close / 1000:
                    heappush(queue, (hope * chance, found))


def _dilemma(crossroads: Crossroads, rounds_left: int) -> Dilemma:
    return Dilemma(crossroads, [Prospect(node, rounds_left) for node in crossroads.nodes])
