"""What is each rank, stunt, weapon and fate point worth?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from autoplay.analysis.budget import effort_of_a_run, runs_that_fit
from autoplay.analysis.estimates import RISK
from autoplay.analysis.measures import WIN, Values, runs_changed, wins_alone
from autoplay.analysis.paired import Paired
from autoplay.analysis.variants import Variant, edited_if_legal, play_together
from autoplay.analysis.worth.candidates import Candidate, candidates
from autoplay.analysis.worth.results import Effect, Flag, Price, Unchanged, Worth
from autoplay.engine.errors import InputError
from autoplay.files.forms import as_list
from autoplay.games.sheet_changes import RANK, STUNT
from autoplay.players.labels import labelled_apart
from autoplay.players.strategy_spec import StrategyLike
from autoplay.scenario.loading import Scenario
from autoplay.simulation.batch import Runner, RunOptions
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup, ScenarioLike, as_scenario

EXPERT = "expert"
AS_WRITTEN = "as written"
BUDGET = 800_000  # turns
FIRST_RUNS = 200  # by default, a change that alters none of these is played no further
FEWEST_RUNS = 30
LEAST_OVERPOWERED = 0.03


def worth(
    scenario: ScenarioLike,
    *,
    who: str | Sequence[str] = (),
    stunts: bool = False,
    party: StrategyLike | Sequence[StrategyLike] | None = None,
    foes: StrategyLike | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    **options: Unpack[RunOptions],
) -> Worth:
    """Changes one thing on one sheet at a time, and measures the chance to win on the same dice.

    It prices the sheets of the party, or of those that `who` names. `stunts` adds each stunt of
    the library, and prices only the first of the party unless `who` names another. The party
    plays its usual strategy and then `expert`, or those that `party` names.
    """
    scenario = as_scenario(scenario)
    matchups = _matchups(scenario, party, foes, characters)
    wanted = candidates(scenario, as_list(who), stunts)
    allowed = [
        (each, edited) for each in wanted if (edited := edited_if_legal(scenario, each.edits))
    ]
    if not allowed:
        raise InputError("these sheets hold nothing to price", scenario.source.name)
    with Runner("worth", seed, **options) as runner:
        originals = [Variant(runner, matchup, wins_alone) for matchup in matchups]
        rows = [
            [
                _Trial(each, original, original.pair(replace(original.matchup, scenario=edited)))
                for original in originals
            ]
            for each, edited in allowed
        ]
        trials = [trial for row in rows for trial in row]
        if runs is None:
            _play_within_budget(originals, trials, seed)
        else:
            _play(originals, trials, runs)
        prices = [_price(row, trials) for row in rows]
        labels = {price.label for price in prices}
        result = Worth(
            scenario,
            [
                Unchanged(v.matchup.party.name, v.matchup.foes.name, v.runs, v.estimate(WIN))
                for v in originals
            ],
            sorted(prices, key=lambda price: (price.idle, -price.size)),
            [each.label for each in wanted if each.label not in labels],
            runner.tables,
            seed,
        )
        runner.finish(result.document())
    return result


@dataclass
class _Trial:
    """One change under one way of playing."""

    candidate: Candidate
    original: Variant
    variant: Variant
    idle: bool = True

    @property
    def gains(self) -> Values:
        """What the thing gains its owner in each run."""
        wins = self.variant.values[WIN]
        return self.candidate.sign * (wins - self.original.values[WIN][: len(wins)])

    def effect(self, risk: float) -> Effect:
        shift = self.variant.paired[WIN].difference()
        party, runs = self.original.matchup.party.name, self.variant.runs
        return Effect(party, runs, shift.interval(), shift.interval(risk).beyond(0), self.idle)


def _matchups(
    scenario: Scenario,
    party: StrategyLike | Sequence[StrategyLike] | None,
    foes: StrategyLike | None,
    characters: Mapping[str, StrategyLike] | None,
) -> list[Matchup]:
    matchups = [Matchup.of(scenario, style, foes, characters) for style in as_list(party)]
    if not matchups:
        raise InputError("name at least one strategy, or none", "--party")
    expert = ROSTER.standard(EXPERT)
    if party is None and expert.plays(scenario.system.game) and matchups[0].party.name != EXPERT:
        matchups.append(Matchup.of(scenario, expert, foes, characters))
    parties = labelled_apart([each.party for each in matchups])
    return [replace(each, party=named) for each, named in zip(matchups, parties, strict=True)]


def _play_within_budget(originals: list[Variant], trials: list[_Trial], seed: int) -> None:
    """Many changes, such as a rank that is never rolled, alter nothing. The rest get their runs."""
    costs = {each: effort_of_a_run(each.matchup, seed) for each in originals}

    def cost(some: list[_Trial]) -> float:
        return sum(costs.values()) + sum(costs[trial.original] for trial in some)

    first = min(runs_that_fit(BUDGET / cost(trials), FEWEST_RUNS), FIRST_RUNS)
    _play(originals, trials, first)
    live = [trial for trial in trials if not trial.idle]
    runs = runs_that_fit(first + (BUDGET - first * cost(trials)) / cost(live), first)
    if runs > first * 1.5:  # fewer would not repay building the scenes again
        _play(originals, live, runs)


def _play(originals: list[Variant], trials: list[_Trial], runs: int) -> None:
    variants = [*originals, *(trial.variant for trial in trials)]
    labels = [AS_WRITTEN] * len(originals) + [trial.candidate.label for trial in trials]
    for block in play_together(variants, runs, [{"version": label} for label in labels]):
        tables = dict(zip(variants, block, strict=True))
        for trial in trials:
            if trial.idle and not trial.gains.any():
                trial.idle = not runs_changed(tables[trial.original], tables[trial.variant])
            else:
                trial.idle = False


def _price(row: list[_Trial], trials: list[_Trial]) -> Price:
    candidate, risk = row[0].candidate, RISK / len(trials)
    effects = [trial.effect(risk) for trial in row]
    flag: Flag = ""
    if candidate.change.kind == STUNT:
        if all(trial.idle for trial in row):
            flag = "dead"
        elif any(_beats_every_rank(trial, trials) for trial in row):
            flag = "overpowered"
    if any(each.sure and candidate.sign * each.change.value < 0 for each in effects):
        flag = flag or "backfires"
    kind, change = candidate.change.kind, effects[0].change
    return Price(candidate.label, candidate.character, kind, candidate.edits, change, effects, flag)


def _beats_every_rank(stunt: _Trial, trials: list[_Trial]) -> bool:
    """Whether it is surely worth more than a step in its owner's most valuable skill."""
    ranks = [
        trial.gains
        for trial in trials
        if trial.original is stunt.original and not trial.idle
        if (trial.candidate.character, trial.candidate.change.kind)
        == (stunt.candidate.character, RANK)
    ]
    risk = RISK / sum(trial.candidate.change.kind == STUNT for trial in trials)
    gains = stunt.gains
    return gains.mean() >= LEAST_OVERPOWERED and all(
        Paired(WIN).add(other, gains).difference().interval(risk).low > 0
        for other in [np.zeros_like(gains), *ranks]
    )
