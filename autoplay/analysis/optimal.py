"""How well could the party possibly do, and how near does each strategy come?"""

from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from autoplay.analysis.estimates import Estimate, Moments
from autoplay.analysis.frames import fields_frame
from autoplay.engine.actors import PARTY, Actor
from autoplay.engine.errors import InputError
from autoplay.engine.game import COMPILED, ENDINGS, OUTCOMES, Game
from autoplay.players.lookahead.solved_duel import VAGUEST
from autoplay.players.roster import BEST
from autoplay.players.solver.best_play import Search, ValuedChoice
from autoplay.players.solver.exact_odds import BUDGET, Odds, exact_odds
from autoplay.players.solver.regret import regrets
from autoplay.players.strategy_spec import StrategySpec
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup

CLOSE = 1e-7  # bounds as near as this are one number
WIDEST = 0.005  # bounds further apart are no answer
SHARE_FOR_A_STRATEGY = 0.1  # of the solver's budget
SAMPLED_RUNS = 60 if COMPILED else 0
VISIBLE = 5e-7  # less would print as 0.0000%


@dataclass(frozen=True)
class Distance:
    """A strategy's chance to win, and how far that is below best play's. None if too large."""

    strategy: str
    win: float | None
    below_best: float | None
    sampled: Estimate | None = None  # `below_best` with its interval, where it is not exact


@dataclass(frozen=True)
class Opening:
    character: str
    move: str
    win: float
    win_at_most: float


@dataclass(frozen=True)
class Solution(Odds):
    """The result of `solve`."""

    @property
    def summary(self) -> pl.DataFrame:
        """One row. The figures are exact, so they have no intervals."""
        return fields_frame([self], *OUTCOMES, "rounds", "states")


@dataclass(frozen=True)
class Optimum(Solution):
    """The odds of the best play found. No play wins more often than `win_at_most`."""

    win_at_most: float
    sees_secrets: bool
    openings: list[Opening]
    distances: list[Distance]

    @property
    def caveats(self) -> list[str]:
        notes = []
        if self.win_at_most - self.win > VISIBLE:
            notes.append(
                "Some rare states, such as deep stacks of invokes, were not explored and count as "
                f"not won. Were they all wins, best play would win {self.win_at_most:.4%}."
            )
        if self.sees_secrets:
            notes.append(
                "It sees the foes' secret intents, so this is an upper bound. It is reached if "
                "their strategy leaves nothing to chance."
            )
        return notes

    def document(self) -> dict[str, Any]:
        verdict = f"Best play wins {'at most ' * self.sees_secrets}{self.win:.1%} of the time."
        more = {"party": BEST, "verdict": verdict, "caveats": self.caveats}
        return super().document() | more


def best_play(matchup: Matchup) -> Optimum:
    """The matchup's own party strategy is set aside. Characters who have their own keep it."""
    game = matchup.new_game()
    free = [a for a in game.actors if a.side == PARTY and a.name not in matchup.characters]
    if not free:
        raise InputError("each of the party has its own strategy, so best has nothing to choose")
    search, odds, most = optimum_of(game, free)
    openings = _openings(search)
    roster = [ROSTER.standard(name) for name in ROSTER.names()]
    specs = [each for each in roster if each.plays(matchup.scenario.system.game)]
    distances = []
    for spec in specs:
        rival = replace(matchup, party=spec)
        distance = _exact_distance(rival, spec, odds.win)
        if distance.win is None and spec.looks_ahead and len(game.parts()) == 1:
            places = [actor.index for actor in free]
            distance = sampled_distance(rival, places, search, odds.win, SAMPLED_RUNS)
        distances.append(distance)
    distances.sort(key=lambda each: 1 if each.win is None else -round(each.win, 9))
    return Optimum(
        **vars(odds),
        win_at_most=max(most, odds.win),
        sees_secrets=search.peeked,
        openings=openings,
        distances=distances,
    )


def optimum_of(game: Game, free: list[Actor]) -> tuple[Search, Odds, float]:
    """The odds of the best play found, and a chance to win that no play can pass."""
    wins = [float(outcome == "win") for outcome in ENDINGS.values()]
    search = Search(game, free, BUDGET, lambda: wins[game.ending])
    least, most = search.bounds(CLOSE)
    if most - least > WIDEST:
        known = f" (it wins from {least:.1%} to {most:.1%})" * (most - least < VAGUEST)
        raise InputError(
            f"this scenario is too large to solve for best play{known}. `autoplay stress "
            "--party lookahead` estimates strong play; or try fewer characters and options."
        )
    outcomes = search.outcomes()
    return search, Odds.of(outcomes.ended, outcomes.rounds, search.states), most


def _openings(search: Search) -> list[Opening]:
    choice = search.opening()
    if choice is None or not search.evaluate([choice]):
        return []
    return sorted(_moves_of(choice), key=lambda opening: -round(opening.win, 9))


def _moves_of(choice: ValuedChoice) -> list[Opening]:
    """The opening moves, keeping one of each group that leads to the same state."""
    choice_point = choice.choice_point
    found: dict[int, Opening] = {}
    for name, bound in zip(choice_point.names, choice.move_bounds, strict=True):
        opening = Opening(choice_point.chooser, name, bound.least, bound.most)
        found.setdefault(bound.node, opening)
    return list(found.values())


def _exact_distance(matchup: Matchup, spec: StrategySpec, best: float) -> Distance:
    try:
        win = exact_odds(matchup.new_game(), SHARE_FOR_A_STRATEGY).win
    except InputError:
        return Distance(spec.name, None, None)
    return Distance(spec.name, win, max(best - win, 0.0))


def sampled_distance(
    matchup: Matchup, free: list[int], search: Search, best: float, runs: int
) -> Distance:
    name = matchup.party.name
    found = runs and regrets(matchup.new_game(), free, search, DEFAULT_SEED, runs)
    if not found:
        return Distance(name, None, None)
    least, most = (Moments().add(each).estimate(0, best) for each in (found.least, found.most))
    gap = Estimate((least.value + most.value) / 2, least.low, most.high)
    return Distance(name, best - gap.value, gap.value, gap)
