"""Trains both sides under each version of a scenario, and measures them there."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from autoplay.analysis.budget import effort_of_a_run, runs_that_fit
from autoplay.analysis.estimates import RISK, Estimate
from autoplay.analysis.measures import WIN, Measure, Values
from autoplay.analysis.moves import Move, MoveCounts
from autoplay.analysis.paired import Change, Paired
from autoplay.analysis.train.result import Training
from autoplay.analysis.train.train import train
from autoplay.analysis.variants import Variant, search_seed
from autoplay.engine.actors import FOES, PARTY, SIDES
from autoplay.engine.errors import InputError
from autoplay.games.game_system import Terminology
from autoplay.simulation.batch import Progress, Runner
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.tables import Tables

BUDGET = 2_500_000  # turns, for one side under one version
MOST_IN_ALL = 30_000_000
MOST_VERSIONS = 16
CHOOSING, WATCHING = 0.15, 0.004  # as shares of the budget; watching is slow
FEWEST_RUNS = 30
MOST_WATCHED = 300
HALF_POINTS = Measure("score", share=False)  # the party's: 2 for a win and 0 for a loss


@dataclass(frozen=True)
class Habit:
    """How many times a run one side makes a move, under the first version and under another."""

    side: str
    decision: str
    action: str
    before: Estimate
    after: Estimate
    change: Estimate


@dataclass(frozen=True)
class Adapted:
    """One version with its trained sides, against the first version with its own."""

    win: Change
    runs: int
    habits: list[Habit]  # those that surely differ
    tactics: dict[str, str]  # each side's file, if training found anything
    new_lines: dict[str, list[str]]  # each side's that are absent or less used under the first

    def document(self) -> dict[str, Any]:
        own = {"runs": self.runs, "tactics": self.tactics, "new_lines": self.new_lines}
        return self.win.document() | own | {"habits": list(map(asdict, self.habits))}


def check_adaptable(matchups: Sequence[Matchup], adapt: bool, budget: int | None) -> None:
    """Refuses before any run is played."""
    if not adapt:
        if budget is not None:
            raise InputError("this is the work of --adapt. Add that, or leave it out.", "--budget")
        return
    if len(matchups) > MOST_VERSIONS:
        raise InputError(f"it trains under at most {MOST_VERSIONS} versions. Vary less.", "--adapt")
    for matchup in matchups:
        for spec in (matchup.party, matchup.foes):
            if spec.tactics is None or spec.looks_ahead:
                problem = f'training adds to a tactics file, and "{spec.name}" is not just that.'
                raise InputError(f"{problem} Name one with --party or --foes.", "--adapt")


def adapted(
    runner: Runner,
    matchups: Sequence[Matchup],
    seed: int,
    runs: int,
    budget: int | None,
    progress: Progress | None,
    risk: float = RISK,
) -> list[Adapted]:
    """The party trains against the foes as they are, and the foes then train against that."""
    turns = min(BUDGET, MOST_IN_ALL // (2 * len(matchups))) if budget is None else budget
    playing = list(matchups)
    chosen: dict[int, list[Training | None]] = {}
    for side in (PARTY, FOES):
        found = [_trained(each, side, turns, search_seed(seed), progress) for each in playing]
        chosen[side] = _choose(runner, playing, side, found, turns * CHOOSING, seed)
        playing = [_seated(m, side, each) for m, each in zip(playing, chosen[side], strict=True)]
    first = Variant(runner, playing[0])
    watched = [MoveCounts(playing[0], seed, min(runs, MOST_WATCHED), turns * WATCHING)]
    watched += [MoveCounts(each, seed, len(watched[0].made)) for each in playing[1:]]
    results = []
    for place, matchup in enumerate(playing):
        variant = first.pair(matchup).play_to(runs) if place else first.play_to(runs)
        paired = Paired(WIN).add(first.values[WIN], variant.values[WIN])
        own = {side: each for side in chosen if (each := chosen[side][place])}
        habits = _habits(watched[0], watched[place])
        results.append(
            Adapted(
                Change.of(paired, risk / max(len(playing) - 1, 1)),
                runs,
                habits,
                {SIDES[side]: each.tactics for side, each in own.items()},
                {
                    SIDES[side]: _new_lines(each, chosen[side][0], habits)
                    for side, each in own.items()
                },
            )
        )
    return results


def _trained(
    matchup: Matchup,
    side: int,
    turns: int,
    seed: int,
    progress: Progress | None,
) -> Training | None:
    """None if the side has nobody who plays its strategy, or nothing better is found."""
    game = matchup.new_game()
    if not any(a.side == side and a.name not in matchup.characters for a in game.actors):
        return None
    cast = {
        name for p in matchup.scenario.parts for _, e in p.form.cast() for name in e.copy_names()
    }
    characters = {name: spec for name, spec in matchup.characters.items() if name in cast}
    own, other = matchup.strategy_of(side), matchup.strategy_of(1 - side)
    found = train(
        matchup.scenario,
        side=SIDES[side],
        start=own,
        against=other,
        characters=characters,
        budget=turns,
        seed=seed,
        progress=progress,
    )
    return found if found.lines else None


def _choose(
    runner: Runner,
    matchups: list[Matchup],
    side: int,
    found: list[Training | None],
    turns: float,
    seed: int,
) -> list[Training | None]:
    """Tries what each version's training found under every version.

    A search is lucky or unlucky, and that must not pass for the effect of a rule. So all play the
    tactics that do best overall, except where others are surely better.
    """
    pool = list({each.tactics if each else "": each for each in found}.values())
    if len(pool) == 1 or len({each.strategy_of(side).text for each in matchups}) > 1:
        return found  # tactics that start from different strategies cannot be swapped
    affordable = turns / len(pool) / effort_of_a_run(matchups[0], seed)
    runs = runs_that_fit(affordable, FEWEST_RUNS)
    scores = [[_scores(runner, m, side, each, runs, seed) for each in pool] for m in matchups]
    means = np.array([[each.mean() for each in row] for row in scores])
    common = int(means.mean(axis=0).argmax())
    risk = RISK / len(matchups) / (len(pool) - 1)
    choices = []
    for row, best in zip(scores, means.argmax(axis=1), strict=True):
        lead = Paired(HALF_POINTS).add(row[common], row[best]).difference()
        choices.append(pool[best if lead.interval(risk).low > 0 else common])
    return choices


def _scores(
    runner: Runner, matchup: Matchup, side: int, training: Training | None, runs: int, seed: int
) -> Values:
    """On dice that neither the search nor the result uses."""
    seated = _seated(matchup, side, training)
    try:
        seated.new_game()
    except InputError:  # its lines name a skill that this version lacks
        return np.full(runs, -1, np.int32)
    variant = Variant(runner, seated, _half_points, seed=search_seed(search_seed(seed)))
    points = variant.play_to(runs).values[HALF_POINTS]
    return points if side == PARTY else 2 - points


def _half_points(_: Terminology, tables: Tables) -> dict[Measure, Values]:
    outcome = tables.runs["outcome"].to_numpy()
    return {HALF_POINTS: (1 + (outcome == "win") - (outcome == "loss")).astype(np.int32)}


def _seated(matchup: Matchup, side: int, training: Training | None) -> Matchup:
    return matchup if training is None else matchup.seating(side, training.strategy)


def _new_lines(training: Training, first: Training | None, habits: list[Habit]) -> list[str]:
    """The most valuable first."""
    old = {(line.decision, line.text) for line in first.lines} if first else set()
    lines = sorted(training.lines, key=lambda line: -line.worth.value)
    grown = [each for each in habits if each.side == training.side and each.change.value > 0]
    return [
        f"{line.decision}: {line.text}"
        for line in lines
        if (line.decision, line.text) not in old
        or any(e.decision == line.decision and f'"{e.action}"' in line.text for e in grown)
    ]


def _habits(before: MoveCounts, after: MoveCounts) -> list[Habit]:
    """The party's first, and the largest change for its size first."""
    keys = sorted({key for counts in (before, after) for run in counts.made for key in run})
    habits = []
    for side, move in keys:
        times = [np.array([run[side, move] for run in each.made]) for each in (before, after)]
        change = Change.of(Paired(_times(move)).add(*times), RISK / len(keys))
        if change.sure:
            habits.append(Habit(SIDES[side], *move, change.before, change.after, change.change))
    return sorted(
        habits,
        key=lambda h: (h.side != SIDES[PARTY], -abs(h.change.value) / h.change.margin),
    )


def _times(move: Move) -> Measure:
    return Measure(move.action, share=False)
