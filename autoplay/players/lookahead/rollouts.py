"""Futures of the decision at hand, played out on a twin of the game.

Of the real game the twin gets only what everybody at the table has seen: its journal, less the
other side's concealed choices. Its dice are its own, and one policy plays everybody.
"""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.dice import Die, RandomStream
from autoplay.engine.game import Game
from autoplay.engine.journal import (
    Journal,
    Move,
    ReplayDice,
    ReplayError,
    ReplayPlayer,
    hand_over,
    move_of,
)

WORD: Final = 0xFFFFFFFF
COUNTERS: Final = 256


def _mix(number: i64) -> i64:
    """A 32-bit hash. No product passes 63 bits, so compiled and interpreted code agree."""
    number &= WORD
    number = (number ^ number >> 16) * 0x21F0AAAD & WORD
    number = (number ^ number >> 15) * 0x735A2D97 & WORD
    return number ^ number >> 15


@final
class WorldDice(ReplayDice):
    """Within one world, a roll depends only on its round, whose turn it is, and the kind of die.

    So two options share their luck even after one has rolled more dice than the other, or has
    turned to another target, and the difference between them shows in fewer futures.
    """

    def __init__(self) -> None:
        super().__init__()
        self.rolled: i64 = 0
        self._world: i64 = 0
        self._round: i64 = 0
        self._acting: Actor | None = None
        self._serial: i64 = 0  # tells each round from all before it, so no count needs clearing
        self._counted_in: Final = vec[i64]([0] * COUNTERS)
        self._counts: Final = vec[i64]([0] * COUNTERS)

    def enter(self, world: i64) -> None:
        self._world, self._round, self.rolled = _mix(world), -1, 0

    def mark(self, round: i64, acting: Actor | None) -> None:
        self._acting = acting
        if round != self._round:
            self._round = round
            self._serial += 1

    def fresh_face(self, die: Die, stream: RandomStream) -> i64:
        """Outside anybody's turn, rolls are told apart by who makes them."""
        owner = stream if self._acting is None else self._acting.strategy_rng
        kind = _mix(owner.key + die.sides * 2 + i64(stream.private))
        counter = kind % COUNTERS
        if self._counted_in[counter] != self._serial:
            self._counted_in[counter], self._counts[counter] = self._serial, 0
        self._counts[counter] += 1
        self.rolled += 1
        draw = _mix(_mix(self._world + self._round) + kind + self._counts[counter])
        return draw * die.sides >> 32


@final
class Rollout(ReplayPlayer):
    """Stands in for everybody until the decision is reached, and there hands over to the policy."""

    def __init__(self, real: Game, policy: Player) -> None:
        super().__init__()
        self.game: Final = real.twin()
        self.dice: Final = WorldDice()
        self.steps: i64 = 0  # turns and ends of rounds, in all its rollouts
        self._real: Final = real
        self._policy: Final = policy
        self.game.assign_players([policy for _ in real.actors])
        self.game.reset(0, 0)
        self.game.dice = self.dice
        self._policy_answered: Final = [actor.answered for actor in self.game.actors]
        self._journal = Journal()
        self._seen: list[Move] = []
        self._side: i64 = 0
        self._move: Move | None = None
        self._arrived = False

    def face_decision(self, me: Actor) -> None:
        journal = self._real.journal
        assert journal is not None
        self._journal, self._side = journal, me.side
        self._seen = [m for m in journal.moves if m.side == me.side or not journal.concealed]

    def policy_move(self, world: i64) -> Move:
        self.try_move(None, world)
        assert self._move is not None
        return self._move

    def play_to_end(self) -> None:
        while not self.game.over:
            self._step()

    def try_move(self, move: Move | None, world: i64) -> None:
        """Plays the move, or else the policy's, and the rest of its step."""
        game, journal = self.game, self._journal
        game.restore(journal.start)
        self._policy.begin_run()
        if journal.concealed:
            hand_over(game, self._policy, self._policy_answered)
        else:
            game.answered = 0
        for actor in game.actors:
            if actor.side == self._side or not journal.concealed:
                self.stand_in(actor, self._real.actors[actor.index])
        self.cue(self._seen)
        self.dice.cue(journal.faces)
        self.dice.enter(world)
        self._move, self._arrived = move, False
        for _ in range(journal.steps):
            self._step()
        if not self._arrived:
            raise ReplayError("a replay did not come to the decision that the run did")

    def _step(self) -> None:
        game = self.game
        self.steps += 1
        self.dice.mark(game.rounds, None)
        actor = game.advance_to_turn()
        if actor is not None:
            self.dice.mark(game.rounds, actor)
            game.take_turn(actor.index)

    def fresh_choice(self, decision: Decision, me: Actor) -> Option | None:
        self._arrived = True
        hand_over(self.game, self._policy, self._policy_answered)
        if self._move is None:
            option = self._policy.choose(decision, me) if me.answers(decision) else None
            self._move = move_of(option or decision.fallback_option(me), me)
        return self._move.option_for(me)
