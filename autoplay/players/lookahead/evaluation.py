"""What the end of a scene is worth to one side, in wins."""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY, TAKEN_OUT
from autoplay.engine.game import ENDINGS, Game

PARTY_SCORES: Final = [{"win": 1.0, "loss": 0.0}.get(each, 0.5) for each in ENDINGS.values()]
MANY_POINTS: Final = 10.0


@final
class Judge:
    def __init__(self, game: Game, harm_price: float, point_price: float) -> None:
        self._game: Final = game
        self._harm_price: Final = harm_price
        self._point_price: Final = point_price

    def worth(self, side: i64) -> float:
        score = PARTY_SCORES[self._game.ending]
        return (score if side == PARTY else 1.0 - score) - self._cost(side)

    def share_of_best(self, side: i64) -> float:
        """The worth, on a scale from 0 to 1."""
        best = 1.0 + self._harm_price + self._point_price * MANY_POINTS
        return min((self.worth(side) + self._harm_price) / best, 1.0)

    def _cost(self, side: i64) -> float:
        """The mean over the side's members."""
        cost = members = 0.0
        for actor in self._game.actors:
            if actor.side == side:
                harm = 1.0 if actor.status == TAKEN_OUT else actor.harm()
                cost += self._harm_price * harm - self._point_price * float(actor.points())
                members += 1.0
        return cost / members
