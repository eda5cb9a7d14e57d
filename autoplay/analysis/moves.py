"""Which moves are legal in a matchup's runs, and which are made."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from autoplay.analysis.budget import first_runs
from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player, legal_options
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.model import SceneModel
from autoplay.simulation.tables import Tables, play_runs


class Move(NamedTuple):
    decision: str
    action: str

    def __str__(self) -> str:
        return f'"{self.action}" (under {self.decision})'


def listed(moves: Iterable[Move]) -> str:
    return " or ".join(map(str, moves))


class MoveCounts:
    """Plays a matchup's first runs, watching every decision. It stops early past `turns`."""

    def __init__(self, matchup: Matchup, seed: int, runs: int, turns: float = float("inf")) -> None:
        self.legal: dict[Move, None] = {}  # in the order first seen
        self.made: list[Counter[tuple[int, Move]]] = []  # in each run, by side
        model = SceneModel(matchup, seed=seed)
        actors = model.game.actors
        watchers = {actor.player: _Watcher(actor.player, self) for actor in actors}
        next(iter(watchers.values())).opens_runs = True
        model.game.assign_players([watchers[actor.player] for actor in actors])
        for _ in first_runs(model, runs, turns):
            pass

    def runs_with(self) -> Counter[Move]:
        """In how many runs each move was made."""
        return Counter(move for run in self.made for move in dict.fromkeys(m for _, m in run))


def play_forcing(move: Move, matchup: Matchup, seed: int, runs: int) -> Tables:
    """The first runs, if everybody makes this move about half of the times that it is legal."""
    model = SceneModel(matchup, seed=seed)
    actors = model.game.actors
    forcers = {actor.player: _Forcer(actor.player, move) for actor in actors}
    model.game.assign_players([forcers[actor.player] for actor in actors])
    return play_runs(model, range(runs))


class _Watcher(Player):
    """Plays as its parent does. Doing nothing is not counted as a move."""

    def __init__(self, parent: Player, counts: MoveCounts) -> None:
        super().__init__(parent.name, parent)
        self._counts = counts
        self.opens_runs = False

    def begin_run(self) -> None:
        super().begin_run()
        if self.opens_runs:
            self._counts.made.append(Counter())

    def prepare(self, decision: Decision, me: Actor) -> bool:
        super().prepare(decision, me)
        return True

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = super().choose(decision, me)
        chosen = (option or decision.fallback_option(me)).action
        for action in decision.actions:
            move = Move(decision.name, action.name)
            if move not in self._counts.legal and not action.idle and legal_options(action, me):
                self._counts.legal[move] = None
        if not chosen.idle:
            self._counts.made[-1][me.side, Move(decision.name, chosen.name)] += 1
        return option


class _Forcer(Player):
    def __init__(self, parent: Player, move: Move) -> None:
        super().__init__(parent.name, parent)
        self._move, self._coin = move, Random(0)

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return super().prepare(decision, me) or decision.name == self._move.decision

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        if decision.name == self._move.decision:
            options = legal_options(decision.action_named(self._move.action), me)
            if options and self._coin.random() < 0.5:
                return self._coin.choice(options)
        return super().choose(decision, me)
