"""Watches play, to learn which choices arise and how the facts vary when they do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.names import fold
from autoplay.engine.vocabulary import CHARACTER, OPPONENT, Fact, Vocabulary
from autoplay.players.tactics.tactics_player import TacticsPlayer
from autoplay.players.training.arena import Arena
from autoplay.players.training.drafts import Draft

RUNS_WATCHED = 16
SAMPLES_A_DECISION = 40
FACTS_A_TURN = 8  # reading this many facts from Python takes about as long as a turn

Facts = dict[str, Fact[Any, Any]]
Row = dict[str, int]


@cache
def facts_by_scope(vocabulary: Vocabulary, decision: Decision, subject: str) -> dict[str, Facts]:
    """What a line may read of "me", the opponent and a target of this kind, by full name."""
    character = vocabulary.subjects[CHARACTER].facts
    scopes = {"me": character}
    if OPPONENT in decision.context:
        scopes[OPPONENT] = character
    if subject:
        scopes["target"] = vocabulary.subjects[subject].facts
    named = {
        scope: {f"{scope}.{name}": fact for name, fact in facts.items()}
        for scope, facts in scopes.items()
    }
    for prefix, facts in vocabulary.groups_in(decision.context).items():
        named["me"] |= {f"{prefix}.{name}".lstrip("."): fact for name, fact in facts.items()}
    return named


@dataclass
class Sightings:
    """A sample of the times that one action was legal, with a row of facts for each target."""

    rows: list[Row] = field(default_factory=list)
    taken: float = 0.0  # times a run
    passed_over: float = 0.0
    with_rivals: float = 0.0  # times a run that it was taken, and had several targets


@dataclass
class Observations:
    moves: dict[tuple[str, str], Sightings] = field(default_factory=lambda: defaultdict(Sightings))
    scores: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """For each decision, the scores of the options that scored lines took."""


def observe(arenas: Sequence[Arena], draft: Draft, rng: Random) -> Observations:
    """Plays the same runs twice: once to count the decisions, and once to sample them evenly."""
    skills = [
        skill
        for skill in map(fold, arenas[0].game.skill_names())
        if skill.isidentifier()
        and all(skill in map(fold, arena.game.skill_names()) for arena in arenas)
    ]
    count = max(2, RUNS_WATCHED // len(arenas))
    sampler = _Sampler(skills, count * len(arenas), rng)
    runs = arenas[0].budget.fresh_runs(count)
    lines = arenas[0].start.player_lines(draft)
    for counting in (True, False):
        sampler.counting = counting
        for arena in arenas:
            arena.seat_lines(lines, lambda player: _Observer(player, sampler))
            arena.longest = 0
            arena.play(runs)
            arena.patience = 2 * arena.longest + 6
    arenas[0].budget.spend(sampler.facts_read // FACTS_A_TURN + 4 * sampler.counts.total())
    return sampler.found


class _Sampler:
    def __init__(self, skills: list[str], runs: int, rng: Random) -> None:
        self.found = Observations()
        self.counts: Counter[Decision] = Counter()
        self.counting = True
        self.facts_read = 0
        self._skills, self._runs, self._rng = skills, runs, rng

    def wants(self, decision: Decision) -> bool:
        if self.counting:
            self.counts[decision] += 1
            return False
        return self._rng.random() * self.counts[decision] < SAMPLES_A_DECISION

    def record(self, decision: Decision, me: Actor, chosen: str) -> None:
        vocabulary = me.scene().vocabulary
        weight = max(self.counts[decision] / SAMPLES_A_DECISION, 1) / self._runs
        scopes = facts_by_scope(vocabulary, decision, "")
        general = self._read("me", scopes["me"], me, me)
        if OPPONENT in scopes and me.opponent is not None:
            general |= self._read(OPPONENT, scopes[OPPONENT], me, me.opponent)
        rows: dict[int, Row] = {}
        options = decision.options(me)
        for option in options:
            action, row = option.action, general
            if action.aims_at:
                if id(option.target) not in rows:
                    facts = facts_by_scope(vocabulary, decision, action.aims_at)["target"]
                    rows[id(option.target)] = row | self._read("target", facts, me, option.target)
                row = rows[id(option.target)]
            self.found.moves[decision.name, action.name].rows.append(row)
        for name, targets in Counter(option.action.name for option in options).items():
            seen = self.found.moves[decision.name, name]
            seen.taken += weight * (name == chosen)
            seen.passed_over += weight * (name != chosen)
            seen.with_rivals += weight * (name == chosen and targets > 1)

    def _read(self, scope: str, facts: Facts, me: Actor, it: object) -> Row:
        row = {name: fact.read(me, it) for name, fact in facts.items()}
        if isinstance(it, Actor):
            row |= {f"{scope}.skills.{skill}": it.skill_named(skill) for skill in self._skills}
        self.facts_read += len(row)
        return row


class _Observer(Player):
    """Plays as its parent does, but asks to see every decision."""

    def __init__(self, parent: Player, sampler: _Sampler) -> None:
        super().__init__(parent.name, parent)
        self._player, self._sampler = parent, sampler

    def prepare(self, decision: Decision, me: Actor) -> bool:
        self._player.prepare(decision, me)
        return True

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = self._player.choose(decision, me)
        if self._sampler.wants(decision):
            action = (option or decision.fallback_option(me)).action
            self._sampler.record(decision, me, action.name)
            scores = [
                line.best_score
                for player in self._player.lineage()
                if isinstance(player, TacticsPlayer)
                for line in player.lines[decision.index]
                if line.scored and line.action is action and line.best_score > 0
            ]
            self._sampler.found.scores[decision.name] += scores
        return option
