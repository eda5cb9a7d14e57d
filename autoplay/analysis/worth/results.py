"""What `worth` found."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import polars as pl

from autoplay.analysis.estimates import Estimate
from autoplay.analysis.frames import HasTables, frame
from autoplay.analysis.measures import WIN
from autoplay.analysis.notebook import Displayable
from autoplay.scenario.loading import Scenario
from autoplay.simulation.tables import Tables

Flag = Literal["", "overpowered", "dead", "backfires"]
MOST_NAMED = 3


@dataclass(frozen=True)
class Unchanged:
    """The scenario as written, under one way of playing."""

    party: str
    foes: str
    runs: int
    win: Estimate


@dataclass(frozen=True)
class Effect:
    """What one change does to the chance to win, under one way of playing."""

    party: str
    runs: int
    change: Estimate
    sure: bool  # it is not 0, allowing for all else that the report tests
    idle: bool  # it altered no run


@dataclass(frozen=True)
class Price:
    label: str
    character: str
    kind: str
    edits: dict[str, Any]
    change: Estimate  # under the first way of playing
    effects: list[Effect]  # under each
    flag: Flag

    @property
    def idle(self) -> bool:
        return all(effect.idle for effect in self.effects)

    @property
    def size(self) -> float:
        return abs(sum(effect.change.value for effect in self.effects)) / len(self.effects)


@dataclass(frozen=True, repr=False)
class Worth(HasTables, Displayable):
    """The result of `worth`. Its tables have the further column `version`: a change's label."""

    scenario: Scenario
    results: list[Unchanged]
    changes: list[Price]  # the largest first
    refused: list[str]  # changes that the rules do not allow
    tables: Tables
    seed: int

    @property
    def verdict(self) -> str:
        sure = [(price, each) for price in self.changes for each in price.effects if each.sure]
        if not sure:
            reach = max(each.change.bound for price in self.changes for each in price.effects)
            sentences = [
                f"No change surely moves the chance to win. Any may, by up to {WIN.reach(reach)} "
                "points. A closer scene, or more --runs, tells them apart."
            ]
        else:
            price, effect = sure[0]
            sentences = [
                f"The largest sure change is {price.label}: "
                f"{WIN.change(effect.change)} points with {effect.party}."
            ]
        for flag in ("overpowered", "dead", "backfires"):
            if labels := [price.label for price in self.changes if price.flag == flag]:
                more = f", and {len(labels) - MOST_NAMED} more" * (len(labels) > MOST_NAMED)
                sentences.append(f"{flag.title()} here: {'; '.join(labels[:MOST_NAMED])}{more}.")
        return " ".join(sentences)

    @property
    def summary(self) -> pl.DataFrame:
        """A row for each change under each way of playing."""
        return frame(
            {name: getattr(price, name) for name in ("label", "character", "kind", "flag")}
            | vars(effect)
            for price in self.changes
            for effect in price.effects
        )

    def document(self) -> dict[str, Any]:
        return {
            "command": "worth",
            "format": 1,
            "title": self.scenario.title,
            "rules": self.scenario.rules.title,
            "edited": self.scenario.source.changes,
            "seed": self.seed,
            "verdict": self.verdict,
            "results": list(map(asdict, self.results)),
            "changes": list(map(asdict, self.changes)),
            "refused": self.refused,
            "assumed": self.scenario.prepared.assumptions,
            "notes": self.scenario.notes,
        }

    def __repr__(self) -> str:
        return f"{self.scenario.title}: {self.verdict}\n{self.summary}"
