"""A run that stops at each decision that is to be answered from outside.

A decision comes in the middle of a step, deep in the rules. So the run has a stack of its own, a
greenlet, which waits there. It rolls just the dice that the same run of a batch would.
"""

from collections.abc import Collection
from typing import NamedTuple

from greenlet import getcurrent, greenlet

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.game import Game


class Question(NamedTuple):
    decision: Decision
    me: Actor
    options: list[Option]


class AskingPlayer(Player):
    """Puts these decisions to whoever resumed the run, and leaves the rest to `parent`."""

    def __init__(self, decisions: Collection[str], parent: Player) -> None:
        super().__init__("environment", parent)
        self._decisions = decisions

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return super().prepare(decision, me) or decision.name in self._decisions

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        if decision.name not in self._decisions:
            return super().choose(decision, me)
        options = decision.options(me)
        if len(options) < 2:
            return next(iter(options), None)
        caller = getcurrent().parent
        assert caller is not None
        answer: Option = caller.switch(Question(decision, me, options))
        return answer


class PausedRun:
    """`question` is what it waits on, or None once the run is over."""

    def __init__(self, game: Game) -> None:
        self.question: Question | None = None
        self._stack = greenlet(_play)
        self.resume(game)

    def resume(self, answer: object) -> None:
        self.question = None  # in case a strategy fails
        self._stack.parent = getcurrent()
        self.question = self._stack.switch(answer)


def _play(game: Game) -> None:
    while not game.over:
        game.advance()
