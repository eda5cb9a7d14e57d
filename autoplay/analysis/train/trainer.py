"""Searches, prunes, confirms and measures the lines of one side, game by game."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from random import Random

import numpy as np

from autoplay.analysis.estimates import Estimate, Moments, around
from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.players.labels import label_with_digest
from autoplay.players.strategy_spec import StrategySpec
from autoplay.players.training.arena import Arena, Budget, Numbers, play_each
from autoplay.players.training.drafts import Draft, DraftLine, Start
from autoplay.players.training.pruning import prune, without_each
from autoplay.players.training.search import search
from autoplay.players.training.writing import tactics_text
from autoplay.simulation.matchup import ROSTER, Matchup

SEARCHING, PRUNING, CONFIRMING, SCORING, VALUING = 0.77, 0.08, 0.03, 0.05, 0.07  # of the budget
FEWEST_RUNS = 20
TRAINED = "trained"
_TOO_SLOW = "a strategy that looks ahead is too slow to train"

Drafts = dict[Start, Draft]


class Trainer:
    """Trains one side. A game's section bears on no other's, so each is searched by itself."""

    def __init__(
        self, matchups: Sequence[Matchup], side: int, start: StrategySpec, budget: Budget
    ) -> None:
        self._matchups, self._side, self._start, self._budget = matchups, side, start, budget
        self._rng = Random(f"{budget.seed}/{budget.spent}")
        systems = {each.scenario.system.game: each.scenario.system for each in matchups}
        self._starts = {game: Start(start, game, each.vocabulary) for game, each in systems.items()}
        self._drafts: Drafts = dict.fromkeys(self._starts.values(), ())
        self._named = [self._arena(each) for each in matchups]  # against the opponents asked for
        self._arenas = list(self._named)  # and against those that have adapted

    def train(self, alternations: int) -> None:
        """Each time, it meets all the opponents so far, so as not to fit the latest alone."""
        turns = self._budget.turns * SEARCHING / (2 * alternations + 1)
        other = 1 - self._side
        rivals = {each.strategy_of(other).typed: each.strategy_of(other) for each in self._matchups}
        if alternations:
            with within("--alternate"):
                if len(rivals) > 1:
                    raise InputError("only one opponent can adapt. Name it with --against.")
                check_start(*rivals.values())
        self._search(turns)
        for _ in range(alternations):
            facing = [each.seating(self._side, self.strategy()) for each in self._matchups]
            rival = Trainer(facing, other, next(iter(rivals.values())), self._budget)
            rival._search(turns)
            adapted = rival.strategy()
            self._arenas += [self._arena(m.seating(other, adapted)) for m in self._matchups]
            self._search(turns)
        for start, arenas, share in self._by_game(self._arenas):
            pruning = self._budget.turns * PRUNING * share
            self._drafts[start] = prune(arenas, self._drafts[start], pruning)

    def confirm(self, turns: float) -> None:
        """Goes back to the start wherever fresh dice do not show a gain over it."""
        for start, arenas, share in self._by_game(self._arenas):
            count = _runs_for(arenas, 2, turns * share)
            before, after = (r.score for r in play_each(arenas, [(), self._drafts[start]], count))
            named = count * sum(arena in self._named for arena in arenas)
            if paired_gain(before, after).low <= 0 or after[:named].sum() < before[:named].sum():
                self._drafts[start] = ()

    def scores(self, turns: float) -> tuple[Numbers, Numbers]:
        """Of each run, before and after. Every scenario and opponent has as many runs."""
        count = _runs_for(self._named, 2, turns)
        pairs = [
            play_each(arenas, [(), self._drafts[start]], count)
            for start, arenas, _ in self._by_game(self._named)
        ]
        before, after = (np.concatenate([pair[i].score for pair in pairs]) for i in (0, 1))
        return before, after

    def worths(self, turns: float) -> dict[tuple[Start, DraftLine], Estimate]:
        worths = {}
        for start, arenas, share in self._by_game(self._arenas):
            if draft := self._drafts[start]:
                count = _runs_for(arenas, len(draft) + 1, turns * share)
                whole, *rest = play_each(arenas, [draft, *without_each(draft)], count)
                pairs = zip(draft, rest, strict=True)
                for line, other in sorted(
                    pairs, key=lambda p: start.decisions[p[0].decision].index
                ):
                    own = paired_gain(other.score, whole.score)  # other games' scenes lose nothing
                    worths[start, line] = Estimate(*(share * each for each in astuple(own)))
        return worths

    def strategy(
        self, about: str = "In training.", remarks: Mapping[tuple[Start, DraftLine], str] = {}
    ) -> StrategySpec:
        text = tactics_text(about, self._start.typed, self._drafts, remarks)
        name = label_with_digest(TRAINED, text.encode())
        return ROSTER.from_text(name, name, "", text, parent=self._start)

    def _search(self, turns: float) -> None:
        for start, arenas, share in self._by_game(self._arenas):
            self._drafts[start] = search(arenas, self._drafts[start], turns * share, self._rng)

    def _by_game(self, arenas: list[Arena]) -> list[tuple[Start, list[Arena], float]]:
        """Each game's arenas, and their share of them all."""
        groups = {start: [a for a in arenas if a.start is start] for start in self._drafts}
        return [(start, group, len(group) / len(arenas)) for start, group in groups.items()]

    def _arena(self, matchup: Matchup) -> Arena:
        # A name that no file has tells the side's player from a character's own.
        trainee = replace(self._start, name=f"{self._start.name}/{TRAINED}")
        game = matchup.seating(self._side, trainee).new_game()
        players = [each.player for each in game.actors if each.player.name == trainee.name]
        with within(file=matchup.scenario.source.name):
            if any(each.player.looks_ahead() for each in game.actors):
                raise InputError(f"{_TOO_SLOW} against. Name a script in its place.")
            if not players:
                raise InputError(
                    f"there is nobody to train among the {SIDES[self._side]}. "
                    "A character with a strategy of its own keeps it."
                )
        start = self._starts[matchup.scenario.system.game]
        return Arena(game, self._side, dict.fromkeys(players), start, self._budget)


def check_start(start: StrategySpec) -> None:
    if start.looks_ahead:
        raise InputError(f"{_TOO_SLOW}. Start from the script that it extends.")
    if start.tactics is None:
        raise InputError(
            f'"{start.name}" is in Python, and training adds to a tactics file. Start from one.'
        )


def _runs_for(arenas: Sequence[Arena], drafts: int, turns: float) -> int:
    affordable = int(turns / drafts / sum(arena.turns_a_run for arena in arenas))
    return max(affordable, -(-FEWEST_RUNS // len(arenas)))


def paired_gain(before: Numbers, after: Numbers) -> Estimate:
    """On paired dice. The spread takes in a win gained and one lost, so it is never 0."""
    gaps = after - before
    spread = Moments().add([*gaps, 1.0, -1.0])
    return around(float(gaps.mean()), spread.variance, len(gaps), -1.0, 1.0)
