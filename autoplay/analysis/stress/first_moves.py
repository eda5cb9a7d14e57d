"""In a scene that starts in mid-fight: what each option of whoever is up does to the odds."""

from dataclasses import dataclass

import numpy as np

from autoplay.analysis.stress.what_ifs import Baseline, WhatIf
from autoplay.engine.actors import PARTY, Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.orders import name_of
from autoplay.engine.triggers import NOBODY
from autoplay.games.variations import Change
from autoplay.simulation.matchup import Matchup

BUDGET = 2.0  # as in what_ifs.py
PROBES = 10  # runs in which its options are listed, as the fiction may allow some only at times


@dataclass(frozen=True)
class FirstMoves:
    character: str
    options: list[WhatIf]  # the best for its side first; `change` is from its strategy's own choice


def rank_first_moves(baseline: Baseline) -> FirstMoves | None:
    """Each option is played on the same dice. None unless the scene leaves a first move open."""
    matchup = baseline.original.matchup
    script = matchup.new_game().script
    if script is None or script.up == NOBODY or script.first_move_due:
        return None
    up = script.game.actors[script.up]
    trials = baseline.trials(_options_of(matchup, up.index, baseline.seed))
    runs = baseline.runs(BUDGET, len(trials))
    ranked = [baseline.measure(trial, runs) for trial in trials]
    # Several actions may come to the same thing, as "attack" and "melee" can.
    courses = [np.concatenate([*variant.values.values()]).tobytes() for _, variant in trials]
    distinct = [each for n, each in enumerate(ranked) if courses.index(courses[n]) == n]
    distinct.sort(key=lambda each: each.win.value, reverse=up.side == PARTY)
    return FirstMoves(up.name, distinct) if distinct else None


class _Listener(Player):
    """Notes the options of a character's first turn in each run."""

    def __init__(self, parent: Player, turn: str) -> None:
        super().__init__(parent.name, parent)
        self.moves: dict[str, dict[str, str]] = {}  # by label
        self.asked = False
        self._turn = turn

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return super().prepare(decision, me) or decision.name == self._turn

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        if decision.name != self._turn or self.asked:
            return super().choose(decision, me)
        self.asked = True
        for option in decision.options(me):
            move = {"do": option.action.name}
            if option.action.aims_at:
                move["target"] = name_of(option.target)
            self.moves[": ".join(move.values())] = move
        return None


def _options_of(matchup: Matchup, index: int, seed: int) -> list[Change]:
    game = matchup.new_game()
    players = [actor.player for actor in game.actors]
    listener = players[index] = _Listener(
        players[index], matchup.scenario.system.terminology.turns[0]
    )
    game.assign_players(players)
    for run in range(PROBES):
        game.reset(seed, run)
        listener.asked = False
        while not (listener.asked or game.over):
            game.advance()
    return [Change(label, {"from_here.first_move": move}) for label, move in listener.moves.items()]
