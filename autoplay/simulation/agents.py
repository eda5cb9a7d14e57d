"""Characters as Mesa agents."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

import mesa

from autoplay.engine.actors import SIDES, STATUSES, Actor
from autoplay.engine.decisions import Player
from autoplay.engine.errors import AutoplayError
from autoplay.engine.vocabulary import CHARACTER
from autoplay.players.views import View
from autoplay.scenario.parts import Part

if TYPE_CHECKING:
    from autoplay.simulation.model import SceneModel


class CharacterAgent(mesa.Agent):  # type: ignore[misc]
    """A character or a mob. It takes its turn in `step()`, when the rules call on it.

    In an adventure, a character has an agent for each scene that it is in.
    """

    def __init__(self, model: "SceneModel", actor: Actor, part: Part, first_node: int) -> None:
        super().__init__(model)
        self.name = actor.name
        self.scene = part.title
        self.graph = part.graph
        self.side = SIDES[actor.side]
        self.facts = View(actor, actor, actor.scene().vocabulary.subjects[CHARACTER].facts)
        self._actor = actor
        self._index = actor.index
        self._first_node = first_node  # of its scene's map in the model's space
        self._latest_turn = 0, 0  # its round and its number
        # The model swaps this while it plays, which spares every turn a check.
        self._take_turn: Callable[[int], None] = self._refuse_turn

    def step(self) -> None:
        self._take_turn(self._index)

    def remove(self) -> NoReturn:
        raise AutoplayError(f"only the rules can take {self.name} out. Edit the scenario instead.")

    @property
    def strategy(self) -> Player:
        return self._actor.player

    @strategy.setter
    def strategy(self, _: object) -> None:
        remedy = f"Make a model with characters={{{self.name!r}: ...}}."
        raise AttributeError(f"a strategy is fixed when the model is made. {remedy}")

    @property
    def status(self) -> str:
        return STATUSES[self._actor.status]

    @property
    def harm(self) -> float:
        """The share that it has lost of what outlasts a scene, from 0 to 1."""
        return self._actor.harm()

    @property
    def zone(self) -> str:
        return str(list(self.graph)[self._actor.zone])

    @property
    def cell(self) -> Any:
        """Its zone in the model's `space`. Only the rules move it."""
        return self.model.space[self._first_node + self._actor.zone]

    def __reduce__(self) -> tuple[object, ...]:
        return _agent_with_id, (self.model, self.unique_id)

    def _refuse_turn(self, _: int) -> NoReturn:
        raise AutoplayError(f"it is not {self.name}'s turn. Call the model's step() for a round.")

    def _take_logged_turn(self, index: int) -> None:
        """Marks what it logs with its turn's number. A turn may have several steps in a round."""
        game, scene = self.model.game, self._actor.scene()
        first, turns_before = len(game.log), scene.turns
        game.take_turn(index)
        if scene.turns > turns_before:
            self._latest_turn = scene.rounds, scene.turns
        in_round, turn = self._latest_turn
        if in_round == scene.rounds:
            game.log[first:] = [event._replace(turn=turn) for event in game.log[first:]]


def _agent_with_id(model: "SceneModel", unique_id: int) -> Any:
    return next(agent for agent in model.agents if agent.unique_id == unique_id)
