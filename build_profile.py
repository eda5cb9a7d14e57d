"""Plays what ships while a wheel is built, so that gcc learns which branches the rules take.

setup.py runs it on an instrumented build, whose folder is the only argument.
"""

import sys
from contextlib import suppress
from functools import partial

sys.path.insert(0, sys.argv[1])

from autoplay.engine.actors import PARTY
from autoplay.engine.errors import InputError
from autoplay.engine.game import OBJECTIVE_MET
from autoplay.engine.run_recorder import RunRecorder
from autoplay.games.registry import SYSTEMS
from autoplay.players.solver.best_play import Search
from autoplay.players.solver.markov_chain import Explorer
from autoplay.scenario.loading import load, shipped_scenarios
from autoplay.simulation.matchup import Matchup

RUNS = {
    ("plain", "plain"): 400,
    ("expert", "expert"): 50,
    ("balanced", "game-master"): 150,
    ("guardian", "random"): 5,
}
SOLVING_BUDGET = 10_000_000


def play(matchup: Matchup, runs: int) -> None:
    game = matchup.new_game()
    steps = [partial(part.take_turn, each.index) for part in game.parts() for each in part.actors]
    RunRecorder(game, runs).play(game, partial(game.play_round, steps), 0, range(runs))


def solve(matchup: Matchup) -> None:
    game = matchup.new_game()
    party = [actor for actor in game.actors if actor.side == PARTY]
    with suppress(InputError):  # the budget runs out
        Explorer(matchup.new_game(), SOLVING_BUDGET).explore()
        Search(game, party, SOLVING_BUDGET, lambda: float(game.ending <= OBJECTIVE_MET)).bounds(0)


for name in shipped_scenarios():
    scenario = load(name)
    for (party, foes), runs in RUNS.items():
        play(Matchup.of(scenario, party, foes), runs)
    if name.startswith("small-"):
        solve(Matchup.of(scenario, "plain", "plain"))
for system in SYSTEMS.values():
    play(Matchup.of(system.example_scenario, "lookahead", "balanced"), 2)
