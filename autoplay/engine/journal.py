"""The step in progress, written down so that a copy of the game can be brought to the same point.

A game can be saved only between steps. To reach the middle of one, a copy restores the state at
its start, and is fed the rolls and choices made since.
"""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision, Option, Player
from autoplay.engine.dice import Dice, Die, RandomStream
from autoplay.engine.errors import AutoplayError

if TYPE_CHECKING:
    from autoplay.engine.actors import Actor
    from autoplay.engine.game import Game


class ReplayError(AutoplayError):
    """The same state, rolls and choices did not lead to the same place: a fault in a game."""


@final
class Move:
    """An answer to a decision, in terms that hold in a copy. Without an action, the fallback."""

    def __init__(self, action: Action[Any, Any] | None, place: i64, side: i64) -> None:
        self.action: Final = action
        self.place: Final = place  # of its target among the action's
        self.side: Final = side

    @property
    def gives_up(self) -> bool:
        return self.action is not None and self.action.gives_up

    def option_for(self, me: Actor) -> Option | None:
        action = self.action
        return None if action is None else Option(action, action.targets(me)[self.place])

    def is_same(self, other: Move) -> bool:
        return self.action is other.action and self.place == other.place


def move_of(option: Option | None, me: Actor) -> Move:
    if option is None:
        return Move(None, 0, me.side)
    return Move(option.action, option.action.targets(me).index(option.target), me.side)


def legal_moves(decision: Decision, me: Actor) -> list[Move]:
    """In the order of `decision.options`."""
    return [
        Move(action, place, me.side)
        for action in decision.actions
        for place, target in enumerate(action.targets(me))
        if action.allows(me, target)
    ]


@final
class Journal:
    """While choices are concealed it runs on from step to step, so `start` holds no secret."""

    def __init__(self) -> None:
        self.start = b""
        self.steps: i64 = 0
        self.concealed = False
        self.faces: Final[list[i64]] = []
        self.moves: Final[list[Move]] = []
        self._dice: Final = RecordingDice(self.faces)

    def open_step(self, game: Game) -> None:
        runs_on, self.concealed = self.concealed, game.hides_choices()
        if not (runs_on and self.concealed):
            self.start, self.steps = game.snapshot(), 0
            self.faces.clear()
            self.moves.clear()
        self.steps += 1
        if game.dice is not self._dice:
            self._dice.source = game.dice
            game.dice = self._dice


@final
class RecordingDice(Dice):
    def __init__(self, faces: list[i64]) -> None:
        super().__init__()
        self.source = Dice()
        self._faces: Final = faces

    def face(self, die: Die, stream: RandomStream) -> i64:
        face = self.source.face(die, stream)
        if not stream.private:
            self._faces.append(face)
        return face


class ReplayDice(Dice):
    """Shows the recorded faces, and then whatever `fresh_face` does."""

    def __init__(self) -> None:
        super().__init__()
        self.left: i64 = 0
        self._faces: list[i64] = []

    def cue(self, faces: list[i64]) -> None:
        self._faces, self.left = faces, len(faces)

    def face(self, die: Die, stream: RandomStream) -> i64:
        if self.left == 0 or stream.private:
            return self.fresh_face(die, stream)
        self.left -= 1
        return self._faces[len(self._faces) - self.left - 1]

    def fresh_face(self, die: Die, stream: RandomStream) -> i64:
        raise ReplayError("a replay rolled a die that the run did not")


class ReplayPlayer(Player):
    """Makes the recorded choices, and then whatever `fresh_choice` does."""

    def __init__(self) -> None:
        super().__init__("replay")
        self.left: i64 = 0
        self._moves: list[Move] = []

    def cue(self, moves: list[Move]) -> None:
        self._moves, self.left = moves, len(moves)

    def stand_in(self, actor: Actor, original: Actor) -> None:
        """It must be asked just what the original's player was."""
        actor.player, actor.answered = self, original.answered
        actor.scene().answered |= original.answered

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        if self.left == 0:
            return self.fresh_choice(decision, me)
        self.left -= 1
        return self._moves[len(self._moves) - self.left - 1].option_for(me)

    def fresh_choice(self, decision: Decision, me: Actor) -> Option | None:
        raise ReplayError("a replay asked for a choice that the run did not")


def hand_over(game: Game, player: Player, answers: list[i64]) -> None:
    """Gives every actor a prepared player in mid-step, and the decisions that it answers."""
    game.answered = 0
    for actor in game.actors:
        actor.player, actor.answered = player, answers[actor.index]
        game.answered |= actor.answered


def replays_alike(game: Game, copy: Game) -> bool:
    """Whether `copy`, fed the journal of the step that `game` has just played, ends up the same."""
    journal, player, dice = game.journal, ReplayPlayer(), ReplayDice()
    assert journal is not None
    copy.journal, copy.dice, copy.answered = None, dice, 0
    for actor, original in zip(copy.actors, game.actors, strict=True):
        player.stand_in(actor, original)
    player.cue(journal.moves)
    dice.cue(journal.faces)
    copy.restore(journal.start)
    for _ in range(journal.steps):
        copy.advance()
    return copy.snapshot() == game.snapshot() and player.left == dice.left == 0
