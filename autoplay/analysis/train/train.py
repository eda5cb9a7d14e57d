"""What is the best way to play this, as a tactics file that I can read?"""

from collections.abc import Mapping, Sequence
from typing import Any

from autoplay.analysis.estimates import NO_CHANGE, proportion
from autoplay.analysis.train.result import TrainedLine, Training, in_points
from autoplay.analysis.train.trainer import (
    CONFIRMING,
    SCORING,
    VALUING,
    Trainer,
    check_start,
    paired_gain,
)
from autoplay.engine.actors import PARTY, SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import look_up
from autoplay.files.forms import as_list
from autoplay.players.strategy_spec import StrategyLike, StrategySpec
from autoplay.players.training.arena import Budget
from autoplay.players.training.writing import as_line, meaning
from autoplay.scenario.loading import Scenario, load
from autoplay.simulation.batch import Progress
from autoplay.simulation.garbage import sparing_old_objects
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup, ScenarioLike

DEFAULT_START = "expert"
DEFAULT_BUDGET = 5_000_000  # turns
LEAST_BUDGET = 10_000


def train(
    scenarios: ScenarioLike | Sequence[ScenarioLike],
    *,
    side: str = "party",
    start: StrategyLike | None = None,
    against: StrategyLike | Sequence[StrategyLike] | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
    alternate: int = 0,
    budget: int = DEFAULT_BUDGET,
    seed: int = DEFAULT_SEED,
    rules: str | None = None,
    set: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Training:
    """Searches for lines that, laid over `start`, raise one side's score in all the scenarios.

    It plays `against` one strategy or several; by default, the scenario's own or the usual one.
    With `alternate`, the opponent adapts that many times, and the side trains again after each.
    `budget` is in turns, of which a costly one counts as several. It is shared by all of this.
    """
    with within("--side"):
        seat = look_up("side", side, {name: place for place, name in enumerate(SIDES)})
    if budget < LEAST_BUDGET:
        raise InputError(f"this counts turns, and should be at least {LEAST_BUDGET:,}", "--budget")
    if alternate < 0:
        raise InputError("this should be 0 or more", "--alternate")
    loaded = [_scenario(each, rules, set) for each in as_list(scenarios)]
    if not loaded:
        raise InputError("name at least one scenario")
    first = starting_strategy(start, loaded[0].system.game)
    with within("--against"):
        opponents: list[StrategySpec | None] = [
            ROSTER.load(each) for each in as_list(against or [])
        ]
    matchups = [
        Matchup.of(scenario, first, opponent, characters)
        if seat == PARTY
        else Matchup.of(scenario, opponent, first, characters)
        for scenario in loaded
        for opponent in opponents or [None]
    ]
    work = Budget(budget, seed, progress)
    trainer = Trainer(matchups, seat, first, work)
    with sparing_old_objects():
        trainer.train(alternate)
    trainer.confirm(budget * CONFIRMING)
    before, after = trainer.scores(budget * SCORING)
    worths = trainer.worths(budget * VALUING)
    names = list(dict.fromkeys(each.strategy_of(1 - seat).name for each in matchups))
    about = f"Trained as the {SIDES[seat]}, against {', '.join(names)}."
    remarks = {key: f"Worth {in_points(worth)}." for key, worth in worths.items()}
    return Training(
        loaded,
        SIDES[seat],
        first,
        names,
        alternate,
        seed,
        work.spent,
        len(before),
        proportion(float(before.sum()), len(before)),
        proportion(float(after.sum()), len(after)),
        paired_gain(before, after) if worths else NO_CHANGE,
        [
            TrainedLine(base.game, line.decision, as_line(line), meaning(base, line), worth)
            for (base, line), worth in worths.items()
        ],
        trainer.strategy(about, remarks),
    )


def starting_strategy(start: StrategyLike | None, game: str) -> StrategySpec:
    with within("--from"):
        found = ROSTER.default(DEFAULT_START, game) if start is None else ROSTER.load(start)
        check_start(found)
    return found


def _scenario(given: ScenarioLike, rules: str | None, edits: Mapping[str, Any] | None) -> Scenario:
    if not isinstance(given, Scenario):
        return load(given, rules=rules, set=edits)
    if rules:
        raise InputError("a loaded scenario has its rules. Give them to `load`.", "--rules")
    return given.edited(edits) if edits else given
