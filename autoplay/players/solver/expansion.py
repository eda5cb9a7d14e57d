"""Builds the game graph by playing each step with every roll and every choice of the party's."""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.game import Game
from autoplay.engine.journal import Move, ReplayPlayer, hand_over, legal_moves
from autoplay.engine.vocabulary import OPPONENT
from autoplay.players.solver.game_graph import CHANCE, DECISION, ROUND, UNEXPLORED, GameGraph
from autoplay.players.solver.markov_chain import COST_PER_STORED_BYTE, Branching, EnumeratingDice

MAX_DEPTH: Final = 200  # along one path through a step
STEPS_TOO_LARGE: Final = 15  # that would spend a budget. Stacked invokes make millions of paths
COST_OF_A_PATH: Final = 250
COST_OF_AN_EDGE: Final = 40


class StepTooLargeError(Exception):
    pass


@final
class ChoicePoint:
    """One choice: its moves, and the node to which each leads."""

    def __init__(self, decision: Decision, me: Actor, chance: float, named: bool) -> None:
        self.chooser: Final = me.name
        self.chance: Final = chance  # of the rolls before it in its step
        self.moves: Final = legal_moves(decision, me)
        self.nodes: Final[list[int]] = []
        self.is_turn: Final = OPPONENT not in decision.context  # as against a reaction
        self.names: Final = [_name_of(each) for each in decision.options(me)] if named else []


def _name_of(option: Option) -> str:
    target: Any = option.target
    return f"{option.action.name} {target.name}" if option.action.aims_at else option.action.name


@final
class EnumeratingPlayer(ReplayPlayer):
    """Plays every actor. Those without a player of their own take each option in turn."""

    def __init__(self, players: dict[Actor, Player], dice: EnumeratingDice) -> None:
        super().__init__()
        self.choice_point: Final[dict[int, ChoicePoint]] = {}  # on the present path, by depth
        self.recording = False
        self._own_answered: list[i64] = []
        self._players: Final = players
        self._dice: Final = dice
        self._branchings: Final[dict[int, Branching]] = {}

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return me not in self._players or self._players[me].prepare(decision, me)

    def begin_run(self) -> None:
        for player in self._players.values():
            player.begin_run()

    def memory(self) -> str:
        return "".join([player.memory() for player in self._players.values()])

    def stand_in_for(self, game: Game, cast: list[Actor]) -> None:
        """Until the cued moves run out."""
        self._own_answered = [actor.answered for actor in game.actors]
        game.answered = 0
        for actor, original in zip(game.actors, cast, strict=True):
            self.stand_in(actor, original)

    def fresh_choice(self, decision: Decision, me: Actor) -> Option | None:
        if self._own_answered:
            hand_over(me.scene(), self, self._own_answered)
            self._own_answered = []
        player, dice = self._players.get(me), self._dice
        if player is not None:
            return player.choose(decision, me)
        if dice.depth == len(dice.path):
            if dice.depth > MAX_DEPTH:
                raise StepTooLargeError
            self.choice_point[dice.depth] = ChoicePoint(decision, me, dice.chance, self.recording)
        moves = self.choice_point[dice.depth].moves
        if len(moves) not in self._branchings:
            self._branchings[len(moves)] = Branching(dict.fromkeys(range(len(moves)), 1))
        return moves[dice.take(self._branchings[len(moves)])].option_for(me)


@final
class Step:
    """Where a step begins, and as much of it as is already played."""

    def __init__(self, state: bytes) -> None:
        self.state: Final = state
        self.steps: i64 = 1
        self.faces: list[i64] = []
        self.moves: list[Move] = []
        self.cast: list[Actor] = []  # who played that much


def current_step(game: Game) -> Step:
    journal = game.journal
    assert journal is not None
    step = Step(journal.start)
    step.steps, step.cast = journal.steps, game.actors
    step.faces, step.moves = list(journal.faces), list(journal.moves)
    return step


@final
class Expander:
    def __init__(
        self, game: Game, players: dict[Actor, Player], payoff: Callable[[], float], budget: i64
    ) -> None:
        """Whoever is not in `players` chooses freely. `payoff` values the game once it is over."""
        self.graph: Final = GameGraph()
        self.spent: i64 = 0  # in the unit of the solver's budget
        self.states: Final[dict[int, bytes]] = {}
        self.found: Final[dict[int, float]] = {}  # in the last step, by their chance in blind play
        self.peeked = False  # at a choice that the rules conceal
        self._game: Final = game
        self._payoff: Final = payoff
        self._most_paths: Final = budget // (STEPS_TOO_LARGE * COST_OF_A_PATH)
        self._dice: Final = EnumeratingDice()
        self._chooser: Final = EnumeratingPlayer(players, self._dice)
        self._nodes: Final[dict[bytes, int]] = {}
        self._endings: Final[dict[tuple[int, float], int]] = {}
        self._passed: list[ChoicePoint] = []
        self._edges: Final[
            list[dict[int, float]]
        ] = []  # gathered so far, at each branching on the path
        self._shared_nodes: Final[dict[object, int]] = {}
        game.assign_players([self._chooser for _ in game.actors])
        game.reset(0, 0)
        game.dice = self._dice
        self._node_of_state()

    def explore(self, node: i64) -> None:
        """A state whose step is too large stays unexplored."""
        game, graph = self._game, self.graph
        game.restore(self.states[node])
        kind = CHANCE if game.in_round else ROUND
        self.peeked = self.peeked or any(part.hides_choices() for part in game.parts())
        root = self._branch(Step(self.states[node]))
        if root is not None:
            graph.kinds[node] = kind
            graph.link(node, {root: 1.0})

    def choice_points_in(self, step: Step) -> list[ChoicePoint]:
        """The step's turns, and its first choice, which comes first. Empty if it is too large."""
        self._chooser.recording, self._passed = True, []
        fits = self._branch(step) is not None
        self._chooser.recording = False
        return self._passed[::-1] if fits else []

    def _branch(self, step: Step) -> int | None:
        """The node from which the rest of the step goes on, unless that is too large."""
        self.found.clear()
        self._shared_nodes.clear()
        try:
            for _ in range(self._most_paths):
                node = self._attach_leaf(self._play(step))
                if not self._dice.next_path():
                    return node
        except StepTooLargeError:
            pass
        self._dice.path.clear()
        self._dice.passed.clear()
        self._dice.next_path()
        self._chooser.choice_point.clear()
        self._edges.clear()
        return None

    def _play(self, step: Step) -> i64:
        game = self._game
        self.spent += len(step.state) + COST_OF_A_PATH
        self._dice.cue(step.faces)
        self._chooser.cue(step.moves)
        game.restore(step.state)
        if step.cast:
            self._chooser.stand_in_for(game, step.cast)
        for _ in range(step.steps):
            game.advance()
        node = self._node_of_state()
        if self.graph.kinds[node] == UNEXPLORED:
            self.found[node] = self.found.get(node, 0.0) + self._dice.chance
        return node

    def _attach_leaf(self, node: i64) -> i64:
        """Adds the edge to a path's last node, and makes a node of each finished branching."""
        dice = self._dice
        while len(self._edges) < len(dice.path):
            self._edges.append({})
        for depth in range(len(dice.path) - 1, -1, -1):
            branching, branch, edges = dice.passed[depth], dice.path[depth], self._edges[depth]
            choice_point = self._chooser.choice_point.get(depth)
            if choice_point is None:
                edges[node] = edges.get(node, 0.0) + branching.chances[branch]
            else:
                edges[node] = 0.0
                choice_point.nodes.append(node)
            if branch + 1 < len(branching.results):
                break
            if choice_point is not None:
                del self._chooser.choice_point[depth]
                if self._chooser.recording and (choice_point.is_turn or depth == 0):
                    self._passed.append(choice_point)
            node = self._node_with(CHANCE if choice_point is None else DECISION, self._edges.pop())
        return node

    def _node_with(self, kind: i64, edges: dict[int, float]) -> i64:
        """The node with these edges. Rolls that lead to the same choices share one."""
        if len(edges) == 1:
            return next(iter(edges))
        signature = tuple(edges.items())
        node = self._shared_nodes.get(signature)
        if node is None:
            node = self._shared_nodes[signature] = self.graph.add(kind)
            self.graph.link(node, edges)
            self.spent += len(edges) * COST_OF_AN_EDGE
        return node

    def _node_of_ending(self, ending: int, payoff: float) -> i64:
        node = self._endings.get((ending, payoff))
        if node is None:
            node = self._endings[ending, payoff] = self.graph.add(ending)
            self.graph.payoffs[node] = payoff
        return node

    def _node_of_state(self) -> i64:
        game = self._game
        if game.over:
            return self._node_of_ending(game.ending, self._payoff())
        key = game.key()
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = self.graph.add(UNEXPLORED)
            self.states[node] = key
            self.spent += len(key) * COST_PER_STORED_BYTE
        return node
