"""For a very small scene, lookahead can solve the game once and for all.

Rollouts cannot show a plan that the policy would not follow up. The solver's search can: it plays
against the policy, for the worth that the judge gives each ending.
"""

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Player
from autoplay.engine.errors import InputError
from autoplay.engine.game import Game
from autoplay.engine.journal import Move
from autoplay.players.lookahead.evaluation import Judge
from autoplay.players.solver.best_play import Search
from autoplay.players.solver.expansion import current_step

LARGEST_CAST = 2
BUDGET_A_SIMULATION = 6_000  # so by default a little more than `best` has
CLOSE = 0.003  # in wins: bounds so near are settled
VAGUEST = 0.25  # bounds further apart would settle too little to be worth asking
# After each share of the budget, bounds this far apart show a scene too large to go on with.
CHECKPOINTS = {0.2: 0.6, 0.5: VAGUEST, 1.0: VAGUEST}
EQUAL = 1e-6
MOST_LITTER = 2_000_000
FEW_ROUNDS = 20  # a limit so near changes the best play


class SolvedDuel:
    def __init__(self, game: Game, side: int, policy: Player, judge: Judge, simulations: int):
        """`game` is a twin that it may keep, and `judge` looks at that twin."""
        game.assign_players([policy] * len(game.actors))
        if game.round_limit <= FEW_ROUNDS:
            game.round_number()
        free = [actor for actor in game.actors if actor.side == side]
        self._search = Search(
            game, free, simulations * BUDGET_A_SIMULATION, lambda: judge.share_of_best(side)
        )
        try:
            self.is_useful = self._solve()
        except InputError:  # the policy has a memory
            self.is_useful = False
        self._first_edges = self._search.edges

    def _solve(self) -> bool:
        for share, widest in CHECKPOINTS.items():
            least, most = self._search.bounds(CLOSE, share)
            if most - least >= widest or self._search.peeked:
                return False
            if most - least < CLOSE:
                break
        return True

    @property
    def is_bloated(self) -> bool:
        """Each question leaves a little behind in memory."""
        return self._search.edges > self._first_edges + MOST_LITTER

    def best_move(self, me: Actor, usual: Move) -> Move | None:
        """The move that is proved to give most, or None if too little is known of the others.

        Among equals, the policy's. A race for each slight doubt would break off the search's plan.
        """
        options = self._search.known_bounds(current_step(me.scene()))
        best = max([least for _, least, _ in options], default=0.0)
        doubters = [least for _, least, most in options if most > best + VAGUEST]
        if not options or doubters not in ([], [best]):
            return None
        equals = [move for move, least, _ in options if least > best - EQUAL]
        return usual if any(move.is_same(usual) for move in equals) else equals[0]
