"""Plays what ships while a wheel is built, so that gcc learns which branches the rules take.

setup.py runs it on an instrumented build, whose folder is the only argument.
"""

import sys
from contextlib import suppress
from functools import partial

sys.path.insert(0, sys.argv[1])

from autoplay.engine.errors import InputError
from autoplay.engine.ledger import Ledger
from autoplay.players.exploring import Explorer
from autoplay.scenario.loading import load, shipped_scenarios
from autoplay.simulation.matchup import Matchup

RUNS = {
    ("plain", "plain"): 150,
    ("balanced", "balanced"): 150,
    ("balanced", "game-master"): 150,
    ("guardian", "random"): 5,
}
EXPLORING_BUDGET = 2_000_000


def play(matchup: Matchup, runs: int) -> None:
    game = matchup.new_game()
    steps = [partial(game.take_turn, index) for index in range(len(game.actors))]
    Ledger(game, runs).play(game, partial(game.play_round, steps), 0, range(runs))


for name in shipped_scenarios():
    scenario = load(name)
    for (party, foes), runs in RUNS.items():
        play(Matchup.of(scenario, party, foes), runs)
    with suppress(InputError):  # most are too large to solve
        Explorer(Matchup.of(scenario, "plain", "plain").new_game(), EXPLORING_BUDGET).explore()
