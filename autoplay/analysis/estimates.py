"""Estimates with their 95% intervals."""

from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist

import numpy as np
import polars as pl
from scipy.special import stdtrit

UPPER_TAIL = 0.975
Z = NormalDist().inv_cdf(UPPER_TAIL)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.value - self.low, self.high - self.value)


def proportion(count: int, runs: int) -> Estimate:
    """Wilson's score interval, which stays honest at 0% and 100%."""
    share = count / runs
    centre = (count + Z**2 / 2) / (runs + Z**2)
    reach = Z * sqrt(runs * share * (1 - share) + Z**2 / 4) / (runs + Z**2)
    low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
    return Estimate(share, min(low, share), max(high, share))


def share_of(flags: pl.Series) -> Estimate:
    return proportion(int(flags.sum()), len(flags))


def mean(values: pl.Series, least: float, most: float) -> Estimate:
    """Student's t interval, cut to the values that are possible."""
    numbers = values.to_numpy()
    return _around(float(numbers.mean()), numbers, least, most)


def ratio(parts: pl.Series, wholes: pl.Series) -> Estimate:
    """sum(parts) / sum(wholes), with the delta method's interval."""
    part, whole = parts.to_numpy(), wholes.to_numpy()
    if not whole.any():
        return Estimate(0.0, 0.0, 1.0)
    value = float(part.sum() / whole.sum())
    return _around(value, (part - value * whole) / whole.mean(), 0.0, 1.0)


def _around(value: float, terms: np.ndarray, least: float, most: float) -> Estimate:
    count = len(terms)
    reach = inf
    if count > 1:
        reach = float(stdtrit(count - 1, UPPER_TAIL) * terms.std(ddof=1) / sqrt(count))
    return Estimate(value, max(value - reach, least), min(value + reach, max(most, value)))
