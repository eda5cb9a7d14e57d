"""The Mesa model that plays every run."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

import mesa
import networkx as nx
import numpy as np
from mesa.discrete_space import Network

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.errors import AutoplayError, InputError
from autoplay.engine.events import Event
from autoplay.engine.game import ENDINGS
from autoplay.players.strategy_spec import StrategyLike
from autoplay.scenario.loading import load
from autoplay.simulation.agents import CharacterAgent
from autoplay.simulation.matchup import DEFAULT_SEED, Matchup, ScenarioLike

RANDOM_RUNS = 10**9  # how many runs an unseeded model picks from
MODEL_REPORTERS = {
    "seed": "dice_seed",
    **{name: name for name in ("run", "round", "outcome", "party_standing", "foes_standing")},
}
AGENT_REPORTERS = {name: attrgetter(name) for name in ("name", "side", "status", "zone", "harm")}


class SceneModel(mesa.Model):  # type: ignore[misc]
    """One run of a scenario. `step()` plays a round, and `reset()` starts another run.

    `seed` or `rng` seeds the dice, and `run` picks one of that seed's runs. With none of the three,
    the run is picked at random. `rules` and `set` are as for `load`.
    """

    def __init__(
        self,
        scene: ScenarioLike | Matchup,
        party: StrategyLike | None = None,
        foes: StrategyLike | None = None,
        characters: Mapping[str, StrategyLike] | None = None,
        seed: Any = None,
        run: int | None = None,
        events: bool = False,
        *,
        rng: Any = None,
        rules: str | Path | None = None,
        set: Mapping[str, Any] | None = None,
    ) -> None:
        if seed is not None and rng is not None:
            raise ValueError("pass either rng or seed, not both")
        given = rng if seed is None else seed
        self.dice_seed = DEFAULT_SEED if given is None else _whole_seed(given)
        if run is None:
            run = secrets.randbelow(RANDOM_RUNS) if given is None else 0
        self.run = int(run)
        self._start_clock()
        self.matchup = matchup_of(scene, party, foes, characters, rules, set)
        self.graph = self.matchup.scenario.graph
        self.game = self.matchup.new_game()
        self.game.log = [] if events else None
        self.datacollector = mesa.DataCollector(MODEL_REPORTERS, AGENT_REPORTERS)
        self._space: Any = None
        self._last_id = 0
        self._cast: list[CharacterAgent] = []
        first_node = 0
        for part, game in zip(self.matchup.scenario.parts, self.game.parts(), strict=True):
            self._cast += [CharacterAgent(self, actor, part, first_node) for actor in game.actors]
            first_node += len(part.graph)
        self._play_round = partial(self.game.play_round, [agent.step for agent in self._cast])
        self.game.reset(self.dice_seed, self.run)
        # A copy makes these anew, and takes over only what has been added to them.
        self._own_attributes = {*vars(self), "_own_attributes"} - {"datacollector", "rng"}

    def reset(self, run: int | None = None) -> None:
        """Starts this run, or else the next, with the clock at 0 and nothing collected."""
        self.run = self.run + 1 if run is None else int(run)
        agents = list(self.agents)
        del self.step  # Mesa's wrapper, which it is about to make again
        self._start_clock()
        for agent in agents:
            self._register_with_id(agent, agent.unique_id)
        old = self.datacollector
        self.datacollector = mesa.DataCollector(
            old.model_reporters, old.agent_reporters, old.agenttype_reporters, old.tables
        )
        self.game.reset(self.dice_seed, self.run)
        self._place_agents()

    def step(self) -> None:
        if not self.game.over:
            self.play_round()
            self._collect()
        self.running = not self.game.over

    def play_round(self) -> None:
        """Without Mesa's clock or collector."""
        with self.playing() as play_round:
            play_round()
        self._place_agents()

    @contextmanager
    def playing(self) -> Iterator[Callable[[], None]]:
        """Lets the agents take turns, and gives the bare function that plays a round."""
        for agent in self._cast:
            logged = self.game.log is not None
            agent._take_turn = agent._take_logged_turn if logged else self.game.take_turn
        try:
            yield self._play_round
        finally:
            for agent in self._cast:
                agent._take_turn = agent._refuse_turn

    def register_agent(self, agent: Any) -> None:
        self._last_id += 1
        self._register_with_id(agent, self._last_id)

    @property
    def space(self) -> Any:
        """A Mesa `Network` of every scene's zones. Each node of its `G` has its zone's `name`."""
        if self._space is None:
            maps = [  # Mesa can draw only nodes that are numbered
                nx.convert_node_labels_to_integers(part.graph, label_attribute="name")
                for part in self.matchup.scenario.parts
            ]
            self._space = Network(nx.disjoint_union_all(maps), random=self.random)
            self._place_agents()
        return self._space

    @property
    def outcome(self) -> str | None:
        """The party's, once the run is over."""
        return list(ENDINGS.values())[self.game.ending] if self.game.over else None

    @property
    def round(self) -> int:
        return self.game.rounds

    @property
    def party_standing(self) -> int:
        return sum(actor.standing for actor in self.game.cast() if actor.side == PARTY)

    @property
    def foes_standing(self) -> int:
        return sum(actor.standing for actor in self.game.cast() if actor.side == FOES)

    @property
    def events(self) -> list[Event]:
        return self.game.log or []

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        """Dice cannot be saved in mid-run, so a copy plays the same rounds again."""
        start = self.matchup, self.dice_seed, self.run, self.game.log is not None
        added = {key: value for key, value in vars(self).items() if key not in self._own_attributes}
        cast = [
            {key: value for key, value in vars(agent).items() if key != "facts" and key[0] != "_"}
            for agent in self._cast
        ]
        others = [(each, each.unique_id) for each in self.agents if each not in self._cast]
        state = added | {"_last_id": self._last_id}, cast, others, self.random.getstate()
        return _replayed, (type(self), *start, self.steps, self.game.snapshot()), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        added, cast, others, random_state = state
        self.__dict__.update(added)
        for agent, attributes in zip(self._cast, cast, strict=True):
            agent.__dict__.update(attributes)
        for agent, unique_id in others:
            self._register_with_id(agent, unique_id)
        self.random.setstate(random_state)

    def _start_clock(self) -> None:
        """Mesa has no other way to set its clock back. The game never draws on Mesa's `rng`."""
        super().__init__(rng=abs(self.dice_seed) * RANDOM_RUNS + abs(self.run))

    def _register_with_id(self, agent: Any, unique_id: int) -> None:
        super().register_agent(agent)
        agent.unique_id = unique_id
        # Mesa 3.3 would otherwise keep every model alive, as a key of its agent counters.
        getattr(mesa.Agent, "_ids", {}).pop(self, None)

    def _collect(self) -> None:
        """Under a step counted from 0, as Mesa 3.3's `batch_run` never reports the last step."""
        self.steps -= 1
        try:
            self.datacollector.collect(self)
        finally:
            self.steps += 1

    def _place_agents(self) -> None:
        if self._space is not None:
            for cell in self._space:
                for agent in cell.agents:
                    if isinstance(agent, CharacterAgent):
                        cell.remove_agent(agent)
            for agent in self._cast:
                agent.cell.add_agent(agent)


def matchup_of(
    scene: ScenarioLike | Matchup,
    party: StrategyLike | None,
    foes: StrategyLike | None,
    characters: Mapping[str, StrategyLike] | None,
    rules: str | Path | None,
    edits: Mapping[str, Any] | None,
) -> Matchup:
    if isinstance(scene, str | Path):
        return Matchup.of(load(scene, rules=rules, set=edits), party, foes, characters)
    if rules is not None or (edits and isinstance(scene, Matchup)):
        raise InputError("this scenario is already loaded. Give `rules` and `set` to load().")
    if isinstance(scene, Matchup):
        return scene
    return Matchup.of(scene.edited(edits) if edits else scene, party, foes, characters)


def _whole_seed(seed: Any) -> int:
    """A whole number stays as it is, so that it means what `--seed` does."""
    if isinstance(seed, int | np.integer):
        return int(seed)
    if isinstance(seed, str | float):  # a text box gives the one, and Mesa allows the other
        number = float(seed)
        return int(seed) if number.is_integer() else hash(number)
    return int(np.random.default_rng(seed).integers(2**31))


def _replayed(
    kind: type[SceneModel],
    matchup: Matchup,
    seed: int,
    run: int,
    events: bool,
    steps: int,
    snapshot: bytes,
) -> SceneModel:
    model: SceneModel = kind.__new__(kind)
    SceneModel.__init__(model, matchup, seed=seed, run=run, events=events)
    own_step = model._user_step  # a subclass's may need attributes that are not yet restored
    model._user_step = partial(SceneModel.step, model)
    for _ in range(steps):
        model.step()
    model._user_step = own_step
    if model.game.snapshot() != snapshot:
        raise AutoplayError("this model cannot be copied: its steps do not repeat from its seed.")
    return model
