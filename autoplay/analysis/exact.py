"""What are the exact odds?"""

from collections.abc import Mapping

from autoplay.analysis.optimal import best_play
from autoplay.engine.errors import InputError, StrategyError, within
from autoplay.engine.names import fold
from autoplay.players.roster import BEST, StrategyLike
from autoplay.players.solver import Odds, exact_odds, require_script
from autoplay.simulation.matchup import Matchup, ScenarioLike, as_scenario

TRIAL_RUNS = 20


def solve(
    scenario: ScenarioLike,
    *,
    party: StrategyLike | None = None,
    foes: StrategyLike | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
) -> Odds:
    """Works out a small scenario's odds by playing every roll of the dice.

    With `party="best"` it also tries every choice of the party's, and returns an `Optimum`.
    """
    return solve_matchup(matchup_to_solve(scenario, party, foes, characters), is_best(party))


def is_best(party: StrategyLike | None) -> bool:
    return isinstance(party, str) and fold(party) == BEST


def matchup_to_solve(
    scenario: ScenarioLike,
    party: StrategyLike | None,
    foes: StrategyLike | None,
    characters: Mapping[str, StrategyLike] | None,
) -> Matchup:
    """With no strategy named both sides play `plain`, as the usual ones make even a duel large."""
    scenario = as_scenario(scenario)
    written = scenario.form.strategies
    if not (party or foes or written.party or written.foes):
        party = foes = "plain"
    return Matchup.of(scenario, "plain" if is_best(party) else party, foes, characters)


def solve_matchup(matchup: Matchup, best: bool = False) -> Odds:
    with within(file=matchup.scenario.source.name):
        require_script(matchup.new_game())
        if _trial(matchup) != _trial(matchup):
            raise InputError(
                "a strategy plays the same dice differently each time, so it has no exact odds. "
                "Use choice.chance() and choice.pick() for randomness."
            )
        return best_play(matchup) if best else exact_odds(matchup.new_game())


def _trial(matchup: Matchup) -> list[bytes]:
    game, endings = matchup.new_game(), []
    for run in range(TRIAL_RUNS):
        try:
            game.reset(0, run)
            while not game.over:
                game.advance()
        except StrategyError as error:
            error.run, error.replay = run, matchup.replay_command(0, run)
            raise
        endings.append(game.snapshot())
    return endings
