"""For a very small scene, lookahead's futures can be charted once and for all.

Futures played by a policy cannot show a plan that the policy would not follow up. A chart can: it
is the solver's search, against the policy, for the worth that the judge gives each ending.
"""

from autoplay.engine.decisions import Player
from autoplay.engine.errors import InputError
from autoplay.engine.game import Actor, Game
from autoplay.engine.journal import Move
from autoplay.players.branching import step_at_hand
from autoplay.players.judging import Judge
from autoplay.players.optimum import Search

LARGEST_CAST = 2
BUDGET_A_SIMULATION = 1_250
CLOSE = 0.003  # in wins: a move so near the best will do
VAGUEST = 0.25  # bounds further apart would settle too little to be worth asking
EQUAL = 1e-6
MOST_LITTER = 2_000_000
FEW_ROUNDS = 20  # a limit so near changes the best play


class Chart:
    def __init__(self, game: Game, side: int, policy: Player, judge: Judge, simulations: int):
        """`game` is a twin that it may keep, and `judge` looks at that twin."""
        game.seat([policy] * len(game.actors))
        if game.round_limit <= FEW_ROUNDS:
            game.round_number()
        free = [actor for actor in game.actors if actor.side == side]
        self._search = Search(
            game, free, simulations * BUDGET_A_SIMULATION, lambda: judge.share_of_best(side)
        )
        try:
            least, most = self._search.bounds(CLOSE)
        except InputError:  # the policy has a memory
            least, most = 0.0, 1.0
        self.is_useful = most - least < VAGUEST and not self._search.peeked
        self._first_edges = self._search.edges

    @property
    def is_worn(self) -> bool:
        """Each question leaves a little behind in memory."""
        return self._search.edges > self._first_edges + MOST_LITTER

    def best_move(self, me: Actor, usual: Move) -> Move | None:
        """None where the chart leaves it in doubt. Among equals, the policy's."""
        options = self._search.glance_at(step_at_hand(me.scene()))
        best = max([least for _, least, _ in options], default=0.0)
        doubters = [least for _, least, most in options if most > best + CLOSE]
        if not options or doubters not in ([], [best]):
            return None
        equals = [move for move, least, _ in options if least > best - EQUAL]
        return usual if any(move.is_same(usual) for move in equals) else equals[0]
