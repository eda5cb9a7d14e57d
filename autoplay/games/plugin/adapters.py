"""The engine's classes, each passing its work to a plain Python object or function.

Python code cannot subclass a compiled class unless mypyc is told to allow it, and then mypyc can
no longer call any of that class's methods directly. With these, only a plug-in pays for that.
"""

# Compiled by mypyc.

from __future__ import annotations

from collections.abc import Callable
from operator import index as whole_number
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import STANDING, Actor
from autoplay.engine.decisions import Action
from autoplay.engine.game import Game
from autoplay.engine.house_rules import DEFENDING
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import CHARACTER, Fact


@final
class ActorAdapter(Actor):
    def __init__(self, name: str, side: i64, game: GameAdapter, character: Any) -> None:
        super().__init__(name, side, name)
        self.game: Final = game
        self.character: Final = character
        # Within an action: what its next roll is for, and against whom.
        self.due_roll: tuple[str, ActorAdapter | None] | None = None

    def scene(self) -> Game:
        return self.game

    def skill_named(self, folded_name: str) -> i64:
        return whole_number(self.character.skill(folded_name))

    def harm(self) -> float:
        return float(self.character.harm())

    def clear_tallies(self) -> None:
        self.character._tallies.clear()

    def write_tallies(self, row: vec[i64]) -> vec[i64]:
        for name in self.game.tally_names():
            row = append(row, whole_number(self.character._tally(name)))
        return row


@final
class GameAdapter(Game):
    def __init__(self, setup: Any) -> None:
        """`setup` is a `SceneSetup`, which makes the `Scene` that holds the rules."""
        super().__init__(setup.vocabulary, setup.settings.round_limit, 0)
        self.turn_cost = 3.0  # its rules are not compiled
        self._setup: Final = setup
        self._scene: Any = None
        self._waiting: list[int] = []  # who has yet to act in this round, in order
        self.on_turn: ActorAdapter | None = None  # whose turn it is, while no action is under way

    def attach(self, scene: Any) -> None:
        self._scene = scene

    def begin_round(self) -> None:
        self._scene.begin_round()
        self._waiting = [each._actor.index for each in self._scene.turn_order()]
        self._scene._end_if_decided()

    def next_actor(self) -> Actor | None:
        while self._waiting:
            actor = self.actors[self._waiting[0]]
            if actor.status == STANDING:
                return actor
            self._waiting.pop(0)
        return None

    def take_turn(self, index: i64) -> None:
        self._waiting.pop(0)
        self.turns += 1
        character = self._scene.characters[index]
        character.count("turns")
        harm = i64(0) if self.house_rules is None else self.house_rules.begin_turn(character._actor)
        if harm > 0:
            self.log_event("turn start", character._actor, None, 0)
            character.lose_health(harm)
        if character.standing:
            self.on_turn = character._actor
            try:
                self._scene.take_turn(character)
            finally:  # a search may break off a step
                self.on_turn = None
        self._scene._end_if_decided()

    def finish_round(self) -> bool:
        self.log_event("round end", None, None, 0)
        self._scene.end_round()
        if self.log is not None and self.log[-1].kind == "round end":
            self.log.pop()  # a heading with nothing under it
        self._scene._end_if_decided()
        return True

    def serialize(self, codec: StateCodec) -> None:
        length = codec.field(len(self._waiting))
        waiting = [0] * length if codec.restoring else self._waiting
        self._waiting = [int(codec.field(each)) for each in waiting]
        for actor in self.actors:
            actor.status = codec.field(actor.status)
            actor.zone = codec.field(actor.zone)
        self._scene._serialize(codec)

    def new_instance(self) -> Game:
        game: Game = self._setup.new_game()
        return game

    def tally_names(self) -> list[str]:
        return list(self._setup.tallies)

    def skill_names(self) -> list[str]:
        return list(self._setup.skills)

    def audit(self) -> list[str]:
        return list(self._scene.audit())


@final
class FunctionAction(Action[ActorAdapter, ActorAdapter]):
    def __init__(
        self,
        name: str,
        about: str,
        on: str,
        effect: Callable[[Any, Any], object],
        when: Callable[[Any, Any], object] | None,
        gives_up: bool,
    ) -> None:
        self.name = name
        self.about = about
        self.aims_at = "" if on == "self" else CHARACTER
        self.gives_up = gives_up
        self._on: Final = on
        self._effect: Final = effect
        self._when: Final = when

    def targets(self, me: ActorAdapter) -> list[ActorAdapter]:
        if self._on == "self":
            return me.alone
        return me.enemies.members if self._on == "enemy" else me.allies.members

    def allows(self, me: ActorAdapter, target: ActorAdapter) -> bool:
        if self._on != "self" and target.status != STANDING:
            return False
        when = self._when
        return when is None or bool(when(me.character, target.character))

    def perform(self, me: ActorAdapter, target: ActorAdapter) -> None:
        game = me.game
        own_turn = game.on_turn is me
        if game.log is not None and (own_turn or self.name != "pass"):
            whom = "" if target is me else f" {target.name}"
            game.log_event("action" if own_turn else "reaction", me, target, 0, self.name + whom)
        earlier = me.due_roll, target.due_roll, game.on_turn
        game.on_turn = None
        me.due_roll = self.name, target if self._on == "enemy" else None
        if self._on == "enemy":
            target.due_roll = DEFENDING, me
        try:
            self._effect(me.character, target.character)
        finally:  # a search may break off a step
            me.due_roll, target.due_roll, game.on_turn = earlier


@final
class FunctionFact(Fact[ActorAdapter, ActorAdapter]):
    def __init__(self, about: str, function: Callable[[Any, Any], Any]) -> None:
        self.about = about
        self._function: Final = function

    def read(self, me: ActorAdapter, it: ActorAdapter) -> i64:
        return whole_number(self._function(me.character, it.character))
