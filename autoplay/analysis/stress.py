"""How will this go at the table, and what will it cost?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import polars as pl

from autoplay.analysis.summary import Summary, outcome_shares, summarise
from autoplay.analysis.verdict import verdict
from autoplay.engine.errors import InputError
from autoplay.players.roster import StrategyLike
from autoplay.scenario.loading import Scenario
from autoplay.simulation import storage
from autoplay.simulation.batch import MOST_RUNS, Progress, Runner
from autoplay.simulation.manifest import Experiment
from autoplay.simulation.matchup import (
    DEFAULT_PARTY,
    DEFAULT_SEED,
    Matchup,
    ScenarioLike,
    as_scenario,
)
from autoplay.simulation.tables import Tables

PARTY_STYLES = ("just-attack", DEFAULT_PARTY, "set-up-and-strike")
DEFAULT_RUNS = 10_000
FIRST_LOOK = 400
FINEST_PRECISION = 0.0005


@dataclass(frozen=True, repr=False)
class Stress:
    """The result of `stress`."""

    matchups: list[Matchup]
    results: list[Summary]
    tables: Tables
    seed: int

    @property
    def runs(self) -> pl.DataFrame:
        return self.tables.runs

    @property
    def characters(self) -> pl.DataFrame:
        return self.tables.characters

    @property
    def events(self) -> pl.DataFrame:
        return self.tables.events

    @property
    def lines(self) -> pl.DataFrame:
        return self.tables.lines

    @property
    def abilities(self) -> pl.DataFrame:
        return self.tables.abilities

    @property
    def summary(self) -> pl.DataFrame:
        """A row per matchup, with each estimate's interval."""
        return pl.DataFrame(
            {"party": result.party, "foes": result.foes, "runs": result.runs}
            | {
                f"{name}_{part}".removesuffix("_value"): number
                for name in ("win", "loss", "draw", "unresolved", "rounds")
                for part, number in vars(getattr(result, name)).items()
            }
            for result in self.results
        )

    @property
    def scenario(self) -> Scenario:
        return self.matchups[0].scenario

    @property
    def featured(self) -> int:
        """Which matchup the verdict and the costs speak of: the middle style."""
        return len(self.results) // 2

    @property
    def verdict(self) -> str:
        return verdict(self.results[self.featured])

    def save(self, folder: str | Path, *, csv: bool = False, overwrite: bool = False) -> None:
        played = [(m, result.runs) for m, result in zip(self.matchups, self.results, strict=True)]
        experiment = Experiment.of(played, self.seed, events=len(self.events) > 0)
        storage.save(self.tables, experiment, Path(folder), csv, overwrite)

    def __repr__(self) -> str:
        return f"{self.scenario.title}: {self.verdict}\n{self.summary}"


def stress(
    scenario: ScenarioLike,
    *,
    party: StrategyLike | None = None,
    foes: StrategyLike | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
    runs: int | None = None,
    precision: float | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    events: bool = False,
    progress: Progress | None = None,
    out: str | Path | None = None,
    csv: bool = False,
    overwrite: bool = False,
) -> Stress:
    """Plays a scenario many times: under three party styles, or only under `party` if named.

    Give `runs` for each matchup, or else `precision`: 0.01 plays until the chance of each outcome
    is known to one point either way. `events=True` keeps a row for everything that happens.
    `out` is a folder to store the result in, which is checked before any run is played.
    """
    if runs is not None and precision is not None:
        raise InputError("give --runs or --precision, not both")
    if precision is not None and not FINEST_PRECISION <= precision < 1:
        raise InputError(f"this should be from {FINEST_PRECISION:.2%} to 99%", "--precision")
    scenario = as_scenario(scenario)
    styles: Sequence[StrategyLike | None] = [party]
    if party is None and not scenario.form.strategies.party:
        styles = [None if style == DEFAULT_PARTY else style for style in PARTY_STYLES]
    matchups = [Matchup.of(scenario, style, foes, characters) for style in styles]
    count = DEFAULT_RUNS if runs is None else runs
    if out is not None:
        planned = [(matchup, 0 if precision else count) for matchup in matchups]
        storage.check_writable(Path(out), overwrite, Experiment.of(planned, seed, events))
    with Runner(seed, jobs, events, progress) as runner:
        if precision is None:
            parts = runner.play([(matchup, range(count)) for matchup in matchups])
        else:
            parts = _to_precision(runner, matchups, precision)
    result = _result(matchups, parts, seed)
    if out is not None:
        result.save(out, csv=csv, overwrite=overwrite)
    return result


def repeat(
    folder: str | Path,
    *,
    strategies: Sequence[StrategyLike] = (),
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[Stress, bool]:
    """Plays a stored experiment again from its manifest. Also says if the runs are the same."""
    manifest = storage.read_manifest(Path(folder))
    experiment = manifest.experiment
    work = experiment.work(strategies)
    with Runner(experiment.seed, jobs, experiment.events, progress) as runner:
        parts = runner.play([(matchup, range(runs)) for matchup, runs in work])
    result = _result([matchup for matchup, _ in work], parts, experiment.seed)
    return result, storage.runs_digest(result.runs) == manifest.runs_digest


def _result(matchups: list[Matchup], parts: list[Tables], seed: int) -> Stress:
    results = [summarise(matchup, part) for matchup, part in zip(matchups, parts, strict=True)]
    return Stress(matchups, results, Tables.join(parts), seed)


def _to_precision(runner: Runner, matchups: list[Matchup], precision: float) -> list[Tables]:
    """All matchups get the same runs, so that they share their dice."""
    runs = FIRST_LOOK
    parts = runner.play([(matchup, range(runs)) for matchup in matchups])
    while (margin := max(map(_widest_margin, parts))) > precision:
        # At most quadrupled: near 0% and 100% a margin shrinks faster than the root of the runs.
        wanted = min(ceil(runs * min((margin / precision) ** 2 * 1.01, 4) / 100) * 100, MOST_RUNS)
        more = runner.play([(matchup, range(runs, wanted)) for matchup in matchups])
        parts = [Tables.join(pair) for pair in zip(parts, more, strict=True)]
        runs = wanted
    return parts


def _widest_margin(tables: Tables) -> float:
    return max(share.margin for share in outcome_shares(tables.runs).values())
