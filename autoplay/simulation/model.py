"""The Mesa model and agents that play every run."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import mesa

from autoplay.engine.events import Event
from autoplay.engine.game import ENDINGS, SIDES, STATUSES, Actor
from autoplay.engine.vocabulary import CHARACTER
from autoplay.players.roster import StrategyLike
from autoplay.players.views import View
from autoplay.scenario.parts import Part
from autoplay.simulation.matchup import DEFAULT_SEED, Matchup, ScenarioLike


class CharacterAgent(mesa.Agent):  # type: ignore[misc]
    """A character or a mob. It holds its strategy, and takes its turn in `step()`.

    In an adventure, a character has an agent for each scene that it is in.
    """

    def __init__(self, model: "SceneModel", actor: Actor, part: Part) -> None:
        super().__init__(model)
        self.name = actor.name
        self.scene = part.title
        self.graph = part.graph
        self.side = SIDES[actor.side]
        self.strategy = actor.player
        self.facts = View(actor, actor, model.game.vocabulary.subjects[CHARACTER].facts)
        self._actor = actor
        self._index = actor.index
        self._take_turn = model.game.take_turn

    def step(self) -> None:
        self._take_turn(self._index)

    @property
    def status(self) -> str:
        return STATUSES[self._actor.status]

    @property
    def zone(self) -> str:
        return str(list(self.graph)[self._actor.zone])


class SceneModel(mesa.Model):  # type: ignore[misc]
    """One run of a scenario. `step()` plays a round, and `reset()` starts another run."""

    def __init__(
        self,
        scene: ScenarioLike | Matchup,
        party: StrategyLike | None = None,
        foes: StrategyLike | None = None,
        characters: Mapping[str, StrategyLike] | None = None,
        seed: int = DEFAULT_SEED,
        run: int = 0,
        events: bool = False,
    ) -> None:
        super().__init__(rng=0)  # the game has its own dice, and never uses Mesa's
        self.matchup = (
            scene if isinstance(scene, Matchup) else Matchup.of(scene, party, foes, characters)
        )
        self.graph = self.matchup.scenario.graph
        self.game = self.matchup.new_game()
        self.dice_seed = seed
        steps: list[Any] = [
            CharacterAgent(self, actor, part).step
            for part, scene in zip(self.matchup.scenario.parts, self.game.parts(), strict=True)
            for actor in scene.actors
        ]
        self.play_round = partial(self.game.play_round, steps)
        # Mesa 3.3 would otherwise keep every model alive, as a key of its agent counters.
        getattr(mesa.Agent, "_ids", {}).pop(self, None)
        self.game.log = [] if events else None
        self.reset(run)

    def reset(self, run: int) -> None:
        self.game.reset(self.dice_seed, run)
        self.running = True
        self.steps = 0

    def step(self) -> None:
        self.play_round()
        self.running = not self.game.over

    @property
    def outcome(self) -> str | None:
        """The party's, once the run is over."""
        return list(ENDINGS.values())[self.game.ending] if self.game.over else None

    @property
    def events(self) -> list[Event]:
        return self.game.log or []
