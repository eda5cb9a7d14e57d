"""All that is needed to repeat an experiment, even after its files have changed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from autoplay.engine.errors import InputError
from autoplay.engine.names import look_up
from autoplay.players.roster import Playbook, StrategyLike
from autoplay.scenario.loading import Scenario, Source
from autoplay.scenario.rules import RuleSet
from autoplay.simulation.matchup import ROSTER, Matchup
from autoplay.systems.registry import SYSTEMS

FORMAT = 1


class StoredStrategy(BaseModel):
    name: str
    python: bool
    text: str
    extends: "StoredStrategy | None"

    @classmethod
    def of(cls, playbook: Playbook) -> "StoredStrategy":
        parent = cls.of(playbook.parent) if playbook.parent else None
        python = playbook.tactics is None
        return cls(name=playbook.name, python=python, text=playbook.text, extends=parent)

    def playbook(self, named: dict[str, Playbook]) -> Playbook:
        """Stored code is never run: it must be installed, or among those that the user `named`."""
        if not self.python:
            parent = self.extends.playbook(named) if self.extends else None
            return ROSTER.from_text(self.name, self.name, f"{self.name}.toml", self.text, 0, parent)
        if self.name in named:
            return named[self.name]
        if self.name in ROSTER.names():
            return ROSTER.load(self.name)
        remedy = "Name its file with --strategy. The manifest holds its source."
        raise InputError(f'the Python strategy "{self.name}" is not run unasked. {remedy}')


class StoredMatchup(BaseModel):
    party: StoredStrategy
    foes: StoredStrategy
    characters: dict[str, StoredStrategy]
    options: list[str]
    runs: int


class Experiment(BaseModel):
    source: str
    game: str
    rules: str
    settings: dict[str, Any]
    scenario: dict[str, Any]
    seed: int
    events: bool
    matchups: list[StoredMatchup]

    @classmethod
    def of(cls, played: Sequence[tuple[Matchup, int]], seed: int, events: bool) -> "Experiment":
        scenario = played[0][0].scenario
        return cls(
            source=scenario.source.name,
            game=scenario.rules.game,
            rules=scenario.rules.title,
            settings=scenario.rules.settings.model_dump(mode="json"),
            scenario=scenario.form.model_dump(mode="json"),
            seed=seed,
            events=events,
            matchups=[
                StoredMatchup(
                    party=StoredStrategy.of(matchup.party),
                    foes=StoredStrategy.of(matchup.foes),
                    characters={n: StoredStrategy.of(p) for n, p in matchup.characters.items()},
                    options=list(matchup.options),
                    runs=runs,
                )
                for matchup, runs in played
            ],
        )

    def work(self, strategies: Sequence[StrategyLike]) -> list[tuple[Matchup, int]]:
        system = look_up("game", self.game, SYSTEMS)
        rules = RuleSet(system.game, self.rules, system.settings.read(self.settings))
        scenario = Scenario(Source(self.source, Path()), system.scene.read(self.scenario), rules)
        named = {playbook.name: playbook for playbook in map(ROSTER.load, strategies)}
        return [
            (
                Matchup(
                    scenario,
                    stored.party.playbook(named),
                    stored.foes.playbook(named),
                    {name: each.playbook(named) for name, each in stored.characters.items()},
                    tuple(stored.options),
                ),
                stored.runs,
            )
            for stored in self.matchups
        ]


class Manifest(BaseModel):
    format: int = FORMAT
    autoplay: str
    files: list[str]
    runs_digest: str
    experiment: Experiment
