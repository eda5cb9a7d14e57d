"""Any scenario as a PettingZoo environment."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.errors import AutoplayError, InputError
from autoplay.engine.game import ENDINGS, Game
from autoplay.engine.names import look_up
from autoplay.players.strategy import Strategy
from autoplay.players.strategy_spec import StrategyLike
from autoplay.simulation.learning.encoding import (
    Encoding,
    Observation,
    Policy,
    PolicyStrategy,
    place_of,
)
from autoplay.simulation.learning.paused_run import AskingPlayer, PausedRun
from autoplay.simulation.matchup import ScenarioLike
from autoplay.simulation.model import matchup_of

LEARNING_SIDES = {"party": (PARTY,), "foes": (FOES,), "both": (PARTY, FOES)}
PARTY_REWARDS = {"win": 1.0, "loss": -1.0}
LARGEST_FACT = 2.0**63


class SceneEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment whose agents are the characters of `side`: party, foes or both.

    They answer the kinds of decision named in `decisions`, or all. The strategies `party` and
    `foes` answer the rest. `targets` is how many targets of one kind, other than characters, a
    decision may offer. `rules` and `set` are as for `load`.
    """

    metadata = {"name": "autoplay_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        scenario: ScenarioLike,
        side: str = "party",
        *,
        party: StrategyLike | None = None,
        foes: StrategyLike | None = None,
        decisions: Sequence[str] | None = None,
        targets: int = 32,
        rules: str | Path | None = None,
        set: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode and look_up("render mode", render_mode, {"ansi": "ansi"})
        self._learning = look_up("side", side, LEARNING_SIDES)
        self._matchup = matchup_of(scenario, party, foes, None, rules, set)
        self._strategies = (self._matchup.party, self._matchup.foes)
        game = self._matchup.new_game()
        decisions = [decisions] if isinstance(decisions, str) else decisions
        self._encoding = Encoding(game, decisions, targets)
        self._game = self._with_learners(game)
        self._sides = {a.name: a.side for a in game.actors if a.side in self._learning}
        if not self._sides:
            raise InputError(f'nobody in this scenario is on the side "{side}"')
        self.possible_agents = list(self._sides)
        self.fact_names = list(self._encoding.facts)
        self.action_names = list(self._encoding.actions)
        self.action_spaces = {name: spaces.Discrete(len(self.action_names)) for name in self._sides}
        self.observation_spaces = {name: self._new_observation_space() for name in self._sides}
        self._seed, self._run = secrets.randbits(31), -1
        self._paused: PausedRun | None = None
        self._seen = self._encoding.blank()
        self._legal: list[int] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts run 0 of `seed`, or without one the next run. `options` may name the `run`."""
        if seed is not None:
            self._seed, self._run = int(seed), -1
        self._run = int((options or {}).get("run", self._run + 1))
        if self._paused is not None and not self._game.over:  # it was left in mid-step
            self._game = self._with_learners(self._matchup.new_game())
        self._game.reset(self._seed, self._run)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._paused = PausedRun(self._game)
        self._present(self._paused)

    def observe(self, agent: str) -> Observation:
        """All zeros for an agent that has no decision at hand."""
        if agent != self.agent_selection:
            return self._encoding.blank()
        return {key: array.copy() for key, array in self._seen.items()}

    def step(self, action: Any) -> None:
        paused = self._paused
        if paused is not None and paused.question is not None:
            paused.resume(paused.question.options[place_of(action, self._legal)])
            self._present(paused)
        elif self._game.over and self.agents:
            self._was_dead_step(action)
        else:
            raise AutoplayError("no run is in progress. Call reset().")

    def render(self) -> str | None:
        """The run so far, as `play` tells it."""
        if self._game.log is None:
            return None
        return "\n".join(map(self._matchup.scenario.narrate, self._game.log)).strip()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def strategy(self, policy: Policy, name: str = "learned") -> Strategy:
        """A function from an observation to an action, as a strategy for any command."""
        return PolicyStrategy(self._encoding, policy, name, self._strategies[self._learning[0]])

    def _with_learners(self, game: Game) -> Game:
        asking = {
            actor.player: AskingPlayer(self._encoding.decisions, actor.player)
            for actor in game.actors
            if actor.side in self._learning
        }
        game.assign_players([asking.get(actor.player, actor.player) for actor in game.actors])
        game.log = [] if self.render_mode else None
        return game

    def _new_observation_space(self) -> spaces.Dict:
        facts = spaces.Box(-LARGEST_FACT, LARGEST_FACT, (len(self.fact_names),), np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": facts, "action_mask": mask})

    def _present(self, paused: PausedRun) -> None:
        """Hands the next decision to its agent, or else ends the episode."""
        if paused.question is not None:
            self.agent_selection = paused.question.me.name
            self._seen, self._legal = self._encoding.encode(*paused.question)
            return
        outcome = list(ENDINGS.values())[self._game.ending]
        reward = PARTY_REWARDS.get(outcome, 0.0)
        for agent, side in self._sides.items():
            self.rewards[agent] = reward if side == PARTY else -reward
            self.truncations[agent] = outcome == "unresolved"
            self.terminations[agent] = outcome != "unresolved"
            self.infos[agent] = {"outcome": outcome}
        self._accumulate_rewards()
        self.agent_selection, self._seen = self.agents[0], self._encoding.blank()
