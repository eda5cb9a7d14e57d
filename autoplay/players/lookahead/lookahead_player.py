"""A player that tries its options in rollouts, in any game and at any decision.

A rollout plays one option, and then lets the policy play the scene to its end. The policy's own
choice stands unless another clearly does better.
"""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.game import Game
from autoplay.engine.journal import Move, legal_moves
from autoplay.players.lookahead.evaluation import Judge
from autoplay.players.lookahead.move_selection import Challenger, Race, Trial
from autoplay.players.lookahead.rollouts import Rollout
from autoplay.players.lookahead.solved_duel import LARGEST_CAST, SolvedDuel

# Ours, in wins: what a move must gain over the policy's. A fight that is lost against the policy
# may be won against the real opponent, so giving up must gain more than the default prices can.
LEAST_GAIN: Final = 0.002
LEAST_GAIN_TO_GIVE_UP: Final = 0.2

TURNS_A_SIMULATION: Final = 1 / 160  # that each option of a decision gets
SAMPLED_ROLLOUTS: Final = 4  # which show how many turns one takes
MOST_ROLLOUTS: Final = 1 / 200  # for each option and simulation, however short they are
LIKENESS_WORLDS: Final = 16
WORLDS: Final = 1 << 31


@final
class Planner(Trial):
    """Looks ahead for one side in one game."""

    def __init__(self, player: "Lookahead", game: Game, side: i64) -> None:
        self.rollout: Final = Rollout(game, player.make_policy())
        self._judge: Final = player.judge_of(self.rollout.game)
        self._side: Final = side
        self._player: Final = player
        self._duel = self._solve_duel(game, side) if len(game.actors) <= LARGEST_CAST else None

    def result(self, move: Move, world: i64) -> float:
        self.rollout.try_move(move, world)
        self.rollout.play_to_end()
        return self._judge.worth(self._side)

    def _solve_duel(self, game: Game, side: i64) -> SolvedDuel | None:
        player, twin = self._player, game.twin()
        duel = SolvedDuel(
            twin, side, player.make_policy(), player.judge_of(twin), player.simulations
        )
        return duel if duel.is_useful else None

    def best_move(self, moves: list[Move], me: Actor) -> Move:
        world = me.strategy_rng.below(WORLDS)
        self.rollout.face_decision(me)
        usual = self.rollout.policy_move(world)
        if self._duel is not None and self._duel.is_bloated:
            self._duel = self._solve_duel(me.scene(), me.side)
        solved = None if self._duel is None else self._duel.best_move(me, usual)
        return solved if solved and not solved.gives_up else self._winner(moves, usual, world)

    def _winner(self, moves: list[Move], usual: Move, world: i64) -> Move:
        challengers = [
            Challenger(move, LEAST_GAIN_TO_GIVE_UP if move.gives_up else LEAST_GAIN)
            for move in self._distinct([usual, *moves], world)[1:]
        ]
        if not challengers:
            return usual
        return Race(self, usual, world).winner(challengers, self._rollouts_each(usual, world))

    def _rollouts_each(self, usual: Move, world: i64) -> i64:
        """The budget is in turns, so that a long scene costs no more than a short one."""
        before, simulations = self.rollout.steps, float(self._player.simulations)
        for sample in range(SAMPLED_ROLLOUTS):
            self.result(usual, world - sample)
        length = float(self.rollout.steps - before) / SAMPLED_ROLLOUTS
        return i64(simulations * min(TURNS_A_SIMULATION / length, MOST_ROLLOUTS))

    def _distinct(self, moves: list[Move], world: i64) -> list[Move]:
        """Without those that only say another's thing in other words."""
        kept: list[Move] = []
        endings: list[bytes] = []
        for move in moves:
            ending = self._step_end(move, world)
            for place in range(len(kept)):
                if endings[place] == ending and self._alike(move, kept[place], world):
                    break
            else:
                kept.append(move)
                endings.append(ending)
        return kept

    def _step_end(self, move: Move, world: i64) -> bytes:
        self.rollout.try_move(move, world)
        return self.rollout.game.snapshot()

    def _alike(self, move: Move, other: Move, world: i64) -> bool:
        if move.is_same(other):
            return True
        dice = self.rollout.dice
        for later in range(world + 1, world + LIKENESS_WORLDS):
            ending, rolled = self._step_end(move, later), dice.rolled
            if ending != self._step_end(other, later):
                return False
            if rolled + dice.rolled == 0:
                break
        return True


@final
class Lookahead(Player):
    def __init__(
        self,
        name: str,
        make_policy: Callable[[], Player],
        simulations: i64,
        harm_price: float,
        point_price: float,
    ) -> None:
        super().__init__(name)
        self.make_policy: Final = make_policy
        self._between_scenes: Final = make_policy()
        self.simulations: Final = simulations
        self._harm_price: Final = harm_price
        self._point_price: Final = point_price
        self._planners: Final[dict[tuple[Game, int], Planner]] = {}

    def looks_ahead(self) -> bool:
        return True

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return not decision.between_scenes or self._between_scenes.prepare(decision, me)

    def begin_run(self) -> None:
        self._between_scenes.begin_run()

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        if decision.between_scenes:
            return self._between_scenes.choose(decision, me)
        moves = legal_moves(decision, me)
        if len(moves) == 1:
            return moves[0].option_for(me)
        seat = me.scene(), int(me.side)
        if seat not in self._planners:
            self._planners[seat] = Planner(self, me.scene(), me.side)
        return self._planners[seat].best_move(moves, me).option_for(me)

    def judge_of(self, game: Game) -> Judge:
        return Judge(game, self._harm_price, self._point_price)
