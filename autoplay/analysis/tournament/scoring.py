"""Each side's score and costs in each run of a matchup."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from autoplay.analysis.measures import TAKEN_OUT, badly_hurt
from autoplay.analysis.tournament.plan import TournamentSettings
from autoplay.engine.actors import SIDES
from autoplay.engine.game import Game
from autoplay.games.game_system import Terminology
from autoplay.simulation.tables import Tables

Numbers = NDArray[np.float64]

USUAL_POINTS = 5  # the most that a character is taken to gain or lose, for a score's range


@dataclass(frozen=True)
class SideScores:
    """One side's results, with an entry for each run."""

    won: Numbers
    score: Numbers
    spent: Numbers
    badly_hurt: Numbers  # how many of the side
    taken_out: Numbers


class Scorer:
    """Scores the runs of one scenario."""

    def __init__(self, game: Game, words: Terminology, terms: TournamentSettings) -> None:
        """`game` is as it stands before any play."""
        self._words, self._terms = words, terms
        self._sides = [[each for each in game.cast() if each.side == side] for side in (0, 1)]
        self._harm = [sum(each.harm() for each in side) for side in self._sides]
        self._points = [sum(each.points() for each in side) for side in self._sides]

    def scores(self, tables: Tables, side: int) -> SideScores:
        outcome = tables.runs["outcome"]
        wins = [(outcome == each).to_numpy().astype(float) for each in ("win", "loss")]
        won, lost = wins[side], wins[1 - side]
        rows = tables.characters.filter(side=SIDES[side])
        run = rows["run"].to_numpy() - tables.runs["run"][0]

        def total(values: pl.Series) -> Numbers:
            return np.bincount(run, values.to_numpy(), len(won)).astype(float)

        out, hurt = rows.select(out=TAKEN_OUT, hurt=badly_hurt(self._words)).get_columns()
        score = (1 + won - lost) / 2
        if self._terms.score == "cost":
            harm = total((rows["harm"] / 100).set(out, 1.0)) - self._harm[side]
            points = self._points[side] - total(rows["points"])
            if self._words.owed:
                points -= total(rows[self._words.owed])
            charge = self._terms.harm_price * harm + self._terms.point_price * points
            score -= charge / len(self._sides[side])
        return SideScores(won, score, total(rows[self._words.spent.name]), total(hurt), total(out))


def score_range(terms: TournamentSettings) -> tuple[float, float]:
    if terms.score == "wins":
        return 0.0, 1.0
    points = terms.point_price * USUAL_POINTS
    return -terms.harm_price - points, 1 + points


def fingerprint(tables: Tables) -> int:
    """The same for two matchups only if every run had the same ending and the same tallies."""
    kept = pl.selectors.numeric() | pl.selectors.matches("^(ending|status)$")
    return hash(
        tuple(
            int(table.select(kept).hash_rows().to_numpy().sum())
            for table in (tables.runs, tables.characters)
        )
    )
