"""How far a strategy is from best play, where it has no exact odds.

A choice's regret is the best move's chance to win less that of the move made. The mean of a run's
total regret is exactly the distance from best play, and varies far less than who wins the run.
"""

from dataclasses import dataclass

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.game import Game
from autoplay.engine.journal import Move, move_of
from autoplay.players.solver.best_play import Search, ValuedChoice
from autoplay.players.solver.expansion import Step, current_step


@dataclass(frozen=True)
class Regrets:
    """Bounds on each run's total regret. They differ by what is unexplored."""

    least: list[float]
    most: list[float]


class _ChoiceRecorder(Player):
    def __init__(self, player: Player, seen: list[tuple[Step, int, Move]]) -> None:
        super().__init__(player.name, player)
        self._seen = seen

    def looks_ahead(self) -> bool:
        return True

    def prepare(self, decision: Decision, me: Actor) -> bool:
        """Leaving a decision to the fallback is a choice too."""
        super().prepare(decision, me)
        return True

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        game, option = me.scene(), super().choose(decision, me)
        if len(decision.options(me)) > 1:
            step = current_step(game)
            move = move_of(option or decision.fallback_option(me), me)
            self._seen.append((step, game.round_limit - game.rounds + 1, move))
        return option


def regrets(game: Game, free: list[int], search: Search, seed: int, runs: int) -> Regrets | None:
    """Of the actors numbered in `free`. None if one of their choices is too large to evaluate."""
    seen: list[tuple[Step, int, Move]] = []
    game.assign_players(
        [_ChoiceRecorder(a.player, seen) if a.index in free else a.player for a in game.actors]
    )
    choices: list[tuple[int, ValuedChoice, Move]] = []
    for run in range(runs):
        game.reset(seed, run)
        while not game.over:
            game.advance()
        for step, rounds_left, move in seen:
            if (choice := search.choice_at(step, rounds_left)) is None:
                return None
            choices.append((run, choice, move))
        seen.clear()
    if not search.evaluate([choice for _, choice, _ in choices]):
        return None
    found = Regrets([0.0] * runs, [0.0] * runs)
    for run, choice, move in choices:
        pairs = zip(choice.choice_point.moves, choice.move_bounds, strict=True)
        own = next(bound for each, bound in pairs if each.is_same(move))
        others = [bound for bound in choice.move_bounds if bound.node != own.node]
        found.least[run] += max([0.0, *(other.least - own.most for other in others)])
        found.most[run] += max([0.0, *(other.most - own.least for other in others)])
    return found
