"""A scenario, with a strategy for everybody in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Player
from autoplay.engine.errors import within
from autoplay.engine.game import Game
from autoplay.engine.names import look_up
from autoplay.files.shell import command_line
from autoplay.files.toml import as_toml
from autoplay.games.registry import SYSTEMS
from autoplay.players.roster import Roster
from autoplay.players.strategy_spec import StrategyLike, StrategySpec
from autoplay.scenario.loading import Scenario, load
from autoplay.scenario.parts import Part

DEFAULT_PARTY = "balanced"
DEFAULT_FOES = "game-master"
DEFAULT_SEED = 1

ROSTER = Roster(
    {game: system.vocabulary for game, system in SYSTEMS.items()},
    {game: system.strategies for game, system in SYSTEMS.items()},
)

ScenarioLike = Scenario | str | Path


def as_scenario(scenario: ScenarioLike) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load(scenario)


@dataclass(frozen=True)
class Matchup:
    scenario: Scenario
    party: StrategySpec
    foes: StrategySpec
    characters: dict[str, StrategySpec] = field(
        default_factory=dict
    )  # those who play their own way
    options: tuple[str, ...] = ()  # the command-line words that choose these strategies

    @classmethod
    def of(
        cls,
        scenario: ScenarioLike,
        party: StrategyLike | None = None,
        foes: StrategyLike | None = None,
        characters: Mapping[str, StrategyLike] | None = None,
    ) -> "Matchup":
        """What is not given here comes from the scenario, or else is the default."""
        scenario = as_scenario(scenario)
        options: list[str] = []

        def written(name: str, *place: str) -> StrategySpec:
            with within(*place, file=scenario.source.name):
                return ROSTER.load(name, scenario.source.folder)

        def given(strategy: StrategyLike, option: str, prefix: str = "") -> StrategySpec:
            with within(option):
                spec = ROSTER.load(strategy)
            options.extend([option, prefix + spec.typed])
            return spec

        def for_side(side: str, strategy: StrategyLike | None, default: str) -> StrategySpec:
            if strategy is not None:
                return given(strategy, f"--{side}")
            name = getattr(scenario.form.strategies, side)
            if name:
                return written(name, "strategies", side)
            return ROSTER.default(default, scenario.system.game)

        sides = for_side("party", party, DEFAULT_PARTY), for_side("foes", foes, DEFAULT_FOES)
        own: dict[str, StrategySpec] = {}
        names: dict[str, list[str]] = {}
        whole = {entry.name: entry.strategy for _, entry in scenario.form.cast()}
        for part in scenario.parts:
            for side, entry in part.form.cast():
                copies = entry.copy_names()
                names |= {name: [name] for name in copies} | {entry.name: copies}
                if entry.strategy:
                    local = entry.strategy != whole.get(entry.name)
                    spec = written(entry.strategy, side, entry.name, "strategy")
                    own |= {_in(part, name) if local else name: spec for name in copies}
        for name, strategy in (characters or {}).items():
            with within("--character"):
                copies = look_up("character", name, names)
            local_names = {_in(part, copy) for part in scenario.parts for copy in copies}
            own = {key: spec for key, spec in own.items() if key not in local_names}
            own |= dict.fromkeys(copies, given(strategy, "--character", f"{name}="))
        return cls(scenario, *sides, own, tuple(options))

    def strategy_of(self, side: int) -> StrategySpec:
        return self.party if side == PARTY else self.foes

    def seating(self, side: int, strategy: StrategySpec) -> "Matchup":
        """With another strategy on that side."""
        return replace(self, party=strategy) if side == PARTY else replace(self, foes=strategy)

    def new_game(self) -> Game:
        """With its players seated."""
        game = self.scenario.prepared.new_game()
        scenes = zip(self.scenario.parts, game.parts(), strict=True)
        game.assign_players(
            [player for part, scene in scenes for player in self._players(part, scene)]
        )
        return game

    def _players(self, part: Part, scene: Game) -> Iterator[Player]:
        """Characters who share a scene, a side and a strategy share a player."""
        system = part.system
        made: dict[tuple[int, int], Player] = {}
        for actor in scene.actors:
            spec = (
                self.characters.get(_in(part, actor.name))
                or self.characters.get(actor.name)
                or self.strategy_of(actor.side)
            )
            key = actor.side, id(spec)
            if key not in made:
                made[key] = spec.player(system.game, system.vocabulary, scene.skill_names())
            yield made[key]

    def describe(self) -> str:
        return f"The party plays {self.party.name}; the foes play {self.foes.name}."

    def replay_command(self, seed: int, run: int) -> str:
        source = self.scenario.source
        words = ["autoplay", "play", source.name]
        if source.rules:
            words += ["--rules", source.rules]
        for key, value in source.edits.items():
            words += ["--set", f"{key}={as_toml(value)}"]
        words += self.options
        if seed != DEFAULT_SEED:
            words += ["--seed", str(seed)]
        return command_line(*words, "--run", str(run))


def _in(part: Part, name: str) -> str:
    """The key of a strategy that a character has in one of an adventure's scenes only."""
    return f"{name} ({part.title})"
