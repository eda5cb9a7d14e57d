"""Close fights, generated or written. Nothing can be learned from a scene that is won anyway."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice
from statistics import fmean
from typing import Any

from fate_fights import fate_fight
from fate_scenes import fate_scene
from vale_fights import vale_fight
from written_scenes import written_scene

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.game import ENDINGS
from autoplay.players.strategy_spec import StrategyLike
from autoplay.scenario.loading import Scenario, Source, from_document
from autoplay.simulation.matchup import ROSTER, Matchup

Table = dict[str, Any]
# Each takes a seed and a level, which makes the scene harder for the party as it rises.
GENERATORS: dict[str, Callable[[int, int], Table]] = {
    "fate": fate_fight,
    "objectives": partial(fate_fight, objective_chance=1.0),
    "scenes": fate_scene,
    "shadow-vale": vale_fight,
    "written": written_scene,
}
TRAINING, HELD_OUT = 0, 1_000_000  # where the seeds of each set begin
LEVELS = range(-9, 16)
SEATS = [(PARTY, "game-master"), (PARTY, "expert"), (FOES, "balanced"), (FOES, "expert")]
PARTY_SCORES = [{"win": 1.0, "loss": 0.0}.get(outcome, 0.5) for outcome in ENDINGS.values()]
_shipped = cache(ROSTER.load)


@dataclass(frozen=True)
class Seat:
    """One side of a scene, and whom it plays against."""

    document: Table
    side: int
    opponent: str

    @property
    def scenario(self) -> Scenario:
        return from_document(deepcopy(self.document), Source(self.document["title"]))

    def matchup(self, strategy: StrategyLike) -> Matchup:
        own = _shipped(strategy) if isinstance(strategy, str) else strategy
        other = _shipped(self.opponent)
        sides = (own, other) if self.side == PARTY else (other, own)
        return Matchup.of(self.scenario, *sides)

    def score(self, strategy: StrategyLike, runs: int, seed: int = 1) -> float:
        """Wins, plus half of draws and unresolved runs."""
        return fmean(self.scores(strategy, runs, seed))

    def scores(self, strategy: StrategyLike, runs: int, seed: int = 1) -> Iterator[float]:
        game = self.matchup(strategy).new_game()
        steps = [partial(game.take_turn, actor.index) for actor in game.actors]
        for run in range(runs):
            game.reset(seed, run)
            while not game.over:
                game.play_round(steps)
            score = PARTY_SCORES[game.ending]
            yield score if self.side == PARTY else 1 - score


def close_fights(kind: str, first_seed: int, how_many: int) -> list[Seat]:
    """Scenes in which `expert` scores about 30% to 70%, in each of the seats by turns."""
    return list(islice(_close_fights(GENERATORS[kind], first_seed), how_many))


def _close_fights(generate: Callable[[int, int], Table], first_seed: int) -> Iterator[Seat]:
    for seed in count(first_seed):
        side, opponent = SEATS[seed % len(SEATS)]
        if side == FOES and not {"foes", "project"} & generate(seed, 0).keys():
            continue  # the game master has next to nothing to choose
        low, high = LEVELS[0], LEVELS[-1]
        while low <= high:
            level = (low + high) // 2
            seat = Seat(generate(seed, level), side, opponent)
            scores = seat.scores("expert", 60, seed=0)
            first = list(islice(scores, 10))  # if these all end alike, the rest need no playing
            score = fmean([*first, *scores] if len(set(first)) > 1 else first)
            if abs(score - 0.5) < 0.2:
                yield seat
                break
            party_wins = (score > 0.5) == (side == PARTY)
            low, high = (level + 1, high) if party_wins else (low, level - 1)
