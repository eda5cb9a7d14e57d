"""Plays drafts in one scene against one opponent, and counts what that costs."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from autoplay.engine.actors import PARTY, Actor
from autoplay.engine.decisions import Decision, Player
from autoplay.engine.errors import StrategyError
from autoplay.engine.game import ENDINGS, Game
from autoplay.players.tactics.lines import Line
from autoplay.players.tactics.tactics_player import TacticsPlayer
from autoplay.players.training.drafts import Draft, Start

Numbers = NDArray[np.float64]

OUTCOMES = list(ENDINGS.values())
TURNS_TO_SEAT = 180  # giving a character new tactics takes about as long as this many turns
TARGETS_A_TURN = 4  # tactics take as long to weigh this many targets as the rules to play a turn
TURNS_A_RUN = 1 << 20  # at most, before its dice run into the next run's


class Budget:
    """Work, counted in turns so that a seed repeats. It also deals out runs, each only once."""

    def __init__(
        self, turns: int, seed: int, progress: Callable[[int, int], None] | None = None
    ) -> None:
        self.turns, self.seed, self._progress = turns, seed, progress
        self.spent = 0
        self._dealt = 1 << 32  # beyond any run that another command plays with this seed

    def spend(self, turns: int) -> None:
        self.spent += turns
        if self._progress:
            self._progress(min(self.spent, self.turns), self.turns)

    def fresh_runs(self, count: int) -> range:
        self._dealt += count
        return range(self._dealt - count, self._dealt)


@dataclass(frozen=True)
class Results:
    """An entry for each run."""

    score: Numbers  # 1 for a win, and half for a draw or a run that is unresolved
    merit: Numbers
    """What the search climbs: half of the score, and half of what the winner has left, which counts
    against a loser. It is less noisy than the score, and has a slope where every run is lost.
    An unresolved run counts as lost, so that nobody learns to stall."""


class _Seated(Player):
    """Stands in for a player while others are seated, so that it keeps what it has prepared."""

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return me.answers(decision)


class Arena:
    """A game whose players are seated. Drafts extend the `trainees` among them."""

    def __init__(
        self, game: Game, side: int, trainees: Collection[Player], start: Start, budget: Budget
    ) -> None:
        self.game, self.start, self.budget = game, start, budget
        self._trainees = trainees
        self._seated = [actor.player for actor in game.actors]
        self._stand_ins = {each: _Seated(each.name, each) for each in self._seated}
        self._steps: list[Callable[[], None]] = [
            partial(self._take_turn, actor.index) for actor in game.actors
        ]
        self._next_dice: list[int] = []  # for each character, the key to its next turn's dice
        self._own = [actor for actor in game.cast() if actor.side == side]
        self._rivals = [actor for actor in game.cast() if actor.side != side]
        self._winning = "win" if side == PARTY else "loss"
        self._runs = self._turns = 0
        self.longest = 0  # the most rounds that a run has taken since this was last cleared
        self.patience = game.round_limit  # the rounds after which a hasty run is given up

    @property
    def turns_a_run(self) -> float:
        return self._turns / max(self._runs, 1)

    def seat(self, draft: Draft) -> None:
        self.seat_lines(self.start.player_lines(draft))

    def seat_lines(
        self, lines: list[list[Line]], wrap: Callable[[Player], Player] = lambda player: player
    ) -> None:
        players = {each: wrap(TacticsPlayer(each.name, lines, each)) for each in self._trainees}
        self.game.assign_players([players.get(p, self._stand_ins[p]) for p in self._seated])
        for actor, player in zip(self.game.actors, self._seated, strict=True):
            actor.player = players.get(player, player)
        self.budget.spend(TURNS_TO_SEAT * sum(each in players for each in self._seated))

    def play(self, runs: Iterable[int], *, hasty: bool = False) -> Results:
        game, steps, seed = self.game, self._steps, self.budget.seed
        scores, merits = [], []
        turns, weighed = 0, self._targets_weighed()
        for run in runs:
            game.reset(seed, run)
            fresh = _toughness(self._own), _toughness(self._rivals)
            self._next_dice = [*range(run * TURNS_A_RUN, run * TURNS_A_RUN + len(steps))]
            try:
                while not game.over and not (hasty and game.rounds >= self.patience):
                    game.play_round(steps)
            except StrategyError as error:
                error.problem += " (in training)"
                raise
            turns += max(game.turns, game.rounds) + len(steps)  # the reset counts too
            self.longest = max(self.longest, game.rounds)
            score, merit = self._judge(*fresh)
            scores.append(score)
            merits.append(merit)
        turns += (self._targets_weighed() - weighed) // TARGETS_A_TURN
        turns = ceil(turns * game.turn_cost)
        self._runs += len(scores)
        self._turns += turns
        self.budget.spend(turns)
        return Results(np.array(scores), np.array(merits))

    def _take_turn(self, index: int) -> None:
        """Each turn has dice of its own, so paired runs stay in step after one has rolled more."""
        self.game.reseed(self.budget.seed, self._next_dice[index])
        self._next_dice[index] += len(self._next_dice)
        self.game.take_turn(index)

    def _targets_weighed(self) -> int:
        players = {each for actor in self.game.actors for each in actor.player.lineage()}
        lists = [
            lines for each in players if isinstance(each, TacticsPlayer) for lines in each.lines
        ]
        return sum([line.weighed for lines in lists for line in lines])

    def _judge(self, own_toughness: int, rivals_toughness: int) -> tuple[float, float]:
        """A run's score and merit, given how tough each side was as it began."""
        outcome = OUTCOMES[self.game.ending] if self.game.over else "unresolved"
        if outcome == "draw":
            return 0.5, 0.25
        won = outcome == self._winning
        winners, fresh = (self._own, own_toughness) if won else (self._rivals, rivals_toughness)
        heads = sum([not each.is_out() for each in winners]) / (len(winners) or 1)
        left = (heads + min(_toughness(winners) / (fresh or 1), 1.0)) / 2
        return (1.0, (1 + left) / 2) if won else (0.5 * (outcome == "unresolved"), -left / 2)


def _toughness(side: list[Actor]) -> int:
    return sum([each.toughness() for each in side if not each.is_out()])


def play_each(arenas: Sequence[Arena], drafts: Sequence[Draft], count: int) -> list[Results]:
    """Plays each draft on the same `count` fresh runs in every arena."""
    dice = [arena.budget.fresh_runs(count) for arena in arenas]
    played: dict[Draft, Results] = {}
    for draft in dict.fromkeys(drafts):
        parts = []
        for arena, runs in zip(arenas, dice, strict=True):
            arena.seat(draft)
            parts.append(arena.play(runs))
        played[draft] = Results(
            np.concatenate([part.score for part in parts]),
            np.concatenate([part.merit for part in parts]),
        )
    return [played[draft] for draft in drafts]
