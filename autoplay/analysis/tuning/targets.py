"""What a game master may tune a scenario toward, and the running totals that measure it."""

from dataclasses import dataclass
from math import exp, log

import polars as pl
from scipy.special import expit, logit

from autoplay.analysis.estimates import Estimate, Moments, proportion
from autoplay.analysis.measures import TAKEN_OUT
from autoplay.engine.errors import InputError
from autoplay.simulation.tables import Tables

WIDEST_MISS, NARROWEST_MISS = 0.05, 0.01  # of a chance
MISS_IN_LENGTH = 0.1  # as a share of the length
SUREST = 0.002  # keeps a logit finite


@dataclass(frozen=True)
class Measures:
    runs: int
    win: Estimate
    rounds: Estimate
    taken_out: Estimate  # anyone of the party
    unresolved: Estimate


class Totals:
    def __init__(self, round_limit: int) -> None:
        self.runs = self.turns = 0
        self._wins = self._out = self._unresolved = 0
        self._rounds, self._round_limit = Moments(), round_limit

    def add(self, tables: Tables) -> None:
        runs, characters = tables.runs, tables.characters
        out = (pl.col("side") == "party") & TAKEN_OUT
        self.runs += len(runs)
        self.turns += int(runs["turns"].sum())
        self._wins += int((runs["outcome"] == "win").sum())
        self._unresolved += int((runs["outcome"] == "unresolved").sum())
        self._out += characters.select("run", "side", "status").filter(out)["run"].n_unique()
        self._rounds.add(runs["rounds"])

    def measures(self) -> Measures:
        return Measures(
            self.runs,
            win=proportion(self._wins, self.runs),
            rounds=self._rounds.estimate(1, self._round_limit),
            taken_out=proportion(self._out, self.runs),
            unresolved=proportion(self._unresolved, self.runs),
        )


@dataclass(frozen=True)
class Target:
    measure: str  # a field of `Measures`
    value: float

    @classmethod
    def one_of(cls, round_limit: int, **asked: float | None) -> "Target":
        given = [cls(measure, value) for measure, value in asked.items() if value is not None]
        if len(given) != 1:
            raise InputError("give one target: --win 70%, --rounds 4 or --taken-out 10%")
        [target] = given
        least, most = (0, 1) if target.is_a_chance else (1, round_limit)
        if not least <= target.value <= most:
            allowed = "0% to 100%" if target.is_a_chance else f"1 to the limit of {round_limit}"
            option = f"--{target.measure.replace('_', '-')}"
            raise InputError(f"this should be from {allowed}", option)
        return target

    @property
    def is_a_chance(self) -> bool:
        return self.measure != "rounds"

    @property
    def tolerance(self) -> float:
        """How far off still counts as on target. It narrows toward 0% and 100%."""
        if not self.is_a_chance:
            return MISS_IN_LENGTH * self.value
        return min(WIDEST_MISS, max(NARROWEST_MISS, round(min(self.value, 1 - self.value) / 2, 9)))

    def read(self, measures: Measures) -> Estimate:
        found: Estimate = getattr(measures, self.measure)
        return found

    def miss(self, value: float) -> float:
        """In tolerances, so that up to 1 is on target."""
        return abs(value - self.value) / self.tolerance

    def may_be_met(self, found: Estimate) -> bool:
        """Whether any of the interval is on target."""
        return self.miss(min(max(self.value, found.low), found.high)) <= 1

    def is_surely_met(self, found: Estimate) -> bool:
        return max(self.miss(found.low), self.miss(found.high)) <= 1

    def wants_harder(self, now: float) -> bool | None:
        """None for length, which either kind of change may stretch."""
        if not self.is_a_chance:
            return None
        return (now > self.value) == (self.measure == "win")

    def scaled(self, value: float) -> float:
        """On this scale the effects of separate edits roughly add up."""
        if not self.is_a_chance:
            return log(value)
        return float(logit(min(max(value, SUREST), 1 - SUREST)))

    def unscaled(self, value: float) -> float:
        return float(expit(value)) if self.is_a_chance else exp(value)
