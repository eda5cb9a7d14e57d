"""A few runs before the tournament, to count each entrant's actions and size the work."""

from collections import Counter, defaultdict
from math import ceil, floor, log10
from statistics import fmean

from autoplay.analysis.budget import CROWD, cast_size, effort
from autoplay.analysis.estimates import Estimate, Ratio
from autoplay.analysis.tournament.entrants import Pairing, Participants
from autoplay.analysis.tournament.intervals import widened_for_rare_runs
from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.errors import StrategyError
from autoplay.players.strategy_spec import StrategySpec
from autoplay.simulation.model import SceneModel

WATCHED_RUNS = 100  # of each entrant in each game
WATCHED_WHEN_SLOW = 10  # with a lookahead; a crowd gets one run of each matchup

# The default is a count of work and not a time, so that it gives the same runs on every machine.
DEFAULT_WORK = 2_500_000  # in turns of a tactics file
DEFAULT_RUNS = (10, 10_000)
WORK_OF_A_RUN = 5  # apart from its turns
WORK_OF_PYTHON = 4  # for each turn
WORK_OF_A_SIMULATION = 1.5  # of a lookahead's setting, for each run


class PilotRuns:
    """No two pilot runs share their dice, so that they are independent."""

    def __init__(self, participants: Participants, seed: int, most_runs: int | None) -> None:
        self._actions: dict[tuple[int, str], list[Counter[str]]] = defaultdict(list)
        self._work = 0.0  # of playing one run of every matchup
        pairings = participants.pairings()
        slow = any(entrant.looks_ahead for entrant in participants.entrants)
        wanted = WATCHED_WHEN_SLOW if slow else WATCHED_RUNS
        chances = Counter(
            participants.setups[each.setup].game for each in pairings if 0 in each.seats
        )
        runs = range(0)
        for pairing in pairings:
            game = participants.setups[pairing.setup].game
            count = min(ceil(wanted / chances[game]), most_runs or wanted)
            count = 1 if cast_size(pairing.matchup.scenario) > CROWD else count
            runs = range(runs.stop, runs.stop + count)
            self._watch(pairing, game, seed, runs)

    def default_runs(self) -> int:
        """The runs of each matchup that fit the default work, to one significant figure."""
        fewest, most = DEFAULT_RUNS
        runs = max(fewest, min(int(DEFAULT_WORK / max(self._work, 1)), most))
        return runs - runs % int(10 ** floor(log10(runs)))

    def shares(self, entrant: int, game: str) -> dict[str, Estimate]:
        """The share of the entrant's turns that each action takes, the commonest first."""
        runs = self._actions[entrant, game]
        turns = [run.total() for run in runs]
        return {
            action: widened_for_rare_runs(
                Ratio().add([run[action] for run in runs], turns).estimate(), len(runs), 0, 1
            )
            for action, _ in sum(runs, Counter[str]()).most_common()
        }

    def _watch(self, pairing: Pairing, game: str, seed: int, runs: range) -> None:
        matchup = pairing.matchup
        model = SceneModel(matchup, seed=seed)
        actors, turns = (
            model.game.actors,
            matchup.scenario.system.terminology.turns,
        )
        counts: list[Counter[str]] = [Counter() for _ in pairing.seats]
        counters = {
            actor.player: _ActionCounter(actor.player, turns, counts[actor.side])
            for actor in actors
            if actor.side < len(counts) and actor.name not in matchup.characters
        }
        model.game.assign_players([counters.get(actor.player, actor.player) for actor in actors])
        work = fmean(_work_of_a_turn((matchup.party, matchup.foes)[each.side]) for each in actors)
        work *= effort(matchup, 1)
        thinking = (side.lookahead for side in (matchup.party, matchup.foes))
        self._work += sum(each.simulations * WORK_OF_A_SIMULATION for each in thinking if each)
        for run in runs:
            try:
                model.game.reset(seed, run)
                while not model.game.over:
                    model.play_round()
            except StrategyError as error:
                error.run, error.replay = run, matchup.replay_command(seed, run)
                raise
            self._work += (int(model.game.turns) * work + WORK_OF_A_RUN) / len(runs)
            for entrant, count in zip(pairing.seats, counts, strict=True):
                self._actions[entrant, game].append(count.copy())
                count.clear()


def _work_of_a_turn(spec: StrategySpec) -> float:
    return 1 if spec.tactics else WORK_OF_PYTHON


class _ActionCounter(Player):
    """Counts the actions that use up a turn."""

    def __init__(self, player: Player, turns: tuple[str, ...], counts: Counter[str]) -> None:
        super().__init__(player.name, player)
        self._turns, self._counts = turns, counts

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return super().prepare(decision, me) or decision.name in self._turns

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        option = super().choose(decision, me)
        if decision.name in self._turns:
            action = (option or decision.fallback_option(me)).action
            if not action.free:
                self._counts[action.name] += 1
        return option
