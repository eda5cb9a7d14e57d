"""A scenario as plain data, with every setting resolved, so that it needs no file."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from autoplay.engine.names import look_up
from autoplay.scenario.kinds import read_form
from autoplay.scenario.loading import Scenario, Source
from autoplay.scenario.rules import RuleSet
from autoplay.systems.registry import SYSTEMS


class StoredScenario(BaseModel):
    source: str
    game: str
    rules: str
    settings: dict[str, Any]
    scenario: dict[str, Any]

    @classmethod
    def of(cls, scenario: Scenario) -> "StoredScenario":
        return cls(
            source=scenario.source.name,
            game=scenario.rules.game,
            rules=scenario.rules.title,
            settings=scenario.rules.settings.model_dump(mode="json"),
            scenario=scenario.form.model_dump(mode="json"),
        )

    def restored(self) -> Scenario:
        settings = look_up("game", self.game, SYSTEMS).settings.read(self.settings)
        rules = RuleSet(self.game, self.rules, settings)
        return Scenario(Source(self.source, Path()), read_form(self.scenario, rules), rules)
