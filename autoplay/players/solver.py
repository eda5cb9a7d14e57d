"""Exact odds: probability is pushed through a game's states, round by round."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from autoplay.engine.game import COMPILED, ENDINGS, ROUND_LIMIT, Game
from autoplay.players.exploring import Explorer

# A count and not a clock, so that a scenario is solved or refused alike on every machine.
BUDGET = 900_000_000 if COMPILED else 80_000_000
NEGLIGIBLE = 1e-15


@dataclass(frozen=True)
class Odds:
    win: float
    loss: float
    draw: float
    unresolved: float
    rounds: float
    endings: dict[str, float]
    states: int


def exact_odds(game: Game) -> Odds:
    chain = Explorer(game, BUDGET).explore()
    endings = np.asarray(memoryview(chain.endings))
    over = endings >= 0
    resting = over | (np.asarray(memoryview(chain.between_rounds)) == 1)
    step = csr_array(
        (
            np.asarray(memoryview(chain.chances)),
            (np.asarray(memoryview(chain.targets)), np.asarray(memoryview(chain.sources))),
        ),
        shape=(len(endings), len(endings)),
    )
    going = np.zeros(len(endings))
    going[0] = 1.0
    ended = np.zeros(len(ENDINGS))
    rounds = 0.0
    for _ in range(game.round_limit):
        if going.sum() < NEGLIGIBLE:
            break
        rounds += going.sum()
        moving, rested = going, np.zeros(len(endings))
        while moving.any():
            moving = step @ moving
            rested += moving * resting
            moving *= ~resting
        ended += np.bincount(endings[over], rested[over], len(ENDINGS))
        going = rested * ~over
    ended[ROUND_LIMIT] += going.sum()

    by_ending = dict(zip(ENDINGS, ended.tolist(), strict=True))

    def total(outcome: str) -> float:
        return float(sum(odds for ending, odds in by_ending.items() if ENDINGS[ending] == outcome))

    return Odds(
        win=total("win"),
        loss=total("loss"),
        draw=total("draw"),
        unresolved=total("unresolved"),
        rounds=float(rounds),
        endings=by_ending,
        states=len(endings),
    )
