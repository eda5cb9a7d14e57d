"""The invariants that every game and every strategy must keep, checked by playing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.dice import Dice
from autoplay.engine.errors import AutoplayError, InputError, RunError
from autoplay.engine.game import Game
from autoplay.engine.journal import Journal, replays_alike
from autoplay.engine.names import look_up
from autoplay.engine.run_recorder import RunRecorder
from autoplay.engine.vocabulary import CHARACTER, Fact
from autoplay.games.registry import SYSTEMS, mentioning_broken_games
from autoplay.players.strategy import Strategy
from autoplay.players.views import Choice
from autoplay.players.views import Option as OptionView
from autoplay.scenario.loading import shipped_scenarios
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup, ScenarioLike, as_scenario

MOST_STEPS_A_ROUND = 5_000
FUTURES_A_RUN = 3
UNREPEATABLE = (
    "the same seed gave a different run. A strategy should take its luck from choice.chance and "
    "choice.pick, hooks from self.roll and self.chance, and both keep nothing between runs"
)


class Nonconformance(AutoplayError):  # noqa: N818
    """A game or a strategy broke an invariant."""


class Anything(Strategy):
    """Plays at random, and now and then gives up too."""

    extends = "random"

    def decide(self, choice: Choice) -> OptionView | None:
        return choice.pick(choice.options()) if choice.chance(5) else None


def check_game(game: str, scenarios: Iterable[str | Path], runs: int) -> str:
    """The whole suite, with each scripted strategy that plays the game. Says what passed."""
    with mentioning_broken_games():
        system = look_up("game", game, SYSTEMS)
    own = system.scenarios or filter(None, [system.example])
    chosen = list(scenarios) or [shipped_scenarios()[name] for name in own]
    if not chosen or runs < 1:
        raise InputError(f"nothing to check {game} on. Give a scenario, and at least one run.")
    roster = map(ROSTER.standard, ROSTER.names())
    names = [each.typed for each in roster if each.plays(system.game) and not each.looks_ahead]
    for scenario in map(as_scenario, chosen):
        if scenario.system.game != system.game:
            raise InputError(f"{scenario.source.name} is not a scenario of {system.game}")
        check_matchup(Matchup.of(scenario, Anything, Anything), DEFAULT_SEED, runs)
        check_facts(scenario)
        for name in names:
            check_matchup(Matchup.of(scenario, name, name), DEFAULT_SEED, runs)
    played = f"{len(chosen)} scenario{'s' * (len(chosen) > 1)}"
    return f"{system.game} passed every check on {played}, played by: {', '.join(names)}."


def check_facts(scenario: ScenarioLike) -> int:
    """Each fact is a whole number wherever it is offered, and a fixed one never changes.

    Tactics leave out lines on the strength of fixed facts. Returns how many readings it took.
    """
    game = Matchup.of(scenario, Anything, Anything).new_game()
    readers = {actor.player: _FactReader(actor.player) for actor in game.actors}
    game.assign_players([readers[actor.player] for actor in game.actors])
    game.reset(DEFAULT_SEED, 0)
    steady = [me for me in game.actors if not me.changeable]
    fixed = [(fact, me) for me in steady for fact in _own_facts(me, ()) if fact.is_fixed(me)]
    opening = [fact.read(me, me) for fact, me in fixed]
    while not game.over:
        game.advance()
        _require([fact.read(me, me) for fact, me in fixed] == opening, "a fixed fact changed")
    return sum(reader.readings for reader in readers.values())


def _own_facts(me: Actor, context: tuple[str, ...]) -> list[Fact[Any, Any]]:
    vocabulary = me.scene().vocabulary
    groups = [vocabulary.subjects[CHARACTER].facts, *vocabulary.groups_in(context).values()]
    return [fact for group in groups for fact in group.values()]


def check_matchup(matchup: Matchup, seed: int, runs: int) -> None:
    game = matchup.new_game()
    for run in range(runs):
        with _naming(matchup, seed, run):
            fresh = matchup.new_game()
            course = _play_and_audit(fresh, seed, run)
            _require(_course(game, seed, run) == course, UNREPEATABLE)
            _require(_rows(game, seed, run) == _rows(fresh, seed, run), "a reset left a trace")
            _check_replay(game, seed, run)
            if not _players_remember(game):  # one that does cannot be started in mid-run
                for state in course[:: -(-len(course) // FUTURES_A_RUN)]:
                    _check_copy_and_key(game, state, seed, run)


def check_fair_play(matchup: Matchup, seed: int) -> None:
    """One run of the part of the suite that a strategy can fail in a sound game."""
    game = matchup.new_game()
    with _naming(matchup, seed, 0):
        _require(_play_and_audit(game, seed, 0) == _course(game, seed, 0), UNREPEATABLE)


@contextmanager
def _naming(matchup: Matchup, seed: int, run: int) -> Iterator[None]:
    try:
        yield
    except Nonconformance as error:
        raise Nonconformance(f"{error}. See {matchup.replay_command(seed, run)}") from error
    except RunError as error:
        error.run, error.replay = run, matchup.replay_command(seed, run)
        raise


def _players_remember(game: Game) -> bool:
    """Whether the run just played has left anything in a player that a new run would not have."""
    players = list(dict.fromkeys(actor.player for actor in game.actors))
    after = [player.memory() for player in players]
    for player in players:
        player.begin_run()
    return after != [player.memory() for player in players]


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise Nonconformance(fault)


def _finish(game: Game) -> list[bytes]:
    course = [game.snapshot()]
    while not game.over:
        game.advance()
        course.append(game.snapshot())
    return course


def _course(game: Game, seed: int, run: int) -> list[bytes]:
    game.reset(seed, run)
    return _finish(game)


def _rows(game: Game, seed: int, run: int) -> list[int]:
    _course(game, seed, run)
    return _tallies(game)


def _tallies(game: Game) -> list[int]:
    recorder = RunRecorder(game, 1)
    recorder.record(game, 0)
    return [*recorder.runs, *recorder.actors]


def _play_and_audit(game: Game, seed: int, run: int) -> list[bytes]:
    """With narration on and a referee watching, neither of which may change the run."""
    players = [actor.player for actor in game.actors]
    referees = {player: _Referee(player.name, player) for player in players}
    game.assign_players([referees[player] for player in players])
    game.log = []
    game.reset(seed, run)
    course = [game.snapshot()]
    while not game.over:
        _require(len(course) <= MOST_STEPS_A_ROUND * (game.rounds + 1), "a round never ended")
        _require(game.rounds <= game.round_limit, "the run went past its limit")
        game.advance()
        _require(not game.audit(), "; ".join(game.audit()))
        course.append(game.snapshot())
    game.log = None
    game.assign_players(players)
    return course


def _check_copy_and_key(game: Game, state: bytes, seed: int, run: int) -> None:
    def future(of: Game) -> list[bytes]:
        for actor in of.actors:
            actor.player.begin_run()
        of.reseed(seed + 1, run)
        return _finish(of)

    game.restore(state)
    twin = game.copy()
    twins_future = future(twin)
    _require(game.snapshot() == state, "playing a copy changed the original")
    _require(future(game) == twins_future, "a copy played differently from the original")
    if any(actor.player.looks_ahead() for actor in game.actors):
        return  # it sees what keys leave out, and the solver refuses it

    def keys(course: list[bytes]) -> list[bytes]:
        found = []
        for each in course:
            game.restore(each)
            found.append(game.key())
        return found

    game.restore(state)
    game.restore(game.key())
    seen = game.details_seen
    from_key = future(game)
    if game.details_seen == seen:
        # A key may forget the round's number, and with it how near the limit is.
        shared = min(len(from_key), len(twins_future)) - 1
        _require(
            keys(from_key[:shared]) == keys(twins_future[:shared]),
            "equal keys gave different futures",
        )


def _check_replay(game: Game, seed: int, run: int) -> None:
    """Each step, begun from a saved state and fed its rolls and choices, comes out the same."""
    twin, kept = game.copy(), game.journal
    game.journal = Journal()
    game.reset(seed, run)
    try:
        while not game.over:
            game.advance()
            fault = "a replay of the recorded rolls and choices came out differently"
            _require(replays_alike(game, twin), fault)
    finally:
        game.journal, game.dice = kept, Dice()


def _identity(option: Option) -> tuple[Any, ...]:
    return option.action, option.target


class _Referee(Player):
    """Checks each choice against the full list of legal ones, and that it changed nothing."""

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        game = me.scene()
        before = game.snapshot(), _tallies(game)
        legal = [_identity(option) for option in decision.options(me)]
        option = super().choose(decision, me)
        unchanged = (game.snapshot(), _tallies(game)) == before
        _require(unchanged, f"{self.name} changed the game's state")
        _require(not option or _identity(option) in legal, f"{self.name} chose illegally")
        return option


class _FactReader(Player):
    """Before each choice, reads every fact that a strategy could."""

    def __init__(self, parent: Player) -> None:
        super().__init__(parent.name, parent)
        self.readings = 0

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        game = me.scene()
        before = game.snapshot()
        values = [fact.read(me, me) for fact in _own_facts(me, decision.context)]
        for option in decision.options(me):
            subject = game.vocabulary.subjects[option.action.aims_at or CHARACTER]
            values += [fact.read(me, option.target) for fact in subject.facts.values()]
        _require(all(isinstance(value, int) for value in values), "a fact is not a whole number")
        _require(game.snapshot() == before, "reading a fact changed the game's state")
        self.readings += len(values)
        return super().choose(decision, me)
